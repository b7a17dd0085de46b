"""Taking up a battle that began on paper, or a campaign's next game."""

import re

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu
from tests.support import legal
from tests.surdu_skirmish.measured import RULES, at


def start(rules=RULES, **position):
    return ta.Game(attrs.evolve(rules, position={"half_squads": {}, **position}), manual=True)


def test_a_campaign_starts_with_its_wounded_whose_old_wounds_count():
    game = start(half_squads={"anton": {"endurance": [2, 3, 3, 3], "wounded": {1: ["Hip"]}}})
    game.enter(1, 2, 3, 4, "1")
    game.play("fire 2 at Anton 5 trees")
    game.enter(46, 37)  # a wound to the first figure's hip, which the trees make a wound(-)
    assert game.view().hits == 1
    assert game.view().half_squad("Anton").figures[0] == surdu.Figure(
        "LMG", endurance=2, wounded=["hip"]
    )


def test_only_the_missing_rolls_are_asked_for_and_then_the_named_half_squad_acts():
    standing = {"Able": {"roll": 4}, "Baker": {"endurance": [0, 0, 0]}, "Bruno": {"roll": 4}}
    game = start(half_squads=standing, to_act="Bruno", waiting=["Able"], drawn=[4], turn=6)
    assert "Anton" in game.pending.reason
    game.enter(2)
    view = game.view()
    assert (view.active, view.waiting, view.turn) == ("Bruno", ("Able",), 6)
    assert (len(view.activation_cards), view.player("red").losses) == (24, 3)


def test_stuns_and_movement_carry_over():
    game = at(Able={"stunned": [1]}, Anton={"moving": True})
    assert "declare 1 at Anton" not in legal(game)
    game.play("fire 2 at Anton 5")
    assert game.view().volleys[0].shots[0].column == 1 + 1  # regular, and target moving


def test_a_real_card_that_comes_again_is_a_reshuffle_unless_the_flipped_cards_were_listed():
    game = at()
    game.play("fire 2,3 at Anton 5")
    game.enter(3, 3)
    assert len(game.view().action_cards) == 49
    game = start(to_act="Able", flipped=[3, 7])
    game.enter(1, 2, 3, 4)
    game.play("fire 2 at Anton 5")
    with pytest.raises(ta.IllegalAction):
        game.enter(7)


def test_a_half_declared_volley_has_no_position():
    game = at()
    game.play("declare 1 at Anton")
    with pytest.raises(ta.IllegalAction, match="finish Able's activation"):
        game.position()


OUT = {"endurance": [0] * 4}


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"half_squads": {"Abel": {}}}, "half_squads: "),
        ({"half_squads": {"Able": {"endurance": [3]}}}, "Able.endurance: give a number for each"),
        ({"half_squads": {"Able": {"stunned": [6]}}}, "Able.stunned: there is no figure 6"),
        ({"half_squads": {"Able": {"wounded": {1: ["wing"]}}}}, "Able.wounded: "),
        ({"half_squads": {"Able": {"place": "Orchard"}}}, "Able.place: Anton holds Orchard"),
        ({"half_squads": {"Able": {"roll": 7}}}, "roll"),
        ({"half_squads": {"Anton": {"endurance": [0] * 5}, "Bruno": OUT}}, "already over"),
        ({"half_squads": {"Bruno": OUT}, "to_act": "Bruno"}, "to_act: every figure"),
        ({"to_act": "Able", "waiting": ["able"]}, "waiting: Able is named twice"),
        ({"waiting": ["Able"]}, "waiting: give to_act"),
        ({"turn": 9}, "turn: the game is already over"),
        ({"drawn": ["end"]}, "drawn: the end card"),
        ({"drawn": ["4"] * 3}, "drawn: 4 is already"),
        ({"flipped": [51]}, "flipped: "),
    ],
)
def test_an_impossible_position_is_refused_with_its_field(position, message):
    with pytest.raises(ta.OptionError, match=re.escape(message)):
        start(surdu.Rules(), **position)
