"""The fixed words, and a figure: whether it can fire, and what a hit does to it."""

import functools
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import attrs

from tabletop_aids.kernel.names import join_words, normalize_name
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name
from tabletop_aids.surdu_skirmish.tables import (
    MAX_ENTRIES,
    Tables,
    Weapon,
    Wound,
    as_wound,
    tables_or_shipped,
)

Phase: TypeAlias = Literal["roll", "draw", "act", "measure", "flip", "over"]
Quality: TypeAlias = Literal["green", "regular", "elite"]

QUALITIES: tuple[Quality, ...] = ("green", "regular", "elite")
END = "end"  # the name of the activation card that ends a turn

WhyCannotFire: TypeAlias = Literal["out", "stunned", "out-of-range"]

CM_PER_INCH = 2.5  # our ruling, which keeps the range bands round
MAX_FIGURES = 20
MAX_ENDURANCE = 100
_CACHE_SIZE = 4096  # checking a new figure costs more than all else in a hit

OMIT_DEFAULT = {"omit_default": True}
COSTS = {Wound.INCAPACITATE: 3, Wound.WOUND: 1, Wound.WOUND_MINUS: 1, Wound.STUN: 0}


def length(inches: float, centimetres: bool = False) -> str:
    if centimetres:
        return f"{inches * CM_PER_INCH:g} cm"
    return "1 inch" if inches == 1 else f"{inches:g} inches"


@attrs.frozen
class Figure:
    """One soldier. A figure never changes: `after` and `recovered` give a new one.

    Attributes:
        weapon: The name of a weapon in the tables, such as "rifle" or "LMG".
        name: What reports call the figure. Without a name, they use its number.
        endurance: How much more harm the figure can take. At 0 it is out of the game. The default
            of 3 is our stand-in.
        wounded: The body parts where it has been wounded. A wound(-) to one of them has no effect.
        stunned: Whether it has ducked back, which by our ruling costs it its next activation.

    Examples:
        >>> figure = Figure("LMG").after("wound", "arm")
        >>> figure.endurance, figure.wounded
        (2, ('arm',))
        >>> figure.after("incapacitate", "head").out
        True
    """

    weapon: str = attrs.field(default="rifle", validator=is_name)
    name: str | None = attrs.field(
        default=None, kw_only=True, validator=attrs.validators.optional(is_name)
    )
    endurance: int = attrs.field(default=3, kw_only=True, validator=Whole(0, MAX_ENDURANCE))
    wounded: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=as_tuple, validator=each(is_name, most=MAX_ENTRIES)
    )
    stunned: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))

    @staticmethod
    def from_text(weapon: str) -> "Figure":
        """Make an unhurt figure, as when a file gives only its weapon.

        Args:
            weapon: The name of the weapon that it carries.
        """
        return Figure(weapon)

    @property
    def out(self) -> bool:
        """Whether the figure is out of the game."""
        return self.endurance == 0

    def after(self, wound: Wound | str, location: str, *, tables: Tables | None = None) -> "Figure":
        """Give the figure as it is after a hit.

        Args:
            wound: What the hit does, once cover has been allowed for: "incapacitate", "wound",
                "wound(-)" or "stun".
            location: The body part that is hit.
            tables: The tables that list the body parts. By default, our stand-ins.

        Raises:
            OptionError: The wound or the location is unknown.
        """
        return apply_wound(self, as_wound(wound), tables_or_shipped(tables).location(location))

    def recovered(self) -> "Figure":
        """Give the figure as it is after its next activation, which ends a stun."""
        return _unstunned(self) if self.stunned else self


@functools.lru_cache(_CACHE_SIZE)
def _unstunned(figure: Figure) -> Figure:
    return attrs.evolve(figure, stunned=False)


@functools.lru_cache(_CACHE_SIZE)
def apply_wound(figure: Figure, wound: Wound, location: str) -> Figure:
    """Do as `Figure.after` does, with values that are known to be sound."""
    fresh = normalize_name(location) not in map(normalize_name, figure.wounded)
    if figure.out or (wound is Wound.WOUND_MINUS and not fresh):
        return figure
    if wound is Wound.STUN:
        return attrs.evolve(figure, stunned=True)
    endurance = max(0, figure.endurance - COSTS[wound])
    wounded = (*figure.wounded, location) if fresh else figure.wounded
    stunned = figure.stunned and endurance > 0
    return attrs.evolve(figure, endurance=endurance, wounded=wounded, stunned=stunned)


def why_cannot_fire(figure: Figure, weapon: Weapon, distance: float) -> WhyCannotFire | None:
    if not figure.endurance:
        return "out"
    if figure.stunned:
        return "stunned"
    return "out-of-range" if distance > weapon.ranges[-1] else None


def standing(figures: Iterable[Figure]) -> list[int]:
    """Give the indexes of the figures that are not out."""
    return [index for index, figure in enumerate(figures) if figure.endurance]


def stunned_numbers(figures: Iterable[Figure]) -> tuple[int, ...]:
    return tuple(number for number, figure in enumerate(figures, 1) if figure.stunned)


def figure_name(figure: Figure, index: int, noun: str = "figure") -> str:
    """Name a figure in a sentence: by its name, or else by its number, from 1."""
    return figure.name or f"{noun} {index + 1}"


def figure_label(figure: Figure, index: int) -> str:
    """Label a figure in a table: its number, from 1, and then its name if it has one."""
    return f"{index + 1} {figure.name or ''}".strip()


def numbered(figures: Sequence[int]) -> str:
    """Write "figure 2", or "figures 2 and 3"."""
    return f"{'figure' if len(figures) == 1 else 'figures'} {join_words(figures)}"
