"""Choosing an action part by part, for menus and buttons."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from tabletop_aids.kernel.contract import A, Rules
from tabletop_aids.kernel.names import normalize_name

T = TypeVar("T")


class Choices(tuple[str, ...], Generic[T]):
    """One menu in building a move part by part. It is a tuple of the parts that can come next.

    `Game.choices` gives these.

    Args:
        parts: The verbs, targets or cards that can be chosen next.
        action: The legal move that the parts chosen so far make, or `None` if they do not make one
            yet. It is kept in `.action`.
    """

    action: T | None

    def __new__(cls, parts: Iterable[str], action: T | None = None) -> Self:
        choices = super().__new__(cls, parts)
        choices.action = action
        return choices


def choices_after(
    rules: Rules[A, Any, Any], actions: Iterable[A], chosen: Sequence[str]
) -> Choices[A]:
    keys = [normalize_name(part) for part in chosen]
    following: dict[str, None] = {}
    spelled = None
    for action in actions:
        parts = rules.parts(action)
        free_from = getattr(action, "unordered_from", None)
        ordered = len(parts) if free_from is None else free_from
        left = _left_over(parts, keys, ordered)
        if left == []:
            spelled = action
        elif left is not None:
            following.update(dict.fromkeys(left[:1] if len(keys) < ordered else left))
    return Choices(following, spelled)


def _left_over(parts: Sequence[str], keys: Sequence[str], ordered: int) -> list[str] | None:
    """Take the chosen keys out of an action's parts; `None` if they do not lead to it."""
    left = list(parts)
    for position, key in enumerate(keys):
        candidates = [normalize_name(part) for part in (left[:1] if position < ordered else left)]
        if key not in candidates:
            return None
        del left[candidates.index(key)]
    return left
