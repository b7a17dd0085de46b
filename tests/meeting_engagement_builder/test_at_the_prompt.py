"""What the terminal says when the forms or a report go wrong."""

from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids import meeting_engagement_builder as meeting

FORM = """
units: {Regular Infantry: 20}
decks: [Morale 1, Command 1, Supply 1, Artillery 2, Artillery 1, Ground Support 1]
remove: [1, 2, 3]
want: [4, 5]
"""
TO_THE_REPORT = ("submit american.yaml", "submit german.yaml", "done")


@pytest.fixture
def screen(cli):
    for seat in ("american", "german"):
        Path(f"{seat}.yaml").write_text(f"nation: {seat}{FORM}")
    return lambda *typed: cli("play", "meeting", "--manual", typed=["3; 2; 4", *typed])[1]


@pytest.mark.parametrize("line", ["remove 2 regular", "remove trucks"])
def test_removing_units_points_to_drop(screen, line):
    assert 'to take units out, use "drop"' in screen("add 4 regular", line)


def test_other_mistakes_on_the_forms_keep_their_own_errors(screen):
    assert "no Operations card 'fgo'" in screen("remove fgo")
    assert "no action 'hire'" in screen("hire 2 regular")


@pytest.mark.parametrize(
    ("move", "rule", "advice"),
    [
        ("add 1 Tiger", "wrong-nation", "your own list"),
        ("add 6 Truck", "over-limit", "limited to 5, but the army has 6. Add no more"),
        ("add 4 Sherman", "over-points", "`drop` another unit"),
        ("add 41 Regular", "too-few-bases", "Add extra bases first"),
        ("add 1 Medic", "too-many-specialties", "Add infantry for more squads first"),
    ],
)
def test_a_refused_purchase_advises_what_can_be_typed(move, rule, advice):
    error = ta.Game(meeting.Rules(build_points=70), seed=1).why_not(move, seat="american")
    assert error.rule == rule
    assert advice in str(error)
    assert "; drop" not in str(error)


def test_holes_are_explained_before_they_are_counted(screen):
    out = screen("add truck")
    assert out.index("A squad base has 4 holes") < out.index("Holes filled: 0 of 40")


@pytest.mark.parametrize(
    "line", ["nobody holds hill", "nobody takes hill", "german loses church", "church lost", "done"]
)
def test_what_is_no_report_is_not_taken_for_its_opposite(screen, line):
    out = screen(*TO_THE_REPORT, line)
    assert "stays held until the other side takes it" in out
    assert "Did you mean" not in out


def test_the_advised_adjustment_leaves_an_objective_unheld_and_unpaid(screen):
    first = ("american takes hill; unchanged", "done", "done")
    out = screen(*TO_THE_REPORT, *first, "done", "undo", "adjust nobody holds hill", "done", "un")
    assert out.count("Objectives pay American 1 victory point, for a score of 1.") == 1
    assert out.count("Objectives pay American nothing.") == 1


def test_a_misspelled_or_impossible_report_is_explained(screen):
    typed = ("german takes chruch", "german takes hill", "german takes hill", "american takes hill")
    out = screen(*TO_THE_REPORT, *typed)
    assert "Did you mean 'german takes Church'" in out
    assert "Not allowed: German holds Hill already" in out
    assert "Not allowed: Hill has already changed hands this round" in out


def test_the_prompt_gives_the_form_of_a_report_and_history_counts_rounds(screen):
    out = screen(*TO_THE_REPORT, "unchanged", "history")
    assert "Enter unchanged, american takes NAME or german takes NAME.\n" in out
    assert "Round 1\n    4  unchanged" in out


def test_pass_is_explained_and_a_seat_may_be_typed_as_the_news_spells_it(screen):
    out = screen(*TO_THE_REPORT[:2], "explain pass", "done", "American takes Hill; unchanged")
    assert "no objective changed hands and that you spend nothing.\n" in out
    assert "Objectives pay American 1 victory point" in out


def test_reveal_goes_straight_on_to_the_score(cli, screen):
    reveal = ("roster", "reveal", "german.yaml", "american.yaml", "--points", 70, "--share")
    assert "add --play" in cli(*reveal)[1]
    assert cli(*reveal, "--play")[:2] == (2, "")
    going_on = ("--play", "--initiative", "german", "--save", "game.json")
    assert cli(*reveal, *going_on, typed=["american takes hill; unchanged"])[0] == 0
    view = ta.load_game("game.json").view()
    assert (view.build_points, view.initiative, view.roster("german").cost) == (70, "german", 20)
    assert view.decks.american == view.decks.german == ("Morale 1", "Command 1")
    assert view.player("american").victory_points == 1
    assert cli(*reveal, *going_on)[0] == 2  # the game is not written over
    assert ta.load_game("game.json").view() == view
