"""The whole screen: the notes, the table, the viewer's hand and the controls."""

import attrs

from tabletop_aids.adapters.screen.controls import draw_controls
from tabletop_aids.adapters.screen.notes import draw_hint, draw_news, draw_pane
from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, drawn
from tabletop_aids.display import Cards, Panel, Text
from tabletop_aids.display.markup import Markup
from tabletop_aids.play.house.naming import house_rules_note

# MathJax 2 and 3 skip these classes. Without them, Jupyter sets "$5 or $6" as a formula.
_LAYOUT = "layout tex2jax_ignore mathjax_ignore"


def draw_page(scene: Scene, stamp: str, handled: int) -> Markup:
    """Draw a screen. Messages bring its `stamp` back, and `handled` counts those answered."""
    table, hand = _table_and_hand(scene)
    notes = box(
        "notes",
        box("pane", draw_pane(scene)),
        box("hint", draw_hint(scene.access.game.rules, scene.state.hint)),
        box("news", draw_news(scene)),
    )
    frame = scene.frame
    wanted = frame.actor or frame.entering or scene.covered in getattr(frame.pending, "seats", ())
    mode = " ta-watching" if scene.owner is None else " ta-wanted" * bool(wanted)
    return box(
        _LAYOUT + mode,
        box("board", box("table", drawn(table)), box("hand", drawn(hand))),
        box("side", draw_controls(scene), notes),
        data_at=stamp,
        data_handled=handled,
    )


def _table_and_hand(scene: Scene) -> tuple[Panel, Cards | None]:
    """Take the viewer's hand out of the view's panel, so that it can stay beside the controls."""
    panel = scene.frame.view.panel()
    rows = (block for block in panel.blocks if isinstance(block, Cards))
    hand = next((row for row in rows if row.in_hand), None)
    blocks = tuple(block for block in panel.blocks if block is not hand)
    if note := house_rules_note(scene.access.game.rules):
        blocks = (Text(note, "muted"), *blocks)
    subtitle = panel.subtitle.removesuffix(f": {scene.frame.pending}")  # the prompt says it better
    table = attrs.evolve(panel, blocks=blocks, subtitle=subtitle)
    return table, hand and attrs.evolve(hand, compact=True)
