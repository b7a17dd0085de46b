"""Cards as HTML. They grow with their text, so that any name fits."""

import attrs

from tabletop_aids.display import layout, theme
from tabletop_aids.display.blocks import Box, CardFace, Cards
from tabletop_aids.display.columns import width_of
from tabletop_aids.display.html.parts import RULE, SERIF, SPREAD, div, emblem, span, titled
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.display.theme import FADED_INK, INK, PAPER

_NARROW, _WIDE = 104, 134
_COMPACT = 112  # the width of a compact card where there is room
_GAP = 5
_MAX_BACKS = 7
_SHADOW = "box-shadow:0 1px 3px rgba(0,0,0,.35)"
_LABEL = f"font-size:10px;color:{FADED_INK}"
_CENTRED = "display:flex;align-items:center;justify-content:center"
_BODY = "flex:1;display:flex;flex-direction:column;justify-content:center"
_LATTICE = ",".join(
    f"repeating-linear-gradient({angle}deg,#ffffff30 0 1px,transparent 1px 7px)"
    for angle in (45, -45)
)
# In two parts, because an untrusted notebook keeps only the colour.
_BACKING = f"background-color:#39485a;background-image:{_LATTICE}"


def draw_cards(cards: Cards) -> Markup:
    """Draw a row of cards, which wraps."""
    if cards.compact:
        return titled(cards.title, _compact_row(cards))
    roomy = any(face.lines or len(face.boxes) > 3 or len(face.note) > 70 for face in cards.faces)
    drawn = [_face(face, _WIDE if roomy else _NARROW) for face in cards.faces]
    if cards.face_down > 0:
        drawn.append(_backs(cards))
    if not drawn:
        slot = f"width:52px;height:72px;border:1.5px dashed {RULE};border-radius:6px"
        drawn = [div(f"{_CENTRED};{slot}", span("opacity:.72", layout.cards_count(cards)))]
    return titled(cards.title, div("display:flex;flex-wrap:wrap;gap:8px", drawn))


def _face(face: CardFace, width: int) -> Markup:
    suit = theme.suit(face.suit)
    size = 13 if width_of(face.value) > 3 else 24 if face.value.isdigit() else 18
    corner = div(
        "flex:1;min-width:0;display:flex;flex-wrap:wrap;align-items:baseline;gap:0 3px",
        tag("b", face.value, style=f"font:700 {size}px/1.1 {SERIF};color:{suit.colour}"),
        " ",
        span(_LABEL, face.value_label) if face.value else None,
    )
    name = div(
        f"{_CENTRED};min-height:28px;padding:3px;background:{suit.colour};color:#fff",
        tag("b", face.name, style=f"font:700 {_name_size(face.name, width)}px/1.15 {SERIF}"),
    )
    lines = [_line(*line, suit.colour) for line in face.lines]
    details = [_boxes(face, suit.colour, width), *lines]
    if not (face.boxes or face.lines):
        details = [div("opacity:.2", emblem(suit, 22 if face.note else 42))]
    if face.note:
        details.append(div(f"font:italic 11px/1.15 {SERIF}", face.note))
    top = "display:flex;align-items:center;min-height:28px;padding:1px 4px 0;text-align:left"
    frame = div(
        f"flex:1;min-width:0;display:flex;flex-direction:column;border:1px solid {suit.colour};"
        "border-radius:5px",
        div(top, corner, emblem(suit, 14)),
        name,
        div(f"{_BODY};gap:3px;padding:4px", details),
        div(f"{_LABEL};padding:0 3px 2px", face.deck),
    )
    style = (
        f"box-sizing:border-box;display:flex;width:{width}px;min-height:{width * 7 // 5}px;"
        f"padding:3px;border-radius:8px;background:{PAPER};color:{INK};text-align:center;"
        f"line-height:1.25;{_SHADOW}"
    )
    return _card(face, style, frame)


def _card(face: CardFace, style: str, *content: Content) -> Markup:
    return tag(
        "div",
        content,
        role="group",
        aria_label=face.name,
        data_part=face.part or None,
        data_value=None if face.pays is None else str(face.pays),
        data_needs=None if face.needs is None else str(face.needs),
        style=style,
    )


def _compact_row(cards: Cards) -> Content:
    """Fit as many cards to a line as their longest word allows, and let them share its width."""
    backs = _small_backs(cards) if cards.face_down > 0 or not cards.faces else None
    if not cards.faces:
        return backs
    texts = (text for face in cards.faces for text in (face.name, *dict(face.lines).values()))
    longest = max((width_of(word) for text in texts for word in text.split()), default=0)
    crowded = any(face.boxes or len(face.note) > 20 for face in cards.faces)
    least = min(max(70 if crowded else 62, round(longest * 5.8) + 8), _COMPACT)
    style = (
        f"display:grid;grid-template-columns:repeat(auto-fit,minmax({least}px,1fr));gap:{_GAP}px;"
        f"width:{len(cards.faces) * (_COMPACT + _GAP) - _GAP}px;max-width:100%"
    )
    return div(style, map(_compact_face, cards.faces)), backs and div("margin-top:5px", backs)


def _compact_face(face: CardFace) -> Markup:
    suit = theme.suit(face.suit)
    name = div(
        f"{_CENTRED};min-height:{16 if face.lines else 26}px;padding:2px;"
        f"border-radius:5px 5px 0 0;background:{suit.colour};color:#fff",
        tag("b", face.name, style=f"font:700 11px/1.15 {SERIF}"),
    )
    value = div(
        f"{_CENTRED};flex-wrap:wrap;gap:0 3px",
        emblem(suit, 10),
        tag("b", face.value, style=f"font:700 20px/1.1 {SERIF};color:{suit.colour}"),
        " ",
        span(_LABEL, face.value_label),
    )
    lines = (
        tag("div", text, title=label, style=f"font-size:10.5px;font-weight:{400 if at else 700}")
        for at, (label, text) in enumerate(face.lines)
    )
    body = div(
        f"{_BODY};gap:1px;padding:2px 1px",
        value if face.value else None,
        _boxes(attrs.evolve(face, boxes_label=""), suit.colour, _COMPACT, side=20),
        lines,
        div(f"font:italic 10.5px/1.1 {SERIF}", face.note) if face.note else None,
    )
    style = (
        "box-sizing:border-box;display:flex;flex-direction:column;min-width:0;min-height:48px;"
        f"border:1px solid {suit.colour};border-radius:7px;background:{PAPER};color:{INK};"
        f"text-align:center;line-height:1.2;{_SHADOW}"
    )
    return _card(face, style, name, body)


def _small_backs(cards: Cards) -> Markup:
    style = (
        "box-sizing:border-box;flex:none;width:20px;height:27px;margin-right:-9px;"
        f"border-radius:3px;border:1.5px solid {PAPER};{_BACKING};{_SHADOW}"
    )
    backs = [div(style)] * min(cards.face_down, _MAX_BACKS)
    count = span(f"opacity:.72;margin-left:{15 if backs else 0}px", layout.cards_count(cards))
    return div("display:flex;align-items:center", backs, count)


def _name_size(name: str, width: int) -> float:
    """Pick a size at which the longest word is likely to stay whole."""
    longest = max(map(width_of, name.split()), default=1)
    largest = 12.5 if width_of(name) <= 30 else 10.5
    return round(max(10, min(largest, (width - 14) / (0.56 * max(longest, 1)))), 1)


def _boxes(face: CardFace, colour: str, width: int, side: int = 24) -> Content:
    if not face.boxes:
        return None
    longest = max(width_of(box.text) for box in face.boxes)
    if len(face.boxes) <= 4 and longest <= 2:
        size = f"min-width:{side}px;font-size:14px;line-height:{side}px"
        row = f"{_CENTRED};gap:3px"
    else:
        count = layout.per_row(len(face.boxes), (width - 16) // (6 * longest + 4))
        size = "font-size:10px;line-height:16px"
        row = f"display:grid;grid-template-columns:repeat({count},minmax(0,1fr));gap:2px"
    covers = [
        div("font-size:10px;line-height:1.15", tag("b", f"on {box.text}: "), box.covered_by)
        for box in face.boxes
        if box.covered_by is not None
    ]
    boxes = ((_box(box, colour, size), " ") for box in face.boxes)
    label = div(_LABEL, face.boxes_label) if face.boxes_label else None
    return label, div(f"{row};flex-wrap:wrap", boxes), covers


def _box(box: Box, colour: str, size: str) -> Markup:
    style = f"box-sizing:border-box;border-radius:3px;font-weight:700;{size};"
    if box.covered_by is None:
        return span(f"{style}border:1px solid {colour};background:#fff", box.text)
    # A covering card lies askew on its number.
    style += f"padding:3px 1px;background:{INK};color:{PAPER};transform:rotate(-9deg);{_SHADOW}"
    return tag(
        "s", box.text, title=f"covered by {box.covered_by}", style=f"{style};text-decoration:none"
    )


def _line(label: str, text: str, colour: str) -> Markup:
    rule = f"padding-top:2px;border-top:1px solid {colour}40"
    style = f"{SPREAD};gap:0 5px;{rule};font-size:11px;text-align:left"
    return div(style, span(_LABEL, label), " ", span("margin-left:auto", text))


def _backs(cards: Cards) -> Markup:
    style = (
        "box-sizing:border-box;flex:none;width:54px;height:75px;border-radius:6px;"
        f"border:3px solid {PAPER};{_BACKING};{_SHADOW}"
    )
    under = [div(f"{style};margin-right:-42px")] * (min(cards.face_down, _MAX_BACKS) - 1)
    badge = f"min-width:18px;padding:2px 4px;border-radius:13px;background:{PAPER};color:{INK}"
    top = div(
        f"{style};{_CENTRED}", span(f"{badge};font:700 14px/22px {SERIF}", str(cards.face_down))
    )
    return div(
        "align-self:center;text-align:center;white-space:nowrap",
        div(_CENTRED, under, top),
        div("font-size:11px;opacity:.72;margin-top:3px", " face down"),
    )
