"""Reading a list of cards, whichever form it has, and writing it as a table."""

import functools
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from tabletop_aids.errors import FileError
from tabletop_aids.files.card_lists import columns
from tabletop_aids.files.card_lists.decks import with_proper_keys
from tabletop_aids.files.card_lists.table_reader import read_tables
from tabletop_aids.files.card_lists.tabs import card_tables
from tabletop_aids.files.csv.headers import is_table
from tabletop_aids.files.csv.text import write_rows
from tabletop_aids.files.plain_data import to_data
from tabletop_aids.files.sheets import Workbook
from tabletop_aids.files.text import StrPath, clean_text
from tabletop_aids.files.workbooks.loading import SheetNames, read_document
from tabletop_aids.files.yaml.loading import loads

T = TypeVar("T")
_OPENING_COMMENT = re.compile(r"(?:# .*\n)*")


def load_card_list(cls: type[T], path: StrPath, sheet: SheetNames = None) -> T:
    """Read a YAML file, a CSV file or a workbook as `loads_card_list` reads text."""
    return loads_card_list(cls, read_document(path, sheet=sheet), path)


def loads_card_list(cls: type[T], text: str, path: StrPath | None = None, *, by: str = "deck") -> T:
    """Read YAML or a table as a `cls`, some of whose fields are lists of cards.

    In a table each row is a card, and its column `by` names the list that it joins. The other
    fields come from `key,value` rows above the header.
    """
    text = clean_text(text, path)
    is_workbook = isinstance(text, Workbook)
    proper = functools.partial(with_proper_keys, cls)
    is_csv = str(path).lower().endswith((".csv", ".tsv"))
    if not (is_workbook or is_csv or is_table(text, columns.card_columns(cls, by))):
        return loads(cls, text, path, proper)
    try:
        tables = list(card_tables(cls, text, by, path))
    except FileError as error:
        if error.problems[0].rule == "no-header" and ": " in text and not is_workbook:
            return loads(cls, text, path, proper)  # YAML under the wrong name
        raise
    result: T = read_tables(cls, tables, by, path)
    return result


def card_list_as_csv(cls: Any, text: str, *, by: str = "deck") -> str:
    """Turn a card list's YAML into CSV. The comment that opens it becomes the title."""
    data = to_data(loads_card_list(cls, text, by=by))
    piles = columns.list_fields(cls)
    names = {pile.name: data.get(pile.metadata.get("named_by")) or pile.name for pile in piles}
    cards = [{by: names[pile.name]} | card for pile in piles for card in data[pile.name]]
    fields = columns.card_fields(cls)
    # The copies and the note are every card's, so they read best after the columns of each kind.
    known = columns.card_columns(cls, by)
    known.sort(key=lambda column: (column.remark, column.name == columns.COPIES))
    table: dict[str, list[object]] = {}
    for name in (column.name for column in known if column.required or column.name != by):
        needs_none = name in fields and fields[name][0].required
        values = [card.get(name, "") for card in cards]
        table |= _columns(name, ["none" if v is None and needs_none else v for v in values])
    opening = _OPENING_COMMENT.match(text)
    title = " ".join(line[2:] for line in opening[0].splitlines()) if opening else ""
    keys = (field.name for field in columns.setting_fields(cls))
    settings = [(key, data[key]) for key in keys if data.get(key, []) != []]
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
