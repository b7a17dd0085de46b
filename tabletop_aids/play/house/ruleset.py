"""A ruleset with house rules added.

It is an instance of a new subclass of the ruleset's own class, so its options, its type and all its
other hooks stay as they are, and `attrs.evolve` keeps the house rules.
"""

import functools
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, TypeVar, cast

import attrs

from tabletop_aids.display import Panel, Text
from tabletop_aids.display.reference import REFERENCE
from tabletop_aids.errors import NotationError, OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules, AnyState, Bot, V, has_own_sample
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.play.house.actions import ObedientBot, shortlist
from tabletop_aids.play.house.hooks import Hooks
from tabletop_aids.play.house.moves import HouseAction, name_in, own_actions, read_move
from tabletop_aids.play.house.rule import HouseRule, HouseRuleFor, check_house_rule, described
from tabletop_aids.play.house.state import HouseState
from tabletop_aids.play.registry import RulesOf, check_ruleset

R = TypeVar("R", bound=AnyRules)


def with_house_rules(rules: RulesOf[R, V, Any], *house_rules: HouseRuleFor[V]) -> R:
    """Add house rules to a ruleset.

    Args:
        rules: The ruleset, such as `berlin.Rules()`. It may have house rules already.
        *house_rules: The house rules, in the order in which they are asked.

    Returns:
        A ruleset of the same type and with the same options, which can go wherever `rules` can.

    Raises:
        OptionError: If one is not a house rule, two have the same name, or one has `modify` and
            the game declares no numbers.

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
    given: Any = check_ruleset(cast(R, rules))
    combined = (*house_rules_of(given), *map(check_house_rule, house_rules))
    Names("house rule", ((rule.name, rule) for rule in combined))
    if not house_rules:
        return cast(R, given)
    hooks, plain = Hooks(combined, given.seats), plain_class(type(given))
    if hooks.modify and not given.number_kinds():
        name = hooks.modify[0].name
        raise OptionError(f"{given.name} declares no numbers for the house rule {name} to modify")
    members: dict[str, Any] = {"plain_class": plain, "house_rules": combined, "house_hooks": hooks}
    if has_own_sample(given):  # the default one copies a state that has the house rules already
        members["sample"] = _sample
    return cast(R, _recast(given, _subclass(plain, members, _HouseRuled)))


def house_rules_of(rules: AnyRules | type[AnyRules]) -> tuple[HouseRule, ...]:
    kind = rules if isinstance(rules, type) else type(rules)
    return kind.house_rules if issubclass(kind, _HouseRuled) else ()


def split_house_rules(rules: AnyRules) -> tuple[AnyRules, tuple[HouseRule, ...]]:
    """Give what `with_house_rules` joined: the plain ruleset, and its house rules."""
    return (rules.plain_rules, rules.house_rules) if isinstance(rules, _HouseRuled) else (rules, ())


def plain_class(kind: type[AnyRules]) -> type[AnyRules]:
    return kind.plain_class if issubclass(kind, _HouseRuled) else kind


def read_listed(rules: AnyRules, text: str) -> Any:
    """Read a move that is known to have been offered, even by a house rule that lists no names."""
    try:
        return rules.parse(text)
    except NotationError:
        if not isinstance(rules, _HouseRuled) or not rules.house_hooks.moves:
            raise
        return read_move(text, None, rules.payable_cards)


def check_move_names(rules: AnyRules) -> None:
    """Refuse house rules that would leave a ruleset's `vocabulary` incomplete."""
    adding = rules.house_hooks.moves if isinstance(rules, _HouseRuled) else ()
    if rules.vocabulary() and (rule := next((r for r in adding if not r.move_names), None)):
        raise OptionError(
            f"agents need a fixed list of moves, so give the house rule {rule.name} the class "
            f"attribute `move_names`, such as move_names = [{quoted(rule.name)}]"
        )


class _HouseRuled:
    plain_class: ClassVar[type[AnyRules]]
    house_rules: ClassVar[tuple[HouseRule, ...]]
    house_hooks: ClassVar[Hooks]

    @functools.cached_property
    def plain_rules(self) -> AnyRules:
        return _recast(self, self.plain_class)

    @functools.cached_property
    def inner_rules(self) -> AnyRules:
        """The rules that the game's own state follows, which differ only in their numbers."""
        if not self.house_hooks.modify:
            return self.plain_rules
        members = {
            "modifies_numbers": True,
            "ask_house_rules": self.house_hooks.ask,
            "__reduce__": lambda _: (getattr, (self, "inner_rules")),
        }
        return _recast(self, _subclass(self.plain_class, members))

    @functools.cached_property
    def added_names(self) -> Names[str]:
        """The added moves that are known in advance. Most are named after their rule."""
        adding = self.house_hooks.moves
        return Names.of("move", (n for rule in adding for n in rule.move_names or [rule.name]))

    @functools.cached_property
    def payable_cards(self) -> Names[str]:
        hands = self.plain_rules.start().hands_held() or ()
        return Names.of("card", (name for hand in hands for name in hand.pile.names))

    def start(self) -> AnyState:
        return HouseState(self.inner_rules.start(), self.house_hooks)

    def parse(self, text: str) -> Any:
        try:
            action = self.plain_rules.parse(text)
        except NotationError as error:
            try:
                read_move(name_in(text), self.added_names, self.payable_cards)
            except NotationError:
                raise error from None
        else:
            # Rules whose moves are plain strings may accept any text.
            if not isinstance(action, str) or name_in(text) not in self.added_names:
                return action
        return read_move(text, self.added_names, self.payable_cards)

    def parts(self, action: Any) -> tuple[str, ...]:
        return action.parts() if type(action) is HouseAction else self.plain_rules.parts(action)

    def cards_shown(self, action: Any) -> Sequence[str]:
        return action.cards if type(action) is HouseAction else self.plain_rules.cards_shown(action)

    def vocabulary(self) -> Sequence[str]:
        own = self.plain_rules.vocabulary()
        return own and tuple(dict.fromkeys((*own, *self.added_names)))

    def observe(self, view: Any) -> Sequence[float]:
        seats, left = self.house_hooks.seats, view.uses_left
        uses = (float(left.get((seat, name), -1)) for name in self.added_names for seat in seats)
        return [*self.plain_rules.observe(view), *uses]

    def shortlist(self, view: Any, actions: Sequence[Any]) -> Sequence[Any]:
        return shortlist(self.plain_rules, view, actions)

    def quick_lines(self, actions: Sequence[Any]) -> Mapping[str, str]:
        return self.plain_rules.quick_lines(own_actions(actions))

    def caution(self, view: Any, action: Any) -> str | None:
        return None if type(action) is HouseAction else self.plain_rules.caution(view, action)

    def describe_decision(self, view: Any, seat: str, actions: Sequence[Any]) -> str | None:
        own = own_actions(actions)
        prompt = self.plain_rules.describe_decision(view, seat, own) if own else None
        if prompt is None or own is actions:
            return prompt
        names = dict.fromkeys(f"`{each.name}`" for each in actions if type(each) is HouseAction)
        return f"{prompt} A house rule also allows {join_words(names)}."

    def describe_choice(self, view: Any, parts: Sequence[str]) -> str | None:
        kept = getattr(view, "_house", None)
        if kept and kept.seat and parts:
            offers = self.house_hooks.offers(view, kept.seat)
            if parts[0] in offers:
                rule, move = offers[parts[0]]
                return f"House rule {rule}: {move.meaning(kept.left(kept.seat, move))}"
        return self.plain_rules.describe_choice(view, parts)

    def forms(self) -> Mapping[str, Panel]:
        forms = dict(self.plain_rules.forms())
        if sheet := forms.get(REFERENCE):
            note = Panel("House rules", tuple(Text(described(each)) for each in self.house_rules))
            forms[REFERENCE] = attrs.evolve(sheet, blocks=(note, *sheet.blocks))
        return forms

    def bots(self) -> Mapping[str, Bot[Any, Any]]:
        inner = self.inner_rules
        return {name: ObedientBot(inner, bot) for name, bot in inner.bots().items()}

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
    inner = self.inner_rules.sample(view, rng)
    return HouseState(inner, self.house_hooks, getattr(view, "_house", None))


def _subclass(plain: Any, members: dict[str, Any], *mixins: type) -> type[AnyRules]:
    return cast(type[AnyRules], type(plain)(plain.__name__, (*mixins, plain), members))


def _recast(rules: Any, kind: type[AnyRules]) -> AnyRules:
    """Give the same options as an instance of another class."""
    if attrs.has(kind):
        fields = (field for field in attrs.fields(kind) if field.init)
        return cast(AnyRules, kind(**{f.alias: getattr(rules, f.name) for f in fields}))
    twin = object.__new__(kind)
    own = getattr(rules, "__dict__", {}).items()
    getattr(twin, "__dict__", {}).update(item for item in own if item[0] not in vars(_HouseRuled))
    return twin
