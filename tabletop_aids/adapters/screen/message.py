"""Reading a message from the browser."""

from collections.abc import Mapping
from typing import Any

from tabletop_aids.errors import OptionError

_MAX_LINE = 2000
_MAX_PARTS = 60
_COMMANDS = ("undo", "redo", "hint", "fix", "adjust", "concede", "always")
_FIELD_WITH_LINE = {"play": "move", "enter": "outcome", "type": "line"}


class Message:
    """A message from the network, whose fields may be missing or of any type."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields

    def text(self, name: str) -> str:
        """Give a field that is a line of text. A missing one is empty."""
        value = self.fields.get(name, "")
        if not isinstance(value, str) or len(value) > _MAX_LINE:
            raise OptionError(f"the {name} must be text of at most {_MAX_LINE:,} characters")
        return value

    def parts(self) -> tuple[str, ...]:
        """Give the field that lists parts of a move."""
        match self.fields.get("parts"):
            case list(parts) if len(parts) <= _MAX_PARTS and all(isinstance(p, str) for p in parts):
                return tuple(parts)
        raise OptionError("that is no part of a move")

    def line(self) -> str | None:
        """Give the line for the room that the message stands for, if it stands for one."""
        name = self.text("do")
        if name in _FIELD_WITH_LINE:
            return self.text(_FIELD_WITH_LINE[name])
        if name == "end":
            return f"/end {self.text('winner') or 'draw'}: {self.text('reason')}"
        return f"/{name} {self.text('line')}" if name in _COMMANDS else None
