"""Building a move from taps: what can be tapped next, and which buttons lead on."""

import re
from collections import Counter
from itertools import takewhile
from typing import Any, NamedTuple

import attrs

from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.sources import source_of
from tabletop_aids.room.frame import MenuItem
from tabletop_aids.room.menus import described, menu, shortlist
from tabletop_aids.room.passing import turn_owner
from tabletop_aids.room.shorthand import parts_in

Parts = tuple[str, ...]

_MAX_LETTERS = 100  # on all the buttons of a short list: about two rows on a phone
_MAX_SHORTCUTS = 3
_MAX_IN_FULL = 8  # a longer list of moves leaves out what has been picked


class Offer(NamedTuple):
    """What a selection leads to."""

    ready: list[MenuItem]  # the moves that it already spells, but for their verb
    entries: list[MenuItem]  # other whole moves, and longer selections
    following: set[str]  # the parts that can be added to it


class Moves:
    """A seat's legal moves, whose parts can be picked in any order."""

    def __init__(self, game: Game[AnyRules], seat: str) -> None:
        self._game, self._seat = game, seat
        self._all = history_of(game).kept(
            ("parts", seat), lambda: [(a, game.rules.parts(a)) for a in game.legal_actions(seat)]
        )

    def tappable(self) -> set[str]:
        """Give every part with which a selection can begin."""
        return {part for _, parts in self._all for part in parts}

    def fits(self, picked: Parts) -> bool:
        """Say whether some legal move has all these parts."""
        return any(_without(parts, picked) is not None for _, parts in self._all)

    def meaning(self, entry: MenuItem) -> str | None:
        """Say what a choice does now, if the rules say."""
        parts = self._settled(entry.parts) if entry.action is None else entry.parts
        if isinstance(entry.action, str):  # a quick line, whose parts lack its verb
            parts = (entry.action.split()[0], *parts)
        choice = [MenuItem("", parts)]
        return described(self._game, self._seat, choice)[0].meaning if parts else None

    def in_own_turn(self) -> bool:
        """Say whether the turn is this seat's, so that it is not reacting to another's move."""
        return turn_owner(history_of(self._game)) in (self._seat, None)

    def after_tap(self, picked: Parts, part: str) -> Parts:
        """Add a part. If it does not go with the others, it takes the place of one, or of all."""
        without_one = ((*picked[:at], *picked[at + 1 :]) for at in reversed(range(len(picked))))
        tries = ((*kept, part) for kept in (picked, *without_one, ()))
        return next(filter(self.fits, tries), picked)

    def after_untap(self, picked: Parts, part: str) -> Parts:
        left = _without(picked, (part,))
        return picked if left is None else left

    def offer(self, picked: Parts) -> Offer:
        """List the ways on from a selection. Every legal move can be reached by them."""
        found = self._matching(picked)
        following = {part for each in found for part in each.left}
        if not picked:
            lines = self._quick_lines(picked)
            return Offer([], [*lines, *self._first_step(found, lines)], following)
        ready = [each for each in found if each.left in ((), each.parts[:1])]
        others = [each for each in found if each.left not in ((), each.parts[:1])]
        entries = _grouped(others, picked)
        if len(entries) > _MAX_IN_FULL:
            entries = [_shortened(entry, picked) for entry in entries]
        if not ready:
            entries = [*self._shortcuts(others), *entries]
        elif {each.parts[0] for each in others} - {each.parts[0] for each in ready}:
            # A card's discard is complete before its uses are, but is not the move to put first.
            entries, ready = [*entries, *(each.entry() for each in ready)], []
        whole = [*self._quick_lines(picked), *(each.entry() for each in ready)]
        unique = {entry.text: entry for entry in entries}
        return Offer(whole, list(unique.values()), following)

    def _matching(self, picked: Parts) -> list["_Match"]:
        rests = ((action, parts, _without(parts, picked)) for action, parts in self._all)
        return [_Match(action, parts, left) for action, parts, left in rests if left is not None]

    def _settled(self, picked: Parts) -> Parts:
        """Give the first parts that all moves of a selection share, and any cards picked to pay."""
        found = self._matching(picked)
        columns = zip(*(each.parts for each in found), strict=False)
        shared = tuple(same[0] for same in takewhile(lambda each: len(set(each)) == 1, columns))
        free_from = getattr(found[0].action, "unordered_from", None) if found else None
        if free_from is None or len(shared) < free_from:
            return shared
        return (*shared[:free_from], *(Counter(picked) - Counter(shared[:free_from])).elements())

    def _quick_lines(self, picked: Parts) -> list[MenuItem]:
        """Give the lines that make several moves at once, such as a whole volley."""
        lines = self._game.rules.quick_lines([action for action, _ in self._all])
        return [
            MenuItem(line, (part,), line)
            for line, part in lines.items()
            if picked in ((), (part,)) and self._game.why_not(line, seat=self._seat) is None
        ]

    def _first_step(self, found: list["_Match"], beside: list[MenuItem]) -> list[MenuItem]:
        whole = [each.entry() for each in found[:_MAX_LETTERS]]
        if _is_short([*beside, *whole]):
            return whole
        verbs = _grouped(found, ())
        if not _is_short(verbs) and (shared := self._verb_of_taps(found)):
            return [MenuItem(_leading_on(shared), shared)]  # a wall of buttons would hide the table
        # Showing what follows each verb saves a tap, where that is still a short list.
        opened = []
        for verb in verbs:
            if verb.action is not None:
                opened.append(verb)
            else:
                opened += _grouped(self._matching(verb.parts), verb.parts, said=verb.parts)
        return opened if _is_short([*beside, *opened]) else verbs

    def _verb_of_taps(self, found: list["_Match"]) -> Parts:
        """Give the verb that all the moves share, if the rest of each is there to be tapped."""
        verb, shown = found[0].parts[:1], set(parts_in(self._game.view(self._seat).panel()))
        by_taps = all(each.parts[:1] == verb and shown.issuperset(each.parts[1:]) for each in found)
        return verb if by_taps else ()

    def _shortcuts(self, found: list["_Match"]) -> list[MenuItem]:
        """Give the moves that the rules think worth a look, such as the cheapest payments."""
        worth_a_look = set(shortlist(self._game, self._seat))
        best = [each.entry() for each in found if each.action in worth_a_look]
        return best if len(best) <= _MAX_SHORTCUTS else []


class UnseenMoves(Moves):
    """The moves of a seat whose hand nobody typed in. They cannot be listed, so go in order."""

    def tappable(self) -> set[str]:
        return {part for verb in self._after(()) for part in (verb, *self._after((verb,)))}

    def fits(self, picked: Parts) -> bool:
        choices = self._game.choices(picked, seat=self._seat)
        return bool(choices) or choices.action is not None

    def after_tap(self, picked: Parts, part: str) -> Parts:
        starts = (picked, (), *((verb,) for verb in self._after(())))
        return next(((*start, part) for start in starts if part in self._after(start)), picked)

    def after_untap(self, picked: Parts, part: str) -> Parts:
        left = super().after_untap(picked, part)
        return left if self.fits(left) else picked[: picked.index(part)]

    def offer(self, picked: Parts) -> Offer:
        ready: list[MenuItem] = []
        entries: list[MenuItem] = []
        for entry in menu(self._game, self._seat, picked):
            if entry.action is None:
                entries.append(MenuItem(_leading_on(entry.parts[len(picked) :]), entry.parts))
            else:
                (ready if entry.parts == picked else entries).append(entry)
        if picked and len(entries) > _MAX_IN_FULL:  # most of a deck, in which to find one card
            entries.sort(key=_alphabetical)
        return Offer(ready, entries, set(self._after(picked)) if picked else self.tappable())

    def _settled(self, picked: Parts) -> Parts:
        return picked

    def _after(self, picked: Parts) -> Parts:
        return self._game.choices(picked, seat=self._seat)


def moves_of(game: Game[AnyRules], seat: str) -> Moves:
    """Give the moves of a seat that is to act. House rules that leave none raise their error."""
    return (UnseenMoves if seat in game.unseen else Moves)(game, seat)


def reports_by_thing(game: Game[AnyRules]) -> dict[str, list[str]]:
    """Sort what can be reported from a real table by the thing on the screen that it is about.

    "german takes Farm" goes under "Farm". What is about no such thing goes under `""`.
    """
    pending = game.pending
    if not (isinstance(pending, Chance) and pending.source in game.rules.table_sources):
        return {}
    targets = source_of(game.rules, pending.source).targets
    reports: dict[str, list[str]] = {}
    for name in game.outcomes():
        reports.setdefault(targets.get(name, ""), []).append(name)
    return reports


class _Match(NamedTuple):
    """A move that has all the picked parts, and those of its `parts` that are `left` to pick."""

    action: Any
    parts: Parts
    left: Parts

    def entry(self) -> MenuItem:
        return MenuItem(str(self.action), self.parts, self.action)

    def is_paying(self) -> bool:
        """Say whether all that is left are the cards of a payment, which come in any order."""
        free_from = getattr(self.action, "unordered_from", None)
        return free_from is not None and _without(self.parts[free_from:], self.left) is not None

    def next_parts(self) -> Parts:
        return tuple(dict.fromkeys(self.left)) if self.is_paying() else self.left[:1]


def _grouped(found: list[_Match], picked: Parts, said: Parts = ()) -> list[MenuItem]:
    """Sort moves by their next part. A part that all of them share is no choice, so is skipped."""
    groups: dict[str, list[_Match]] = {}
    whole = [each.entry() for each in found if not each.left]
    for each in found:
        for part in each.next_parts():
            groups.setdefault(part, []).append(each)
    if len(groups) == 1 and not whole and not any(each.is_paying() for each in found):
        (part,) = groups
        rest = [each._replace(left=_without(each.left, (part,)) or ()) for each in found]
        return _grouped(rest, (*picked, part), (*said, part) if said or not picked else ())
    entries = whole
    for part, group in groups.items():
        # Where there are several ways to pay, the cards are added one by one.
        if len(group) == 1 and (len(found) == 1 or not group[0].is_paying()):
            entries.append(group[0].entry())
        else:
            entries.append(MenuItem(_leading_on((*said, part)), (*picked, part)))
    return entries


def _shortened(entry: MenuItem, picked: Parts) -> MenuItem:
    """Label a whole move with its verb and its last part, if all else has been picked."""
    left = _without(entry.parts[1:], tuple(part for part in picked if part != entry.parts[0]))
    if entry.action is None or left is None or len(left) != 1 or len(entry.parts) < 3:
        return entry
    return attrs.evolve(entry, text=f"{entry.parts[0]} {left[0]}")


def _alphabetical(entry: MenuItem) -> str:
    """Give a key for sorting by label, which puts 2 before 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), entry.text.casefold())


def _is_short(entries: list[MenuItem]) -> bool:
    return sum(len(entry.text) + 4 for entry in entries) <= _MAX_LETTERS


def _leading_on(parts: Parts) -> str:
    return f"{' '.join(parts)} …"


def _without(parts: Parts, taken: Parts) -> Parts | None:
    """Take some parts out of others, or give `None` if one is not there."""
    left = list(parts)
    for part in taken:
        if part not in left:
            return None
        left.remove(part)
    return tuple(left)
