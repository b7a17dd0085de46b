"""What has happened since a person last moved, grouped by turn and summed up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tabletop_aids.display import Block, Panel, Text
from tabletop_aids.display.blocks import Tone
from tabletop_aids.kernel.contract import AnyRules, events_for
from tabletop_aids.kernel.events import Discarded, Drew, Ended, Event, Passed, TurnBegan
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.notices import current_notices
from tabletop_aids.play.revisions import missed_since
from tabletop_aids.room.access import Access
from tabletop_aids.room.frame import News
from tabletop_aids.room.passing import turn_owner
from tabletop_aids.room.wording import ending, for_people

_TONES: dict[str, Tone] = {"major": "strong", "minor": "muted"}
_VERBS: dict[type[Event], str] = {Drew: "draws", Discarded: "discards"}


def news_for(access: Access, since: str | None, start: int | None = None) -> tuple[News, ...]:
    """Give a seat's last move and all that followed, or anybody else the last two turns.

    With the revision `since`, give what has followed that. `start` is a step of the log that must
    be covered too. Notices come last.
    """
    game, history, seat = access.game, history_of(access.game), access.seat
    if since is None:
        step = _last_turns(history) if seat is None else _last_result(history, seat)
        step = step if start is None else min(step, start)
        notices = current_notices(history, access.addressee)
    else:
        step, notices = missed_since(history, access.addressee, check_type("since", since, str))
    told = summary(game, history.events_from(step, access.viewer))
    return (*told, *(News(for_people(game, str(notice)), "notice") for notice in notices))


def folded_news(news: Sequence[News], letters: int = 160) -> str:
    """Give what a phone shows of the news while it is folded, oldest first.

    That is every major item and the latest plain one, however long they are, and then the newest
    of the other plain ones that fit in so many `letters`. An ellipsis marks each gap.
    """
    items = [item for item in news if item.prominence in ("major", "normal")]
    items = items or [item for item in news if item.prominence == "minor"]
    kept = {at for at, item in enumerate(items) if item.prominence == "major"} | {len(items) - 1}
    for at in reversed(range(len(items))):
        if sum(len(items[each].text) + 1 for each in {*kept, at}) <= letters:
            kept.add(at)
        elif at not in kept:
            break
    runs = groupby(range(len(items)), kept.__contains__)
    return " ".join(" ".join(items[at].text for at in run) if keep else "…" for keep, run in runs)


def news_blocks(news: Sequence[News]) -> tuple[Block, ...]:
    """Lay out the news as short paragraphs under the heading of each turn, without notices."""
    groups: list[tuple[str, list[News]]] = [("", [])]
    for item in news:
        if item.prominence == "heading":
            groups.append((item.text.removesuffix("."), []))
        elif item.prominence != "notice":
            groups[-1][1].append(item)
    return tuple(Panel(title, tuple(_paragraphs(items))) for title, items in groups if items)


def summary(game: Game[AnyRules], events: Sequence[Event]) -> Iterator[News]:
    """Sum up events for people as the rules see fit. A seat's draws, or discards, are joined."""
    for kind, run in groupby(game.rules.summarize_events(events), type):
        if kind is Ended and isinstance(over := game.pending, Over):
            texts = [ending(game, over)]
        elif kind in _VERBS:
            cards: dict[str, list[str | None]] = {}
            for event in run:
                assert isinstance(event, Drew | Discarded)
                cards.setdefault(event.seat, []).append(event.card)
            texts = [f"{seat} {_VERBS[kind]} {_cards(names)}." for seat, names in cards.items()]
        else:
            texts = list(map(str, run))
        yield from (News(for_people(game, t), getattr(kind, "prominence", "normal")) for t in texts)


def _cards(cards: Sequence[str | None]) -> str:
    names = [card for card in cards if card]
    if unnamed := len(cards) - len(names):
        names.append("a card" if unnamed == 1 else pluralize(unnamed, "card"))
    return join_words(names)


def _paragraphs(items: Sequence[News]) -> Iterator[Text]:
    for prominence, run in groupby(items, lambda item: item.prominence):
        between = " " if prominence == "minor" else "\n"
        yield Text(between.join(item.text for item in run), _TONES.get(prominence, "plain"))


def _last_turns(history: History) -> int:
    """Find the step that began the turn before this one."""
    step, earliest = len(history.notes), history.state.turn - 1
    while step and history.notes[step - 1].turn >= earliest:
        step -= 1
    return max(step - 1, 0)


def _last_result(history: History, seat: str) -> int:
    """Find a seat's last move, or an earlier one of the same go whose card or die did much.

    A go is the seat's own turn or, where turns are shared, its moves since another seat's.
    """
    last, had_result, owner = None, False, turn_owner(history)
    for index in reversed(range(len(history.log))):
        step, note = history.log[index], history.notes[index]
        if last is not None and note.turn != history.notes[last].turn:
            break
        events = events_for(seat, history.told[note.events])
        if any(isinstance(each, TurnBegan) for each in events):
            owner = turn_owner(history, note.events.start)
        if step.source is not None and step.seat in (seat, None):
            had_result |= any(getattr(each, "prominence", "") == "major" for each in events)
        if step.source is not None or not step.starts_call:
            continue
        if step.seat != seat:
            if last is not None and owner != seat and note.is_seen_by(seat):
                break
            had_result &= last is not None or owner == seat  # what followed was the other's doing
        elif owner in (seat, None) or Passed(seat) not in events:  # not a pass out of turn
            last = index if last is None else last
            if had_result:
                return index
    return last or 0
