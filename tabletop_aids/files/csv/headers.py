"""Finding a table's header, in CSV or in a workbook, and the place of each column under it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from tabletop_aids.errors import FileError, Problem, quoted
from tabletop_aids.files import sheets
from tabletop_aids.files.csv.text import BAR, DASHES, separators, top_lines, unguarded
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.sheets import MAX_COLUMNS, Line, Sheet, Workbook
from tabletop_aids.files.text import StrPath, clean_text, warn_of
from tabletop_aids.files.typed.reader import file_error
from tabletop_aids.files.typed.scalars import whole_number
from tabletop_aids.kernel.names import join_words, nearest

_MAX_SHEETS_NAMED = 5
_YAML_START = re.compile(r"- |[#\[{]|[^:]*: ")
_NUMBERED = re.compile(r"(.+?)[.#(]*(\d{1,3})\)?")


@attrs.frozen
class Column:
    """A header that a table may have."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False
    ignored: bool = False  # it is known, but its cells are no part of a row's `cells`
    # Headers that mean the column only in a table that has none of the others. They are everyday
    # words, so a near miss of one is no error: `Country` is not `Count`.
    fallbacks: tuple[str, ...] = ()
    spreads: bool = False  # it holds a list, which may be spread over numbered columns
    remark: bool = False  # it holds free text, which is never worth an error
    groups: bool = False  # it sorts rows into groups, so one merged cell may serve several rows
    dash_is_blank: bool = False


class Header(NamedTuple):
    """A table's header row, with the rows `above` it and the known `columns` in it.

    In CSV it has a `separator`, and ends on the line `last`. In a workbook it has a `sheet`,
    and `unread` names the other sheets that hold anything.
    """

    line: Line
    columns: frozenset[Column]
    above: list[Line]
    last: int
    separator: str = ""
    sheet: Sheet | None = None
    unread: tuple[str, ...] = ()

    @property
    def sheet_name(self) -> str | None:
        return self.sheet.name if self.sheet else None

    def lines_below(self) -> list[Line]:
        """Give the rows under the header, in a workbook."""
        return [line for line in self.sheet.lines if line.number > self.last] if self.sheet else []

    def problem(self, rule: str, text: str, line: int | None, place: int | None = None) -> Problem:
        """Make a problem that names its sheet and cell, if the table is in a workbook."""
        return sheets.located(Problem(rule, text, line), self.sheet_name, place)

    def warn(self, text: str, line: int | None, path: StrPath | None) -> None:
        warn_of(self.problem("warning", text, line), path)

    def lacking(self, text: str) -> str:
        """Add to a message about something missing that the other sheets were not searched."""
        if not self.unread:
            return text
        names = [quoted(name) for name in self.unread[:_MAX_SHEETS_NAMED]]
        names += ["the others"] * (len(self.unread) > _MAX_SHEETS_NAMED)
        return f"{text}. Nothing was read from the sheet {join_words(names, 'or')}"


class _Meaning(NamedTuple):
    """The column that a header names, and its `number` if the list is spread."""

    column: Column
    is_fallback: bool = False
    number: int | None = None


class _Vocabulary:
    """Looks up what a header means."""

    def __init__(self, columns: Sequence[Column]) -> None:
        self.exact: dict[str, _Meaning] = {}
        self.stems: dict[str, Column] = {}
        for column in columns:
            self.exact |= {normalize_key(each): _Meaning(column, True) for each in column.fallbacks}
        for column in columns:
            keys = map(normalize_key, (*column.aliases, column.name))
            self.exact |= dict.fromkeys(keys, _Meaning(column))
        for key, (column, _, _) in self.exact.items():
            if column.spreads:  # `Situation 1` is as natural as `Situations 1`
                stems = (key, key.removesuffix("s"), key.removesuffix("es"))
                self.stems |= dict.fromkeys(stems, column)

    def meaning(self, title: str) -> _Meaning | None:
        key = normalize_key(unguarded(title))
        if key in self.exact:
            return self.exact[key]
        numbered = _NUMBERED.fullmatch(key) if len(key) < 100 else None
        if numbered and (column := self.stems.get(numbered[1])):
            return _Meaning(column, True, int(numbered[2]))
        return None

    def columns_in(self, line: Line) -> frozenset[Column]:
        meanings = map(self.meaning, filter(None, line.cells[:MAX_COLUMNS]))
        found = [meaning for meaning in meanings if meaning]
        columns = frozenset(each.column for each in found)
        plain = [column for column in columns if not column.remark]
        # Everyday words make a header only if there are several, and one is a required column.
        if all(each.is_fallback or each.column.remark for each in found) and not (
            len(plain) > 1 and any(column.required for column in plain)
        ):
            return frozenset()
        return columns


def is_table(text: str, columns: Sequence[Column]) -> bool:
    """Tell whether `text` is a table with some of these `columns`, and not YAML or plain text."""
    header = _find_header(clean_text(text), columns)
    if header is None:
        return False
    if len(header.columns) > 1 or len(columns) == 1:
        return True
    # One known header will do on the first line, or beside a misspelt one.
    others = [column for column in columns if column not in header.columns]
    cells = [cell for cell in header.line.cells if cell]
    return any(_near_miss(cell, _spellings(others)) for cell in cells) or (
        header.line.number == 1 and (len(cells) > 1 or not any(c.required for c in others))
    )


def header_share(text: str, columns: Sequence[Column]) -> float:
    """Give the share of a table's headers that are among `columns`."""
    header = _find_header(clean_text(text), columns)
    return len(header.columns) / sum(map(bool, header.line.cells)) if header else 0


def _find_header(text: str, columns: Sequence[Column]) -> Header | None:
    """Find the separator or the sheet, and the first row, that give the most known headers."""
    if isinstance(text, Workbook):
        return next(iter(sheet_headers(text, columns)), None)
    vocabulary = _Vocabulary(columns)
    found = (each for mark in separators(text) for each in _csv_headers(text, mark, vocabulary))
    return max(found, key=_rank, default=None)


def required_header(text: str, columns: Sequence[Column], path: StrPath | None) -> Header:
    if header := _find_header(text, columns):
        return header
    names = join_words(column.name for column in columns if not column.ignored)
    start = "no sheet has a header" if isinstance(text, Workbook) else "the table has no header"
    raise FileError(Problem("no-header", f"{start}; its columns are {names}"), path)


def sheet_headers(workbook: Workbook, columns: Sequence[Column]) -> list[Header]:
    """Give the best header of each sheet that has one, the likeliest sheet first."""
    vocabulary = _Vocabulary(columns)
    best = []
    for sheet in workbook.sheets:
        top = [line for line in sheet.lines if line.number <= sheets.MAX_TITLE_LINES + 1]
        found = (
            Header(line, matched, top[:index], line.number, sheet=sheet)
            for index, line in enumerate(top)
            if (matched := vocabulary.columns_in(line))
        )
        if header := max(found, key=_rank, default=None):
            best.append(header)
    return sorted(best, key=lambda each: (not is_usable(each, columns), -len(each.columns)))


def is_usable(header: Header, columns: Sequence[Column]) -> bool:
    """Tell whether a sheet's header has all the required columns, and rows under it."""
    has_rows = header.sheet is not None and header.sheet.lines[-1] != header.line
    return has_rows and all(column in header.columns for column in columns if column.required)


def _rank(header: Header) -> tuple[int, bool, int]:
    return len(header.columns), header.separator != BAR, -header.line.number


def _csv_headers(text: str, separator: str, vocabulary: _Vocabulary) -> Iterator[Header]:
    records = list(top_lines(text, separator, join=True))
    readings = [(records, {line.number for line, _ in records})]
    # A stray quote in a title can swallow the header, so the lines in quotes are also read alone.
    if swallowed := {n for line, last in records for n in range(line.number + 1, last + 1)}:
        readings.append((list(top_lines(text, separator, join=False)), swallowed))
    for reading, candidates in readings:
        lines = [line for line, _ in reading]
        for index, (line, last) in enumerate(reading):
            if line.number in candidates and (matched := vocabulary.columns_in(line)):
                first = line.cells[0]
                if vocabulary.meaning(first) or not _YAML_START.match(first):
                    yield Header(line, matched, lines[:index], last, separator)


def _spellings(columns: Iterable[Column]) -> dict[str, Column]:
    """Give the headers of which a near miss is a mistake."""
    strict = (each for each in columns if not each.ignored and not each.remark)
    return {name: each for each in strict for name in (each.name, *each.aliases)}


def _near_miss(title: str, names: Iterable[str]) -> str | None:
    return next(iter(nearest(title, names)), None)


def column_places(
    header: Header, columns: Sequence[Column], lines: Sequence[Line], path: StrPath | None
) -> dict[str, list[int]]:
    """Give the positions of each known column, and report the other headers.

    A column has several positions if it is a list that is spread, or if it is `ignored`.
    """
    number, titles = header.line
    if any(titles[MAX_COLUMNS:]):
        message = f"the table is past the limit of {MAX_COLUMNS} columns"
        raise file_error([header.problem("too-large", message, number)], path)
    places, problems = _known_places(header, columns, lines)
    meanings = _Vocabulary(columns).meaning
    taken = {place for found in places.values() for place in found}
    filled = {place for line in lines for place, cell in enumerate(line.cells) if cell}
    absent = [column for column in columns if column.name not in places]
    unknown = []
    for place, title in enumerate(titles):
        if place in taken or not (title or place in filled):
            continue
        if title and not meanings(title) and (meant := _near_miss(title, _spellings(absent))):
            message = f"the column {quoted(title)} is unknown (did you mean {quoted(meant)}?)"
            problems.append(header.problem("unknown-column", message, number, place))
            absent.remove(_spellings(absent)[meant])
        else:
            unknown.append(_described(header, place, absent))
    for column in absent:
        if column.required:
            names = join_words(map(quoted, (column.name, *column.aliases)), "or")
            message = header.lacking(f"the table needs a column {names}")
            problems.append(header.problem("missing-column", message, number))
    if problems:
        raise file_error(problems, path)
    if unknown:
        noun = "column" if len(unknown) == 1 else "columns"
        message = f"ignored the {noun} {join_words(unknown[:MAX_COLUMNS])}"
        header.warn(message, number, path)
    return places


def _described(header: Header, place: int, absent: Sequence[Column]) -> str:
    """Name a column that is ignored."""
    if not (title := header.line.cells[place]):
        name = sheets.column_letters(place) if header.sheet else f"number {place + 1}"
        return f"{name}, which has no header"
    meant = _near_miss(title, (name for column in absent for name in column.fallbacks))
    return quoted(title) + (f" (did you mean {quoted(meant)}?)" if meant else "")


def _known_places(
    header: Header, columns: Sequence[Column], lines: Sequence[Line]
) -> tuple[dict[str, list[int]], list[Problem]]:
    number, titles = header.line
    vocabulary = _Vocabulary(columns)
    claims: dict[Column, dict[int, _Meaning]] = {}
    for place, title in enumerate(titles):
        if meaning := vocabulary.meaning(title):
            claims.setdefault(meaning.column, {})[place] = meaning
    places, problems = {}, []
    for column, meanings in claims.items():
        chosen = _chosen(column, meanings, lines)
        seen: dict[int | None, int] = {}
        for place in () if column.ignored else chosen:
            if (first := seen.setdefault(meanings[place].number, place)) != place:
                both = f"{quoted(titles[first])} and {quoted(titles[place])}"
                message = f"the columns {both} mean the same"
                problems.append(header.problem("duplicate-column", message, number, place))
        if column.spreads and len(chosen) == 1:
            chosen = _under_merged_header(chosen[0], titles, lines)
        places[column.name] = chosen
    return places, problems


def _under_merged_header(first: int, titles: list[str], lines: Sequence[Line]) -> list[int]:
    """Give a list's column with the next ones that have no header, while all hold one number."""
    places: list[int] = []
    for place in range(first, len(titles)):
        cells = {cell for line in lines for cell in line.cells[place : place + 1]} - {"", *DASHES}
        numbers = sum(whole_number(cell) is not None for cell in cells)
        # A slip among the numbers is reported later, where a column of remarks is left alone.
        if (places and titles[place]) or not numbers or numbers < len(cells) / 2:
            break
        places.append(place)
    return places or [first]


def _chosen(column: Column, meanings: dict[int, _Meaning], lines: Sequence[Line]) -> list[int]:
    """Choose among the headers that name one column. A proper name wins over the others."""
    proper = [place for place, each in meanings.items() if not each.is_fallback]
    numbers = {place: each.number for place, each in meanings.items() if each.number is not None}
    spread = sorted(numbers, key=numbers.__getitem__)
    whole = proper or [place for place in meanings if place not in numbers]
    if not whole:
        return spread
    # In `Defence, Defence 2, Defence 3` the first has no number, and holds one entry like the rest.
    if spread and numbers[spread[0]] == 2:
        firsts = ("".join(line.cells[whole[0] : whole[0] + 1]) for line in lines)
        if not any(re.search(r"[,;|/\n]|\d +\d", cell) for cell in firsts):
            return whole + spread
    return whole[:1] if column.remark else whole
