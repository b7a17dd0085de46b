"""Types of army and of unit, with the source's figures for them, and reading a user's own."""

import functools
from collections.abc import Iterable, Mapping
from typing import Literal

import attrs

from tabletop_aids import files, kit
from tabletop_aids.combat_cards_scenario import cards
from tabletop_aids.combat_cards_scenario.cards import Band, Deed, Level
from tabletop_aids.display import CardFace
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel.names import Names, normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, check_type, each, is_a, is_name, one_of
from tabletop_aids.kernel.values import Card
from tabletop_aids.rosters.names import Spellings

MAX_UNIT_TYPES = 100
MAX_ATTACKS = 4

SCOUTS, CAVALRY = "Scouts", "Cavalry"
COMMANDER, CIVILIANS, CREATURES = "Command", "Civilians", "Creatures"

_ALIASES = {
    COMMANDER: ("Commander", "Leader"),
    "Armored": ("Armoured",),
    "Mechanized": ("Mechanised",),
}


@attrs.frozen
class ArmyType:
    """A quality of army, which decides how many commands it has and what they cost.

    Attributes:
        name: "civilian", "militia", "professional", "veteran" or "elite".
        commands: How many commands the player may give in each turn.
        cost: The points that those commands cost.
        points: The size of the game, out of which the cost is paid.
    """

    name: str = attrs.field(validator=is_name)
    commands: int = attrs.field(validator=Whole(0, cards.MAX_POINTS))
    cost: int = attrs.field(validator=Whole(0, cards.MAX_POINTS))
    points: int = attrs.field(default=cards.USUAL_POINTS, validator=Whole(1, cards.MAX_POINTS))

    @property
    def army_size(self) -> int:
        """The points that are left for units."""
        return max(self.points - self.cost, 0)


@attrs.frozen
class SourceValues:
    """All the figures of the amendments."""

    army_types: tuple[ArmyType, ...]
    issue_orders_commands: int
    building_protection: Mapping[str, Level]
    cavalry_cost: int


@functools.cache
def source_values() -> SourceValues:
    return files.loads(SourceValues, files.shipped_text(cards.SUBPACKAGE, "amendments.yaml"))


@attrs.frozen
class UnitType(Card):
    """A type of unit, such as Infantry, with its cost and its fighting values.

    The levels are 1 very light, 2 light, 3 moderate, 4 heavy and 5 very heavy.

    Attributes:
        name: What rosters and scenarios call the type.
        cost: The points that one unit costs.
        protection: The level that attacks on it are compared with.
        firepower: The level of its fire. Leave out both this and `range` if it cannot shoot.
        range: How far it shoots, from "very short" to "very long".
        close_combat: The level of each attack that it makes in close combat. Most types make one.
        rapid_move: Whether it can make a Rapid Move.
        situations: Which of Issue Orders and Reconnaissance it can use. Every type that shoots can
            also use Opportunity Fire.
        takes_commands: Whether it can be given commands. Poorly trained troops cannot.
    """

    name: str = attrs.field(validator=is_name)
    cost: int = attrs.field(kw_only=True, validator=Whole(1, cards.MAX_POINTS))
    protection: int = attrs.field(kw_only=True, validator=Whole(0, cards.MAX_LEVEL))
    firepower: int | None = attrs.field(
        default=None, kw_only=True, validator=Whole(1, cards.MAX_LEVEL, optional=True)
    )
    range: Band | None = attrs.field(
        default=None, kw_only=True, validator=one_of(*cards.BANDS, None)
    )
    close_combat: tuple[int, ...] = attrs.field(
        kw_only=True,
        converter=as_tuple,
        validator=each(Whole(0, cards.MAX_LEVEL), least=1, most=MAX_ATTACKS),
    )
    rapid_move: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    situations: tuple[Literal["Issue Orders", "Reconnaissance"], ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_tuple,
        validator=each(one_of("Issue Orders", "Reconnaissance"), most=2),
    )
    takes_commands: bool = attrs.field(default=True, kw_only=True, validator=is_a(bool))

    def __attrs_post_init__(self) -> None:
        if (self.firepower is None) != (self.range is None):
            raise OptionError(f"{quoted(self.name)} needs both firepower and range, or neither")

    def can(self, deed: Deed) -> bool:
        """Say whether units of this type can ever take an action or use a situation.

        Args:
            deed: The action or situation, spelled exactly, as in "Rapid Move".
        """
        if deed in ("Open Fire", "Opportunity Fire"):
            return self.firepower is not None
        if deed in ("Issue Orders", "Reconnaissance"):
            return deed in self.situations
        return self.rapid_move or deed != "Rapid Move"

    def face(self) -> CardFace:
        """Describe the type as a reference card."""
        lines = (
            ("Protection", str(self.protection)),
            ("Fire", f"{self.firepower}, {self.range}" if self.firepower else "none"),
            ("Close combat", " and ".join(map(str, self.close_combat))),
        )
        return CardFace(
            self.name, "Unit", 2, str(self.cost), "Cost", lines=lines, note=special_rules(self)
        )


def special_rules(kind: UnitType) -> str:
    """List what sets the type apart, besides its levels."""
    notes = ["Rapid Move"] * kind.rapid_move + list(kind.situations)
    return ", ".join(notes + ["no commands"] * (not kind.takes_commands))


def _cavalry(riders: UnitType, mounts: UnitType, takes_commands: bool) -> UnitType:
    """Make cavalry, who fire as their riders, and in close combat attack once as each."""
    return UnitType(
        CAVALRY,
        cost=source_values().cavalry_cost,
        protection=mounts.protection,
        firepower=riders.firepower,
        range=riders.range,
        close_combat=(riders.close_combat[0], mounts.close_combat[0]),
        rapid_move=True,
        situations=("Reconnaissance",),
        takes_commands=takes_commands,
    )


@attrs.frozen(repr=False)
class UnitTypes:
    """The unit types of the base game.

    Do not list Scouts or Cavalry. Scouts are made from the type Command, and Cavalry from Civilians
    and Creatures.

    Attributes:
        unit_types: The types, in the order in which rosters list them.
    """

    unit_types: tuple[UnitType, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(UnitType), least=1, most=MAX_UNIT_TYPES)
    )

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "unit_types")
        for index, kind in enumerate(self.unit_types):
            if normalize_name(kind.name) in (normalize_name(SCOUTS), normalize_name(CAVALRY)):
                raise files.InvalidAt(
                    f"give your {kind.name} another name: the amendments make {SCOUTS} from "
                    f"{COMMANDER}, and {CAVALRY} from {CIVILIANS} and {CREATURES}",
                    at=("unit_types", index),
                )

    def __repr__(self) -> str:
        return f"<UnitTypes: {pluralize(len(self.unit_types), 'type')}>"


def unit_spellings(names: Iterable[str]) -> Spellings:
    """Match unit types' names, their singulars, and other words for them, such as "leader"."""
    singular = {name: {name.removesuffix("s")} - {name, ""} for name in names}
    others = {name: (*_ALIASES.get(name, ()), *singular[name]) for name in singular}
    return Spellings("unit", others)


class _TypesByAnyName(Names[UnitType]):
    """Unit types, which also answer to the other names that `unit_spellings` knows."""

    def __init__(self, types: Mapping[str, UnitType]) -> None:
        super().__init__("unit type", types)
        self._other_names = unit_spellings(types)

    def __contains__(self, text: object) -> bool:
        return super().__contains__(text) or text in self._other_names

    def __getitem__(self, text: str) -> UnitType:
        if not super().__contains__(text) and text in self._other_names:
            text = self._other_names[text]
        return super().__getitem__(text)


@functools.lru_cache(32)
def fielded(
    types: UnitTypes,
    with_scouts: bool = True,
    with_cavalry: bool = True,
    cavalry_commands: bool = False,
) -> Names[UnitType]:
    """Give the type that each name puts on the table.

    Without their amendments, scouts are plain commanders, and cavalry civilians on foot.
    """
    found = {kind.name: kind for kind in types.unit_types}
    base = Names("unit type", found)
    if COMMANDER in base:
        scouts = attrs.evolve(base[COMMANDER], name=SCOUTS, situations=("Reconnaissance",))
        found[SCOUTS] = scouts if with_scouts else base[COMMANDER]
    if CIVILIANS in base and CREATURES in base:
        mounted = _cavalry(base[CIVILIANS], base[CREATURES], cavalry_commands)
        found[CAVALRY] = mounted if with_cavalry else base[CIVILIANS]
    return _TypesByAnyName(found)


def unit_type(name: str, unit_types: UnitTypes | None = None) -> UnitType:
    """Give a type's cost and fighting values. That includes the amendments' Scouts and Cavalry.

    Args:
        name: The type's name. A singular such as "civilian" will do, and "commander" and "leader"
            both mean Command.
        unit_types: Your own types. By default, our stand-ins.

    Raises:
        OptionError: No type has that name.

    Examples:
        >>> unit_type("scouts").situations
        ('Reconnaissance',)
        >>> unit_type("cavalry").cost, len(unit_type("cavalry").close_combat)
        (3, 2)
    """
    return fielded(own_or_shipped(unit_types)).option(name)


def own_or_shipped(unit_types: UnitTypes | None) -> UnitTypes:
    if unit_types is None:
        return shipped_unit_types()
    return check_type("unit_types", unit_types, UnitTypes)


@functools.cache
def shipped_unit_types() -> UnitTypes:
    return loads_unit_types(files.shipped_text(cards.SUBPACKAGE, "unit_types.yaml"))


UNITS_FILE = kit.CardFile(
    UnitTypes,
    functools.partial(files.shipped_text, cards.SUBPACKAGE, "unit_types.yaml"),
    name="combat-cards-units",
    description="the unit types of Combat Cards",
    option="unit_types",
)
load_unit_types, loads_unit_types = files.loaders(
    __name__, "unit_types", UnitTypes, UNITS_FILE, use="the `unit_types` of `Rules` or of a roster"
)
