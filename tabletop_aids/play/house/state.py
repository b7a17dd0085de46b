"""A game's own state, with house rules around it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple, Self

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.contract import AnyState, EventDelivery, State, cards_held, hands_of
from tabletop_aids.kernel.events import Adjusted, HouseMoved, Modified, ended
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names, join_words, normalize_name, pluralize
from tabletop_aids.kernel.pending import Decision, Pending, seats_to_act
from tabletop_aids.play.endings import EndedState, forwards_to_inner
from tabletop_aids.play.house.actions import AllowedActions
from tabletop_aids.play.house.hooks import Hooks
from tabletop_aids.play.house.moves import (
    HouseAction,
    HouseMove,
    effects_of,
    make_adjustment,
    name_in,
    obstacle,
)


class Progress(NamedTuple):
    """What house rules keep between steps. Everybody may know it, and views carry it to samples.

    `move` is a seat and its action, for `after`. It and the `adjustments`, each of which has its
    rule's name, wait for the cards and dice under way. `seat` is set only in a view.
    """

    move: tuple[str, Any] | None = None
    adjustments: tuple[tuple[str, str], ...] = ()
    uses_left: Mapping[tuple[str, str], int] = FrozenMap({})
    seat: str | None = None

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def left(self, seat: str, move: HouseMove) -> int | None:
        return None if move.uses is None else self.uses_left.get((seat, move.name), move.uses)


_NOTHING_KEPT = Progress()


@forwards_to_inner
class HouseState(State[Any, Any, Any]):
    """Passes everything on to the `inner` state, and applies the house rules between its steps."""

    def __init__(self, inner: AnyState, hooks: Hooks, progress: Progress | None = None) -> None:
        self.inner = inner
        self.hooks = hooks
        self.progress = progress or _NOTHING_KEPT
        self.unseen: frozenset[str] = frozenset()
        self.effects: tuple[str, ...] = ()
        self._share_uses()
        self._settle()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), inner=self.inner.copy())
        if self.hooks.modify:
            twin._share_uses()
        return twin

    def _share_uses(self) -> None:
        """Leave the uses of added moves on the inner state, whose own views `modify` is given."""
        if self.hooks.modify and self.progress.uses_left:
            vars(self.inner)["_house"] = Progress(uses_left=self.progress.uses_left)

    def pending(self) -> Pending:
        return self.inner.pending()

    def view(self, seat: str | None) -> Any:
        view = self.inner.view(seat)
        if self.hooks.moves or self.hooks.after:
            mover = seat or next(iter(seats_to_act(self.pending())), None)
            object.__setattr__(view, "_house", self.progress._replace(seat=mover))
        return view

    # What is legal

    def actions(self, seat: str) -> Sequence[Any]:
        actions, hooks = self.inner.actions(seat), self.hooks
        if not (hooks.forbid or hooks.moves) or not actions:
            return actions
        added = list(self._added_actions(seat))
        refusals = self.refusals(seat, actions) if hooks.forbid else []
        if not any(refusals):
            return AllowedActions((*actions, *added), actions) if added else actions
        allowed = [action for action, why in zip(actions, refusals, strict=True) if not why]
        if not allowed and not added:
            names = join_words(dict.fromkeys(why[0] for why in refusals if why))
            raise IllegalAction("no-move", f"the house rules leave {seat} no legal move ({names})")
        return AllowedActions((*allowed, *added), actions)

    def normalize(self, seat: str, action: Any) -> Any:
        if type(action) is not HouseAction:
            return self.inner.normalize(seat, action)
        names = Names.of("move", self.offers(seat))
        return HouseAction(names[action.name], action.cards) if action.name in names else action

    def expand(self, seat: str, text: str) -> Sequence[Any] | None:
        if name_in(text) in Names.of("move", self.offers(seat)):
            return None  # even if it begins as a line of the game's own does
        return self.inner.expand(seat, text)

    def listed_as(self, seat: str, action: Any) -> Any:
        own = self.normalize if type(action) is HouseAction else self.inner.listed_as
        return own(seat, action)

    def why_not(self, seat: str, action: Any) -> IllegalAction | None:
        if type(action) is HouseAction:
            return self._why_not_added(seat, action)
        error = self.inner.why_not(seat, action)
        if error or not self.hooks.forbid or action in self.inner.table_actions(seat):
            return error
        refusal = self.hooks.refusal(self._view_to_judge(seat), action)
        return refusal and IllegalAction(*refusal)

    def refusals(self, seat: str, actions: Iterable[Any]) -> list[tuple[str, str] | None]:
        """Give, for each of the inner state's actions, the rule that forbids it and its reason."""
        view, refusal = self._view_to_judge(seat), self.hooks.refusal
        return [refusal(view, action) for action in actions]

    def offers(self, seat: str) -> dict[str, tuple[str, HouseMove]]:
        """Give the moves that house rules offer a seat now, whether or not they can be made."""
        if not self.hooks.moves or not self.inner.at_ordinary_decision(seat):
            return {}
        return self.hooks.offers(self._view_to_judge(seat), seat)

    def multi_card_parts(
        self, seat: str, parts: Sequence[str], could_hold: Callable[[Sequence[str]], bool]
    ) -> Iterator[str]:
        yield from self.inner.multi_card_parts(seat, parts, could_hold)
        names = [name for hand in hands_of(self, seat) for name in hand.pile.names]
        for name, (rule, move) in self.offers(seat).items():
            payable = len(parts) <= move.discard <= len(cards_held(self, seat))
            if not payable or self.progress.left(seat, move) == 0:
                continue
            if not parts and not obstacle(self.inner, rule, move.effects):
                yield name
            elif parts and parts[0] == name:
                yield from (card for card in names if could_hold([*parts[1:], card]))

    def _view_to_judge(self, seat: str) -> Any:
        return self.view(None if seat in self.unseen else seat)

    def _added_actions(self, seat: str) -> Iterator[HouseAction]:
        for name, (rule, move) in self.offers(seat).items():
            if self.progress.left(seat, move) == 0:
                continue
            held, wording = cards_held(self, seat), normalize_name(" ".join(move.effects))
            # Payments can differ only in the cards that an effect names, so few need a trial.
            named = {card for card in held if move.discard and normalize_name(card) in wording}
            possible: dict[tuple[str, ...], bool] = {}
            for cards in dict.fromkeys(combinations(held, move.discard)):
                if (key := tuple([card for card in cards if card in named])) not in possible:
                    possible[key] = not obstacle(self.inner, rule, effects_of(move, seat, cards))
                if possible[key]:
                    yield HouseAction(name, cards)

    def _why_not_added(self, seat: str, action: HouseAction) -> IllegalAction | None:
        if (offer := self.offers(seat).get(action.name)) is None:
            return IllegalAction("not-offered", f"no house rule lets {seat} {action.name} now")
        rule, move = offer
        if self.progress.left(seat, move) == 0:
            return IllegalAction(rule, f"{seat} has no use of {move.name} left")
        if len(action.cards) != move.discard:
            form = HouseAction(move.name, ["CARD"] * move.discard)
            cost = pluralize(move.discard, "card")
            return IllegalAction(rule, f"{move.name} costs {cost}, so write `{form}`")
        if lacking := Counter(action.cards) - Counter(cards_held(self, seat)):
            return IllegalAction("not-in-hand", f"you cannot pay {join_words(lacking)}")
        reason = obstacle(self.inner, rule, effects_of(move, seat, action.cards))
        return IllegalAction(rule, f"{move.name} is not possible: {reason}") if reason else None

    # Steps

    def apply(self, seat: str, action: Any) -> None:
        inner = self.inner
        if type(action) is HouseAction:
            self._begin_added(seat, action)
        elif not self.hooks.after or action in inner.table_actions(seat):
            inner.apply(seat, action)
        else:
            # An action is secret if it is part of a secret choice, or tells only some of itself.
            in_secret, listeners = inner.secret_choice() is not None, inner.told
            told = inner.told = []
            inner.apply(seat, action)
            inner.told = listeners
            if listeners is not None:
                listeners += told
            if not in_secret and all(confidant is None for confidant, _, _ in told):
                self.progress = self.progress._replace(move=(seat, action))
        self._settle()

    def _begin_added(self, seat: str, action: HouseAction) -> None:
        rule, move = self.offers(seat)[action.name]
        uses_left, left = self.progress.uses_left, self.progress.left(seat, move)
        if left is not None:
            left -= 1
            uses_left = FrozenMap({**uses_left, (seat, move.name): left})
        self.tell(HouseMoved(rule, seat, move.name, left))
        effects = tuple((rule, text) for text in effects_of(move, seat, action.cards))
        self.progress = Progress(None, effects, uses_left)
        self._share_uses()

    def resolve(self, outcome: str) -> None:
        self.inner.resolve(outcome)
        self._settle()

    def adjust(self, text: str) -> str:
        done = self.inner.adjust(text)
        self._settle()
        return done

    def take_effects(self, told: Iterable[EventDelivery[Any]]) -> tuple[str, ...]:
        """Give what the house rules did at the step that `told` these, for a save to keep."""
        effects, self.effects = self.effects, ()
        changes = (event for _, event, _ in told if type(event) is Modified)
        return (*effects, *(f"{each.rule}: {each.number} {each.value}" for each in changes))

    def _record(self, rule: str, effect: str) -> None:
        if self.told is not None:
            self.effects += (f"{rule}: {effect}",)

    def _settle(self) -> None:
        """At a decision, make the adjustments that are due, and then see if the game ends."""
        move, adjustments, uses_left, _ = self.progress
        while (move or adjustments) and isinstance(self.inner.pending(), Decision):
            if move:
                adjustments, move = tuple(self.hooks.effects(self.view(None), *move)), None
            else:
                self._make(*adjustments[0])
                adjustments = adjustments[1:]
            self.progress = Progress(None, adjustments, uses_left)
        if self.hooks.ending and isinstance(self.inner.pending(), Decision):
            self._end_if_due()

    def _make(self, rule: str, text: str) -> None:
        self._record(rule, text)
        # The copy is made while nobody listens, or it would copy every event of the game too.
        listeners, self.told = self.told, None
        changed = self.copy().inner  # a refusal may leave a state half changed
        self.told = listeners
        told = changed.told = None if listeners is None else []
        try:
            make_adjustment(changed, rule, text)
        except IllegalAction as error:
            self.tell(Adjusted(f"{text} is skipped, because {error}"))
            return
        changed.told, self.inner = listeners, changed
        if listeners is not None:
            listeners.extend(told or ())

    def _end_if_due(self) -> None:
        if (ending := self.hooks.end(self.view(None))) is None:
            return
        rule, over = ending
        payoffs = " ".join(f"{seat} {float(over.payoffs[seat]):g}" for seat in self.hooks.seats)
        self._record(rule, f"ends the game ({over.winner or 'no winner'}; {payoffs})")
        told, self.told = self.told, None
        self.inner = EndedState(self.inner, over)
        self.told = told
        self.tell(ended(over))

    def win_chance(self, seat: str) -> float | None:
        # The game's own guess knows nothing of another way to end.
        return None if self.hooks.ending else self.inner.win_chance(seat)
