"""The base class of a house rule."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, TypeVar

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.typed.docstrings import first_paragraph
from tabletop_aids.files.typed.introspection import is_record
from tabletop_aids.kernel.names import nearest
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.validators import check_name
from tabletop_aids.kernel.values import fields_of, plain_text
from tabletop_aids.play.house.moves import HouseMove

V_contra = TypeVar("V_contra", contravariant=True)

_HOOKS = ("forbid", "after", "ending", "modify", "moves")


class HouseRule:
    """A change to the rules of any game. Give it a `name`, and define the hooks that it needs.

    To give it options, make it a frozen attrs class. Its fields then go into every save. A hook
    must always give the same answer for the same arguments, because saves are replayed through it.

    Attributes:
        name: The stable name under which it is saved. It is also the `.rule` of its refusals.
        move_names: The names of all the moves that `moves` can offer. Only agents need them.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> class KeepHighway(ta.HouseRule):
        ...     name = "keep-highway"
        ...     def forbid(self, view, action):
        ...         if action == berlin.Discard("Highway"):
        ...             return "a Highway may not be discarded"
        >>> game = ta.Game(ta.with_house_rules(berlin.Rules(), KeepHighway()), seed=7)
        >>> game.why_not("discard Highway").rule
        'keep-highway'
    """

    __slots__ = ()

    name: ClassVar[str]
    move_names: ClassVar[Sequence[str]] = ()

    def forbid(self, view: Any, action: Any) -> str | None:
        """Give the player a reason why an action that the game allows is forbidden, or `None`.

        Args:
            view: The acting seat's view, or the spectator's if that seat is unseen.
            action: The move that the seat could make.
        """
        return None

    def after(self, view: Any, seat: str, action: Any) -> Sequence[str] | None:
        """Add an effect to an action, once the action's own cards and dice are done.

        This hook is not called for a secret action, or for one that ends the game.

        Args:
            view: The spectator's view at that moment.
            seat: Who played the action.
            action: The move that was played.

        Returns:
            The adjustments to make, written as for `Game.adjust`, such as `["zhukov draws 1"]`.
        """
        return ()

    def ending(self, view: Any) -> Over | None:
        """Give an ending of your own, with a payoff for every seat, or `None` to play on.

        Args:
            view: The spectator's view. This hook is asked before every decision.
        """
        return None

    def modify(self, view: Any, number: Any) -> int:
        """Change one of the numbers that the game declares, at the moment when it is needed.

        Args:
            view: The spectator's view.
            number: A `Number`, with its `name`, `seat` and `value`, and the facts of its occasion.

        Returns:
            The whole number to use, which is `number.value` if this rule leaves it alone.
        """
        value: int = number.value
        return value

    def moves(self, view: Any, seat: str) -> Sequence[HouseMove] | None:
        """Add legal moves for a seat, at an ordinary decision of its own.

        Args:
            view: That seat's view, or the spectator's if the seat is unseen.
            seat: Who is to act.

        Returns:
            The moves to offer. Those that are used up or impossible are left out for you.
        """
        return ()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)  # a house rule with options has attrs' own comparison

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class HouseRuleFor(Protocol[V_contra]):
    """A `HouseRule`, seen so that a type checker learns which game's views its hooks take."""

    def forbid(self, view: V_contra, action: Any, /) -> object: ...
    def after(self, view: V_contra, seat: str, action: Any, /) -> object: ...
    def ending(self, view: V_contra, /) -> object: ...
    def modify(self, view: V_contra, number: Any, /) -> object: ...
    def moves(self, view: V_contra, seat: str, /) -> object: ...


def with_options(rule: HouseRule) -> str:
    """Name a house rule, with its options in brackets."""
    options = dict(fields_of(rule)) if is_record(type(rule)) else {}
    return f"{rule.name} ({plain_text(options)})" if options else rule.name


def described(rule: HouseRule) -> str:
    """Give a house rule's name and options, and the first paragraph of its docstring."""
    return f"{with_options(rule)}: {first_paragraph(type(rule).__doc__)}".removesuffix(": ")


def check_house_rule_class(kind: object) -> type[HouseRule]:
    if not (isinstance(kind, type) and issubclass(kind, HouseRule)):
        raise OptionError(f"expected a subclass of ta.HouseRule, not {quoted(kind)}")
    if attrs.has(kind) and "name" in attrs.fields_dict(kind):
        raise OptionError(f"the name of {kind.__name__} must be a class attribute, not an option")
    check_name(f"the name of {kind.__name__}", getattr(kind, "name", None))
    if isinstance(kind.move_names, str):
        raise OptionError(f"the move_names of {kind.__name__} must be a list, not one text")
    _check_spelling(kind)
    return kind


def _check_spelling(kind: type[HouseRule]) -> None:
    """Refuse a rule whose only hook is misspelt, since it would silently change nothing."""
    if any(getattr(kind, hook) is not getattr(HouseRule, hook) for hook in _HOOKS):
        return
    for method in (name for name, value in vars(kind).items() if callable(value)):
        if hooks := nearest(method, _HOOKS):
            raise OptionError(
                f"{kind.__name__} defines no hook. Should its method `{method}` be `{hooks[0]}`?"
            )


def check_house_rule(rule: object) -> HouseRule:
    """Give `rule` back if it is a house rule that a save can hold."""
    if isinstance(rule, type) and issubclass(rule, HouseRule):
        raise OptionError(f"expected a house rule, not its class: write {rule.__name__}()")
    if not isinstance(rule, HouseRule):
        raise OptionError(f"expected a house rule, such as NoOverkill(), not {quoted(rule)}")
    kind = check_house_rule_class(type(rule))
    if not is_record(kind) and getattr(rule, "__dict__", None):
        raise OptionError(
            f"{kind.__name__} has options, so it must be a frozen attrs class for them to be saved"
        )
    return rule


def defining(hook: str, rules: Sequence[HouseRule]) -> tuple[HouseRule, ...]:
    """Pick out the house rules that have a hook of their own."""
    return tuple(r for r in rules if getattr(type(r), hook) is not getattr(HouseRule, hook))
