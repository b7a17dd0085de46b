"""The amendments as calculators. They take the values of an owner's base game as parameters."""

import bisect
import functools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self, TypeAlias, get_args

import attrs

from tabletop_aids.aids.aid import Aid, AidResult
from tabletop_aids.aids.parameters import FileText
from tabletop_aids.combat_cards_scenario import amendments, cards, units
from tabletop_aids.combat_cards_scenario.cards import Amendment, Deed, Level
from tabletop_aids.combat_cards_scenario.map import squares
from tabletop_aids.combat_cards_scenario.map.board import BOARD_FILE, MAX_DISTANCE, TERRAIN, Board
from tabletop_aids.combat_cards_scenario.options import Options, command_costs
from tabletop_aids.combat_cards_scenario.units import UnitType
from tabletop_aids.combat_cards_scenario.view import View, pieces_for
from tabletop_aids.display import Block, Grid, Mark, Panel, Table, Text
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import normalize_name, pluralize
from tabletop_aids.kernel.validators import Whole, check_type
from tabletop_aids.rosters.check import RosterCheck, check_with_terms

_ISSUE_ORDERS: Deed = "Issue Orders"
_LEVELS: tuple[str, ...] = get_args(Level)


class _Square(tuple[int, int]):
    """A square that is written as its column and its row, as in "2,0"."""

    __slots__ = ()

    @classmethod
    def from_text(cls, text: str) -> Self:
        found = re.fullmatch(r"\s*\(?\s*([0-9]{1,6})\s*,\s*([0-9]{1,6})\s*\)?\s*", text)
        if found is None:
            raise OptionError(f"write a square as column,row, such as 2,0, not {quoted(text)}")
        return cls((int(found[1]), int(found[2])))


_Building: TypeAlias = Literal["house", "factory"]
_Start: TypeAlias = Annotated[_Square, "The unit's square, as column,row from 0,0 at the top left."]
_Map: TypeAlias = Annotated[FileText | None, "Your map. Without one, the scenario's is used."]


def declare_aids(options: Options, rosters: AnyRules) -> tuple[Aid, ...]:
    """Give the aids, bound to a ruleset's options and its way of checking rosters."""
    quick = functools.partial(Aid, live=True)
    on_map = functools.partial(quick, grid=Grid(options.scenario.board.rows, TERRAIN))
    return (
        on_map(
            "sight",
            functools.partial(_sight, options),
            example="2,0 5,3 map.txt",
            from_view=_squares_of_units,
            on_grid=("map", "from", "to"),
        ),
        on_map(
            "reach",
            functools.partial(_reach, options),
            example="0,0 3 map.txt enemies=0,1 1,1",
            from_view=_units_in_the_way,
            on_grid=("map", "from", "enemies", "friends"),
        ),
        on_map(
            "shot",
            functools.partial(_shot, options),
            example="very heavy light 3 8 house",
            choices={"attack": _LEVELS, "protection": _LEVELS, "facing": squares.COMPASS},
            from_view=lambda view, typed: (
                _squares_of_units(view, typed) | {"map": view.board.to_text()}
            ),
            on_grid=("map", "from", "to"),
            rare=("distance", "building", "facing", "close_combat"),
        ),
        quick(
            "command",
            functools.partial(_command, options),
            example="leader issue orders",
            choices={
                "unit": tuple(units.fielded(options.unit_types)),
                "action": (*cards.UNIT_ACTIONS, _ISSUE_ORDERS),
            },
        ),
        quick("army", functools.partial(_army, options), example="36"),
        quick("cavalry", functools.partial(_cavalry, options)),
        Aid(
            "roster",
            functools.partial(_roster, rosters),
            example="army.yaml 15",
            choices={"army_type": tuple(amendments.army_types())},
        ),
    )


def _sight(
    options: Options,
    from_: _Start,
    to: Annotated[_Square, "The square that it looks at."],
    map: _Map = None,
) -> AidResult:
    """Say whether one square sees another, how far apart they are, and what move gets there."""
    board, notes = _board(options, map)
    blocker = board.blocker(from_, to)
    distance = squares.distance(from_, to, squares=options.squares)
    measured = f"The distance is {distance:.4g} square{'' if distance == 1 else 's'}."
    blocks: list[Block] = [Text(f"{_sight_sentence(board, from_, to)} {measured}", "strong")]
    picture = board.show(from_, sight=False, target=to).grid
    ends = functools.partial(board.reach, from_, squares=options.squares)
    if to in ends(MAX_DISTANCE):
        move = bisect.bisect_left(range(MAX_DISTANCE), True, key=lambda length: to in ends(length))
        blocks.append(Text(f"A move of {move} gets there, if no unit is in the way."))
        reach = Mark(f"within a move of {move}", ends(move))
        picture = attrs.evolve(picture, marks=(reach, *picture.marks))
    elif to != from_:
        blocks.append(Text("No single move gets there."))
    data = {"sees": blocker is None, "distance": distance, "blocker": blocker}
    return AidResult(data, Panel("", (*blocks, picture, *notes)))


def _sight_sentence(board: Board, start: squares.Square, end: squares.Square) -> str:
    if (blocker := board.blocker(start, end)) is None:
        return f"{start} sees {end}."
    return f"{start} cannot see {end} because of the {board.terrain(blocker)} at {blocker}."


def _reach(
    options: Options,
    from_: _Start,
    move: Annotated[int, "The length of the move, in squares.", Whole(0, MAX_DISTANCE)],
    map: _Map = None,
    *,
    enemies: Annotated[Sequence[_Square], "Squares with enemies, which it must go round."] = (),
    friends: Annotated[Sequence[_Square], "Squares with friends, which it may pass."] = (),
) -> AidResult:
    """Show the squares on which a move can end."""
    board, notes = _board(options, map)
    ends = board.reach(from_, move, enemies=enemies, friends=friends, squares=options.squares)
    marked = {f"within a move of {move}": ends, "start": (from_,)}
    marked |= {"enemy": tuple(enemies), "friend": tuple(friends)}
    marks = tuple(Mark(label, where) for label, where in marked.items() if where)
    verdict = f"A move of {move} from {from_} can end on {pluralize(len(ends), 'square')}."
    if not enemies and not friends:
        notes.append(Text("No enemies or friends are counted as in the way.", "muted"))
    picture = Grid(board.rows, TERRAIN, marks=marks)
    return AidResult({"squares": ends}, Panel("", (Text(verdict, "strong"), picture, *notes)))


def _squares_of_units(view: View, typed: Mapping[str, object]) -> dict[str, object]:
    """Give the squares of the units that were named, or lettered as on the map, in place of one."""
    pieces = pieces_for(view.units)
    labels = [normalize_name(piece.label) for piece in pieces]
    lettered = zip(labels, view.units, strict=True)
    where = {label: unit for label, unit in lettered if labels.count(label) == 1}
    where |= {normalize_name(unit.name): unit for unit in view.units}
    named = {k: where.get(normalize_name(str(typed[k]))) for k in ("from", "to") if k in typed}
    return {key: squares.written(unit.square) for key, unit in named.items() if unit}


def _units_in_the_way(view: View, typed: Mapping[str, object]) -> dict[str, object]:
    """Give the enemies and friends of the unit that stands where a move starts, if one does."""
    named = _squares_of_units(view, typed)
    sides = {squares.written(unit.square): unit.seat for unit in view.units}
    side = sides.pop(re.sub(r"[\s()]", "", str(named.get("from", typed.get("from")))), None)
    if side is None or "map" in typed:
        return named
    return named | {
        "enemies": [square for square, seat in sides.items() if seat != side],
        "friends": [square for square, seat in sides.items() if seat == side],
    }


def _board(options: Options, file: FileText | None) -> tuple[Board, list[Text]]:
    """Give the map to use, with a note if the user did not supply it."""
    if file is not None:
        return check_type("map", BOARD_FILE.loads(file.text, file.path), Board), []
    note = Text(f"This is the map of the scenario {options.scenario.name}.", "muted")
    return options.scenario.board, [note]


def _shot(
    options: Options,
    attack: Annotated[int | str, "The firepower or close combat level, by name or from 1 to 5."],
    protection: Annotated[int | str, "The target's own level of protection."],
    distance: Annotated[float | None, "How far away the target is, if you give no squares."] = None,
    range: Annotated[
        float | None, "The weapon's full range, in squares or the distance's unit."
    ] = None,
    building: Annotated[_Building | None, "The target's building, if no map shows it."] = None,
    *,
    facing: Annotated[
        float | str | None,
        "The way that a shooter in a building faces, by name or in degrees. It needs both squares.",
    ] = None,
    from_: Annotated[_Square | None, "The shooter's square, as column,row."] = None,
    to: Annotated[_Square | None, "The target's square. The two give the distance."] = None,
    map: Annotated[FileText | None, "Your map, to check sight and buildings too."] = None,
    close_combat: Annotated[bool, "The attack is close combat, which needs no range."] = False,
) -> AidResult:
    """Check a shot's range, sight and arc, a building's protection, and Big Guns."""
    level, protected = (
        cards.check_level("attack", attack),
        cards.check_level("protection", protection),
    )
    if (from_ is None) != (to is None) or (facing is not None and to is None):
        raise OptionError("give the squares of both the shooter and the target")
    lines, used, picture = [], ["big_guns"], []
    in_range, in_arc, sees = True, None, None
    if from_ and to:
        distance = _agreed_distance(distance, squares.distance(from_, to, squares=options.squares))
    if from_ and to and map:
        board, _ = _board(options, map)
        picture.append(board.show(from_, sight=False, target=to).grid)
        building = _agreed_building(building, board.terrain(to))
        if not close_combat:
            if not (sees := board.sees(from_, to)):
                lines.append(_sight_sentence(board, from_, to))
            inside = board.terrain(from_) in get_args(_Building)
            if facing is not None and not inside:
                raise OptionError(f"the shooter at {from_} is in no building, so give no facing")
            if facing is None and inside:
                lines.append("The shooter is in a building, so its facing matters. Give it too.")
    if not close_combat:
        if distance is None or range is None:
            lacking = "the weapon's range" if range is None else "its distance or its two squares"
            raise OptionError(f"a shot needs {lacking}, unless it is close combat")
        distance = squares.check_length("distance", distance)
        in_range = distance <= squares.check_length("range", range)
        where = "within" if in_range else "beyond"
        lines.append(f"A distance of {distance:g} is {where} the range of {range:g}.")
        if facing is not None and from_ and to:
            in_arc = amendments.in_arc(facing, from_, to)
            where = "inside" if in_arc else "outside"
            lines.append(f"The target is {where} the 90 degrees that the building faces.")
    if building is not None:
        protected = amendments.building_protection(building, protected)
        lines.append(f"In the {building}, the target's protection is {_level_name(protected)}.")
    if building is not None or in_arc is not None:
        used.append("house_to_house")
    allowed = in_range and False not in (in_arc, sees)
    bonus = 0
    if allowed:
        bonus = amendments.big_guns(level, protected, distance, range, close_combat=close_combat)
        lines.append(_explain_big_guns(level, protected, bonus))
    data = {"allowed": allowed, "distance": distance, "in_range": in_range, "in_arc": in_arc}
    data |= {"attack": level, "protection": protected, "big_guns": bonus, "sees": sees}
    verdict = f"The shot can be made{'' if sees else ', if the target is in sight'}."
    if close_combat or not allowed:
        verdict = "Close combat needs no range." if allowed else "The shot cannot be made."
    blocks: list[Block] = [Text(verdict, "strong"), *(Text(line) for line in lines), *picture]
    return _result(options, used, data, blocks)


def _agreed_distance(given: float | None, measured: float) -> float:
    if given is not None and not math.isclose(given, measured, abs_tol=0.05):  # it may be rounded
        raise OptionError(
            f"the distance is given as {given:g}, but the squares are {measured:.4g} apart. "
            "Leave out the distance or the squares"
        )
    return measured


def _agreed_building(given: _Building | None, terrain: str) -> _Building | None:
    found: _Building | None = next((each for each in get_args(_Building) if each == terrain), None)
    if given not in (None, found):
        raise OptionError(
            f"the target's square is {terrain} on the map, not {given}. Leave out the building"
        )
    return found


def _explain_big_guns(attack: int, protection: int, bonus: int) -> str:
    levels = f"{_level_name(attack)} against {_level_name(protection)}"
    if bonus:
        return f"Big Guns adds one level, for {levels}."
    if amendments.big_guns(attack, protection, close_combat=True):
        return "Big Guns adds nothing, because the target is beyond half the range."
    return f"Big Guns adds nothing, because {levels} is a lead of less than two levels."


def _level_name(level: int) -> str:
    return f"{_LEVELS[level - 1]} ({level})" if 1 <= level <= len(_LEVELS) else f"level {level}"


def _command(
    options: Options,
    unit: Annotated[str | None, "The type of unit. Without one, every type is listed."] = None,
    action: Annotated[str | None, "What it is to do. Without one, any action is meant."] = None,
) -> AidResult:
    """Say whether a unit may take a command, and how many commands it costs."""
    kinds = units.fielded(options.unit_types, cavalry_commands=options.cavalry_commands)
    if unit is None:
        if action is not None:
            raise OptionError("name the unit that is to take the action")
        return _command_table(options, [kinds[name] for name in kinds])
    kind = kinds.option(unit)
    deed = None if action is None else cards.DEEDS.option(action)
    notes = ["A command has the same limits as a card with that action."]
    if (
        deed == "Rapid Move"
        and not kind.rapid_move
        and options.unit_types == units.shipped_unit_types()
    ):
        # We made up which types can, so that must not decide the answer for an owner.
        notes.append(f"Our stand-in {kind.name} cannot make a Rapid Move; check your own.")
        kind = attrs.evolve(kind, rapid_move=True)
    cost, rule = None, None
    try:
        cost = amendments.command_cost(kind, deed or cards.UNIT_ACTIONS[0])
        verdict = f"{deed or 'An action'} for {kind.name} costs {pluralize(cost, 'command')}."
    except IllegalAction as error:
        rule, verdict, notes = error.rule, f"No: {error}.", []
    used = [
        "commands",
        *([kind.name.lower()] if kind.name in (units.SCOUTS, units.CAVALRY) else []),
    ]
    data = {"unit": kind.name, "action": deed, "allowed": rule is None, "cost": cost, "rule": rule}
    blocks = [Text(verdict, "strong"), *(Text(note, "muted") for note in notes)]
    return _result(options, used, data, blocks)


def _command_table(options: Options, kinds: Sequence[UnitType]) -> AidResult:
    deeds: dict[str, Deed] = {"action": cards.UNIT_ACTIONS[0], "issue_orders": _ISSUE_ORDERS}
    costs = {
        kind.name: {key: command_costs(kind).get(deed) for key, deed in deeds.items()}
        for kind in kinds
    }
    rows = tuple((name, *(str(n or "no") for n in each.values())) for name, each in costs.items())
    table = Table(("Unit", "An action", _ISSUE_ORDERS), rows, "The cost in commands")
    return _result(options, ["commands"], {"units": costs}, [table])


def _army(
    options: Options,
    points: Annotated[
        int, "The size of the game.", Whole(1, cards.MAX_POINTS)
    ] = cards.USUAL_POINTS,
) -> AidResult:
    """List each army type's commands a turn, their cost, and the points left for units."""
    kinds = [amendments.army_type(name, points) for name in amendments.army_types()]
    data = {
        kind.name: {"commands": kind.commands, "cost": kind.cost, "army_size": kind.army_size}
        for kind in kinds
    }
    rows = tuple((name, *map(str, each.values())) for name, each in data.items())
    table = Table(("Army type", "Commands", "Cost", "Army size"), rows)
    return _result(options, ["commands"], {"army_types": data}, [table])


def _cavalry(options: Options) -> AidResult:
    """Say what cavalry cost, and what they may do."""
    cost, commanded = units.source_values().cavalry_cost, options.cavalry_commands
    blocks = [
        Text(f"Cavalry are civilians mounted on creatures, and cost {cost} points.", "strong"),
        Text("They can make a Rapid Move, and use the Reconnaissance situation."),
        Text("They shoot as civilians."),
        Text("In close combat they attack twice: once as civilians, and once as creatures."),
        Text(
            f"By our rulings, they {'can' if commanded else 'cannot'} be given commands and have a "
            "creature's protection. Of their two attacks, the one worse for the target counts.",
            "muted",
        ),
    ]
    data = {"cost": cost, "rapid_move": True, "situations": ["Reconnaissance"], "attacks": 2}
    return _result(options, ["cavalry"], data | {"takes_commands": commanded}, blocks)


def _result(
    options: Options, used: Sequence[str], data: dict[str, Any], blocks: Sequence[Block]
) -> AidResult:
    """Finish an answer, saying which of the amendments that it `used` the rules leave out."""
    off = [name for name in get_args(Amendment) if name in used and not getattr(options, name)]
    if off:
        note = (
            f"This answer uses {cards.amendment_names(off)}, which these rules have switched off."
        )
        blocks = [*blocks, Text(note, "muted")]
    return AidResult(data | {"switched_off": off}, Panel("", tuple(blocks)))


def _roster(
    rosters: AnyRules,
    roster: Annotated[FileText, "The army, as YAML, CSV or a plain list."],
    points: Annotated[
        int | None, "The size of the game; by default the scenario's.", Whole(1, cards.MAX_POINTS)
    ] = None,
    *,
    army_type: Annotated[str | None, "The army's type, if the roster does not show it."] = None,
) -> RosterCheck:
    """Add up an army, and check that it can pay for its units and its commands."""
    return check_with_terms(rosters, roster.text, roster.path, points=points, army_type=army_type)
