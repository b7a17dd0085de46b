"""Reading a list of cards, whichever form it has."""

import functools
from typing import TypeVar

from tabletop_aids.errors import FileError
from tabletop_aids.files.card_lists.columns import card_columns
from tabletop_aids.files.card_lists.decks import with_proper_keys
from tabletop_aids.files.card_lists.table_reader import read_tables
from tabletop_aids.files.card_lists.tabs import card_tables
from tabletop_aids.files.csv.headers import is_table
from tabletop_aids.files.sheets import Workbook
from tabletop_aids.files.text import StrPath, clean_text
from tabletop_aids.files.workbooks.loading import SheetNames, read_document
from tabletop_aids.files.yaml.loading import loads

T = TypeVar("T")


def load_card_list(cls: type[T], path: StrPath, sheet: SheetNames = None) -> T:
    """Read a YAML file, a CSV file or a workbook as `loads_card_list` reads text."""
    return loads_card_list(cls, read_document(path, sheet=sheet), path)


def loads_card_list(cls: type[T], text: str, path: StrPath | None = None, *, by: str = "deck") -> T:
    """Read YAML or a table as a `cls`, some of whose fields are lists of cards.

    In a table each row is a card, and its column `by` names the list that it joins. The other
    fields come from `key,value` rows above the header.
    """
    text = clean_text(text, path)
    columns = card_columns(cls, by)
    is_workbook = isinstance(text, Workbook)
    proper = functools.partial(with_proper_keys, cls)
    if not (is_workbook or is_table(text, columns) or str(path).lower().endswith((".csv", ".tsv"))):
        return loads(cls, text, path, proper)
    try:
        tables = list(card_tables(cls, text, by, path))
    except FileError as error:
        if error.problems[0].rule == "no-header" and ": " in text and not is_workbook:
            return loads(cls, text, path, proper)  # YAML under the wrong name
        raise
    result: T = read_tables(cls, tables, by, path)
    return result
