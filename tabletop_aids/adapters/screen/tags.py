"""The buttons and forms that send messages. Each carries its message as JSON in `data-send`."""

import json
from collections.abc import Mapping

from tabletop_aids.display import Block, to_html
from tabletop_aids.display.markup import Content, Markup, Value, tag


def box(name: str, *children: Content, **attributes: Value) -> Markup:
    """Build a block of the class `ta-NAME`."""
    return tag("div", children, class_=f"ta-{name}", **attributes)


def button(
    label: Content, do: str, *, look: str = "", meaning: str | None = None, **fields: object
) -> Markup:
    """Build a button that sends a message. `look` names a style of `screen.css`."""
    message = json.dumps({"do": do, **fields})
    return tag(
        "button",
        label,
        tag("small", meaning, aria_hidden="true") if meaning else None,
        type="button",
        class_=f"ta-{look or 'plain'}",
        data_send=message,
        aria_description=meaning,
    )


def form(do: str, key: object, *children: Content) -> Markup:
    """Build a form that sends its named fields. They keep their text until the `key` changes."""
    message = json.dumps({"do": do})
    return tag("form", children, class_="ta-form", data_send=message, data_key=f"{do} {key}")


def text_box(name: str, label: str, value: str = "", **attributes: str | None) -> Markup:
    """Build a box for one line, which a phone's keyboard does not try to improve."""
    return tag(
        "input",
        name=name,
        value=value,
        aria_label=label,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        **({"placeholder": label} | attributes),
    )


def select(name: str, choices: Mapping[str, str], chosen: str = "", **attributes: Value) -> Markup:
    """Build a list to choose from. `choices` has the text to show for each value."""
    options = (
        tag("option", text, value=value, selected="" if value == chosen else None)
        for value, text in choices.items()
    )
    return tag("select", options, name=name, **attributes)


def submit(label: str) -> Markup:
    return tag("button", label, type="submit")


def drawn(block: Block | None) -> Markup | None:
    return None if block is None else Markup(to_html(block))
