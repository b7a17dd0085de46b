"""The cells of an OpenDocument workbook, read with odfdo."""

import re
from collections.abc import Iterator
from typing import Any

from tabletop_aids.errors import require
from tabletop_aids.files.workbooks import builder
from tabletop_aids.files.workbooks.archive import past_limit
from tabletop_aids.files.workbooks.builder import MAX_CHARACTERS, Cell

_HIDDEN_STYLES = "//style:style[style:table-properties/@table:display='false']/@style:name"
_STRUCK_STYLES = (
    "//style:style[style:text-properties/@style:text-line-through-style!='none']/@style:name"
)
_CELLS = "table:table-cell|table:covered-table-cell"
_ERROR = re.compile(r"#[^\s#]+[!?]|#N/?[A-Z]|[^\W\d]+ ?: ?5\d\d")  # in the spreadsheet's language
_LINK_TAG = re.compile(r"(</?text:)a(?=[\s/>])")
_MAX_REPEATS = 2**24


def ods_sheets(parts: dict[str, bytes]) -> Iterator[tuple[str, Iterator[Cell]]]:
    """Give the name and the cells of each visible sheet."""
    odfdo = require("odfdo", "sheets", "Reading an .ods workbook")
    # odfdo gives a link as Markdown, and a span as the text that it shows.
    xml = _LINK_TAG.sub(r"\1span", _without_declaration(parts["content.xml"]))
    content = odfdo.Element.from_tag(xml)
    # A run of spaces is stored as a count, which odfdo writes out in full.
    if sum(abs(int(count)) for count in content.xpath("//text:s/@text:c")) > MAX_CHARACTERS:
        raise past_limit(f"{MAX_CHARACTERS:,} characters")
    hidden = set(content.xpath(_HIDDEN_STYLES))
    struck = set(content.xpath(_STRUCK_STYLES))
    for table in content.get_elements("//office:spreadsheet/table:table"):
        if table.style not in hidden:
            yield table.name or "", _cells(table, struck)


def _without_declaration(xml: bytes) -> str:
    text = xml.decode("utf-8-sig")
    return text.partition("?>")[2] if text.startswith("<?xml") else text


def _cells(table: Any, struck: set[str]) -> Iterator[Cell]:
    """Go through a table. Equal rows and cells are stored once, with a count of repeats."""
    top = 1
    for row in table.get_elements("descendant::table:table-row"):
        height, left = _repeats(row), 0
        for element in row.get_elements(_CELLS):
            width = _repeats(element)
            if (cell := _cell(element)) and cell.text:
                span = int(element.get_attribute_string("table:number-rows-spanned") or 1)
                flaw = builder.STRUCK_OUT if element.style in struck else cell.flaw
                for number in range(top, top + height):
                    for column in range(left, left + width):
                        yield Cell(number, column, cell.text, flaw, span)
            left += width
        top += height


def _repeats(element: Any) -> int:
    return max(1, min(int(element.repeated or 1), _MAX_REPEATS))


def _cell(element: Any) -> Cell | None:
    # Only the cell's own paragraphs count, and not those of a comment on it.
    paragraphs = element.get_elements("text:p")
    text = "\n".join(paragraph.inner_text for paragraph in paragraphs)
    is_text = element.type in (None, "string")
    # OpenOffice stores an error as the number 0, so only the text that it shows can tell.
    is_error = (element.formula or not is_text) and _ERROR.fullmatch(text)
    if is_error or element.get_attribute_string("calcext:value-type") == "error":
        return builder.error_cell(0, 0, text)
    if is_text:
        value = text or element.get_attribute_string("office:string-value") or ""
    elif element.type == "float" and not element.get_attribute_string("office:value"):
        value = text
    else:
        value = element.value
    # A spreadsheet writes out what it shows, where a script leaves nothing or a bare 0.
    if element.formula and not paragraphs and not value:
        return builder.uncalculated_cell(0, 0)
    return builder.value_cell(0, 0, value)
