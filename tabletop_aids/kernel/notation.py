"""Reading and writing the notation of actions, whose names may hold any word or sign."""

import functools
import json
import re
from typing import TypeVar

from tabletop_aids.errors import NotationError, quoted
from tabletop_aids.kernel.names import Names

T = TypeVar("T")

MAX_NOTATION_LENGTH = 4000

_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|[“„][^“”]*[”“]')
_NUMBER = re.compile(r"[0-9]{1,9}(?![0-9])")


@functools.cache
def _any_of(separators: tuple[str, ...]) -> re.Pattern[str]:
    """Match a separator: a word only where it stands alone, a sign anywhere."""
    patterns = (rf"(?<!\S){s}(?!\S)" if s.isalpha() else re.escape(s) for s in separators)
    return re.compile("|".join(patterns) or r"(?!)", re.IGNORECASE)


@functools.lru_cache(maxsize=4096)
def quote(name: str, *until: str) -> str:
    """Write a name that `Reader.name(names, *until)` will read: in quotes only if it must be."""
    if name[:1] in '"“„' or _any_of(until).search(name):
        return json.dumps(name, ensure_ascii=False)
    return name


class Reader:
    """Reads one action from left to right. `usage` shows in errors how to write one."""

    def __init__(self, text: str, usage: str) -> None:
        if len(text) > MAX_NOTATION_LENGTH:
            raise NotationError(f"the text is past the limit of {MAX_NOTATION_LENGTH:,} characters")
        self._text = text
        self._rest = text.strip()
        self._usage = usage

    def word(self, words: Names[T]) -> T:
        if not self._rest:
            raise self._expected(f"the {words.kind}")
        word, *rest = self._rest.split(maxsplit=1)
        self._rest = "".join(rest)
        return words[word]

    def name(self, names: Names[T], *until: str) -> T:
        """Read one of `names`, up to the end or to one of the separators `until`."""
        return names[self.phrase(f"the {names.kind}", *until)]

    def leading_name(self, names: Names[T], *until: str) -> T:
        """Read one of `names` that more text may follow: the fewest words that make a name."""
        if _QUOTED.match(self._rest):
            return self.name(names)
        separator = _any_of(until).search(self._rest)
        for word in re.finditer(r"\S+", self._rest[: separator.start() if separator else None]):
            if (text := self._rest[: word.end()]) in names:
                self._rest = self._rest[word.end() :].lstrip()
                return names[text]
        return self.name(names, " ", *until)

    def phrase(self, what: str, *until: str) -> str:
        """Read a name as `name` does, but leave it to the caller to look it up."""
        found = _QUOTED.match(self._rest)
        if found:
            end, text = found.end(), _unquote(found[0])
        else:
            separator = _any_of(until).search(self._rest)
            end = separator.start() if separator else len(self._rest)
            text = self._rest[:end].rstrip()
        if not text:
            raise self._expected(what)
        self._rest = self._rest[end:].lstrip()
        return text

    def names(self, names: Names[T], separator: str) -> list[T]:
        """Read one or more of `names`, with `separator` between them."""
        found = [self.name(names, separator)]
        while self.skip(separator):
            found.append(self.name(names, separator))
        return found

    def number(self, what: str) -> int:
        """Read a whole number that is not negative."""
        found = _NUMBER.match(self._rest)
        if not found:
            raise self._expected(what)
        self._rest = self._rest[found.end() :].lstrip()
        return int(found[0])

    def skip(self, separator: str) -> bool:
        """Pass over `separator` if it comes next, and say whether it did."""
        found = _any_of((separator,)).match(self._rest)
        if found:
            self._rest = self._rest[found.end() :].lstrip()
        return bool(found)

    def expect(self, separator: str) -> None:
        """Pass over `separator`, which must come next."""
        if not self.skip(separator):
            raise self._expected(repr(separator))

    def finish(self, action: T) -> T:
        """Give `action` back, if no text is left over."""
        if self._rest:
            raise self._expected("nothing more")
        return action

    def _expected(self, what: str) -> NotationError:
        where = f"at {quoted(self._rest)}" if self._rest else "at the end"
        return NotationError(
            f"cannot read {quoted(self._text)}: expected {what} {where}. Write {self._usage}"
        )


def _unquote(text: str) -> str:
    if not text.startswith('"'):
        return text[1:-1]
    try:
        return str(json.loads(text))
    except ValueError:
        raise NotationError(f"the quoted name {quoted(text)} is not a valid JSON string") from None
