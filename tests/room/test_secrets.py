"""Typed lines, fix, undo and adjust give a player nothing that the rules keep from him."""

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tabletop_aids.room.access import Device
from tabletop_aids.room.menus import menu, vocabulary
from tests.rooms import do, done, notices, number, refusal
from tests.toys import Duel

ROW = ("Minefields", "Berlin Suburbs", "Ninth Army", "Strong Points")
HIS = ("Spearheads", "Breakthrough", "Thrust Deep", "German Panic", "Infiltration", "Air Support")


def real_cards(bots=()):
    """Give a game of two typed hands at zhukov's second turn."""
    game = ta.Game(berlin.Rules(), manual=True)
    game.enter("Highway", "Red Army", "Advance", *HIS[:3], "zhukov", *ROW)
    game.enter("May Day", "Heavy Firepower", "Push Forward")
    game.play("discard Highway", "pass")
    game.enter(*HIS[3:])
    game.play("discard Air Support", "pass")
    return ta.Room(game, dict(bots))


def seeded(bots=(), **options):
    return ta.Room(ta.Game(berlin.Rules(), seed=7, **options), dict(bots))


@pytest.fixture(params=["zhukov", Device("zhukov")], ids=["own phone", "shared screen"])
def zhukov(request):
    return request.param


def test_steps_are_numbered_without_the_hidden_ones():
    lines = done(real_cards(), "zhukov", "history").reply.splitlines()
    steps = [line.split() for line in lines if line.startswith(" ")]
    assert [int(step[0]) for step in steps] == list(range(1, 16))
    assert [step[1] for step in steps[2:4]] == ["Advance", "Zhukov"]
    assert not any(card in line for line in lines for card in HIS[:5])


@pytest.mark.parametrize("card", ["Spearheads", "German Panic"])
def test_a_conflict_with_a_hidden_draw_names_neither_it_nor_its_step(zhukov, card):
    room = real_cards()
    message = refusal(room, zhukov, f"fix 2 {card}")
    assert message == "that does not fit the rest of the game. Nothing was changed."
    assert notices(room, "koniev") == ["Zhukov tried to fix an earlier card, and was refused."]


def test_a_mistyped_card_is_renamed_in_an_answered_move_and_the_other_is_told(zhukov):
    room = real_cards()
    done(room, zhukov, "fix 1 momentum; 12 discard momentum")
    assert "discard Soviet Momentum" in map(str, room.game.log)
    assert notices(room, "koniev") == [
        "Zhukov corrected an earlier step. "
        "Step 9 was discard Highway, and is now discard Soviet Momentum."
    ]


def test_the_other_is_told_of_a_hidden_card_that_is_fixed_but_not_its_name(zhukov):
    room = real_cards()
    done(room, zhukov, "fix 2 momentum")
    assert notices(room, "zhukov") == ["Step 2 was Red Army, and is now Soviet Momentum."]
    assert notices(room, "koniev") == ["Zhukov fixed an earlier card."]
    assert notices(room, None) == []


@pytest.mark.parametrize("line", ["12 discard Advance", "1 Advance; 3 Highway; 12 discard Advance"])
def test_a_move_that_the_other_has_answered_stays(zhukov, line):
    assert "Koniev has moved since" in refusal(real_cards(), zhukov, f"fix {line}")


@pytest.mark.parametrize("bots", [{}, {"koniev": "greedy"}])
def test_anothers_move_is_refused_alike_whatever_he_holds(zhukov, bots):
    room = real_cards(bots)
    held, not_held = (f"fix 14 discard {card}" for card in ("Spearheads", "Soviet Momentum"))
    assert refusal(room, zhukov, held) == refusal(room, zhukov, not_held)


def test_a_move_can_be_fixed_until_it_has_shown_seeded_cards(zhukov):
    room = seeded()
    room.game.play("discard Highway")
    step = number(room, zhukov, "discard Highway")
    done(room, zhukov, f"fix {step} discard secure")
    room.game.play("play Set Piece Offensive")
    assert "dealt since" in refusal(room, zhukov, f"fix {step} discard Highway")
    assert "dealt it" in refusal(room, zhukov, "fix 1 Red Army")
    assert "has drawn a card" in refusal(room, zhukov, "undo")


def test_a_real_card_cannot_be_undone_to_get_behind_seeded_ones(zhukov):
    room = seeded(manual={"front_line"})
    room.game.enter(*ROW)
    assert "has drawn a card" in refusal(room, zhukov, "undo")
    done(room, zhukov, f"fix {number(room, zhukov, 'Minefields')} flank")
    assert "Flank Threatened" in map(str, room.game.log)


def test_an_adjustment_cannot_peek_at_the_deck():
    room, zhukov = seeded(), Device("zhukov")
    done(room, zhukov, "adjust zhukov draws 1")
    assert "has drawn a card" in refusal(room, zhukov, "undo")
    step = number(room, zhukov, "zhukov draws 1")
    assert "cannot be changed" in refusal(room, zhukov, f"fix {step} koniev draws 1")


def test_a_failed_line_keeps_the_moves_that_showed_seeded_cards(zhukov):
    room = seeded()
    frame = do(room, zhukov, "d high; play set; capture suburbs with may day")
    assert frame.played == ("discard Highway", "play Set Piece Offensive")
    assert (frame.left, frame.refusal.rule) == (("capture suburbs with may day",), "not-in-hand")
    assert "play Set Piece Offensive" in map(str, room.game.log)


@pytest.mark.parametrize("move", ["discard Encircle Berlin", "discard Highway", "1"])
def test_a_line_stops_before_the_other_persons_move(zhukov, move):
    frame = do(seeded(), zhukov, f"d high; pass; {move}")
    assert str(frame.refusal) == "the next move is Koniev's, who must make it"


@pytest.mark.parametrize("bots", [{}, {"koniev": "greedy"}])
def test_nobody_concedes_for_a_bot_or_for_someone_with_secrets(zhukov, bots):
    assert "cannot concede for Koniev" in refusal(seeded(bots), zhukov, "concede koniev")


def test_a_roll_cannot_be_fixed_to_test_secret_forms():
    game = ta.Game(meeting.Rules(), manual=True)
    game.enter(1, 1, 6)
    game.play("add 2 Officer", seat="german")
    game.play("add 1 Truck", seat="american")
    room, american = ta.Room(game), Device("american")
    assert "secret choices" in refusal(room, american, "fix 3 1")
    assert "secret choices" in refusal(room, american, "adjust german loses 1 vp")
    done(room, american, "fix 4 add 2 truck")
    assert game.log[-1].text == "add 2 Truck"


def test_redo_after_a_players_undo_restores_the_steps_around_the_others_secrets():
    game = ta.Game(meeting.Rules(), seed=1)
    for seat in ("american", "german", "american", "german"):
        game.play("add 1 Truck", seat=seat)
    room, before, germans = ta.Room(game), game.log, ta.Room(game).frame("german")
    done(room, Device("american"), "undo 2")
    assert [step.seat for step in game.log[3:]] == ["german", "german"]
    assert room.frame("german") == germans
    done(room, Device("american"), "redo")
    assert game.log == before
    assert room.frame("german") == germans


def test_an_unseen_seat_is_offered_every_card_that_is_not_known_to_be_elsewhere():
    game = ta.Game(berlin.Rules(), manual=True, unseen={"koniev"})
    mine = ("Highway", "Red Army", "Advance")
    game.enter(*mine, "koniev", *ROW)
    cards = set(game.rules.outcome_names("russian"))
    assert {entry.parts[1] for entry in menu(game, "koniev", ("discard",))} == cards - set(mine)
    assert cards - set(vocabulary(game, "koniev")) == set(mine)


def test_a_ruleset_of_plain_words_can_be_shortened_too():
    assert done(ta.Room(ta.Game(Duel(), seed=1)), "ann", "hi; do").played == ("high", "done")
