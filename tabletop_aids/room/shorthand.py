"""Spelling out the moves and adjustments that people have shortened."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TypeVar

from tabletop_aids.display import Block, Cards, Grid, Panel, Table
from tabletop_aids.errors import NotationError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import AmbiguousName, abbreviations, preferring
from tabletop_aids.kernel.values import View
from tabletop_aids.room.wording import read_with_seat_names

T = TypeVar("T")

_MAX_READINGS = 64
_FIXED_WORD = re.compile(r"\b[a-z]+\b")


def full_move(rules: AnyRules, text: str) -> str:
    """Spell out a move, or raise `NotationError`."""
    parse = functools.partial(_first_reading, rules.parse, fixed_words=["with"])
    return str(read_with_seat_names(rules, parse, text))


def shown_first(view: View) -> AbstractContextManager[None]:
    """Let a shortened name that fits several stand for the only one of them in sight."""
    return preferring(lambda: set(parts_in(view.panel())))


def blocks_in(block: Block) -> Iterator[Block]:
    """Give all that a block holds, however deep in its panels."""
    if isinstance(block, Panel):
        yield from (each for inner in block.blocks for each in blocks_in(inner))
    else:
        yield block


def parts_in(panel: Panel) -> Iterator[str]:
    """Give the parts of moves for which the things in a panel stand."""
    for block in blocks_in(panel):
        if isinstance(block, Cards):
            yield from (face.part for face in block.faces)
        elif isinstance(block, Table):
            yield from block.parts
        elif isinstance(block, Grid):
            yield from (piece.part for piece in block.pieces)
            yield from (part for mark in block.marks for part in mark.parts)


def read_adjustment(rules: AnyRules, text: str, make: Callable[[str], T]) -> T:
    """Call `make` with the first reading of an adjustment that is no `NotationError`."""
    words = _FIXED_WORD.findall(" ".join(rules.adjustments()))
    return read_with_seat_names(rules, lambda each: _first_reading(make, each, words), text)


def _first_reading(read: Callable[[str], T], text: str, fixed_words: Iterable[str]) -> T:
    errors = []
    with abbreviations():
        for reading in itertools.islice(_readings(text, set(fixed_words)), _MAX_READINGS):
            try:
                return read(reading)
            except NotationError as error:
                errors.append(error)
    # A reading that got as far as a choice of names is the right one. Failing that, if there is one
    # other reading, its error points at the name that is wrong.
    ambiguous = (error for error in errors if isinstance(error, AmbiguousName))
    raise next(ambiguous, errors[1] if len(errors) == 2 else errors[0])


def _readings(text: str, fixed_words: set[str]) -> Iterator[str]:
    """Give the text, and then each way to take its words as the starts of `fixed_words`.

    Those words mark where a name ends, so `Names` never gets to see them.
    """
    spellings = []
    for word in text.split(" "):
        longer = [fixed for fixed in fixed_words if word and fixed.startswith(word.lower())]
        spellings.append(dict.fromkeys([word, *longer] if len(longer) == 1 else [word]))
    return map(" ".join, itertools.product(*spellings))
