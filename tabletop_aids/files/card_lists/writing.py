"""A list of cards as a table that reads back the same."""

import re
from collections.abc import Iterator
from typing import Any

from tabletop_aids.files.card_lists import columns
from tabletop_aids.files.card_lists.loading import loads_card_list
from tabletop_aids.files.csv.text import write_rows
from tabletop_aids.files.plain_data import to_data

_OPENING_COMMENT = re.compile(r"(?:# .*\n)*")


def card_list_as_csv(cls: Any, text: str, *, by: str = "deck") -> str:
    """Turn a card list's YAML into CSV. The comment that opens it becomes the title."""
    data = to_data(loads_card_list(cls, text, by=by))
    piles = columns.list_fields(cls)
    names = {pile.name: data.get(pile.metadata.get("named_by")) or pile.name for pile in piles}
    cards = [{by: names[pile.name]} | card for pile in piles for card in data[pile.name]]
    fields = columns.card_fields(cls)
    # The copies and the note are every card's, so they read best after the columns of each kind.
    known = sorted(
        columns.card_columns(cls, by), key=lambda c: (c.remark, c.name == columns.COPIES)
    )
    table: dict[str, list[object]] = {}
    for name in (column.name for column in known if column.required or column.name != by):
        needs_none = name in fields and fields[name][0].required
        values = [card.get(name, "") for card in cards]
        table |= _columns(name, ["none" if v is None and needs_none else v for v in values])
    opening = _OPENING_COMMENT.match(text)
    title = " ".join(line[2:] for line in opening[0].splitlines()) if opening else ""
    settings = [
        (f.name, data[f.name]) for f in columns.setting_fields(cls) if data.get(f.name, []) != []
    ]
    above = [(title,), *settings] if title else settings
    return write_rows([*above, table, *zip(*table.values(), strict=True)])


def _columns(name: str, values: list[Any]) -> Iterator[tuple[str, list[object]]]:
    """Give a field's header and cells. Numbers get a column each, so none is taken for a date."""
    header = name.replace("_", " ").capitalize()
    lists = [value if isinstance(value, list) else [] for value in values]
    if any(isinstance(item, int) for items in lists for item in items):
        for index in range(max(map(len, lists))):
            yield f"{header} {index + 1}", [items[index : index + 1] for items in lists]
    else:
        yield header, [("yes" if v else "no") if isinstance(v, bool) else v for v in values]
