"""A finished game whose log and events are worked out only if somebody asks for them."""

from collections.abc import Sequence
from typing import Any

from tabletop_aids.kernel.contract import AnyRules, AnyState
from tabletop_aids.play.history import History


class LazyHistory(History):
    """The history that led to `state`. Its `trail` pairs seats with moves, `None` with outcomes."""

    def __init__(
        self, rules: AnyRules, state: AnyState, trail: Sequence[tuple[str | None, Any]]
    ) -> None:
        super().__init__(rules, start=state)
        self.start, self._trail = None, trail
        del self.log, self.notes, self.told, self.seeded

    def __getattr__(self, name: str) -> Any:
        if name not in ("log", "notes", "told", "seeded"):
            raise AttributeError(name)
        past = History(self.rules)
        for seat, step in self._trail:
            if seat is None:
                past.resolve(step, typed=False)
            else:
                past.apply(seat, step)
        self.log, self.notes, self.told, self.seeded = past.log, past.notes, past.told, past.seeded
        return getattr(self, name)
