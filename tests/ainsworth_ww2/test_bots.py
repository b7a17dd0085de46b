from random import Random

import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.ainsworth_ww2 import CombatCard
from tests.ainsworth_ww2.support import ALLIES, position, run, table

# It scores 9, and falls to a strike that costs Axis 1 + 1 + 2.
GUN = CombatCard("Gun", 9, [1, 1, 2])
STRIKERS = ["Scouts", "Scouts", "Grenadiers"]


def drew_gun(*axis, **settings):
    return table(position(axis, to_act="allies", drawn="Gun"), **settings)


def choice(game):
    (seat,) = game.pending.seats
    return str(ta.bot(game.rules, "greedy")(game.view(seat), game.legal_actions(), Random(0)))


def test_greedy_weighs_placing_against_exposure():
    allies = [*ALLIES, GUN]
    assert choice(drew_gun("Scouts", allies=allies)) == "place"
    assert choice(drew_gun(*STRIKERS, allies=allies)) == "discard"
    assert choice(drew_gun(*STRIKERS, allies=allies, target=9)) == "place"


def test_greedy_places_its_last_card_only_if_that_does_not_lose():
    assert choice(drew_gun("Tiger", allies=[GUN])) == "place"
    assert choice(drew_gun("Tiger", "Panzer", "Scouts", allies=[GUN])) == "discard"


def test_greedy_strikes_only_at_a_profit():
    game = table(position(STRIKERS, ["Gun"]), allies=[*ALLIES, GUN])
    assert choice(game) == "strike Gun with Grenadiers + Scouts + Scouts"
    game = table(position(["Scouts", "Grenadiers", "Panzer"], ["Sherman"]))
    assert (len(game.legal_actions()), choice(game)) == (2, "draw")


def test_greedy_hits_the_most_damaged_card_then_the_strongest():
    game = table(position(allies=["Jeep", "Sherman"], commands=["Blitz"]))
    assert choice(game) == "attack"
    assert choice(run(game, "attack, Scouts")) == "hit Sherman"
    assert choice(run(game, "hit Jeep, attack, Panzer")) == "hit Jeep"


def test_greedy_spots_only_where_that_gives_the_enemy_nothing():
    assert choice(table("draw, Blitz")) == "attack"
    assert choice(table("draw, Blitz", spotted_score=False)) == "spot"


def test_the_shortlist_keeps_one_strike_a_target_and_rescues_damaged_cards():
    game = table(position(["Scouts", "Grenadiers", "Pioneers + Sherman", "Panzer"], ["Sherman"]))
    assert len(game.legal_actions()) == 3
    shortlist = game.rules.shortlist(game.view("axis"), game.legal_actions())
    assert list(map(str, shortlist)) == ["draw", "strike Sherman with Panzer + Pioneers + Scouts"]


@pytest.mark.parametrize("name", ainsworth.scenarios())
def test_greedy_beats_random_from_either_seat(name):
    rules = ainsworth.Rules(scenario=ainsworth.scenario(name))
    wins = 0
    for seat, other in (rules.seats, rules.seats[::-1]):
        bots = {seat: "greedy", other: "random"}
        wins += ta.simulate(rules, bots=bots, games=12, seed=1, workers=1).wins[seat]
    assert wins >= 18


@pytest.mark.parametrize("name", ainsworth.scenarios())
def test_shipped_scenarios_are_roughly_even_and_cards_get_defeated(name):
    rules = ainsworth.Rules(scenario=ainsworth.scenario(name))
    report = ta.simulate(rules, bots="greedy", games=64, seed=1, workers=1)
    # Three standard errors around 50%. The page's figures come from far more games.
    assert all(20 <= wins <= 44 for wins in report.wins.values())
    events = [event for game in range(4) for event in report.replay(game).events()]
    assert sum(event.tag == "defeated" for event in events) >= 4
