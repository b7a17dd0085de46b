"""CSV text into rows of cells, and rows into CSV that is safe to open in a spreadsheet."""

import contextlib
import csv
import functools
import io
import re
from collections.abc import Iterable, Iterator

from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.markup import without_emphasis
from tabletop_aids.files.sheets import MAX_TITLE_LINES, Line
from tabletop_aids.files.text import StrPath

BAR = "|"
DASHES = ("-", "\u2013", "\u2014")  # each of which may stand for a blank
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel garbles the accents of UTF-8

_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|:])"?[,;\t ]*\n', re.IGNORECASE)
_YAML_BLOCK = re.compile(r"^[^|\n]*: +[|>][-+\d]* *\n ", re.MULTILINE)
_TOTALLED = "build|cards|copies|cost|force|points|units"
_TOTAL = rf"(?:grand ?|sub-? ?)?(?:totals?|sum)(?: (?:{_TOTALLED}))*:?"
_TOTAL_LABEL = re.compile(_TOTAL, re.IGNORECASE)
_FIGURE = re.compile(r"[-=]|[-+$€£]?\d|#[A-Z/0]+[!?]|#N/A")  # or a formula, or its error
_RULE = re.compile(r"[-:=+| ]+")  # the line under the header of a Markdown table
_NEEDS_GUARD = re.compile(rf"'*(?:\s*[-=+@]|[\t\r]|{_TOTAL}$)", re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def separators(text: str) -> str:
    """Give the characters that may separate the cells: those of a `sep=` line, or the usual."""
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    # In YAML, a bar at the end of a key's line opens a block of text, which may hold anything.
    return ",;\t" + BAR * (BAR in text and not _YAML_BLOCK.search(text))


def top_lines(text: str, separator: str, *, join: bool) -> Iterator[tuple[Line, int]]:
    """Give the rows that may be titles or the header, each with the number of its last line.

    None is refused: a line with a stray quote is read alone. So is every line, without `join`.
    """
    declared = _SEPARATOR_LINE.match(text)
    start, number = (declared.end(), 2) if declared else (0, 1)
    while start < len(text) and number <= MAX_TITLE_LINES + 1:
        record = _record(separator).match(text, start) if join else None
        end = record.end() if record else text.find("\n", start)
        written = text[start:] if end < 0 else text[start:end]
        last = number + written.count("\n")
        with contextlib.suppress(csv.Error):
            cells = next(csv.reader([written], delimiter=separator, skipinitialspace=True))
            if any(cells := _tidied(cells, separator)):
                yield Line(number, cells), last
        start, number = start + len(written) + 1, last + 1


@functools.cache
def _record(separator: str) -> re.Pattern[str]:
    """Match one row whose quotes are in order, up to the end of its last line."""
    cell = rf'(?: *+"(?:[^"]++|"")*+" *|(?! *+")[^{separator}\n]*+)'
    return re.compile(rf"{cell}(?:[{separator}]{cell})*+(?=\n|\Z)")


def read_lines(text: str, separator: str, after: int, path: StrPath | None) -> Iterator[Line]:
    """Give the rows below the line `after` that are not blank."""
    source = [f"{line}\n" for line in text.split("\n")[after:]]
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    # At its defaults the reader lets a stray quote swallow text, and if strict it refuses blanks.
    well_quoted = _record(separator)
    done = 0
    try:
        for cells in reader:
            number, written = after + done + 1, "".join(source[done : reader.line_num])
            if not well_quoted.fullmatch(written.removesuffix("\n")):
                message = (
                    "a double quote that opens a cell must close at its end; "
                    'write a quote inside such a cell twice, as in """Big"" Bertha"'
                )
                raise FileError(Problem("syntax", message, number), path)
            done = reader.line_num
            if separator == BAR and _RULE.fullmatch(written.strip()):
                continue
            if any(cells := _tidied(cells, separator)):
                yield Line(number, cells)
    except csv.Error as error:
        problem = Problem("syntax", f"this is not valid CSV: {error}", after + done + 1)
        raise FileError(problem, path) from error


def _tidied(cells: list[str], separator: str) -> list[str]:
    return list(map(without_emphasis if separator == BAR else str.strip, cells))


def write_table(headers: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """Write a header and its rows as `write_rows` does."""
    return write_rows((headers, *rows))


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    """Write CSV. Text that a spreadsheet would run gets an apostrophe, which reading takes off."""
    output = io.StringIO()
    for row in rows:
        cells = [_guarded(cell) for cell in row]
        # A spreadsheet may split at these too, and find a formula in the second half.
        risky = any(re.search("[;\t\r]", cell) for cell in cells)
        csv.writer(
            output, lineterminator="\n", quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        ).writerow(cells)
    return output.getvalue()


def _guarded(cell: object) -> str:
    if isinstance(cell, list | tuple):
        cell = ", ".join(map(str, cell))
    text = "" if cell is None else str(cell)
    return f"'{text}" if not isinstance(cell, int | float) and _NEEDS_GUARD.match(text) else text


def unguarded(cell: str) -> str:
    """Take off what tells a spreadsheet that a cell is text."""
    if formula := _TEXT_FORMULA.fullmatch(cell):
        return formula[1]
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def is_total(cells: list[str]) -> bool:
    """Tell whether a row holds a label such as "Total", and else only figures."""
    words = [cell for cell in cells if cell and not _FIGURE.match(cell)]
    return len(words) == 1 and bool(_TOTAL_LABEL.fullmatch(words[0]))
