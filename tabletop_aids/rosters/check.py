"""What checking a roster gives."""

from typing import Any

import attrs

from tabletop_aids.display.blocks import Block, Panel, Table, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import Problem
from tabletop_aids.files.text import StrPath
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import pluralize


@attrs.frozen
class Charge:
    """One line of a roster's bill.

    Attributes:
        unit: The unit's name in the price list.
        count: How many are bought.
        price: The points that one of them costs.
        limit: The most that an army may have, or `None` if there is no limit.
    """

    unit: str
    count: int
    price: int
    limit: int | None = None

    @property
    def cost(self) -> int:
        """The points that this line costs, which is the count times the price."""
        return self.count * self.price


@attrs.frozen(kw_only=True, repr=False)
class RosterCheck(Printed):
    """The result of checking a roster: its bill, and every rule that it breaks.

    It counts as true if the roster is legal. Print it to see the bill.

    Attributes:
        key: What the game calls a faction, which is `"nation"` or `"army_type"`.
        faction: The roster's nation or army type, such as `"american"`.
        points: The points that may be spent on units.
        bill: A line for each kind of unit.
        problems: Every rule that the roster breaks.
        notes: Remarks on what is legal but may be a mistake, such as unused points.
        details: Further blocks that the game shows under the bill.
    """

    key: str
    faction: str
    points: int
    bill: tuple[Charge, ...]
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    details: tuple[Block, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether the roster is legal."""
        return not self.problems

    @property
    def cost(self) -> int:
        """The total of the bill."""
        return sum(charge.cost for charge in self.bill)

    @property
    def units(self) -> dict[str, int]:
        """How many of each unit the roster has, by name."""
        return {charge.unit: charge.count for charge in self.bill}

    def panel(self) -> Panel:
        """Lay out the bill, the problems and the notes. This is what printing the check shows."""
        blocks = (
            bill_table(self.bill),
            *self.details,
            *(Text(f"{problem.rule}: {problem}", "warning") for problem in self.problems),
            *(Text(note, "muted") for note in self.notes),
        )
        return Panel(roster_title(self.faction), blocks, self._verdict())

    def to_data(self) -> dict[str, Any]:
        """Give the check as a dict, with the keys that `roster check --json` prints.

        For data that JSON can hold, call `ta.to_data(check)`.
        """
        names = ("units", "cost", "points", "ok", "problems", "notes", "bill")
        return {self.key: self.faction} | {name: getattr(self, name) for name in names}

    def _verdict(self) -> str:
        verdict = "legal" if self.ok else f"illegal, {pluralize(len(self.problems), 'problem')}"
        return f"{self.cost} of {pluralize(self.points, 'point')}: {verdict}"

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"<{self.faction} roster, {self._verdict()}>"


def budget_problems(cost: int, points: int) -> list[Problem]:
    message = (
        f"the army costs {pluralize(cost, 'point')}, and {points} may be spent; "
        f"drop units worth {cost - points} or more"
    )
    return [Problem("over-points", message)] if cost > points else []


def budget_notes(cost: int, points: int) -> list[str]:
    return [f"Unused: {pluralize(points - cost, 'point')}."] if points > cost else []


def roster_title(faction: str) -> str:
    """Head the roster of a nation or an army type."""
    return f"{faction[:1].upper()}{faction[1:]} roster"


def bill_table(bill: tuple[Charge, ...]) -> Table:
    """Lay out a bill, with a column of limits only if there are any."""
    rows = [("Unit", "Count", "Each", "Cost", "Limit")]
    for charge in bill:
        figures = (charge.count, charge.price, charge.cost, charge.limit)
        count, price, cost, limit = ("" if each is None else str(each) for each in figures)
        rows.append((charge.unit, count, price, cost, limit))
    rows.append(("Total", "", "", str(sum(charge.cost for charge in bill)), ""))
    width = 5 if any(charge.limit is not None for charge in bill) else 4
    headers, *body, footer = (row[:width] for row in rows)
    return Table(headers, tuple(body), footer=footer)


class HoldsArmy:
    """Marks a value whose panel shows an army, with each of its problems as a warning `Text`.

    `print_forms` also issues those as warnings, so that nobody prints an illegal army unawares.
    """

    __slots__ = ()


def check_with_terms(
    rules: AnyRules, text: str, path: StrPath | None, **terms: object
) -> RosterCheck:
    """Check a roster, leaving each term that is `None` to the rules."""
    given = {name: value for name, value in terms.items() if value is not None}
    check: RosterCheck = rules.check_roster(text, path, given)
    return check
