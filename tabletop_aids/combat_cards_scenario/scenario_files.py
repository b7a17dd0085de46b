"""Scenarios: a map with two armies on it, shipped or entered from a table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias, get_args

import attrs

from tabletop_aids import files
from tabletop_aids.combat_cards_scenario import cards
from tabletop_aids.combat_cards_scenario.amendments import army_type, army_types
from tabletop_aids.combat_cards_scenario.cards import SEATS, Seat
from tabletop_aids.combat_cards_scenario.map import squares
from tabletop_aids.combat_cards_scenario.map.board import TERRAIN, Board
from tabletop_aids.combat_cards_scenario.map.squares import Facing, Square
from tabletop_aids.combat_cards_scenario.units import UnitType, fielded, shipped_unit_types
from tabletop_aids.combat_cards_scenario.view import Unit, listed, pieces_for
from tabletop_aids.display import Facts, Grid, Mark, Panel, Printed, Text
from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.files.shipped import ShippedFiles
from tabletop_aids.kernel.names import Names, normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name, is_text, one_of

MAX_UNITS = 50
MAX_OBJECTIVES = 50

CaseByCase: TypeAlias = Literal["scouts", "big_guns", "house_to_house", "cavalry"]


def _army_type(name: str) -> str:
    return army_types().option(name).name


def _objectives(values: Iterable[Sequence[int]]) -> tuple[Square, ...]:
    given = as_tuple(values)
    if not isinstance(given, tuple):
        raise OptionError(f"objectives must be a list of squares, not {quoted(values)}")
    return tuple(squares.check_square("an objective", square) for square in given)


@attrs.frozen
class Placement:
    """One unit, as it stands when the battle starts.

    Attributes:
        name: What the players call it. No other unit of either side may have that name.
        kind: The name of its unit type, such as "Infantry".
        square: Its column and row, counted from 0 at the top left.
        facing: The compass point that it faces. North is the top of the map.
        shaken: Whether it starts shaken.
        dug_in: Whether it starts dug in, which is not allowed in woods or a building.
        concealed: Whether it starts concealed, which is allowed only in woods or a building.
        reserve: Whether it waits off the table, until the adjustment `UNIT arrives` brings it on.
    """

    name: str = attrs.field(validator=is_name)
    kind: str = attrs.field(validator=is_name)
    square: Square = attrs.field(converter=squares.as_square)
    facing: Facing = attrs.field(validator=one_of(*squares.COMPASS))
    shaken: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    dug_in: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    concealed: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    reserve: bool = attrs.field(
        default=False, kw_only=True, validator=is_a(bool), metadata={"omit_default": True}
    )


@attrs.frozen
class Army:
    """One side of a scenario.

    Attributes:
        army_type: "civilian", "militia", "professional", "veteran" or "elite".
        units: Its units, and where each one stands.
        lost: The points that it has already lost, if you enter a battle that is under way.
    """

    army_type: str = attrs.field(converter=_army_type)
    units: tuple[Placement, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Placement), least=1, most=MAX_UNITS)
    )
    lost: int = attrs.field(default=0, kw_only=True, validator=Whole(0, cards.MAX_POINTS))


@attrs.frozen(kw_only=True, repr=False)
class Scenario(Printed):
    """A map with two armies on it, from which a battle starts.

    Attributes:
        name: The scenario's title.
        description: A sentence or two about the situation. It does not affect play.
        points: What each side may spend on its army type and its units together.
        amendments: Which of "scouts", "big_guns", "house_to_house" and "cavalry" it turns on. The
            first three amendments are on anyway.
        board: The map.
        objectives: The squares that score at the turn limit for a side with a unit on them.
        objective_points: What each of those squares scores.
        first: The seat that has the first turn. Without one, a coin decides.
        blue: The army of the first seat.
        red: The army of the second seat.
    """

    name: str = attrs.field(default="Battle", validator=is_name)
    description: str = attrs.field(default="", validator=is_text)
    points: int = attrs.field(default=cards.USUAL_POINTS, validator=Whole(1, cards.MAX_POINTS))
    amendments: tuple[CaseByCase, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(one_of(*get_args(CaseByCase)), most=4)
    )
    board: Board = attrs.field(validator=is_a(Board))
    objectives: tuple[Square, ...] = attrs.field(
        default=(), converter=_objectives, validator=each(is_a(tuple), most=MAX_OBJECTIVES)
    )
    objective_points: int = attrs.field(default=3, validator=Whole(0, cards.MAX_POINTS))
    first: Seat | None = attrs.field(default=None, validator=one_of(*SEATS, None))
    blue: Army = attrs.field(validator=is_a(Army))
    red: Army = attrs.field(validator=is_a(Army))
    # Armies can be judged only by `Rules`, which has the unit types, so the file is kept for it.
    _origin: tuple[str | None, str] | None = attrs.field(default=None, init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        for index, square in enumerate(self.objectives):
            self._ground(square, ("objectives", index))
            if square in self.objectives[:index]:
                raise files.InvalidAt(f"{square} is given twice", at=("objectives", index))
        names: set[str] = set()
        holders: dict[Square, str] = {}
        for seat, army in armies_by_seat(self):
            for index, unit in enumerate(army.units):
                at = (seat, "units", index)
                in_cover = self._ground(unit.square, at) in ("woods", "house", "factory")
                if normalize_name(unit.name) in names:
                    raise files.InvalidAt(f"the name {quoted(unit.name)} is used twice", at=at)
                if unit.square in holders and not unit.reserve:
                    both = f"{holders[unit.square]} and {unit.name} are both on {unit.square}"
                    raise files.InvalidAt(f"{both}, but a square holds one unit", at=at)
                if unit.dug_in if in_cover else unit.concealed:
                    message = "a unit cannot be dug in" if in_cover else "a unit is concealed only"
                    message += " in woods or a building"
                    raise files.InvalidAt(f"{unit.name} is on {unit.square}: {message}", at=at)
                names.add(normalize_name(unit.name))
                if not unit.reserve:
                    holders[unit.square] = unit.name

    def _ground(self, square: Square, at: tuple[str | int, ...]) -> str:
        try:
            terrain = self.board.terrain(square)
        except OptionError as error:
            raise files.InvalidAt(str(error), at=at) from None
        if terrain == "obstacle":
            raise files.InvalidAt(f"an obstacle fills {square}", at=at)
        return terrain

    def panel(self) -> Panel:
        """Describe the map and the armies for the terminal and the notebook."""
        pieces = pieces_for(units_at_start(self, reserve=False))
        marks = (Mark("objective", self.objectives),) if self.objectives else ()
        facts = [(seat, army.army_type) for seat, army in armies_by_seat(self)]
        facts.append(("Points", str(self.points)))
        if self.amendments:
            facts.append(("Turns on", cards.amendment_names(self.amendments)))
        blocks = (Grid(self.board.rows, TERRAIN, pieces, marks), Facts(tuple(facts)))
        reserves = listed(units_at_start(self, reserve=True))
        notes = [Text(f"In reserve: {reserves}.")] if reserves else []
        return Panel(self.name, (*blocks, *notes), self.description)

    def __repr__(self) -> str:
        sizes = f"{pluralize(len(self.blue.units), 'unit')} against {len(self.red.units)}"
        return f"<Scenario {self.name}: {sizes}>"


def armies_by_seat(start: Scenario) -> tuple[tuple[str, Army], ...]:
    return (SEATS[0], start.blue), (SEATS[1], start.red)


def units_at_start(start: Scenario, reserve: bool | None = None) -> list[Unit]:
    """List both armies' units as a view would show them, but with their types as written."""
    return [
        Unit(seat=seat, **attrs.asdict(unit, filter=attrs.filters.exclude("reserve")))
        for seat, army in armies_by_seat(start)
        for unit in army.units
        if reserve in (None, unit.reserve)
    ]


def check_armies(start: Scenario, kinds: Names[UnitType], commands: bool) -> None:
    """Refuse armies that cannot take the table: by their lines, if they were read from a file."""
    path, text = getattr(start, "_origin", None) or (None, "")
    if problems := list(_army_problems(start, kinds, commands)):
        if text:
            raise FileError(problems, path)
        heading = f"the scenario {quoted(start.name)} cannot be played with these rules:"
        raise OptionError("\n".join([heading, *map(str, problems)]))


def _army_problems(start: Scenario, kinds: Names[UnitType], commands: bool) -> Iterator[Problem]:
    _, text = getattr(start, "_origin", None) or (None, "")
    lines = dict(_army_lines(text)) if text else {}
    for seat, army in armies_by_seat(start):
        standing, known, line = 0, True, lines.get((seat, None))
        for index, unit in enumerate(army.units):
            try:
                standing += kinds.option(unit.kind).cost
            except OptionError as error:
                known = False
                message = f"{seat}'s unit {unit.name}: {error}"
                yield Problem("unknown-unit-type", message, lines.get((seat, index)))
        size = army_type(army.army_type, start.points).army_size if commands else start.points
        if (cost := standing + army.lost) > size:
            message = (
                f"{seat}'s army costs {pluralize(cost, 'point')}, but may cost only {size}; drop "
                f"units worth {cost - size} or more, or raise the scenario's points"
            )
            yield Problem("over-points", message, line)
        if known and is_broken(army.lost, cost):
            message = (
                f"{seat} is beaten before the battle starts: it has lost {army.lost} of its {cost} "
                "points, which is more than half"
            )
            yield Problem("army-broken", message, line)


def is_broken(lost: int, strength: int) -> bool:
    """Say whether an army has lost the battle, by losing more than half its points."""
    return 2 * lost > strength


def _read(text: str, path: files.StrPath | None) -> Scenario:
    start = files.loads(Scenario, text, path)
    object.__setattr__(start, "_origin", (None if path is None else str(path), text))
    return start


def _army_lines(text: str) -> Iterator[tuple[tuple[str, int | None], int | None]]:
    """Give the line of each seat's army, and of each of its units' `kind` by the unit's index."""
    top = files.parse_yaml(text)
    for key, army, _ in top.entries if isinstance(top, files.MappingNode) else ():
        seat = normalize_name(key.text) if isinstance(key, files.Scalar) else None
        units = army.get("units") if isinstance(army, files.MappingNode) else None
        if seat in SEATS and isinstance(units, files.SequenceNode):
            yield (seat, None), key.line
            for index, unit in enumerate(units.items):
                kind = unit.get("kind") if isinstance(unit, files.MappingNode) else None
                yield (seat, index), (kind or unit).line


_SHIPPED = ShippedFiles(
    cards.SUBPACKAGE, ("hill-farm", "walled-compound"), lambda text, _: files.loads(Scenario, text)
)


def scenario(name: str | None = None) -> Scenario:
    """Give one of the shipped scenarios, which are our own.

    Args:
        name: "hill-farm", which is the default, or "walled-compound", which uses all seven
            amendments.

    Raises:
        OptionError: No shipped scenario has that name.
    """
    return _SHIPPED.load(name)


def scenarios() -> tuple[str, ...]:
    """List the names of the shipped scenarios."""
    return _SHIPPED.names


SCENARIO_FILE = files.FileKind(
    name="combat-cards-scenario",
    description="a map and two armies for Combat Cards",
    loads=_read,
    template=_SHIPPED.template,
    shape=Scenario,
    option="scenario",
    problems=lambda start: list(_army_problems(start, fielded(shipped_unit_types()), True)),
    examples=_SHIPPED.texts,
)
load_scenario, loads_scenario = files.loaders(
    __name__,
    "scenario",
    Scenario,
    SCENARIO_FILE,
    note="`Rules` checks the armies' types and costs.",
)
