"""A position as people write it: laying one out, and writing down the present one."""

from collections.abc import Mapping
from typing import Literal

import attrs

from tabletop_aids import kit
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, each
from tabletop_aids.kit.positions import Layout, impossible, spelled
from tabletop_aids.surdu_skirmish import units
from tabletop_aids.surdu_skirmish.legality import Board
from tabletop_aids.surdu_skirmish.units import END, MAX_ENDURANCE, OMIT_DEFAULT, standing


@attrs.frozen(kw_only=True)
class Standing(kit.Position):
    """One half squad's part of a `Position`. What you leave out is as the scenario has it.

    Attributes:
        endurance: What each of its figures has left, in number order. A figure at 0 is out.
        wounded: The body parts that are wounded, by the figure's number.
        stunned: The numbers of the figures that are stunned.
        place: Where it is, in a scenario with places.
        moving: Whether its last activation was a move.
        roll: What it rolled for this turn. Without one, it rolls now.
        reserve: Whether it has yet to arrive.
    """

    endurance: tuple[int, ...] = attrs.field(default=(), validator=each(Whole(0, MAX_ENDURANCE)))
    wounded: Mapping[int, tuple[str, ...]] = FrozenMap({})
    stunned: tuple[int, ...] | None = None
    place: str | None = None
    moving: bool = False
    roll: int | None = attrs.field(default=None, validator=Whole(1, 6, optional=True))
    reserve: bool | None = attrs.field(default=None, metadata=OMIT_DEFAULT)


@attrs.frozen(kw_only=True)
class Position(kit.Position):
    """A moment in a scenario's firefight, to start from with `Rules(position=...)`.

    Attributes:
        half_squads: How the half squads stand, by name. The others are as the scenario has them.
        turn: The number of the turn.
        to_act: The half squad that is about to act. Without one, an activation card is drawn.
        waiting: The half squads that act after it on the same card, in order.
        drawn: The activation cards that have been drawn this turn, such as "4" or "4 elite".
        flipped: The numbers on the action cards that have been flipped since the last reshuffle.
            The entry "..." stands for cards that nobody noted.
    """

    half_squads: Mapping[str, Standing] = FrozenMap({})
    turn: int = attrs.field(default=1, validator=Whole(1, MAX_TURNS))
    to_act: str | None = None
    waiting: tuple[str, ...] = ()
    drawn: tuple[int | str, ...] = ()
    flipped: tuple[int | Literal["..."], ...] = ("...",)


def lay_out(board: Board, position: Position) -> None:
    """Set a new board to a position, with the half squad that is to act first in `waiting`."""
    lookups, board.turn = board.lookups, position.turn
    if board.turn > lookups.turn_limit:
        raise impossible("turn", f"the game is already over: its last turn is {lookups.turn_limit}")
    given = _indexes(board, [("half_squads", name) for name in position.half_squads])
    for at, written in zip(given, position.half_squads.values(), strict=True):
        _stand(board, at, written, f"half_squads.{lookups.names[at]}")
    for at in given:
        on_map = board.left[at] and not lookups.measured
        if on_map and (refusal := board.why_not_at(at, board.places[at])):
            raise impossible(f"half_squads.{lookups.names[at]}.place", str(refusal))
    for seat, side in zip(lookups.seats, lookups.sides, strict=True):
        if not any(board.left[at] for at in side):
            raise impossible(
                "half_squads", f"the game is already over: {seat} has no figure in play"
            )

    if position.to_act is not None:
        names = [("to_act", position.to_act), *(("waiting", name) for name in position.waiting)]
        board.waiting = _indexes(board, names)
        if not board.can_act(board.waiting[0]):
            raise impossible(
                "to_act", "every figure of that half squad is out, stunned or in reserve"
            )
        if len({board.numbers[at] for at in board.waiting} - {None}) > 1:
            raise impossible("waiting", "half squads that act on one card must have the same roll")
    elif position.waiting:
        raise impossible("waiting", "give to_act too, to say who acts before them")

    board.action.reshuffle()
    action, activation = Layout(board.action, "action card"), Layout(board.activation)
    action.discard("flipped", [str(card) for card in position.flipped])
    activation.discard("drawn", [str(card) for card in position.drawn])
    board.action, board.activation = action.pile(), activation.pile()
    board.action.restock()
    if END in board.activation.named(board.activation.discards):
        raise impossible("drawn", "the end card ends a turn, so write down the start of the next")


def _indexes(board: Board, names: list[tuple[str, str]]) -> list[int]:
    found: list[int] = []
    for field, text in names:
        name = spelled(field, board.lookups.half_squad_names, text)
        if (at := board.lookups.half_squad_at[name]) in found:
            raise impossible(field, f"{name} is named twice")
        found.append(at)
    return found


def _stand(board: Board, at: int, written: Standing, field: str) -> None:
    lookups, before = board.lookups, board.figures[at]
    endurance = written.endurance or [figure.endurance for figure in before]
    if len(endurance) != len(before):
        size = pluralize(len(before), "figure")
        raise impossible(f"{field}.endurance", f"give a number for each of its {size}")
    for key, numbers in (("wounded", written.wounded), ("stunned", written.stunned or ())):
        for number in numbers:
            if refusal := board.why_no_figure(at, number):
                raise impossible(f"{field}.{key}", str(refusal))
    stunned = units.stunned_numbers(before) if written.stunned is None else written.stunned
    locations, figures = Names.of("location", lookups.options.tables.locations), []
    for number, (figure, left) in enumerate(zip(before, endurance, strict=True), 1):
        if (parts := written.wounded.get(number)) is not None:
            wounded = (spelled(f"{field}.wounded", locations, part) for part in parts)
            figure = attrs.evolve(figure, wounded=tuple(dict.fromkeys(wounded)))
        figures.append(attrs.evolve(figure, endurance=left, stunned=left > 0 and number in stunned))
    if written.reserve is not None:
        board.reserves = board.reserves | {at} if written.reserve else board.reserves - {at}
    board.figures[at] = tuple(figures)
    board.left[at] = 0 if at in board.reserves else len(standing(figures))
    board.moving[at], board.numbers[at] = written.moving, written.roll
    if written.place is not None:
        if lookups.measured:
            raise impossible(f"{field}.place", "this scenario has no places")
        name = spelled(f"{field}.place", lookups.place_names, written.place)
        board.places[at] = lookups.place_at[name]


def position_of(board: Board) -> Position:
    """Write down a board at the start of an activation."""
    lookups, names, action = board.lookups, board.lookups.names, board.action
    if board.declared or not board.can_act(board.active):
        raise IllegalAction("no-position", f"finish {names[board.active]}'s activation first")
    half_squads = {}
    for at, figures in enumerate(board.figures):
        if board.left[at] and board.numbers[at] is None:  # an adjustment has brought it back
            raise IllegalAction("no-position", f"{names[at]} has no roll, so finish the turn first")
        start, reserve = lookups.half_squads[at].figures, at in board.reserves
        stunned = units.stunned_numbers(figures)
        pairs = enumerate(zip(figures, start, strict=True), 1)
        wounded = {n: now.wounded for n, (now, was) in pairs if now.wounded != was.wounded}
        half_squads[names[at]] = Standing(
            endurance=tuple(figure.endurance for figure in figures),
            wounded=FrozenMap(wounded),
            stunned=None if stunned == units.stunned_numbers(start) else stunned,
            place=lookups.places[board.places[at]] or None,
            moving=board.moving[at],
            roll=board.numbers[at],
            reserve=None if reserve == lookups.half_squads[at].reserve else reserve,
        )
    flipped = tuple(map(int, action.named(sorted(action.discards))))
    return Position(
        half_squads=FrozenMap(half_squads),
        turn=board.turn,
        to_act=names[board.active],
        waiting=tuple(names[at] for at in board.waiting),
        drawn=board.activation.named(sorted(board.activation.discards)),
        flipped=("...", *flipped) if action.unnamed.uncounted else flipped,
    )
