"""Tables as spreadsheets save them, in CSV or a workbook: giving each cell its column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import attrs

from tabletop_aids.errors import FileError, Problem, quoted
from tabletop_aids.files.csv import headers
from tabletop_aids.files.csv.headers import Column, Header
from tabletop_aids.files.csv.text import BAR, DASHES, is_total, read_lines, unguarded
from tabletop_aids.files.markup import split_struck
from tabletop_aids.files.nodes import MAX_NODES
from tabletop_aids.files.sheets import MERGED, Line, Workbook
from tabletop_aids.files.text import StrPath, clean_text
from tabletop_aids.kernel.names import join_words

_IN_QUOTES = re.compile(r'"[^"]*(?:"|$)')
_BEFORE_THOUSANDS = re.compile(r"(?<![\w.-])\d{1,3}\Z")
_THOUSANDS = re.compile(r"\d{3}\b")
_LETTER = re.compile(r"[^\W\d]")


@attrs.frozen
class Row:
    line: int  # where it starts, or its number in a workbook's sheet
    cells: Mapping[str, str]  # of each column that was found and is not ignored
    written: Sequence[str] = attrs.field(default=(), eq=False)  # all its cells, from left to right


@attrs.define
class Table:
    header: Header
    places: Mapping[str, Sequence[int]]  # of each column that was found, even an ignored one
    rows: list[Row] = attrs.field(factory=list)  # the sound ones, without empty ones and totals
    totals: list[Row] = attrs.field(factory=list)
    problems: list[Problem] = attrs.field(factory=list)  # of the other rows

    @property
    def titles(self) -> list[Line]:
        """The rows above the header."""
        return [Line(number, list(map(unguarded, cells))) for number, cells in self.header.above]

    def cells_under(self, row: Row, column: str) -> dict[int, str]:
        """Give a row's cells in one column, by their positions. Blank ones are left out."""
        places = (place for place in self.places.get(column, ()) if place < len(row.written))
        return {place: text for place in places if (text := unguarded(row.written[place]))}

    def heading(self, place: int) -> str:
        """Give the header at a position as it is written, on one line."""
        titles = self.header.line.cells[: place + 1]  # a merged header is in its first cell
        return " ".join(unguarded(next(filter(None, reversed(titles)), "")).split())

    def flaw_at(self, line: int, place: int, name: str) -> Problem | None:
        """Report a workbook's cell that does not hold what was typed, and call it `name`."""
        flaw = self.header.sheet.flaws.get((line, place)) if self.header.sheet else None
        return self.header.problem(flaw.rule, f"{name} {flaw.text}", line, place) if flaw else None


def read_leniently(text: str, columns: Sequence[Column], path: StrPath | None) -> Table:
    """Read the rows that are sound, and list the problems of the others."""
    text = clean_text(text, path)
    header = headers.required_header(text, columns, path)
    if isinstance(text, Workbook):
        others = (sheet.name for sheet in text.sheets if sheet is not header.sheet)
        header = header._replace(unread=tuple(others))
        rivals = [
            quoted(other.sheet_name)
            for other in headers.sheet_headers(text, columns)[1:]
            if len(other.columns) > 1 and headers.is_usable(other, columns)
        ]
        if rivals:
            message = (
                f"only this sheet was read, and not {join_words(rivals, 'or')}; "
                "hide the sheets that you do not mean"
            )
            header.warn(message, None, path)
    return read_under(header, text, columns, path)


def read_under(header: Header, text: str, columns: Sequence[Column], path: StrPath | None) -> Table:
    """Do as `read_leniently` does, under a header that has been found in a clean `text`."""
    titles = header.line.cells
    if header.sheet:
        lines = header.lines_below()
        # A sheet's row cannot be shifted by a stray comma, so it may be longer than the header.
        blanks = [""] * (max((len(line.cells) for line in lines), default=0) - len(titles))
        header = header._replace(line=Line(header.line.number, titles + blanks))
    else:
        lines = list(read_lines(text, header.separator, header.last, path))
    lines = [line for line in lines if line.cells != titles]
    if len(lines) * len(header.columns) > MAX_NODES:
        message = f"the table is past the limit of {MAX_NODES:,} cells"
        raise FileError(Problem("too-many-nodes", message), path)
    table = Table(header, headers.column_places(header, columns, lines, path))
    if header.separator == BAR:
        lines = list(_not_struck_out(table, lines, columns))
    if lines and _numbers_the_columns(table, lines[0]):
        del lines[0]
    dashed = {at for c in columns if c.dash_is_blank for at in table.places.get(c.name, ())}
    lines = [
        Line(number, ["" if at in dashed and c in DASHES else c for at, c in enumerate(cells)])
        for number, cells in lines
    ]
    _sort_lines(table, lines, columns, path)
    if header.separator == ",":
        _warn_of_commas(text, header, [Line(r.line, [*r.written]) for r in table.rows], path)
    return table


def _numbers_the_columns(table: Table, line: Line) -> bool:
    """Tell whether a row only puts 1, 2, 3 under a header that is merged over a list's columns."""
    titles = table.header.line.cells
    own = {at: cell for at, cell in enumerate(line.cells) if cell not in ("", *titles[at : at + 1])}
    spread = (places for places in table.places.values() if len(places) > 1)
    return bool(own) and own == {at: str(n) for each in spread for n, at in enumerate(each, 1)}


def _not_struck_out(table: Table, lines: list[Line], columns: Sequence[Column]) -> Iterator[Line]:
    """Leave out what a Markdown table strikes out: a row whose name is, or a part of a cell."""
    read = (column.name for column in columns if not (column.ignored or column.remark))
    names = {place: name.lower() for name in read for place in table.places.get(name, ())}
    for number, written in lines:
        cells = [split_struck(cell)[0] for cell in written]
        emptied = [at for at, cell in enumerate(cells) if at in names and written[at] and not cell]
        if not emptied:
            yield Line(number, cells)
        elif all(names[place] != "name" for place in emptied):
            message = (
                f"{table.heading(emptied[0])} is struck out; replace it, or strike out the name"
            )
            table.problems.append(Problem("struck-out", message, number))


def _sort_lines(
    table: Table, lines: list[Line], columns: Sequence[Column], path: StrPath | None
) -> None:
    """Make each line a row, a total or a problem."""
    header, count = table.header, len(table.header.line.cells)
    used = [column for column in columns if column.name in table.places and not column.ignored]
    harmless = {(MERGED.rule, table.places[column.name][0]) for column in used if column.groups}
    # Blank cells past the header are harmless only if every row has them.
    width = max(count, min(len(line.cells) for line in lines) if len(lines) > 1 else 0)
    for number, cells in lines:
        bare = Row(number, {}, cells)
        parts = {column: table.cells_under(bare, column.name) for column in used}
        row = Row(number, {c.name: ", ".join(part.values()) for c, part in parts.items()}, cells)
        places = [place for column, part in parts.items() if not column.remark for place in part]
        found = ((at, table.flaw_at(number, at, table.heading(at))) for at in places)
        flaws = [flaw for at, flaw in found if flaw and (flaw.rule, at) not in harmless]
        if is_total(cells):
            table.totals.append(row)
            if number != lines[-1].number:
                message = "this row was taken for a total, and ignored"
                header.warn(message, number, path)
        elif len(cells) > width or any(cells[count:]):
            message = (
                f"this row has {len(cells)} cells, and the header has {count}; put text "
                f"that holds {quoted(header.separator)} in double quotes"
            )
            table.problems.append(Problem("ragged-row", message, number))
        elif flaws:
            table.problems += flaws
        elif places:
            table.rows.append(row)


def _warn_of_commas(text: str, header: Header, rows: list[Line], path: StrPath | None) -> None:
    """Point out `Guns 1,200` and `Guns, heavy`, where the other rows are not written so."""
    source = text.split("\n")
    typed = {row.number: _IN_QUOTES.sub('""', source[row.number - 1]).split(",") for row in rows}
    leaves_off = any(len(row.cells) < len(header.line.cells) for row in rows)
    doubts: dict[tuple[int, bool], list[Line]] = defaultdict(list)
    usual = set()  # the places where a figure of three digits is nothing odd
    for row in rows:
        cells = typed[row.number]
        spaced = [at for at, cell in enumerate(cells) if at and cell[:1] == " " and cell.strip()]
        for at in range(1, min(len(cells), len(row.cells))):
            is_text = _LETTER.search(cells[at - 1] + cells[at])
            if _THOUSANDS.match(cells[at]) and not _BEFORE_THOUSANDS.search(cells[at - 1]):
                usual.add((at, True))
            elif _THOUSANDS.match(cells[at]) and (is_text or leaves_off):
                doubts[at, True].append(row)
            elif spaced == [at] and len(cells) > 2 and _LETTER.search(cells[at - 1]):
                doubts[at, False].append(row)
    for (at, in_number), found in doubts.items():
        if (at, in_number) in usual or len(found) > max(1, len(rows) / 2):
            continue
        for number, cells in found:
            joined = ("," if in_number else ", ").join(cells[at - 1 : at + 1])
            message = (
                f"{quoted(joined)} was read as two cells; if it is one, put it in double quotes, "
                f"and if not, put {quoted(cells[at - 1])} in them"
            )
            header.warn(message, number, path)
