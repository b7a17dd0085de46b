"""Checks that hidden facts change nothing that a seat receives."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from operator import methodcaller
from typing import Any

from tabletop_aids.kernel.contract import AnyState, events_for, view_of
from tabletop_aids.kernel.pending import Decision
from tabletop_aids.testing.check_run import CheckRun
from tabletop_aids.testing.differences import same


def check_sample(run: CheckRun, state: AnyState, seat: str) -> None:
    """Check that `seat` cannot tell a position from one sampled from its view."""
    with run.promise("sample"):
        other = run.rules.sample(view_of(run.rules, state, seat), run.rng)

    def compare(rule: str, message: str, part: Callable[[AnyState], object]) -> None:
        sides = {"in the game": part(state), f"in a sample from {seat}'s view": part(other)}
        run.expect_same(rule, message, sides)

    compare("sample", "a sample is of another class than the state", type)
    for viewer in (seat, None):
        message = f"a sample changes {viewer or 'a spectator'}'s view"
        compare("sample", message, methodcaller("view", viewer))
    compare("sample", "a sample has other cards", lambda each: Counter(each.census()))
    compare("hidden", f"`pending` tells {seat} a hidden fact", methodcaller("pending"))
    if not isinstance(pending := state.pending(), Decision) or seat not in pending.seats:
        return
    actions = state.actions(seat)
    message = f"{seat}'s legal actions depend on a hidden fact"
    compare("hidden", message, lambda each: list(each.actions(seat)))
    for action in run.probes():
        message = f"refusing {action} tells {seat} a hidden fact"
        compare("hidden", message, functools.partial(_refusal, seat, action))
    action = run.one(actions)
    _check_events_add_nothing(run, [_after(s, seat, action) for s in (state, other)])


def _refusal(seat: str, action: Any, state: AnyState) -> str:
    return str(state.why_not(seat, state.normalize(seat, action)))


def check_unseen_outcomes(run: CheckRun, state: AnyState) -> None:
    """Check that no event gives away a card that the views keep hidden."""
    if run.rules.hidden:
        outcomes = run.some(list(state.outcomes()), 2)
        _check_events_add_nothing(run, [_after(state, None, each) for each in outcomes])


def check_secret_choice(run: CheckRun, state: AnyState, seat: str) -> None:
    """Check that a step of an unfinished secret choice shows to nobody else."""
    if state.secret_choice() is None:
        return
    moved, told = _after(state, seat, run.one(state.actions(seat)))
    if moved.pending() == state.pending() and moved.secret_choice() == state.secret_choice():
        for viewer in (viewer for viewer in run.viewers if viewer != seat):
            before = {"view": state.view(viewer), "new events": ()}
            after = {"view": moved.view(viewer), "new events": events_for(viewer, told)}
            message = f"{seat}'s secret choice shows to {viewer or 'a spectator'}"
            run.expect_same("hidden", message, {"before": before, "after": after})


def _check_events_add_nothing(
    run: CheckRun, branches: Sequence[tuple[AnyState, list[Any]]]
) -> None:
    """Where two steps leave a viewer the same view, they must give it the same events."""
    (one, told), (other, told_other) = branches[0], branches[-1]
    for viewer in run.viewers:
        if same(one.view(viewer), other.view(viewer)):
            sides = {
                "in one case": events_for(viewer, told),
                "in another with the same view": events_for(viewer, told_other),
            }
            message = f"an event tells {viewer or 'a spectator'} more than the view"
            run.expect_same("hidden", message, sides)


def _after(state: AnyState, seat: str | None, step: Any) -> tuple[AnyState, list[Any]]:
    moved = state.copy()
    moved.told = []
    if seat is None:
        moved.resolve(step)
    else:
        moved.apply(seat, step)
    return moved, moved.told
