"""A scenario: two forces, the places that they fight over, and reading a user's own."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs

from tabletop_aids import files
from tabletop_aids.errors import OptionError, Problem, quoted
from tabletop_aids.files.shipped import ShippedFiles
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, as_tuple, each, is_a, is_name, one_of
from tabletop_aids.surdu_skirmish.activation import MAX_HALF_SQUADS
from tabletop_aids.surdu_skirmish.counted_figures import with_each_figure
from tabletop_aids.surdu_skirmish.tables import (
    MAX_ENTRIES,
    MAX_INCHES,
    Tables,
    check_inches,
    shipped_tables,
)
from tabletop_aids.surdu_skirmish.units import MAX_FIGURES, OMIT_DEFAULT, QUALITIES, Figure, Quality

MAX_PLACES = 50
MEASURED_TURN_LIMIT = 1000  # no evening reaches it, and games between bots still end


def _usual_turn_limit(scenario: "Scenario") -> int:
    return 8 if scenario.places else MEASURED_TURN_LIMIT


def _as_inches(value: float) -> float:
    return check_inches("inches", value)


@attrs.frozen
class Place:
    """A spot on the map where half squads can stand, such as a barn.

    Attributes:
        name: What the scenario and the players call it.
        cover: The name of the cover that it gives, from the tables. Without one it is open ground.
    """

    name: str = attrs.field(validator=is_name)
    cover: str | None = attrs.field(default=None, validator=attrs.validators.optional(is_name))


@attrs.frozen
class Distance:
    """How far apart two places are. It holds in both directions.

    Attributes:
        between: The names of the two places.
        inches: The distance, for both fire and movement.
        sight: Whether they see each other. If not, half squads can move between them but not fire.
    """

    between: tuple[str, ...] = attrs.field(
        converter=as_tuple, validator=each(is_name, least=2, most=2)
    )
    inches: float = attrs.field(converter=_as_inches)
    sight: bool = attrs.field(default=True, kw_only=True, validator=is_a(bool))


def _is_place(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if value != "":
        is_name(owner, field, value)


@attrs.frozen(init=False, match_args=False)
class HalfSquad:
    """A group of figures that activates, moves and fires together, as it starts the game.

    Attributes:
        name: What the players call it. No other half squad of either side may have that name.
        place: The name of the place where it starts, or "" on a measured table.
        figures: Its soldiers, who are numbered from 1 in this order. A file may give each by its
            weapon alone, and several as `4 rifles` or `{rifle: 4}`.
        quality: "green", "regular" or "elite". With our stand-ins, better troops act more often and
            hit more often.
        player: The person who commands it, who is then named when it acts.
        reserve: Whether it stays off the table until the adjustment `arrives` brings it on.
    """

    __match_args__ = ("name", "place", "figures")

    name: str = attrs.field(validator=is_name)
    place: str = attrs.field(default="", validator=_is_place)
    figures: tuple[Figure, ...] = attrs.field(
        kw_only=True, converter=as_tuple, validator=each(is_a(Figure), least=1, most=MAX_FIGURES)
    )
    quality: Quality = attrs.field(default="regular", kw_only=True, validator=one_of(*QUALITIES))
    player: str | None = attrs.field(
        default=None, kw_only=True, validator=attrs.validators.optional(is_name)
    )
    reserve: bool = attrs.field(
        default=False, kw_only=True, validator=is_a(bool), metadata=OMIT_DEFAULT
    )

    # Written out, because a file may leave out `place`, and must give the `figures` after it.
    def __init__(
        self,
        name: str,
        place: str = "",
        figures: Iterable[Figure] = (),
        *,
        quality: Quality = "regular",
        player: str | None = None,
        reserve: bool = False,
    ) -> None:
        self.__attrs_init__(
            name, place, figures=figures, quality=quality, player=player, reserve=reserve
        )

    def __attrs_post_init__(self) -> None:
        if any(figure.out for figure in self.figures):
            raise OptionError("figures must each start with an endurance of at least 1")


@attrs.frozen
class Force:
    """One of the two sides of a scenario.

    Attributes:
        name: The name of the side, which is also its seat in the game.
        half_squads: Its troops, in the order in which they roll for activation.
    """

    name: str = attrs.field(validator=is_name)
    half_squads: tuple[HalfSquad, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(HalfSquad), least=1, most=MAX_HALF_SQUADS // 2)
    )


@attrs.frozen(kw_only=True, repr=False)
class Scenario:
    """The two forces of a firefight, and the ground that they fight over.

    A scenario without `places` is played on a real table, where you measure each distance.

    Attributes:
        name: The title that the game shows.
        description: A sentence or two about the situation. It does not affect play.
        turn_limit: The number of turns. By default it is 8, or 1,000 on a measured table.
        move: The most inches that a half squad may move in one activation.
        modifiers: The names of the tables' modifiers that apply to all fire, such as "night".
        places: Where half squads can stand. Leave them out for a measured table.
        distances: How far apart the places are. Two places that have no distance can neither see
            nor reach each other.
        forces: The two sides.

    Examples:
        >>> allies = "{name: allies, half_squads: [{name: Able, figures: [SMG, rifle]}]}"
        >>> axis = "{name: axis, half_squads: [{name: Anton, figures: [LMG, rifle]}]}"
        >>> loads_scenario(f"forces: [{allies}, {axis}]")
        <Scenario 'Skirmish': allies against axis>
    """

    name: str = attrs.field(default="Skirmish", validator=is_name)
    description: str = attrs.field(default="", validator=validators.is_text)
    move: int = attrs.field(default=12, validator=Whole(0, MAX_INCHES))
    modifiers: tuple[str, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(is_name, most=MAX_ENTRIES)
    )
    places: tuple[Place, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(is_a(Place), most=MAX_PLACES)
    )
    turn_limit: int = attrs.field(
        default=attrs.Factory(_usual_turn_limit, takes_self=True), validator=Whole(1, MAX_TURNS)
    )
    distances: tuple[Distance, ...] = attrs.field(
        default=(), converter=as_tuple, validator=each(is_a(Distance), most=MAX_PLACES**2 // 2)
    )
    forces: tuple[Force, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Force), least=2, most=2)
    )

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "places")
        check_named_lists(self, "forces")
        self._check_distances()
        self._check_half_squads()

    @functools.cached_property
    def _places(self) -> Names[str]:
        return Names.of("place", (place.name for place in self.places))

    def _place(self, name: str, *at: str | int) -> str:
        if not self.places:
            message = f"{quoted(name)} is named as a place, but the scenario has no places"
            raise files.InvalidAt(message, at=at)
        if not name:
            message = "a half squad needs a place, since the scenario has places"
            raise files.InvalidAt(message, at=at)
        try:
            return self._places.option(name)
        except OptionError as error:
            raise files.InvalidAt(str(error), at=at) from None

    def _check_distances(self) -> None:
        if self.places and not self.distances:
            message = "places need distances between them; for a measured table, leave out both"
            raise files.InvalidAt(message, at=("places",))
        pairs = set()
        for index, distance in enumerate(self.distances):
            at = ("distances", index)
            pair = frozenset(self._place(name, *at) for name in distance.between)
            if len(pair) == 1:
                raise files.InvalidAt("a distance needs two different places", at=at)
            if pair in pairs:
                one, other = distance.between
                raise files.InvalidAt(f"{one} to {other} is given twice", at=at)
            pairs.add(pair)

    def _check_half_squads(self) -> None:
        names = set()
        holders: dict[str, int] = {}
        for side, force in enumerate(self.forces):
            if all(half_squad.reserve for half_squad in force.half_squads):
                message = f"{force.name} needs a half squad that is not in reserve"
                raise files.InvalidAt(message, at=("forces", side))
            for index, half_squad in enumerate(force.half_squads):
                at = ("forces", side, "half_squads", index)
                if normalize_name(half_squad.name) in names:
                    message = f"the name {quoted(half_squad.name)} is used twice"
                    raise files.InvalidAt(message, at=at)
                names.add(normalize_name(half_squad.name))
                if not self.places and not half_squad.place:
                    continue
                place = self._place(half_squad.place, *at)
                if not half_squad.reserve and holders.setdefault(place, side) != side:
                    raise files.InvalidAt(f"both forces start at {place}", at=at)

    @functools.cached_property
    def _ways(self) -> dict[str, dict[str, Distance]]:
        names = {normalize_name(each.name): each.name for each in self.places}
        ways: dict[str, dict[str, Distance]] = {name: {} for name in names.values()}
        for distance in sorted(self.distances, key=lambda distance: distance.inches):
            one, other = (names[normalize_name(end)] for end in distance.between)
            ways[one][other] = ways[other][one] = distance
        return ways

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}: {' against '.join(f.name for f in self.forces)}>"


def is_open_ended(scenario: Scenario, turn_limit: int) -> bool:
    """Say whether a game goes on until the players stop it."""
    return not scenario.places and turn_limit == MEASURED_TURN_LIMIT


def ways_from(scenario: Scenario, place: str) -> Mapping[str, Distance]:
    """Give the distances from a place by the name of the other end, nearest first."""
    return scenario._ways.get(place, {})  # noqa: SLF001


def describe_ways(scenario: Scenario, place: str) -> str:
    """List the inches from a place to each one that it can see or reach."""
    ways = ways_from(scenario, place).items()
    return ", ".join(f"{to} {way.inches:g}{'' if way.sight else ' (no sight)'}" for to, way in ways)


def scenario_problems(scenario: Scenario, tables: Tables) -> Iterator[Problem]:
    """List the names that a scenario uses and the tables lack."""
    uses: list[tuple[str, Callable[[str], object], str]] = [
        ("the scenario", tables.modifier, name) for name in scenario.modifiers
    ]
    uses += [(place.name, tables.cover, place.cover) for place in scenario.places if place.cover]
    for half_squad in (one for force in scenario.forces for one in force.half_squads):
        for figure in half_squad.figures:
            uses.append((half_squad.name, tables.weapon, figure.weapon))
            uses += [(half_squad.name, tables.location, name) for name in figure.wounded]
    keys: dict[object, str] = {tables.weapon: "add_weapons", tables.cover: "add_covers"}
    for user, find, name in dict.fromkeys(uses):
        try:
            find(name)
        except OptionError as error:
            hint = f"; a tables file can add it under {keys[find]}" if find in keys else ""
            yield Problem("not-in-tables", f"{user}: in the tables, {error}{hint}")


def _read(text: str, path: files.StrPath | None) -> Scenario:
    return files.loads(Scenario, text, path, functools.partial(with_each_figure, path=path))


_SHIPPED: ShippedFiles[Scenario] = ShippedFiles(
    "surdu_skirmish", ("orchard-farm", "mill-outpost", "tape-measure"), _read
)


def scenario(name: str | None = None) -> Scenario:
    """Give one of the shipped scenarios, which are all our own.

    Args:
        name: "orchard-farm", which is the default, "mill-outpost", or "tape-measure" for a measured
            table.

    Raises:
        OptionError: No shipped scenario has that name.
    """
    return _SHIPPED.load(name)


def scenarios() -> tuple[str, ...]:
    """List the names of the shipped scenarios."""
    return _SHIPPED.names


SCENARIO_FILE = files.FileKind(
    name="surdu-scenario",
    description="the forces and places of a Surdu firefight",
    loads=_read,
    template=_SHIPPED.template,
    shape=Scenario,
    option="scenario",
    problems=lambda loaded: list(scenario_problems(loaded, shipped_tables())),
    examples=_SHIPPED.texts,
)
load_scenario, loads_scenario = files.loaders(
    __name__, "scenario", Scenario, SCENARIO_FILE, note="`Rules` checks it against the tables."
)
