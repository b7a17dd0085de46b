"""Counted lists of units: read from YAML, CSV or pasted text, and written back as each."""

import contextlib
import warnings
from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

import attrs

from tabletop_aids.errors import FileError, FileWarning
from tabletop_aids.files.csv.text import write_table
from tabletop_aids.files.text import StrPath, clean_text, warn
from tabletop_aids.files.typed.reader import file_error
from tabletop_aids.files.yaml.writer import dump_yaml
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.rosters.parser import Item, RosterParser, RosterVocabulary

Style: TypeAlias = Literal["yaml", "csv", "text"]


@attrs.frozen
class Listing:
    """What a roster file says. `faction` is its nation or army type, if that is known."""

    faction: str | None
    items: tuple[Item, ...]
    stated_totals: tuple[tuple[int, int], ...] = ()  # points, and their line

    def compare_total(self, cost: int, path: StrPath | None) -> None:
        """Warn if the roster states a total other than `cost`, which is that of its bill."""
        stated = [points for points, _ in self.stated_totals]
        # Several totals are those of divisions, with or without a grand total at the end.
        if stated and cost not in (stated[-1], sum(stated)):
            message = (
                f"the roster gives its total as {pluralize(stated[-1], 'point')}, but its units "
                f"cost {cost}; check the counts, and the prices that you used"
            )
            warn(message, path, self.stated_totals[-1][1])

    @property
    def units(self) -> dict[str, int]:
        """Each unit's count, with repeated lines added up and zeros left out."""
        counts: Counter[str] = Counter()
        for item in self.items:
            counts[item.unit] += item.count
        return dict(+counts)


@attrs.frozen
class RosterFormat(RosterVocabulary):
    """Reads and writes one game's rosters."""

    def read(self, text: str, path: StrPath | None = None, faction: str | None = None) -> Listing:
        """Read a roster in any style. One that names a faction must agree with `faction`."""
        given = None if faction is None else self.factions.option(faction)
        parser = RosterParser(self, path, given)
        parser.read(clean_text(text, path))
        if parser.problems:
            raise file_error(parser.problems, path)
        return Listing(parser.faction, tuple(parser.items), tuple(parser.stated_totals))

    def likeness(self, text: str) -> float:
        """Give the share of a text's units, and of its faction, that this format can place."""
        parser = RosterParser(self, None, None)
        with warnings.catch_warnings(), contextlib.suppress(FileError):
            warnings.simplefilter("ignore", FileWarning)
            parser.read(clean_text(text))
        placed = len(parser.items) + parser.headed
        return placed / (placed + len(parser.problems)) if placed else 0

    def write(self, faction: str, units: Mapping[str, int], style: Style) -> str:
        """Write a roster so that `read` gives it back."""
        chosen = Names.of("style", get_args(Style)).option(style)
        if chosen == "yaml":
            return dump_yaml({self.key: faction, "units": units})
        label = self.key.replace("_", " ").capitalize()
        if chosen == "csv":
            return write_table((label, faction), [("Unit", "Count"), *units.items()])
        return "".join([f"{label}: {faction}\n", *(f"{n} {unit}\n" for unit, n in units.items())])


def style_of(path: StrPath) -> Style:
    """Choose how to write a roster from its file's ending."""
    ending = str(path).lower().rpartition(".")[2]
    return "yaml" if ending in ("yaml", "yml") else "csv" if ending == "csv" else "text"
