"""The moves, their notation, and a reader for lines of names and numbers."""

import json
import re
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.errors import NotationError, quoted
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.notation import MAX_NOTATION_LENGTH, Reader, quote
from tabletop_aids.kernel.validators import MAX_NAME_LENGTH, as_int, is_a
from tabletop_aids.surdu_skirmish.units import MAX_FIGURES

_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|[“„][^“”]*[”“]|=|[^\s=]+')
_FIGURES = re.compile(r"[0-9,-]+")
_SPAN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_QUOTES = '"“„'


@attrs.frozen
class Declare(values.Action):
    """Give one figure of the active half squad a target, as in `declare 2 at Anton`.

    The half squad must then declare more shots or fire. It cannot move or hold.

    Attributes:
        figure: The figure's number in its half squad, from 1.
        target: The name of the enemy half squad.
    """

    tag: ClassVar[str] = "declare"

    figure: int = attrs.field(converter=as_int)
    target: str = attrs.field(validator=is_a(str))

    def parts(self) -> tuple[str, ...]:
        return (self.tag, str(self.figure), self.target)

    def __str__(self) -> str:
        return f"declare {self.figure} at {quote(self.target)}"


@attrs.frozen
class Fire(values.Action):
    """Resolve all the shots that have been declared. It is written `fire`."""

    tag: ClassVar[str] = "fire"


@attrs.frozen
class Move(values.Action):
    """Spend the activation on a move, as in `move to Barn`, or just `move` on a measured table.

    Attributes:
        place: The name of the place to go to, or "" on a measured table.
    """

    tag: ClassVar[str] = "move"

    place: str = attrs.field(default="", validator=is_a(str))

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.place) if self.place else (self.tag,)

    def __str__(self) -> str:
        return f"move to {quote(self.place)}" if self.place else self.tag


@attrs.frozen
class Hold(values.Action):
    """Let the activation pass without firing or moving. It is written `hold`."""

    tag: ClassVar[str] = "hold"


Action: TypeAlias = Declare | Fire | Move | Hold

VERBS = Names.of("action", (Declare.tag, Fire.tag, Move.tag, Hold.tag))
_USAGE = "declare FIGURE at HALF SQUAD, fire, move to PLACE or hold"
_MEASURED_USAGE = "fire at HALF SQUAD INCHES COVER, declare FIGURE at HALF SQUAD, move or hold"


def parse(text: str, half_squads: Names[str], places: Names[str]) -> Action:
    """Read an action that names these half squads and places. A measured table has no places."""
    reader = Reader(text, _USAGE if places else _MEASURED_USAGE)
    match reader.word(VERBS):
        case Declare.tag:
            figure = reader.number("the figure's number")
            reader.skip("at")
            return reader.finish(Declare(figure, reader.name(half_squads)))
        case Move.tag if not places:
            return reader.finish(Move())
        case Move.tag:
            reader.skip("to")
            return reader.finish(Move(reader.name(places)))
        case Fire.tag:
            return reader.finish(Fire())
    return reader.finish(Hold())


class Words:
    """The words of a line, read from left to right. `usage` shows in errors how to write one."""

    def __init__(self, text: str, usage: str) -> None:
        if len(text) > MAX_NOTATION_LENGTH:
            raise NotationError(f"the text is past the limit of {MAX_NOTATION_LENGTH:,} characters")
        self.left: list[str] = _WORD.findall(text)
        self._text = text
        self._usage = usage

    def comes(self, word: str) -> bool:
        return bool(self.left) and self.left[0].casefold() == word

    def skip(self, *words: str) -> bool:
        """Pass over the next word if it is one of `words`, and say whether it was."""
        if found := any(map(self.comes, words)):
            del self.left[0]
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Read the next word if it fits `pattern`."""
        if found := pattern.fullmatch(self.left[0]) if self.left else None:
            del self.left[0]
        return found

    def name(self, names: Names[str]) -> str:
        """Read the longest run of words that is one of `names`."""
        if not self.left:
            raise self.expected(f"the {names.kind}")
        if self.left[0][0] in _QUOTES:
            return Reader(self.left.pop(0), self._usage).name(names)
        for count in range(min(len(self.left), MAX_NAME_LENGTH), 0, -1):
            text = " ".join(self.left[:count])
            # Names ignore spacing, so without the count "Squad 1 2" would be read as "Squad 12".
            if text in names and len(_WORD.findall(names[text])) >= count:
                del self.left[:count]
                return names[text]
        return names[self.left.pop(0).removesuffix(",")]

    def figures_before(self, mark: str) -> list[int]:
        """Read figures' numbers, such as `1,3-5`, and then `mark`; or else read nothing."""
        plain = [*map(normalize_name, self.left), ""]
        count = next(at for at, word in enumerate(plain) if not _FIGURES.fullmatch(word))
        if not count or plain[count] != mark:
            return []
        numbers: set[int] = set()
        for span in re.sub(" ?- ?", "-", " ".join(plain[:count])).replace(",", " ").split() or [""]:
            found = _SPAN.fullmatch(span)
            first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
            if not 1 <= first <= last <= MAX_FIGURES:
                raise self.expected(f"figures from 1 to {MAX_FIGURES}, such as 1,3-5,")
            numbers.update(range(first, last + 1))
        del self.left[: count + 1]
        return sorted(numbers)

    def finish(self) -> None:
        if self.left:
            raise self.expected("nothing more")

    def expected(self, what: str) -> NotationError:
        where = f"at {quoted(' '.join(self.left))}" if self.left else "at the end"
        return NotationError(
            f"cannot read {quoted(self._text)}: expected {what} {where}. Write {self._usage}"
        )


def written(name: str, names: Names[str]) -> str:
    """Write a name that `Words.name` will read, whatever follows: in quotes only if need be."""
    key = normalize_name(name)
    begins_another = any(normalize_name(other).startswith(key) for other in names if other != name)
    if begins_another or any(mark in name for mark in _QUOTES):
        return json.dumps(name, ensure_ascii=False)
    return name
