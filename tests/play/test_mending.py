"""Correcting, redoing, adjusting and ending a game."""

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.support import SHIPPED
from tests.toys import Duel, Race, RaceState

RULES = berlin.Rules(row_size=1)


def typed_in(fifth="May Day", discard="May Day", **options):
    game = ta.Game(RULES, manual=True, **options)
    game.enter("Air Support", "Highway", "Red Army")
    if not options:
        game.enter("Launch Attacks", "Soviet Momentum", "Encircle Berlin")
    game.enter("zhukov", "Minefields", "Advance", fifth, "Heavy Firepower")
    game.play(f"discard {discard}", "pass")
    return game


def failure(call, *arguments):
    with pytest.raises(ta.IllegalAction) as caught:
        call(*arguments)
    return caught.value


@pytest.mark.parametrize("options", [{}, {"unseen": {"koniev"}}])
def test_a_corrected_game_equals_one_typed_in_right(options):
    game, right = typed_in(**options), typed_in("Secure Bridgehead", "Secure Bridgehead", **options)
    before = game.log
    conflict = failure(game.correct, {9: "Secure Bridgehead"})
    assert (conflict.rule, conflict.step, game.log) == ("conflict", 11, before)
    assert "step 11 (discard May Day)" in str(conflict)
    game.correct({9: "secure bridgehead", 11: berlin.Discard("Secure Bridgehead")})
    assert (game.log, game.events("zhukov")) == (right.log, right.events("zhukov"))


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({}, ta.OptionError),
        ({-1: "pass"}, ta.OptionError),
        ({99: "pass"}, ta.OptionError),
        ([(0, "Advance")], ta.OptionError),
        ({0: "Higway"}, ta.NotationError),
        ({1: "Air Support"}, ta.IllegalAction),
        ({11: "pass"}, ta.IllegalAction),
    ],
)
def test_a_wrong_correction_changes_nothing(changes, error):
    game = typed_in()
    with pytest.raises(error):
        game.correct(changes)
    assert game.log == typed_in().log


def test_an_unseen_card_cannot_be_corrected():
    assert failure(typed_in(unseen={"koniev"}).correct, {3: "Advance"}).rule == "unseen"


def test_a_move_before_seeded_cards_can_change_only_if_the_deal_stays():
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Highway", "pass")
    discard = [step.text for step in game.log].index("discard Highway")
    assert failure(game.correct, {0: "May Day"}).rule == "seeded"
    game.correct({discard: "discard Secure Bridgehead"})
    right = ta.Game(berlin.Rules(), seed=7)
    right.play("discard Secure Bridgehead", "pass")
    assert game.log == right.log
    game.undo()
    game.play("discard Highway", "capture Berlin Suburbs with Heavy Firepower", "pass")
    assert failure(game.correct, {discard + 1: "play Set Piece Offensive"}).rule == "seeded"


def test_redo_restores_each_undo_until_a_move_is_made():
    game = ta.Game(berlin.Rules(), seed=7)
    logs = []
    for move in ("discard Highway", "pass"):
        game.play(move)
        logs.append(game.log)
    game.undo()
    game.undo()
    assert game.why_not("pass") is not None
    failure(game.play, "pass")
    for log in logs:
        game.redo()
        assert game.log == log
    game.undo()
    game.play("capture Berlin Suburbs with Heavy Firepower")
    assert failure(game.redo).rule == "nothing-to-redo"


def test_redo_restores_a_secret_step_in_its_place():
    game = ta.Game(Duel(), seed=1)
    game.play("high", seat="ann")
    game.play("low", seat="bob")
    before = game.log
    game.undo(seat="ann")
    game.redo()
    assert game.log == before


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.parametrize("manual", [False, True])
def test_a_game_is_conceded_or_ended_at_any_moment(name, manual):
    game = ta.Game(ta.ruleset(name)(), seed=1, manual=manual)
    first, second = game.rules.seats
    before = game.pending
    game.concede(first)
    for each in (game, ta.loads_game(game.dumps())):
        assert each.pending == ta.Over(second, "conceded", {first: -1, second: 1})
        assert each.view(first).pending == each.pending
        assert each.events()[-1].reason == "conceded"
        assert f"{each.pending.winner} wins" in str(each)
    assert failure(game.end, None, "time").rule == "game-over"
    game.undo()
    assert game.pending == before
    game.end(None, "time")
    assert ta.loads_game(game.dumps()).pending == ta.Over(None, "time", {first: 0, second: 0})


def test_a_player_cannot_undo_the_referees_ending():
    game = ta.Game(Duel(), seed=1)
    game.play("high", seat="ann")
    game.end("ann", "time")
    assert failure(lambda: game.undo(seat="ann")).rule == "undo-answered"


def test_only_two_seats_can_concede():
    with pytest.raises(ta.OptionError, match="two seats"):
        ta.Game(Race()).concede("ann")


class Pushable(Race):
    class State(RaceState):
        def adjust(self, text):
            self.steps += 5
            if text.lower() != "push":
                raise ta.NotationError("write push")
            self.tell(ta.Note("Off she goes."))
            return "push"

    def start(self):
        return self.State()


def test_an_adjustment_is_logged_shown_saved_and_undone():
    game = ta.Game(Pushable())
    with pytest.raises(ta.NotationError):
        game.adjust("pull")
    game.adjust("PUSH")
    for each in (game, ta.loads_game(game.dumps(), rules=Pushable)):
        assert (each.view().steps, each.log) == (5, (ta.Step("push", kind="adjust"),))
        assert list(map(str, each.events())) == ["Adjustment: push.", "Off she goes."]
    game.undo()
    game.play("walk")
    assert (game.view().steps, failure(game.adjust, "push").rule) == (1, "chance-pending")


def test_a_refused_card_is_not_placed_in_another_players_hand():
    game = typed_in()
    assert game.pending.seat == "koniev"
    assert str(failure(game.enter, "Highway")) == "Highway cannot come from the russian deck now"
    assert "in koniev's hand" in str(failure(game.enter, "Launch Attacks"))
    assert "May Day was discarded on turn 1" in str(failure(game.enter, "May Day"))
