"""House rules that change a volley's numbers, add moves, and bring on reserves."""

import pickle
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tests.support import legal
from tests.surdu_skirmish.measured import RULES, TEXT, at


class Shaken(ta.HouseRule):
    """A wounded figure fires one column worse."""

    name = "shaken"

    def modify(self, view, number):
        if number.name == "column_shift" and number.figure.wounded:
            return number.value + 1
        return number.value


class Reinforcements(ta.HouseRule):
    """The half squads in reserve arrive on turn 3."""

    name = "reinforcements"

    def after(self, view, seat, action):
        due = [unit for unit in view.half_squads if unit.reserve and view.turn >= 3]
        return [f"{unit.name} arrives" for unit in due]


@attrs.frozen
class Adding(ta.HouseRule):
    name = "adding"
    column_shift: int = 0
    protection: int = 0

    def modify(self, view, number):
        return number.value + getattr(self, number.name)


class CallUp(ta.HouseRule):
    name = "call up"

    def moves(self, view, seat):
        return (
            [ta.HouseMove("call up", ["Bruno arrives"], uses=1)]
            if seat == view.players[1].seat
            else []
        )


def bruno_in_reserve(scenario):
    first, second = scenario.forces
    anton, bruno = second.half_squads
    second = attrs.evolve(second, half_squads=[anton, attrs.evolve(bruno, reserve=True)])
    return surdu.Rules(scenario=attrs.evolve(scenario, forces=[first, second]), turn_limit=4)


FARM, TABLE = bruno_in_reserve(surdu.scenario()), bruno_in_reserve(RULES.scenario)


@pytest.mark.parametrize("plain", [FARM, TABLE])
@pytest.mark.parametrize("rule", [Shaken(), Reinforcements(), Adding(1, 1), CallUp()])
def test_each_rule_keeps_the_contract(plain, rule):
    ta.testing.check_rules(ta.with_house_rules(plain, rule), games=2)


@pytest.mark.parametrize("rule", [Shaken(), Reinforcements()])
def test_each_rule_can_be_measured(rule):
    variants = {"plain": FARM, "house": ta.with_house_rules(FARM, rule)}
    before, after = ta.compare(variants, "greedy", games=40, seed=1).reports.values()
    assert before.records != after.records


def test_a_wounded_figure_fires_one_column_worse_and_the_result_says_why():
    game = at(
        ta.with_house_rules(RULES, Shaken()),
        manual=("distance", "cover"),
        Able={"wounded": {3: ["arm"]}},
    )
    game.play("fire 2,3 at Anton 5")
    assert [shot.column for shot in game.view().volleys[0].shots] == [1, 2]  # regular is +1
    told = [str(event) for event in game.rules.summarize_events(game.events())]
    assert "Shifts: regular +1 and house rule shaken +1." in told
    assert "House rule shaken: the column shift of Able's figure 3 is 2, not 1." in told
    assert not any("aim" in line for line in told)


def test_a_changed_protection_stops_a_shot_in_the_game_and_in_a_sample():
    game = at(ta.with_house_rules(RULES, Adding(protection=2)))
    game.play("fire 2 at Anton 5 trees")
    game.enter(46)
    sample = game.rules.sample(pickle.loads(pickle.dumps(game.view())), Random(0))
    game.enter(13)  # an incapacitate to the hip: penetration 2 against the trees' 1 + 2
    sample.resolve("13")
    for view in (game.view(), sample.view(None)):
        assert view.half_squad("Anton").figures[0] == surdu.Figure("LMG", stunned=True)
        assert "house rule adding protection +2" in str(view.volleys[0])


def test_a_column_left_of_the_card_is_an_error_that_names_the_rule():
    game = at(ta.with_house_rules(RULES, Adding(column_shift=-2)))
    before = game.dumps()
    with pytest.raises(ta.OptionError, match=r"house rule adding .* -1, but it must be from 0"):
        game.play("fire 2 at Anton 5")
    assert game.dumps() == before


def test_a_reserve_arrives_on_turn_3_and_acts_in_it():
    game = ta.Game(ta.with_house_rules(TABLE, Reinforcements()), manual=True)
    for _ in range(2):
        game.enter(1, 2, 3, "1")
        assert game.view().half_squad("Bruno").reserve
        assert not any("Bruno" in text for text in legal(game))
        game.play("hold")
        game.enter("end")
    game.enter(1, 2, 3, "1")
    assert (game.view().turn, game.pending.reason) == (3, "the number that Bruno will act on")
    game.enter(4)
    assert "declare 1 at Bruno" in legal(game)
    game.play("hold")
    game.enter("4")
    assert game.view().active == "Bruno"


def test_an_added_move_is_not_offered_in_a_half_declared_volley():
    game = ta.Game(ta.with_house_rules(TABLE, CallUp()), manual=True)
    game.enter(1, 2, 3, "3")
    assert any("call up" in text for text in legal(game))
    game.play("declare 1 at Able")
    assert not any("call up" in text for text in legal(game))


def test_reserves_are_no_losses_but_cannot_hold_an_empty_table():
    game = ta.Game(attrs.evolve(TABLE, turn_limit=1), manual=True)
    game.enter(1, 2, 3, "end")
    assert (game.pending.reason, game.pending.winner) == ("turn-limit", None)
    game = at(TABLE)
    game.adjust("Anton eliminated")
    assert (game.pending.reason, game.pending.winner) == ("side-out", "red")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("Bruno arrives at Lane", "enemy-held"),
        ("Anton arrives", "not-in-reserve"),
        ("Bruno 1 endurance 2", "in-reserve"),
        ("Bruno moved to Barn", "in-reserve"),
    ],
)
def test_an_impossible_arrival_changes_nothing(text, rule):
    game = at(FARM)
    before = ta.to_data(game.view())
    with pytest.raises(ta.IllegalAction) as caught:
        game.adjust(text)
    assert (caught.value.rule, ta.to_data(game.view())) == (rule, before)


def test_an_arrival_keeps_declared_shots_and_is_saved():
    game = ta.Game(FARM, manual=True)
    game.enter(1, 2, 3, "1")
    game.play("declare 2 at Anton")
    game.adjust("bruno arrives at barn")
    game.enter(5)
    view = ta.loads_game(game.dumps()).view()
    assert (view.active, view.declared) == ("Able", (surdu.Declare(2, "Anton"),))
    bruno = view.half_squad("Bruno")
    assert (bruno.place, bruno.number, bruno.reserve) == ("Barn", 5, False)


@pytest.mark.parametrize("reserve", [True, False])
def test_a_position_holds_a_reserve(reserve):
    game = at(FARM, Bruno={"reserve": reserve})
    again = ta.Game(attrs.evolve(FARM, position=game.position()), manual=True)
    assert again.view().half_squad("Bruno").reserve is reserve
    assert ("in reserve" in str(again.view())) is reserve


def test_a_file_lists_reserves_but_not_a_whole_force():
    text = TEXT.replace("name: Anton,", "name: Anton, reserve: true,")
    assert surdu.loads_scenario(text).forces[1].half_squads[0].reserve
    with pytest.raises(ta.FileError, match="blue needs a half squad that is not in reserve"):
        surdu.loads_scenario(text.replace("name: Bruno,", "name: Bruno, reserve: true,"))
