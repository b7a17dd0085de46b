"""The play screen, which the notebook widget and the web page both carry.

A carrier makes a `Screen` for each view in a browser, and gives the browser `asset("screen.css")`,
`asset("aids.css")` and `asset("screen.js")`. The script's `mount(element, send)` returns
`{update(html)}`. The carrier passes each message that the script sends to `screen.handle`, and
saves the game. It then passes `screen.html()` to `update`, also after a message that changed
nothing, and again whenever `screen.stamp()` has changed.

The screen is as high as the CSS property `--ta-height`, which by default is the whole window. Its
markup has inline `style` attributes, and no inline script.
"""

from importlib import resources

from tabletop_aids.adapters.screen.screen import Screen

__all__ = ["Screen", "asset"]


def asset(name: str) -> str:
    """Give the text of `screen.js` or a style sheet."""
    return resources.files(__name__).joinpath(name).read_text(encoding="utf-8")
