"""A position as people write it: its shape, and checking one against the rules."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from tabletop_aids import kit
from tabletop_aids.errors import TabletopError
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.numbers import MAX_NUMBER
from tabletop_aids.kernel.validators import Whole, each
from tabletop_aids.kit.positions import impossible, spelled
from tabletop_aids.meeting_engagement_builder.army.roster import MAX_POINTS, Roster, army_problems
from tabletop_aids.meeting_engagement_builder.army.units import unit_names
from tabletop_aids.meeting_engagement_builder.options import Options
from tabletop_aids.meeting_engagement_builder.pregame.drafts import Operations, ranked
from tabletop_aids.meeting_engagement_builder.pregame.forms import Form
from tabletop_aids.meeting_engagement_builder.scenario import FIRST_END_ROLL, LAST_ROUND, Nation
from tabletop_aids.meeting_engagement_builder.view import Entries

_TOTAL = Whole(0, 1_000_000)


@attrs.frozen(kw_only=True)
class Side(kit.Position):
    """One nation's part of a `Position`. The score can be kept without its forms.

    Attributes:
        victory_points: Its score.
        command: The command that it has to spend.
        bid: The command on its initiative card.
        holds: The objectives that it holds.
        units: The army that it bought.
        decks: All six Strategy decks as it ranked them, the highest priority first.
        remove: The three Operations cards that it chose to remove.
        want: The Operations cards that it asked for.
        give: The Operations cards that it chose for its opponent.
    """

    victory_points: int = attrs.field(default=0, validator=_TOTAL)
    command: int = attrs.field(default=0, validator=_TOTAL)
    bid: int = attrs.field(default=0, validator=_TOTAL)
    holds: tuple[str, ...] = ()
    units: Mapping[str, int] = FrozenMap({})
    decks: tuple[str, ...] = ()
    remove: tuple[str | int, ...] = ()
    want: tuple[str | int, ...] = ()
    give: tuple[str | int, ...] = ()


@attrs.frozen(kw_only=True)
class Position(kit.Position):
    """A moment after both forms were shown, to start from with `Rules(position=...)`.

    Attributes:
        to_act: The side that is to act.
        turn: The number of the round.
        phase: How far the round has come. At "spending", its objectives have paid.
        initiative: The side that has the initiative, if it is not the one to act.
        american: The Americans' totals, objectives and forms.
        german: The Germans' totals, objectives and forms.
        build_points: The budget, if the armies are to be checked against one.
        side_a: The nation that started on Side A.
        first: The side that had the initiative in the first round, if it no longer has it.
        taken: The objectives that have changed hands this round.
        rolls: The dice so far. They are only a record, and decide nothing.
        victory_point_price: What the side that is spending pays, if house rules have settled it.
    """

    to_act: Nation
    turn: int = attrs.field(default=1, validator=Whole(1, LAST_ROUND))
    phase: Literal["action", "spending", "status"] = "action"
    initiative: Nation | None = None
    american: Side = Side()
    german: Side = Side()
    build_points: int | None = attrs.field(
        default=None, validator=Whole(0, MAX_POINTS, optional=True)
    )
    side_a: Nation | None = None
    first: Nation | None = None
    taken: tuple[str, ...] = ()
    rolls: tuple[int, ...] = attrs.field(default=(), validator=each(Whole(1, 6)))
    victory_point_price: int | None = attrs.field(
        default=None, validator=Whole(1, MAX_NUMBER, optional=True)
    )


def position_after(forms: Iterable[Form], build_points: int, initiative: Nation) -> Position:
    """Give the start of the first round, for both sides' forms."""
    sides: dict[str, Any] = {
        f.roster.nation: Side(units=f.roster.units, decks=f.decks, **attrs.asdict(f.operations))
        for f in forms
    }
    return Position(to_act=initiative, build_points=build_points, **sides)


def check_moment(position: Position, options: Options) -> None:
    """Refuse a position whose fields disagree with each other, or with the options."""
    if position.phase != "spending" and position.initiative not in (None, position.to_act):
        raise impossible("to_act", f"the side with the initiative ends the {position.phase} phase")
    if position.phase == "status" and position.turn < FIRST_END_ROLL:
        raise impossible("phase", f"there is no status phase before round {FIRST_END_ROLL}")
    if position.phase == "action" and position.taken:
        raise impossible("taken", "objectives change hands only after the action phase")
    if position.phase != "spending" and position.victory_point_price:
        raise impossible("victory_point_price", "it is settled only in the spending phase")
    if len({position.build_points, options.build_points} - {None}) > 1:
        raise impossible("build_points", f"the rules fix them at {options.build_points}")
    if bool(position.american.decks) != bool(position.german.decks):
        lacking = "german" if position.american.decks else "american"
        raise impossible(f"{lacking}.decks", "give both sides' decks and cards, or neither's")


def entries_of(side: Side, seat: str, options: Options, budget: int | None) -> Entries:
    """Check a side's forms, and spell them out."""
    field, units = f"{seat}.units", dict[str, int]()
    for name, count in side.units.items():
        unit = spelled(field, unit_names(options.prices), name)
        units[unit] = units.get(unit, 0) + count
    try:
        roster = Roster(seat, units, prices=options.prices)
        points = roster.cost if budget is None else budget
        for problem in army_problems(roster, points, options.free_bases):
            raise TabletopError(problem.message)
        army = Entries(FrozenMap((name, n) for name, n in units.items() if n), roster.cost)
        if not (side.decks or side.remove or side.want or side.give):
            return army
        field = f"{seat}.decks"
        army = army._replace(decks=ranked(side.decks))
        field = seat
        cards = Operations(remove=side.remove, want=side.want, give=side.give)
    except TabletopError as error:
        raise impossible(field, str(error)) from None
    return army._replace(remove=cards.remove, want=cards.want, give=cards.give)
