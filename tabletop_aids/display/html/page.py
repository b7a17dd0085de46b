"""Panels, text, facts and tables as HTML, and the way in to all other blocks."""

from itertools import chain, groupby, repeat

from tabletop_aids.display import blocks, layout
from tabletop_aids.display.blocks import Block, Panel, Table
from tabletop_aids.display.html import parts
from tabletop_aids.display.html.cards import draw_cards
from tabletop_aids.display.html.charts import draw_bars, draw_heat_map, draw_track
from tabletop_aids.display.html.grid import draw_grid
from tabletop_aids.display.html.parts import MUTED, RULE, div, span
from tabletop_aids.display.markup import Markup, tag
from tabletop_aids.display.theme import WARNING

# MathJax 2 and 3 skip these classes. Without them, Jupyter sets "$5 or $6" as a formula.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"
_ROOT = f"max-width:740px;font:13px/1.4 {parts.SANS};text-align:left;overflow-wrap:anywhere"
_ROOMY_COLUMNS = 4  # with more, even short cells wrap, or a phone could not hold them
_STACK = "display:flex;flex-direction:column;gap:7px"
_TONES = {
    "plain": "",
    "muted": MUTED,
    "strong": "font-weight:700",
    "warning": f"border-left:3px solid {WARNING};background:{WARNING}22;padding:4px 9px",
}
_ROW_TONES = {
    "muted": "background:none;opacity:.6",
    "strong": "background:rgba(224,168,0,.2);font-weight:700",
    "warning": f"background:{WARNING}22",
}


def to_html(block: Block) -> str:
    """Draw a block as an HTML fragment that takes its text colour from the page around it."""
    return str(tag("div", _draw(block, depth=0), class_=f"tabletop-aids {_NO_MATHS}", style=_ROOT))


def _draw(block: Block, depth: int) -> Markup:
    match block:
        case blocks.Text(text, tone):
            sign = tag("b", "! ") if tone == "warning" else None
            return div(f"white-space:pre-line;{_TONES.get(tone, '')}", sign, text)
        case blocks.Facts(pairs):
            facts = (_fact(*pair) for pair in pairs)
            return tag("div", facts, class_="ta-facts", style="display:flex;flex-wrap:wrap;gap:4px")
        case Table():
            return _table(block)
        case blocks.Cards():
            return draw_cards(block)
        case blocks.Track():
            return draw_track(block)
        case blocks.Bars():
            return draw_bars(block)
        case blocks.HeatMap():
            return draw_heat_map(block)
        case blocks.Grid():
            return draw_grid(block)
        case Panel():
            return _panel(block, depth)
    raise layout.not_a_block(block)


def _panel(panel: Panel, depth: int) -> Markup:
    body = []
    folded_last = sorted(panel.blocks, key=lambda block: isinstance(block, Panel) and block.folded)
    for kind, alike in groupby(folded_last, type):
        drawn = [_draw(block, depth + 1) for block in alike]
        if kind is blocks.Cards:  # short rows of cards lie side by side
            drawn = [div("display:flex;flex-wrap:wrap;gap:8px 16px", drawn)]
        elif kind is blocks.Text:
            drawn = [div("display:flex;flex-direction:column;gap:3px", drawn)]
        body += drawn
    if panel.folded:
        subtitle = div(MUTED, panel.subtitle) if panel.subtitle else None
        return parts.folded(panel.title or "More", div(_STACK, subtitle, body))
    if not (panel.title or panel.subtitle):
        return div(_STACK, body)
    size, rule = (15, f"1px solid {RULE}") if depth else (17, f"3px double {RULE}")
    font = f"font:700 {size}px/1.3 {parts.SERIF}"
    title = tag("b", panel.title, role="heading", aria_level=3 + depth, style=font)
    style = f"{parts.SPREAD};gap:0 14px;padding-bottom:4px;border-bottom:{rule}"
    heading = div(style, title, " ", span(MUTED, panel.subtitle))
    frame = "" if depth else f";padding:7px 8px 9px;border:1px solid {RULE};border-radius:10px"
    return div(_STACK + frame, heading, body)


def _fact(label: str, value: str) -> Markup:
    blank = span(f"display:inline-block;width:90px;border-bottom:1px solid {RULE}")
    style = f"background:{parts.WASH};border-radius:5px;padding:1px 6px;font-size:12px"
    return div(style, span(MUTED, label), " ", tag("b", value) if value else blank)


def _table(table: Table) -> Markup:
    table = layout.squared(table)
    numbers = layout.number_columns(table)

    def cells_of(cells: tuple[str, ...], style: str, name: str = "td") -> list[Markup]:
        drawn = []
        for index, cell in enumerate(cells):
            side = "right" if index in numbers else "left"
            look = f"padding:3px 5px;max-width:none;vertical-align:top;text-align:{side};{style}"
            if table.form and name == "td":
                look += f";height:22px;vertical-align:middle;border:1px solid {RULE}"
                look += "" if cell else ";min-width:64px"
            short = len(cell) <= 12 and len(cells) <= _ROOMY_COLUMNS
            if name == "td" and (short or index in numbers):
                look += ";white-space:nowrap"
            elif max(map(len, cell.split()), default=0) <= 20:
                look += ";overflow-wrap:normal"  # or a narrow table breaks ordinary words
            drawn.append(tag(name, cell, style=look, scope="col" if name == "th" else None))
        return drawn

    def row(cells: list[Markup], part: str = "", tone: str = "plain") -> Markup:
        style = _ROW_TONES.get(tone, "background:none")
        return tag("tr", cells, data_part=part or None, style=style)

    small_bold = "font-size:11.5px;font-weight:600"
    head = row(cells_of(table.headers, f"{small_bold};border-bottom:1.5px solid", "th"))
    total = f"font-weight:700;border-top:1.5px solid;background:{parts.WASH}"
    foot = row(cells_of(table.footer, total))
    rule = f"border-bottom:1px solid {RULE}"
    marks = chain(table.parts, repeat("")), chain(table.tones, repeat("plain"))
    body = (
        row(cells_of(cells, rule + ";height:32px;vertical-align:middle" * bool(part)), part, tone)
        for cells, part, tone in zip(table.rows, *marks, strict=False)
    )
    drawn = tag(
        "table",
        tag("thead", head) if table.headers else None,
        tag("tbody", body),
        tag("tfoot", foot) if table.footer else None,
        style="border-collapse:collapse;table-layout:auto;margin:0;color:inherit;font:inherit;"
        f"{parts.FIGURES};{'width:100%' if table.form or table.parts else 'min-width:50%'}",
    )
    return parts.titled(table.title, div("overflow-x:auto", drawn))
