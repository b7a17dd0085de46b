"""Tracks, bar charts and heat maps as HTML."""

from collections.abc import Sequence

from tabletop_aids.display import layout, theme
from tabletop_aids.display.blocks import Bar, Bars, HeatMap, Track
from tabletop_aids.display.html import parts
from tabletop_aids.display.html.parts import (
    FIGURES,
    MUTED,
    caption,
    div,
    emblem,
    rect,
    span,
    titled,
)
from tabletop_aids.display.markup import Content, Markup, number, svg, tag

_MAX_STEPS = 40  # a longer track is a smooth bar
_MAX_ROWS = 24  # a longer distribution stands upright
_SPACE = "rgba(128,128,128,.2)"


def draw_track(track: Track) -> Markup:
    """Draw a lane for each marker, with a space for each step."""
    length = layout.track_length(track)
    heading = f"font-size:11px;{MUTED};overflow-wrap:break-word"
    labels = ((span(heading, label), " ") for label, _ in track.stages)
    rows = [_row(span(""), labels, span(""))]
    for index, (name, done) in enumerate(track.markers):
        suit = theme.suit(track.suits[index] if index < len(track.suits) else index)
        shares = layout.stage_progress(track, done)
        front = max((stage for stage, share in enumerate(shares) if share), default=None)
        lanes = [
            _lane(steps, shares[stage], suit, stage == front, smooth=length > _MAX_STEPS)
            for stage, (_, steps) in enumerate(track.stages)
        ]
        figures = tag("b", str(done)), span(MUTED, f"/{length}")
        count = span(f"text-align:right;white-space:nowrap;{FIGURES}", figures)
        rows.append(_row(span("", emblem(suit, 13), " ", tag("b", name)), " ", lanes, count))
    stages = " ".join(f"minmax(min-content,{max(steps, 1)}fr)" for _, steps in track.stages)
    return titled(track.title, _columns(f"fit-content(25%) {stages} auto", rows))


def _lane(steps: int, done: int, suit: theme.Suit, is_front: bool, *, smooth: bool) -> Markup:
    def space(share: int, colour: str, marker: Content = None) -> Markup:
        style = f"flex:{share} 1 0;min-width:{14 if marker else 0}px;border-radius:3px"
        style += ";display:flex;align-items:center"
        side = "flex-end;padding:0 3px" if smooth else "center"
        return div(f"{style};justify-content:{side};background:{colour}", marker)

    marker = emblem(suit, 12, "#fff") if is_front else None
    if smooth:
        spaces = [space(done, suit.colour, marker)] * (done > 0)
        spaces += [space(steps - done, _SPACE)] * (done < steps)
    else:
        spaces = [space(1, suit.colour)] * (done - 1) + [space(1, suit.colour, marker)] * (done > 0)
        spaces += [space(1, _SPACE)] * (steps - done)
    return div("display:flex;gap:2px;height:16px", spaces)


def _row(*cells: Content) -> Content:
    """Make a row of a grid. Its line break shows only in a viewer that strips styles."""
    return cells, tag("span", tag("br"), style="display:none")


def _columns(template: str, rows: Content) -> Markup:
    return div(
        f"display:grid;grid-template-columns:{template};gap:3px 6px;align-items:center", rows
    )


def draw_bars(bars: Bars) -> Markup:
    """Draw a row for each bar. A long distribution stands upright, with its figures folded away."""
    scale = layout.bar_scale(bars)
    numbers = layout.bar_numbers(bars)
    if numbers and len(numbers) > _MAX_ROWS:
        figures = (div("", tag("b", bar.label), " ", bar.text) for bar in bars.bars)
        values = div(f"column-width:110px;{FIGURES}", figures)
        picture = parts.lettered(_upright(bars, numbers, scale))
        return titled(bars.title, picture, parts.folded(f"All {len(numbers):,} values", values))
    rows = (
        _row(
            span("text-align:right" if numbers else "", bar.label),
            " ",
            div("display:flex", _bar(bar, scale, bars.full)),  # a column, even without SVG
            span(f"text-align:right;{FIGURES}", bar.text),
        )
        for bar in bars.bars
    )
    return titled(bars.title, _columns("fit-content(33%) minmax(0,1fr) fit-content(36%)", rows))


def _percent(share: float) -> str:
    return f"{number(100 * share)}%"


def _stroke(x1: str | float, y1: float, x2: str | float, y2: float, width: float = 1.5) -> Markup:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", stroke_width=width)


def _bar(bar: Bar, scale: layout.Scale, full: float | None) -> Markup:
    start, end = sorted((scale(0), scale(bar.value)))
    zero = _percent(scale(0))
    shapes = [
        # Without a value for a full bar, a trough would make the longest look like a certainty.
        rect((None, 2, "100%", 14), parts.WASH if full else "none"),
        rect((_percent(start), 2, _percent(end - start), 14), theme.bar_colour(bar.value)),
        _stroke(zero, 0, zero, 18, 1),
    ]
    label = layout.labelled(bar.label, bar.text)
    if bar.interval:
        low, high = (_percent(scale(value)) for value in bar.interval)
        shapes += [_stroke(low, 9, high, 9), _stroke(low, 5, low, 13), _stroke(high, 5, high, 13)]
    return svg(shapes, label=label, width="100%", height=18, style="height:18px;overflow:visible")


def _upright(bars: Bars, numbers: Sequence[int], scale: layout.Scale) -> Markup:
    top, height = 18, 110
    places = numbers[-1] - numbers[0] + 1

    def across(value: float) -> str:
        return _percent(0.03 + 0.94 * (value - numbers[0] + 0.5) / places)

    def down(value: float) -> float:
        return top + height * (1 - scale(value))

    shapes = []
    width = _percent(max(0.94 * 0.84 / places, 0.002))
    for value, bar in zip(numbers, bars.bars, strict=True):
        start, end = sorted((down(0), down(bar.value)))
        tip = tag("title", layout.labelled(bar.label, bar.text))
        column = across(value - 0.42), start, width, end - start
        shapes.append(rect(column, theme.bar_colour(bar.value), tip))
        if bar.interval:
            low, high = map(down, bar.interval)
            shapes.append(_stroke(across(value), low, across(value), high, 1))
    shapes.append(_stroke(0, down(0), "100%", down(0), 1))
    steps = (size * 10**power for power in range(14) for size in (1, 2, 5))
    step = next(each for each in steps if places <= 10 * each)
    for value in range(numbers[0] + -numbers[0] % step, numbers[-1] + 1, step):
        shapes.append(_stroke(across(value), top + height, across(value), top + height + 4, 1))
        shapes.append(caption(str(value), across(value), top + height + 16, 11, "currentColor"))
    peak, highest = max(zip(numbers, bars.bars, strict=True), key=lambda pair: pair[1].value)
    summary = layout.labelled(highest.label, highest.text)
    anchor = ("start", "middle", "end")[3 * (peak - numbers[0]) // places]
    above = down(highest.value) - 5
    shapes.append(caption(summary, across(peak), above, 11, "currentColor", text_anchor=anchor))
    label = f"Distribution from {numbers[0]} to {numbers[-1]}, highest at {summary}"
    style = "height:150px;overflow:visible;visibility:visible"
    return svg(shapes, label=label, width="100%", height=150, style=style)


def draw_heat_map(heat: HeatMap) -> Markup:
    """Draw a table with shaded cells."""
    scale = layout.heat_scale(heat)
    look = "padding:5px 9px;max-width:none;text-align:center;overflow-wrap:normal"

    def header(text: str, scope: str) -> Markup:
        return tag("th", text, scope=scope, style=f"{look};font-weight:600")

    def cell(value: float | None, text: str) -> Markup:
        shade = MUTED
        if value is not None:
            shade = f"color:{theme.INK};background:{theme.heat_colour(scale(value))}"
        return tag("td", text, style=f"{look};white-space:nowrap;border-radius:3px;{shade}")

    rows: list[Content] = [[header(text, "col") for text in layout.heat_table(heat).headers]]
    for label, cells in zip(heat.rows, heat.cells, strict=False):
        rows.append([header(label, "row"), *(cell(*each) for each in cells)])
    table = tag(
        "table",
        tag("tbody", (tag("tr", row, style="background:none") for row in rows)),
        style="border-collapse:separate;border-spacing:2px;table-layout:auto;margin:0;"
        f"color:inherit;font:inherit;{FIGURES}",
    )
    return titled(heat.title, div("overflow-x:auto", table))
