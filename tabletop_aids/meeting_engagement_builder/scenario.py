"""The scenario's fixed words and figures, its dice, its movement and its objectives."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

import attrs

from tabletop_aids import files
from tabletop_aids.errors import quoted
from tabletop_aids.kernel.names import Names, normalize_name, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.validators import Whole, check_whole, each, is_a, is_name, one_of
from tabletop_aids.rosters.names import Spellings

Nation: TypeAlias = Literal["american", "german"]
Phase: TypeAlias = Literal["set_up", "forms", "action", "control", "spending", "status"]
Purpose: TypeAlias = Literal["cards", "initiative"]
Tally: TypeAlias = Literal["command", "vp", "bid"]

SEATS = ("american", "german")
NATIONS = Spellings("nation", {"american": ("US", "USA", "America"), "german": ("Germany",)})
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
TALLIES: tuple[Tally, ...] = get_args(Tally)
TALLY_NAMES = {"command": "command", "vp": "victory points", "bid": "initiative bid"}

FIRST_END_ROLL = 6
ENDS_AT = 12
LAST_ROUND = ENDS_AT - 1
VICTORY_POINT_PRICE = 3


@attrs.frozen
class SetUp:
    """The terms that the scenario fixes for both sides. The players apply them on the table.

    Attributes:
        deployment: Where a side's units may start, in words.
        starting_strategy_cards: How many Strategy cards each side starts with.
        actions_per_turn: How many actions a side takes in each of its turns.
        reinforcements: How many reinforcements arrive. The scenario has none.
    """

    deployment: str
    starting_strategy_cards: int
    actions_per_turn: int
    reinforcements: int


@attrs.frozen
class Scenario:
    """The shipped file `scenario.yaml`, which explains each key."""

    build_points: tuple[int, ...]
    decks: tuple[str, ...]
    set_up: SetUp
    truck_road_cost: Fraction
    stream: str
    operations: Mapping[int, str | None]
    control_weights: Mapping[str, int]


def shipped_text(name: str) -> str:
    return files.shipped_text("meeting_engagement_builder", f"{name}.yaml")


@functools.cache
def shipped_scenario() -> Scenario:
    return files.loads(Scenario, shipped_text("scenario"))


@functools.cache
def deck_names() -> Spellings:
    """Give the Strategy decks, whose numbers may also be Roman."""
    decks = shipped_scenario().decks
    return Spellings("deck", {deck: [deck[:-1] + "I" * int(deck[-1])] for deck in decks})


@functools.cache
def card_names() -> Spellings:
    """Give the Operations cards. Each is known by its number, and by its name if we have it."""
    cards = {}
    for number, name in shipped_scenario().operations.items():
        numbers = [f"{number:03}", f"{number:02}", str(number), f"{number}.0"]
        cards[name or numbers[0]] = numbers + [f"{each} {name}" for each in numbers if name]
    return Spellings("Operations card", cards)


def sides_for(roll: int) -> dict[str, str]:
    """Give each nation's side of the map, "A" or "B".

    Args:
        roll: The die, from 1 to 6. An odd one puts the Americans on Side A.
    """
    return dict(zip(SEATS, "AB" if _checked(roll) % 2 else "BA", strict=True))


def initiative_for(roll: int) -> str:
    """Give the nation that starts with the initiative.

    Args:
        roll: The die, from 1 to 6. By our ruling, an odd one gives it to the Americans.
    """
    return "american" if _checked(roll) % 2 else "german"


def build_points_for(roll: int) -> int:
    """Give the Build Points that each side may spend on its army.

    Args:
        roll: The die. A 1 gives 70, a 2 or 3 gives 90, a 4 or 5 gives 100, and a 6 gives 120.
    """
    return shipped_scenario().build_points[_checked(roll) - 1]


def ends_game(round_number: int, roll: int) -> bool:
    return round_number + roll >= ENDS_AT


def game_length() -> Odds[int]:
    """Give the exact chance that each round from 6 to 11 is the last."""
    odds = {}
    reached = Fraction(1)
    for number in range(FIRST_END_ROLL, LAST_ROUND + 1):
        odds[number] = reached * sum(ends_game(number, roll) for roll in range(1, 7)) / 6
        reached -= odds[number]
    return Odds(odds)


def _checked(roll: int) -> int:
    return check_whole("a roll", roll, 1, 6)


# What the scenario changes in Tide of Iron's movement

TRUCK_MOVEMENT = 4

_MOST = 1000
_ON_EXTENDED_ROAD = Names(
    "action",
    dict.fromkeys(("advance", "move"), True)
    | dict.fromkeys(("fire", "concentrated fire", "fire and move", "op fire"), False)
    | dict.fromkeys(("assault", "stay", "retreat"), False),
)


def truck_road_cost(hexes: int = 1) -> Fraction:
    """Give the movement points that a truck pays along a road, at the scenario's 1/2 a hex.

    Args:
        hexes: How many contiguous road hexes it enters, up to 1,000.
    """
    return check_whole("hexes", hexes, 0, _MOST) * shipped_scenario().truck_road_cost


def truck_road_range(movement: int = TRUCK_MOVEMENT) -> int:
    """Give the number of contiguous road hexes that a truck can enter.

    Args:
        movement: Its movement points, up to 1,000. The default is a truck's 4 in Tide of Iron.
    """
    return check_whole("movement", movement, 0, _MOST) // truck_road_cost()


def extended_road_allows(action: str) -> bool:
    """Say whether a unit may take an action while it is on the road that extends off the map.

    Such a unit cannot fire, and must move towards the map.

    Args:
        action: "advance" or "move", which are allowed, or "fire", "concentrated fire", "fire and
            move", "op fire", "assault", "stay" or "retreat", which are not.
    """
    return _ON_EXTENDED_ROAD.option(action)


def stream_depth() -> str:
    """Give the depth of the map's stream, which Tide of Iron leaves to each scenario."""
    return shipped_scenario().stream


# The markers on the map

MAX_OBJECTIVES = 30
MAX_VALUE = 20
UNCHANGED = "unchanged"


@attrs.frozen
class Objective:
    """A marker on the map, which pays the side that holds it.

    Attributes:
        name: What the players call it, as in "german takes Farm".
        kind: "victory" if it pays victory points, or "command" if it pays command.
        value: How much it pays each time, from 1 to 20.
        nation: The only side that it pays, or `None` if it pays either. The other side can still
            take it, to stop the income.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> meeting.loads_objectives("objectives: [{name: Mill, kind: command, value: 2}]")
        (Objective(name='Mill', kind='command', value=2, nation=None),)
    """

    name: str = attrs.field(validator=is_name)
    kind: Literal["victory", "command"] = attrs.field(validator=one_of("victory", "command"))
    value: int = attrs.field(default=1, validator=Whole(1, MAX_VALUE))
    nation: Nation | None = attrs.field(default=None, kw_only=True, validator=one_of(*SEATS, None))


OWN_MARKERS = (
    Objective("American Start", "command", nation="american"),
    Objective("German Start", "command", nation="german"),
)


def are_objectives(owner: object, field: "attrs.Attribute[Any]", value: Any) -> None:
    """Validate the objectives that stand beside the sides' own markers."""
    each(is_a(Objective), most=MAX_OBJECTIVES)(owner, field, value)
    own = "a side's own marker, which is always added"
    taken = {normalize_name(marker.name): own for marker in OWN_MARKERS}
    for index, objective in enumerate(value):
        if other := taken.get(normalize_name(objective.name)):
            message = f"the name {quoted(objective.name)} is already used by {other}"
            raise files.InvalidAt(message, at=(field.name, index))
        taken[normalize_name(objective.name)] = "another objective"


def income(
    objectives: Iterable[Objective], holders: Iterable[str | None], seat: str, kind: str
) -> int:
    """Add up what the objectives of one kind pay a side."""
    total = 0
    for objective, holder in zip(objectives, holders, strict=True):
        if holder == seat and objective.kind == kind and objective.nation in (None, seat):
            total += objective.value
    return total


def pay_of(objective: Objective) -> str:
    """Say what an objective pays, as in "2 command"."""
    value, is_victory = objective.value, objective.kind == "victory"
    pays = pluralize(value, "victory point") if is_victory else f"{value} command"
    return pays + (f", {objective.nation.title()} only" if objective.nation else "")


def taking(seat: str, objective: Objective) -> str:
    """Write the outcome in which a side takes an objective."""
    return f"{seat} takes {objective.name}"


def reports(
    objectives: Sequence[Objective], holders: Sequence[str | None], taken: Sequence[str]
) -> dict[str, int]:
    """Give what the table can report next, each with its stand-in weight.

    An objective changes hands at most once a round, so those just `taken` are left out.
    """
    weights = shipped_scenario().control_weights
    found = {UNCHANGED: weights[UNCHANGED]}
    for objective, holder in zip(objectives, holders, strict=True):
        if objective.name in taken:
            continue
        for seat in SEATS:
            if holder is None and objective.nation in (None, seat):
                found[taking(seat, objective)] = weights["own" if objective.nation else "free"]
            elif holder != seat:
                found[taking(seat, objective)] = weights["contested"]
    return found


@attrs.frozen
class ObjectivesFile:
    """The objectives of a map."""

    objectives: tuple[Objective, ...] = attrs.field(validator=are_objectives)


def _read(text: str, path: files.StrPath | None) -> tuple[Objective, ...]:
    return files.loads_card_list(ObjectivesFile, text, path).objectives


@functools.cache
def shipped_objectives() -> tuple[Objective, ...]:
    return loads_objectives(shipped_text("objectives"))


OBJECTIVES_FILE = files.FileKind(
    name="meeting-objectives",
    description="the objectives of a map for Meeting Engagement",
    loads=_read,
    template=functools.partial(shipped_text, "objectives"),
    shape=ObjectivesFile,
    to_csv=functools.partial(files.card_list_as_csv, ObjectivesFile),
    option="objectives",
)
load_objectives, loads_objectives = files.loaders(
    __name__, "objectives", tuple[Objective, ...], OBJECTIVES_FILE
)
