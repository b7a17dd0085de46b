"""A default notation for actions, and its parser, both worked out from an action's fields."""

import functools
import typing
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.notation import Reader, quote

A = TypeVar("A", bound=values.Action)

_Kind = Literal["word", "name", "number", "names"]
_KINDS: dict[object, _Kind] = {str: "name", int: "number", tuple[str, ...]: "names"}


class Action(values.Action):
    """A move whose notation and parts follow from its fields. Make it a frozen attrs class.

    A field is a name (`str`), a whole number from 0 up (`int`), or one or more names
    (`tuple[str, ...]`), which are written with `+` between them.

    Attributes:
        form: How the move is written, with each field in capitals, as in "give CARD to SEAT". By
            default it is the verb, then the fields in order.
        tag: The verb, which no other action of the game may share. By default it is the first word
            of `form`, or the class name in lower case. A subclass of an action keeps its verb,
            unless it has a `form` of its own.

    Examples:
        >>> import attrs
        >>> from tabletop_aids import kit
        >>> @attrs.frozen
        ... class Bid(kit.Action):
        ...     form = "bid COINS for LOT"
        ...     coins: int
        ...     lot: str
        >>> print(Bid(3, "Sea Chest"))
        bid 3 for Sea Chest
        >>> Bid(3, "Sea Chest").parts()
        ('bid', '3', 'Sea Chest')
    """

    __slots__ = ()

    form: ClassVar[str] = ""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "tag" not in vars(cls) and ("form" in vars(cls) or not hasattr(cls, "tag")):
            cls.tag = (cls.form or cls.__name__.lower()).split()[0]

    def parts(self) -> tuple[str, ...]:
        """Split the move into its verb and its fields, in the order in which they are written."""
        parts = [self.tag]
        kind: Any = type(self)  # mypy does not see that a class can be a cache's key
        for slot in _slots(kind):
            if slot.kind == "names":
                parts += getattr(self, slot.text)
            elif slot.kind != "word":
                parts.append(str(getattr(self, slot.text)))
        return tuple(parts)

    def __str__(self) -> str:
        try:
            return _notation(self)
        except TypeError:  # it holds a list, so it cannot be a cache's key
            return _notation.__wrapped__(self)


def parse_action(text: str, actions: Sequence[type[A]], /, **names: Iterable[str]) -> A:
    """Read an action in any letter case, and spell its names properly. Call it from `Rules.parse`.

    Args:
        text: What was typed, such as "give anvil to bob".
        actions: The classes of the game's actions.
        **names: The names that each field can hold, as in `card=cards.names(), seat=seats`.

    Raises:
        NotationError: If the text is no such action. It shows how to write one, or near names.
        OptionError: If a field has no `names`, or a class does not fit its `form`.

    Examples:
        >>> import attrs
        >>> from tabletop_aids import kit
        >>> @attrs.frozen
        ... class Load(kit.Action):
        ...     card: str
        >>> kit.parse_action("LOAD sea chest", [Load], card=["Goat", "Sea Chest"])
        Load(card='Sea Chest')
    """
    kinds: tuple[Any, ...] = tuple(actions)
    verbs, usage = _grammar(kinds)
    reader = Reader(text, usage)
    kind = reader.word(verbs)
    fields = {}
    for slot in _slots(kind):
        if slot.kind == "word":
            reader.expect(slot.text)
        else:
            fields[slot.text] = slot.read(reader, names)
    action: A = reader.finish(kind(**fields))
    return action


class _Slot(NamedTuple):
    """A fixed word of a form, or a field. `until` has the separators that can end its text, and
    `crowded` says that another field follows with no word between."""

    kind: _Kind
    text: str
    until: tuple[str, ...] = ()
    crowded: bool = False

    def write(self, action: Action) -> str:
        if self.kind == "word":
            return self.text
        value = getattr(action, self.text)
        if self.kind == "number" and isinstance(value, Real) and value % 1 == 0:
            value = round(value)  # equal actions share their notation, so 3.0 must be written as 3
        written = map(str, value if self.kind == "names" else [value])
        return " + ".join(quote(each, *self.until, *" " * self.crowded) for each in written)

    def read(self, reader: Reader, names: Mapping[str, Iterable[str]]) -> object:
        if self.kind == "number":
            return reader.number(f"the {self._noun}")
        if (given := names.get(self.text)) is None:
            raise OptionError(f"parse_action needs the names for {self.text}, as {self.text}=[...]")
        known = given if isinstance(given, Names) else _names(self._noun, tuple(given))
        read = reader.leading_name if self.crowded else reader.name
        found = [read(known, *self.until)]
        while self.kind == "names" and reader.skip("+"):
            found.append(read(known, *self.until))
        return tuple(found) if self.kind == "names" else found[0]

    def usage(self) -> str:
        if self.kind == "word":
            return self.text
        return " + ".join([self._noun.upper()] * (2 if self.kind == "names" else 1))

    @property
    def _noun(self) -> str:
        noun = self.text.replace("_", " ")
        return noun.removesuffix("s") if self.kind == "names" else noun


@functools.lru_cache(maxsize=4096, typed=True)
def _notation(action: Any) -> str:
    kind: Any = type(action)
    return " ".join([action.tag, *(slot.write(action) for slot in _slots(kind))])


@functools.lru_cache(maxsize=64)
def _names(kind: str, names: tuple[str, ...]) -> Names[str]:
    return Names.of(kind, names)


@functools.cache
def _grammar(actions: tuple[Any, ...]) -> tuple[Names[Any], str]:
    """Give the classes by their verbs, and how to write them all."""
    forms = (" ".join([kind.tag, *(slot.usage() for slot in _slots(kind))]) for kind in actions)
    return Names("action", [(kind.tag, kind) for kind in actions]), join_words(forms, "or")


@functools.cache
def _slots(action: Any) -> tuple[_Slot, ...]:
    """Give what follows the verb in an action's notation."""
    kinds = _field_kinds(action)
    fields = {name.upper(): name for name in kinds}
    verb, *words = getattr(action, "form", "").split() or [action.tag, *fields]
    if verb != action.tag or sorted(filter(str.isupper, words)) != sorted(fields):
        raise OptionError(
            f"the form of {action.__name__} must begin with its verb and name each field once, in "
            f"capitals, as in {quoted(' '.join([action.tag, *fields]))}"
        )
    slots = []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word not in fields:
            slots.append(_Slot("word", word))
            continue
        kind, crowded = kinds[fields[word]], following in fields
        until = ["+"] if kind == "names" else []
        until += [following] if following and not crowded else []
        slots.append(_Slot(kind, fields[word], tuple(until), crowded))
    return tuple(slots)


def _field_kinds(action: Any) -> dict[str, _Kind]:
    if not attrs.has(action):
        raise OptionError(f"the action {action.__name__} must be a frozen attrs class")
    hints = typing.get_type_hints(action)
    types = {field.name: hints.get(field.name) for field in attrs.fields(action)}
    for name, hint in types.items():
        if hint not in _KINDS:
            raise OptionError(
                f"{action.__name__}.{name} must be a str, an int or a tuple[str, ...] to have a "
                "default notation"
            )
    return {name: _KINDS[hint] for name, hint in types.items()}
