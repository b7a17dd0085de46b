"""The cells of an Excel workbook, read with openpyxl."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from tabletop_aids.errors import require
from tabletop_aids.files.sheets import column_letters
from tabletop_aids.files.workbooks.archive import past_limit, repack
from tabletop_aids.files.workbooks.builder import (
    STRUCK_OUT,
    Cell,
    error_cell,
    uncalculated_cell,
    value_cell,
)

MAX_SHEETS = 100
MAX_PLACES = 3_000_000  # rows and cells, with the blank ones that openpyxl fills in

_FORMULA = re.compile(rb"<(?:\w{1,20}:)?f[\s/>]")
_SHEET = re.compile(rb"<(?:\w{1,20}:)?sheet\s")
_MERGED_RANGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # how Excel stores what XML cannot hold
_NEEDS_CALCULATING = re.compile(rb"""\sfullCalcOnLoad=["'](?:1|true)""")
_TEXT_WITHOUT_VALUE = re.compile(rb' t="str"(?=[^<>]{0,99}+><f[^<>]*+>(?:[^<]*+</f>)?</c>)')
_STRICT_NAMESPACE = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")


def xlsx_sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, Iterator[Cell]]]:
    """Give the name and the cells of each visible sheet."""
    excel = require("openpyxl.reader.excel", "sheets", "Reading an .xlsx workbook")
    if sum(len(_SHEET.findall(part)) for part in parts.values()) > MAX_SHEETS:
        raise past_limit(f"{MAX_SHEETS} sheets")
    packed = repack({name: _for_openpyxl(part) for name, part in parts.items()})
    # The read-only mode streams rows, where the usual one builds every cell of a merged range.
    options = {"read_only": True, "keep_links": False}
    values = excel.ExcelReader(packed, data_only=True, **options)
    values.read_manifest()
    values.read_workbook()
    links = list(values.parser.find_sheets())
    targets = {sheet.name: link.target for sheet, link in links}
    if len(set(targets.values())) < len(links):  # one large part would be read many times
        raise ValueError("several of its sheets point to the same data")
    sources = {name: parts.get(target, b"") for name, target in targets.items()}
    values.read()
    # A formula without a stored value looks blank, so a second reading finds the formulas.
    has_formulas = any(map(_FORMULA.search, sources.values()))
    formulas = excel.load_workbook(packed, **options) if has_formulas else None
    reader = _Reader(calculated=not _NEEDS_CALCULATING.search(parts["xl/workbook.xml"]))
    for sheet in values.wb.worksheets:
        if sheet.sheet_state == "visible":
            cells = reader.cells(sheet, formulas[sheet.title] if formulas else None)
            yield sheet.title, _with_heights(cells, sources[sheet.title])


def _for_openpyxl(xml: bytes) -> bytes:
    """Rewrite what openpyxl would skip or misread."""
    xml = _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)
    xml = _TEXT_WITHOUT_VALUE.sub(b"", xml)  # or it would pass for an empty text
    return xml.replace(b"_x005F_", b"_x005f_")  # it undoes this escape alone, and too early


def _unescaped(text: str) -> str:
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the pairs


class _Reader:
    """Goes through sheets, and counts their blank cells too against one limit."""

    def __init__(self, *, calculated: bool) -> None:
        self.calculated = calculated
        self.room = MAX_PLACES

    def cells(self, values: Any, formulas: Any) -> Iterator[Cell]:
        sources = _rows(formulas) if formulas else itertools.repeat(())
        for number, (row, source) in enumerate(zip(_rows(values), sources, strict=False), 1):
            self.room -= 1 + len(row)
            if self.room < 0:
                raise past_limit(f"{MAX_PLACES:,} cells, blank ones included")
            for column, cell in enumerate(row):
                value = cell.value
                if source and source[column].data_type == "f" and self.lacks_result(cell):
                    yield uncalculated_cell(number, column)
                elif value is None:
                    continue
                elif cell.data_type == "e":
                    yield error_cell(number, column, str(value))
                elif cell.font.strike:
                    yield value_cell(number, column, value)._replace(flaw=STRUCK_OUT)
                elif isinstance(value, str):
                    yield value_cell(number, column, _unescaped(value))
                else:
                    yield value_cell(number, column, value)

    def lacks_result(self, cell: Any) -> bool:
        """Tell whether a formula's cell holds nothing, or only what a script puts in its place."""
        if not self.calculated:
            return not cell.value
        # A formula that gave an empty text has the type of a text.
        return cell.value is None and cell.data_type == "n"


def _with_heights(cells: Iterator[Cell], xml: bytes) -> Iterator[Cell]:
    """Mark the merged cells, of which the read-only mode tells nothing."""
    heights = {
        (letters.decode(), int(top)): int(bottom) - int(top) + 1
        for letters, top, bottom in _MERGED_RANGE.findall(xml)
    }
    for cell in cells:
        yield cell._replace(height=heights.get((column_letters(cell.column), cell.row), 1))


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # the size that a sheet states may be wrong
    rows: Iterator[tuple[Any, ...]] = sheet.iter_rows()
    return rows
