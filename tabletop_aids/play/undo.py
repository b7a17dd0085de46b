"""Taking steps back, and restoring them. Each function gives a new history, replayed once."""

from collections.abc import Sequence

from tabletop_aids.errors import IllegalAction
from tabletop_aids.play.history import History
from tabletop_aids.play.notices import announce, shared_length
from tabletop_aids.play.rights import Right, Standing
from tabletop_aids.play.steps import Undone
from tabletop_aids.play.viewers import Viewer


def undone(history: History, who: Standing, times: int = 1) -> History:
    """Take back somebody's last moves or entries, with all that came of them: all or none."""
    kept = list(range(len(history.log)))
    for done in range(times):
        try:
            _take_back_one(history, who, kept)
        except IllegalAction as error:
            message = f"only {done} of {times} moves can be taken back. Before those, {error}"
            raise IllegalAction(error.rule, message if done else str(error)) from None
    after = history.replayed(history.log[index] for index in kept)
    same = shared_length(history.log, after.log)
    after.undone = (*history.undone, Undone(same, tuple(history.log[same:])))
    after.corrections = tuple(each for each in history.corrections if each.length <= same)
    return announce(history, after, who.author)


def redone(history: History, author: Viewer) -> History:
    if not history.undone:
        message = "there is nothing to redo: nothing has been undone since the last move"
        raise IllegalAction("nothing-to-redo", message)
    last = history.undone[-1]
    after = history.replayed(history.log[: last.kept])
    for step in last.steps:
        after.repeat(step, check=True)  # they may come from a save, which nothing has checked
    after.undone, after.corrections = history.undone[:-1], history.corrections
    return announce(history, after, author)


def undos_back_to(history: History, who: Standing, index: int) -> int | None:
    """Count the undos that take back the step at an index of the log, if somebody may make them."""
    kept, count = list(range(len(history.log))), 0
    while len(kept) > index and kept[index] == index:
        try:
            _take_back_one(history, who, kept)
        except IllegalAction:
            return None
        count += 1
    return count


def _take_back_one(history: History, who: Standing, kept: list[int]) -> None:
    """Remove from `kept`, a list of the log's indexes, what one undo takes back."""
    places = reversed(range(len(kept)))
    place = next((at for at in places if _can_begin_undo(history, who, kept[at])), None)
    if place is None:
        message = f"{who.seat or 'the game'} has no move to take back"
        raise IllegalAction("nothing-to-undo", message)
    since, in_hindsight = kept[place:], who.may(Right.HINDSIGHT)
    if not in_hindsight and (reason := _obstacle(history, who, since)):
        raise IllegalAction("undo-answered", f"that cannot be taken back: {reason}")
    del kept[place:]
    if not in_hindsight and history.notes[since[0]].in_secret:
        seat = history.log[since[0]].seat  # the other seats keep their secret choices
        kept += [index for index in since if history.log[index].seat != seat]


def _can_begin_undo(history: History, who: Standing, index: int) -> bool:
    step, note = history.log[index], history.notes[index]
    if not step.starts_call or not who.owns(step, secret=history.is_private(index)):
        return False
    # Even at one screen, nobody takes back a choice that another is making in secret.
    mine = who.seat in (None, step.seat)
    return mine or not (note.in_secret and step.is_move) or who.may(Right.HINDSIGHT)


def _obstacle(history: History, who: Standing, since: Sequence[int]) -> str | None:
    """Say what has happened since a step that keeps somebody from taking it back, if anything."""
    steps, notes = [history.log[i] for i in since], [history.notes[i] for i in since]
    later = [step for step in steps[1:] if step.starts_call]
    typed = [step for step in (later if who.may(Right.ENTRIES) else steps) if step.typed]
    if any(step.is_seeded for step in steps):
        return "the program has drawn a card or rolled a die since"
    if any(note.reveals for note in notes):
        return "the secret choices have been shown"
    choosing = not notes[0].in_secret and history.state.secret_choice() is not None
    if choosing and not who.may(Right.OTHERS):  # whether anybody has begun is a secret too
        return "secret choices are being made"
    if any(step.kind for step in later):
        return "the game has been adjusted or ended since"
    if any(step.source not in history.rules.table_sources for step in typed):
        return "a card has been drawn or a die rolled since"
    if typed:
        return "a report or a measurement from the table has followed it"
    for step in () if notes[0].in_secret else later:
        if not who.is_bot_move(step):
            return f"{step.seat} has moved since, so ask {step.seat} to undo first"
        if history.has_secrets():  # otherwise a bot has shown nothing, and can answer again
            return f"{step.seat} has answered it"
    return None
