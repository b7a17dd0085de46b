"""An army as it is bought, and all that can be wrong with it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs

from tabletop_aids import files
from tabletop_aids.display import Block, Panel, Printed, Text
from tabletop_aids.errors import IllegalAction, OptionError, Problem, quoted
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.validators import as_tuple, check_whole
from tabletop_aids.meeting_engagement_builder.army import squads as fit, units as lists
from tabletop_aids.meeting_engagement_builder.army.squads import Squad
from tabletop_aids.meeting_engagement_builder.army.units import Prices, Unit, unit_names
from tabletop_aids.meeting_engagement_builder.scenario import NATIONS, shipped_scenario
from tabletop_aids.rosters import check as bills
from tabletop_aids.rosters.check import Charge, HoldsArmy, RosterCheck
from tabletop_aids.rosters.format import RosterFormat, Style, style_of
from tabletop_aids.rosters.lines import counts_of

USUAL_POINTS = 90
FREE_BASES = 10
MAX_POINTS = 10_000
MAX_FREE_BASES = 100


@attrs.frozen(init=False)
class Roster(Printed, HoldsArmy):
    """The units that one nation has bought. The army may be illegal; `check` says whether it is.

    Attributes:
        nation: "american" or "german".
        units: How many of each unit the army has. You may give a unit by any of its names. It is
            kept under its name on the price list, in that list's order.
        prices: The price lists that the army is bought from. The default is the source's.

    Raises:
        NotationError: A unit is on neither nation's list.
        OptionError: There is no such nation, or a count is out of range.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> army = meeting.Roster("german", {"Regular": 20, "Tiger": 2})
        >>> army.cost
        92
        >>> army.check(100).ok
        True
        >>> [problem.rule for problem in army.check(90).problems]
        ['over-points']
    """

    nation: str
    units: Mapping[str, int]
    prices: Prices = attrs.field(repr=False, metadata={"data": False})

    def __init__(
        self, nation: str, units: Mapping[str, int] = FrozenMap(), *, prices: Prices | None = None
    ) -> None:
        nation, prices = NATIONS.option(nation), lists.or_shipped(prices)
        counts = counts_of("units", units, unit_names(prices))
        listed = lists.units_by_nation(prices)[nation]
        in_order = FrozenMap((name, counts[name]) for name in listed if counts[name])
        self.__attrs_init__(nation, in_order, prices)

    @property
    def cost(self) -> int:
        """The Build Points that the army costs."""
        return sum(charge.cost for charge in self._bill())

    def check(
        self,
        build_points: int = USUAL_POINTS,
        *,
        free_bases: int = FREE_BASES,
        squads: Iterable[Squad | Iterable[str]] | None = None,
    ) -> RosterCheck:
        """Add up the army, and find everything that makes it illegal.

        Args:
            build_points: The budget, up to 10,000. The default is 90.
            free_bases: How many squad bases the army gets without paying: up to 100, by default 10.
            squads: Your own arrangement of the figures, to check as well. Each squad is a `Squad`,
                or a list of the names of its figures and its specialty.

        Returns:
            The bill and the problems, with notes on unspent points and spare bases. Its `ok` is
            true if the army is legal.

        Raises:
            NotationError: A squad names a unit that is on neither list.
            OptionError: The budget or the number of free bases is out of range.
        """
        check_budget(build_points, free_bases)
        problems = army_problems(self, build_points, free_bases)
        if squads is None:
            shown = self._proposed(free_bases)
        else:
            names, given = unit_names(self.prices), _checked_list("squads", squads)
            shown = [[names[name] for name in _checked_list("a squad", squad)] for squad in given]
            problems += fit.squad_problems(shown, self.units, _units(self))
        return RosterCheck(
            key="nation",
            faction=self.nation,
            points=build_points,
            bill=self._bill(),
            problems=tuple(problems),
            notes=tuple(self._notes(build_points, free_bases)),
            details=(fit.squads_table(shown),) if shown else (),
        )

    def arrange(self, *, free_bases: int = FREE_BASES) -> tuple[Squad, ...]:
        """Propose a legal way to put the figures and specialties on squad bases.

        Args:
            free_bases: How many squad bases the army gets without paying. The default is 10.

        Returns:
            The squads, with the most expensive figures spread among them.

        Raises:
            IllegalAction: The army has too few bases, or too many specialties.
        """
        check_budget(0, free_bases)
        for problem in _fit_problems(self, free_bases):
            raise IllegalAction(problem.rule, problem.message)
        return fit.arranged(self.units, _units(self))

    def dumps(self, style: Style = "yaml") -> str:
        """Write the nation and the units, without the prices, for `loads_roster` to read.

        Args:
            style: "yaml", "csv", or "text" for a plain list.
        """
        form = RosterFormat("nation", NATIONS, unit_names(self.prices))
        return form.write(self.nation, self.units, style)

    def save(self, path: files.StrPath) -> None:
        """Write the roster to a file, replacing any file of that name.

        Args:
            path: Where to write. The name's ending chooses YAML or CSV, and any other ending gives
                a plain list.

        Raises:
            FileError: The file cannot be written.
        """
        files.write_text(path, self.dumps(style_of(path)))

    def panel(self) -> Panel:
        """Describe the bill, what makes the army illegal at any roll, and squads it could form."""
        blocks: list[Block] = [bills.bill_table(self._bill())]
        points = highest_budget()
        illegal = f"illegal even with {points} Build Points and {FREE_BASES} free bases"
        problems = army_problems(self, points, FREE_BASES)
        blocks += (Text(f"This army is {illegal}: {problem}.", "warning") for problem in problems)
        if squads := self._proposed(MAX_FREE_BASES):
            blocks.append(fit.squads_table(squads))
        return Panel(bills.roster_title(self.nation), tuple(blocks), pluralize(self.cost, "point"))

    def _bill(self) -> tuple[Charge, ...]:
        own = self.prices.of(self.nation)
        bought = ((_units(self)[name], count) for name, count in self.units.items())
        return tuple(
            Charge(unit.name, count, unit.cost, unit.limit if unit in own else 0)
            for unit, count in bought
        )

    def _proposed(self, free_bases: int) -> list[list[str]]:
        if any(_fit_problems(self, free_bases)):
            return []
        return [list(squad) for squad in fit.arranged(self.units, _units(self))]

    def _notes(self, build_points: int, free_bases: int) -> Iterator[str]:
        load = fit.load_of(self.units, _units(self))
        yield from bills.budget_notes(self.cost, build_points)
        spare = free_bases + load.extra_bases - fit.bases_needed(load.holes)
        if spare > 0:
            bought = f", {min(spare, load.extra_bases)} of them bought" if load.extra_bases else ""
            yield f"Spare: {pluralize(spare, 'base')}{bought}."


def army_problems(roster: Roster, build_points: int, free_bases: int) -> list[Problem]:
    """List what is wrong with an army's purchases, and with how it fits on its bases."""
    return [*_purchase_problems(roster, build_points), *_fit_problems(roster, free_bases)]


def _purchase_problems(roster: Roster, build_points: int) -> Iterator[Problem]:
    for name, count in roster.units.items():
        unit = _units(roster)[name]
        if unit not in roster.prices.of(roster.nation):
            yield Problem("wrong-nation", f"{name} is not on the {roster.nation} list; drop it")
        elif count > unit.limit:
            fault = f"{name} is limited to {unit.limit}, but the army has {count}"
            yield Problem("over-limit", f"{fault}; drop {count - unit.limit}")
    yield from bills.budget_problems(roster.cost, build_points)


def _fit_problems(roster: Roster, free_bases: int) -> Iterator[Problem]:
    holes, crews, specialties, extra = fit.load_of(roster.units, _units(roster))
    needed, owned = fit.bases_needed(holes), free_bases + extra
    if needed > owned:
        advice = f"drop figures that fill {pluralize(holes - fit.HOLES * owned, 'hole')}"
        base = lists.base_of(roster.prices.of(roster.nation))
        if base and needed - free_bases <= base.limit:
            advice = f"add {needed - owned} {base.name}, or {advice}"
        yield Problem(
            "too-few-bases",
            f"the figures fill {pluralize(holes, 'hole')} and need {pluralize(needed, 'base')}, "
            f"but the army has {owned}; {advice}",
        )
    if specialties > (room := fit.specialty_room(holes, crews)):
        yield Problem(
            "too-many-specialties",
            f"the army has {pluralize(specialties, 'specialty', 'specialties')}, but "
            f"{pluralize(room, 'squad')} without a crew; drop {specialties - room}, or add "
            "infantry for more squads",
        )


def _units(roster: Roster) -> Mapping[str, Unit]:
    return lists.units_by_nation(roster.prices)[roster.nation]


def highest_budget() -> int:
    """Give the most Build Points that the scenario's die can give."""
    return max(shipped_scenario().build_points)


def check_budget(build_points: int, free_bases: int) -> None:
    check_whole("build_points", build_points, 0, MAX_POINTS)
    check_whole("free_bases", free_bases, 0, MAX_FREE_BASES)


def _checked_list(what: str, values: Iterable[Any]) -> tuple[Any, ...]:
    found = as_tuple(values)
    if not isinstance(found, tuple) or len(found) > fit.MAX_SQUADS:
        raise OptionError(
            f"{what} must be a list of up to {fit.MAX_SQUADS:,}, not {quoted(values)}"
        )
    return found
