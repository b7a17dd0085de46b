"""The moves and their notation."""

import re
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.errors import NotationError
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import AmbiguousName, Names, expansions
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.validators import as_int
from tabletop_aids.meeting_engagement_builder import scenario
from tabletop_aids.meeting_engagement_builder.scenario import TALLIES, Purpose, Tally


@attrs.frozen
class _Purchase(values.Action):
    unit: str
    count: int = attrs.field(default=1, converter=as_int)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.unit, str(self.count))

    def __str__(self) -> str:
        return f"{self.tag} {self.count} {quote(self.unit)}"


@attrs.frozen
class Add(_Purchase):
    """Buy units for your secret army. It is written `add 4 Regular Infantry`.

    The army must be legal after every purchase, so add extra bases before the figures that need
    them, and figures before specialties.

    Attributes:
        unit: The unit's name on the price list.
        count: How many to buy.
    """

    tag: ClassVar[str] = "add"


@attrs.frozen
class Drop(_Purchase):
    """Take units out of your secret army, which must stay legal. It is written `drop 2 Officer`.

    Attributes:
        unit: The unit's name on the price list.
        count: How many to take out.
    """

    tag: ClassVar[str] = "drop"


@attrs.frozen
class Rank(values.Action):
    """Give a Strategy deck your highest unused priority. It is written `rank Command 1`.

    Attributes:
        deck: The deck's name.
    """

    tag: ClassVar[str] = "rank"

    deck: str

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.deck)


@attrs.frozen
class _CardChoice(values.Action):
    card: str = attrs.field(converter=str)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.card)


@attrs.frozen
class Remove(_CardChoice):
    """Choose an Operations card that neither side may have. It is written `remove Heavy Fog`.

    Attributes:
        card: The card's name or number.
    """

    tag: ClassVar[str] = "remove"


@attrs.frozen
class Want(_CardChoice):
    """Ask for an Operations card for your own side. It is written `want Lay Smoke`.

    Attributes:
        card: The card's name or number.
    """

    tag: ClassVar[str] = "want"


@attrs.frozen
class Give(_CardChoice):
    """Choose an Operations card for your opponent. It is written `give Massive Confusion`.

    Attributes:
        card: The card's name or number.
    """

    tag: ClassVar[str] = "give"


@attrs.frozen
class Buy(values.Action):
    """Buy victory points, usually for 3 command each. It is written `buy 2 vp`.

    Attributes:
        points: How many victory points to buy, from 1 to 30.
    """

    tag: ClassVar[str] = "buy"

    points: int = attrs.field(default=1, converter=as_int)

    def parts(self) -> tuple[str, ...]:
        return (self.tag, str(self.points))

    def __str__(self) -> str:
        return f"buy {self.points} vp"


@attrs.frozen
class Spend(values.Action):
    """Spend command on Strategy cards, or add it to your bid for the initiative.

    It is written `spend 2 on cards` or `spend 1 on initiative`.

    Attributes:
        command: How much command to spend, from 1 to 30.
        on: What it pays for, "cards" or "initiative".
    """

    tag: ClassVar[str] = "spend"

    command: int = attrs.field(converter=as_int)
    on: Purpose

    def parts(self) -> tuple[str, ...]:
        return (self.tag, self.on, str(self.command))

    def __str__(self) -> str:
        return f"spend {self.command} on {self.on}"


@attrs.frozen
class Record(values.Action):
    """Note that a card played on the table changed one of a side's totals.

    It is written `record german command +2`.

    Attributes:
        seat: The side whose total changed, which need not be the side that records it.
        tally: The total that changed: "command", "vp" for victory points, or "bid" for the command
            on the side's initiative card.
        change: The gain, or the loss as a negative number, of 1 to 10.
    """

    tag: ClassVar[str] = "record"

    seat: str
    tally: Tally
    change: int = attrs.field(converter=as_int)

    def parts(self) -> tuple[str, ...]:
        signed = str(self.change) if str(self.change).startswith("-") else f"+{self.change}"
        return (self.tag, self.seat, self.tally, signed)


@attrs.frozen
class RecordInitiative(values.Action):
    """Note that a card played on the table gave a side the initiative.

    It is written `record german initiative`.

    Attributes:
        seat: The side that gained the initiative.
    """

    tag: ClassVar[str] = "record_initiative"

    seat: str

    def parts(self) -> tuple[str, ...]:
        return (Record.tag, self.seat, "initiative")


@attrs.frozen
class Done(values.Action):
    """Hand in your forms, end a phase, or finish spending. It is written `done`."""

    tag: ClassVar[str] = "done"


Entry: TypeAlias = Add | Drop | Rank | Remove | Want | Give
Action: TypeAlias = Entry | Buy | Spend | Record | RecordInitiative | Done

_KINDS = (Add, Drop, Rank, Remove, Want, Give, Buy, Spend, Record, Done)
VERBS = Names.of("action", (kind.tag for kind in _KINDS))
_CARD_CHOICES: dict[str, type[Remove | Want | Give]] = {k.tag: k for k in (Remove, Want, Give)}
_PURPOSES = Names[Purpose]("use of command", [(purpose, purpose) for purpose in scenario.PURPOSES])
_RECORDED = Names[Tally | None]("tally", [*((t, t) for t in TALLIES), ("initiative", None)])
_HAS_COUNT = re.compile(r"\s*\S+\s+[0-9]+(?!\S)")
_REMOVES = re.compile(r"\s*remove\s+(?:[0-9]+\s)?(.+?)s?\s*", re.IGNORECASE)
_USAGE = (
    "add|drop N UNIT, rank DECK, remove|want|give CARD, buy N vp, spend N on cards|initiative, "
    "record SEAT command|vp|bid +N or -N, record SEAT initiative, or done"
)


def parse(text: str, units: Names[str]) -> Action:
    """Read an action that names these units. A count of 1 may be left out."""
    try:
        return _parse(text, units)
    except NotationError as error:
        removed = _REMOVES.fullmatch(text)
        if isinstance(error, AmbiguousName) or not (removed and expansions(removed[1], units)):
            raise
    raise NotationError("`remove` is for Operations cards; to take units out, use `drop`")


def _parse(text: str, units: Names[str]) -> Action:
    reader = Reader(text, _USAGE)
    verb = reader.word(VERBS)
    counted = verb in (Add.tag, Drop.tag, Buy.tag) and _HAS_COUNT.match(text)
    count = reader.number("a count") if counted else 1
    match verb:
        case Add.tag | Drop.tag:
            return reader.finish((Add if verb == Add.tag else Drop)(reader.name(units), count))
        case Rank.tag:
            return reader.finish(Rank(reader.name(scenario.deck_names())))
        case Buy.tag:
            reader.skip("vp")
            return reader.finish(Buy(count))
        case Spend.tag:
            command = reader.number("the command to spend")
            reader.skip("on")
            return reader.finish(Spend(command, reader.word(_PURPOSES)))
        case Record.tag:
            return reader.finish(_record(reader))
        case Done.tag:
            return reader.finish(Done())
    return reader.finish(_CARD_CHOICES[verb](reader.name(scenario.card_names())))


def _record(reader: Reader) -> Record | RecordInitiative:
    seat, tally = reader.word(scenario.NATIONS), reader.word(_RECORDED)
    if tally is None:
        return RecordInitiative(seat)
    if reader.skip("-"):
        return Record(seat, tally, -reader.number("the change"))
    reader.expect("+")
    return Record(seat, tally, reader.number("the change"))
