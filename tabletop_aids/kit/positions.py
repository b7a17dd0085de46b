"""Positions: the option that starts a game from one, its file, and laying out its cards."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeAlias

import attrs

from tabletop_aids import files
from tabletop_aids.errors import FileError, NotationError, OptionError, Problem
from tabletop_aids.files.plain_data import node_of
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names, join_words, pluralize
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.pile import Pile, Unnamed
from tabletop_aids.kernel.validators import MAX_TURNS, Whole

Cards: TypeAlias = int | Sequence[str | int]
"""Some cards: their number, their names, or names beside the number of the others."""

UNCOUNTED = ("...",)
"""In a discard pile, this entry stands for earlier discards that nobody has counted."""


class Position:
    """The base class of a position and of its parts. Subclass it as a frozen attrs class.

    It prints as the YAML of a position's file. That and its plain data leave out the defaults.
    """

    __slots__ = ()

    @classmethod
    def from_file(cls, path: files.StrPath) -> Self:
        """Read a position from a file, or raise a `FileError` with its problems.

        Args:
            path: A YAML or JSON file.
        """
        return files.loads(cls, files.read_document(path), path)

    @classmethod
    def from_yaml(cls, text: str) -> Self:
        """Do as `from_file` for a file's text.

        Args:
            text: YAML or JSON, such as `str(game.position())`.
        """
        return files.loads(cls, text)

    def to_data(self) -> dict[str, Any]:
        """Give the fields that differ from their defaults."""
        fields = attrs.fields(type(self))  # type: ignore[arg-type]
        return {f.name: getattr(self, f.name) for f in fields if getattr(self, f.name) != f.default}

    def __str__(self) -> str:
        return files.dump_yaml(self).rstrip("\n")


@attrs.frozen(kw_only=True)
class CardPosition(Position):
    """The position of a `CardState`. Subclass it with a field for each further fact of your game.

    Cards are given as a list of names, as a number, or as a list of both.

    Attributes:
        to_act: Whose turn it is.
        turn: The number of the turn.
        out: The seats that are eliminated, in the order in which they went.
        hands: Each seat's cards. A seat that is left out is dealt its usual hand.
        known: For each seat, those of its cards that everybody knows it to hold.
        discards: The discard pile. The entry "..." stands for cards that nobody counted.
    """

    to_act: str
    turn: int = attrs.field(default=1, validator=Whole(1, MAX_TURNS))
    out: tuple[str, ...] = ()
    hands: Mapping[str, Cards] = FrozenMap({})
    known: Mapping[str, tuple[str, ...]] = FrozenMap({})
    discards: Cards = UNCOUNTED


def position_option(shape: type[Position]) -> Any:
    """Make the field `position` of a ruleset. It takes a `shape`, plain data, or `None`.

    The rules are started once to check the position, so `start` may refuse it with an
    `OptionError`. A position stays out of the rules' `repr`, since it can hold hidden cards.

    Args:
        shape: The ruleset's own class of position.
    """

    def read(value: object) -> object:
        if isinstance(value, str | Path):
            raise OptionError(
                "position cannot be a path or a text; "
                "read that with the game's Position.from_file or Position.from_yaml"
            )
        try:
            node = node_of({"position": files.to_data(value)}, None)
            return structure_with([], dict[str, shape | None], node, None)["position"]  # type: ignore[valid-type]
        except FileError as error:
            raise OptionError("\n".join(each.message for each in error.problems)) from None

    return attrs.field(
        default=None,
        converter=attrs.converters.optional(read),
        validator=attrs.validators.optional(_check_start),
        repr=False,
        hash=False,
        kw_only=True,
        metadata={"omit_default": True},
    )


def _check_start(rules: Any, *_: object) -> None:
    if hasattr(rules, "__attrs_post_init__"):  # `start` relies on the other options being sound
        rules.__attrs_post_init__()
    if isinstance(over := rules.start().pending(), Over):
        raise OptionError(f"position: the game is already over: {over}")


class PositionFile(files.FileKind):
    """A position as a kind of file. Return it from your rules' `file_kinds` method.

    Args:
        rules: The rules, whose cards and options `tabletop-aids check` holds the position to.
        shape: Their class of position.
        template: A YAML file that users can start from, or a function that gives its text.
        name: What the commands call this kind of file, such as "raft-position".
    """

    __slots__ = ()

    def __init__(
        self,
        rules: AnyRules,
        shape: type[Position],
        template: Path | Callable[[], str],
        *,
        name: str,
    ) -> None:
        super().__init__(
            name=name,
            description="a position to start from",
            loads=functools.partial(files.loads, shape),
            template=template if callable(template) else lambda: files.read_text(template),
            shape=shape,
            option="position",
            problems=functools.partial(_problems, rules),
        )


def _problems(rules: Any, position: object) -> list[Problem]:
    try:
        attrs.evolve(rules, position=position)
    except OptionError as error:
        return [Problem("impossible-position", str(error).removeprefix("position."))]
    return []


def impossible(field: str, reason: str) -> OptionError:
    """Make the error that refuses a field of a position, such as "zhukov.hand"."""
    return OptionError(f"position.{field}: {reason}")


def check_turn_limit(turn: int, turn_limit: int) -> None:
    """Refuse a position whose turn lies past the option `turn_limit`."""
    if turn > turn_limit:
        raise impossible("turn", f"the game is already over: turn_limit is {turn_limit}")


def spelled(field: str, names: Names[Any], text: str) -> Any:
    """Look up a name in a position. It may be shortened if a person typed it on one line."""
    try:
        return names[text]
    except NotationError as error:
        raise impossible(field, str(error)) from None


def split(field: str, cards: Cards) -> tuple[list[str], int]:
    """Give the names among some cards, and the number of the others."""
    entries = [cards] if isinstance(cards, int) else cards
    numbers = [each for each in entries if isinstance(each, int)]
    if min(numbers, default=0) < 0:
        raise impossible(field, f"a number of cards cannot be {min(numbers)}")
    return [each for each in entries if isinstance(each, str)], sum(numbers)


def written(names: Iterable[str], others: int = 0) -> Cards:
    """Write some cards as a position holds them. This is the inverse of `split`."""
    named = tuple(names)
    return named if not others else (*named, others) if named else others


def discards_of(pile: Pile) -> Cards:
    """Write a discard pile as a position holds it."""
    uncounted = UNCOUNTED if pile.unnamed.uncounted else ()
    return written((*uncounted, *pile.named(pile.discards)), pile.unnamed.discarded)


class Layout:
    """Takes a position's cards out of a copy of one deck, and refuses those that cannot be there.

    Each method takes the name of a field, for its errors, and that field's cards. `kind` is what
    errors call a card.
    """

    def __init__(self, pile: Pile, kind: str = "card") -> None:
        self._pile, self._kind = pile.copy(), kind
        self._unnamed, self._numbered = Unnamed(), 0
        self._places: dict[str, list[str]] = {}

    @property
    def left(self) -> int:
        """How many cards the fields so far leave in the deck."""
        return len(self._pile) - self._numbered

    def pile(self) -> Pile:
        """Give the deck and the discard pile, once every field has been laid out."""
        return self._pile.with_unnamed(self._unnamed)

    def deal(self, field: str, cards: Cards) -> tuple[list[int], int]:
        """Give the named cards as indexes, and how many more the state must draw by chance."""
        names, number = split(field, cards)
        named = [self._take(field, name) for name in names]
        self._numbered += number
        if self.left < 0:
            short = pluralize(-self.left, f"more {self._kind}")
            raise impossible(field, f"the position needs {short} than the game has")
        return named, number

    def remove(self, field: str, cards: Cards) -> tuple[list[int], int]:
        """Do as `deal` for cards that have left the game. The numbered ones are never drawn."""
        named, number = self.deal(field, cards)
        self._unnamed = attrs.evolve(self._unnamed, removed=self._unnamed.removed + number)
        return named, number

    def discard(self, field: str, cards: Cards) -> None:
        """Lay out the discard pile. The numbered cards stay unnamed until they are reshuffled."""
        names, number = split(field, cards)
        listed = [name for name in names if name not in UNCOUNTED]
        self._pile.discards, _ = self.deal(field, (*listed, number))
        self._unnamed = attrs.evolve(self._unnamed, discarded=number, uncounted=listed != names)

    def hand(self, field: str, cards: Cards, known: Sequence[str]) -> tuple[list[int], int, Any]:
        """Do as `deal` for a hand, and also give as a tuple the cards that others know to be in it.

        A `known` card that the hand does not name is one of its numbered cards.
        """
        names, number = split(field, cards)
        names = [self._name(field, name) for name in names]
        known = [self._name(field, name) for name in known]
        for name in known:
            if names.count(name) < known.count(name):
                if not number:
                    raise impossible(field, f"{name} is known to be in this hand, which lacks it")
                names, number = [*names, name], number - 1
        held, number = self.deal(field, (*names, number))
        return sorted(held), number, tuple(sorted(self._pile.index[name] for name in known))

    def _name(self, field: str, text: str) -> str:
        if text in self._pile.index:
            return text
        return str(spelled(field, Names.of(self._kind, self._pile.names), text))

    def _take(self, field: str, text: str) -> int:
        name = self._name(field, text)
        places = self._places.setdefault(name, [])
        if self._pile.index[name] not in self._pile.cards:
            copies = pluralize(len(places), "copy", "copies")
            where = join_words(dict.fromkeys(places))
            raise impossible(field, f"{name} is already in {where}, and the game has only {copies}")
        places.append(field)
        return self._pile.take(name)
