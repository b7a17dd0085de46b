"""The moves and their notation."""

import copy
from collections.abc import Iterable
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.errors import NotationError
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.validators import Whole, as_tuple, is_a

# All that notation can hold. Whether there is such a copy is for the rules to say.
_ANY_NUMBER = Whole(0, 999_999_999, optional=True)


@attrs.frozen
class Copy:
    """One card on the table, as an action names it: `Grenadiers`, or `Grenadiers #2`.

    Attributes:
        name: The card's name.
        number: Which copy of the card is meant. `None` means the one with the lowest number, and is
            allowed only while all the copies on the table are alike.
    """

    name: str = attrs.field(validator=is_a(str))
    number: int | None = attrs.field(default=None, validator=_ANY_NUMBER)

    def __str__(self) -> str:
        return notation(self)


def notation(card: Copy, *until: str) -> str:
    """Write a card in notation, where one of the separators `until` may follow."""
    name = quote(card.name, "#", *until)
    return name if card.number is None else f"{name} #{card.number}"


def _as_copy(card: Copy | str) -> Copy:
    return card if isinstance(card, Copy) else Copy(card)


def _in_order(cards: Iterable[Copy | str]) -> tuple[Copy, ...]:
    given = as_tuple(cards)
    copies = map(_as_copy, given if isinstance(given, tuple) else (given,))
    return tuple(sorted(copies, key=lambda card: (card.name, card.number or 0)))


@attrs.frozen
class Draw(values.Action):
    """Begin your turn by drawing a card from your own deck. It is written `draw`."""

    tag: ClassVar[str] = "draw"


@attrs.frozen
class Place(values.Action):
    """Put the combat card that you drew on the table, where it scores. It is written `place`."""

    tag: ClassVar[str] = "place"


@attrs.frozen
class Discard(values.Action):
    """Discard the combat card that you drew, instead of using it. It is written `discard`."""

    tag: ClassVar[str] = "discard"


@attrs.frozen
class Attack(values.Action):
    """Use one of a command's draws on your own deck, to try for a hit. It is written `attack`."""

    tag: ClassVar[str] = "attack"


@attrs.frozen
class Spot(values.Action):
    """Use one of a command's draws on the enemy's deck, to find a target. It is written `spot`."""

    tag: ClassVar[str] = "spot"


@attrs.frozen
class Stop(values.Action):
    """Give up a command's remaining draws, and end your turn. It is written `stop`."""

    tag: ClassVar[str] = "stop"


@attrs.frozen
class Hit(values.Action):
    """Lay the card that you drew to attack on a matching defence number of an enemy card.

    It is written `hit Grenadiers`, or `hit Grenadiers #2`.

    Attributes:
        target: The enemy card, given as a `Copy` or by its name.
    """

    tag: ClassVar[str] = "hit"

    target: Copy = attrs.field(converter=_as_copy)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, str(self.target))

    def __str__(self) -> str:
        return f"hit {self.target}"


@attrs.frozen
class Strike(values.Action):
    """Instead of drawing, give up three of your placed cards to defeat an enemy card.

    It is written `strike Tiger with Sherman + Firefly + Typhoon`.

    Attributes:
        target: The enemy card, given as a `Copy` or by its name.
        cards: Your three cards, whose attack numbers must be the target's defence numbers. Give
            them in any order; they are kept sorted.
    """

    tag: ClassVar[str] = "strike"
    unordered_from: ClassVar[int] = 2

    target: Copy = attrs.field(converter=_as_copy)
    cards: tuple[Copy, ...] = attrs.field(converter=_in_order)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, str(self.target), *map(str, self.cards))

    def __str__(self) -> str:
        cards = " + ".join(notation(card, "+") for card in self.cards)
        return f"strike {notation(self.target, 'with')} with {cards}"


Action: TypeAlias = Draw | Place | Discard | Attack | Spot | Stop | Hit | Strike

DRAW, PLACE, DISCARD, ATTACK, SPOT, STOP = Draw(), Place(), Discard(), Attack(), Spot(), Stop()
_ONE_WORD: dict[str, Action] = {
    action.tag: action for action in (DRAW, PLACE, DISCARD, ATTACK, SPOT, STOP)
}
VERBS = Names.of("action", (*_ONE_WORD, Hit.tag, Strike.tag))
_USAGE = (
    "draw, place, discard, attack, spot, stop, hit TARGET or strike TARGET with CARD + CARD + CARD"
)


def parse(text: str, names: Names[str]) -> Action:
    reader = Reader(text, _USAGE)
    verb = reader.word(VERBS)
    if verb in _ONE_WORD:
        return reader.finish(_ONE_WORD[verb])
    if verb == Hit.tag:
        return reader.finish(Hit(read_copy(reader, names)))
    target = read_copy(reader, names, "with")
    reader.expect("with")
    cards = [read_copy(reader, names, "+")]
    while reader.skip("+"):
        cards.append(read_copy(reader, names, "+"))
    return reader.finish(Strike(target, cards))


def read_copy(reader: Reader, names: Names[str], *until: str) -> Copy:
    """Read `NAME` or `NAME #2`. Where no name ends at a `#`, it is part of a longer one."""
    try:
        copy.copy(reader).name(names, "#", *until)
    except NotationError:
        return Copy(reader.name(names, *until))
    name = reader.name(names, "#", *until)
    return Copy(name, reader.number("the copy's number") if reader.skip("#") else None)
