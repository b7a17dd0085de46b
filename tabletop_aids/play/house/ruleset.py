"""A ruleset with house rules added.

It is an instance of a new subclass of the ruleset's own class, so its options, its type and all its
other hooks stay as they are, and `attrs.evolve` keeps the house rules.
"""

import functools
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, TypeVar, cast

import attrs

from tabletop_aids.kernel.contract import AnyRules, AnyState, Bot, has_own_sample
from tabletop_aids.kernel.names import Names
from tabletop_aids.play.house.actions import ObedientBot, shortlist
from tabletop_aids.play.house.rule import HouseRule, check_house_rule
from tabletop_aids.play.house.state import Hooks, HouseState
from tabletop_aids.play.registry import check_ruleset

R = TypeVar("R", bound=AnyRules)


def with_house_rules(rules: R, *house_rules: HouseRule) -> R:
    """Add house rules to a ruleset.

    Args:
        rules: The ruleset, such as `berlin.Rules()`. It may have house rules already.
        *house_rules: The house rules, in the order in which they are asked.

    Returns:
        A ruleset of the same type and with the same options, which can go wherever `rules` can.

    Raises:
        OptionError: If one is not a house rule, or two have the same name.

    Examples:
        >>> import attrs
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> @attrs.frozen
        ... class Curfew(ta.HouseRule):
        ...     name = "curfew"
        ...     turns: int = 6
        ...     def ending(self, view):
        ...         if view.turn > self.turns:
        ...             return ta.Over.among(("zhukov", "koniev"), None, "curfew")
        >>> rules = ta.with_house_rules(berlin.Rules(), Curfew(turns=2))
        >>> ta.simulate(rules, "greedy", games=5, seed=1).reasons
        {'curfew': 5}
    """
    check_ruleset(rules)
    combined = (*house_rules_of(rules), *map(check_house_rule, house_rules))
    Names("house rule", ((rule.name, rule) for rule in combined))
    if not house_rules:
        return rules
    plain = plain_class(type(rules))
    members: dict[str, Any] = {"plain_class": plain, "house_rules": combined}
    if has_own_sample(rules):  # the default one copies a state that has the house rules already
        members["sample"] = _sample
    metaclass: Any = type(plain)
    return cast(R, _recast(rules, metaclass(plain.__name__, (_HouseRuled, plain), members)))


def house_rules_of(rules: AnyRules | type[AnyRules]) -> tuple[HouseRule, ...]:
    """Give the house rules of a ruleset, or of its class."""
    kind = rules if isinstance(rules, type) else type(rules)
    return kind.house_rules if issubclass(kind, _HouseRuled) else ()


def split_house_rules(rules: AnyRules) -> tuple[AnyRules, tuple[HouseRule, ...]]:
    """Give what `with_house_rules` joined: the plain ruleset, and its house rules."""
    return (rules.plain_rules, rules.house_rules) if isinstance(rules, _HouseRuled) else (rules, ())


def plain_class(kind: type[AnyRules]) -> type[AnyRules]:
    """Give a ruleset's class without its house rules."""
    return kind.plain_class if issubclass(kind, _HouseRuled) else kind


class _HouseRuled:
    plain_class: ClassVar[type[AnyRules]]
    house_rules: ClassVar[tuple[HouseRule, ...]]

    @functools.cached_property
    def plain_rules(self) -> AnyRules:
        return _recast(self, self.plain_class)

    @functools.cached_property
    def house_hooks(self) -> Hooks:
        return Hooks(self.house_rules, self.plain_rules.seats)

    def start(self) -> AnyState:
        return HouseState(self.plain_rules.start(), self.house_hooks)

    def shortlist(self, view: Any, actions: Sequence[Any]) -> Sequence[Any]:
        return shortlist(self.plain_rules, view, actions)

    def bots(self) -> Mapping[str, Bot[Any, Any]]:
        plain = self.plain_rules
        return {name: ObedientBot(plain, bot) for name, bot in plain.bots().items()}

    def for_version(self, version: int) -> Any:
        older = self.plain_rules.for_version(version)
        return older and with_house_rules(older, *self.house_rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return with_house_rules, (self.plain_rules, *self.house_rules)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _HouseRuled):
            return NotImplemented
        return (self.plain_rules, self.house_rules) == (other.plain_rules, other.house_rules)

    def __hash__(self) -> int:
        return hash((self.plain_rules, *(rule.name for rule in self.house_rules)))

    def __repr__(self) -> str:
        return f"with_house_rules({', '.join(map(repr, (self.plain_rules, *self.house_rules)))})"


def _sample(self: _HouseRuled, view: Any, rng: Random) -> AnyState:
    inner = self.plain_rules.sample(view, rng)
    return HouseState(inner, self.house_hooks, getattr(view, "_unfinished", None))


def _recast(rules: Any, kind: type[AnyRules]) -> AnyRules:
    """Give the same options as an instance of another class."""
    if attrs.has(kind):
        fields = (field for field in attrs.fields(kind) if field.init)
        return cast(AnyRules, kind(**{f.alias: getattr(rules, f.name) for f in fields}))
    twin = object.__new__(kind)
    own = getattr(rules, "__dict__", {}).items()
    getattr(twin, "__dict__", {}).update(item for item in own if item[0] not in vars(_HouseRuled))
    return twin
