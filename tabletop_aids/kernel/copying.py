"""A deep copy of a state that takes short cuts through the values which states commonly hold."""

import copy
import functools
from typing import Any, TypeVar

T = TypeVar("T")

_ATOMS = frozenset({type(None), bool, int, float, str})


def copy_state(state: T) -> T:
    """Give what `copy.deepcopy` would, several times sooner."""
    kind: Any = type(state)
    if not _is_only_a_dict(kind):
        return copy.deepcopy(state)
    twin: T = object.__new__(kind)
    memo, fields = {id(state): twin}, vars(twin)
    for name, value in vars(state).items():
        fields[name] = value if type(value) in _ATOMS else _copied(value, memo)
    return twin


def _copied(value: Any, memo: dict[int, Any]) -> Any:
    if (kind := type(value)) is tuple and _ATOMS.issuperset(map(type, value)):
        return value
    if (key := id(value)) in memo:
        return memo[key]
    if kind is list and _ATOMS.issuperset(map(type, value)):
        twin: Any = value.copy()
    elif kind is dict and _ATOMS.issuperset(map(type, value)):
        twin = memo[key] = {}
        for name, item in value.items():
            twin[name] = item if type(item) in _ATOMS else _copied(item, memo)
    elif not isinstance(value, type) and hasattr(kind, "__deepcopy__"):
        twin = value.__deepcopy__(memo)
    else:
        return copy.deepcopy(value, memo)
    memo[key] = twin
    return twin


@functools.cache
def _is_only_a_dict(kind: Any) -> bool:
    """Say whether a class has no slots, and no way of its own to be copied."""
    special = ("__slots__", "__deepcopy__", "__setstate__")
    return not any(vars(base).get(name) for base in kind.__mro__ for name in special)
