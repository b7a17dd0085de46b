"""The rows above a table's header: settings, each with its key and its value, and titles."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tabletop_aids.files.card_lists.columns import setting_fields
from tabletop_aids.files.csv.headers import Header
from tabletop_aids.files.csv.text import DASHES, unguarded
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.typed.introspection import Field


class Setting(NamedTuple):
    """A setting's row, with its `values` by their positions."""

    field: Field
    line: int
    values: dict[int, str]

    @property
    def text(self) -> str:
        return ",".join(self.values.values())


def written_settings(cls: Any, header: Header) -> Iterator[Setting]:
    """Give the settings above a header that have a value."""
    for field, line, _, values in rows_above(cls, header):
        if field and values:
            yield Setting(field, line, values)


def rows_above(cls: Any, header: Header) -> Iterator[tuple[Field | None, int, str, dict[int, str]]]:
    """Split each row into its setting, if it names one, its line, its key and its values."""
    rows = []
    for line, written in header.above:
        cells = {
            at: unguarded(cell) for at, cell in enumerate(written) if cell not in ("", *DASHES)
        }
        first = min(cells, default=0)
        key, _, rest = cells.pop(first, "").partition(":")
        values = {first: rest.strip()} if rest.strip() else {}
        rows.append((line, key, values | cells))
    keys = {normalize_key(key) for _, key, _ in rows}
    fields: dict[str, Field] = {}
    for field in setting_fields(cls):
        # A word such as `title` stands for the key `name` only where that is lacking.
        spare = () if normalize_key(field.name) in keys else field.metadata.get("headers", ())
        fields |= {normalize_key(name): field for name in (*spare, *field.aliases, field.name)}
    return ((fields.get(normalize_key(key)), line, key, values) for line, key, values in rows)
