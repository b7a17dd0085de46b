"""A map whose squares can be tapped, and the one that people draw of their own table."""

import json
from collections import deque
from collections.abc import Callable, Sequence

import attrs

from tabletop_aids.adapters.screen.tags import box, button, select
from tabletop_aids.display import Grid, to_html
from tabletop_aids.display.html.grid import tappable
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import OptionError

MAX_SIDE = 32
_MAX_UNDO = 200
_LEAST_PX = 20  # a larger map scrolls, so that its squares can still be hit
_SIZES = {str(size): str(size) for size in range(1, MAX_SIDE + 1)}
_EDITS = {"undo": "Undo", "clear": "Clear", "example": "Use the scenario's map"}

Rows = tuple[str, ...]


def squares_of(grid: Grid) -> dict[str, tuple[int, int]]:
    """Give a map's squares by their names, such as "2,0"."""
    return {f"{x},{y}": (x, y) for y, row in enumerate(grid.rows) for x in range(len(row))}


def tappable_map(grid: Grid) -> Markup:
    """Draw a map on which a tap sends the square's name."""
    targets = (
        tappable(
            (x, y),
            role="button",
            aria_label=name,
            tabindex=-1 if x or y else 0,
            data_state="square",
            data_part=f"square {name}",
            data_send=json.dumps({"do": "aid", "square": name}),
        )
        for name, (x, y) in squares_of(grid).items()
    )
    picture = to_html(grid).replace('role="img"', 'role="group"', 1)  # an image hides its buttons
    board = tag("g", targets, class_="ta-board")  # where the script looks for things to tap
    picture = picture.replace("</svg>", f"{board}</svg>", 1)
    return box("map", Markup(picture), style=f"--ta-least:{len(grid.rows[0]) * _LEAST_PX}px")


class DrawnMap:
    """The players' own table, which starts empty. `store` is given its text before each change."""

    def __init__(self, example: Grid, text: str, store: Callable[[str], object]) -> None:
        self._example, self._store = example, store
        self._earlier: deque[Rows] = deque(maxlen=_MAX_UNDO)
        self.ground = example.terrain[0].symbol
        self.is_new = not text
        rows = tuple(text.splitlines()) or (self.ground * 12,) * 8
        symbols = {kind.symbol for kind in example.terrain}
        if len(set(map(len, rows))) > 1 or not rows[0] or not symbols.issuperset("".join(rows)):
            raise OptionError("it is no map for these rules")
        self.grid = Grid(rows, example.terrain)

    def paint(self, square: tuple[int, int], symbol: str) -> None:
        """Put terrain on a square, or take it off if it is there already."""
        (x, y), rows = square, list(self.grid.rows)
        rows[y] = rows[y][:x] + (self.ground if rows[y][x] == symbol else symbol) + rows[y][x + 1 :]
        self._change(rows)

    def edit(self, how: str, columns: str, rows: str) -> None:
        """Obey one of the `controls`."""
        old = self.grid.rows
        if how == "undo" and self._earlier:
            self._keep(self._earlier[-1])
            self._earlier.pop()
        elif how == "clear":
            self._change([self.ground * len(row) for row in old])
        elif how == "example":
            self._change(self._example.rows)
        elif columns in _SIZES and rows in _SIZES:
            padded = [row.ljust(MAX_SIDE, self.ground) for row in (*old, *[""] * MAX_SIDE)]
            self._change([row[: int(columns)] for row in padded[: int(rows)]])

    def controls(self) -> Content:
        """Draw the lists for the table's size, and the buttons that change all of it."""
        size = {"columns": len(self.grid.rows[0]), "rows": len(self.grid.rows)}
        lists = [
            tag("label", tag("b", name.title()), select(name, _SIZES, str(now)))
            for name, now in size.items()
        ]
        form = tag("form", lists, class_="ta-form ta-brief", data_kept="", data_key=str(size))
        buttons = (button(text, "aid", look="quiet", edit=edit) for edit, text in _EDITS.items())
        return form, box("buttons", buttons)

    def _change(self, rows: Sequence[str]) -> None:
        if (old := self.grid.rows) != tuple(rows):
            self._keep(tuple(rows))
            self._earlier.append(old)

    def _keep(self, rows: Rows) -> None:
        self._store("".join(f"{row}\n" for row in rows))
        self.grid, self.is_new = attrs.evolve(self.grid, rows=rows), False
