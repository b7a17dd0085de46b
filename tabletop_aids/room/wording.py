"""Turning the library's sentences into a player's: seats by their names, and no ids."""

import contextlib
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs

from tabletop_aids.display import Block, Cards, Facts, Panel, Table, Text, Track
from tabletop_aids.errors import IllegalAction, NotationError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.pending import Chance, Over, status, who_wins
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.sources import waiting_for

T = TypeVar("T")
B = TypeVar("B", bound=Block)

_QUOTED = r"""(?<!\w)(?:"[^"\n]*"|'[^'\n]*'(?!\w))"""
_SENTENCE_START = r"(?:^|(?<=[.:?] ))"
# A seat with one of these names can be told from the plain word only where a sentence begins.
_PLAIN_WORDS = {"a", "one", "two", "first", "second", "you", "other"}


def for_people(game: Game[AnyRules], text: str) -> str:
    """Name the seats in a text, and put quotes for backticks. Quotations and cards' names stay."""
    rules, pending, cache = game.rules, game.pending, history_of(game).cache
    if "wording" not in cache:
        cache["wording"] = _pattern(rules)
    plain = waiting_for(rules, pending) if isinstance(pending, Chance) else status(pending)

    def reword(found: re.Match[str]) -> str:
        if found["typed"]:
            return f'"{found["typed"]}"'
        return rules.seat_name(found["seat"]) if found["seat"] else found[0]

    return re.sub(cache["wording"], reword, text.replace(str(pending), plain))


def block_for_people(game: Game[AnyRules], block: B) -> B:
    """Apply `for_people` to the words of a block, such as a view's panel, but not to its parts."""

    def each(texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(for_people(game, text) for text in texts)

    changes: dict[str, Any] = {}
    if isinstance(block, Panel | Cards | Table | Track):
        changes["title"] = for_people(game, block.title)
    if isinstance(block, Panel):
        changes["subtitle"] = for_people(game, block.subtitle)
        changes["blocks"] = tuple(block_for_people(game, inner) for inner in block.blocks)
    elif isinstance(block, Text):
        changes["text"] = for_people(game, block.text)
    elif isinstance(block, Table):
        changes.update(headers=each(block.headers), rows=tuple(map(each, block.rows)))
    elif isinstance(block, Facts):
        changes["pairs"] = tuple(map(each, block.pairs))
    elif isinstance(block, Track):
        changes["markers"] = tuple((for_people(game, name), at) for name, at in block.markers)
    return attrs.evolve(block, **changes)


def ending(game: Game[AnyRules], over: Over) -> str:
    """Say that the game is over, who has won, and why."""
    rules, who = game.rules, who_wins(over.winners).replace("nobody wins", "Nobody wins")
    last = next(reversed(history_of(game).log), None)
    if last and last.kind == "concede":
        why = f"{who}: {last.seat} conceded."
    elif last and last.kind == "end":
        why = f"{who} by agreement." if over.reason == "agreed" else f"{who}: {over.reason}."
    else:
        own = rules.describe_ending(game.view(), over.reason, over.winners)
        why = own or f"{who}: {re.sub('[-_]', ' ', over.reason)}."
    return for_people(game, f"The game is over. {why}")


def seat_lookup(rules: AnyRules) -> Names[str]:
    """Look a seat up by its id, or by what people call it."""
    spellings = [*((rules.seat_name(s), s) for s in rules.seats), *((s, s) for s in rules.seats)]
    return Names("seat", {normalize_name(name): (name, s) for name, s in spellings}.values())


def read_with_seat_names(rules: AnyRules, read: Callable[[str], T], text: str) -> T:
    """Read a text as it stands or, failing that, with ids in place of the seats' names."""
    try:
        return read(text)
    except (IllegalAction, NotationError):
        ids = text
        for seat in rules.seats:
            if normalize_name(name := rules.seat_name(seat)) != normalize_name(seat):
                ids = seat.join(re.split(_any_of([name]), ids, flags=re.IGNORECASE))
        if ids != text:
            with contextlib.suppress(NotationError):
                return read(ids)
        raise


def _pattern(rules: AnyRules) -> str:
    """Match what is to be typed, what must stay as it is, or else a seat."""
    decks = (source for source in rules.sources if source not in rules.table_sources)
    names = {*rules.vocabulary(), *(name for each in decks for name in rules.outcome_names(each))}
    kept = [n for n in names.difference(rules.seats) if any(seat in n for seat in rules.seats)]
    plain = _PLAIN_WORDS.intersection(rules.seats)
    seats = f"{_any_of(set(rules.seats) - plain)}|{_SENTENCE_START}{_any_of(plain)}"
    return rf"{_any_of(kept)}|`(?P<typed>[^`\n]+)`|{_QUOTED}|(?P<seat>{seats})"


def _any_of(names: Iterable[str]) -> str:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return rf"(?<![\w/-])(?:{longest_first})(?![\w-]|\.\w)"
