"""What stands beside the table: the hint, the news, and the panes behind the button More."""

from collections.abc import Callable, Iterator
from typing import Any

from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.adapters.screen.state import Scene
from tabletop_aids.adapters.screen.tags import box, button, drawn, form, select, submit, text_box
from tabletop_aids.aids.aid import aids_of
from tabletop_aids.analysis.bots.search import Hint, order_notes
from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.display import Panel
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.pending import Over
from tabletop_aids.room.commands import card_count, past_steps
from tabletop_aids.room.news import folded_news, news_blocks, summary
from tabletop_aids.room.passing import passing_seats
from tabletop_aids.room.prompts import hint_caveat
from tabletop_aids.room.teaching import rules_panel

_MAX_LINES = 500
_MAX_ADVICE = 3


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
    title = box("title", f"Hint for {rules.seat_name(hint.seat)}", role="heading", aria_level=3)
    heading = box("buttons", title, button("Close", "close-hint", look="close"))
    return tag("section", heading, rows, tag("small", " ".join(notes)))


def _win_rate(rate: Estimate) -> str:
    return f"wins {rate.value:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def draw_news(scene: Scene) -> Content:
    """Draw the viewer's last move, with all that came of it and all that has happened since."""
    if not (blocks := news_blocks(news := scene.frame.news)):
        return None
    title = tag("span", "Since your last move" if scene.has_moved else "Latest", class_="ta-title")
    digest = tag("span", folded_news(news), class_="ta-digest")
    whole = box("log", drawn(Panel("", blocks)), role="log")
    return tag("details", tag("summary", title, " ", digest), whole)


def draw_goal(scene: Scene) -> Markup:
    """Draw the goal, and the button that opens the rules."""
    goal = (tag("b", "Goal: "), scene.frame.goal) if scene.frame.goal else "New to this game?"
    return box("goal", tag("span", goal), button("Rules", "open", look="close", pane="rules"))


def draw_pane(scene: Scene) -> Content:
    """Draw the pane that is open, if any, under the buttons that lead to the others."""
    if not (state := scene.state).pane or (scene.covered and state.pane != "rules"):
        return None
    panes = _panes(scene)
    tabs = [
        button(title, "open", look="primary" if name == state.pane else "quiet", pane=name)
        for name, (title, _) in panes.items()
        if not scene.covered
    ]
    body = panes[state.pane][1](scene) if state.pane in panes else _more(scene)
    close = button("Close", "open", look="close", pane="")
    return tag("section", close, box("buttons", tabs), body, aria_label="More", tabindex=-1)


def _panes(scene: Scene) -> dict[str, tuple[str, Callable[[Scene], Content]]]:
    rules, commands = scene.access.game.rules, scene.frame.commands
    panes = (
        ("rules", "Rules", lambda _: drawn(rules_panel(scene.access.game)), True),
        ("log", "Log", _log, True),
        ("history", "History", _history, True),
        ("count", "Card count", lambda _: drawn(card_count(scene.access)), "count" in commands),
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
        yield [button(scene.worded(f"See what {seat} sees"), "look", seat=seat) for seat in seats]
        yield button("See what everybody sees", "look", seat="") if access.viewer else None
    if playing and "end" in commands:
        winners = {seat: scene.worded(f"{seat} wins") for seat in game.rules.seats}
        winner = select("winner", {"": "nobody wins"} | winners, aria_label="Winner")
        yield form("end", "", winner, text_box("reason", "Reason"), submit("End the game"))


def _log(scene: Scene) -> Content:
    game = scene.access.game
    told = summary(game, game.events(scene.frame.seat)[-_MAX_LINES:])
    return _scrolled_to_end("Log", [tag("div", item.text) for item in told])


def _history(scene: Scene) -> Iterator[Content]:
    lines = [
        (
            box("title", scene.worded(title)),
            [tag("div", tag("b", str(step.number)), " ", scene.worded(step)) for step in group],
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


def _adjust(scene: Scene) -> Content:
    return (
        "Record what happened on the table outside the rules, in one of these forms:",
        tag("ul", (tag("li", each) for each in scene.access.game.rules.adjustments())),
        form("adjust", scene.state.drafts, text_box("line", "What happened"), submit("Record")),
    )


def _aids(scene: Scene) -> Content:
    game = scene.access.game
    return Markup((scene.state.desk or AidDesk(aids_of(game.rules))).html(game.view()))
