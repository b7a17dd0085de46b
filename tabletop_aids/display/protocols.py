"""How a value says what it looks like."""

from tabletop_aids.display.blocks import Panel
from tabletop_aids.display.html import to_html
from tabletop_aids.display.text import to_text


class Drawable:
    """A value that draws itself in a notebook, from the description that `panel` gives."""

    __slots__ = ()

    def panel(self) -> Panel:
        """Describe the value for the terminal, the notebook and the printer alike."""
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return to_html(self.panel())


class Printed(Drawable):
    """A drawable value whose `str` is its panel as plain text."""

    __slots__ = ()

    def __str__(self) -> str:
        return to_text(self.panel())
