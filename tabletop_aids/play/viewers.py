"""Who is asking: a seat, a spectator or the referee."""

import enum
from typing import Final, TypeAlias

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.contract import AnyRules, seat_named


class Referee(enum.Enum):
    """The type of `REFEREE`. It is not text, so that no name in a request can stand for it."""

    REFEREE = "referee"

    def __repr__(self) -> str:
        return "REFEREE"


REFEREE: Final = Referee.REFEREE
"""Stands in place of a seat for whoever may know everything, and may act for anybody."""

Viewer: TypeAlias = str | Referee | None


def seat_to_act_for(rules: AnyRules, viewer: Viewer) -> str | None:
    """Give the seat for which a viewer acts, or `None` if that is whoever is to act."""
    if viewer is None and rules.hidden:
        raise spectator_error()
    if viewer is None or viewer is REFEREE:
        return None
    return viewer if viewer in rules.seats else seat_named(rules, viewer)


def spectator_error() -> IllegalAction:
    return IllegalAction("spectator", "a spectator can only watch")


def viewer_key(viewer: Viewer) -> str:
    """Name a viewer in a file, where a seat that is called `referee` must not be taken for one."""
    if viewer is None:
        return "spectator"
    return "referee" if viewer is REFEREE else f"seat {viewer}"
