"""Plain text in columns: how wide it is in a terminal, and how it wraps and aligns."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import TypeAlias

from tabletop_aids.errors import printable

Row: TypeAlias = Sequence[str] | None

GAP = "  "
SOFT_HYPHEN = "\u00ad"
_NARROWEST_WRAP = 10
# After a hyphen, dash or slash, unless it opens the word as in "-1", and after a soft hyphen.
_BREAK = re.compile(r"(?<=[\w.)][-/\u2010\u2013\u2014])(?=[\w(])|(?<=\u00ad)(?=\w)")


def one_line(text: str) -> str:
    """Make any text safe to show on one line."""
    return printable(text.replace("\n", " "))


def width_of(text: str) -> int:
    """Count the terminal columns that `text` takes."""
    if text.isascii():
        return len(text)
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def pad(text: str, width: int, *, right: bool = False) -> str:
    """Fill `text` with spaces to `width` columns."""
    spaces = " " * (width - width_of(text))
    return spaces + text if right else text + spaces


def word_parts(word: str) -> list[str]:
    """Split a word at each place where a line may end."""
    return _BREAK.split(word)


def as_drawn(line: str) -> str:
    """Give a line with a hyphen for a soft hyphen at its end, and without the other soft ones."""
    return line.replace(SOFT_HYPHEN, "") + "-" * line.endswith(SOFT_HYPHEN)


def wrap(text: str, width: float, measure: Callable[[str], float] = width_of) -> list[str]:
    """Break one line of text at spaces, and inside a word only if it is wider than `width`.

    Such a word breaks after a hyphen, a slash or a soft hyphen, and failing those anywhere.
    """

    def fits(line: str) -> bool:
        return measure(as_drawn(line)) <= width

    if fits(whole := text.replace(SOFT_HYPHEN, "")):
        return [whole]
    lines = [""]
    for word in filter(None, (each.strip(SOFT_HYPHEN) for each in text.split(" "))):
        space = " "
        for part in [word] if fits(word) else word_parts(word):
            if lines[-1] and not fits(lines[-1] + space + part):
                lines.append("")
            lines[-1] += space if lines[-1] else ""
            for piece in [part] if fits(part) else part.replace(SOFT_HYPHEN, ""):
                if lines[-1] and not fits(lines[-1] + piece):
                    lines.append("")
                lines[-1] += piece
            space = ""
    return list(map(as_drawn, lines))


def flow(items: Sequence[str], width: int) -> list[str]:
    """Put short items side by side, as many on each line as fit."""
    lines: list[str] = []
    for item in items:
        if lines and width_of(f"{lines[-1]}   {item}") <= width:
            lines[-1] += f"   {item}".replace(SOFT_HYPHEN, "")
        else:
            lines += wrap(item, width)
    return lines


def fit(widths: Sequence[int], width: int) -> list[int]:
    """Narrow the widest columns until all fit in `width`, or are too narrow to read."""
    room = width - len(GAP) * (len(widths) - 1)
    for cap in range(width, _NARROWEST_WRAP, -1):
        if sum(min(each, cap) for each in widths) <= room:
            return [min(each, cap) for each in widths]
    return [min(each, _NARROWEST_WRAP) for each in widths]


def align(rows: Sequence[Row], width: int, right: Collection[int] = ()) -> list[str]:
    """Lay out rows of equal length, with a rule for each `None`. Columns in `right` align right."""
    return [line for row in aligned_rows(rows, width, right) for line in row]


def aligned_rows(rows: Sequence[Row], width: int, right: Collection[int]) -> list[list[str]]:
    """Do as `align`, and keep the lines of each row together."""
    cleaned = [row and [one_line(cell) for cell in row] for row in rows]
    columns = zip(*filter(None, cleaned), strict=True)
    widths = fit([max(map(width_of, column)) for column in columns], width)
    drawn = []
    for row in cleaned:
        cells = map(wrap, row or ["-" * each for each in widths], widths)
        lines = (
            [pad(part, widths[index], right=index in right) for index, part in enumerate(parts)]
            for parts in zip_longest(*cells, fillvalue="")
        )
        drawn.append([GAP.join(line).rstrip() for line in lines])
    return drawn
