"""`AidDesk`: a ruleset's calculators for one browser, with what has been filled in and tapped."""

import re
from collections.abc import Mapping, Sequence

import attrs

from tabletop_aids.adapters.screen.aid_forms import aid_form, field_name, run_aid, text_of, title_of
from tabletop_aids.adapters.screen.aid_map import DrawnMap, squares_of, tappable_map
from tabletop_aids.adapters.screen.message import Message
from tabletop_aids.adapters.screen.tags import box, button, drawn
from tabletop_aids.aids.aid import Aid, parameters
from tabletop_aids.aids.parameters import Parameter
from tabletop_aids.display import Block, Grid, Mark, Panel, Text
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import TabletopError
from tabletop_aids.files.typed.introspection import is_mapping
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.values import View

_DRAWING = "Choose a terrain, and tap its squares. A second tap takes it off. The table is kept."


class AidDesk:
    """Keeps values by parameter name, so that one calculator goes on from another.

    A carrier treats it as a `Screen`. `table` is the players' own map, if there is no game's. In a
    game, `view` is a spectator's, so no secret is used.
    """

    covered = False

    def __init__(self, aids: Sequence[Aid], table: DrawnMap | None = None) -> None:
        self._aids, self._table = aids, table
        self._aid = None if table and table.is_new else aids[0]  # without one, the table is drawn
        self._values: dict[str, str] = {}
        self._answer: Block | None = None
        self._tool = ""  # the terrain or the parameter that has been chosen for taps
        self._refills = 0  # changes when the browser is to take its fields from us

    def handle(self, message: Mapping[str, object], view: View | None = None) -> None:
        """Obey one message from the browser. A refusal is shown in place of the answer."""
        sent = Message(message)
        try:
            if "tab" in message:
                self._aid = next((a for a in self._aids if a.name == sent.text("tab")), None)
                self._tool, self._answer = "", None
            elif "tool" in message:
                is_off = self._aid and self._tool == message["tool"]
                self._tool = "" if is_off else sent.text("tool")
            elif sent.text("do") != "aid":
                return
            elif self._aid is not None:
                self._fill_in(self._aid, sent, view)
            elif self._table is not None:
                self._answer = None
                if square := squares_of(self._table.grid).get(sent.text("square")):
                    self._table.paint(square, self._brush(self._table.grid))
                else:
                    self._table.edit(*map(sent.text, ("edit", "columns", "rows")))
        except TabletopError as error:
            self._answer = _refusal(error)

    def html(self, view: View | None = None) -> str:
        """Draw the calculator that is open, under the buttons that lead to the others."""
        aid, table = self._aid, self._table
        tabs = [button("Table", "aid", look=_look(aid is None), tab="")] if table else []
        tabs += [
            button(each.name.capitalize(), "aid", look=_look(each is aid), tab=each.name)
            for each in self._aids
        ]
        body = self._calculator(aid, view) if aid else self._drawing(table) if table else None
        return str(box("desk", box("tabs", tabs), body))

    def _fill_in(self, aid: Aid, sent: Message, view: View | None) -> None:
        before, values = dict(self._values), self._values
        for each in parameters(aid):
            if (name := field_name(each)) in sent.fields:
                values[name] = text_of(each, sent.fields)
            elif each.name == sent.text("add"):
                word = sent.text("word") + ": 1" * is_mapping(each.type)
                values[name] = ", ".join(filter(None, (values.get(name, "").strip(), word)))
        if sent.text("edit") == "clear":
            values.update(dict.fromkeys(map(field_name, _tapped(aid)), ""))
        elif aid.grid and sent.text("square") in squares_of(self._grid(aid.grid)):
            self._tap(aid, sent.text("square"))
        is_tap = not {"add", "square", "edit"}.isdisjoint(sent.fields)
        self._refills += is_tap
        if values != before:
            self._answer = None
        if not (aid.live or is_tap or "unfinished" in sent.fields):
            self._answer = self._run(aid, view)

    def _tap(self, aid: Aid, square: str) -> None:
        values, target = self._values, self._next(aid)
        name = field_name(target)
        held = values.get(name, "").split()
        if target.takes_several:
            values[name] = " ".join(sorted({*held} ^ {square}))
            return
        if held and not self._tool:  # all were given, so this tap starts again
            values.update({field_name(p): "" for p in _tapped(aid) if not p.takes_several})
        values[name] = square

    def _next(self, aid: Aid) -> Parameter:
        """Give the parameter that the next tap sets."""
        tapped = _tapped(aid)
        chosen = [each for each in tapped if each.name == self._tool]
        empty = [p for p in tapped if not (p.takes_several or self._values.get(field_name(p)))]
        return (chosen or empty or tapped)[0]

    def _grid(self, usual: Grid) -> Grid:
        return self._table.grid if self._table else usual

    def _fields(self, aid: Aid) -> dict[str, str]:
        """Give an aid's values, without those that its page could not show."""
        fields, grid = {}, aid.grid and self._grid(aid.grid)
        for each in parameters(aid):
            text = self._values.get(field_name(each), "")
            if grid and each.name in aid.on_grid and each.is_file:
                text = "\n".join(grid.rows) if self._table else ""
            elif grid and each.name in aid.on_grid:  # the table may have shrunk
                text = " ".join(filter(squares_of(grid).__contains__, text.split()))
            elif each.choices and not each.takes_several and text not in each.choices:
                text = ""
            fields[field_name(each)] = text
        return fields

    def _run(self, aid: Aid, view: View | None) -> Block:
        fields = self._fields(aid)
        lacking = [p for p in parameters(aid) if p.required and not fields[field_name(p)].strip()]
        about = f"{aid.summary} " if aid.grid else ""  # without a map, the page says it already
        if squares := [title_of(each) for each in lacking if each in _tapped(aid)]:
            return Text(f"{about}Tap the square for {', and then for '.join(squares)}.")
        if lacking:
            return Text(f"{about}Fill in {join_words(map(title_of, lacking))}.")
        try:
            return run_aid(aid, fields, view)
        except TabletopError as error:
            return _refusal(error)

    def _calculator(self, aid: Aid, view: View | None) -> Content:
        fields = self._fields(aid)
        answer = self._run(aid, view) if aid.live else self._answer
        form = aid_form(aid, fields, self._refills)
        if aid.grid is None:
            return box("work", tag("div", aid.summary), form, _said(answer))
        grid, tools = self._grid(aid.grid), []
        squares, marks = squares_of(grid), []
        for each in _tapped(aid):
            held = fields[field_name(each)].split()
            marks += [Mark(each.name, tuple(squares[name] for name in held))] if held else []
            label = " ".join((title_of(each), *([] if each.takes_several else held)))
            tools.append(button(label, "aid", look=_look(each == self._next(aid)), tool=each.name))
        tools.append(button("Clear", "aid", look="quiet", edit="clear"))
        grid = attrs.evolve(grid, marks=tuple(marks))
        if isinstance(answer, Panel):  # its own map takes the place of the plain one
            grid = next((block for block in answer.blocks if isinstance(block, Grid)), grid)
            answer = attrs.evolve(answer, blocks=tuple(b for b in answer.blocks if b is not grid))
        for block in view.panel().blocks if view else ():
            if isinstance(block, Grid):
                grid = attrs.evolve(grid, pieces=block.pieces)
        return tappable_map(grid), box("work", form, _said(answer), box("buttons", tools))

    def _brush(self, grid: Grid) -> str:
        symbols = [kind.symbol for kind in grid.terrain]
        return self._tool if self._tool in symbols else symbols[:2][-1]

    def _drawing(self, table: DrawnMap) -> Content:
        grid = table.grid
        brushes = [
            button(kind.name, "aid", look=_look(kind.symbol == self._brush(grid)), tool=kind.symbol)
            for kind in grid.terrain
        ]
        said = _said(self._answer or Text(_DRAWING))
        return tappable_map(grid), box("work", box("buttons", brushes), said, table.controls())


def _tapped(aid: Aid) -> list[Parameter]:
    return [each for each in parameters(aid) if each.name in aid.on_grid and not each.is_file]


def _look(chosen: bool) -> str:
    return "primary" if chosen else "quiet"


def _refusal(error: TabletopError) -> Text:
    text = re.sub(r"^(\w+)\['(.*?)'\]", r"\1: \2", str(error).rstrip("."))
    text = re.sub(r"^\w+", lambda name: name[0].replace("_", " "), text)  # as its field is labelled
    return Text(f"{text[:1].upper()}{text[1:]}.", "warning")


def _said(answer: Block | None) -> Markup:
    return box("said", drawn(answer), role="status")
