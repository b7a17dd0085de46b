"""What the games' reference sheets share: the credit, the marks and the list of changes."""

import attrs

from tabletop_aids.display.blocks import Block, Panel, Table, Text
from tabletop_aids.display.text import to_text

REFERENCE = "reference"  # the sheet's name among a ruleset's forms
RULING = "†"
STAND_IN = "*"

_MARKS = {
    RULING: "marks our ruling where the source is unclear or silent.",
    STAND_IN: "marks a stand-in that we made up.",
}


@attrs.frozen
class ReferenceSheet(Panel):
    """A panel to play from, which the printer sizes to take as few pages as it can.

    A reference sheet among the blocks of another is printed after it, on a page of its own.
    """


def reference_sheet(title: str, credit: str, *blocks: Block) -> ReferenceSheet:
    """Make a sheet whose heading says whose game it is, and explains the marks that it uses."""
    text = to_text(Panel(title, blocks))
    key = " ".join(f"{mark} {meaning}" for mark, meaning in _MARKS.items() if mark in text)
    return ReferenceSheet(title, blocks, f"{credit} This sheet is unofficial.\n{key}".strip())


def steps(*rows: tuple[str, str], title: str = "") -> Table:
    """Number the steps of a procedure, each given as a name and what to do."""
    numbered = tuple((f"{at}. {name}", text) for at, (name, text) in enumerate(rows, 1))
    return Table((), numbered, title)


def stand_in_mark(is_ours: bool) -> str:
    """Give the mark for a value that we made up, and nothing for one that the user gave."""
    return STAND_IN if is_ours else ""


def tick_boxes(count: int) -> str:
    """Give a row of boxes to tick with a pencil."""
    return " ".join("☐" * count)


def changed_options(options: object, defaults: attrs.AttrsInstance) -> list[Text]:
    """Give a note of the options that differ from `defaults`, so that both players see them."""
    notes: dict[str, list[str]] = {}
    for field in attrs.fields(type(defaults)):
        value, name = getattr(options, field.name), field.name.replace("_", " ")
        if value == getattr(defaults, field.name) or field.name == "position":
            continue
        if isinstance(value, bool):
            opening = "Switched on:" if value else "Switched off:"
        elif isinstance(value, int | str):
            opening, name = "Changed options:", f"{field.name}={value}"
        else:
            opening = "This sheet follows your choice of"
        notes.setdefault(opening, []).append(name)
    text = " ".join(f"{opening} {', '.join(names)}." for opening, names in notes.items())
    return [Text(text, "muted")] if text else []
