"""The history of one game: its state, log and events, advanced one checked step at a time."""

import contextlib
import functools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

import attrs

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.adjustments import card_given_up
from tabletop_aids.kernel.contract import AnyRules, AnyState, EventDelivery, events_for
from tabletop_aids.kernel.events import Ended, Modified, Reshuffled
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Decision, Over, Pending, seats_to_act
from tabletop_aids.kernel.streams import Streams
from tabletop_aids.kernel.validators import check_name, check_type, plain_int
from tabletop_aids.kernel.values import Action
from tabletop_aids.play.endings import EndedState
from tabletop_aids.play.house.moves import HouseAction
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.play.house.state import HouseState
from tabletop_aids.play.sources import outcome_lookup, source_name, waiting_for
from tabletop_aids.play.steps import (
    MAX_STEPS,
    UNSEEN_CARD,
    Correction,
    Notices,
    Step,
    StepNote,
    Undone,
)
from tabletop_aids.play.unseen import UnseenHands
from tabletop_aids.play.viewers import Viewer, viewer_key
from tabletop_aids.play.whereabouts import whereabouts

T = TypeVar("T")

_ALL_SEEN = UnseenHands(frozenset(), {})
_step = functools.lru_cache(maxsize=16_384)(Step)  # steps recur, and are slow to make
_new: Any = tuple.__new__
_Begun: TypeAlias = tuple[int, int, str | None, tuple[str, ...]]
"""Before a step: the number of events, the turn, any secret choice, and the seats making it."""
_MAX_KNOWN_MOVES = 20_000


class History:
    """A state and how it came about. It knows no seed: it is told every outcome.

    It begins at the start of the rules, or else at a position `start`, which it leaves unchanged.
    """

    def __init__(
        self,
        rules: AnyRules,
        manual: frozenset[str] = frozenset(),
        unseen: frozenset[str] = frozenset(),
        start: AnyState | None = None,
    ) -> None:
        self.rules = rules
        self.manual = manual
        self.start = start
        self.state = rules.start() if start is None else start.copy()
        if isinstance(self.state, HouseState):
            self.state.unseen = unseen
        self.unseen = UnseenHands.at_start(self.state, unseen) if unseen else _ALL_SEEN
        self.log: list[Step] = []
        self.notes: list[StepNote] = []
        self.told: list[EventDelivery[Any]] = []
        self.seeded: dict[str, int] = {}
        self.undone: tuple[Undone, ...] = ()
        self.corrections: tuple[Correction, ...] = ()
        self.notices: Mapping[str, Notices] = {}  # by `viewer_key`
        # What has been worked out from the steps so far, and can be extended as the log grows.
        self.cache: dict[object, Any] = {}

    @property
    def at_table(self) -> bool:
        """Whether people answer for a real table, and so may record what happens on it."""
        return not self.manual.isdisjoint(self.rules.table_sources)

    def has_secrets(self) -> bool:
        """Say whether a seat may now know something that another does not."""
        return self.rules.hidden and self.state.has_secrets()

    def is_private(self, index: int) -> bool:
        """Say whether the step at an index of the log may be the secret of its own seat."""
        seen = self.log[index].seat not in self.unseen.seats
        return seen and (self.has_secrets() or not self.notes[index].is_seen_by(None))

    def notices_of(self, viewer: Viewer) -> Notices:
        return self.notices.get(viewer_key(viewer), Notices())

    def copy(self) -> "History":
        twin = History.__new__(History)
        vars(twin).update(vars(self))
        twin.state, twin.seeded, twin.cache = self.state.copy(), self.seeded.copy(), {}
        twin.log, twin.notes, twin.told = self.log.copy(), self.notes.copy(), self.told.copy()
        return twin

    def replayed(self, steps: Iterable[Step]) -> "History":
        """Give the history that begins as this one does, and then has these checked steps."""
        history = History(self.rules, self.manual, self.unseen.seats, self.start)
        for step in steps:
            history.repeat(step)
        return history

    def atomically(self, change: Callable[..., object], *arguments: object) -> None:
        """Run `change`, and take back its steps if it fails or is interrupted."""
        # Not a context manager: Ctrl-C can land in `__enter__` or `__exit__`, outside the `try`.
        before = self.state, self.seeded, self.unseen, self.undone
        steps, events = len(self.log), len(self.told)
        try:
            self.state, self.seeded = self.state.copy(), self.seeded.copy()
            change(*arguments)
            if len(self.log) > MAX_STEPS:
                message = f"the game has reached the limit of {MAX_STEPS:,} steps that a save holds"
                raise IllegalAction("too-long", message)
        except BaseException:
            self.state, self.seeded, self.unseen, self.undone = before
            del self.log[steps:], self.notes[steps:], self.told[events:]
            raise

    def kept(self, key: object, work_out: Callable[[], T]) -> T:
        """Give what `work_out` says of the present position, which is asked once for each `key`."""
        known: tuple[int, T] | None = self.cache.get(key)
        if known is None or known[0] != len(self.log):
            known = self.cache[key] = len(self.log), work_out()
        return known[1]

    def events(self, seat: str | None, since: int) -> tuple[Any, ...]:
        """Give the events that reached a seat, less the first `since`. Each is sifted once."""
        sifted, events = self.cache.pop(("events", seat), (0, []))
        events += events_for(seat, self.told[sifted:])
        self.cache["events", seat] = len(self.told), events
        return tuple(events[since:])

    def events_from(self, step: int, seat: str | None) -> tuple[Any, ...]:
        """Give the events that reached a seat from the step at this index of the log onwards."""
        start = self.notes[step - 1].events.stop if step else 0
        return events_for(seat, self.told[start:])

    # What the game waits for

    def acting(self, seat: str | None) -> str:
        """Give the seat that is to act, which must be `seat` if one is named."""
        pending = self.decision()
        if seat is None and len(pending.seats) > 1:
            raise OptionError(
                f"{join_words(pending.seats)} may each act now, so say which one with seat="
            )
        if seat is not None and seat not in pending.seats:
            raise IllegalAction(
                "not-your-turn",
                f"{seat} cannot act now: the game is {waiting_for(self.rules, pending)}",
            )
        return seat or pending.seats[0]

    def decision(self) -> Decision:
        if not isinstance(pending := self.state.pending(), Decision):
            raise self._wrong_moment(pending)
        return pending

    def chance(self) -> Chance:
        if not isinstance(pending := self.state.pending(), Chance):
            raise self._wrong_moment(pending)
        return pending

    def outcomes(self) -> Odds[str]:
        source = self.chance().source
        unseen = source in self.unseen.deals
        return self.unseen.odds(self.state, source) if unseen else self.state.outcomes()

    # Checks

    def checked(self, action: object, seat: str | None) -> tuple[str, Any, AnyState]:
        """Give the acting seat, the action as it is listed, and the state to apply it to.

        Raises whatever forbids the action. The state is the present one, or else a copy of it whose
        guess at an unseen hand allows the action.
        """
        try:
            given = self._parse(action)
        except NotationError:
            if isinstance(self.state.pending(), Decision) and self._expanded(action, seat):
                message = "stands for several steps, but only a single move can be given here"
                raise NotationError(f"{quoted(action)} {message}") from None
            raise
        seat = self.acting(seat)
        if self.manual and (source := self._run_out_for(seat, given)):
            twin = self.copy()
            History._reshuffle(twin, source)
            return twin.checked(given, seat)
        first = None
        for state in self._states_to_try(seat, given) if self.unseen.deals else (self.state,):
            parsed = state.normalize(seat, given)
            if (refusal := state.why_not(seat, parsed)) is None:
                break
            first = first or refusal
        else:
            assert first is not None
            raise self._with_whereabouts(first, seat, given)
        if not (self.manual and self.at_table) and parsed in state.table_actions(seat):
            raise IllegalAction(
                "table-only",
                f"`{parsed}` is only for people at a real table, but this game simulates the "
                "table; leave out `manual` when you start it, or pass `manual=True`",
            )
        return seat, parsed, state

    def check_play(self, given: object, seat: str | None) -> None:
        """Raise whatever forbids an action, or a line that stands for several steps."""
        if self._expanded(given, seat) is None:
            self.checked(given, seat)
        else:
            self.copy().play(given, seat)

    def possible(self, outcome: object) -> str:
        """Give an outcome in its proper spelling, or raise why it cannot come now."""
        chance = self.chance()
        if self.unseen.deals and self.unseen.is_secret_draw(self.state, chance):
            raise IllegalAction(
                "unseen",
                f"{chance.seat} is unseen, so this card is not entered; call resume() to go on",
            )
        if chance.source in self.rules.table_sources:
            outcome = str(outcome) if isinstance(outcome, float) else outcome
            if (answer := self.state.read_outcome(_outcome_text(outcome))) is not None:
                return answer
        text, outcomes = _outcome_text(outcome), self.outcomes()
        if text in outcomes:
            return text
        # Suggestions come from the whole list, so that they tell nothing of what is left.
        name = outcome_lookup(self.rules, chance.source, outcomes)[text]
        if name in outcomes or self._has_run_out(chance.source, [name]):
            return name
        where = self._whereabouts(chance.seat, chance.source, name)
        message = f"{name} cannot come from {source_name(self.rules, chance.source)} now"
        raise IllegalAction("impossible-outcome", f"{message}: {where}" if where else message)

    # Steps

    def play(self, given: object, seat: str | None, *, joined: bool = False) -> str:
        """Carry out an action, or all the steps of a line, and give the seat that played."""
        first, *later = self._expanded(given, seat) or (given,)
        acting = self.act(first, seat, joined=joined)
        for step in later:
            due = self.state.pending()
            if not isinstance(due, Chance):
                self.act(step, acting, joined=True)
            elif due.source in self.manual and due.source in self.rules.table_sources:
                self.enter(step, joined=True)
            else:
                message = f"in this game, the {due.source} is not typed as part of the move"
                raise IllegalAction("table-only", f"{message}, so leave out {quoted(step)}")
        return acting

    def act(self, action: object, seat: str | None, *, joined: bool = False) -> str:
        """Check an action, carry it out, and give the seat that played."""
        acting, parsed, state = self.checked(action, seat)
        if source := self.manual and self._run_out_for(acting, parsed):
            self._reshuffle(source)
        self.state = state
        self.apply(acting, parsed, joined, source or None)
        return acting

    def apply(
        self, seat: str, action: Any, joined: bool = False, reshuffled: str | None = None
    ) -> None:
        """Carry out an action that is known to be legal."""
        state, begun = self.state, self._begin()
        if reshuffled:
            state.tell(Reshuffled(reshuffled))
        if self.unseen.deals:
            shown, move = self.rules.cards_shown(action), lambda: state.apply(seat, action)
            self.unseen, _ = self.unseen.showing(state, seat, shown, move)
        else:
            state.apply(seat, action)
        self._finish(_step(str(action), seat, None, False, joined), begun)

    def enter(self, outcome: object, *, joined: bool = False) -> None:
        """Check an outcome from a real table, and carry it out."""
        self.resolve(self.possible(outcome), typed=True, joined=joined)

    def resolve(
        self, outcome: str, *, typed: bool, joined: bool = False, due: Chance | None = None
    ) -> None:
        """Carry out an outcome that is known to be possible."""
        chance, begun = due or self.chance(), self._begin()
        source = chance.source
        if not typed:
            self.seeded[source] = self.seeded.get(source, 0) + 1
        elif self._has_run_out(source, [outcome]) and outcome not in self.outcomes():
            self._reshuffle(source)
            self.state.tell(Reshuffled(source))
        if self.unseen.deals:
            self.unseen = self.unseen.resolve(self.state, source, outcome)
        else:
            self.state.resolve(outcome)
        self._finish(_step(outcome, chance.seat, source, typed, joined), begun)

    def draw_unseen(self) -> bool:
        """Draw the card that is due if it goes into an unseen hand, and say whether it did."""
        chance = self.state.pending()
        if not isinstance(chance, Chance) or not self.unseen.is_secret_draw(self.state, chance):
            return False
        begun = self._begin()
        self.unseen = self.unseen.draw_secretly(self.state, chance)
        self._finish(Step(UNSEEN_CARD, chance.seat, chance.source, kind="unseen"), begun)
        return True

    def draw_due(self, streams: Streams) -> None:
        """Draw the cards and dice that are due, until one must be entered."""
        while isinstance(due := self.state.pending(), Chance):
            if due.source not in self.manual:
                self.resolve(self.seeded_outcome(streams, due), typed=False, due=due)
            elif not self.draw_unseen():
                return

    def seeded_outcome(self, streams: Streams, due: Chance | None = None) -> str:
        """Give what the seed has for the card or die that is due."""
        source = (due or self.chance()).source
        return self.state.pick(streams.number(source, self.seeded.get(source, 0)))

    def adjust(self, text: str) -> None:
        check_type("an adjustment", text, str)
        self.decision()
        hands = self.state.hands_held() if self.unseen.deals else None
        seat, shown = card_given_up(text, hands or ())
        if self.unseen.hands_of(self.state, seat):
            self._check_could_hold(seat, shown)
            self.state = next(self.unseen.guesses(self.state, seat, shown, lambda _: True))
        begun, change = self._begin(), lambda: contract.apply_adjustment(self.state, text)
        self.unseen, done = self.unseen.showing(self.state, seat, shown, change)
        self._finish(Step(done, kind="adjust"), begun)

    def concede(self, seat: str) -> None:
        """End a game of two seats in favour of the other."""
        others = [other for other in self.rules.seats if other != seat]
        if len(others) != 1:
            raise OptionError(
                "only a game of two seats can be conceded; to stop this one, use Game.end"
            )
        self._end(others[0], "conceded", Step("concede", seat, kind="concede"))

    def end(self, winner: str | None, reason: str) -> None:
        self._end(winner, reason, Step(check_name("reason", reason), winner, kind="end"))

    def repeat(self, step: Step, *, check: bool = False) -> None:
        """Take a step of a log again. An outcome is trusted to be possible, unless `check`."""
        if step.kind == "unseen":
            if not self.draw_unseen():
                raise IllegalAction("wrong-step", "no unseen seat draws a card at this point")
        elif step.kind == "adjust":
            self.adjust(step.text)
        elif step.kind == "concede":
            self.concede(Names.of("seat", self.rules.seats)[step.seat or ""])
        elif step.kind == "end":
            self.end(step.seat, step.text)
        elif step.source is None:
            self.act(step.text, step.seat, joined=step.joined)
        else:
            typed = step.typed or self.chance().source in self.manual
            outcome = self.possible(step.text) if check else step.text
            self.resolve(outcome, typed=typed, joined=step.joined)

    def _has_run_out(self, source: str, cards: Sequence[str]) -> bool:
        """Say whether a reshuffle may explain real cards, because nobody counted the discards."""
        pile = self.state.pile_of(source) if source in self.manual else None
        if pile is None or not pile.unnamed.uncounted:
            return False
        return not set(cards).isdisjoint(pile.named(pile.discards))

    def _run_out_for(self, seat: str, action: Any) -> str | None:
        """Name the deck whose reshuffle alone explains the cards that an unseen seat shows."""
        for hand in self.unseen.hands_of(self.state, seat) if self.unseen.deals else ():
            shown = self.rules.cards_shown(action)
            if self._has_run_out(hand.source, shown):
                return None if self.unseen.could_hold(self.state, seat, shown) else hand.source
        return None

    def _reshuffle(self, source: str) -> None:
        pile = self.state.pile_of(source)
        assert pile is not None
        self.unseen = self.unseen.after_late_reshuffle(source, pile.discards)
        pile.reshuffle()

    def _end(self, winner: str | None, reason: str, step: Step) -> None:
        if isinstance(pending := self.state.pending(), Over):
            raise self._wrong_moment(pending)
        self.state = EndedState(self.state, Over.among(self.rules.seats, winner, reason))
        begun = self._begin()
        self.state.tell(Ended(winner, reason))
        self._finish(step, begun)

    def _begin(self) -> _Begun:
        """Listen to the state's events, and note what is so before a step."""
        state = self.state
        state.told, choice = self.told, state.secret_choice()
        return len(self.told), state.turn, choice, seats_to_act(state.pending()) if choice else ()

    def _finish(self, step: Step, begun: _Begun) -> None:
        """Stop listening, and log the step."""
        (first, turn, choice, choosing), state = begun, self.state
        state.told, told, in_secret = None, self.told[first:], choice is not None
        viewers = self._viewers(step, told, in_secret) if self.rules.hidden else None
        effects = state.take_effects(told) if type(state) is HouseState else ()
        # The next choice may have the same name, but then a seat that had finished acts again.
        reveals = in_secret and not (
            (state.secret_choice(), state.turn) == (choice, turn)
            and set(seats_to_act(state.pending())).issubset(choosing)
        )
        note = turn, slice(first, len(self.told)), viewers, effects, in_secret, reveals
        self.log.append(step)
        self.notes.append(_new(StepNote, note))
        self.undone = ()

    def _viewers(
        self, step: Step, told: list[EventDelivery[Any]], in_secret: bool
    ) -> frozenset[str] | None:
        """Work out who may know a step's text. Unless its events are open to all, few may."""
        if step.kind is not None:
            return frozenset() if step.kind == "unseen" else None
        if step.seat in self.unseen.seats:
            return None  # whoever typed it in has seen it
        confidants, is_told = [], False
        for seat, event, _ in told:
            if seat is not None:
                confidants.append(seat)
            elif type(event) is not Modified:  # which does not tell of the step itself
                is_told = True
        if is_told and not confidants and not in_secret:
            return None
        return frozenset(confidants if step.seat is None else (step.seat,))

    def _states_to_try(self, seat: str, action: Any) -> Iterable[AnyState]:
        if not self.unseen.hands_of(self.state, seat):
            return (self.state,)
        self._check_could_hold(seat, shown := self.rules.cards_shown(action))
        return self.unseen.guesses(
            self.state, seat, shown, lambda s: not s.why_not(seat, s.normalize(seat, action))
        )

    def _check_could_hold(self, seat: str, shown: Sequence[str]) -> None:
        if self.unseen.could_hold(self.state, seat, shown):
            return
        hands = self.unseen.hands_of(self.state, seat)
        card, message = self.unseen.why_not_held(self.state, seat, shown)
        for source in (hand.source for hand in hands if card in hand.pile.index):
            if where := self._whereabouts(seat, source, card):
                message = f"{where}, so {seat} cannot hold it"
        raise IllegalAction("not-in-hand", message)

    def _with_whereabouts(self, refusal: IllegalAction, seat: str, action: Any) -> IllegalAction:
        """Say which card of a refused move is not held and, if the cards are real, where it is."""
        hands = contract.hands_of(self.state, seat)
        if refusal.rule not in ("not-in-hand", "not-legal") or seat in self.unseen.seats:
            return refusal
        held = Counter(contract.cards_held(self.state, seat))
        for card in Counter(self.rules.cards_shown(action)) - held if hands else ():
            for source in (hand.source for hand in hands if card in hand.pile.index):
                if refusal.rule == "not-legal":
                    how_many = f"only {held[card]}" if held[card] else "no"
                    refusal = IllegalAction("not-in-hand", f"you hold {how_many} {card}")
                is_real = source in self.manual and not held[card]
                if is_real and (where := self._whereabouts(seat, source, card)):
                    return IllegalAction(refusal.rule, f"{refusal}; {where}")
        return refusal

    def _whereabouts(self, asking: str | None, source: str, card: str) -> str | None:
        seen = [seat for seat in self.rules.seats if seat not in self.unseen.seats]
        # With only one seat seen, its player is the one who types for everybody.
        viewer = seen[0] if len(seen) == 1 else asking if asking in seen else None
        past = list(zip(self.log, self.notes, strict=True))
        return whereabouts(self.rules, self.state, past, viewer, source, card)

    def _expanded(self, given: object, seat: str | None) -> Sequence[Any] | None:
        return self.state.expand(self.acting(seat), given) if isinstance(given, str) else None

    def _parse(self, action: object) -> Any:
        if isinstance(action, str):
            try:
                return self._read(action)
            except NotationError:
                if (added := self._added_move(action)) is None:
                    raise
                return added
        if type(action) is HouseAction and isinstance(self.state, HouseState):
            return action
        # Typed actions are read back from their notation, so that one check serves both.
        if isinstance(action, Action):
            parsed = self._read(str(action))
            if type(parsed) is type(action):
                return parsed
        raise NotationError(f"{quoted(action)} is not an action of {self.rules.name}")

    def _read(self, text: str) -> Any:
        if (known := self.cache.get("moves")) is None:
            known = self.cache["moves"] = _known_moves(_Same(self.rules))
        if (action := known.get(text)) is None:
            action = self.rules.parse(text)
            # Only the proper spelling is kept, since others can depend on who is typing.
            if len(known) < _MAX_KNOWN_MOVES and str(action) == text:
                known[text] = action
        return action

    def _added_move(self, text: str) -> HouseAction | None:
        """Read a move whose name is known only now that a house rule offers it."""
        if isinstance(state := self.state, HouseState):
            offered = (
                name for seat in seats_to_act(state.pending()) for name in state.offers(seat)
            )
            with contextlib.suppress(NotationError):
                move: HouseAction = read_listed(self.rules, text)
                return move if move.name in Names.of("move", offered) else None
        return None

    def _wrong_moment(self, pending: Pending) -> IllegalAction:
        if isinstance(pending, Over):
            return IllegalAction("game-over", f"the game is over: {pending}")
        waiting = f"the game is {waiting_for(self.rules, pending)}"
        if isinstance(pending, Decision):
            return IllegalAction("decision-pending", f"no card or die is due: {waiting}")
        remedy = "enter what came up" if pending.source in self.manual else "call resume()"
        return IllegalAction("chance-pending", f"{waiting}; first {remedy}")


@attrs.frozen
class _Same:
    """Rules as a cache's key. They are slow to compare, and may not be hashable."""

    rules: AnyRules = attrs.field(eq=id)


@functools.lru_cache(maxsize=8)
def _known_moves(rules: _Same) -> dict[str, Any]:
    """Give the moves that have been read in any game of these rules, by their notation."""
    return {}


def _outcome_text(outcome: object) -> str:
    if isinstance(outcome, str):
        return str(outcome)
    if type(number := plain_int(outcome)) is int:
        return quoted(number)
    raise NotationError(
        f"a card or a roll must be given as a name or a number, not {quoted(outcome)}"
    )
