"""A game must be easy to follow in the terminal: what is shown, where, and what is asked."""

from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc
from tests.surdu_skirmish.measured import TEXT

BATTLE = ("play", "combat-cards", "--seed", 7)
OFFER = "Type always to pass"
DUEL = """\
name: Duel
first: red
board: |
  ............
  ............
blue: {army_type: elite, units: [{name: Lookout, kind: %s, square: [0, 0], facing: east}]}
red:
  army_type: elite
  units:
    - {name: P, kind: Infantry, square: [4, 0], facing: west}
    - {name: Q, kind: Infantry, square: [11, 1], facing: west}
"""


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setattr("tabletop_aids.cli.terminal.at_a_keyboard", lambda: True)


def duel(kind):
    """Save a battle in which red has just moved P, and blue holds no Opportunity Fire."""
    game = ta.Game(cc.Rules(scenario=cc.loads_scenario(DUEL % kind)), manual=True)
    cards = [card.name for card in game.rules.cards.deck if card.situation != "Opportunity Fire"]
    hand = list(dict.fromkeys(cards))[:6]
    game.enter(*hand, *hand)
    game.play("command Cautious Move on P", "move 3,0")
    game.save("duel.json")
    return "play", "--resume", "duel.json", "--seat", "blue", "--vs"


def measured(cli, *typed):
    Path("club.yaml").write_text(TEXT)
    flags = "--file", "club.yaml", "--manual"
    return cli("play", "surdu", *flags, typed=["1; 2; 3; 4; 1", *typed])[1]


def passes():
    return [step.seat for step in ta.load_game("duel.json").log if step.text == "pass"]


@pytest.mark.parametrize(
    ("typed", "news"),
    [
        (["play Race on H", "move 5,8"], "H is eliminated."),
        (["play Race on H", "undo"], "Took back Blue's"),
        (["adjust B is shaken"], "Adjusted: B is shaken."),
    ],
)
def test_the_news_stands_between_the_table_and_the_prompt(cli, typed, news):
    last_screen = cli(*BATTLE, typed=typed)[1].split("Blue> ")[-2]
    assert news in last_screen.partition("Blue's hand")[2]


def test_the_map_and_the_news_fit_a_terminal_of_50_rows(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    out = cli(*BATTLE, typed=["play Race on H", "move 5,8"])[1]
    rows = [row.split() for row in out.splitlines()[-50:]]
    assert [str(column) for column in range(15)] in rows  # the map's top edge
    assert "fires at H: H is eliminated." in " ".join(map(" ".join, rows))


def test_a_reference_table_is_shown_once_and_again_on_request(cli):
    screens = cli(*BATTLE, typed=["play Race on H", "look"])[1].split("Blue> ")
    assert ["Prot." in screen for screen in screens[:3]] == [True, False, True]
    assert "Type look to see again: Unit types and moves." in screens[1]


@pytest.mark.parametrize("typing", [True, False])
def test_a_forced_reaction_to_a_bot_is_not_asked_for(cli, monkeypatch, typing):
    monkeypatch.setattr("tabletop_aids.cli.terminal.at_a_keyboard", lambda: typing)
    out = cli(*duel("Infantry"), "greedy")[1]
    assert (passes()[:2], OFFER in out, "Blue> " in out) == (["blue", "blue"], False, False)


def test_the_passing_can_be_stopped(cli, keyboard):
    out = cli(*duel("Infantry"), "greedy", typed=["always", "always off"])[1]
    assert "stopped passing" in out
    assert ta.load_game("duel.json").meta["always_pass"] == []


def test_a_script_is_not_offered_it(cli):
    assert OFFER not in cli(*duel("Creatures"), "human")[1]
    assert passes() == []


def test_a_choice_is_explained_once_and_again_on_request(cli):
    screens = cli(*BATTLE, typed=["play Race on G; move 2,1", "look"])[1].split("Blue> ")
    assert ["End your turn, and refill" in screen for screen in screens[:3]] == [True, False, True]
    assert screens[0].startswith("Destroy more than half")


@pytest.mark.parametrize(("kind", "offered"), [("Infantry", False), ("Creatures", True)])
def test_against_a_person_a_quick_pass_must_not_betray_the_hand(cli, keyboard, kind, offered):
    out = cli(*duel(kind), "human", typed=["", "always"])[1]
    assert (OFFER in out, passes()) == (offered, ["blue"] * offered)


def test_a_refusal_does_not_demand_the_reaction_that_the_prompt_ruled_out(cli):
    out = cli(*duel("Infantry"), "human", typed=["move 1,1"])[1]
    assert "cannot be answered with Opportunity Fire" in out
    assert "Pass, unless you can use a card for Opportunity Fire" in out


@pytest.mark.parametrize(
    ("named", "squares"),
    [
        ("sight J x", "sight 1,2 13,3"),
        ("sight 5,8 X", "sight 5,8 13,3"),
        ("reach J 2", "reach 1,2 2"),
        ("shot 3 2 range=16 from=J to=X", "shot 3 2 range=16 from=1,2 to=13,3"),
    ],
)
def test_an_aid_takes_a_unit_in_place_of_its_square(cli, named, squares):
    answers = cli(*BATTLE, typed=[f"aid {named}", f"aid {squares}"])[1].split("Blue> ")
    assert answers[1] == answers[2]
    assert "error" not in answers[1]


def test_an_aid_refuses_a_unit_that_is_not_there(cli):
    assert "write a square as column,row" in cli(*BATTLE, typed=["aid sight J M"])[1]


def test_a_volleys_summary_has_its_shifts_and_wounds(cli):
    # Card 46 hits in column 2. Card 13 is an incapacitate to the hip, which trees make a wound.
    out = measured(cli, "fire 2 at Anton 10 trees +1", "46", "13")
    assert (
        "1 hit, 0 figures out. In Anton, figure 1 is wounded (2 endurance left). "
        "Shifts: regular +1 and modifier +1."
    ) in " ".join(out.split())


def test_an_unknown_cover_gets_the_covers_and_the_modifiers_apart(cli):
    out = measured(cli, "fire at Anton 10 bush")
    assert "For the cover, choose open, hedge, trees, wall, building or foxhole. After it" in out


def test_a_hint_admits_that_it_cannot_see_the_table(cli):
    assert "stand-in odds for distance and cover" in measured(cli, "hint")


def test_a_fix_that_would_change_the_deal_points_to_undo(cli):
    Path("club.yaml").write_text(TEXT)
    flags = "--file", "club.yaml", "--table", "die", "--table", "activation", "--seed", 1
    typed = ["1; 2; 3; 4; 1", "fire 2 at Anton 10", "fix 8 40"]
    assert 'Go back with "undo' in cli("play", "surdu", *flags, typed=typed)[1]
