"""What the terminal shows of a frame: the table, the news and the list of moves."""

import math
import re
import shutil
import textwrap
from collections.abc import Sequence
from typing import Any

import attrs

from tabletop_aids.cli.common import say
from tabletop_aids.display import Block, Panel, Text, to_text
from tabletop_aids.errors import IllegalAction, TabletopError
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.play.sources import source_kind, source_of
from tabletop_aids.room.access import Device
from tabletop_aids.room.frame import Frame, MenuItem
from tabletop_aids.room.lines import is_numbered
from tabletop_aids.room.menus import SHORT_LIST, stem, unlisted_moves
from tabletop_aids.room.room import Room
from tabletop_aids.room.wording import block_for_people, for_people

_MAX_LINES = 3 * SHORT_LIST
_MAX_NEWS = 100


class Printer:
    """Prints a room's frames, and leaves out what each viewer has been shown already."""

    def __init__(self, room: Room[Any]) -> None:
        self._room, self._game = room, room.game
        rules = room.game.rules
        self._real_cards = any(source_kind(rules, source) == "deck" for source in room.game.manual)
        self._told: dict[str | None, str] = {}  # the revision up to which each viewer has the news
        self._early_notices: set[tuple[str | None, str]] = set()
        self._decks_listed: set[str] = set()
        self._taught: set[tuple[str, str]] = set()  # a seat is told each meaning once
        self._table_shown: Frame[Any] | None = None
        self._folded_shown: dict[tuple[str | None, str], Panel] = {}  # by viewer and title

    def show_position(self, viewer: str | None, answer: Frame[Any] | None) -> Frame[Any]:
        """Show the table, the `answer` to the last line, the news, and what is needed next.

        The news follows the table, which may be taller than the terminal.
        """
        game = self._game
        frame = self._room.frame(Device(viewer), since=self._told.get(viewer))
        # What was open to all has been on the screen for all.
        for reader in (viewer, None) if game.rules.hidden else (*game.rules.seats, None):
            self._told[reader] = game.revision(reader)
        notices = [each.text for each in frame.news if each.prominence == "notice"]
        news = [each.text for each in frame.news if each.prominence != "notice"]
        if notices or (answer and answer.reply):
            self.forget_table()
        if not isinstance(frame.pending, Chance) and self._needs_table(frame):
            self._show_table(frame, whole=False)
        if answer is not None and answer.reply:
            say(answer.reply)
        if answer is not None and not answer.refusal and not _spells_out(news, answer.played):
            say(f"Played: {'; '.join(answer.played)}")
        for notice in notices:
            if (viewer, notice) not in self._early_notices:
                say(notice)
        self._early_notices = {each for each in self._early_notices if each[0] != viewer}
        if len(news) > _MAX_NEWS:
            say(f"  ({len(news) - _MAX_NEWS:,} earlier lines are left out: see history.)")
        for line in news[-_MAX_NEWS:]:
            say(f"  {line}")
        if isinstance(frame.pending, Over):
            if frame.prompt not in news:
                say(frame.prompt)
            say("Press Enter to leave, or type undo if the last entry was a mistake.")
        else:
            self.show_menu(answer if answer is not None and answer.chosen else frame)
        return frame

    def show_reply(self, answer: Frame[Any]) -> bool:
        """Show the answer to a command at once, and say whether it had one."""
        notices = [each.text for each in answer.news if each.prominence == "notice"][-1:]
        lines = [] if answer.played else [answer.reply] if answer.reply else notices
        self._early_notices.update((answer.seat, line) for line in lines)
        for line in lines:
            say(line)
        return bool(lines)

    def look(self, frame: Frame[Any]) -> None:
        """Show the viewer's whole view, and the list of moves."""
        self._show_table(frame, whole=True)
        self._taught.clear()
        if not frame.entering:
            self.show_menu(frame)

    def show_menu(self, frame: Frame[Any]) -> None:
        """List the moves, or what can be entered."""
        items, chosen, seat = frame.menu, frame.chosen, frame.actor
        if isinstance(frame.pending, Chance):
            self._list_outcomes(frame.pending.source, [item.text for item in items])
            return
        if not chosen:
            say(to_text(Text(frame.prompt), _width()))
        if seat is None or not items:
            return
        lines = _in_columns(_labels(items[:_MAX_LINES], chosen))
        is_short = len(items) <= SHORT_LIST
        for line, item in zip(lines, items, strict=False):
            say(line)
            if is_short and item.meaning and (seat, item.meaning) not in self._taught:
                self._taught.add((seat, item.meaning))
                say(textwrap.indent(textwrap.fill(item.meaning, _width() - 7), " " * 7))
        if len(items) > _MAX_LINES:
            say(f"     and {len(items) - _MAX_LINES} more, which you can type")
        if chosen and (begun := stem(self._game, seat, chosen)):
            say(f"     Choose a number, or type the rest of: {begun}... (or look, to go back)")
        if not chosen and (unlisted := unlisted_moves(self._game, seat)):
            say(f"     The list leaves out {pluralize(unlisted, 'legal move')} that you can type.")

    def show_error(self, error: TabletopError) -> None:
        opening = "Not allowed" if isinstance(error, IllegalAction) else "error"
        say(f"{opening}: {for_people(self._game, str(error))}")

    def forget_table(self) -> None:
        """Have the whole table shown at the next decision."""
        self._table_shown = None

    def _show_table(self, frame: Frame[Any], *, whole: bool) -> None:
        """Show the viewer's view. Unless `whole`, skip the folded panels that have not changed."""
        panel = block_for_people(self._game, frame.view.panel())
        blocks: list[Block] = []
        left_out = []
        for block in panel.blocks:
            if isinstance(block, Panel) and block.folded:
                if not whole and self._folded_shown.get((frame.seat, block.title)) == block:
                    left_out.append(block.title or "More")
                    continue
                self._folded_shown[frame.seat, block.title] = block
            blocks.append(block)
        if left_out:
            blocks.insert(0, Text(f"Type look to see again: {'; '.join(left_out)}.", "muted"))
        table = attrs.evolve(panel, blocks=tuple(blocks))
        say(f"\n{to_text(table, _width())}\n")
        self._table_shown = frame

    def _list_outcomes(self, source: str, names: Sequence[str]) -> None:
        """List what can be entered, if it is a few words. A deck is listed only the first time."""
        rules = self._game.rules
        if source_of(rules, source).label != "{}":  # such as "up to 12", for buttons
            return
        if is_report := source in rules.table_sources:
            names = _as_forms(names)
        is_helpful = len(names) <= SHORT_LIST and not all(map(str.isdecimal, names))
        if not is_helpful or source in self._decks_listed:
            return
        line = f"Enter {join_words(names, 'or')}."
        say(line if is_report else for_people(self._game, line))
        if source_kind(rules, source) == "deck":
            self._decks_listed.add(source)

    def _needs_table(self, frame: Frame[Any]) -> bool:
        """People with real cards before them need it only as a turn of their own begins."""
        last, for_unseen = self._table_shown, frame.actor in self._game.unseen
        # A refereed table says which unit acts, and how the last fire went.
        if last is None or self._game.rules.refereed or isinstance(frame.pending, Over):
            return True
        if for_unseen and (frame.seat is not None or frame.view == last.view):
            return False
        return not self._real_cards or (frame.turn, frame.actor) != (last.turn, last.actor)


def _spells_out(news: Sequence[str], played: Sequence[str]) -> bool:
    """Say whether the news has all the words of some steps, so that they need no other echo."""
    told = " ".join(news).casefold()
    return all(word in told for text in played for word in re.findall(r"\w+", text.casefold()))


def _width() -> int:
    return min(max(shutil.get_terminal_size().columns, 40), 120)


def _as_forms(names: Sequence[str]) -> list[str]:
    """Sum up the reports that begin with the same two words, as in "german takes NAME"."""
    groups: dict[str, list[str]] = {}
    for name in names:
        words = name.split()
        groups.setdefault(" ".join([*words[:2], "NAME"]) if words[2:] else name, []).append(name)
    return [form if len(group) > 1 else group[0] for form, group in groups.items()]


def _labels(items: Sequence[MenuItem], chosen: tuple[str, ...]) -> list[str]:
    """Number the items. A long list leaves out the start that its items share."""
    said = f"{' '.join(chosen)} " if len(items) > SHORT_LIST else ""
    numbers = range(1, len(items) + 1) if is_numbered(items) else [""] * len(items)
    labels = (item.text.removeprefix(said) for item in items)
    return [f"{number:>3}  {label}" for number, label in zip(numbers, labels, strict=True)]


def _in_columns(labels: list[str]) -> list[str]:
    if len(labels) <= SHORT_LIST:
        return labels
    widest = max(map(len, labels)) + 1
    rows = math.ceil(len(labels) / max(1, _width() // widest))
    lines = ("".join(label.ljust(widest) for label in labels[row::rows]) for row in range(rows))
    return [line.rstrip() for line in lines]
