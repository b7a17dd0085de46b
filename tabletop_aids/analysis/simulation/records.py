"""What results share: flat records for `pandas.DataFrame` and for CSV, and a plot."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.analysis.simulation.totals import Figures
from tabletop_aids.files import StrPath, write_table, write_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Record: TypeAlias = dict[str, Any]


class Plotted:
    """A result that matplotlib can draw. Its own docstring says what the plot shows."""

    __slots__ = ()

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the result with matplotlib, and give the axes. Its class says what they show.

        Args:
            ax: The axes to draw on. Without them, a new figure is made.

        Raises:
            MissingExtra: If the `notebook` extra is not installed.
        """
        axes: Axes = self._plot(ax)
        return axes

    def _plot(self, ax: Any) -> Any:
        raise NotImplementedError


class Tabulated:
    """A result whose `records` all have the same keys."""

    __slots__ = ()

    def save_csv(self, path: StrPath) -> None:
        """Write `records` to a CSV file, with a row for each.

        Args:
            path: The file to write or replace.

        Raises:
            FileError: If it cannot be written. An existing file is then left as it was.
        """
        records: list[Record] = self.records  # type: ignore[attr-defined]
        headers = records[0] if records else ()
        write_text(path, write_table(headers, (record.values() for record in records)))


def games_text(games: int) -> str:
    """Write a number of games, as in "10,000 games"."""
    return "1 game" if games == 1 else f"{games:,} games"


def with_every_column(records: Sequence[Record]) -> list[Record]:
    """Give all records the same keys in the same order, with `None` where one has no value."""
    fullest_first = sorted(records, key=len, reverse=True)
    blank = dict.fromkeys(column for record in fullest_first for column in record)
    return [blank | record for record in records]


def estimate_columns(name: str, estimate: Estimate | None) -> Record:
    """Give an estimate as the three columns `name`, `name_low` and `name_high`."""
    numbers = (None,) * 3 if estimate is None else (estimate.value, estimate.low, estimate.high)
    return dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))


def estimate_in(record: Mapping[str, Any], name: str) -> Estimate:
    """Read a share back from its three columns."""
    return Estimate(record[name], record[f"{name}_low"], record[f"{name}_high"], share=True)


def figure_columns(figures: Figures, prefix: str = "") -> Record:
    """Give columns for every estimate, under names such as `turns` and `rates.axis`."""
    columns: Record = {}
    for field in attrs.fields(Figures):
        value = getattr(figures, field.name)
        if isinstance(value, Mapping):
            for key, estimate in value.items():
                columns |= estimate_columns(f"{prefix}{field.name}.{key}", estimate)
        else:
            columns |= estimate_columns(prefix + field.name, value)
    return columns
