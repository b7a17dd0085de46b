"""The buttons and forms that send messages. Each carries its message as JSON in `data-send`."""

import json

from tabletop_aids.display import Block, Text, to_html
from tabletop_aids.display.markup import Content, Markup, tag
from tabletop_aids.errors import IllegalAction, TabletopError


def box(name: str, *children: Content, **attributes: str | float | None) -> Markup:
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


def submit(label: str) -> Markup:
    """Build the button that sends a form."""
    return tag("button", label, type="submit")


def drawn(block: Block | None) -> Markup | None:
    """Draw a block, if there is one."""
    return None if block is None else Markup(to_html(block))


def refusal(error: TabletopError) -> Text:
    """Word an error for the screen."""
    rule = "Not allowed: " if isinstance(error, IllegalAction) else ""
    return Text(f"{rule}{error}", "warning")
