"""What stands beside the table: the hint, the news, and the panes behind the button More."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tabletop_aids.adapters.screen.aid_forms import aid_form
from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, button, drawn, form, submit, text_box
from tabletop_aids.aids.aid import aids_of, find_aid
from tabletop_aids.analysis.bots.search import Hint, order_notes
from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.display import Panel
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.pending import Over
from tabletop_aids.room.commands import card_count, past_steps
from tabletop_aids.room.frame import News
from tabletop_aids.room.news import news_blocks
from tabletop_aids.room.passing import passing_seats
from tabletop_aids.room.prompts import hint_caveat

_MAX_LINES = 500
_MAX_ADVICE = 3
_MAX_DIGEST = 160  # letters: three or four lines on a phone
_PROMINENCES = ("major", "normal", "minor")


def draw_hint(rules: AnyRules, hint: Hint[Any] | None) -> Content:
    """Draw a hint's leading moves. Tapping one picks its parts, and plays nothing yet."""
    if hint is None:
        return None
    shown = hint.advice[:_MAX_ADVICE]
    rows = [
        button(
            (tag("span", str(each.action)), " ", tag("b", _win_rate(each.win_rate))),
            "choose",
            look="advice",
            parts=rules.parts(each.action),
        )
        for each in shown
    ]
    notes = []
    as_good = [each.win_rate.high >= shown[0].win_rate.value for each in shown[1:]]
    if as_good and as_good[0]:
        which = "these moves" if all(as_good) else "the first two moves"
        notes.append(f"The hint cannot tell {which} apart.")
    notes += order_notes(shown)
    if hint.partial:
        notes.append(f"It weighed {hint.weighed:,} of the {hint.legal:,} legal moves.")
    if hint.cut_short:
        notes.append("It ran out of time, so it is rough.")
    if caveat := hint_caveat(rules):
        notes.append(caveat)
    title = box("title", f"Hint for {hint.seat}", role="heading", aria_level=3)
    heading = box("buttons", title, button("Close", "close-hint", look="close"))
    return tag("section", heading, rows, tag("small", " ".join(notes)))


def _win_rate(rate: Estimate) -> str:
    return f"wins {rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def draw_news(scene: Scene) -> Content:
    """Draw the viewer's last move, with all that came of it and all that has happened since."""
    seat, game, news = scene.access.seat, scene.access.game, scene.frame.news
    if not (blocks := news_blocks(news)):
        return None
    moved = any(step.seat == seat and step.source is None for step in game.log)
    title = tag("span", "Since your last move" if seat and moved else "Latest", class_="ta-title")
    digest = tag("span", _digest(news), class_="ta-digest")
    whole = box("log", drawn(Panel("", blocks)), role="log")
    return tag("details", tag("summary", title, " ", digest), whole)


def _digest(items: Sequence[News]) -> str:
    """Give the newest of what matters most, which is all that a phone has room for."""
    ranks = ([item.text for item in items if item.prominence == rank] for rank in _PROMINENCES)
    texts: list[str] = next(filter(None, ranks), [])
    kept = texts[-1:]
    for text in reversed(texts[:-1]):
        if len(" ".join([text, *kept])) > _MAX_DIGEST:
            return " ".join(["…", *kept])
        kept.insert(0, text)
    return " ".join(kept)


def draw_pane(scene: Scene) -> Content:
    """Draw the pane that is open, if any, under the buttons that lead to the others."""
    if not (state := scene.state).pane or scene.covered:
        return None
    panes = _panes(scene)
    tabs = [
        button(title, "open", look="primary" if name == state.pane else "quiet", pane=name)
        for name, (title, _) in panes.items()
    ]
    body = panes[state.pane][1](scene) if state.pane in panes else _more(scene)
    close = button("Close", "open", look="close", pane="")
    return tag("section", box("buttons", tabs, close), body, aria_label="More", tabindex=-1)


def _panes(scene: Scene) -> dict[str, tuple[str, Callable[[Scene], Content]]]:
    rules, commands = scene.access.game.rules, scene.frame.commands
    panes = (
        ("log", "Log", _log, True),
        ("history", "History", _history, True),
        ("count", "Card count", _count, "count" in commands),
        ("aids", "Aids", _aids, "aid" in commands),
        ("adjust", "Adjust", _adjust, "adjust" in commands and rules.adjustments()),
    )
    return {name: (title, draw) for name, title, draw, offered in panes if offered}


def _more(scene: Scene) -> Iterator[Content]:
    access, commands = scene.access, scene.frame.commands
    game, playing = access.game, not isinstance(scene.frame.pending, Over)
    if access.viewer in passing_seats(game):
        yield button("Stop passing for me", "always", line="off")
    if playing and "concede" in commands and not scene.is_referee:
        yield button("Concede", "concede")
    if scene.is_referee:
        seats = [seat for seat in access.company.viewers if seat != access.viewer]
        yield [button(f"See what {seat} sees", "look", seat=seat) for seat in seats]
        yield button("See what everybody sees", "look", seat="") if access.viewer else None
    if playing and "end" in commands:
        winners = [tag("option", f"{seat} wins", value=seat) for seat in game.rules.seats]
        draw = tag("option", "nobody wins", value="")
        winner = tag("select", draw, winners, name="winner", aria_label="Winner")
        yield form("end", "", winner, text_box("reason", "Reason"), submit("End the game"))


def _log(scene: Scene) -> Content:
    events = scene.access.game.events(scene.frame.seat)[-_MAX_LINES:]
    return _scrolled_to_end("Log", [tag("div", str(event)) for event in events])


def _history(scene: Scene) -> Iterator[Content]:
    lines = [
        (
            box("title", title),
            [tag("div", tag("b", str(step.number)), f" {step}") for step in group],
        )
        for title, group in past_steps(scene.access, _MAX_LINES)
    ]
    yield _scrolled_to_end("History", lines)
    if "fix" in scene.frame.commands:
        yield tag(
            "small",
            "To correct a step, give its number and what it should have been. Several corrections "
            "go between semicolons.",
        )
        line = text_box("line", "Number and new text")
        yield form("fix", scene.state.drafts, line, submit("Correct"))


def _scrolled_to_end(label: str, lines: Content) -> Markup:
    content = tag("div", lines or "Nothing has happened yet that you can see.")
    return box("list", content, role="group", aria_label=label, tabindex=0)


def _count(scene: Scene) -> Content:
    return drawn(card_count(scene.access))


def _adjust(scene: Scene) -> Content:
    access, state = scene.access, scene.state
    return (
        "Record what happened on the table outside the rules, in one of these forms:",
        tag("ul", (tag("li", each) for each in access.game.rules.adjustments())),
        form("adjust", state.drafts, text_box("line", "What happened"), submit("Record")),
    )


def _aids(scene: Scene) -> Content:
    rules, state = scene.access.game.rules, scene.state
    if not state.aid:
        labels = {aid.name: (tag("b", aid.name), " ", aid.summary) for aid in aids_of(rules)}
        return [button(label, "open", pane="aids", aid=name) for name, label in labels.items()]
    aid = find_aid(rules, state.aid)
    result = box("result", drawn(state.aid_result), role="status")
    return tag("div", tag("b", aid.name), " ", aid.summary), aid_form(aid), result
