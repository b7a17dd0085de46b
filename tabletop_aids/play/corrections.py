"""Replacing steps of the past, and replaying the rest."""

from collections.abc import Mapping

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.streams import Streams
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.play.history import History
from tabletop_aids.play.notices import announce
from tabletop_aids.play.sources import waiting_for
from tabletop_aids.play.steps import Correction, Step
from tabletop_aids.play.viewers import Viewer

_MAX_KEPT = 10


def corrected(
    history: History, changes: Mapping[int, object], streams: Streams, author: Viewer
) -> History:
    """Give the history in which some steps have other texts.

    An error has the failing `step`. If a replay failed, the error's `__cause__` says why.
    """
    changes = _checked(history, changes)
    first = min(changes)
    new = history.replayed(history.log[:first])
    old, replaced = new.copy(), []
    for index, step in enumerate(history.log[first:], first):
        try:
            # A corrected move may draw another number of unseen cards, so those are drawn afresh.
            while new.draw_unseen():
                pass
            if index in changes:
                replaced.append((len(new.log), step.text))
                _replace(new, step, changes[index])
            elif step.kind != "unseen":
                _check_same_chance(new, step)
                if step.is_seeded:
                    _check_same_deal(new, old, step, streams)
                new.repeat(step, check=True)
        except (IllegalAction, NotationError) as error:
            rule = error.rule
            if index not in changes:
                problem = f"({step.text}) would no longer fit: {error}"
                raise _conflict(rule if rule == "seeded" else "conflict", index, problem) from error
            if isinstance(error, NotationError):
                raise
            problem = f"cannot become {quoted(str(changes[index]))}: {error}"
            raise _conflict(rule, index, problem) from error
        old.repeat(step)
    new.draw_due(streams)
    made = Correction(tuple(replaced), len(new.log), author if isinstance(author, str) else None)
    new.corrections = (*history.corrections, made)[-_MAX_KEPT:]
    return announce(history, new, author)


def _conflict(rule: str, index: int, problem: str) -> IllegalAction:
    error = IllegalAction(rule, f"step {index} {problem}")
    error.step = index
    return error


def _checked(history: History, changes: Mapping[int, object]) -> dict[int, object]:
    if not isinstance(changes, Mapping) or not changes:
        raise OptionError(
            f'changes must map steps to their new text, as in {{25: "Highway"}}, '
            f"not {quoted(changes)}"
        )
    if not history.log:
        raise OptionError("the game has no step to correct yet")
    checked = {check_whole("a step", i, 0, len(history.log) - 1): new for i, new in changes.items()}
    for index in sorted(checked):
        step = history.log[index]
        if step.kind == "unseen":
            problem = f"is a card that {step.seat} drew unseen, so there is nothing to correct"
            raise _conflict("unseen", index, problem)
        if step.kind in ("concede", "end"):
            raise _conflict("conflict", index, "ends the game, so undo it instead")
        if step.is_seeded:
            raise _conflict("seeded", index, "was drawn from the seed, and cannot be changed")
    return checked


def _replace(history: History, step: Step, text: object) -> None:
    if step.kind == "adjust":
        history.adjust(check_type("an adjustment", text, str))
    elif step.source is None:
        history.act(text, step.seat, joined=step.joined)
    else:
        _check_same_chance(history, step)
        history.enter(text, joined=step.joined)


def _check_same_chance(history: History, step: Step) -> None:
    """Refuse to let an outcome count for another deck or seat, or for none."""
    due = history.state.pending()
    if step.kind in ("concede", "end") or (step.source is None and not isinstance(due, Chance)):
        return
    if not isinstance(due, Chance) or (due.source, due.seat) != (step.source, step.seat):
        seeded = isinstance(due, Chance) and due.source not in history.manual
        rule = "seeded" if seeded or step.is_seeded else "conflict"
        waiting = waiting_for(history.rules, due)
        raise IllegalAction(rule, f"at that point the game would be {waiting}")


def _check_same_deal(new: History, old: History, step: Step, streams: Streams) -> None:
    # Equal odds serve for a game that was copied with another seed after this step.
    if new.seeded_outcome(streams) != step.text and new.outcomes() != old.outcomes():
        raise IllegalAction("seeded", "the seed would have dealt differently")
