"""Slots and a fast copy for a state, whose fields are then written only in its `__init__`."""

import copy
import dis
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")

_SHALLOW_COPY = """
def shallow_copy(self):
    twin = new(type(self))
    {assignments}
    twin.told = None
    if added := self.__dict__:
        twin.__dict__.update(deepcopy(added, {{id(self): twin}}))
    return twin
"""


def assigned_in(init: Callable[..., None]) -> tuple[str, ...]:
    """Name the attributes that an `__init__` assigns, for use as `__slots__`."""
    steps = dis.get_instructions(init)
    return tuple(dict.fromkeys(step.argval for step in steps if step.opname == "STORE_ATTR"))


def copier(fields: Iterable[str]) -> Callable[[T], T]:
    """Make a method that gives a new state with the same values in these fields, and no listener.

    The caller then copies the values that change in place. Any attribute that a subclass has
    added is copied deeply. The method is compiled, since a loop over the fields is much slower.
    """
    assignments = "; ".join(f"twin.{name} = self.{name}" for name in fields if name != "told")
    names: dict[str, Any] = {"new": object.__new__, "deepcopy": copy.deepcopy}
    exec(_SHALLOW_COPY.format(assignments=assignments), names)
    method: Callable[[T], T] = names["shallow_copy"]
    return method
