import random

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.ainsworth_ww2.sides import Strikes
from tests.benchmarks.budget import many_strikes
from tests.support import SHIPPED
from tests.toys import Duel


def assert_stale(call):
    with pytest.raises(ta.IllegalAction) as caught:
        call()
    assert caught.value.rule == "stale"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_retried_move_is_never_played_twice(name):
    game, rng = ta.Game(ta.ruleset(name)(), seed=3, manual=False), random.Random(3)
    viewers = (None, *game.rules.seats)
    for _ in range(40):
        if not isinstance(game.pending, ta.Decision):
            break
        seat = rng.choice(game.pending.seats)
        action = rng.choice(game.legal_actions(seat))
        before = {v: (game.revision(v), game.view(v), game.events(v)) for v in viewers}

        def request(seat=seat, action=action, expect=before[seat][0]):
            game.play(action, seat=seat, expect=expect)

        request()
        assert_stale(request)
        for viewer, (revision, view, events) in before.items():
            assert events + game.events(viewer, since=revision) == game.events(viewer)
            if viewer != seat:
                unchanged = (view, events) == (game.view(viewer), game.events(viewer))
                assert (game.revision(viewer) == revision) == unchanged
    loaded = ta.loads_game(game.dumps())
    assert [loaded.revision(v) for v in viewers] == [game.revision(v) for v in viewers]


def test_a_secret_step_changes_only_its_own_seats_revision():
    game = ta.Game(Duel(), seed=1)
    ann, bob, spectator = map(game.revision, ("ann", "bob", None))
    game.play("high", seat="ann", expect=ann)
    assert (game.revision("ann") != ann, game.revision("bob"), game.revision()) == (
        True,
        bob,
        spectator,
    )
    game.play("low", seat="bob", expect=bob)
    bob = game.revision("bob")
    game.undo(seat="ann")
    assert (game.revision("bob"), game.events("bob", since=bob)) == (bob, ())


def test_a_past_that_was_undone_or_corrected_is_stale():
    game = ta.Game(berlin.Rules(), manual=True)
    game.enter("Highway")
    first = game.revision("zhukov")
    game.enter("Advance")
    second, konievs = game.revision("zhukov"), game.revision("koniev")
    game.correct({1: "May Day"})
    assert_stale(lambda: game.events("zhukov", since=second))
    assert_stale(lambda: game.events("zhukov", since=konievs))
    assert game.revision("koniev") == konievs
    game.undo()
    assert_stale(lambda: game.events("zhukov", since=second))
    assert game.events("zhukov", since=first) == ()
    with pytest.raises(ta.OptionError, match="revision"):
        game.events("zhukov", since="3")


def test_a_revision_never_comes_back_even_after_loading():
    game, seen = ta.Game(berlin.Rules(), seed=7), set()
    viewers = ("zhukov", "koniev", None, ta.REFEREE)
    for change in ["play", "undo", "play", "undo", "redo", "undo", "play"]:
        revisions = set(map(game.revision, viewers))
        assert len(revisions - seen) == len(viewers)
        seen |= revisions
        getattr(game, change)(*["discard Highway"] * (change == "play"))
        game = ta.loads_game(game.dumps())


def test_the_referees_revision_changes_at_a_secret_step():
    game = ta.Game(Duel(), seed=1)
    before = game.revision(ta.REFEREE)
    game.play("high", seat="ann")
    assert game.revision(ta.REFEREE) != before


@pytest.mark.parametrize(
    ("viewer", "call"),
    [
        ("zhukov", lambda game, expect: game.undo(seat="zhukov", expect=expect)),
        ("zhukov", lambda game, expect: game.concede("zhukov", expect=expect)),
        (ta.REFEREE, lambda game, expect: game.undo(expect=expect)),
        (ta.REFEREE, lambda game, expect: game.adjust("koniev draws 1", expect=expect)),
    ],
)
def test_every_request_that_is_sent_twice_acts_once(viewer, call):
    game = ta.Game(berlin.Rules(), seed=7)
    game.play("discard Secure Bridgehead")
    game.play("capture Berlin Suburbs with Heavy Firepower")
    expect = game.revision(viewer)
    call(game, expect)
    assert_stale(lambda: call(game, expect))


def test_a_roll_that_is_sent_twice_is_entered_once():
    game = ta.Game(ta.ruleset("surdu")(), manual=True)
    expect = game.revision(ta.REFEREE)
    game.enter(3, expect=expect)
    assert_stale(lambda: game.enter(3, expect=expect))


def test_revisions_and_corrections_build_none_of_a_views_many_strikes(monkeypatch):
    game = many_strikes(placed=6)
    assert len(game.view().players[0].strikes) == 6 * 20  # a target, and 3 of the 6 cards
    monkeypatch.setattr(Strikes, "build", lambda *_: pytest.fail("a strike was built"))
    before = game.revision("axis")
    game.correct({len(game.log) - 1: "place"})
    game.undo()
    assert game.revision("axis") != before
