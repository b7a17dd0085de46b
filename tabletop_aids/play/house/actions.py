"""Lists of actions that house rules have changed, and how menus and bots prune them."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, Self, cast

import attrs

from tabletop_aids.kernel.contract import AnyRules, Bot
from tabletop_aids.kernel.direct_bot import DirectBot
from tabletop_aids.play.house.moves import HouseAction, own_actions

_REPLACEMENTS = 3  # for each kind of action of which the shortlist has lost some


class AllowedActions(tuple[Any, ...]):
    """The actions that are left of a game's own list, `unfiltered`, and then any added ones."""

    unfiltered: Sequence[Any]

    def __new__(cls, allowed: Sequence[Any], unfiltered: Sequence[Any] = ()) -> Self:
        actions = super().__new__(cls, allowed)
        actions.unfiltered = unfiltered
        return actions


def shortlist(rules: AnyRules, view: Any, actions: Sequence[Any]) -> Sequence[Any]:
    """Shorten a list as the plain `rules` do, and replace what is forbidden with its like.

    Actions are alike if they differ only after the verb and the target, as payments do. The games
    list the cheapest first, so the first that are allowed take their place.
    """
    if not isinstance(actions, AllowedActions):
        if (own := own_actions(actions)) is actions:
            return rules.shortlist(view, actions)
        actions = AllowedActions(actions, own)
    usual = set(rules.shortlist(view, actions.unfiltered))
    wanted = {_kind(rules, action) for action in usual.difference(actions)}
    taken: Counter[tuple[str, ...]] = Counter()
    chosen = []
    for action in actions:
        if action in usual or type(action) is HouseAction:
            chosen.append(action)
        elif wanted and (kind := _kind(rules, action)) in wanted and taken[kind] < _REPLACEMENTS:
            taken[kind] += 1
            chosen.append(action)
    return tuple(chosen) or actions


def _kind(rules: AnyRules, action: Any) -> tuple[str, ...]:
    parts = rules.parts(action)
    return parts[:2] if len(parts) > 2 else parts[:1]


@attrs.frozen
class ObedientBot:
    """One of the plain `rules`' own bots, kept to the game's own actions that are allowed."""

    rules: AnyRules
    bot: Bot[Any, Any]

    def __call__(self, view: Any, actions: Sequence[Any], rng: Random) -> Any:
        if not isinstance(actions, AllowedActions):
            return self.bot(view, own, rng) if (own := own_actions(actions)) else actions[0]
        # Its usual choice comes first, so that its play changes no more than it must.
        if (choice := self.bot(view, actions.unfiltered, rng)) in actions:
            return choice
        return self._second_choice(view, actions, rng)

    def is_direct_for(self, rules: AnyRules) -> bool:
        """Say whether this is a shipped bot of these house-ruled rules."""
        return isinstance(self.bot, DirectBot) and getattr(rules, "inner_rules", None) == self.rules

    def can_read(self, state: Any) -> bool:
        return type(state.inner) is cast(DirectBot[Any, Any], self.bot).state_class

    def from_state(self, state: Any, seat: str, unfiltered: Sequence[Any], rng: Random) -> Any:
        """Give the same move, asking the house rules about other moves only if it is forbidden."""
        choice = cast(DirectBot[Any, Any], self.bot).from_state(state.inner, seat, unfiltered, rng)
        if not state.hooks.forbid or not state.hooks.refusal(view := state.view(seat), choice):
            return choice
        return self._second_choice(view, state.actions(seat), rng)

    def _second_choice(self, view: Any, actions: Sequence[Any], rng: Random) -> Any:
        options = own_actions(shortlist(self.rules, view, actions)) or own_actions(actions)
        if not options:
            return actions[0]
        choice = self.bot(view, options, rng)
        return choice if choice in actions else options[0]
