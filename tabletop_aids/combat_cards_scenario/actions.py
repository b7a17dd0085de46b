"""The moves and their notation. A unit gets its action first, and then its square or target."""

from typing import ClassVar, TypeAlias, get_args

import attrs

from tabletop_aids.combat_cards_scenario.cards import DEEDS, Deed
from tabletop_aids.combat_cards_scenario.map import squares
from tabletop_aids.combat_cards_scenario.map.squares import FACINGS, Facing, Square, as_square
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.notation import Reader, quote


class _OnUnit(values.Action):
    __slots__ = ()

    def __str__(self) -> str:
        verb, what, unit = self.parts()
        return f"{verb} {quote(what, 'on')} on {quote(unit)}"


@attrs.frozen
class _WithCard(_OnUnit):
    card: str
    unit: str

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.card, self.unit)


@attrs.frozen
class _WithoutCard(_OnUnit):
    action: Deed
    unit: str

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.action, self.unit)


@attrs.frozen
class Play(_WithCard):
    """Play a card for its action, as in `play Dash on G`.

    Attributes:
        card: The name of a card in the player's hand.
        unit: The name of the player's unit that takes the action.
    """

    tag: ClassVar[str] = "play"


@attrs.frozen
class Use(_WithCard):
    """Play a card for its situation, as in `use Volley on F`. This is also how a player reacts.

    Attributes:
        card: The name of a card in the player's hand.
        unit: The name of the player's unit that uses the situation.
    """

    tag: ClassVar[str] = "use"


@attrs.frozen
class Command(_WithoutCard):
    """Spend commands in place of a card, as in `command Open Fire on F`.

    Attributes:
        action: Any action, which costs one command, or Issue Orders, which costs two.
        unit: The name of the player's unit that gets the command.
    """

    tag: ClassVar[str] = "command"


@attrs.frozen
class Order(_WithoutCard):
    """Give a free action to a unit that a leader's orders reached, as in `order Assault on C`.

    Attributes:
        action: Any action that the unit can take.
        unit: The name of the unit that is under orders.
    """

    tag: ClassVar[str] = "order"


@attrs.frozen
class Move(values.Action):
    """Say where the acting unit's move or Assault ends, as in `move 3,4`.

    Attributes:
        square: The column and the row, counted from 0 at the top left.
    """

    tag: ClassVar[str] = "move"

    square: Square = attrs.field(converter=as_square)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, squares.written(self.square))


@attrs.frozen
class Face(values.Action):
    """Say which way the acting unit faces in its building, as in `face north-east`.

    Under House-to-house a unit does this on entering, or in place of moving if it is inside.

    Attributes:
        facing: One of the eight compass points. North is the top of the map.
    """

    tag: ClassVar[str] = "face"

    facing: Facing

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.facing)


@attrs.frozen
class Target(values.Action):
    """Say which enemy the acting unit attacks or spots, as in `target Q`.

    Attributes:
        unit: The name of the enemy unit.
    """

    tag: ClassVar[str] = "target"

    unit: str

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.unit)


@attrs.frozen
class Discard(values.Action):
    """Discard a card, as in `discard Hide`. The player can take no more actions this turn.

    Attributes:
        card: The name of a card in the player's hand.
    """

    tag: ClassVar[str] = "discard"

    card: str

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.card)


@attrs.frozen
class Pass(values.Action):
    """End the turn and refill the hand, or decline to react to a move. It is written `pass`."""

    tag: ClassVar[str] = "pass"


Action: TypeAlias = Play | Use | Command | Order | Move | Face | Target | Discard | Pass

VERBS = Names.of("verb", (kind.tag for kind in get_args(Action)))
_USAGE = (
    "play CARD on UNIT, use CARD on UNIT, command ACTION on UNIT, order ACTION on UNIT, "
    "move COLUMN,ROW, face DIRECTION, target UNIT, discard CARD or pass"
)


def parse(text: str, cards: Names[str], units: Names[str]) -> Action:
    reader = Reader(text, _USAGE)
    match verb := reader.word(VERBS):
        case Play.tag | Use.tag:
            card = reader.name(cards, "on")
            reader.expect("on")
            return reader.finish((Play if verb == Play.tag else Use)(card, reader.name(units)))
        case Command.tag | Order.tag:
            deed = reader.name(DEEDS, "on")
            reader.expect("on")
            kind = Command if verb == Command.tag else Order
            return reader.finish(kind(deed, reader.name(units)))
        case Move.tag:
            return reader.finish(Move(read_square(reader)))
        case Face.tag:
            return reader.finish(Face(reader.name(FACINGS)))
        case Target.tag:
            return reader.finish(Target(reader.name(units)))
        case Discard.tag:
            return reader.finish(Discard(reader.name(cards)))
    return reader.finish(Pass())


def read_square(reader: Reader) -> Square:
    """Read `3,4`, and also `to (3, 4)` or `3 4`."""
    reader.skip("to")
    bracketed = reader.skip("(")
    column = reader.number("the column")
    reader.skip(",")
    row = reader.number("the row")
    if bracketed:
        reader.expect(")")
    return column, row
