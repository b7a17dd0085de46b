"""The fields of a state, what the active side may do, and why it may not do the rest.

Listing and explaining ask the same questions: `open_to`, `can_match` and `Side.can_draw`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Self

from tabletop_aids.ainsworth_ww2 import actions, cards, sides
from tabletop_aids.ainsworth_ww2.actions import Action, Copy, Hit, Strike
from tabletop_aids.ainsworth_ww2.cards import SEATS, CombatCard, CommandCard, Phase
from tabletop_aids.ainsworth_ww2.events import Event
from tabletop_aids.ainsworth_ww2.numbers import CommandDraws, Score
from tabletop_aids.ainsworth_ww2.options import Lookups
from tabletop_aids.ainsworth_ww2.scenario_files import MAX_TARGET
from tabletop_aids.ainsworth_ww2.sides import Side, find
from tabletop_aids.ainsworth_ww2.view import View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import contract, slots
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.pending import Pending
from tabletop_aids.kernel.turns import decisions

DECISIONS = decisions(SEATS)


class Board(contract.State[Action, View, Event]):
    """Where every card lies, what the game waits for, and which actions that allows.

    `own` is the side whose turn it is, and `active` is its number, 0 or 1.
    """

    def __init__(self, lookups: Lookups) -> None:
        self.options, self.lookups = lookups.options, lookups
        self.own, self.enemy = Side(lookups, SEATS[0]), Side(lookups, SEATS[1])
        self.active = 0
        self.turn = 1
        self.first = SEATS[0]
        self.phase: Phase = "start"
        self.due: Pending = DECISIONS[0]
        self.drawn: CombatCard | None = None
        # The last is in force. The others are spent, and held aside until the turn ends.
        self.commands: tuple[CommandCard, ...] = ()
        self.draws_left = 0
        self.told = None

    __slots__ = slots.assigned_in(__init__)
    _shallow_copy = slots.copier(__slots__)

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.own, twin.enemy = self.own.copy(), self.enemy.copy()
        return twin

    def pending(self) -> Pending:
        return self.due

    def at_ordinary_decision(self, seat: str) -> bool:
        return self.drawn is None

    def ask_draws(self) -> int:
        """Give the number of draws of the command in force, as house rules have it."""
        card, rules = self.commands[-1], self.lookups.rules
        if not rules.modifies_numbers:
            return card.command
        return rules.ask_house_rules(self, CommandDraws(self.own.seat, card.command, card)).value

    def ask_scores(self) -> None:
        """Let house rules set this turn's scores. A change is told only when its card is placed."""
        if not self.lookups.rules.modifies_numbers:
            return
        told, self.told = self.told, None
        for side in (self.own, self.enemy):
            asked = []
            for card in cards.combat_cards(side.cards):
                least = 0 if self.lookups.may_score_less else card.attack
                score = Score(side.seat, card.attack, card, least=least, most=MAX_TARGET)
                asked.append(self.lookups.rules.ask_house_rules(self, score))
            side.changed_scores = tuple(score for score in asked if score.changes)
        self.told = told

    def actions(self, seat: str) -> Sequence[Action]:
        own, enemy = self.own, self.enemy
        # A turn starts with a card to draw: without one, the game would have ended.
        if self.phase == "start":
            if len(own.placed) < cards.DEFENCE_NUMBERS:
                return (actions.DRAW,)
            return sides.DrawOrStrike(sides.Strikes(own.placed, enemy.placed))
        if self.drawn is None:
            rest = (actions.SPOT, actions.STOP) if enemy.can_draw() else (actions.STOP,)
            return (actions.ATTACK, *rest) if own.can_draw() else rest
        if self.phase == "place":
            return (actions.PLACE, actions.DISCARD)
        names = sides.as_listed(enemy.placed)
        targets = dict.fromkeys(
            [names[at] for at in sides.open_to(enemy.placed, self.drawn.attack)]
        )
        return (*map(Hit, targets), actions.DISCARD)

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        if refusal := self._wrong_moment(action):
            return refusal
        if isinstance(action, (actions.Attack, actions.Spot)):
            source = self.own if isinstance(action, actions.Attack) else self.enemy
            empty = f"the {source.seat} deck and discard pile are empty"
            return None if source.can_draw() else IllegalAction("no-card", empty)
        if isinstance(action, Hit) and self.drawn is not None:
            return not_open(self.enemy, action.target, self.drawn.attack)
        return self._no_strike(action) if isinstance(action, Strike) else None

    def normalize(self, seat: str, action: Action) -> Action:
        """Spell names as their own side does, and drop the numbers that change nothing."""
        spelled = self._renamed(action, self._spelled)
        if spelled is action or self.why_not(seat, spelled):
            return spelled
        return self._renamed(spelled, _shortest)

    def listed_as(self, seat: str, action: Action) -> Action:
        """Give the listed action that does the same, if to others among like copies."""
        action = self.normalize(seat, action)
        return action if self.why_not(seat, action) else self._renamed(action, _unnumbered)

    def _renamed(
        self, action: Action, rename: Callable[[Side, Sequence[Copy]], Sequence[Copy]]
    ) -> Action:
        if not isinstance(action, (Hit, Strike)):
            return action
        (target,) = rename(self.enemy, [action.target])
        if isinstance(action, Hit):
            return Hit(target)
        return Strike(target, rename(self.own, action.cards))

    def _spelled(self, side: Side, copies: Sequence[Copy]) -> Sequence[Copy]:
        names = self.lookups.names[side.seat]
        return [Copy(names[c.name], c.number) if c.name in names else c for c in copies]

    def _wrong_moment(self, action: Action) -> IllegalAction | None:
        drawn = self.drawn
        if self.phase == "start":
            if not isinstance(action, (actions.Draw, Strike)):
                return IllegalAction("draw-first", "a turn begins with draw or strike")
        elif drawn is None:
            if not isinstance(action, actions.Attack | actions.Spot | actions.Stop):
                left = pluralize(self.draws_left, "draw")
                message = f"{self.commands[-1].name} has {left} left: say attack, spot or stop"
                return IllegalAction("command-in-force", message)
        elif self.phase == "place":
            if not isinstance(action, actions.Place | actions.Discard):
                message = f"you drew {drawn.name}: place or discard it"
                return IllegalAction("place-or-discard", message)
        elif not isinstance(action, Hit | actions.Discard):
            message = f"you drew {drawn.name}: hit an enemy card with it, or discard it"
            return IllegalAction("hit-or-discard", message)
        return None

    def _no_strike(self, strike: Strike) -> IllegalAction | None:
        if len(strike.cards) != cards.DEFENCE_NUMBERS:
            return IllegalAction("three-cards", f"a strike takes 3 cards, not {len(strike.cards)}")
        own, enemy = self.own, self.enemy
        if refusal := not_placed(enemy, [strike.target]) or not_placed(own, strike.cards):
            return refusal
        (target,) = find(enemy.placed, [strike.target])
        attacks = [placed.card.attack for placed in find(own.placed, strike.cards)]
        if sides.can_match(attacks, target.card.defence):
            return None
        return IllegalAction(
            "numbers-differ",
            f"{' + '.join(map(str, strike.cards))} have attacks {join_words(sorted(attacks))}; "
            f"{strike.target} needs {join_words(sorted(target.card.defence))}",
        )


def _unnumbered(side: Side, copies: Sequence[Copy]) -> Sequence[Copy]:
    differing = sides.names_that_differ(side.placed)
    return [copy if copy.name in differing else Copy(copy.name) for copy in copies]


def _shortest(side: Side, copies: Sequence[Copy]) -> Sequence[Copy]:
    short = _unnumbered(side, copies)
    return short if set(find(side.placed, short)) == set(find(side.placed, copies)) else copies


def not_placed(side: Side, wanted: Sequence[Copy]) -> IllegalAction | None:
    """Say why some names do not each pick out a card on a side's table, if they do not."""
    differing = sides.names_that_differ(side.placed)
    for copy, times in Counter(wanted).items():
        numbers = sorted(each.number for each in side.placed if each.card.name == copy.name)
        choices = [f"#{number}" for number in numbers]
        if not numbers:
            message = f"the {side.seat} side has no {copy.name} on the table"
        elif sum(other.name == copy.name for other in wanted) > len(numbers):
            held = pluralize(len(numbers), "copy", "copies")
            message = f"the {side.seat} side has only {held} of {copy.name} on the table"
        elif copy.number is None:
            if copy.name not in differing:
                continue
            message = f"the copies of {copy} differ: say {copy} {join_words(choices, 'or')}"
            return IllegalAction("which-copy", message)
        elif copy.number not in numbers:
            message = f"the {side.seat} side has no {copy}, only {join_words(choices)}"
        elif times > 1:
            message = f"{copy} is a single card, but you named it {times} times"
        else:
            continue
        return IllegalAction("not-placed", message)
    return None


def not_open(enemy: Side, target: Copy, attack: int) -> IllegalAction | None:
    """Say why an attack number cannot hit a target, if it cannot."""
    if refusal := not_placed(enemy, [target]):
        return refusal
    (placed,) = find(enemy.placed, [target])
    if sides.open_to([placed], attack):
        return None
    return IllegalAction(
        "number-not-open",
        f"a card of attack {attack} cannot hit {target}, which has {join_words(placed.open)} open",
    )
