"""The dice, the two drafts, whole forms, sealing them, and the movement rules."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

import tabletop_aids as ta
from tabletop_aids import meeting_engagement_builder as meeting

DECKS = ["Artillery 1", "Artillery 2", "Command 1", "Ground Support 1", "Morale 1", "Supply 1"]
A, B, C, D, E, F = DECKS
FORMS = """\
nation: german
units: {Officer: 1}
decks: {Artillery I: 1, artillery 2: 2, Command 1: 3, Ground Support 1: 4, Morale 1: 5, Supply 1: 6}
remove: [1.0, 010, heavy fog]
want: [008 Lay Smoke]
give: ["15"]
"""


def test_the_three_dice():
    rolls = range(1, 7)
    assert [meeting.build_points_for(roll) for roll in rolls] == [70, 90, 90, 100, 100, 120]
    odd, even = {"american": "A", "german": "B"}, {"american": "B", "german": "A"}
    assert [meeting.sides_for(roll) for roll in rolls] == [odd, even] * 3
    assert [meeting.initiative_for(roll) for roll in rolls] == ["american", "german"] * 3
    with pytest.raises(ta.OptionError):
        meeting.build_points_for(0)


def test_the_length_of_a_game():
    chances = ("1/6", "5/18", "5/18", "5/27", "25/324", "5/324")
    assert meeting.game_length() == dict(zip(range(6, 12), map(Fraction, chances), strict=True))


def test_the_movement_rules():
    assert meeting.truck_road_cost() == Fraction(1, 2)
    assert (meeting.truck_road_cost(3), meeting.truck_road_range()) == (Fraction(3, 2), 8)
    assert all(map(meeting.extended_road_allows, ("advance", "move")))
    assert not meeting.extended_road_allows("Concentrated Fire")
    assert not any(map(meeting.extended_road_allows, ("fire", "Op Fire", "stay")))
    assert meeting.stream_depth() == "shallow"
    sheet = " ".join(str(ta.display.to_text(meeting.Rules().forms()["reference"])).split())
    assert all(text in sheet for text in ("1/2", "8 hexes", "cannot fire", "shallow"))


@pytest.mark.parametrize(
    ("share", "endings"),
    [(False, {(2, 2): 664, (1, 2): 40, (1, 1): 15, (0, 0): 1}), (True, {(2, 2): 720})],
)
def test_all_orders_against_one(share, endings):
    drafts = [meeting.draft_decks(DECKS, order, share) for order in itertools.permutations(DECKS)]
    assert Counter(tuple(sorted((len(d.american), len(d.german)))) for d in drafts) == endings


def test_a_side_with_two_takes_no_more_but_a_clash_still_removes():
    american, german = [A, B, C, D, E, F], [F, A, C, B, D, E]
    draft = meeting.draft_decks(american=american, german=german)
    assert (draft.american, draft.german, draft.removed) == ((A, B), (F, D), (C,))
    assert [(step.number, step.american_result, step.german_result) for step in draft.steps] == [
        (6, "taken", "taken"),
        (5, "taken", "gone"),
        (4, "removed", "removed"),
        (3, "full", "gone"),
        (2, "full", "taken"),
    ]
    assert "Both sides wrote Command 1, so it is removed" in str(draft)
    shared = meeting.draft_decks(american, german, share=True)
    assert (shared.american, shared.german, shared.removed) == ((A, B), (F, C), ())


def test_six_is_the_highest_priority():
    numbers = dict(zip(DECKS, range(1, 7), strict=True))
    assert meeting.draft_decks(numbers, DECKS).american == (F, E)


@pytest.mark.parametrize(
    "decks",
    [DECKS[:5], [A, *DECKS], [*DECKS[:5], "Tea 1"], set(DECKS), A, None, dict.fromkeys(DECKS, 6)],
)
def test_priorities_must_name_each_deck_once(decks):
    with pytest.raises(ta.TabletopError):
        meeting.draft_decks(decks, DECKS)


def test_operations_cards_go_to_whom_they_were_meant_for_unless_removed():
    american = meeting.Operations(remove=[1, 2, 3], want=["Tank Ace"], give=[12])
    german = meeting.Operations(remove=[3, 4, 17], want=[2, "Camouflage"])
    draft = meeting.draft_operations(american, german)
    assert (draft.american, draft.german) == (("Tank Ace",), ("Massive Confusion",))
    assert draft.removed == ("001", "Heavy Fog", "Shattered Morale", "004", "Camouflage")


@pytest.mark.parametrize("wishes", list(itertools.product(["want", "give"], repeat=2)))
def test_a_card_that_both_wrote_is_shared_whoever_it_was_for(wishes):
    forms = [meeting.Operations(remove=[1, 2, 3], **{wish: [6, 1]}) for wish in wishes]
    draft = meeting.draft_operations(*forms)
    assert draft.american == draft.german == draft.shared == ("006",)


@pytest.mark.parametrize(
    "change",
    [
        {"remove": [1, 2]},
        {"remove": [1, 2, "Heavy Fog"]},
        {"give": [4]},
        {"give": [19]},
        {"give": ["1.5"]},
        {"give": [-5]},
        {"give": [5, 6]},
        {"give": "Tank Ace"},
        {"give": [True]},
        {"give": [10**5000]},
    ],
)
def test_an_operations_form_has_three_and_two_different_cards(change):
    with pytest.raises(ta.TabletopError):
        meeting.Operations(**{"remove": [1, 2, 3], "want": [4], "give": [5]} | change)


def test_forms_are_read_written_and_drawn():
    form = meeting.loads_form(FORMS)
    cards = meeting.Operations(remove=[1, 10, 2], want=[8], give=[15])
    assert form == meeting.Form(meeting.Roster("german", {"Officer": 1}), DECKS[::-1], cards)
    assert meeting.loads_form(form.dumps()) == form
    assert meeting.loads_roster(FORMS) == form.roster
    assert all(text in str(form) for text in ("Officer", "Inspiring Leadership", "Supply 1"))


def test_the_problems_of_all_forms_come_at_once():
    text = FORMS.replace("Officer", "Oficer").replace("Supply 1: 6", "Supply 1: 5")
    with pytest.raises(ta.FileError) as caught:
        meeting.loads_form(text.replace("heavy fog", "light fog"))
    assert [problem.line for problem in caught.value.problems] == [2, 3, 4]


def test_a_seal_survives_the_mail_and_nothing_else():
    made = meeting.seal(FORMS)
    for line_end in ("\n", "\r\n", "\r", " \r\n", "\r\n\r\n"):
        mailed = "\ufeff" + FORMS.replace("\n", line_end).rstrip()
        assert meeting.verify(mailed, made.hash.upper(), made.salt)
    assert not meeting.verify(FORMS.replace("Officer: 1", "Officer: 2"), made.hash, made.salt)
    again = meeting.seal(FORMS)
    assert again.hash != made.hash
    assert not meeting.verify(FORMS, made.hash, again.salt)
    assert made.salt not in repr(made)
    with pytest.raises(ta.OptionError, match="32 hexadecimal"):
        meeting.verify(FORMS, made.hash, made.salt + "\nnation: german")


def test_printing_an_illegal_army_warns_of_each_problem(tmp_path):
    pytest.importorskip("reportlab")
    legal = meeting.loads_form(ta.files.shipped_text("meeting_engagement_builder", "forms.yaml"))
    roster = meeting.Roster("american", {"Sherman": 20})
    for value in (roster, meeting.Form(roster, legal.decks, legal.operations)):
        with pytest.warns(ta.FileWarning, match="This army is illegal even") as caught:
            ta.print_forms(value, tmp_path / "forms.pdf")
        over_limit, over_points = (str(warning.message) for warning in caught)
        assert "Sherman Tank is limited to 4" in over_limit
        assert "the army costs" in over_points
    # The suite turns a FileWarning into an error, so these must print without one.
    ta.print_forms([legal, roster.check()], tmp_path / "forms.pdf")
