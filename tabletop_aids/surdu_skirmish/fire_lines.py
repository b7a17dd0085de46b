"""A whole volley on one line, such as `fire at Anton 17.5 wall`, as the steps it stands for."""

import attrs

from tabletop_aids.errors import IllegalAction, NotationError, quoted
from tabletop_aids.kernel.names import join_words
from tabletop_aids.surdu_skirmish.actions import VERBS, Action, Declare, Fire, Words
from tabletop_aids.surdu_skirmish.legality import FIRE, Board
from tabletop_aids.surdu_skirmish.measurements import as_distance, read_distance

_USAGE = "fire at Anton, or fire 1,2 at Anton and 3-5 at Bruno"
_MEASURED_USAGE = "fire at Anton 17.5 wall, or fire 1,2 at Anton 10 and 3-5 at Bruno 22 trees smoke"


@attrs.frozen
class _Order:
    """One target of a line. With no `figures`, it is for all the others that can fire."""

    figures: list[int]
    target: str
    distance: str | None = None
    cover: str = ""
    by_figure: bool = False


def expand(state: Board, text: str) -> list[Action | str] | None:
    """Give the steps of a line of fire, or `None` if the text is something else."""
    words = Words(text, _MEASURED_USAGE if state.lookups.measured else _USAGE)
    try:
        if len(words.left) < 2 or words.name(VERBS) != Fire.tag:
            return None
    except NotationError:  # it may be a house rule's move
        return None
    orders = [_read_order(state, words)]
    while words.skip("and"):
        orders.append(_read_order(state, words))
    words.finish()

    taken = {index + 1 for index in state.declared}.union(*(order.figures for order in orders))
    declarations: list[Action] = []
    for order in orders:
        if sum(other.target == order.target for other in orders) > 1:
            raise NotationError(f"name {order.target} once, with all the figures that fire at it")
        figures = _firing(state, order, taken)
        declarations += [Declare(figure, order.target) for figure in figures]
        taken.update(figures)
    return [*declarations, FIRE, *_measurements(state, orders)]


def _read_order(state: Board, words: Words) -> _Order:
    lookups = state.lookups
    figures = words.figures_before("at")
    if not figures:
        words.skip("at")
    target = words.name(lookups.half_squad_names)
    if not words.left or words.comes("and"):
        return _Order(figures, target)
    if not lookups.measured:
        raise NotationError(
            f"leave out {quoted(' '.join(words.left))}: in this scenario, the places give the "
            "distance and the cover"
        )
    distance, notation = read_distance(words, lookups.options.centimetres), lookups.cover_notation
    answer = notation.read(words, len(state.figures[lookups.half_squad_at[target]]))
    if not answer.by_figure:
        answer.cover = answer.cover or notation.open
    return _Order(figures, target, distance, notation.write(answer), answer.by_figure)


def _firing(state: Board, order: _Order, taken: set[int]) -> list[int]:
    """Give the figures to declare for an order, and refuse an order that would fire no shot."""
    lookups, active = state.lookups, state.active
    target = lookups.half_squad_at[order.target]
    if refusal := state.why_not_target(target):
        raise refusal
    free = [number for number in range(1, len(state.figures[active]) + 1) if number not in taken]
    seat = lookups.seats[lookups.side[active]]
    refusals = {n: state.why_not(seat, Declare(n, order.target)) for n in order.figures or free}
    figures = [number for number, refusal in refusals.items() if refusal is None]
    aiming = figures + [index + 1 for index, aim in state.declared.items() if aim == target]
    if order.distance is not None:
        # One that falls short is declared all the same, and fires if the distance is corrected.
        distance = as_distance(order.distance)
        refusals |= {n: state.why_out_of_range(n, target, distance) for n in aiming}
    for number in order.figures:
        if refusal := refusals[number]:
            raise refusal
    if all(refusals.get(number) for number in aiming):
        raise _nobody_fires(state, order, [each for each in refusals.values() if each])
    return figures


def _nobody_fires(state: Board, order: _Order, refusals: list[IllegalAction]) -> IllegalAction:
    nobody = f"no figure of {state.lookups.names[state.active]}"
    if not any(refusal.rule == "out-of-range" for refusal in refusals):
        why = join_words(refusals) if refusals else "each has another target"
        return IllegalAction("no-shots", f"{nobody} can fire at {order.target}: {why}")
    far = "too far" if order.distance is None else state.length(as_distance(order.distance))
    return IllegalAction(
        "out-of-range", f"{order.target} is {far} away: {nobody} that is able to fire has the range"
    )


def _measurements(state: Board, orders: list[_Order]) -> list[str]:
    """Give the distances and covers in the order that the game asks for them."""
    by_target = {order.target: order for order in orders}
    earlier = (state.lookups.names[target] for target in state.declared.values())
    answers: list[str] = []
    unfinished = None
    for target in dict.fromkeys([*earlier, *by_target]):
        order = by_target.get(target)
        if order is None or order.distance is None:
            unfinished = unfinished or target
        elif unfinished:
            raise NotationError(f"give the distance and the cover of {unfinished} as well")
        else:
            answers += [order.distance, order.cover]
            unfinished = target if order.by_figure else None
    return answers
