"""Small pieces that all the HTML shares. Its greys are translucent, to suit any theme."""

from collections.abc import Sequence

from tabletop_aids.display.markup import Content, Markup, Value, number, svg, tag
from tabletop_aids.display.theme import Suit

WASH = "rgba(128,128,128,.13)"
RULE = "rgba(128,128,128,.35)"
SANS = "system-ui,Segoe UI,Helvetica,Arial,sans-serif"
SERIF = "Iowan Old Style,Palatino Linotype,Palatino,P052,Georgia,serif"
MUTED = "opacity:.72"
FIGURES = "font-variant-numeric:tabular-nums"
SPREAD = "display:flex;flex-wrap:wrap;align-items:baseline;justify-content:space-between"


def div(style: str, *children: Content) -> Markup:
    return tag("div", children, style=style or None)


def span(style: str, *children: Content) -> Markup:
    return tag("span", children, style=style or None)


def titled(title: str, *children: Content) -> Markup:
    """Put a small heading, if there is one, over a block."""
    heading = div(f"font:700 13.5px/1.3 {SERIF};margin-bottom:3px", title) if title else None
    return div("min-width:0;max-width:100%", heading, children)


def folded(title: str, *children: Content) -> Markup:
    """Hide content behind a title that opens it."""
    summary = tag("summary", title, style=f"cursor:pointer;padding:3px 0;{MUTED}")
    return tag("details", summary, children, style="min-width:0")


def lettered(picture: Markup, style: str = "") -> Markup:
    """Wrap a picture that is set to be visible, and whose every text sets its own size.

    An untrusted notebook strips SVG tags but keeps their text, which is then hidden and takes
    no room.
    """
    return div(f"font-size:0;line-height:0;visibility:hidden;{style}", picture)


def rect(box: Sequence[Value], fill: str, *children: Content, **more: Value) -> Markup:
    """Draw a rectangle, whose `box` is its x, y, width and height."""
    x, y, width, height = box
    return tag("rect", children, x=x, y=y, width=width, height=height, fill=fill, **more)


def caption(text: str, x: Value, y: float, size: float, fill: str, **more: Value) -> Markup:
    """Write in a picture, by default centred on `x`."""
    attributes = {"text_anchor": "middle", **more}
    return tag("text", text, x=x, y=y, font_size=size, fill=fill, **attributes)


def emblem_shape(suit: Suit, x: float, y: float, radius: float, fill: str) -> Markup:
    """Draw a suit's emblem inside a picture."""
    points = (f"{number(x + dx * radius)},{number(y + dy * radius)}" for dx, dy in suit.emblem)
    return tag("polygon", points=" ".join(points), fill=fill)


def icon(size: int, *shapes: Content, box: str) -> Markup:
    """Make a small square picture that stands beside text."""
    style = "flex:none;vertical-align:middle;visibility:visible"
    return svg(shapes, label=None, viewBox=box, width=size, height=size, style=style)


def emblem(suit: Suit, size: int, fill: str | None = None) -> Markup:
    """Draw a suit's emblem beside text."""
    return icon(size, emblem_shape(suit, 10, 10, 9.8, fill or suit.colour), box="0 0 20 20")
