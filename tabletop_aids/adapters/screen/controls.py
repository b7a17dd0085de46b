"""Who you are, what to do, and the buttons to do it with."""

import json
from collections.abc import Collection, Iterator, Sequence

from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, button, drawn, form, text_box
from tabletop_aids.display import Text
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import printable
from tabletop_aids.room.frame import MenuItem
from tabletop_aids.room.menus import SHORT_LIST
from tabletop_aids.room.selection import moves_of, reports_by_thing

_MAX_BUTTONS = 12
_MAX_LISTED = 500


def draw_controls(scene: Scene) -> Markup:
    """Draw the controls. Their parts keep their places, so that the browser keeps what is typed."""
    heading = box(
        "prompt",
        tag("span", _who(scene), class_="ta-who"),
        " ",
        tag("b", _what_to_do(scene)),
        role="status",
        tabindex=-1,
    )
    notices = "\n".join(each.text for each in scene.frame.news if each.prominence == "notice")
    answer = scene.state.answer or (Text(notices, "warning") if notices else None)
    return tag(
        "section",
        heading,
        box("answer", drawn(answer), role="alert"),
        box("moves", _moves(scene)),
        box("tools", _typing(scene), _tools(scene)),
        class_="ta-controls",
        aria_label="Controls",
    )


def _who(scene: Scene) -> str:
    frame, owner = scene.frame, scene.owner
    if scene.is_referee:
        return f"Referee, as {frame.seat}" if frame.seat else "Referee"
    if owner is None or (
        isinstance(owner, str) and not scene.covered and not scene.access.speaks_for
    ):
        return "Spectator"
    if frame.actor in scene.access.game.unseen and frame.actor != owner:
        return f"For {frame.actor}"
    seat = owner if isinstance(owner, str) else frame.actor or frame.seat
    return f"You are {seat}" if seat else "Everybody"


def _what_to_do(scene: Scene) -> str:
    if scene.state.question:
        return scene.state.question.text
    if scene.covered and _is_passed(scene):
        return f"Pass the screen to {scene.covered}."
    if scene.covered:
        return f"Your hand is covered. {scene.frame.prompt}"
    return scene.frame.prompt


def _is_passed(scene: Scene) -> bool:
    return not isinstance(scene.owner, str) and scene.access.company.passes_screen


def _moves(scene: Scene) -> Content:
    if question := scene.state.question:
        no = button("No, go back", "cancel", look="primary")
        return box("buttons", no, button(f"Yes, {question.step}", "confirm"))
    if scene.rematch:
        return button("Rematch", "rematch", look="primary")
    if seat := scene.covered:
        passing = _is_passed(scene)
        return button(
            f"I am {seat}" if passing else "Show my hand", "look", look="primary", seat=seat
        )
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
        buttons = (button(name, "enter", outcome=name) for name in names)
        return box("buttons", buttons) if 0 < len(names) <= SHORT_LIST else None
    chosen, look = (picked[0], "primary") if picked else ("", "")
    ready = [button(name, "enter", look=look, outcome=name) for name in reports.get(chosen, ())]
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
    is_long = picked and len(offer.entries) > _MAX_BUTTONS
    others = _list(offer.entries, picked) if is_long else _buttons(offer.entries)
    return (
        _picked(picked, offer.following, moves.tappable(), total),
        box("buttons", _buttons(offer.ready, "primary"), others, auto),
    )


def _buttons(entries: Sequence[MenuItem], look: str = "") -> Content:
    return [
        button(entry.text, "choose", look="step", parts=entry.parts)
        if entry.action is None
        else button(entry.text, "play", look=look, move=str(entry.action))
        for entry in entries
    ]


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
    return form(
        "type",
        state.drafts,
        text_box(
            "line",
            label,
            state.draft,
            placeholder=label if entering else "Type",
            enterkeyhint="send",
        ),
        tag("datalist", (tag("option", value=name) for name in names)),
        tag("button", "↵", type="submit", aria_label="Send"),
    )


def _tools(scene: Scene) -> Iterator[Markup]:
    frame = scene.frame
    for word in ("undo", "redo", "hint"):
        if word in frame.commands and (word != "hint" or frame.actor):
            yield button(word.capitalize(), word, look="quiet")
    if frame.seat is not None and scene.access.company.has_secrets:
        yield button("Cover", "cover", look="quiet")
    if scene.owner is not None and not scene.covered:
        yield button("More", "open", look="quiet", pane="more")
