"""An army as it is bought: reading its roster, and checking that against the army's size."""

import functools
from collections.abc import Mapping

import attrs

from tabletop_aids import files
from tabletop_aids.combat_cards_scenario import amendments, units
from tabletop_aids.combat_cards_scenario.cards import MAX_POINTS, SUBPACKAGE, USUAL_POINTS
from tabletop_aids.combat_cards_scenario.units import UnitTypes, fielded, own_or_shipped
from tabletop_aids.display import Panel, Printed
from tabletop_aids.errors import FileError, Problem
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.rosters import check
from tabletop_aids.rosters.check import Charge, RosterCheck
from tabletop_aids.rosters.format import RosterFormat, Style, style_of
from tabletop_aids.rosters.lines import counts_of
from tabletop_aids.rosters.names import Spellings

_WITHOUT_COMMANDS = "civilian"


@attrs.frozen(init=False)
class Roster(Printed):
    """An army list. It may cost too much or be empty, which `check` reports.

    Attributes:
        army_type: "civilian", "militia", "professional", "veteran" or "elite".
        units: How many units of each type the army has. You may use any name that `unit_type`
            takes, and the roster keeps the proper names, in the order of the unit types.
        unit_types: The types that give the prices. By default, our stand-ins.

    Raises:
        OptionError: The army type or a unit is unknown, or a count is not valid.

    Examples:
        >>> roster = Roster("veteran", {"Infantry": 3, "Cavalry": 2})
        >>> roster.cost, roster.check().ok, roster.check(points=15).ok
        (12, True, False)
    """

    army_type: str
    units: Mapping[str, int]
    unit_types: UnitTypes = attrs.field(repr=False, metadata={"data": False})

    def __init__(
        self,
        army_type: str,
        units: Mapping[str, int] = FrozenMap(),
        *,
        unit_types: UnitTypes | None = None,
    ) -> None:
        types = own_or_shipped(unit_types)
        form = roster_format(types)
        army_type, counts = form.factions.option(army_type), counts_of("units", units, form.units)
        in_order = FrozenMap((name, counts[name]) for name in form.units if counts[name])
        self.__attrs_init__(army_type, in_order, types)

    @property
    def cost(self) -> int:
        """The points that the units cost."""
        return sum(charge.cost for charge in self._bill())

    def check(
        self, points: int = USUAL_POINTS, *, commands: bool = True, cavalry_commands: bool = False
    ) -> RosterCheck:
        """Check that the army has units and can pay for them, and find all its problems at once.

        Args:
            points: The size of the game. The army type's cost comes out of it.
            commands: Whether the Commands amendment is in use. Without it, an army type is free.
            cavalry_commands: Whether cavalry may be given commands. This changes only a note.

        Returns:
            The bill, with any problems and notes. Its `ok` says whether the army is legal.

        Raises:
            OptionError: `points` is not from 1 to 1,000, or a switch is not a `bool`.
        """
        points = check_whole("points", points, 1, MAX_POINTS)
        check_type("cavalry_commands", cavalry_commands, bool)
        paid_for = self.army_type if check_type("commands", commands, bool) else _WITHOUT_COMMANDS
        quality = amendments.army_type(paid_for, points)
        problems = check.budget_problems(self.cost, quality.army_size)
        if not self.units:
            problems.append(Problem("no-units", "the army has no units; add some"))
        notes = check.budget_notes(self.cost, quality.army_size)
        if quality.commands:
            notes.append(
                f"The game allows {pluralize(points, 'point')}. This army type costs "
                f"{quality.cost} of them and gives {pluralize(quality.commands, 'command')} a "
                f"turn, which leaves {quality.army_size} for units."
            )
            kinds = fielded(self.unit_types, cavalry_commands=cavalry_commands)
            if untrained := [name for name in self.units if not kinds[name].takes_commands]:
                notes.append(f"{join_words(untrained)} cannot be given commands.")
        if extras := [name for name in self.units if name in (units.SCOUTS, units.CAVALRY)]:
            notes.append(f"Agree on the amendment for {join_words(extras)} before you play.")
        return RosterCheck(
            key="army_type",
            faction=self.army_type,
            points=quality.army_size,
            bill=self._bill(),
            problems=tuple(problems),
            notes=tuple(notes),
        )

    def dumps(self, style: Style = "yaml") -> str:
        """Write the roster as text that `loads_roster` reads back.

        Args:
            style: "yaml", "csv", or "text" for a plain list.
        """
        return roster_format(self.unit_types).write(self.army_type, self.units, style)

    def save(self, path: files.StrPath) -> None:
        """Write the roster to a file that `load_roster` reads back.

        Args:
            path: Where to write. A name that ends in .yaml or .csv chooses that style, and any
                other gives a plain list.

        Raises:
            FileError: The file cannot be written.
        """
        files.write_text(path, self.dumps(style_of(path)))

    def panel(self) -> Panel:
        """Describe the bill."""
        bill = check.bill_table(self._bill())
        return Panel(check.roster_title(self.army_type), (bill,), pluralize(self.cost, "point"))

    def _bill(self) -> tuple[Charge, ...]:
        kinds = fielded(self.unit_types)
        return tuple(Charge(name, count, kinds[name].cost) for name, count in self.units.items())


@functools.lru_cache(8)
def roster_format(unit_types: UnitTypes) -> RosterFormat:
    army_types = Spellings("army type", dict.fromkeys(amendments.army_types(), ()))
    return RosterFormat("army_type", army_types, units.unit_spellings(fielded(unit_types)))


def load_roster(
    path: files.StrPath, army_type: str | None = None, *, unit_types: UnitTypes | None = None
) -> Roster:
    """Read an army list from a file. Call its `check` to see whether it is legal.

    Args:
        path: A YAML or CSV file, a workbook, or a plain list with lines such as "5 Infantry".
        army_type: The army's type, which is needed if the file does not give it.
        unit_types: Your own types and prices. By default, our stand-ins.

    Raises:
        FileError: The file cannot be read, names an unknown unit, or leaves the army type unknown.
    """
    return read_roster(files.read_document(path), path, army_type, unit_types)


def loads_roster(
    text: str, army_type: str | None = None, *, unit_types: UnitTypes | None = None
) -> Roster:
    """Read an army list from text. Call its `check` to see whether it is legal.

    Args:
        text: YAML, CSV, or a plain list with lines such as "5 Infantry".
        army_type: The army's type, which is needed if the text does not give it.
        unit_types: Your own types and prices. By default, our stand-ins.

    Raises:
        FileError: The text cannot be read, names an unknown unit, or leaves the army type unknown.

    Examples:
        >>> loads_roster("5 Infantry", "militia").check(points=15)
        <militia roster, 10 of 14 points: legal>
    """
    return read_roster(text, None, army_type, unit_types)


def read_roster(
    text: str,
    path: files.StrPath | None,
    army_type: str | None = None,
    unit_types: UnitTypes | None = None,
    commands: bool = True,
) -> Roster:
    """Read a roster whose errors name `path`. Without `commands`, it needs no army type."""
    listing = roster_format(own_or_shipped(unit_types)).read(text, path, army_type)
    if listing.faction is None and commands:
        message = (
            "cannot tell the roster's army type; give it, or start the file with a line such as "
            "'army type: veteran'"
        )
        raise FileError(Problem("no-army-type", message), path)
    roster = Roster(listing.faction or _WITHOUT_COMMANDS, listing.units, unit_types=unit_types)
    listing.compare_total(roster.cost, path)
    return roster


def roster_file(unit_types: UnitTypes) -> files.FileKind:
    return files.FileKind(
        name="combat-cards-roster",
        description="an army for Combat Cards",
        loads=functools.partial(read_roster, unit_types=unit_types),
        template=functools.partial(files.shipped_text, SUBPACKAGE, "roster.yaml"),
        problems=lambda roster: roster.check().problems,
        columns=roster_format(unit_types).columns,
        to_csv=lambda text: loads_roster(text).dumps("csv"),
        likeness=roster_format(unit_types).likeness,
    )
