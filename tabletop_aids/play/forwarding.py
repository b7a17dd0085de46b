"""Letting a state that wraps another one pass on every hook, including those yet to be added."""

from operator import attrgetter

from tabletop_aids.kernel.contract import S, State

_HOOKS = {name for name in vars(State) if not name.startswith("_")} - {"tell", "tell_only"}


def forwards_to_inner(wrapper: type[S]) -> type[S]:
    """Pass on to the attribute `inner` each member of `State` that a class does not define."""
    for name in _HOOKS.difference(vars(wrapper)):
        setattr(wrapper, name, _forwarded(name))
    return wrapper


def _forwarded(name: str) -> property:
    # The property gives the inner state's own bound method, so a call costs no extra frame.
    return property(attrgetter(f"inner.{name}"), lambda self, new: setattr(self.inner, name, new))
