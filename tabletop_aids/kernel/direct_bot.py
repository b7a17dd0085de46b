"""A shipped bot that simulations can ask without building a view."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, TypeAlias

import attrs

from tabletop_aids.kernel.contract import A, AnyRules, Bot, V

FromState: TypeAlias = Callable[[Any, str, Sequence[A], Random], A]
"""A bot's move, given a state, the acting seat, the legal actions and a generator."""


@attrs.frozen(repr=False)
class DirectBot(Generic[V, A]):
    """An ordinary bot, which also has a quicker way to learn the facts that it needs.

    `from_view` is the bot as users call it. `from_state` must make the same move, reading from a
    `state_class` of these `rules` only what the seat's view would show. A subclass of that state
    may show its seats something else, so it is played through its views.
    """

    from_view: Bot[V, A]
    from_state: FromState[A]
    rules: AnyRules
    state_class: type

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        return self.from_view(view, actions, rng)

    @property
    def __name__(self) -> str:
        """The name under which a report lists the bot."""
        return str(getattr(self.from_view, "__name__", type(self.from_view).__name__))

    def __repr__(self) -> str:
        return f"<bot {self.__name__} of {self.rules.name}>"
