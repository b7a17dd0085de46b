"""The fields of a battle, what the deciding seat may do, and why it may not do the rest.

Listing and refusing ask the `Battlefield` the same questions.
"""

from collections.abc import Sequence
from typing import Self, cast

from tabletop_aids.combat_cards_scenario import actions, battlefield, events, options
from tabletop_aids.combat_cards_scenario.actions import Action, Command, Order, Play, Use
from tabletop_aids.combat_cards_scenario.amendments import command_cost
from tabletop_aids.combat_cards_scenario.battlefield import GONE, Battlefield
from tabletop_aids.combat_cards_scenario.cards import SEATS, SITUATIONS, UNIT_ACTIONS, Deed, Phase
from tabletop_aids.combat_cards_scenario.map.geometry import NO_SQUARES, SquareSet, contains
from tabletop_aids.combat_cards_scenario.options import CardId, Lookups, Side, UnitId
from tabletop_aids.combat_cards_scenario.view import Attack, View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import contract, slots
from tabletop_aids.kernel.hand import Known
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.pending import Pending

_ORDERS, _REACTION = options.deed_set("Issue Orders"), options.deed_set("Opportunity Fire")
_ANY_ACTION = options.deed_set(*UNIT_ACTIONS)
_ANY_FACING = tuple(options.FACES.values())


class Battle(contract.State[Action, View, events.Event]):
    """A battle at one moment, and what is legal in it. `State` adds how it changes."""

    def __init__(self, lookups: Lookups) -> None:
        """Set up the scenario, with full decks and empty hands."""
        self.rules = lookups.options
        self.lookups = lookups
        rules = cast(contract.AnyRules, lookups.options)
        self.house_rules = rules if rules.modifies_numbers else None  # whom to ask about numbers
        self.field = Battlefield(lookups, lookups.on_table, lookups.reserves)
        self.decks = [lookups.deck.copy(), lookups.deck.copy()]
        self.hands: list[list[CardId]] = [[], []]
        self.opening: tuple[int, ...] = (self.rules.hand_size,) * 2  # the hands to deal at first
        self.known: Known = ((), ())
        self.due: Pending = options.TOSS
        self.phase: Phase = "set_up"
        self.active: Side = 0
        self.turn = 0
        self.first = None
        self.told = None
        self.commands = 0
        self.played = self.discarded = False
        # The unit that is in the middle of a deed. It means nothing without one.
        self.acting: UnitId = 0
        self.deed: Deed | None = None
        self.attack: Attack | None = None
        self.extra_draws = 0

    __slots__ = slots.assigned_in(__init__)
    _shallow_copy = slots.copier(__slots__)

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.field = self.field.copy()
        twin.decks = [self.decks[0].copy(), self.decks[1].copy()]
        twin.hands = [self.hands[0].copy(), self.hands[1].copy()]
        return twin

    def pending(self) -> Pending:
        return self.due

    @property
    def deciding(self) -> Side:
        return 1 - self.active if self.phase == "react" else self.active

    def at_ordinary_decision(self, seat: str) -> bool:
        return self.phase == "actions"

    def actions(self, seat: str) -> Sequence[Action]:
        if self.phase == "actions":
            return self._turn_actions()
        if self.phase == "react":
            return self._reactions()
        if self.phase == "face":
            return _ANY_FACING
        field, lookups, unit = self.field, self.lookups, self.acting
        found = lookups.moves_to(self.reach())
        if aims := self.targets():
            found += tuple([lookups.target[enemy] for enemy in field.units_on(aims)])
        if self.phase == "move" and field.in_bunker(unit):
            found += tuple(
                [face for face in options.FACES.values() if face.facing != field.facing[unit]]
            )
        return found

    def reach(self) -> SquareSet:
        """Give the squares that the acting unit may now move to."""
        if self.phase != "move":
            return NO_SQUARES
        return self.field.reach(self.acting, self.field.distances[self.acting][self.deed])

    def targets(self) -> SquareSet:
        """Give the squares of the enemies that the acting unit may now target."""
        if self.phase not in ("move", "target"):
            return NO_SQUARES
        return self.field.targets(self.acting, self.deed)

    def _turn_actions(self) -> list[Action]:
        lookups, field, commands = self.lookups, self.field, self.commands
        cards = dict.fromkeys(self.hands[self.active])
        # Only the deeds that a command, an order or a card could pay for are worth testing.
        payable = _ANY_ACTION if commands or field.ordered else options.NO_DEEDS
        if commands:
            payable |= _ORDERS
        action_sets, situation_sets, situations = [], [], options.NO_DEEDS
        for card in cards:
            if action := lookups.action_set[card]:
                action_sets.append((card, action))
                payable |= action
            if situation := lookups.situation_set[card]:
                situation_sets.append((card, situation))
                situations |= situation
        payable |= situations
        found: list[Action] = []
        # This is the hottest loop of a simulation.
        for unit in () if self.discarded else lookups.units_of[self.active]:
            if field.at[unit] == GONE or not (possible := field.possible_deeds(unit, payable)):
                continue
            play = lookups.play[unit]
            for card, action in action_sets:
                if possible & action:
                    found.append(play[card])
            if possible & situations:
                for card, situation in situation_sets:
                    if possible & situation:
                        found.append(lookups.use[unit][card])
            if commands:
                found += lookups.commands_for(unit, possible, commands)
            if unit in field.ordered:
                found += lookups.orders_for(unit, possible)
        if lookups.may_discard[self.played]:
            found += [lookups.discard[card] for card in cards]
        found.append(options.PASS)
        return found

    def _reactions(self) -> list[Action]:
        lookups, field, side = self.lookups, self.field, self.deciding
        held = dict.fromkeys(self.hands[side])
        cards = [card for card in held if lookups.situation_set[card] == _REACTION]
        mover = field.at[self.acting]
        watchers = field.units_on(lookups.geometry.sight(mover) & field.held[side]) if cards else ()
        found: list[Action] = [
            lookups.use[unit][card]
            for unit in watchers
            if field.is_fit(unit) and field.can_target(unit, self.acting, "Opportunity Fire")
            for card in cards
        ]
        return [*found, options.PASS]

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        if self.phase == "react":
            return self._not_a_reaction(action)
        if self.phase in ("move", "face", "target"):
            return self._not_a_finish(action)
        if isinstance(action, actions.Move | actions.Face | actions.Target):
            return IllegalAction(
                "no-unit-acting", "first give a unit an action, with a card or a command"
            )
        if isinstance(action, actions.Pass):
            return None
        if isinstance(action, actions.Discard):
            if not self.lookups.may_discard[self.played]:
                return IllegalAction(
                    "play-or-discard", "you have played this turn, so you cannot discard"
                )
            return self._not_held(action.card)
        if self.discarded:
            why = "you have discarded, so you can take no more actions this turn"
            if self.rules.discarding:
                return IllegalAction("discards-last", why)
            return IllegalAction("play-or-discard", why)
        return self._not_ours(action.unit) or self._not_a_start(action)

    def _not_listed(self, action: Action) -> IllegalAction | None:
        """Give the contract's general refusal, for a restriction that has no words of its own."""
        return super().why_not(SEATS[self.deciding], action)

    def _not_held(self, name: str) -> IllegalAction | None:
        if self.lookups.deck.index[name] in self.hands[self.deciding]:
            return None
        return IllegalAction("not-in-hand", f"you hold no {name}")

    def _not_ours(self, name: str) -> IllegalAction | None:
        unit = self.lookups.number[name]
        if (side := self.lookups.side[unit]) != self.deciding:
            return IllegalAction("not-your-unit", f"{name} belongs to {SEATS[side]}")
        return battlefield.off_table(self.field, unit) if self.field.at[unit] == GONE else None

    def _not_a_start(self, action: Play | Use | Command | Order) -> IllegalAction | None:
        unit = self.lookups.number[action.unit]
        deed: Deed | None
        if isinstance(action, Play | Use):
            card = self.lookups.card[action.card]
            deed = card.action if isinstance(action, Play) else card.situation
            refusal = self._not_held(card.name)
        else:
            deed = action.action
            unpaid = self._no_command if isinstance(action, Command) else self._no_order
            refusal = unpaid(unit, deed)
        if refusal or self.field.possible_deeds(unit, options.deed_set(deed)):
            return refusal
        if deed is None:
            part = "action" if isinstance(action, Play) else "situation"
            return IllegalAction("not-on-card", f"that card has no {part}")
        if deed == "Opportunity Fire":
            return IllegalAction(
                "nothing-to-answer",
                "Opportunity Fire can be used only just after an enemy has moved",
            )
        return battlefield.cannot_begin(self.field, unit, deed) or self._not_listed(action)

    def _no_command(self, unit: UnitId, deed: Deed) -> IllegalAction | None:
        if not self.rules.commands:
            return IllegalAction("no-commands", "this battle is played without commands")
        try:
            cost = command_cost(self.lookups.kind[unit], deed)
        except IllegalAction as refusal:
            return refusal
        if cost > self.commands:
            return IllegalAction(
                "no-commands",
                f"{deed} takes {pluralize(cost, 'command')}, but you have {self.commands}",
            )
        return None

    def _no_order(self, unit: UnitId, deed: Deed) -> IllegalAction | None:
        if deed in SITUATIONS:
            return IllegalAction(
                "needs-card", f"an order gives only an action, and {deed} is a situation"
            )
        if unit not in self.field.ordered:
            return IllegalAction(
                "no-orders", f"{self.lookups.name[unit]} has no orders from a leader"
            )
        return None

    def _not_a_finish(self, action: Action) -> IllegalAction | None:
        field, lookups, unit = self.field, self.lookups, self.acting
        name, moving = lookups.name[unit], self.phase == "move"
        if isinstance(action, actions.Move) and moving:
            at = lookups.geometry.number.get(action.square)
            if at is not None and contains(self.reach(), at):
                return None
            return battlefield.cannot_reach(
                field, unit, action.square, self.deed
            ) or self._not_listed(action)
        if isinstance(action, actions.Face) and self.phase != "target":
            if not field.in_bunker(unit):
                return IllegalAction(
                    "not-in-building",
                    "a unit chooses its facing only in a building, under house-to-house",
                )
            if moving and action.facing == field.facing[unit]:
                return IllegalAction("already-so", f"{name} faces {action.facing} already")
            return None
        if isinstance(action, actions.Target) and (
            self.phase == "target" or (moving and self.deed == "Assault")
        ):
            return self._not_a_target(action, unit, lookups.number[action.unit], self.deed)
        step = {"move": "a square", "face": "a facing"}.get(self.phase, "a target")
        return IllegalAction(
            "finish-first", f"first finish {name}'s {self.deed}, by choosing {step}"
        )

    def _not_a_target(
        self, action: Action, unit: UnitId, target: UnitId, deed: Deed | None
    ) -> IllegalAction | None:
        if self.field.can_target(unit, target, deed):
            return None
        return battlefield.cannot_target(self.field, unit, target, deed) or self._not_listed(action)

    def _not_a_reaction(self, action: Action) -> IllegalAction | None:
        if isinstance(action, actions.Pass):
            return None
        lookups = self.lookups
        if not isinstance(action, Use) or lookups.card[action.card].situation != "Opportunity Fire":
            return IllegalAction(
                "react-or-pass",
                f"{lookups.name[self.acting]} has just moved, and it is still the enemy's turn. "
                "Pass, unless you can use a card for Opportunity Fire",
            )
        unit = lookups.number[action.unit]
        return (
            self._not_held(action.card)
            or self._not_ours(action.unit)
            or battlefield.unfit(self.field, unit, "Opportunity Fire")
            or self._not_a_target(action, unit, self.acting, "Opportunity Fire")
        )
