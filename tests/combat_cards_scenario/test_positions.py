"""Battles that start from a position in Hill Farm, where each army has 33 points."""

import re

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc
from tests.support import refused


def rules(**fields):
    return cc.Rules(position={"to_act": "blue", **fields})


def start(**fields):
    return ta.Game(rules(**fields), seed=1)


def test_what_is_left_out_is_as_the_scenario_has_it():
    view = start(to_act="red", turn=4, blue={"units": {"b": {"square": [3, 2]}}}).view()
    assert (view.pending, view.turn, view.first) == (ta.Decision("red"), 4, "blue")
    assert (view.unit("B").square, view.unit("B").facing) == ((3, 2), "east")
    assert (view.unit("C").square, len(view.units)) == ((2, 3), 22)
    assert [(each.hand_size, each.commands) for each in view.players] == [(6, 0), (6, 2)]


def test_a_scenarios_marks_stay_until_the_unit_moves_or_the_position_ends_them():
    farm = cc.scenario()
    marked = [attrs.evolve(farm.blue.units[0], shaken=True, dug_in=True), *farm.blue.units[1:]]
    farm = attrs.evolve(farm, blue=attrs.evolve(farm.blue, units=marked))
    for given, marks in [
        ({"facing": "north"}, (True, True)),
        ({"square": [0, 0]}, (True, False)),
        ({"shaken": False, "dug_in": False}, (False, False)),
    ]:
        position = {"to_act": "blue", "blue": {"units": {"A": given}}}
        first = ta.Game(cc.Rules(scenario=farm, position=position), seed=1)
        for game in (first, ta.Game(cc.Rules(scenario=farm, position=first.position()), seed=2)):
            assert (game.view().unit("A").shaken, game.view().unit("A").dug_in) == marks


def test_eliminated_units_score_and_absent_ones_only_weaken_the_army():
    game = start(blue={"eliminated": ["B"], "absent": ["G", "H", "I", "J", "K"]})
    for each in (game, ta.Game(cc.Rules(position=game.position()), seed=2)):
        blue, red = each.view().players
        assert (blue.strength, blue.lost, red.score) == (33 - 5 * 4, 2, 2)
    game.adjust("C is eliminated")
    game.adjust("D is eliminated")
    assert game.pending == ta.Decision("blue")
    game.adjust("E is eliminated")
    assert (game.pending.winner, game.pending.reason) == ("red", "army-broken")
    ta.testing.check_rules(attrs.evolve(game.rules, turn_limit=2), games=1)


def test_a_turn_goes_on_where_it_stood():
    units = {"E": {"acted": True}, "B": {"ordered": True}}
    game = start(commands=0, blue={"units": units, "hand": ["Trench"]})
    assert game.view().played
    refused(game, "play Trench on E", "already-acted")
    refused(game, "command Dig In on F", "no-commands")
    game.play("order Dig In on B")
    refused(start(discarded=True), "command Dig In on F", "discards-last")


def test_a_real_table_is_asked_only_for_the_hand_that_it_can_see():
    position = rules(blue={"hand": ["Aim", 1], "discards": 30}, red={"discards": 60})
    game = ta.Game(position, manual=True, unseen=["red"])
    game.enter("Dash")
    assert game.pending == ta.Decision("blue")
    assert [each.deck_size for each in game.view().players] == [72 - 2 - 30, 72 - 6 - 60]
    assert (game.position().blue.hand, game.position().red.hand) == (("Dash", "Aim"), 6)


def test_a_reshuffle_of_unnamed_discards_gives_no_hand_away():
    game = start(blue={"hand": 5, "discards": 67})
    game.play("pass")
    blue = game.view("red").player("blue")
    assert (blue.hand_size, blue.deck_size, blue.known) == (6, 66, ())


def test_a_seats_position_has_the_other_hand_as_a_number():
    game = start(red={"hand": ["Volley", "Aim", 2], "known": ["Aim"]})
    for viewer in ("blue", None):
        assert (game.position(viewer).red.hand, game.position(viewer).red.known) == (4, ("Aim",))
    assert game.position(None).blue.hand == 6


def test_a_half_finished_action_has_no_position():
    game = start()
    game.play("command Cautious Move on B")
    with pytest.raises(ta.IllegalAction, match="finish B's Cautious Move first") as caught:
        game.position()
    assert caught.value.rule == "no-position"


def blue(**units):
    return {"blue": {"units": units}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (blue(A={"square": [13, 5]}), "blue.units.A.square: P is on (13, 5)"),
        (blue(A={"square": [0, 0]}, B={"square": [0, 0]}), "blue.units.B.square: A is on (0, 0)"),
        (blue(A={"square": [15, 0]}), "blue.units.A.square: (15, 0) is off the board"),
        (blue(A={"square": [5, 3]}), "blue.units.A.square: an obstacle"),
        (blue(C={"dug_in": True}), "blue.units.C.dug_in: "),
        (blue(A={"concealed": True}), "blue.units.A.concealed: "),
        (blue(A={"spotted": True}), "blue.units.A.spotted: "),
        (blue(A={"ordered": True, "acted": True}), "blue.units.A.ordered: "),
        ({"to_act": "red", **blue(A={"acted": True})}, "blue.units.A.acted: "),
        ({"to_act": "red", **blue(C={"spotted": True, "concealed": True})}, "blue.units.C.conc"),
        (blue(P={}), "blue.units: "),
        ({"red": {"absent": ["A"]}}, "red.absent: "),
        ({"blue": {"eliminated": ["A"], "absent": ["a"]}}, "blue.eliminated: A is already in"),
        ({"blue": {"eliminated": list("GHIJK")}}, "blue.eliminated: the game is already over"),
        ({"blue": {"absent": list("ABCDEFGHIJK")}}, "blue.absent: the game is already over"),
        ({"red": {"hand": 21}}, "red.hand: it can hold 20 cards"),
        ({"red": {"discards": 67}}, "red.discards: the position needs 1 more card"),
        ({"commands": 3}, "commands: blue has 2 commands a turn"),
        ({"turn": 25}, "turn: the game is already over"),
    ],
)
def test_impossible_positions(fields, message):
    with pytest.raises(ta.OptionError, match=re.escape(f"position.{message}")):
        rules(**fields)


def test_without_the_amendment_nobody_has_both_played_and_discarded():
    with pytest.raises(ta.OptionError, match=r"position\.discarded: "):
        cc.Rules(discarding=False, position={"to_act": "blue", "commands": 1, "discarded": True})


def test_a_card_that_is_named_by_a_number_stays_a_name():
    cards = cc.Cards([cc.Card(str(n), action="Dig In", result="Shaken") for n in range(1, 21)])
    game = ta.Game(cc.Rules(cards=cards), seed=1)
    (kind,) = [kind for kind in game.rules.file_kinds() if kind.option == "position"]
    position = kind.loads(str(game.position()), None)
    assert ta.Game(cc.Rules(cards=cards, position=position), seed=2).view("red") == game.view("red")
