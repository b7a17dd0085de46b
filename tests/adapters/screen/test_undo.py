"""Undo on a player's own device, and what the screen says that it took back."""

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin, meeting_engagement_builder as meeting
from tests.screens import sit
from tests.surdu_skirmish.measured import able_acts

CARDS = ("May Day", "Highway", "Red Army")


def phones(game):
    return [sit(game, seat, "player") for seat in game.rules.seats]


def refusal(user, game):
    log = game.log
    user.click("Undo")
    assert game.log == log
    assert "The referee can still undo it" in user.text
    return user.text


def hand_in(game, seat):
    game.play("add 1 Truck", seat=seat)
    while seat in game.pending.seats and game.view().phase == "forms":
        actions = list(map(str, game.legal_actions(seat)))
        game.play("done" if "done" in actions else actions[-1], seat=seat)


def reporting():
    """Start a Meeting Engagement, and play until it asks who took what."""
    game = ta.Game(meeting.Rules(), seed=1)
    for seat in game.rules.seats:
        hand_in(game, seat)
    game.play("done")
    return game


@pytest.mark.parametrize("undoer", [0, 1])
def test_either_player_takes_back_a_report(undoer):
    game = reporting()
    users, log = phones(game), game.log
    users[0].click("Bridge …", "American takes Bridge")
    users[undoer].click("Undo")
    assert game.log == log
    assert "Took back American takes Bridge" in users[undoer].text


def test_undo_stops_at_the_forms_and_at_another_players_move():
    game = reporting()
    mover = game.log[-1].seat
    other = next(seat for seat in game.rules.seats if seat != mover)
    mine, theirs = sit(game, mover, "player"), sit(game, other, "player")
    game.enter("unchanged")
    game.play("done", seat=mover)
    assert f"{mover.title()} has moved since" in refusal(theirs, game)
    mine.click("Undo", "Undo", "Undo")
    assert game.view().phase == "action"
    for user in (mine, theirs):
        assert "secret choices have been shown" in refusal(user, game)


def test_a_bots_open_answer_is_taken_back_with_the_report():
    game = reporting()
    bot, log = game.log[-1].seat, game.log
    person = next(seat for seat in game.rules.seats if seat != bot)
    user = sit(game, person, "player", {bot: "greedy"})
    user.type("unchanged")
    assert game.log[-1].seat == bot
    user.click("Undo")
    assert game.log == log


def test_a_refusal_does_not_tell_whether_the_other_has_begun_a_form():
    game = ta.Game(meeting.Rules(), manual=True)
    while isinstance(game.pending, ta.Chance):
        game.enter(3)
    user = sit(game, "german", "player")
    said = refusal(user, game)
    game.play("add 1 Truck", seat="american")
    assert refusal(user, game) == said


@pytest.mark.parametrize("undoer", [0, 1])
def test_a_distance_is_taken_back_until_the_seed_has_dealt(undoer):
    game = able_acts()
    users = phones(game)
    users[0].click("fire at Bruno")
    log = game.log
    users[0].type("48")
    assert all("out of range" in user.text for user in users)
    users[undoer].click("Undo")
    assert game.log == log
    assert "Red has moved since" in refusal(users[1], game)
    users[0].type("10")
    users[0].click("wall")
    assert "the program has drawn a card" in refusal(users[undoer], game)


def test_a_line_with_its_measurements_is_taken_back_before_any_real_card():
    game = able_acts(manual=True)
    (red, blue), log = phones(game), game.log
    red.type("fire 2 at Anton 10 wall")
    assert "Red has moved since" in refusal(blue, game)
    red.click("Undo")
    assert game.log == log
    assert 'Took back "declare 2 at Anton; fire", then 10 (distance for Red), then wall' in red.text


def test_a_line_that_drew_seeded_cards_stays():
    game = able_acts()
    red, _ = phones(game)
    red.type("fire at Anton 10 wall")
    assert "has drawn a card" in refusal(red, game)


def test_the_librarys_own_undo_for_a_seat_still_stops_at_a_measurement_and_says_so():
    game = able_acts()
    game.play("fire at Anton 10 by figure")
    with pytest.raises(ta.IllegalAction, match="a report or a measurement") as caught:
        game.undo(seat="red")
    assert caught.value.rule == "undo-answered"


def test_only_its_owner_takes_back_a_secret_entry_and_is_told_every_card():
    game = ta.Game(berlin.Rules(), manual=True)
    zhukov, koniev = phones(game)
    zhukov.type("; ".join(CARDS))
    koniev.click("Undo")
    assert len(game.log) == len(CARDS)
    assert not any(card in koniev.text for card in CARDS)
    zhukov.click("Undo")
    assert game.log == ()
    assert "Took back May Day, Highway and Red Army (drawn by Zhukov" in zhukov.text


def test_the_referee_is_not_told_the_secret_cards_that_were_taken_back():
    game = ta.Game(berlin.Rules(), manual=True)
    game.enter(*CARDS)
    referee = sit(game, role="referee")
    referee.click("Undo")
    assert game.log == ()
    assert "Took back something secret (drawn by Zhukov" in referee.text
    assert not any(card in referee.text for card in CARDS)
