"""Going through a roster in any style, line by line, and gathering all its problems."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from tabletop_aids.errors import FileError, NotationError, OptionError, Problem, quoted
from tabletop_aids.files import nodes
from tabletop_aids.files.csv.headers import Column, is_table
from tabletop_aids.files.csv.tables import Row, Table, read_leniently
from tabletop_aids.files.csv.text import is_total
from tabletop_aids.files.markup import split_struck
from tabletop_aids.files.nodes import MappingNode, Node, Scalar, SequenceNode, normalize_key, shown
from tabletop_aids.files.sheets import Sheet, Workbook, column_letters, located
from tabletop_aids.files.text import StrPath, refuse_army_builder_file, warn_of
from tabletop_aids.files.typed.reader import file_error
from tabletop_aids.files.typed.scalars import suggestion, whole_number
from tabletop_aids.files.yaml.parser import parse_yaml
from tabletop_aids.kernel.names import join_words
from tabletop_aids.rosters import lines
from tabletop_aids.rosters.chat import left_standing, undressed
from tabletop_aids.rosters.lines import MAX_LINE_LENGTH, MAX_OF_A_UNIT, is_unit_line, read_count
from tabletop_aids.rosters.names import Match, Spellings

_NAME = Column("Name", ("Unit",), required=True)
_COUNT = Column("#", ("Qty", "Quantity", "Count"), required=True, fallbacks=("Copies",))
_FIGURES = ("Value", "Limit", "Sub-total", "Total", "Cost", "Price", "Points", "Each", "Notes")
_YAML = re.compile(
    r"""\A\s*(?:\{|---\s*$)|^[ \t]*["']?units["']?[ \t]*:""", re.IGNORECASE | re.MULTILINE
)
_COST_COLUMNS = ("Sub-total", "Total", "Cost", "Points")
_PASTED_UNITS = re.compile(r"(?im)^units:\s*\n(?:[-•*]? ?[\d*_~`\[]|[>•]|##)")
_TOTAL = re.compile(
    r"(?:grand )?total(?: build| cost| points)*[\s:=]*(?P<points>\d+)(?: ?/ ?\d+)?"
    r"(?: ?(?:build )?(?:points|pts))?",
    re.IGNORECASE,
)
_TITLE_WORDS = re.compile(
    r"\b(?:the|army|build|forces?|list|roster|\d+ ?(?:build )?(?:points|pts))\b", re.IGNORECASE
)


@attrs.frozen
class Item:
    """One line of a roster: the unit's proper name, and the `spelling` that the line used."""

    unit: str
    count: int
    line: int | None
    spelling: str


@attrs.frozen
class RosterVocabulary:
    """The words of one game's rosters.

    `key` names the fact that heads one, such as "nation", and `factions` are its values.
    `headings` is a pattern for whole lines that hold no unit, and `other_keys` are YAML keys that
    the game reads itself. `options` are what its check takes, beside `key`. `plain_words` are
    spellings of units that are also everyday words, and so may stand in a remark.
    """

    key: str
    factions: Spellings
    units: Spellings
    headings: str = r"(?!)"
    other_keys: tuple[str, ...] = ()
    options: tuple[str, ...] = ("points",)
    plain_words: tuple[str, ...] = ()

    @property
    def columns(self) -> tuple[Column, ...]:
        """The headers of the CSV form."""
        return roster_columns(self.key)


def roster_columns(key: str) -> tuple[Column, ...]:
    """Give the headers of a roster as CSV. `key` is that of its format."""
    figures = (Column(name, ignored=True) for name in _FIGURES)
    return (_NAME, _COUNT, Column(key, groups=True), *figures)


class RosterParser:
    """Gathers a roster's items, and all its problems."""

    def __init__(self, form: RosterVocabulary, path: StrPath | None, faction: str | None) -> None:
        self.form = form
        self.path = path
        self.is_yaml_file = str(path).lower().endswith((".yaml", ".yml"))
        self.faction = faction
        self.headed = False
        self.hinted_faction: str | None = None
        self.count_place: int | None = None
        self.sheet: str | None = None
        self.items: list[Item] = []
        self.stated_totals: list[tuple[int, int]] = []  # points, and their line
        self.totals: Counter[str] = Counter()
        self.problems: list[Problem] = []

    def read(self, text: str) -> None:
        refuse_army_builder_file(text[:2000].encode(errors="replace"), None)
        if is_table(text, self.form.columns):
            self.table(read_leniently(text, self.form.columns, self.path))
        elif isinstance(text, Workbook):
            self.sheet_without_header(text.sheets[0], text.sheets[1:])
        elif node := self.as_yaml(text):
            self.mapping(node)
            for number, line in enumerate(text.split("\n"), 1):
                if line.startswith("##") and not self.is_yaml_file:
                    self.comment(undressed(line[:MAX_LINE_LENGTH], self.form.units).text, number)
        else:
            for number, line in enumerate(text.split("\n"), 1):
                if line.strip():
                    with self.at(number):
                        self.pasted(line.strip(), number)
        if self.hinted_faction and not self.faction:
            self.head(self.hinted_faction)
        if not (self.items or self.headed or self.problems):
            self.problems.append(Problem("empty", "the file holds no roster"))

    @contextlib.contextmanager
    def at(self, line: int | None, column: int | None = None) -> Iterator[None]:
        """Report a mistake on its line, and go on."""
        try:
            yield
        except (NotationError, OptionError) as error:
            rule = "unknown-name" if isinstance(error, NotationError) else "invalid"
            self.problems.append(located(Problem(rule, str(error), line), self.sheet, column))
        if len(self.problems) > nodes.MAX_PROBLEMS:
            raise file_error(self.problems, self.path)

    def warn(self, message: str, line: int | None) -> None:
        warn_of(located(Problem("warning", message, line), self.sheet), self.path)

    def add(self, unit: Match, count: int, line: int | None) -> None:
        self.totals[unit.name] += count
        if self.totals[unit.name] > MAX_OF_A_UNIT:
            raise OptionError(f"{unit.name} adds up to more than the limit of {MAX_OF_A_UNIT:,}")
        self.items.append(Item(unit.name, count, line, unit.spelling))

    def add_named(self, name: str, count: str, line: int | None) -> None:
        if unit := self.unit_named(name):
            self.add(unit, read_count(count or "0", unit.name), line)

    def unit_named(self, name: str) -> Match | None:
        """Give the unit that a cell or a key names, unless it is struck out."""
        rest, struck = split_struck(name)
        return None if struck and not rest else self.form.units.match(rest)

    def head(self, written: str) -> None:
        self.headed = True
        faction = self.form.factions[written]
        if self.faction not in (None, faction):
            kind = self.form.factions.kind
            raise OptionError(
                f"the {kind} is {faction} here, but was already given as {self.faction}"
            )
        self.faction = faction

    def faction_in(self, line: str) -> str | None:
        """Give the faction as written, if a line is like `Nation: german` or `German Roster`."""
        if len(line) > MAX_LINE_LENGTH:
            return None
        key, *value = re.split(r"\s*[:,;=\t]\s*", line, maxsplit=1)
        if value and normalize_key(key) == normalize_key(self.form.key):
            return value[0]
        title = self.form.factions.find(line) or self.form.factions.find(_TITLE_WORDS.sub("", line))
        return title.name if title and not self.form.units.find(line) else None

    def heading(self, line: str) -> bool:
        """Take in a line that gives the faction, if it is one."""
        if (faction := self.faction_in(line)) is not None:
            self.head(faction)
        return faction is not None

    def total(self, text: str, line: int) -> bool:
        """Take in a line such as `Total: 88 points`, if it is one."""
        if found := _TOTAL.fullmatch(text[: MAX_LINE_LENGTH + 1]):
            self.stated_totals.append((int(found["points"]), line))
        return bool(found)

    def add_line(self, text: str, line: int | None) -> None:
        self.add(*lines.read_line(text, self.form.units, self.form.plain_words), line)

    # Pasted text

    def pasted(self, written: str, number: int) -> None:
        units = self.form.units
        line, level, list_number = undressed(written[:MAX_LINE_LENGTH], units)
        if level == 1:
            self.comment(line, number)
            return
        if line and (not level or self.buys_units(line)):
            lines.check_length(written)
        if not line and not level and len(written) == 1 and written != ">":
            raise OptionError(f"{quoted(written)} names no unit")
        line = left_standing(line, units)
        if not line or self.total(line, number) or self.heading(line) or self.is_section(line):
            return
        if (place := _count_place(line)) is not None:
            self.count_place = place
        elif level and not lines.resembles_unit_line(line, units):
            return  # the title of a section
        elif list_number and lines.without_remark(line) in units and not is_unit_line(line, units):
            raise OptionError(
                f"{quoted(list_number)} may number the line or count its units; "
                f"give the count by itself, as in {quoted(f'1 {line}')}"
            )
        elif self.count_place is None or line[:1].isdigit():
            self.add_line(line, number)
        else:
            self.add(*lines.read_row(line, units, self.count_place), number)

    def is_section(self, line: str) -> bool:
        """Tell whether a line is one of the usual titles within a roster."""
        return bool(re.fullmatch(f"units:?|{self.form.headings}", line, re.IGNORECASE))

    def comment(self, line: str, number: int) -> None:
        """Take in a comment, which may have been meant as a Markdown heading."""
        if self.buys_units(line):
            message = f"{quoted(line)} is a comment and buys nothing; to buy it, take off the '#'"
            self.warn(message, number)
        elif (faction := self.faction_in(line)) in self.form.factions:
            self.hinted_faction = self.hinted_faction or faction

    def buys_units(self, line: str) -> bool:
        line = split_struck(line)[0]
        return is_unit_line(line, self.form.units) and not self.is_section(line)

    def sheet_without_header(self, sheet: Sheet, others: Sequence[Sheet]) -> None:
        """Read a workbook's rows as pasted lines."""
        self.sheet = sheet.name
        for number, cells in sheet.lines:
            with self.at(number):
                line = "\t".join(filter(None, cells))
                for column in () if line.startswith("# ") else range(len(cells)):
                    if flaw := sheet.flaws.get((number, column)):
                        raise OptionError(f"column {column_letters(column)} {flaw.text}")
                self.pasted(line, number)
        if others:
            self.warn("no sheet has a roster's headers, so only this one was read", None)

    # Tables

    def table(self, table: Table) -> None:
        self.sheet = table.header.sheet_name
        self.problems += table.problems
        for number, cells in table.titles:
            with self.at(number):
                self.title([cell for cell in cells if cell] or [""], number)
        for row in table.rows:
            self.row(table, row)
        for row in table.totals:
            self.total_row(table, row)

    def title(self, cells: list[str], number: int) -> None:
        plain = [undressed(cell[:MAX_LINE_LENGTH], self.form.units) for cell in cells]
        cells = [split_struck(line.text)[0] for line in plain]
        if plain[0].level == 1 and len(cells) == 1:
            self.comment(cells[0], number)
            return
        is_heading = self.heading(":".join(cells[:2])) or self.heading(cells[0])
        if is_heading or self.total(" ".join(cells), number):
            return
        named = len(cells) > 1 and any(map(self.form.units.find, cells))
        if named or any(map(self.buys_units, cells)):
            raise OptionError("this unit stands above the header; move it below")

    def row(self, table: Table, row: Row) -> None:
        if faction := row.cells.get(self.form.key):
            with self.at(row.line, table.places[self.form.key][0]):
                self.head(faction)
        name, count = row.cells[_NAME.name], row.cells[_COUNT.name]
        unit = None
        with self.at(row.line, table.places[_NAME.name][0]):
            if count and not name:
                raise OptionError(f"this row has the count {quoted(count)}, and no unit")
            if name in self.form.units or (name and not is_total([name])):
                unit = self.unit_named(name)
        if unit is not None:
            with self.at(row.line, table.places[_COUNT.name][0]):
                self.add(unit, bought := read_count(count or "0", unit.name), row.line)
                for note in table.cells_under(row, "Notes").values() if bought else ():
                    self.note(note, unit.name, row.line)

    def note(self, note: str, unit: str, line: int) -> None:
        try:
            lines.check_remark(note, unit, self.form.units, self.form.plain_words)
        except OptionError as error:  # a note often only says who rides in a truck
            self.warn(str(error), line)

    def total_row(self, table: Table, row: Row) -> None:
        if any(normalize_key(cell).startswith("sub") for cell in row.written):
            return
        costs = (cell for name in _COST_COLUMNS for cell in table.cells_under(row, name).values())
        if figures := [n for n in map(whole_number, costs) if n is not None]:
            self.stated_totals.append((figures[0], row.line))

    # YAML

    def as_yaml(self, text: str) -> MappingNode | None:
        """Parse a text that has the key `units`. Pasted text may have that word as a heading."""
        if not _YAML.search(text):
            return None
        try:
            node = parse_yaml(text, self.path)
        except FileError:
            if _PASTED_UNITS.search(text) and not self.is_yaml_file:
                return None
            raise
        return node if isinstance(node, MappingNode) and node.get("units") else None

    def mapping(self, node: MappingNode) -> None:
        known = (self.form.key, "units", *self.form.other_keys)
        for key, value in self.entries(node):
            with self.at(key.line):
                if normalize_key(key.text) == normalize_key(self.form.key):
                    self.head(_text(value, self.form.key))
                elif normalize_key(key.text) == "units":
                    self.headed |= value == MappingNode((), value.line)
                    self.counts(value)
                elif normalize_key(key.text) not in map(normalize_key, known):
                    hint = suggestion(key.text, [*known]) or f"; the keys are {join_words(known)}"
                    raise OptionError(f"the file has the unknown key {shown(key)}{hint}")

    def counts(self, node: Node) -> None:
        if isinstance(node, MappingNode):
            for key, value in self.entries(node):
                with self.at(key.line):
                    self.add_named(key.text, _text(value, f"the count of {key.text}"), key.line)
        elif isinstance(node, SequenceNode):
            for item in node.items:
                with self.at(item.line):
                    self.listed_unit(item)
        elif not node.is_null:
            raise OptionError(
                f"units must be a mapping of each unit to its count, not {shown(node)}"
            )

    def listed_unit(self, node: Node) -> None:
        if not isinstance(node, MappingNode):
            if line := left_standing(_text(node, "a unit")[: MAX_LINE_LENGTH + 1], self.form.units):
                self.add_line(line, node.line)
            return
        name = node.get("name") or node.get("unit")
        count = next(filter(None, map(node.get, (_COUNT.name, *_COUNT.aliases))), None)
        if name and count and len(node.entries) == 2:
            self.add_named(_text(name, "a unit"), _text(count, "a count"), node.line)
        else:
            self.counts(node)

    def entries(self, node: MappingNode) -> Iterator[tuple[Scalar, Node]]:
        seen = set()
        for key, value, merged in node.entries:
            if not isinstance(key, Scalar):
                self.problems.append(Problem("invalid", "a key must be text", key.line))
            elif normalize_key(key.text) not in seen:
                seen.add(normalize_key(key.text))
                if not nodes.is_spare(key.text) or self.form.units.find(key.text):
                    yield key, value
            elif not merged:
                message = f"the key {quoted(key.text)} is given twice"
                self.problems.append(Problem("duplicate-key", message, key.line))


def _count_place(line: str) -> int | None:
    """Give the count's place among the figures, if a line is a header such as `Name Value #`."""
    name, *figures = map(normalize_key, line[:MAX_LINE_LENGTH].split())
    counts = {normalize_key(title) for title in (_COUNT.name, *_COUNT.aliases)}
    places = [place for place, title in enumerate(figures) if title in counts]
    names_units = name in map(normalize_key, (_NAME.name, *_NAME.aliases))
    known = set(figures) <= counts | set(map(normalize_key, _FIGURES))
    return places[0] if names_units and known and len(places) == 1 else None


def _text(node: Node, what: str) -> str:
    if not isinstance(node, Scalar) or node.is_null:
        raise OptionError(f"{what} must be a single value, not {shown(node)}")
    return node.text
