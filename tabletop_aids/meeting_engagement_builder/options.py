"""The options, and the actions, decisions and rolls that are built once for all games."""

from collections.abc import Iterator
from typing import Literal

import attrs

from tabletop_aids.errors import NotationError, quoted
from tabletop_aids.kernel.names import AmbiguousName, Names, join_words, nearest
from tabletop_aids.kernel.pending import Chance, Decision
from tabletop_aids.kernel.source import Source
from tabletop_aids.kernel.turns import decisions
from tabletop_aids.kernel.validators import Whole, as_tuple, is_a, one_of
from tabletop_aids.meeting_engagement_builder import actions, scenario
from tabletop_aids.meeting_engagement_builder.army import roster, units
from tabletop_aids.meeting_engagement_builder.army.units import Prices
from tabletop_aids.meeting_engagement_builder.scenario import SEATS, UNCHANGED, Objective

MAX_AT_ONCE = 30
MAX_RECORDED = 10

DECISIONS = dict(zip(SEATS, decisions(SEATS), strict=True))
BOTH = Decision(SEATS)
SIDES_ROLL = Chance("die", None, "sides; odd puts the Americans on Side A")
INITIATIVE_ROLL = Chance("die", None, "initiative; odd gives it to the Americans")
POINTS_ROLL = Chance("die", None, "Build Points")
END_ROLLS = {seat: Chance("die", seat, "the end of the game") for seat in SEATS}
CONTROL = Chance("control", None, "each objective that changed hands")

DONE = actions.Done()
_AMOUNTS = range(1, MAX_AT_ONCE + 1)
BUYS = [actions.Buy(points) for points in _AMOUNTS]
SPENDS = [[actions.Spend(command, on) for command in _AMOUNTS] for on in scenario.PURPOSES]
RECORDS = [
    actions.Record(seat, tally, sign * change)
    for seat in SEATS
    for tally in scenario.TALLIES
    for sign in (1, -1)
    for change in range(1, MAX_RECORDED + 1)
]


@attrs.frozen(kw_only=True)
class Options:
    """The fields that `Rules` inherits."""

    prices: Prices = attrs.field(factory=units.shipped_prices, validator=is_a(Prices))
    objectives: tuple[Objective, ...] = attrs.field(
        factory=scenario.shipped_objectives, converter=as_tuple, validator=scenario.are_objectives
    )
    share: bool = attrs.field(default=False, validator=is_a(bool))
    build_points: int | None = attrs.field(
        default=None, validator=Whole(0, roster.MAX_POINTS, optional=True)
    )
    free_bases: int = attrs.field(
        default=roster.FREE_BASES, validator=Whole(0, roster.MAX_FREE_BASES)
    )
    victory_paid: Literal["every_round", "at_end"] = attrs.field(
        default="every_round", validator=one_of("every_round", "at_end")
    )


class Lookups:
    """The tables that are worked out once from a ruleset's `options`."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.units = units.units_by_nation(options.prices)
        self.adds = {
            seat: [
                (unit, [actions.Add(unit.name, count) for count in range(1, unit.limit + 1)])
                for unit in options.prices.of(seat)
            ]
            for seat in SEATS
        }
        self.ranks = [actions.Rank(deck) for deck in scenario.deck_names()]
        self.removals = [actions.Remove(card) for card in scenario.card_names()]
        self.wishes: list[actions.Want | actions.Give] = [
            wish(card) for wish in (actions.Want, actions.Give) for card in scenario.card_names()
        ]
        self.objectives = options.objectives + scenario.OWN_MARKERS
        self.objective_names = [objective.name for objective in self.objectives]
        self.takings = {
            scenario.taking(seat, objective): (seat, index)
            for index, objective in enumerate(self.objectives)
            for seat in SEATS
        }
        targets = {name: self.objectives[at].name for name, (_, at) in self.takings.items()}
        ask = f"Report {{reason}}. When there are no more, choose {UNCHANGED}."
        control = Source("control", "table", question=ask, targets=targets)
        self.sources = Source("die", "die"), control
        self.report_names = Names.of("report", (UNCHANGED, *self.takings))

    def all_actions(self) -> Iterator[actions.Action]:
        """Give every action that could ever be legal."""
        yield from (add for seat in SEATS for _, adds in self.adds[seat] for add in adds)
        yield from (*self.ranks, *self.removals, *self.wishes, DONE, *BUYS, *RECORDS)
        yield from map(actions.RecordInitiative, SEATS)
        yield from (spend for spends in SPENDS for spend in spends)
        yield from (actions.Drop(unit) for unit in self.units[SEATS[0]])

    def read_report(self, text: str) -> str:
        """Spell out a report of control, or raise a `NotationError`."""
        try:
            return self.report_names[text]
        except AmbiguousName:
            raise
        except NotationError as error:
            # A near miss such as "german loses Farm" means the opposite of what it resembles.
            side, *rest = text.lower().split() or [""]
            misspelled = side != "nobody" and (not rest or nearest(rest[0], ["takes", "took"]))
            unknown = f"there is no report {quoted(text)}"
            if misspelled and error.suggestions:
                raise NotationError(unknown, error.suggestions) from None
            raise NotationError(
                f"{unknown}. Type `american takes NAME` or `german takes NAME` for "
                f"{join_words(self.objective_names, 'or')}, and `{UNCHANGED}` to finish. "
                "An objective stays held until the other side takes it. To leave one with no "
                "holder, `undo` back to the Action Phase and type `adjust nobody holds NAME`"
            ) from None
