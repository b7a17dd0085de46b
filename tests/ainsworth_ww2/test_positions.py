"""Starting from a position: what is refused, and cards that are given only as a number."""

from fractions import Fraction
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard
from tests.ainsworth_ww2.support import on_table, position, rules_of, run, table
from tests.ainsworth_ww2.test_contract import generated

SMALL = [CombatCard("A", 1, [1, 1, 1]), CombatCard("B", 2, [1, 1, 1]), CommandCard("Go", 2)]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (position(["Tiger"], drawn="Tiger"), r"axis.placed\[0\]: Tiger is already in drawn"),
        (position(["Blitz"]), "Blitz is not a combat card"),
        (position(["Jeep"]), r"axis.placed\[0\]: .*Jeep"),
        (position(commands=["Tiger"]), "commands: Tiger is not a command card"),
        (position(["Tiger + Jeep"]), "Jeep has an attack of 1, but Tiger has 2, 3 and 3 open"),
        (position(["Scouts + Jeep + Rifles + Sherman"]), "three hits defeat Scouts"),
        (position(["Panzer", {"card": "Panzer", "number": 1}]), "number 1 is not free"),
        (position([{"card": "Tiger", "number": 2}]), "number 2 is not free"),
        (position(["Tiger", "Panzer", "Panzer"]), "already over, since a score of 12"),
        (position(turn=201), "turn: the game is already over"),
        (position(draws_left=2), "draws_left: name the command"),
        (position(commands=["Blitz"], draws_left=0), "draws_left: it must be from 1 to 4"),
        (position(commands=["Blitz"], drawn="Tiger", draws_left=4), "from 0 to 3"),
        ({"to_act": "axis", "allies": {"lost": 9}}, "allies: the game is already over"),
        ({"to_act": "axis", "allies": {"lost": 10}}, "allies.lost: .* too few combat cards"),
        ({"to_act": "axis", "allies": {"discards": 12}}, "allies.discards: .* 1 more"),
    ],
)
def test_an_impossible_position_is_refused_with_its_field(given, words):
    with pytest.raises(ta.OptionError, match=words):
        rules_of(target=12, position=given)


def test_the_short_and_the_long_form_of_a_placed_card_agree():
    long = ainsworth.Unit(card="Scouts", hits=("Jeep", "Sherman"))
    for placed in ("scouts+jeep + Sherman", long):
        game = table(position([placed]))
        assert on_table(game, "axis") == [("Scouts", 1, (2,))]
        assert game.position().axis.placed == (long,)


def test_only_a_combat_card_can_be_among_the_unnamed_lost():
    game = table({"to_act": "axis", "axis": {"lost": 1}}, "draw", axis=SMALL)
    assert game.outcomes() == {"A": Fraction(1, 4), "B": Fraction(1, 4), "Go": Fraction(1, 2)}
    assert run(game, "B, place").pending.reason == "no-combat-cards"


def test_unnamed_discards_come_back_when_the_deck_runs_out():
    game = table({"to_act": "axis", "axis": {"discards": 2}}, "draw, Go", axis=SMALL)
    assert game.view().player("axis").deck_size == 0
    assert run(game, "attack").outcomes() == {"A": 0.5, "B": 0.5}
    game.undo()
    game.adjust("axis places A")
    assert run(game, "attack").outcomes() == {"B": 1}


def test_a_real_deck_may_run_out_early_if_nobody_counted_the_discards():
    game = table({"to_act": "axis"}, "draw, Tiger, discard, draw, Jeep, discard, draw, Tiger")
    assert game.view().drawn.name == "Tiger"


@pytest.mark.parametrize("seed", range(12))
def test_every_decision_of_an_odd_scenario_has_a_position(seed):
    rules, rng = generated(seed, turn_limit=12, spotted_score=bool(seed & 1)), Random(seed)
    game = ta.Game(rules, seed=seed)
    while not isinstance(game.pending, ta.Over):
        again = ta.Game(attrs.evolve(rules, position=game.position()))
        assert (again.view(), again.legal_actions()) == (game.view(), game.legal_actions())
        game.play(rng.choice(game.legal_actions()))


def test_unnamed_cards_keep_the_contract_over_reshuffles():
    sides = {"axis": {"lost": 6, "discards": 4}, "allies": {"lost": 4, "discards": ["Jeep", 6]}}
    ta.testing.check_rules(rules_of(position={"to_act": "allies", **sides}, turn_limit=30), games=3)
