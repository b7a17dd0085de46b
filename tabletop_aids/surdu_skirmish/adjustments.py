"""The game-master's overrides: a figure's endurance or stun, and a half squad's fate or place."""

import re
from typing import NamedTuple

import attrs

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.names import Names
from tabletop_aids.surdu_skirmish.actions import Words, written
from tabletop_aids.surdu_skirmish.legality import Board
from tabletop_aids.surdu_skirmish.options import Lookups
from tabletop_aids.surdu_skirmish.units import MAX_ENDURANCE, Figure, standing

_FORMS = (
    "HALF_SQUAD FIGURE endurance NUMBER",
    "HALF_SQUAD FIGURE stunned",
    "HALF_SQUAD FIGURE recovered",
    "HALF_SQUAD eliminated",
)

_USAGE = "an adjustment such as Anton 2 endurance 1, Anton 2 stunned or Anton eliminated"
_NUMBER = re.compile(r"[0-9]{1,9}")
_FOR_A_FIGURE = Names.of("adjustment of a figure", ("endurance", "stunned", "recovered"))
_FOR_A_HALF_SQUAD = Names.of("adjustment of a half squad", ("eliminated", "moved", "arrives"))


class Adjustment(NamedTuple):
    """How a half squad is to stand, and the text for the log."""

    half_squad: int
    figures: tuple[Figure, ...]
    place: int
    moving: bool
    text: str


def forms(lookups: Lookups) -> tuple[str, ...]:
    if lookups.measured:
        return (*_FORMS, "HALF_SQUAD moved", "HALF_SQUAD arrives")
    return (*_FORMS, "HALF_SQUAD moved to PLACE", "HALF_SQUAD arrives at PLACE")


def checked_adjustment(state: Board, text: str) -> Adjustment:
    """Read an adjustment and check that it can be made now. The state stays as it is."""
    lookups, words = state.lookups, Words(text, _USAGE)
    name = words.name(lookups.half_squad_names)
    at = lookups.half_squad_at[name]
    figures, place, moving = state.figures[at], state.places[at], state.moving[at]
    words.skip("figure")
    if number := words.match(_NUMBER):
        if refusal := state.why_no_figure(at, int(number[0])):
            raise refusal
        index = int(number[0]) - 1
        figure, change = _changed_figure(words, figures[index], f"figure {index + 1} of {name}")
        figures = (*figures[:index], figure, *figures[index + 1 :])
        change = f"{index + 1} {change}"
    elif (change := words.name(_FOR_A_HALF_SQUAD)) == "eliminated":
        figures = tuple(_with_endurance(figure, 0) for figure in figures)
    elif lookups.measured:
        moving = moving or change == "moved"
    elif change == "moved" or words.left:
        words.skip("to", "at")
        to = words.name(lookups.place_names)
        place, verb = lookups.place_at[to], "moved to" if change == "moved" else "arrives at"
        change = f"{verb} {written(to, lookups.place_names)}"
    words.finish()
    arrives = change.startswith("arrives")
    if arrives and at not in state.reserves:
        raise IllegalAction("not-in-reserve", f"{name} is not in reserve")
    if at in state.reserves and not arrives:
        raise IllegalAction("in-reserve", f"{name} is in reserve, and must arrive first")
    if not number and not standing(state.figures[at]):
        raise IllegalAction("target-out", f"{name} has no figure left")
    if not lookups.measured and standing(figures) and (refusal := state.why_not_at(at, place)):
        raise refusal
    logged = f"{written(name, lookups.half_squad_names)} {change}"
    adjustment = Adjustment(at, figures, place, moving, logged)
    if _wrecks_volley(state, adjustment) and not ends_game(state, adjustment):
        raise IllegalAction(
            "must-fire",
            f"that would change the shots that {lookups.names[state.active]} has declared: "
            "fire first, or undo the declarations",
        )
    return adjustment


def ends_game(state: Board, adjustment: Adjustment) -> bool:
    """Say whether an adjustment leaves a side without a figure."""
    at, lookups = adjustment.half_squad, state.lookups
    others = (state.left[other] for other in lookups.sides[lookups.side[at]] if other != at)
    return not standing(adjustment.figures) and not any(others)


def _changed_figure(words: Words, figure: Figure, who: str) -> tuple[Figure, str]:
    ducks = words.skip("duck", "ducks", "ducked")
    if ducks and not words.skip("back"):
        raise words.expected("'back'")
    change = "stunned" if ducks or words.skip("stun") else words.name(_FOR_A_FIGURE)
    if change == "endurance":
        number = words.match(_NUMBER)
        if number is None:
            raise words.expected("the new endurance")
        if (endurance := int(number[0])) > MAX_ENDURANCE:
            raise IllegalAction("too-large", f"endurance is {MAX_ENDURANCE} at most")
        return _with_endurance(figure, endurance), f"endurance {endurance}"
    if figure.out:
        raise IllegalAction("figure-out", f"{who} is out; set its endurance first to bring it back")
    return attrs.evolve(figure, stunned=change == "stunned"), change


def _with_endurance(figure: Figure, endurance: int) -> Figure:
    return attrs.evolve(figure, endurance=endurance, stunned=figure.stunned and endurance > 0)


def _wrecks_volley(state: Board, adjustment: Adjustment) -> bool:
    """Say whether a shot that is declared would lose its firer, its target or its range."""
    at, figures = adjustment.half_squad, adjustment.figures
    moved = adjustment.place != state.places[at]
    if at == state.active:
        return any(moved or figures[i].out or figures[i].stunned for i in state.declared)
    return at in state.declared.values() and (moved or not standing(figures))
