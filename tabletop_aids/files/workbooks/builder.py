"""Gathering the cells of a workbook as text, and refusing those that lie past the limits."""

import bisect
import datetime
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.sheets import MAX_COLUMNS, MERGED, Flaw, Line, Sheet, date_flaw, located
from tabletop_aids.files.text import plain_cell
from tabletop_aids.files.workbooks.archive import past_limit

MAX_ROWS = 50_000
MAX_CHARACTERS = 2**20


class Cell(NamedTuple):
    """A cell whose `row` counts from 1, and `column` from 0. Merged, it spans `height` rows."""

    row: int
    column: int
    text: str
    flaw: Flaw | None = None
    height: int = 1


STRUCK_OUT = Flaw("struck-out", "is struck out; delete it, or take the line off it")


def value_cell(row: int, column: int, value: object) -> Cell:
    """Give a stored value as the text that a person would type for it."""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        shown = str(value).removesuffix(" 00:00:00")
        return Cell(row, column, shown, date_flaw(shown))
    if isinstance(value, bool):
        return Cell(row, column, str(value).upper())
    if isinstance(value, float | Decimal):
        # A spreadsheet shows 15 digits, so a formula's 2.9999999999999996 is 3.
        return Cell(row, column, f"{float(value):.15g}")
    return Cell(row, column, plain_cell(str(value)))


def error_cell(row: int, column: int, shown: str) -> Cell:
    """Describe a formula that failed, and shows an error such as `#REF!`."""
    shown = shown[:20] or "#N/A"
    flaw = Flaw("error-cell", f"shows the error {shown}; mend its formula")
    return Cell(row, column, shown, flaw)


def uncalculated_cell(row: int, column: int) -> Cell:
    """Describe a formula that nothing has calculated, as in a workbook that a script wrote."""
    text = (
        "holds a formula with no stored value; open the workbook in a spreadsheet, recalculate it "
        "(Ctrl+Shift+F9 in LibreOffice), and save it"
    )
    return Cell(row, column, "=", Flaw("formula-cell", text))


class SheetBuilder:
    """Makes the sheets of one workbook, and stops reading at the first limit."""

    def __init__(self) -> None:
        self._room = MAX_CHARACTERS

    def build(self, name: str, cells: Iterable[Cell]) -> Sheet:
        """Make a sheet. A merged cell is repeated in the rows that it covers, if they are used."""
        rows: dict[int, list[str]] = {}
        flaws: dict[tuple[int, int], Flaw] = {}
        merged = []
        for cell in cells:
            if not cell.text:
                continue
            if cell.row > MAX_ROWS or cell.column >= MAX_COLUMNS:
                raise _far_away(name, cell.row, cell.column)
            self._put(rows.setdefault(cell.row, []), cell)
            if cell.flaw:
                flaws[cell.row, cell.column] = cell.flaw
            if cell.height > 1:
                merged.append(cell)
        numbers = sorted(rows)
        for cell in merged:
            start, end = (bisect.bisect_left(numbers, cell.row + n) for n in (1, cell.height))
            for number in numbers[start:end]:
                self._put(rows[number], cell)
                flaws[number, cell.column] = MERGED
        return Sheet(name, tuple(Line(number, rows[number]) for number in numbers), flaws)

    def _put(self, row: list[str], cell: Cell) -> None:
        blanks = max(0, cell.column + 1 - len(row))
        self._room -= len(cell.text) + max(1, blanks)
        if self._room < 0:
            raise past_limit(f"{MAX_CHARACTERS:,} characters in its visible sheets")
        row += [""] * blanks
        row[cell.column] = cell.text


def _far_away(sheet: str, row: int, column: int) -> FileError:
    message = (
        f"this cell is past the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns; "
        "clear it, or hide its sheet"
    )
    return FileError(located(Problem("too-large", message, row), sheet, column))
