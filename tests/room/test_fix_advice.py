"""`fix` changes what `undo` could take back, and advises only what works."""

import re

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.room.access import Device
from tests import rooms
from tests.room.test_secrets import real_cards
from tests.rooms import done

FORM = """
units: {Regular Infantry: 20}
decks: [Morale 1, Command 1, Supply 1, Artillery 2, Artillery 1, Ground Support 1]
remove: [1, 2, 3]
want: [4, 5]
"""
REPORT = ("german takes Farm", "american takes Hill", "german takes German Start", "unchanged")


def after_a_round(bots=(), manual=True):
    """Steps 4 to 7 are the report, and in step 8 the German buys a victory point."""
    game = ta.Game(meeting.Rules(), manual=manual, seed=None if manual is True else 1)
    if manual is True:
        game.enter(3, 2, 4)
    for seat in game.rules.seats:
        meeting.submit(game, meeting.loads_form(f"nation: {seat}{FORM}"))
    game.play("done")
    game.enter(*REPORT)
    for seat in game.view().spenders:
        game.play(*["buy 1 vp"] * (seat == "german"), "done")
    return ta.Room(game, dict(bots))


def refusal(room, line, viewer=None):
    return rooms.refusal(room, Device(viewer), f"fix {line}")


def number(room, viewer, text):
    return rooms.number(room, Device(viewer), text)


def test_an_open_move_can_be_changed_after_the_reply_as_advised():
    room = after_a_round()
    assert 'add "; 8 TEXT"' in refusal(room, "4 german takes bridge")
    done(room, Device(), "fix 4 german takes bridge; 8 spend 1 on cards")
    german = room.game.view().player("german")
    assert (german.victory_points, german.command) == (1, 0)  # the Bridge, and his own marker spent


@pytest.mark.parametrize(
    "line",
    [
        "7 american takes american start",
        "7 american takes american start; 8 unchanged",
        "7 american takes american start; 8 done",
        "6 unchanged",
        "7 done",
    ],
)
def test_a_step_too_few_or_too_many_is_mended_by_the_undo_that_is_advised(line):
    room = after_a_round()
    message = refusal(room, line)
    assert "cannot insert or delete" in message
    assert "TEXT" not in message
    done(room, Device(), re.search(r'"(undo \d+)"', message)[1])
    assert room.game.pending.source == "control"
    assert room.game.view().taken == ()


def test_a_conflict_with_a_step_that_history_leaves_out_has_advice():
    assert '"undo 3"' in refusal(after_a_round(), "4 german takes bridge; 8 done")


def test_nobody_is_advised_to_change_a_bots_move():
    room = after_a_round({"german": "greedy"})
    step = number(room, "american", "german takes Farm")
    message = refusal(room, f"{step} german takes bridge", "american")
    assert "TEXT" not in message
    assert '"undo 2"' in message  # his own done, and the report


def test_after_a_seeded_roll_only_an_adjustment_is_advised():
    room = after_a_round(manual={"control"})
    game = room.game
    while len(game.view().rolls) == 3:
        game.enter("unchanged") if isinstance(game.pending, ta.Chance) else game.play("done")
    bought = number(room, None, "buy 1 vp")
    for line in ("4 german takes bridge", f"{bought} spend 1 on cards"):
        message = refusal(room, line)
        assert '"adjust"' in message
        assert "TEXT" not in message
        assert "undo" not in message


def test_shown_forms_stay_and_nothing_is_advised_for_them():
    room = after_a_round()
    message = refusal(room, "4 add 21 regular", "american")
    assert message == "step 4 cannot be changed: the secret choices have been shown"


def test_a_mistyped_card_that_was_played_can_still_be_renamed_as_advised():
    assert 'add "; 12 TEXT"' in refusal(real_cards(), "1 momentum", "zhukov")


def test_the_advice_does_not_count_secret_steps():
    assert '"undo" ' in refusal(real_cards(), "12 discard advance", "zhukov")


def test_an_open_move_stays_once_the_seed_has_dealt():
    room = ta.Room(ta.Game(berlin.Rules(), seed=7), {})
    room.game.play("discard Highway", "pass")
    step = rooms.number(room, "zhukov", "discard Highway")
    assert "undo" not in rooms.refusal(room, "zhukov", f"fix {step} discard secure")
