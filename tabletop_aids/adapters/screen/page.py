"""The whole screen: the notes, the table, the viewer's hand and the controls."""

import attrs

from tabletop_aids.adapters.screen.controls import draw_controls
from tabletop_aids.adapters.screen.notes import draw_goal, draw_hint, draw_news, draw_pane
from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, drawn
from tabletop_aids.display import Cards, Panel, Text
from tabletop_aids.display.markup import Markup
from tabletop_aids.kernel.pending import seats_to_act
from tabletop_aids.play.house.naming import house_rules_note
from tabletop_aids.room.wording import block_for_people

# MathJax 2 and 3 skip these classes. Without them, Jupyter sets "$5 or $6" as a formula.
_LAYOUT = "layout tex2jax_ignore mathjax_ignore"


def draw_page(scene: Scene, stamp: str, handled: int) -> Markup:
    """Draw a screen. Messages bring its `stamp` back, and `handled` counts those answered."""
    table, hand = _table_and_hand(scene)
    # The goal greets a newcomer, and then makes room for the news.
    is_new = not scene.has_moved if scene.access.seat else scene.frame.turn <= 1
    early, late = (draw_goal(scene), None) if is_new and scene.owner else (None, draw_goal(scene))
    notes = box(
        "notes",
        box("pane", draw_pane(scene)),
        box("hint", draw_hint(scene.access.game.rules, scene.state.hint)),
        box("welcome", early),
        box("news", draw_news(scene)),
    )
    frame = scene.frame
    wanted = frame.actor or frame.entering or scene.covered in seats_to_act(frame.pending)
    mode = " ta-watching" if scene.owner is None else " ta-wanted" * bool(wanted)
    return box(
        _LAYOUT + mode,
        box("board", box("table", drawn(table), late), box("hand", drawn(hand))),
        box("side", draw_controls(scene), notes),
        data_at=stamp,
        data_handled=handled,
    )


def _table_and_hand(scene: Scene) -> tuple[Panel, Cards | None]:
    """Take the viewer's hand out of the view's panel, so that it can stay beside the controls."""
    panel = block_for_people(scene.access.game, scene.frame.view.panel())
    status = f": {scene.worded(scene.frame.pending)}"
    subtitle = panel.subtitle.removesuffix(status)  # the prompt says it better
    rows = (block for block in panel.blocks if isinstance(block, Cards))
    hand = next((row for row in rows if row.in_hand), None)
    blocks = tuple(block for block in panel.blocks if block is not hand)
    if note := house_rules_note(scene.access.game.rules):
        blocks = (Text(note, "muted"), *blocks)
    table = attrs.evolve(panel, blocks=blocks, subtitle=subtitle)
    return table, hand and attrs.evolve(hand, compact=True)
