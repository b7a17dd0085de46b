"""A table's rows into cards, with errors that speak of rows, columns and cells."""

import re
from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_aids.errors import Problem, quoted
from tabletop_aids.files.card_lists import columns
from tabletop_aids.files.card_lists.columns import COPIES
from tabletop_aids.files.csv.tables import Row, Table
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode, normalize_key
from tabletop_aids.files.sheets import date_flaw
from tabletop_aids.files.text import StrPath, warn_of
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.faults import Fault
from tabletop_aids.files.typed.introspection import Field
from tabletop_aids.files.typed.reader import file_error, structure_leniently
from tabletop_aids.files.typed.scalars import suggestion, whole_number, without_times
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import MAX_TEXT_LENGTH, is_name

_MAX_ROWS_NAMED = 6
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(  # as a spreadsheet writes one in CSV
    rf"(?:\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d|(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d\.\d\d\.\d\d"
    rf"|\d\d?[-. ]+{_MONTH}(?:[-. ]+\d+)?|{_MONTH}-\d+)(?:[ T][\d:]+)?",
    re.IGNORECASE,
)
_TOO_FEW = re.compile("at least|entries, not 0$")
_IN_A_TABLE = {  # the reader's words for YAML, and ours
    "a list in [ ]": "a list, with commas or spaces between its entries",
    "list it once, with a number of copies": (
        "the rows of one card must agree, and two cards need two names"
    ),
    ", or null": ", or blank",
}


class CardTableReader:
    """Builds a `cls` from a table whose column `by` names the list that each card joins."""

    def __init__(self, cls: Any, table: Table, by: str, path: StrPath | None) -> None:
        self.cls, self.table, self.by, self.path = cls, table, by, path
        self.fields = {name: fields[0] for name, fields in columns.card_fields(cls).items()}
        self.remarks = {each.name for each in columns.card_columns(cls, by) if each.remark}
        self.problems = list(table.problems)
        self.rows: dict[int | None, Row] = {row.line: row for row in table.rows}
        self.setting_places: dict[int | None, int] = {}

    def read(self) -> Any:
        """Give the value, or raise a `FileError` that lists all the problems."""
        piles = self._rows_by_pile()
        lost_rows = bool(self.problems)
        entries = [*self._settings(), *self._pile_entries(piles)]
        value, faults = structure_leniently(self.cls, MappingNode(tuple(entries)))
        # A list may be empty only because its rows were refused, which has been reported.
        empty = [(field.name,) for field, rows in piles.items() if lost_rows and not rows]
        reported = {problem.line for problem in self.problems} & set(self.setting_places)
        fresh = [fault for fault in faults if fault.at not in empty and fault.line not in reported]
        self.problems += map(self._problem, fresh)
        if self.problems:
            raise file_error(self.problems, self.path)
        return value

    def _report(self, rule: str, message: str, line: int, place: int | None = None) -> None:
        self.problems.append(self.table.header.problem(rule, message, line, place))

    def _warn(self, message: str, line: int) -> None:
        warn_of(self.table.header.problem("warning", message, line), self.path)

    # Above the header

    def _settings(self) -> Iterator[Entry]:
        """Read the `key,value` rows. Any other row there is a title."""
        names = [field.name for field in columns.setting_fields(self.cls)]
        for line, cells in self.table.titles:
            first, *others = [place for place, cell in enumerate(cells) if cell] or [0]
            key, _, rest = cells[first].partition(":")
            values = {first: rest.strip()} if rest.strip() else {}
            values |= {place: cells[place] for place in others}
            field = introspection.fields_by_key(self.cls).get(normalize_key(key))
            if field is None or field.name not in names:
                if values and (hint := suggestion(key, names)):
                    self._warn(f"{quoted(key)} was taken for a title, and ignored{hint}", line)
            elif values:
                place = self.setting_places[line] = min(values)
                if flaw := self.table.flaw_at(line, place, field.name):
                    self.problems.append(flaw)
                elif len(values) > 1 and not introspection.is_collection(field.type):
                    remedy = "put text with a comma in double quotes"
                    if self.table.header.sheet:
                        remedy = "clear the other cells of its row"
                    self._report("ragged-row", f"{field.name} must have one value; {remedy}", line)
                yield Entry(Scalar(key, line), _cell(",".join(values.values()), field, line))

    # Below the header

    def _pile_entries(self, piles: dict[Field, list[Row]]) -> Iterator[Entry]:
        lists = columns.list_fields(self.cls)
        for field, rows in piles.items():
            if field not in lists:
                yield from (Entry(Scalar(field.name, row.line), self._card(row)) for row in rows)
            elif rows or field.required:
                line = rows[0].line if rows else None
                cards = tuple(map(self._card, self._merged(rows)))
                yield Entry(Scalar(field.name, line), SequenceNode(cards, line))

    def _rows_by_pile(self) -> dict[Field, list[Row]]:
        lists = columns.list_fields(self.cls)
        piles: dict[Field, list[Row]] = {field: [] for field in columns.pile_fields(self.cls)}
        strays: dict[str, list[Row]] = {}
        for row in filter(self._is_card, self.table.rows):
            word = row.cells.get(self.by, "")
            field = introspection.fields_by_key(self.cls).get(normalize_key(word))
            if not word and len(lists) == 1:
                field = lists[0]
            if field is not None and field in piles:
                piles[field].append(row)
            else:
                strays.setdefault(normalize_key(word), []).append(row)
        for rows in strays.values():
            self._report_strays(rows, [field.name for field in piles])
        return piles

    def _is_card(self, row: Row) -> bool:
        """Leave out a card of 0 copies, and a row that only adds up the copies."""
        given = {name for name, text in row.cells.items() if text} - self.remarks
        if given == {COPIES}:
            self._warn("this row was taken for a total, and ignored", row.line)
            return False
        return _copies(row) != 0

    def _report_strays(self, rows: list[Row], names: list[str]) -> None:
        """Report once all the rows that name the same unknown list."""
        word = rows[0].cells.get(self.by, "")
        place = next(iter(self.table.places.get(self.by, ())), None)
        noun = self.by if place is None else self.table.heading(place).lower()
        message = f"the {noun} {quoted(word)} is unknown" if word else f"the {noun} is blank"
        message += f"{suggestion(word, names)}; write {join_words(map(repr, names), 'or')}"
        if others := [row.line for row in rows[1:]]:
            unit = "row" if self.table.header.sheet else "line"
            if len(others) > _MAX_ROWS_NAMED:
                message += f" here, and in {pluralize(len(others), f'more {unit}')}"
            else:
                message += f" here, and in {unit}{'s' * (len(others) > 1)} {join_words(others)}"
        self._report("unknown-deck", message, rows[0].line, place)

    def _merged(self, rows: list[Row]) -> list[Row]:
        """Join the rows that give the same card, and add up their copies."""
        if COPIES not in self.fields:
            return rows
        cards: dict[object, Row] = {}
        for row in rows:
            copies = _copies(row)
            skipped = (self.by, COPIES, *self.remarks)
            key = tuple(text.casefold() for name, text in row.cells.items() if name not in skipped)
            if copies is None or copies < 0:
                cards[row.line] = row  # the reader says what is wrong with it
            elif (first := cards.setdefault(key, row)) is not row:
                cells = {
                    name: text or row.cells.get(name, "") for name, text in first.cells.items()
                }
                if any(row.cells.get(name) not in ("", cells.get(name)) for name in self.remarks):
                    self._warn("this copy's note was ignored, as an earlier copy has one", row.line)
                cells[COPIES] = str(copies + (_copies(first) or 0))
                cards[key] = attrs.evolve(first, cells=cells)
        return list(cards.values())

    def _card(self, row: Row) -> MappingNode:
        entries = []
        for name, text in row.cells.items():
            if name in self.remarks and len(text) > MAX_TEXT_LENGTH:
                self._warn(f"the {name} was cut to {MAX_TEXT_LENGTH:,} characters", row.line)
                text = text[:MAX_TEXT_LENGTH]
            if text and name != self.by:
                value: Node = _cell(text, self.fields[name], row.line)
                if len(self.table.places.get(name, ())) > 1:
                    parts = self.table.cells_under(row, name).values()
                    value = SequenceNode(
                        tuple(Scalar(p, row.line, "cell") for p in parts), row.line
                    )
                entries.append(Entry(Scalar(name, row.line), value))
        return MappingNode(tuple(entries), row.line)

    # Errors

    def _problem(self, fault: Fault) -> Problem:
        """Say a fault of the typed reader in the words of a table."""
        for yaml_words, table_words in _IN_A_TABLE.items():
            fault = attrs.evolve(fault, text=fault.text.replace(yaml_words, table_words))
        top = str(fault.at[0]) if fault.at else ""
        is_list = any(field.name == top for field in columns.list_fields(self.cls))
        inside = fault.at[2:] if is_list else fault.at[1:]
        if (row := self.rows.get(fault.line)) and not (is_list and len(fault.at) == 1):
            return self._row_problem(attrs.evolve(fault, at=inside), row)
        message = fault.problem("the table").message
        if is_list and fault.line is None and _TOO_FEW.search(fault.text):
            message = self.table.header.lacking(f"the table has no row for {quoted(top)}")
        elif fault.rule == "missing-key":
            message = self.table.header.lacking(
                f"the {top} is missing; add a row above the header, with {quoted(top)} in its "
                f"first cell and {fault.text.partition('it must be ')[2]} in its second"
            )
        place = self.setting_places.get(fault.line)
        return self.table.header.problem(fault.rule, message, fault.line, place)

    def _row_problem(self, fault: Fault, row: Row) -> Problem:
        """Explain a fault whose place, `at`, starts inside a card."""
        problem = self.table.header.problem
        name = str(fault.at[0]) if fault.at else ""
        if fault.rule == "unknown-key":
            key, _, _ = fault.text.removeprefix("has the unknown key '").partition("'")
            if places := self.table.places.get(key):
                heading = self.table.heading(places[0])
                message = (
                    f"{heading} does not go with the row's other cells; clear one or the other"
                )
                return problem(fault.rule, message, row.line, places[0])
        if not (places := self.table.places.get(name)):
            text = fault.problem("this row").message
            if fault.rule == "missing-key" and name:
                text = f"this row needs a {name}, and the table has no such column"
            return problem(fault.rule, text, row.line)
        filled = self.table.cells_under(row, name)
        place, heading = places[0], self.table.heading(places[0])
        if len(places) > 1 and len(fault.at) > 1 and isinstance(fault.at[1], int):
            place = list(filled)[fault.at[1]]
            heading = self.table.heading(place)
        elif len(places) > 1:
            heading += f" to {self.table.heading(places[-1])}"
        elif len(fault.at) > 1:
            heading = f"each entry of {heading}"
        if _DATE.fullmatch(cell := filled.get(place, "")):
            flaw = date_flaw(cell)
            return problem(flaw.rule, f"{self.table.heading(place)} {flaw.text}", row.line, place)
        text = re.sub("^is missing", "is blank", fault.text)
        return problem(fault.rule, heading + " " * (text[:1] != ":") + text, row.line, place)


def _cell(text: str, field: Field, line: int) -> Scalar:
    if field.name == COPIES or field.metadata.get("times"):
        text = without_times(text)
    elif field.attribute and field.attribute.validator is is_name:
        text = " ".join(filter(None, map(str.strip, text.split("\n"))))  # it was wrapped by hand
    return Scalar(text, line, "cell")


def _copies(row: Row) -> int | None:
    return whole_number(without_times(row.cells.get(COPIES) or "1"))
