"""Signs that a comma in a typed row belongs to a cell, and has shifted the cells after it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tabletop_aids.errors import Problem, quoted
from tabletop_aids.files.csv.headers import Header
from tabletop_aids.files.sheets import Line

_IN_QUOTES = re.compile(r'"[^"]*(?:"|$)')
_BEFORE_THOUSANDS = re.compile(r"(?<![\w.-])\d{1,3}\Z")
_THOUSANDS = re.compile(r"\d{3}\b")
_LETTER = re.compile(r"[^\W\d]")


def stray_commas(text: str, header: Header, rows: Sequence[Line]) -> Iterator[Problem]:
    """Point out `Guns 1,200` and `Guns, heavy`, where the other rows are not written so."""
    source = text.split("\n")
    typed = {row.number: _IN_QUOTES.sub('""', source[row.number - 1]).split(",") for row in rows}
    leaves_off = any(len(row.cells) < len(header.line.cells) for row in rows)
    doubts: dict[tuple[int, bool], list[Line]] = defaultdict(list)
    usual = set()  # the places where a figure of three digits is nothing odd
    for row in rows:
        cells = typed[row.number]
        spaced = [at for at, cell in enumerate(cells) if at and cell[:1] == " " and cell.strip()]
        for at in range(1, min(len(cells), len(row.cells))):
            is_text = _LETTER.search(cells[at - 1] + cells[at])
            if _THOUSANDS.match(cells[at]) and not _BEFORE_THOUSANDS.search(cells[at - 1]):
                usual.add((at, True))
            elif _THOUSANDS.match(cells[at]) and (is_text or leaves_off):
                doubts[at, True].append(row)
            elif spaced == [at] and len(cells) > 2 and _LETTER.search(cells[at - 1]):
                doubts[at, False].append(row)
    for (at, in_number), found in doubts.items():
        if (at, in_number) in usual or len(found) > max(1, len(rows) / 2):
            continue
        for number, cells in found:
            joined = ("," if in_number else ", ").join(cells[at - 1 : at + 1])
            message = (
                f"{quoted(joined)} was read as two cells; if it is one, put it in double quotes, "
                f"and if not, put {quoted(cells[at - 1])} in them"
            )
            yield Problem("warning", message, number)
