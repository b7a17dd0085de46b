"""Who you are, what to do, and the buttons to do it with."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, button, drawn, form, text_box
from tabletop_aids.display import Text
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import printable
from tabletop_aids.room.frame import MenuItem
from tabletop_aids.room.menus import SHORT_LIST
from tabletop_aids.room.selection import Moves, moves_of, reports_by_thing

_MAX_BUTTONS = 12
_MAX_LISTED = 500


def draw_controls(scene: Scene) -> Markup:
    """Draw the controls. Their parts keep their places, so that the browser keeps what is typed."""
    who = tag("span", scene.worded(_who(scene)), class_="ta-who")
    heading = box("prompt", who, " ", tag("b", _what_to_do(scene)), role="status", tabindex=-1)
    notices = "\n".join(each.text for each in scene.frame.news if each.prominence == "notice")
    answer = scene.state.answer or (Text(notices, "warning") if notices else None)
    close = button("Close", "dismiss", look="close") if scene.state.answer else None
    return tag(
        "section",
        heading,
        box("answer", drawn(answer), close, role="alert"),
        box("moves", _moves(scene)),
        box("tools", _typing(scene), _tools(scene)),
        class_="ta-controls",
        aria_label="Controls",
    )


def _who(scene: Scene) -> str:
    frame, owner = scene.frame, scene.owner
    if scene.is_referee:
        return f"Referee, as {frame.seat}" if frame.seat else "Referee"
    only_watches = isinstance(owner, str) and not (scene.covered or scene.access.speaks_for)
    if owner is None or only_watches:
        return "Spectator"
    if frame.actor in scene.access.game.unseen and frame.actor != owner:
        return f"For {frame.actor}"
    seat = owner if isinstance(owner, str) else frame.actor or frame.seat
    return f"You are {seat}" if seat else "Everybody"


def _what_to_do(scene: Scene) -> str:
    if scene.state.question:
        return scene.state.question.text
    if scene.covered and _is_passed(scene):
        return scene.worded(f"Pass the screen to {scene.covered}.")
    if scene.covered:
        return f"Your hand is covered. {scene.frame.prompt}"
    return scene.frame.prompt


def _is_passed(scene: Scene) -> bool:
    return not isinstance(scene.owner, str) and scene.access.company.passes_screen


def _moves(scene: Scene) -> Content:
    if question := scene.state.question:
        no = button("No, go back", "cancel", look="primary")
        return box("buttons", no, button(scene.worded(f"Yes, {question.step}"), "confirm"))
    if scene.rematch:
        return button("Rematch", "rematch", look="primary")
    if seat := scene.covered:
        label = scene.worded(f"I am {seat}") if _is_passed(scene) else "Show my hand"
        return button(label, "look", look="primary", seat=seat)
    if scene.frame.entering:
        return _outcomes(scene, scene.state.picked)
    if (actor := scene.frame.actor) is None or not scene.frame.menu:
        return None
    return _choices(scene, actor, scene.state.picked)


def _outcomes(scene: Scene, picked: tuple[str, ...]) -> Content:
    """Offer what can be entered. A report about a thing on the table begins with a tap on it."""
    reports = reports_by_thing(scene.access.game)
    if not (things := [thing for thing in reports if thing]):
        names = [item.text for item in scene.frame.menu]
        buttons = (button(scene.worded(name), "enter", outcome=name) for name in names)
        return box("buttons", buttons) if 0 < len(names) <= SHORT_LIST else None
    chosen, look = (picked[0], "primary") if picked else ("", "")
    told = reports.get(chosen, ())
    ready = [button(scene.worded(name), "enter", look=look, outcome=name) for name in told]
    following = [] if picked else things
    steps = [button(f"{each} …", "tap", look="step", part=printable(each)) for each in following]
    return _picked(picked, following, things), box("buttons", ready, steps)


def _picked(
    picked: tuple[str, ...],
    following: Collection[str],
    tappable: Collection[str],
    total: Content = None,
) -> Markup:
    # The script finds the things on the table that stand for these parts.
    marks = {"picked": picked, "following": following, "tappable": tappable}
    marked = json.dumps({name: sorted(map(printable, parts)) for name, parts in marks.items()})
    back = button("Back", "choose", look="quiet", parts=picked[:-1]) if picked[1:] else None
    cancel = button("Cancel", "cancel", look="quiet") if picked else None
    return box("picked", tag("span", " › ".join(picked)), total, back, cancel, data_marks=marked)


def _choices(scene: Scene, seat: str, picked: tuple[str, ...]) -> Content:
    access, frame = scene.access, scene.frame
    moves = moves_of(access.game, seat)
    offer = moves.offer(picked)
    # The script adds up the cards on the screen, and an unseen hand has none there.
    total = None if seat in access.game.unseen else tag("output", class_="ta-total")
    auto = None
    if "always" in frame.commands and [item.text for item in frame.menu] == ["pass"]:
        auto = button("Always pass when I must", "always", look="quiet")
    about = access.game.rules.describe_part(frame.view, picked[-1]) if picked else None
    if picked and not offer.ready and (picked[1:] or not about):
        about = moves.meaning(MenuItem("", picked)) or about
    if picked and len(offer.entries) > _MAX_BUTTONS:
        others: Content = _list(offer.entries, picked)
    else:
        others = _buttons(scene, moves, offer.entries, said=about)
    ready = _buttons(scene, moves, offer.ready, "primary")
    buttons = box("buttons", ready, about and tag("small", scene.worded(about)), others, auto)
    return _picked(picked, offer.following, moves.tappable(), total), buttons


def _buttons(
    scene: Scene, moves: Moves, entries: Sequence[MenuItem], look: str = "", said: str | None = None
) -> Iterator[Content]:
    """Draw choices with what they do. Neighbours that do the same have it said once."""

    def draw(entry: MenuItem, meaning: str | None = None) -> Markup:
        label = scene.worded(entry.text)
        if entry.action is None:
            return button(label, "choose", look="step", meaning=meaning, parts=entry.parts)
        return button(label, "play", look=look, meaning=meaning, move=str(entry.action))

    for meaning, run in groupby((each for each in entries if each.text != "pass"), moves.meaning):
        alike, note = list(run), None if meaning == said else meaning
        if len(alike) == 1:
            yield draw(alike[0], note)
        else:
            yield tag("small", note) if note else None, map(draw, alike)
    # The two kinds of pass keep to opposite edges, so that one tap too many never ends a turn.
    for entry in (each for each in entries if each.text == "pass"):
        side = "pass ta-own" if moves.in_own_turn() else "pass"
        yield box(side, draw(entry), tag("small", moves.meaning(entry)))


def _list(entries: Sequence[MenuItem], picked: tuple[str, ...]) -> Markup:
    """Put many choices in a list, which a phone opens over the whole screen. It plays nothing."""
    options = (
        tag("option", entry.text, data_send=json.dumps({"do": "choose", "parts": entry.parts}))
        for entry in entries[:_MAX_LISTED]
    )
    label = f"Choose one of {len(entries):,}" + ", or type it" * (len(entries) > _MAX_LISTED)
    return tag("select", tag("option", label), options, aria_label=label, data_key=str(picked))


def _typing(scene: Scene) -> Content:
    state, entering = scene.state, scene.frame.entering
    if scene.covered or not (entering or scene.frame.actor):
        return box("spacer")
    names = [item.text for item in scene.frame.menu] if entering else []
    label = "Type what came up" if entering else "Type a move"
    short = label if entering else "Type"
    line = text_box("line", label, state.draft, placeholder=short, enterkeyhint="send")
    suggestions = tag("datalist", (tag("option", value=name) for name in names))
    send = tag("button", "↵", type="submit", aria_label="Send")
    return form("type", state.drafts, line, suggestions, send)


def _tools(scene: Scene) -> Iterator[Markup]:
    frame = scene.frame
    for word in ("undo", "redo", "hint"):
        if word in frame.commands and (word != "hint" or frame.actor):
            yield button(word.capitalize(), word, look="quiet")
    if frame.seat is not None and scene.access.company.has_secrets:
        yield button("Cover", "cover", look="quiet")
    if scene.owner is not None and not scene.covered:
        yield button("More", "open", look="quiet", pane="more")
