"""What has happened since a person last moved, grouped by turn and summed up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tabletop_aids.display import Block, Panel, Text
from tabletop_aids.display.blocks import Tone
from tabletop_aids.kernel.contract import AnyRules, events_for
from tabletop_aids.kernel.events import Discarded, Drew, Event, Passed, TurnBegan
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.history import History
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.notices import current_notices
from tabletop_aids.play.revisions import missed_since
from tabletop_aids.room.access import Access
from tabletop_aids.room.frame import News

_TONES: dict[str, Tone] = {"major": "strong", "minor": "muted"}
_VERBS: dict[type[Event], str] = {Drew: "draws", Discarded: "discards"}


def news_for(access: Access, since: str | None) -> tuple[News, ...]:
    """Give a seat's last move and all that followed, or anybody else the last two turns.

    With the revision `since`, give what has followed that. Notices come last.
    """
    history, seat = history_of(access.game), access.seat
    if since is None:
        step = _last_turns(history) if seat is None else _last_move(history, seat)
        notices = current_notices(history, access.addressee)
    else:
        step, notices = missed_since(history, access.addressee, check_type("since", since, str))
    told = summary(history.rules, history.events_from(step, access.viewer))
    return (*told, *(News(str(notice), "notice") for notice in notices))


def news_blocks(news: Sequence[News]) -> tuple[Block, ...]:
    """Lay out the news as short paragraphs under the heading of each turn, without notices."""
    groups: list[tuple[str, list[News]]] = [("", [])]
    for item in news:
        if item.prominence == "heading":
            groups.append((item.text.removesuffix("."), []))
        elif item.prominence != "notice":
            groups[-1][1].append(item)
    return tuple(Panel(title, tuple(_paragraphs(items))) for title, items in groups if items)


def summary(rules: AnyRules, events: Sequence[Event]) -> Iterator[News]:
    """Sum up events as the rules see fit. A seat's draws, or discards, make one sentence."""
    for kind, run in groupby(rules.summarize_events(events), type):
        if kind not in _VERBS:
            yield from (News(str(each), getattr(kind, "prominence", "normal")) for each in run)
            continue
        cards: dict[str, list[str | None]] = {}
        for event in run:
            assert isinstance(event, Drew | Discarded)
            cards.setdefault(event.seat, []).append(event.card)
        for seat, names in cards.items():
            yield News(f"{seat} {_VERBS[kind]} {_cards(names)}.", kind.prominence)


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


def _last_move(history: History, seat: str) -> int:
    """Find the step that began a seat's last move, other than a pass in another seat's turn."""
    log = history.log
    for index in reversed(range(len(log))):
        step = log[index]
        moved = step.seat == seat and step.source is None and step.starts_call
        if moved and not _passed_out_of_turn(history, index, seat):
            return index
    return 0


def _passed_out_of_turn(history: History, index: int, seat: str) -> bool:
    told = history.notes[index].events
    if Passed(seat) not in events_for(seat, history.told[told]):
        return False
    earlier = (history.told[at].event for at in reversed(range(told.start)))
    return next((each.seat != seat for each in earlier if isinstance(each, TurnBegan)), False)
