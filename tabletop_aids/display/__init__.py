"""What there is to show, and how it is drawn as text, HTML and plots. Knows no game."""

from tabletop_aids.display.blocks import (
    Bar,
    Bars,
    Block,
    Box,
    CardFace,
    Cards,
    Facts,
    Grid,
    HeatMap,
    Line,
    Mark,
    Panel,
    Piece,
    Table,
    Terrain,
    Text,
    Track,
    draw_panels_with,
)
from tabletop_aids.display.html import to_html
from tabletop_aids.display.protocols import Drawable, Printed
from tabletop_aids.display.text import to_text

__all__ = [
    "Bar",
    "Bars",
    "Block",
    "Box",
    "CardFace",
    "Cards",
    "Drawable",
    "Facts",
    "Grid",
    "HeatMap",
    "Line",
    "Mark",
    "Panel",
    "Piece",
    "Printed",
    "Table",
    "Terrain",
    "Text",
    "Track",
    "to_html",
    "to_text",
]

draw_panels_with(to_html)
