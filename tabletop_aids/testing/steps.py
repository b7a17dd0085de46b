"""Checks that are cheap enough for every step of a game."""

import math
from collections import Counter
from fractions import Fraction
from typing import Any

from tabletop_aids.kernel.contract import AnyState, win_chance_of
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.streams import stream
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.testing.check_run import CheckRun

_MAX_STEPS = 50_000


def play_unchecked(run: CheckRun) -> None:
    """Play on the bare state, so that a game that never ends is caught."""
    state = run.rules.start()
    original, copied = type(state), type(state.copy())
    run.expect("copies", copied is original, f"`copy` turns a {original} into a {copied}")
    declared = run.rules.hidden or not state.hands_held()
    run.expect("hidden", declared, "the state has secret hands, so the rules need `hidden = True`")
    cards, turn = Counter(state.census()), state.turn
    streams = {source: stream(run.seed, source) for source in run.rules.sources}
    for run.step in range(_MAX_STEPS):
        pending = state.pending()
        if isinstance(pending, Over):
            return
        if state.turn != turn:
            turn = state.turn
            with run.promise("win-chance"):
                for seat in run.rules.seats:
                    win_chance_of(state, seat)
        if isinstance(pending, Chance):
            run.expect("sources", pending.source in streams, f"{pending} is not in `sources`")
            outcome = _checked_outcome(run, state, streams[pending.source].random())
            run.trail.append((None, outcome))
            state.resolve(outcome)
        else:
            seat = run.one(pending.seats)
            run.expect("seats", seat in run.rules.seats, f"{seat!r} is not in `seats`")
            actions = state.actions(seat)
            run.expect("has-actions", len(actions) > 0, f"{seat} must act, and cannot")
            action = run.one(actions)
            run.trail.append((seat, action))
            check_listed(run, state, seat, action)
            run.actions_seen[str(action)] = action
            state.apply(seat, action)
        now = Counter(state.census())
        if now != cards:
            changes = f"lost {list(cards - now)} and gained {list(now - cards)}"
            raise run.error("cards-kept", f"after {run.trail[-1][1]}, the census has {changes}")
    raise run.error("games-end", f"the game has not ended after {_MAX_STEPS:,} steps")


def _checked_outcome(run: CheckRun, state: AnyState, number: float) -> str:
    odds = state.outcomes()
    total = sum(odds.values(), Fraction(0))
    whole = total == 1 if odds.exact else math.isclose(total, 1)
    run.expect("outcomes", whole, f"the probabilities sum to {total}")
    run.expect("outcomes", all(isinstance(o, str) for o in odds), "outcomes must be strings")
    outcome = state.pick(number)
    picks = {"from `pick`": outcome, "from `outcomes`": odds.pick(number)}
    run.expect_same("outcomes", f"`pick` and `outcomes` disagree on {number}", picks)
    return outcome


def check_listed(run: CheckRun, state: AnyState, seat: str, action: Any) -> None:
    """Check that a listed action reads back from its notation, and is accepted."""
    with run.promise("notation"):
        parsed = state.normalize(seat, read_listed(run.rules, str(action)))
    sides = {"listed": action, "read back": parsed}
    run.expect_same("notation", f"{action} reads back as another action", sides)
    refusal = state.why_not(seat, action)
    run.expect("listed-accepted", refusal is None, f"{action} is listed, but: {refusal}")
