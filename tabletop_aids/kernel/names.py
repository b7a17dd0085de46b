"""Matching names as people type them. A near miss is suggested, never guessed."""

import contextlib
import difflib
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Generic, TypeVar

from tabletop_aids.errors import NotationError, OptionError, quoted

T = TypeVar("T")

_LOOKALIKES = str.maketrans(
    dict.fromkeys('"`´‘’‚‛“”„‟′″«»‹›ʼ', "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
)
_MAX_LISTED = 12
_MAX_COMPARED_LENGTH = 200
_MAX_FOLDED_LENGTH = 10_000
_WORD_BREAK = re.compile(r"[\s/_-]+")
_ABBREVIATING = ContextVar("abbreviating", default=False)
_PREFERRED: ContextVar[Callable[[], Container[str]]] = ContextVar("preferred", default=tuple)


def normalize_name(name: str) -> str:
    """Give the form in which names are compared: one case, quote and dash, and no spacing."""
    if len(name) > _MAX_FOLDED_LENGTH:
        return name  # it names nothing, and normalising can make text 18 times as long
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES))
    return "".join(name.translate(_LOOKALIKES).casefold().split())


def nearest(text: str, names: Iterable[str]) -> list[str]:
    """Give up to three of `names` that `text` may have meant, the likeliest first."""
    wanted = normalize_name(text)[:_MAX_COMPARED_LENGTH]
    by_key = {normalize_name(name): name for name in names}
    similar = difflib.get_close_matches(wanted, by_key, n=3, cutoff=0.7)
    longer = [key for key, name in by_key.items() if wanted in key and _is_part(wanted, name)]
    return [by_key[key] for key in dict.fromkeys(similar + longer)][:3]


def _is_part(key: str, name: str) -> bool:
    """Say whether `key` lies inside one word of a name, or runs on from the start of one."""
    words = [normalize_name(word) for word in name.split()]
    return len(key) >= 3 and any(
        key in word or "".join(words[index:]).startswith(key) for index, word in enumerate(words)
    )


@contextlib.contextmanager
def abbreviations() -> Iterator[None]:
    """Let every `Names` accept shortened names, while a line that a person typed is read."""
    token = _ABBREVIATING.set(True)
    try:
        yield
    finally:
        _ABBREVIATING.reset(token)


@contextlib.contextmanager
def preferring(names: Callable[[], Container[str]]) -> Iterator[None]:
    """Let a shortened name that fits several stand for those among `names()`, if there are any."""
    token = _PREFERRED.set(names)
    try:
        yield
    finally:
        _PREFERRED.reset(token)


def expansions(text: str, names: Iterable[str]) -> list[str]:
    """Give the names that `text` may be short for, whatever the punctuation.

    A whole name comes first. Next come the names that `text` begins or is a word of. Failing
    those, each typed word may begin a word of the name. A number is never cut short, and a bare
    number stands for nothing but itself.
    """
    typed = _words(text) if len(text) <= _MAX_COMPARED_LENGTH else []
    key = "".join(typed)
    if not key or key.isdecimal():
        return []
    words = {name: _words(name) for name in names}
    tests = (_is_whole, _is_prefix_or_word, _begins_words)
    found = ([name for name in words if test(typed, words[name])] for test in tests)
    return next(filter(None, found), [])


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.translate(_LOOKALIKES)).casefold()
    words = ("".join(filter(str.isalnum, word)) for word in _WORD_BREAK.split(plain))
    return [word for word in words if word]


def _begins(typed: str, whole: str) -> bool:
    """Say whether `typed` begins `whole`, and does not stop inside a number."""
    cut = whole[len(typed) - 1 : len(typed) + 1]
    return whole.startswith(typed) and not (len(cut) == 2 and cut.isdecimal())


def _is_whole(typed: Sequence[str], words: Sequence[str]) -> bool:
    return "".join(typed) == "".join(words)


def _is_prefix_or_word(typed: Sequence[str], words: Sequence[str]) -> bool:
    runs = (words[start : start + len(typed)] for start in range(len(words)))
    return _begins("".join(typed), "".join(words)) or typed in runs


def _begins_words(typed: Sequence[str], words: Sequence[str]) -> bool:
    rest = iter(words)
    return all(any(_begins(start, word) for word in rest) for start in typed)


def join_words(words: Iterable[object], last: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    *others, final = [str(word) for word in words] or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def pluralize(count: int, noun: str, plural: str | None = None) -> str:
    """Put a number before a noun: "1 card", "2 cards"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


class AmbiguousName(NotationError):
    """The shortened name `typed` fits several `candidates`. Only `abbreviations` lead to this."""

    def __init__(self, typed: str, candidates: Sequence[str]) -> None:
        self.typed, self.candidates = typed, tuple(candidates[:_MAX_LISTED])
        listed = [quoted(name) for name in self.candidates]
        if more := len(candidates) - len(listed):
            listed.append(f"{more} more")
        super().__init__(f"{quoted(typed)} could be {join_words(listed, 'or')}")


class Names(Generic[T]):
    """Looks values up by name, ignoring letter case, spacing and the kind of quote or dash.

    Use it to read what people type. `names[text]` gives the value, or raises a `NotationError` that
    suggests the nearest names. Iterating gives the names as they are properly spelled.

    Args:
        kind: What the names are, such as `"card"`. Error messages use this word.
        values: The value for each name, as a mapping or as pairs.

    Raises:
        OptionError: A name is not text, or two names differ only in letter case or spacing.

    Examples:
        >>> import tabletop_aids as ta
        >>> ta.Names("card", {"Red Army": 10})["red  army"]
        10
    """

    def __init__(self, kind: str, values: Mapping[str, T] | Iterable[tuple[str, T]]) -> None:
        self.kind = kind
        self._exact: dict[str, T] = {}
        self._spellings: dict[str, str] = {}
        try:
            pairs = list(values.items() if isinstance(values, Mapping) else values)
            pairs = [(name, value) for name, value in pairs]
        except (TypeError, ValueError) as error:
            if isinstance(error, OptionError):  # from the caller's own generator
                raise
            raise OptionError(f"values must map names to values ({error})") from error
        for name, value in pairs:
            if not isinstance(name, str):
                raise OptionError(f"a {kind} name must be text, not {quoted(name)}")
            if (key := normalize_name(name)) in self._spellings:
                raise OptionError(
                    f"the {kind} name {quoted(name)} is used twice; names must differ in more "
                    "than letter case and spacing"
                )
            self._spellings[key] = name
            self._exact[name] = value

    @staticmethod
    def of(kind: str, names: Iterable[str]) -> "Names[str]":
        """Make a look-up that turns a typed name into its proper spelling.

        Args:
            kind: What the names are, such as `"seat"`. Error messages use this word.
            names: The names, properly spelled.
        """
        try:
            spellings = {name: name for name in names}
        except TypeError as error:
            raise OptionError(f"names must be a list of text, not {quoted(names)}") from error
        return Names(kind, spellings)

    def __iter__(self) -> Iterator[str]:
        return iter(self._exact)

    def __len__(self) -> int:
        return len(self._exact)

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and normalize_name(text) in self._spellings

    def __getitem__(self, text: str) -> T:
        """Give the value that `text` names, or raise `NotationError` with the nearest names."""
        if not isinstance(text, str):
            raise NotationError(f"the {self.kind} must be given by name, not as {quoted(text)}")
        if text in self._exact:
            return self._exact[text]
        if (name := self._spellings.get(normalize_name(text))) is not None:
            return self._exact[name]
        if candidates := self._short_for(text):
            return self._only_value(text, candidates)
        message = self._unknown(text)
        suggestions = nearest(text, self)
        if not suggestions and _ABBREVIATING.get():
            suggestions = [name for name in self if text in _words(name)][:3]  # a bare number
        if not suggestions and 0 < len(self) <= _MAX_LISTED:
            message += f"; choose from {join_words(self, 'or')}"
        raise NotationError(message, suggestions)

    def _unknown(self, text: str) -> str:
        return f"there is no {self.kind} {quoted(text)}"

    def _short_for(self, text: str) -> list[str]:
        return expansions(text, self) if _ABBREVIATING.get() else []

    def _only_value(self, text: str, candidates: Sequence[str]) -> T:
        """Give the value of the names that `text` is short for, which may be each other's alias."""
        if candidates[1:]:
            preferred = _PREFERRED.get()()
            candidates = [name for name in candidates if name in preferred] or candidates
        value = self._exact[candidates[0]]
        if all(self._exact[name] == value for name in candidates):
            return value
        raise AmbiguousName(text, candidates)

    def option(self, text: str) -> T:
        """Give the value of a name that is an argument or an option, and not part of a move.

        Args:
            text: The name as it was typed.

        Raises:
            OptionError: There is no such name. The message says which names there are.
        """
        if text in self:
            return self[text]
        message = self._unknown(text)
        if isinstance(text, str) and (suggestions := nearest(text, self)):
            message += f" (did you mean {quoted(suggestions[0])}?)"
        if len(self) <= 2 * _MAX_LISTED:
            message += f"; choose from {join_words(self, 'or')}"
        raise OptionError(message)


def alternatives(phrases: Sequence[str]) -> str:
    """Offer things to do in a sentence, with commas between them and "or" before the last."""
    text = ", ".join([*phrases[:-1], f"or {phrases[-1]}"] if len(phrases) > 1 else phrases)
    return f"{text[:1].upper()}{text[1:]}."
