"""States that wrap another, such as one that was ended by a concession or a house rule."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

import attrs

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.contract import AnyState, S, State
from tabletop_aids.kernel.pending import Over, Pending

_HOOKS = {name for name in vars(State) if not name.startswith("_")} - {"tell", "tell_only"}


def forwards_to_inner(wrapper: type[S]) -> type[S]:
    """Pass on to the attribute `inner` each member of `State` that a class does not define."""
    for name in _HOOKS.difference(vars(wrapper)):
        setattr(wrapper, name, _forwarded(name))
    return wrapper


def _forwarded(name: str) -> property:
    # The property gives the inner state's own bound method, so a call costs no extra frame.
    return property(attrgetter(f"inner.{name}"), lambda self, new: setattr(self.inner, name, new))


@forwards_to_inner
class EndedState(State[Any, Any, Any]):
    """Shows the `inner` position as it stood, except that the game is `over`."""

    # Nothing more can happen, so these do what they do in a game that has no use for them.
    told = None
    why_not, table_actions, secret_choice = State.why_not, State.table_actions, State.secret_choice
    resolve, adjust, win_chance = State.resolve, State.adjust, State.win_chance

    def __init__(self, inner: AnyState, over: Over) -> None:
        self.inner, self.over = inner, over

    def pending(self) -> Over:
        return self.over

    def actions(self, seat: str) -> Sequence[Any]:
        return ()

    def apply(self, seat: str, action: Any) -> None:
        raise IllegalAction("game-over", f"the game is over: {self.over}")

    def view(self, seat: str | None) -> Any:
        view = self.inner.view(seat)
        if not attrs.has(type(view)):
            return view
        fields = (field for field in attrs.fields(type(view)) if field.init)
        waiting = [
            field.alias for field in fields if isinstance(getattr(view, field.name), Pending)
        ]
        return attrs.evolve(view, **dict.fromkeys(waiting, self.over))

    def copy(self) -> "EndedState":
        return EndedState(self.inner, self.over)  # the last position never changes again
