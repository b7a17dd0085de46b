"""A game's own state, with house rules around it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel.contract import AnyState, State, apply_adjustment
from tabletop_aids.kernel.events import Adjusted, ended
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Decision, Over, Pending
from tabletop_aids.play.endings import EndedState
from tabletop_aids.play.forwarding import forwards_to_inner
from tabletop_aids.play.house.actions import AllowedActions
from tabletop_aids.play.house.rule import HouseRule, defining


class Hooks:
    """Some house rules, sorted by the hooks that they have, and the seats of their game."""

    def __init__(self, rules: Sequence[HouseRule], seats: Sequence[str]) -> None:
        self.forbid = defining("forbid", rules)
        self.after = defining("after", rules)
        self.ending = defining("ending", rules)
        self.seats = tuple(seats)


class Unfinished(NamedTuple):
    """What waits for the cards and dice under way. Everybody may know it.

    `move` is a seat and its action, for `after`. Each of `adjustments` has its house rule's name.
    """

    move: tuple[str, Any] | None = None
    adjustments: tuple[tuple[str, str], ...] = ()


_FINISHED = Unfinished()


@forwards_to_inner
class HouseState(State[Any, Any, Any]):
    """Passes everything on to the `inner` state, and applies the house rules between its steps."""

    def __init__(self, inner: AnyState, hooks: Hooks, unfinished: Unfinished | None = None) -> None:
        self.inner = inner
        self.hooks = hooks
        self.unfinished = unfinished or _FINISHED
        self.unseen: frozenset[str] = frozenset()
        self.effects: tuple[str, ...] = ()
        self._settle()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), inner=self.inner.copy())
        return twin

    def pending(self) -> Pending:
        return self.inner.pending()

    def view(self, seat: str | None) -> Any:
        view = self.inner.view(seat)
        if self.unfinished != _FINISHED:  # a sample needs it, and the view has no field for it
            object.__setattr__(view, "_unfinished", self.unfinished)
        return view

    # What is legal

    def actions(self, seat: str) -> Sequence[Any]:
        actions = self.inner.actions(seat)
        if not self.hooks.forbid or not actions:
            return actions
        view = self._view_to_judge(seat)
        allowed = []
        refusing: dict[str, None] = {}
        for action in actions:
            if refusal := self._refusal(view, action):
                refusing[refusal[0]] = None
            else:
                allowed.append(action)
        if not allowed:
            names = join_words(refusing)
            raise IllegalAction("no-move", f"the house rules leave {seat} no legal move ({names})")
        return AllowedActions(allowed, actions) if refusing else actions

    def why_not(self, seat: str, action: Any) -> IllegalAction | None:
        error = self.inner.why_not(seat, action)
        if error or not self.hooks.forbid or action in self.inner.table_actions(seat):
            return error
        refusal = self._refusal(self._view_to_judge(seat), action)
        return refusal and IllegalAction(*refusal)

    def refusals(self, seat: str, actions: Iterable[Any]) -> list[tuple[str, str] | None]:
        """Give, for each of the inner state's actions, the rule that forbids it and its reason."""
        view = self._view_to_judge(seat)
        return [self._refusal(view, action) for action in actions]

    def _view_to_judge(self, seat: str) -> Any:
        return self.inner.view(None if seat in self.unseen else seat)

    def _refusal(self, view: Any, action: Any) -> tuple[str, str] | None:
        for rule in self.hooks.forbid:
            if reason := rule.forbid(view, action):
                if not isinstance(reason, str):
                    raise _wrong_answer(rule, "forbid", "a reason or None", reason)
                return rule.name, reason
        return None

    # Steps

    def apply(self, seat: str, action: Any) -> None:
        inner = self.inner
        if not self.hooks.after or action in inner.table_actions(seat):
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
                self.unfinished = Unfinished((seat, action))
        self._settle()

    def resolve(self, outcome: str) -> None:
        self.inner.resolve(outcome)
        self._settle()

    def adjust(self, text: str) -> str:
        done = self.inner.adjust(text)
        self._settle()
        return done

    def take_effects(self) -> tuple[str, ...]:
        """Give what the house rules have done since the last call, for a save to keep."""
        effects, self.effects = self.effects, ()
        return effects

    def _record(self, rule: str, effect: str) -> None:
        if self.told is not None:
            self.effects += (f"{rule}: {effect}",)

    def _settle(self) -> None:
        """At a decision, make the adjustments that are due, and then see if the game ends."""
        while isinstance(self.inner.pending(), Decision):
            move, adjustments = self.unfinished
            if move is not None:
                self.unfinished = Unfinished(None, self._adjustments_after(*move))
            elif adjustments:
                self.unfinished = Unfinished(None, adjustments[1:])
                self._make(*adjustments[0])
            else:
                self._end_if_due()
                return

    def _adjustments_after(self, seat: str, action: Any) -> tuple[tuple[str, str], ...]:
        view, found = self.inner.view(None), []
        for rule in self.hooks.after:
            texts = rule.after(view, seat, action) or ()
            if not isinstance(texts, list | tuple) or not all(isinstance(t, str) for t in texts):
                raise _wrong_answer(rule, "after", "a list of adjustments", texts)
            found += [(rule.name, text) for text in texts]
        return tuple(found)

    def _make(self, rule: str, text: str) -> None:
        self._record(rule, text)
        adjusted = self.inner.copy()  # a refusal may leave a state half changed
        told = adjusted.told = None if self.told is None else []
        try:
            apply_adjustment(adjusted, text)
        except NotationError as error:
            raise OptionError(f"the house rule {rule} asks for {quoted(text)}: {error}") from error
        except IllegalAction as error:
            self.tell(Adjusted(f"{text} is skipped, because {error}"))
            return
        adjusted.told, self.inner = self.told, adjusted
        if self.told is not None:
            self.told.extend(told or ())

    def _end_if_due(self) -> None:
        view, seats = self.inner.view(None) if self.hooks.ending else None, self.hooks.seats
        for rule in self.hooks.ending:
            if (over := rule.ending(view)) is None:
                continue
            fits = isinstance(over, Over) and over.winner in (None, *seats)
            if not fits or set(over.payoffs) != set(seats):
                raise _wrong_answer(rule, "ending", f"None or an Over of {join_words(seats)}", over)
            payoffs = " ".join(f"{seat} {float(over.payoffs[seat]):g}" for seat in seats)
            self._record(rule.name, f"ends the game ({over.winner or 'no winner'}; {payoffs})")
            told, self.told = self.told, None
            self.inner = EndedState(self.inner, over)
            self.told = told
            self.tell(ended(over))
            return

    def win_chance(self, seat: str) -> float | None:
        # The game's own guess knows nothing of another way to end.
        return None if self.hooks.ending else self.inner.win_chance(seat)


def _wrong_answer(rule: HouseRule, hook: str, wanted: str, answer: object) -> OptionError:
    return OptionError(
        f"`{hook}` of the house rule {rule.name} must give {wanted}, not {quoted(answer)}"
    )
