"""Revisions: short strings that stand for all that one viewer has seen of a game.

One is made only from what that viewer may know, so it tells nothing of others' secret steps, and is
the same after saving and loading. It counts the steps that showed to the viewer, and the notices
that they were given. Then come a digest of those steps, which says whether that past still stands,
and a digest of the view.
"""

import hashlib
import json
import re
from typing import NamedTuple

from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.files.plain_data import plain
from tabletop_aids.kernel.contract import events_for
from tabletop_aids.kernel.lazy_sequence import LazySequence
from tabletop_aids.play.history import History
from tabletop_aids.play.steps import Notice
from tabletop_aids.play.viewers import REFEREE, Viewer, viewer_key

_REVISION = re.compile(r"r([0-9]{1,9})\.([0-9]{1,9})-([0-9a-f]{16})-[0-9a-f]{16}")


class _Moment(NamedTuple):
    digest: str
    events: int
    steps: int


def revision(history: History, viewer: Viewer) -> str:
    moments, state = _moments(history, viewer), history.state
    seat = None if viewer is REFEREE else viewer
    # A host asks several times for each move, and the digest of a view is slow to make.
    present = history.kept(("digest", seat), lambda: _digest(state.view(seat), state.pending()))
    return f"r{len(moments) - 1}.{history.notices_of(viewer).count}-{moments[-1].digest}-{present}"


def events_before(history: History, seat: str | None, earlier: str) -> int:
    """Count the events that a seat had received at an earlier revision, if that past stands."""
    count, _, digest = _read(earlier)
    moments = _moments(history, seat)
    if count >= len(moments) or moments[count].digest != digest:
        raise IllegalAction(
            "stale", "what happened up to that revision has been undone or corrected since"
        )
    return moments[count].events


def missed_since(history: History, viewer: Viewer, earlier: str) -> tuple[int, list[Notice]]:
    """Give the index of the first step that is new to a viewer, and the notices that are."""
    count, told, _ = _read(earlier)
    moments = _moments(history, viewer)
    notices = [each for each in history.notices_of(viewer).latest if each.number > told]
    seen = moments[min(count, len(moments) - 1)].steps
    return min([seen, *(each.step for each in notices)]), notices


def _read(earlier: str) -> tuple[int, int, str]:
    if (found := _REVISION.fullmatch(earlier)) is None:
        raise OptionError(f"since must be a revision, not {quoted(earlier)}")
    return int(found[1]), int(found[2]), found[3]


def _moments(history: History, viewer: Viewer) -> list[_Moment]:
    """List the start, and the moment after each step that showed to a viewer."""
    start = _Moment(_digest(history.rules.name, viewer_key(viewer)), 0, 0)
    cached: tuple[int, list[_Moment]] = history.cache.pop(("moments", viewer), (0, [start]))
    sifted, moments = cached
    # The referee's counts every step, but digests no secret: one card's digest is easy to guess.
    seat = None if viewer is REFEREE else viewer
    for index in range(sifted, len(history.log)):
        note = history.notes[index]
        events = events_for(seat, history.told[note.events])
        text = history.log[index].text if note.is_seen_by(seat) else None
        if events or text is not None or viewer is REFEREE:
            last = moments[-1]
            digest = _digest(last.digest, text, events)
            moments.append(_Moment(digest, last.events + len(events), index + 1))
    history.cache["moments", viewer] = len(history.log), moments
    return moments


def _digest(*values: object) -> str:
    data = plain(values, without=LazySequence)  # it may be huge, and follows from the rest
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]
