"""Forms and reference sheets: panels that flow down the page and on to the next."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

import attrs

from tabletop_aids.adapters.pdf.document import (
    CENTRE,
    LEFT,
    RIGHT,
    Document,
    Style,
    collected,
    tint,
)
from tabletop_aids.adapters.pdf.maps import draw_map, map_height
from tabletop_aids.display import Drawable, layout, to_text
from tabletop_aids.display.blocks import Block, Cards, Facts, Grid, Panel, Table, Text
from tabletop_aids.display.columns import width_of
from tabletop_aids.display.reference import ReferenceSheet
from tabletop_aids.display.theme import FADED_INK, INK, WARNING
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import StrPath, warn
from tabletop_aids.kernel.contract import AnyRules, Rules
from tabletop_aids.rosters.check import HoldsArmy

_Cells = list[list[str]]  # the lines of each cell in a row
_Columns = list[tuple[float, float]]  # the width and the alignment of each

MAX_FORMS = 1000
MAX_COLUMNS = 24
_REFERENCE_SCALES = (1.1, 1.0, 0.95, 0.9, 0.86, 0.82)  # the last gives type of 7.4 points
_PADDING = 6.0
_MAX_LINES = 30  # a taller row of a table is set in pieces, which fit on a page
_WRITING_HEIGHT, _WRITING_WIDTH = 21.0, 60.0
_RULE, _SHADE = tint(INK, 0.35), tint(INK, 0.09)
_PLAIN, _BOLD, _MUTED = Style(9), Style(9, "bold"), Style(9, colour=FADED_INK)
_TONES = {"muted": _MUTED, "strong": _BOLD, "warning": Style(9, "bold", WARNING)}


def print_forms(
    forms: AnyRules | Drawable | Panel | Iterable[AnyRules | Drawable | Panel],
    path: StrPath,
    *,
    paper: str = "a4",
    font: StrPath | None = None,
) -> int:
    """Write forms or reference sheets to a PDF. Each one starts on a new page.

    An illegal Meeting Engagement army is still printed. Its problems appear on the page, and each
    gives a `FileWarning`.

    Args:
        forms: Rules that have forms, a `Panel`, or a value with a `panel()` method, such as a
            roster. It can also be a list of up to 1,000 of those.
        path: The file to write or replace. After an error, nothing is written.
        paper: `"a4"` or `"letter"`.
        font: The path of a TrueType font, for scripts other than Latin, Greek and Cyrillic.

    Returns:
        The number of pages.

    Raises:
        OptionError: If an argument is wrong, or a character cannot be printed.
        FileError: If the font cannot be read, or the PDF cannot be written.
        MissingExtra: If the `pdf` extra is not installed.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> ta.print_forms(berlin.Rules().forms()["reference"], "sheet.pdf")
        1
    """
    listed: object = forms.values() if isinstance(forms, Mapping) else forms
    if isinstance(forms, Drawable | str | bytes) or not isinstance(listed, Iterable):
        listed = [forms]
    items = [panel for form in collected("forms", listed, MAX_FORMS) for panel in _panels(form)]
    new_document = functools.partial(Document, "Forms", paper, font)
    document = new_document()
    for panel in collected("forms", items, MAX_FORMS):
        document.place = f"the form {quoted(panel.title)}"
        if isinstance(panel, ReferenceSheet):
            for sheet in _separated(panel):
                scale = _best_scale(sheet, new_document, document.place)
                _Layout(document, scale, is_reference=True).panel(sheet)
        else:
            _Layout(document).panel(panel)
    return document.save(path)


def _separated(sheet: ReferenceSheet) -> Iterator[ReferenceSheet]:
    """Give a sheet without the sheets inside it, and then each of those."""
    own = tuple(block for block in sheet.blocks if not isinstance(block, ReferenceSheet))
    yield attrs.evolve(sheet, blocks=own)
    for block in sheet.blocks:
        if isinstance(block, ReferenceSheet):
            yield from _separated(block)


def _best_scale(sheet: ReferenceSheet, new_document: Callable[[], Document], place: str) -> float:
    """Find the largest scale at which a sheet takes no more pages than at the smallest."""
    scratch = new_document()
    scratch.place = place

    def pages(scale: float) -> int:
        before = scratch.pages
        _Layout(scratch, scale, is_reference=True).panel(sheet)
        return scratch.pages - before

    *larger, smallest = _REFERENCE_SCALES
    fewest = pages(smallest)
    return next((scale for scale in larger if pages(scale) <= fewest), smallest)


def _panels(form: object) -> list[Panel]:
    if isinstance(form, Rules) and (forms := form.forms()):
        return list(forms.values())
    if isinstance(form, Drawable):
        panel = form.panel()
        for block in panel.blocks if isinstance(form, HoldsArmy) else ():
            if isinstance(block, Text) and block.tone == "warning":
                warn(block.text)
        return [panel]
    if isinstance(form, Panel):
        return [form]
    raise OptionError(
        "expected rules that have forms, a Panel, or a value with a panel() method such as a "
        f"roster, not {quoted(form)}"
    )


class _Layout:
    """Draws one form. A reference sheet is set closer, with bold labels and shaded headers."""

    def __init__(self, document: Document, scale: float = 1, *, is_reference: bool = False) -> None:
        document.start_page(scale)
        self.document, self.scale, self.is_reference = document, scale, is_reference
        self.gap = 5.0 if is_reference else 9.0
        self.y = self.margin = (34.0 if is_reference else 45.0) / scale
        self.width = document.width - 2 * self.margin

    def panel(self, panel: Panel, depth: int = 0) -> None:
        if panel.title or panel.subtitle:
            self.y += 4 if depth else 0
            self._reserve(90)  # a heading stays with what follows it
            self._paragraph(panel.title, Style(13 if depth else 19, "title"))
            self._paragraph(panel.subtitle, _MUTED)
            for drop in (3,) if depth else (3, 5):
                self.document.rule(self.margin, self.y + drop, self.width, 0, FADED_INK)
            self.y += 3 + self.gap
        for block in panel.blocks:
            self._block(block, depth)

    def _block(self, block: Block, depth: int) -> None:
        match block:
            case Panel():
                self.panel(block, depth + 1)
                return
            case Text(text, tone):
                self._paragraph(text, _TONES.get(tone, _PLAIN))
                self.y -= 2
            case Facts():
                self._facts(block)
            case Table():
                self._table(block)
            case Cards():
                self._table(layout.cards_table(block))
                self._paragraph(layout.cards_count(block), _MUTED)
            case Grid() if self.is_reference:
                self._reserve(height := map_height(block, self.width))
                draw_map(self.document, block, self.margin, self.y, self.width)
                self.y += height
            case _:
                self._typewritten(to_text(block, 90).splitlines())
        self.y += self.gap

    def _reserve(self, height: float) -> bool:
        """Turn the page unless `height` fits on this one, and say if it was turned."""
        if self.y == self.margin or self.y + height <= self.document.height - self.margin:
            return False
        self.document.start_page(self.scale)
        self.y = self.margin
        return True

    def _paragraph(self, text: str, style: Style) -> None:
        for line in self.document.wrap(text, style, self.width):
            self._reserve(style.leading)
            self.document.write([line], style, self.margin, self.y)
            self.y += style.leading

    def _typewritten(self, lines: Sequence[str]) -> None:
        """Set a block's plain text at a fixed pitch."""
        pitch = min(5.5, self.width / max([1, *map(width_of, lines)]))
        style = Style(pitch * 1.45)
        for line in lines:
            self._reserve(style.leading)
            x = self.margin
            for character in line:
                across = pitch * width_of(character)
                if character != " ":
                    self.document.write([character], style, x + across / 2, self.y, CENTRE)
                x += across
            self.y += style.leading

    def _facts(self, facts: Facts) -> None:
        """Set pairs side by side. One without a value has a line to write on."""
        document, x = self.document, 0.0
        step = _WRITING_HEIGHT if any(not value for _, value in facts.pairs) else _PLAIN.leading + 3
        for label, value in facts.pairs:
            indent = document.measure(f"{label}  ", _MUTED)
            across = indent + (document.measure(value, _BOLD) if value else 110)
            if across > self.width:
                self._paragraph(layout.labelled(label, value), _PLAIN)
                x = 0
                continue
            if not x or x + across > self.width:
                self._reserve(step)
                x, self.y = 0, self.y + step
            top = self.y - _PLAIN.leading
            document.write([label], _MUTED, self.margin + x, top)
            document.write([value], _BOLD, self.margin + x + indent, top)
            if not value:
                document.rule(self.margin + x + indent, self.y, across - indent, 0, FADED_INK)
            x += across + 18

    def _table(self, table: Table) -> None:
        table = layout.squared(table)
        if table.title:
            self._reserve(70)
            self._paragraph(table.title, Style(10.5, "title"))
            self.y += 2
        widths = self._column_widths(table)
        numbers = layout.number_columns(table)
        figures = CENTRE if self.is_reference else RIGHT
        columns = [(width, figures if at in numbers else LEFT) for at, width in enumerate(widths)]

        def heading() -> None:
            if table.headers:
                cells = self._wrapped(table.headers, _BOLD, widths)
                if self.is_reference:
                    band = self.margin, self.y, sum(widths), _row_height(cells, form=False)
                    self.document.box(band, None, 0.8, _SHADE)
                self._row(cells, _BOLD, columns, form=False)
                self.document.rule(self.margin, self.y, sum(widths), 0, INK, 1)

        self._reserve(50)
        heading()
        rows = [(row, _PLAIN) for row in table.rows] + [(table.footer, _BOLD)] * bool(table.footer)
        for row, style in rows:
            cells = self._wrapped(row, style, widths)
            for first in range(0, max([1, *map(len, cells)]), _MAX_LINES):
                part = [lines[first : first + _MAX_LINES] for lines in cells]
                if self._reserve(_row_height(part, table.form)):
                    heading()
                if style is _BOLD:
                    self.document.rule(self.margin, self.y, sum(widths), 0, INK, 1)
                self._row(part, style, columns, form=table.form)

    def _cell_style(self, column: int, row_style: Style) -> Style:
        return _BOLD if self.is_reference and not column else row_style

    def _column_widths(self, table: Table) -> list[float]:
        rows = [(table.headers, _BOLD), (table.footer, _BOLD)]
        rows += [(row, _PLAIN) for row in table.rows]
        count = max(len(row) for row, _ in rows)
        if count > MAX_COLUMNS:
            raise OptionError(
                f"{self.document.place} has a table past the limit of {MAX_COLUMNS} columns"
            )
        wanted = [0.0] * count
        for row, style in rows:
            for index, cell in enumerate(row):
                width = self.document.measure(cell, self._cell_style(index, style))
                wanted[index] = max(wanted[index], width + 2 * _PADDING + 6)
        writable = table.rows if table.form else ()
        blank = {index for row in writable for index, cell in enumerate(row) if not cell}
        wanted = [max(each, _WRITING_WIDTH * (index in blank)) for index, each in enumerate(wanted)]
        # Narrow columns get what they want, and the widest share the rest.
        room = self.width
        for done, index in enumerate(sorted(range(count), key=wanted.__getitem__)):
            wanted[index] = min(wanted[index], room / (count - done))
            room -= wanted[index]
        growing = blank or set(range(count)) - layout.number_columns(table) or set(range(count))
        return [each + room / len(growing) * (at in growing) for at, each in enumerate(wanted)]

    def _wrapped(self, row: Sequence[str], style: Style, widths: Sequence[float]) -> _Cells:
        return [
            self.document.wrap(cell, self._cell_style(index, style), width - 2 * _PADDING)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ]

    def _row(self, cells: _Cells, style: Style, columns: _Columns, *, form: bool) -> None:
        height, x = _row_height(cells, form), self.margin
        top = self.y + (height - max([1, *map(len, cells)]) * style.leading) / 2
        for index, (lines, (width, align)) in enumerate(zip(cells, columns, strict=True)):
            anchor = x + _PADDING + align * (width - 2 * _PADDING)
            self.document.write(lines, self._cell_style(index, style), anchor, top, align)
            if form:
                self.document.box((x, self.y, width, height), _RULE, 0.5)
            x += width
        self.y += height
        self.document.rule(self.margin, self.y, sum(width for width, _ in columns), 0, _RULE)


def _row_height(cells: _Cells, form: bool) -> float:
    return max(max([1, *map(len, cells)]) * _PLAIN.leading + 5, _WRITING_HEIGHT * form)
