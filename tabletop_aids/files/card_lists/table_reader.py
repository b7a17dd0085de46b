"""A table's rows into cards, with errors that speak of rows, columns and cells."""

import re
from collections.abc import Sequence
from typing import Any

import attrs

from tabletop_aids.errors import Problem, quoted
from tabletop_aids.files import nodes
from tabletop_aids.files.card_lists import columns
from tabletop_aids.files.card_lists.columns import COPIES
from tabletop_aids.files.card_lists.decks import DeckNames
from tabletop_aids.files.card_lists.tabs import SETTINGS_SHEET, rows_above
from tabletop_aids.files.csv.tables import Row, Table
from tabletop_aids.files.csv.text import DASHES
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode
from tabletop_aids.files.sheets import date_flaw
from tabletop_aids.files.text import StrPath
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.faults import Fault
from tabletop_aids.files.typed.introspection import Field
from tabletop_aids.files.typed.reader import file_error, structure_leniently
from tabletop_aids.files.typed.scalars import suggestion, whole_number, without_times
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import MAX_NAME_LENGTH, MAX_TEXT_LENGTH, is_name

_MAX_ROWS_NAMED = 6
_MAX_SECTIONS_NAMED = 20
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
_SHEET_LINES = 1_000_000  # a node's line also says which table it is from, in steps of this size
_DASHED_NUMBERS = re.compile(r"(?:0|[1-9]\d{0,2})(?: ?[-\u2013] ?(?:0|[1-9]\d{0,2})){2,}")
# Words, but not a whole row that was typed with another separator.
_SECTION = re.compile(r"(?=.*[^\W\d])(?:[^,;\t|]|, (?!\d))+")
_TITLE_MARKS = " -\u2013\u2014:,"
_TITLE_PARTS = re.compile(r" +[-\u2013\u2014] +|[:,] +")


def read_tables(
    cls: Any, tables: Sequence[tuple[Table, str | None]], by: str, path: StrPath | None
) -> Any:
    """Build a `cls` from tables, each with its deck's name or else a column `by` for that."""
    readers = [
        _TableReader(cls, table, deck, by, path, number * _SHEET_LINES)
        for number, (table, deck) in enumerate(tables)
    ]
    settings: dict[str, Entry] = {}
    for reader in readers:
        reader.add_settings(settings)
    names = DeckNames(cls, settings.values())
    piles: dict[str, list[Node]] = {deck.name: [] for deck in names.decks}
    for reader in readers:
        reader.add_cards(piles, names)
    titles = (title for reader in readers if (title := reader.title(names)))
    if any(f.name == "name" for f in columns.setting_fields(cls)) and (title := next(titles, "")):
        settings.setdefault("name", Entry(Scalar("name"), Scalar(title, None, "cell")))
    entries = [*settings.values(), *names.taken]
    for deck in names.decks:
        cards = piles[deck.name]
        if not introspection.is_collection(deck.type):
            entries += (Entry(Scalar(deck.name, card.line), card) for card in cards)
        elif cards or deck.required:
            line = cards[0].line if cards else None
            entries.append(Entry(Scalar(deck.name, line), SequenceNode(tuple(cards), line)))
    value, faults = structure_leniently(cls, MappingNode(tuple(entries)))
    # A list may be empty only because its rows were refused, which has been reported.
    lost_rows = any(reader.problems for reader in readers)
    empty = [(name,) for name, cards in piles.items() if lost_rows and not cards]
    for fault in (fault for fault in faults if fault.at not in empty):
        number, line = divmod(fault.line or 0, _SHEET_LINES)
        readers[number].add_fault(attrs.evolve(fault, line=line or None))
    if problems := [problem for reader in readers for problem in reader.problems]:
        raise file_error(problems, path)
    return value


class _TableReader:
    """Turns one table into nodes, whose lines count on from `start`, and explains their faults."""

    def __init__(
        self, cls: Any, table: Table, deck: str | None, by: str, path: StrPath | None, start: int
    ) -> None:
        self.cls, self.table, self.deck, self.by = cls, table, deck, by
        self.header, self.path, self.start = table.header, path, start
        self.fields = {name: fields[0] for name, fields in columns.card_fields(cls).items()}
        self.remarks = {each.name for each in columns.card_columns(cls, by) if each.remark}
        self.problems = list(table.problems)
        self.rows: dict[int | None, Row] = {row.line: row for row in table.rows}
        self.setting_places: dict[int | None, int] = {}
        self.titles: list[str] = []

    def _report(self, rule: str, message: str, line: int, place: int | None = None) -> None:
        self.problems.append(self.header.problem(rule, message, line, place))

    def _warn(self, message: str, line: int) -> None:
        self.header.warn(message, line, self.path)

    # Above the header

    def add_settings(self, settings: dict[str, Entry]) -> None:
        """Read the `key,value` rows. Any other row there is a title."""
        names = [field.name for field in columns.setting_fields(self.cls)]
        written = dict(self.table.titles)
        for field, line, key, values in rows_above(self.cls, self.header):
            if field is None and values and (hint := suggestion(key, names)):
                self._warn(f"{quoted(key)} was taken for a title, and ignored{hint}", line)
            elif field is None and len(cells := list(filter(None, written[line]))) == 1:
                self.titles += cells
            elif field and values:
                place = self.setting_places[line] = min(values)
                value = _cell(",".join(values.values()), field, self.start + line)
                entry = Entry(Scalar(field.name, value.line), value)
                first = settings.setdefault(field.name, entry).value
                if flaw := self.table.flaw_at(line, place, field.name):
                    self.problems.append(flaw)
                elif len(values) > 1 and not introspection.is_collection(field.type):
                    remedy = "put text with a comma in double quotes"
                    if self.header.sheet:
                        remedy = "clear the other cells of its row"
                    self._report("ragged-row", f"{field.name} must have one value; {remedy}", line)
                elif attrs.evolve(value, line=first.line) != first:
                    both = f"{nodes.shown(first)} and {nodes.shown(value)}"
                    message = f"{field.name} is given twice, as {both}"
                    self._report("duplicate-key", message, line, place)

    def title(self, names: DeckNames) -> str:
        """Give the first title, less a deck's name at either end, if it can serve as a name."""
        text = " ".join(self.titles[0].lstrip("# ").split()) if self.titles else ""
        parts = _TITLE_PARTS.split(text)
        if names.could_be(text) and (self.deck or self.by not in self.table.places):
            return ""
        if names.find(parts[-1]):
            text = text.removesuffix(parts[-1]).rstrip(_TITLE_MARKS)
        elif names.find(parts[0]):
            text = text.removeprefix(parts[0]).lstrip(_TITLE_MARKS)
        fits = len(text) <= MAX_NAME_LENGTH and text.isprintable()
        return text if fits and not SETTINGS_SHEET.fullmatch(text) else ""

    # Below the header

    def add_cards(self, piles: dict[str, list[Node]], names: DeckNames) -> None:
        """Put each row's card in the pile that its cell, its sheet or its section names."""
        lists = columns.list_fields(self.cls)
        by_section = len(lists) > 1 and not self.deck and self.by not in self.table.places
        usual = lists[0] if len(lists) == 1 else None
        if self.deck or (by_section and self.titles and self.table.rows):
            usual = names.take(self.deck or self.titles[-1])
        found: dict[str, list[Row]] = {name: [] for name in piles}
        strays: dict[str, list[Row]] = {}
        sections = []
        for row in filter(self._is_card, map(self._without_dash, self.table.rows)):
            word, alone = row.cells.get(self.by, ""), self._lone_text(row)
            deck = names.take(word) if word else usual
            if by_section and (named := names.take(alone)):
                usual = named
            elif alone and not (deck and row.cells.get("name") and _needs_only_a_name(deck)):
                # A card whose numbers are still to come looks the same.
                sections += [row] * bool(row.cells.get("name") and not names.could_be(alone))
            elif deck:
                found[deck.name].append(row)
            else:
                strays.setdefault(nodes.normalize_key(word), []).append(row)
        if sections:
            titles = join_words(quoted(row.cells["name"]) for row in sections[:_MAX_SECTIONS_NAMED])
            more = ", and more" * (len(sections) > _MAX_SECTIONS_NAMED)
            message = f"a row with only a name was taken for a section's title: {titles}{more}"
            self._warn(message, sections[0].line)
        for rows in strays.values():
            self._report_strays(rows, names)
        for deck in names.decks:
            rows = found[deck.name]
            piles[deck.name] += map(self._card, self._merged(rows) if deck in lists else rows)

    def _lone_text(self, row: Row) -> str:
        """Give the words of a row that has nothing else, if they stand where a title would."""
        cells = {name: text for name, text in row.cells.items() if text}
        (name, text), *others = cells.items()
        is_first = self.table.places[name][0] == min(map(min, self.table.places.values()))
        fits = name in ("name", self.by) or (is_first and self.fields[name].type is not str)
        return text if fits and not others and _SECTION.fullmatch(text) else ""

    def _without_dash(self, row: Row) -> Row:
        if row.cells.get(COPIES) not in DASHES:
            return row
        row = attrs.evolve(row, cells={**row.cells, COPIES: ""})
        if any(row.cells.values()) and not self._lone_text(row):
            self._warn("the dash was read as 1 copy; to leave the card out, write 0", row.line)
        return row

    def _is_card(self, row: Row) -> bool:
        """Leave out a card of 0 copies, and a row that only adds up the copies."""
        given = {name for name, text in row.cells.items() if text} - self.remarks
        if not given:
            return False
        if given == {COPIES}:
            self._warn("this row was taken for a total, and ignored", row.line)
            return False
        return _copies(row) != 0

    def _report_strays(self, rows: list[Row], names: DeckNames) -> None:
        """Report once all the rows that name the same unknown list."""
        word = rows[0].cells.get(self.by, "")
        place = next(iter(self.table.places.get(self.by, ())), None)
        if place is None:
            by = columns.card_columns(self.cls, self.by)[0]
            titles = join_words(map(quoted, (by.name, *by.aliases)), "or")
            message = self.header.lacking(
                f"the table needs a column {titles}, or else a sheet or a section for each "
                f"{by.name}, named {names.choices()}"
            )
            self._report("missing-column", message, self.header.line.number)
            return
        noun = self.table.heading(place).lower()
        message = f"the {noun} {quoted(word)} is unknown" if word else f"the {noun} is blank"
        hint = suggestion(word, [deck.name for deck in names.decks])
        message += f"{hint}; write {names.choices()}"
        if others := [row.line for row in rows[1:]]:
            unit = "row" if self.header.sheet else "line"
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
                cells = {n: text or row.cells.get(n, "") for n, text in first.cells.items()}
                if any(row.cells.get(name) not in ("", cells.get(name)) for name in self.remarks):
                    self._warn("this copy's note was ignored, as an earlier copy has one", row.line)
                cells[COPIES] = str(copies + (_copies(first) or 0))
                cards[key] = attrs.evolve(first, cells=cells)
        return list(cards.values())

    def _card(self, row: Row) -> MappingNode:
        entries, line = [], self.start + row.line
        for name, text in row.cells.items():
            if name in self.remarks and len(text) > MAX_TEXT_LENGTH:
                self._warn(f"the {name} was cut to {MAX_TEXT_LENGTH:,} characters", row.line)
                text = text[:MAX_TEXT_LENGTH]
            if text and name != self.by:
                value: Node = _cell(text, self.fields[name], line)
                if len(self.table.places.get(name, ())) > 1:
                    parts = self.table.cells_under(row, name).values()
                    value = SequenceNode(tuple(Scalar(p, line, "cell") for p in parts), line)
                entries.append(Entry(Scalar(name, line), value))
        return MappingNode(tuple(entries), line)

    # Errors

    def add_fault(self, fault: Fault) -> None:
        """List a fault of the typed reader, unless it lies in a setting that has been reported."""
        reported = (problem.line for problem in self.problems)
        if fault.line not in self.setting_places or fault.line not in reported:
            self.problems.append(self._problem(fault))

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
            message = self.header.lacking(f"the table has no row for {quoted(top)}")
        elif fault.rule == "missing-key":
            message = self.header.lacking(
                f"the {top} is missing; add a row above the header, with {quoted(top)} in its "
                f"first cell and {fault.text.partition('it must be ')[2]} in its second"
            )
        place = self.setting_places.get(fault.line)
        return self.header.problem(fault.rule, message, fault.line, place)

    def _row_problem(self, fault: Fault, row: Row) -> Problem:
        """Explain a fault whose place, `at`, starts inside a card."""
        problem = self.header.problem
        name = str(fault.at[0]) if fault.at else ""
        if fault.rule == "unknown-key":
            key, _, _ = fault.text.removeprefix("has the unknown key '").partition("'")
            if places := self.table.places.get(key):
                clash = f"{self.table.heading(places[0])} does not go with the row's other cells"
                message = f"{clash}; clear one or the other"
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
            heading = " to ".join(dict.fromkeys((heading, self.table.heading(places[-1]))))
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
    elif introspection.item_of(field.type) is int and _DASHED_NUMBERS.fullmatch(text):
        text = " ".join(re.findall(r"\d+", text))  # with only two numbers, it might be a range
    elif field.attribute and field.attribute.validator is is_name:
        text = " ".join(filter(None, map(str.strip, text.split("\n"))))  # it was wrapped by hand
    return Scalar(text, line, "cell")


def _needs_only_a_name(deck: Field) -> bool:
    cards = map(introspection.fields_of, columns.card_classes(deck))
    return any(all(field.name == "name" or not field.required for field in each) for each in cards)


def _copies(row: Row) -> int | None:
    return whole_number(without_times(row.cells.get(COPIES) or "1"))
