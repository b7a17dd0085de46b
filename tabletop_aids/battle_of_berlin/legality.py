"""The fields of a state, what the active seat may do, and why it may not do the rest.

Listing and explaining ask the same questions: `targets_of`, `_at_capture_limit` and the lookups.
"""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Self

from tabletop_aids.battle_of_berlin import actions
from tabletop_aids.battle_of_berlin.actions import Action, Capture, Discard, Play
from tabletop_aids.battle_of_berlin.cards import MAX_IN_HAND, ROWS, STAGE_NAMES, Phase, Row
from tabletop_aids.battle_of_berlin.events import Event
from tabletop_aids.battle_of_berlin.options import Lookups
from tabletop_aids.battle_of_berlin.view import View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import contract, slots
from tabletop_aids.kernel.hand import Known
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.pending import Chance, Pending
from tabletop_aids.kernel.pile import Pile

TOSS = Chance("coin", None, "who goes first")
_ONLY_PASS: tuple[Action, ...] = (actions.Pass(),)


class Deal(NamedTuple):
    """The sizes up to which a position's hands and rows are dealt, and the phase that follows."""

    hands: Sequence[int]
    rows: Mapping[Row, int]
    phase: str


class Board(contract.State[Action, View, Event]):
    """Where every card lies, what the game waits for, and which actions that allows.

    Seats are 0 and 1, Russian cards are small integers, and German cards are names.
    """

    def __init__(self, lookups: Lookups) -> None:
        """Lay out the full decks. `State.deal` starts the game."""
        self.options = lookups.options
        self.lookups = lookups
        self.russian = lookups.decks["russian"].copy()
        self.hands: tuple[list[int], ...] = ([], [])
        self.decks: dict[str, Pile] = {row: lookups.decks[row] for row in ROWS}
        self.rows: dict[str, tuple[str, ...]] = dict.fromkeys(ROWS, ())
        # Copies share the German piles and the values below, so none is ever changed in place.
        self.known: Known = ((), ())
        self.captured: tuple[tuple[str, ...], ...] = ((), ())
        self.in_play: tuple[int, ...] = ()
        self.due: Pending = TOSS
        self.phase: Phase = "set_up"
        self.active = 0
        self.turn = 0
        self.first = None
        self.captures = 0
        self.hand_limit = self.options.hand_limit
        self.needed = lookups.needed
        self.draws_due = 0
        self.extra_draws = 0
        self.to_deal: Deal | None = None
        self.told = None

    __slots__ = slots.assigned_in(__init__)
    _shallow_copy = slots.copier(__slots__)

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.russian = self.russian.copy()
        twin.hands = (self.hands[0].copy(), self.hands[1].copy())
        twin.decks, twin.rows = self.decks.copy(), self.rows.copy()
        return twin

    def pending(self) -> Pending:
        return self.due

    def actions(self, seat: str) -> Sequence[Action]:
        lookups, player = self.lookups, self.active
        hand = self.hands[player]
        if self.phase == "logistics":
            listed: list[Action] = []
            last = -1
            for card in hand:
                if card != last:  # a hand is sorted, so copies are neighbors
                    listed.append(lookups.discard[card])
                    last = card
            return listed
        force_of = lookups.force_at[len(self.captured[player])]
        others = _ONLY_PASS
        payable, in_hand = [], 0
        for card in hand:
            if force := force_of[card]:
                payable.append(card)
                in_hand += force
            elif (
                (play := lookups.play.get(card))
                and play not in others
                and not self._forbidden(card)
            ):
                others = (play, *others)
        if not payable or self._at_capture_limit():
            return others
        payable.sort(key=force_of.__getitem__)
        payments = actions.payments_of(payable, force_of)
        totals, needed = payments.totals, self.needed
        counts = {}
        for name in self.targets_of(player):
            if needed[name] <= in_hand:
                counts[name] = len(totals) - bisect_left(totals, needed[name])
        if not counts:
            return others
        return actions.AttackActions(counts, payments, payable, self.russian.names, others)

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        limit, held = self.hand_limit, len(self.hands[self.active])
        if isinstance(action, Discard):
            if self.phase != "logistics":
                when = f"in the Logistics phase, while holding over {limit} cards"
                return IllegalAction("no-discard-due", f"you can discard only {when}")
            return self._not_held([action.card])
        if self.phase == "logistics":
            return IllegalAction(
                "discard-first", f"you hold {held} cards and must first discard down to {limit}"
            )
        if isinstance(action, Capture):
            refusal = self._not_a_target(action.target) or self._not_held(action.cards)
            return refusal or self._not_enough(action)
        if isinstance(action, Play):
            return self._not_held([action.card]) or self._not_playable(action.card)
        return None

    def multi_card_parts(
        self, seat: str, parts: Sequence[str], could_hold: Callable[[Sequence[str]], bool]
    ) -> Sequence[str]:
        capturing = not parts or parts[0] == Capture.tag
        if self.phase != "attack" or self._at_capture_limit() or not capturing:
            return ()
        lookups, pile = self.lookups, self.russian
        force_of = lookups.force_at[len(self.captured[self.active])]
        forces = {name: force for name, force in zip(pile.names, force_of, strict=True) if force}
        strongest = sorted(forces, key=forces.__getitem__, reverse=True)

        def can_pay(target: str, cards: Sequence[str]) -> bool:
            paid = list(cards)
            if not all(card in forces for card in paid) or not could_hold(paid):
                return False
            for card in strongest:
                while sum(map(forces.__getitem__, paid)) < self.needed[target]:
                    if len(paid) == len(self.hands[self.active]):
                        return False
                    if not could_hold([*paid, card]):
                        break
                    paid.append(card)
                else:
                    return True
            return False

        targets = [target for target in self.targets_of(self.active) if can_pay(target, ())]
        if len(parts) < 2:
            return targets if parts else [Capture.tag] if targets else ()
        paid = parts[2:]
        return [card for card in forces if parts[1] in targets and can_pay(parts[1], [*paid, card])]

    def targets_of(self, player: int) -> tuple[str, ...]:
        """Give the German cards from which a player's next capture must come."""
        lookups, progress = self.lookups, len(self.captured[player])
        stage = lookups.stage_at[progress]
        return (
            (lookups.next_objective(progress).name,) if stage == "objectives" else self.rows[stage]
        )

    def open_rows(self) -> Sequence[Row]:
        """Give the rows that are filled as a turn begins."""
        goal, (first, second) = self.options.front_goal, self.captured
        return self.lookups.open_rows[(len(first) >= goal) + (len(second) >= goal)]

    def room_to_attack(self) -> int:
        """Give the largest hand with room left to draw more, since payments must be listed."""
        cards = self.options.cards.russian
        unplayed = (card.copies - self.in_play.count(at) for at, card in enumerate(cards))
        gains = (((card.draw or 1) - 1) * left for card, left in zip(cards, unplayed, strict=True))
        return MAX_IN_HAND - sum(gains)

    def _at_capture_limit(self) -> bool:
        return self.captures == self.options.captures_per_turn

    def _forbidden(self, card: int) -> str | None:
        standing = self.lookups.standing_at[len(self.captured[self.active])]
        return self.options.cards.russian[card].forbidden(*standing)

    def _not_held(self, names: Sequence[str]) -> IllegalAction | None:
        hand, index = self.hands[self.active], self.russian.index
        for name in names:
            if (held := hand.count(index.get(name, -1))) < names.count(name):
                how = f"only {pluralize(held, 'copy', 'copies')} of" if held else "no"
                return IllegalAction("not-in-hand", f"you hold {how} {name}")
        return None

    def _not_playable(self, name: str) -> IllegalAction | None:
        card = self.russian.index[name]
        if card not in self.lookups.play:
            return IllegalAction(
                "not-playable", f"{name} draws no cards; it can only pay for a capture"
            )
        note = self._forbidden(card)
        return IllegalAction("card-note", note) if note else None

    def _not_a_target(self, name: str) -> IllegalAction | None:
        if self._at_capture_limit():
            most = pluralize(self.captures, "capture")
            return IllegalAction("capture-limit", f"you can make only {most} in a turn")
        if name in self.targets_of(self.active):
            return None
        targets = dict.fromkeys(self.targets_of(self.active))
        stage, front, city = self.lookups.standing_at[len(self.captured[self.active])]
        if stage == "objectives":
            return IllegalAction(
                "capture-order", f"you must capture {join_words(targets)} next, not {name}"
            )
        deck = STAGE_NAMES[stage]
        if name in self.lookups.decks[stage].index:
            return IllegalAction(
                "not-in-row", f"{name} is not in the {deck} row, which holds {join_words(targets)}"
            )
        have, goal = front, self.options.front_goal
        if stage == "city_defense":
            have, goal = city, self.options.city_goal
        need = f"you need {deck} cards, and have {have} of {goal}"
        return IllegalAction("capture-order", f"you cannot capture {name} now: {need}")

    def _not_enough(self, capture: Capture) -> IllegalAction | None:
        force_of, paid = self.lookups.force_at[len(self.captured[self.active])], 0
        for name in capture.cards:
            if force := force_of[card := self.russian.index[name]]:
                paid += force
            elif card in self.lookups.play:
                return IllegalAction(
                    "no-force", f"{name} has no force to pay with; play it instead"
                )
            elif note := self._forbidden(card):
                return IllegalAction("card-note", note)
        if paid >= (needed := self.needed[capture.target]):
            return None
        give = "give" if len(capture.cards) > 1 else "gives"
        return IllegalAction(
            "force-too-low",
            f"{' + '.join(capture.cards)} {give} force {paid}; "
            f"{capture.target} needs more than {needed - 1}",
        )
