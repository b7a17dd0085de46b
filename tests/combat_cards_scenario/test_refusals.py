"""A refusal names only a rule that is broken, and battles agree with the stand-alone checks."""

import itertools

import pytest

from tabletop_aids import combat_cards_scenario as cc
from tabletop_aids.combat_cards_scenario import battlefield
from tabletop_aids.play.internals import state_of
from tests.combat_cards_scenario.battles import PLAIN, battle, unit


def face_to_face():
    """Give a battlefield on which unit 0 may move, dig in, and attack unit 1 in any way."""
    return state_of(battle(PLAIN, unit("A", "Infantry", 1, 1), unit("P", "Infantry", 2, 1))).field


@pytest.mark.parametrize("deed", ["Cautious Move", "Assault", "Open Fire", "Dig In"])
def test_a_deed_that_breaks_no_known_rule_is_not_blamed_on_one(deed):
    assert battlefield.cannot_begin(face_to_face(), 0, deed) is None


@pytest.mark.parametrize("deed", ["Assault", "Open Fire", "Opportunity Fire", "Reconnaissance"])
def test_a_target_that_breaks_no_known_rule_is_not_blamed_on_one(deed):
    assert battlefield.cannot_target(face_to_face(), 0, 1, deed) is None


def test_a_square_that_breaks_no_known_rule_is_not_blamed_on_one():
    assert battlefield.cannot_reach(face_to_face(), 0, (0, 1), "Cautious Move") is None


def test_a_new_restriction_gets_the_general_refusal(monkeypatch):
    monkeypatch.setattr(battlefield.Battlefield, "possible_deeds", lambda self, unit, among: 0)
    game = battle(PLAIN, unit("A", "Infantry", 1, 1), unit("P", "Infantry", 2, 1))
    assert game.why_not("play Aim on A").rule == "not-legal"


@pytest.mark.parametrize("squares", [True, False])
def test_a_battle_among_houses_agrees_with_can_enter_and_can_leave(squares):
    units = unit("A", "Infantry", 0, 0), unit("B", "Infantry", 1, 0), unit("P", "Infantry", 8, 4)
    game = battle(PLAIN.replace(".", "h"), *units, house_to_house=True, squares=squares)
    game.play("play Creep on A")
    view = game.view("blue")
    move = view.charts.squares(view.charts.distances.cautious_move)
    held = {each.square for each in units}
    for square in itertools.product(range(9), range(5)):
        length = cc.distance((0, 0), square, squares=squares)
        allowed = cc.can_leave(length, move) and cc.can_enter(length, move, occupied=square in held)
        assert (square in view.reach) == allowed
