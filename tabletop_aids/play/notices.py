"""Telling people of changes to the past, each only in the words in which they saw the steps."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import attrs

from tabletop_aids.kernel.contract import events_for
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.play.history import History
from tabletop_aids.play.sources import origin
from tabletop_aids.play.steps import Notice, Notices, Step
from tabletop_aids.play.viewers import REFEREE, Viewer, viewer_key
from tabletop_aids.play.visible_steps import VisibleStep, visible_steps

_MAX_KEPT = 20
_MAX_PHRASES = 8


class _Sight(NamedTuple):
    """A step as one viewer saw it. If they saw only its events, `visible` is `None`."""

    words: str
    step: Step
    visible: VisibleStep | None


def announce(old: History, new: History, author: Viewer) -> History:
    """Give a history that replaces another its notices, with a new one for all who see a change."""
    same = shared_length(old.log, new.log)
    notices = {}
    for viewer in (*(s for s in old.rules.seats if s not in old.unseen.seats), None, REFEREE):
        seat = None if viewer is REFEREE else viewer  # the referee sees a hand only on request
        text = _describe(old, new, same, seat, author, named=author not in (viewer, None))
        if text and (
            to_do := old.rules.describe_correction(*(h.state.view(seat) for h in (old, new)))
        ):
            text = f"{text} {to_do}"
        if text is None and viewer is REFEREE:
            text = "A secret step was taken back, restored or corrected."
        current = [
            attrs.evolve(each, step=min(each.step, len(new.log)))
            for each in current_notices(old, viewer)
        ]
        told = Notices(old.notices_of(viewer).count, tuple(current))
        notices[viewer_key(viewer)] = told if text is None else _with(told, text, len(new.log))
    new.notices = notices
    return new


def notify(history: History, seat: str, text: str) -> None:
    """Leave word for a seat."""
    told = Notices(history.notices_of(seat).count, tuple(current_notices(history, seat)))
    history.notices = {**history.notices, viewer_key(seat): _with(told, text, len(history.log))}


def current_notices(history: History, viewer: Viewer) -> list[Notice]:
    """Give the notices that are news: until a seat acts, or for others until anybody does."""

    def is_news(notice: Notice) -> bool:
        later = zip(history.log[notice.step :], history.notes[notice.step :], strict=True)
        if isinstance(viewer, str):
            return not any(step.starts_call and step.seat == viewer for step, _ in later)
        return not any(step.starts_call and note.is_seen_by(None) for step, note in later)

    return list(filter(is_news, history.notices_of(viewer).latest))


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    differing = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def _with(told: Notices, text: str, step: int) -> Notices:
    """Add a notice. One that repeats is counted, so that it cannot push the others out."""
    same = [each for each in told.latest if each.text == text]
    notice = Notice(text, told.count + 1, step, 1 + sum(each.times for each in same))
    latest = (*(each for each in told.latest if each not in same), notice)
    return Notices(notice.number, latest[-_MAX_KEPT:])


def _describe(
    old: History, new: History, same: int, seat: str | None, author: Viewer, *, named: bool
) -> str | None:
    """Say how two histories differ after their first `same` steps, if they do for a seat."""

    def did(verb: str) -> str:
        who = old.rules.seat_name(author) if isinstance(author, str) else "The referee"
        return f"{who} {verb}" if named else verb.capitalize()

    before, after = _sights(old, same, seat), _sights(new, same, seat)
    if gone := _beyond(before, after):
        return f"{did('took back')} {_listed(old, gone, author)}."
    if back := _beyond(after, before):
        return f"{did('restored')} {_listed(new, back, author)}."
    pairs = zip(before, after, strict=False)
    changed = [_changed(was, now) for was, now in pairs if was.words != now.words]
    if changed or _present(old, same, seat) != _present(new, same, seat):
        heading = [] if changed and not named else [f"{did('corrected')} an earlier step."]
        return " ".join([*heading, *changed[:_MAX_PHRASES]])
    return None


def _present(history: History, same: int, seat: str | None) -> object:
    return history.state.view(seat), history.state.pending(), history.events_from(same, seat)


def _sights(history: History, start: int, seat: str | None) -> list[_Sight]:
    visible = {each.index: each for each in visible_steps(history, seat, start)}
    sights = []
    for index, step in enumerate(history.log[start:], start):
        if index in visible:
            sights.append(_Sight(str(visible[index]), step, visible[index]))
        elif step.kind != "unseen":  # a correction may change how many of those there are
            events = events_for(seat, history.told[history.notes[index].events])
            words = " ".join(str(each) for each in events[:1]).removesuffix(".")
            if step.source is not None:  # everybody has seen the game wait for it
                words = f"something secret ({origin(history.rules, step.source, step.seat)})"
            sights += [_Sight(words, step, None)] if words else []
    return sights


def _beyond(longer: Sequence[_Sight], shorter: Sequence[_Sight]) -> list[_Sight]:
    """Give what must be left out of one list to leave the other, or nothing if that cannot be."""
    extra, matched = [], 0
    for sight in longer:
        if matched < len(shorter) and sight.words == shorter[matched].words:
            matched += 1
        else:
            extra.append(sight)
    return extra if matched == len(shorter) else []


def _listed(history: History, sights: Sequence[_Sight], author: Viewer) -> str:
    """Name what people and bots did, and count the cards and dice that the seed added."""
    made = [each for each in sights if not each.step.is_seeded] or sights
    phrases: list[str] = []
    told = 0
    for (seat, source, seen), group in groupby(made, _kind):
        if len(phrases) == _MAX_PHRASES:
            break
        run = list(group)[:_MAX_PHRASES]
        texts, told = [each.step.text for each in run], told + len(run)
        if not seen:
            phrases += dict.fromkeys(each.words for each in run)
        elif source is None:
            whose = "" if seat == author else f"{seat}'s "
            phrases.append(f'{whose}"{"; ".join(texts)}"')
        else:
            phrases.append(f"{join_words(texts)} ({origin(history.rules, source, seat)})")
    more = [pluralize(len(sights) - told, "more step")] if len(sights) > told else []
    return ", then ".join([*phrases, *more])


def _kind(sight: _Sight) -> tuple[str | None, str | None, bool]:
    return sight.step.seat, sight.step.source, sight.visible is not None and not sight.step.kind


def _changed(was: _Sight, now: _Sight) -> str:
    if was.visible is None or now.visible is None:
        return f'"{was.words}" is now "{now.words}".'
    return f"Step {was.visible.number} was {was.step.text}, and is now {now.step.text}."
