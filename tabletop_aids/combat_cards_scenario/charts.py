"""The base game's charts: distances, modifiers and the table of results."""

import functools
import itertools

import attrs

from tabletop_aids import files
from tabletop_aids.combat_cards_scenario.map.board import MAX_DISTANCE
from tabletop_aids.combat_cards_scenario.source_values import SUBPACKAGE
from tabletop_aids.combat_cards_scenario.terms import BANDS, Band, Deed
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name, one_of

MAX_RESULTS = 20

_BAND = one_of(*BANDS)
_STEPS = Whole(-MAX_RESULTS, MAX_RESULTS)


@attrs.frozen(kw_only=True)
class Distances:
    """The base game's distances, each as a band from "very short" to "very long".

    Attributes:
        cautious_move: How far a Cautious Move goes.
        rapid_move: How far a Rapid Move goes.
        assault: How far a unit may move in an Assault, before it fights.
        issue_orders: How far a leader's orders carry.
        concealment: The greatest distance from which a concealed unit can be shot at.
    """

    cautious_move: Band = attrs.field(validator=_BAND)
    rapid_move: Band = attrs.field(validator=_BAND)
    assault: Band = attrs.field(validator=_BAND)
    issue_orders: Band = attrs.field(validator=_BAND)
    concealment: Band = attrs.field(validator=_BAND)


@attrs.frozen(kw_only=True)
class Modifiers:
    """How many steps each circumstance moves a combat result. Positive is worse for the target.

    Attributes:
        outmatched: For an attack whose level is no greater than the target's protection.
        rear: For a shot that comes from the 90 degrees behind the target.
        cover: For a shot at a unit in woods or a building.
        dug_in: For a shot at a unit that is dug in.
        shaken: For any attack on a shaken unit.
        spotted: For any attack on a unit that Reconnaissance has spotted this turn.
    """

    outmatched: int = attrs.field(validator=_STEPS)
    rear: int = attrs.field(validator=_STEPS)
    cover: int = attrs.field(validator=_STEPS)
    dug_in: int = attrs.field(validator=_STEPS)
    shaken: int = attrs.field(validator=_STEPS)
    spotted: int = attrs.field(validator=_STEPS)


@attrs.frozen
class Result:
    """A combat result, and what it does to the target.

    Attributes:
        name: What the cards call the result.
        shaken: Whether the target becomes shaken, so that it can only Recover.
        fall_back: How far the target moves away from the attacker, if it does.
        eliminated: Whether the target is taken off the table.
    """

    name: str = attrs.field(validator=is_name)
    shaken: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    fall_back: Band | None = attrs.field(default=None, kw_only=True, validator=one_of(*BANDS, None))
    eliminated: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))


@attrs.frozen(kw_only=True, repr=False)
class Charts:
    """The base game's distances, combat modifiers and results.

    Attributes:
        bands: The number of squares in each of the five distances, from very short to very long.
        distances: Which of those bands each move and each situation uses.
        modifiers: How far each circumstance moves a combat result.
        results: The combat results, from the mildest for the target to the worst.
    """

    bands: tuple[int, ...] = attrs.field(
        converter=as_tuple,
        validator=each(Whole(1, MAX_DISTANCE), least=len(BANDS), most=len(BANDS)),
    )
    distances: Distances = attrs.field(validator=is_a(Distances))
    modifiers: Modifiers = attrs.field(validator=is_a(Modifiers))
    results: tuple[Result, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Result), least=1, most=MAX_RESULTS)
    )

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "results")
        if any(near > far for near, far in itertools.pairwise(self.bands)):
            raise files.InvalidAt(
                "each band must be at least as long as the one before it", at="bands"
            )

    def squares(self, band: Band) -> int:
        """Give the number of squares in a distance band.

        Args:
            band: "very short", "short", "medium", "long" or "very long".
        """
        return self.bands[BANDS.index(band)]

    def __repr__(self) -> str:
        return f"<Charts with the results {join_words(result.name for result in self.results)}>"


def move_lengths(charts: Charts) -> dict[Deed, int]:
    """Give the squares that each action with a move goes."""
    return {
        "Cautious Move": charts.squares(charts.distances.cautious_move),
        "Rapid Move": charts.squares(charts.distances.rapid_move),
        "Assault": charts.squares(charts.distances.assault),
    }


def _shipped_text() -> str:
    return files.shipped_text(SUBPACKAGE, "charts.yaml")


@functools.cache
def shipped_charts() -> Charts:
    """Give the stand-in charts."""
    return loads_charts(_shipped_text())


CHARTS_FILE = files.FileKind(
    name="combat-cards-charts",
    description="the distances, modifiers and result table of Combat Cards",
    loads=functools.partial(files.loads, Charts),
    template=_shipped_text,
    shape=Charts,
    option="charts",
)
load_charts, loads_charts = files.loaders(__name__, "charts", Charts, CHARTS_FILE)
