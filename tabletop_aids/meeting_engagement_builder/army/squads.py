"""Fitting figures and specialties onto squad bases."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from tabletop_aids.display import Table
from tabletop_aids.errors import Problem
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import as_tuple, each, is_a, is_name
from tabletop_aids.meeting_engagement_builder.army.units import Unit

HOLES = 4
HOLES_TAKEN = {"figure": 1, "crew": 2}
MAX_SQUADS = 1000


@attrs.frozen
class Squad:
    """What stands on one squad base. Iterating over it gives the figures, then the specialty.

    Attributes:
        figures: The names of the figures and crews in its four holes. A crew takes two holes, and
            is listed once.
        specialty: The name of its specialty token, or `None` if it has none.
    """

    figures: tuple[str, ...] = attrs.field(converter=as_tuple, validator=each(is_name))
    specialty: str | None = attrs.field(default=None, validator=is_a(str, optional=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures if self.specialty is None else (*self.figures, self.specialty))


class Load(NamedTuple):
    """The totals that decide whether an army fits its bases."""

    holes: int
    crews: int
    specialties: int
    extra_bases: int


def load_of(counts: Mapping[str, int], units: Mapping[str, Unit]) -> Load:
    """Add up an army by kind."""
    totals = {"figure": 0, "crew": 0, "specialty": 0, "vehicle": 0, "base": 0}
    for name, count in counts.items():
        totals[units[name].kind] += count
    crews = totals["crew"]
    return Load(holes_of(totals["figure"], crews), crews, totals["specialty"], totals["base"])


def holes_of(figures: int, crews: int) -> int:
    return figures + crews * HOLES_TAKEN["crew"]


def bases_needed(holes: int) -> int:
    """Count the squads of an army. Only one may be partly filled, so there is no choice."""
    return -(-holes // HOLES)


def specialty_room(holes: int, crews: int) -> int:
    """Count the squads that hold no crew, once crews share bases two by two."""
    return bases_needed(holes) - bases_needed(holes_of(0, crews))


def arranged(counts: Mapping[str, int], units: Mapping[str, Unit]) -> tuple[Squad, ...]:
    """Put an army that fits into squads, with its dearest figures spread among them."""
    pieces = sorted(Counter(counts).elements(), key=lambda name: -units[name].cost)
    figures, crews, specialties = (
        [name for name in pieces if units[name].kind == kind]
        for kind in ("figure", "crew", "specialty")
    )
    crewed = [crews[at : at + 2] for at in range(0, len(crews), 2)]
    if len(crews) % 2:
        crewed[-1] += figures[-2:]
        del figures[-2:]
    plain: list[list[str]] = [[] for _ in range(bases_needed(len(figures)))]
    # A figure for each squad in turn, leaving out the holes that stay empty in the last.
    holes = sorted(range(len(figures)), key=lambda hole: hole % HOLES)
    for hole, figure in zip(holes, figures, strict=True):
        plain[hole // HOLES].append(figure)
    tokens = iter(specialties)
    return (*(Squad(squad, next(tokens, None)) for squad in plain), *map(Squad, crewed))


def squad_problems(
    squads: Sequence[Sequence[str]], counts: Mapping[str, int], units: Mapping[str, Unit]
) -> Iterator[Problem]:
    """Find all that is wrong with a player's own squads, each given as its units' names."""
    partial = []
    for number, squad in enumerate(squads, 1):
        which, load = f"squad {number}", load_of(Counter(squad), units)
        if not 0 < load.holes <= HOLES:
            mend = "move a figure to another base" if load.holes else "leave it out"
            yield Problem("squad-size", f"{which} fills {load.holes} of {HOLES} holes; {mend}")
        elif load.holes < HOLES:
            partial.append(number)
        if load.specialties > 1:
            fault = f"{which} has {load.specialties} specialties"
            yield Problem("two-specialties", f"{fault}; move all but one")
        if load.specialties and load.crews:
            mend = "move its specialty to a squad without one"
            yield Problem("specialty-with-crew", f"{which} holds a crew; {mend}")
    if len(partial) > 1:
        fault = f"squads {join_words(partial)} are partly filled, but only one squad may be"
        yield Problem("partly-filled", f"{fault}; move figures between them")
    placed = Counter(name for squad in squads for name in squad)
    for name, unit in units.items():
        due = 0 if unit.kind in ("vehicle", "base") else counts.get(name, 0)
        if placed[name] != due:
            mend = f"{'place' if placed[name] < due else 'take out'} {abs(due - placed[name])}"
            fault = f"the squads hold {placed[name]} {name}, but should hold {due}"
            yield Problem("squads-differ", f"{fault}; {mend}")


def squads_table(squads: Sequence[Sequence[str]]) -> Table:
    """Lay out squads, with those that are alike on one line."""
    alike = Counter(tuple(Counter(squad).items()) for squad in squads)
    rows = tuple(
        (str(copies), ", ".join(f"{count} {name}" for name, count in squad))
        for squad, copies in alike.items()
    )
    return Table(("Bases", "Each holds"), rows, pluralize(len(squads), "squad"))
