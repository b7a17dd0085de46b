"""A ruleset as a game tree with numbered branches, in which each seat remembers what it saw."""

from __future__ import annotations

import functools
import hashlib
import json
from collections import Counter
from random import Random
from typing import Any, NamedTuple, Self, TypeAlias

from tabletop_aids.adapters.encoding import Encoder, Spelling, write_steps, write_view
from tabletop_aids.analysis.positions import check_can_sample
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.files import to_data
from tabletop_aids.kernel.contract import AnyRules, AnyState, EventDelivery
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Decision, Over
from tabletop_aids.kernel.pile import DeckOdds
from tabletop_aids.kernel.validators import MAX_CARDS

_Line: TypeAlias = "tuple[str | None, str | _Sight, str | None]"
"""The seat that a line belongs to, if any; the line as it reads it; and as all others do."""

_Outcomes: TypeAlias = dict[int, tuple[str, float]]


def digest(text: str) -> str:
    """Give a short, stable name to a long text."""
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()


class Tree:
    """What all nodes share: the numbers of steps and outcomes, and the limit on a game's length."""

    def __init__(self, rules: AnyRules, most_steps: int) -> None:
        self.encoder: Encoder[Any, Any] = Encoder(rules)
        self.rules = rules
        self.most_steps = most_steps
        self.no_action = self.encoder.begin(())
        names = {source: dict.fromkeys(rules.outcome_names(source)) for source in rules.sources}
        self.named = [(source, name) for source in names for name in names[source]]
        self._numbers: dict[str, dict[str, int]] = {source: {} for source in names}
        for number, (source, name) in enumerate(self.named):
            self._numbers[source][name] = number
        self.outcome_count = len(self.named) + (MAX_CARDS if not all(names.values()) else 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.rules, self.most_steps)

    def numbered(self, source: str, odds: Odds[str]) -> _Outcomes:
        """Number outcomes by name or, if their source lists none, by their place in the odds."""
        chances, numbers = _floats(odds), self._numbers.get(source)
        if numbers == {} and len(chances) <= MAX_CARDS:
            placed = enumerate(chances.items(), len(self.named))
            return {number: outcome for number, outcome in placed if outcome[1]}
        try:
            return dict(sorted([((numbers or {})[o[0]], o) for o in chances.items() if o[1]]))
        except KeyError as error:
            raise OptionError(
                f"{self.rules.name} must list {quoted(source)} in `sources`, and "
                f"{quoted(error.args[0])} in its `outcome_names`"
            ) from None


def _floats(odds: Odds[str]) -> dict[str, float]:
    if type(odds) is not DeckOdds:
        return {name: float(chance) for name, chance in odds.items()}
    # A deck's fractions would cost more than all the rest of a rollout.
    cards, names = odds.cards, odds.names
    total = len(cards)
    return {names[card]: copies / total for card, copies in Counter(cards).items()}


class _Sight:
    """A seat's view of a state that no longer changes. A rollout reads none, so each is lazy."""

    def __init__(self, state: AnyState, seat: str | None) -> None:
        self._state = state
        self._seat = seat

    @functools.cached_property
    def view(self) -> Any:
        return self._state.view(self._seat)

    @functools.cached_property
    def text(self) -> str:
        return json.dumps(to_data(self.view), separators=(",", ":"))

    @functools.cached_property
    def line(self) -> str:
        return f"view {digest(self.text)}"

    def __str__(self) -> str:
        return self.line


class _Record(NamedTuple):
    """A state that no longer changes, with what was seen and done on the way to it."""

    state: AnyState
    sights: dict[str | None, _Sight]
    lines: tuple[_Line, ...]
    log: str

    @staticmethod
    def of(rules: AnyRules, state: AnyState, lines: tuple[_Line, ...], log: str) -> _Record:
        sights = {seat: _Sight(state, seat) for seat in (None, *rules.seats)}
        return _Record(state, sights, lines, log)

    def after(self, rules: AnyRules, seat: str | None, move: Any) -> _Record:
        state, lines, logged = self.state.copy(), list(self.lines), move
        told: list[EventDelivery[Any]] = []
        state.told = told
        if seat is None:
            state.resolve(move)
        else:
            # A seat recalls the view that it acted on, so recall is perfect even without events.
            lines += (seat, self.sights[seat], None), (seat, f"> {move}", None)
            logged = f"{seat}: {move}"
            state.apply(seat, move)
        state.told = None
        for owner, event, others in told:
            lines.append((owner, str(event), None if others is None else str(others)))
        return _Record.of(rules, state, tuple(lines), f"{self.log}{logged}\n")


class Node:
    """A position and its past. A rollout moves a bare state, and the rest is replayed on demand."""

    spelling: Spelling[Any]
    ended: bool
    seat: str | None
    _outcomes: _Outcomes | None

    def __init__(
        self, tree: Tree, state: AnyState, steps: int, lines: tuple[_Line, ...], log: str
    ) -> None:
        self.tree, self.state, self.steps = tree, state, steps
        # Either `[record]` or `[earlier past, seat, move]`. Copies share it, and so its replay.
        self._past: list[Any] = [_Record.of(tree.rules, state, lines, log)]
        self._shared = True  # so the state must be copied before it moves
        self._look()

    def copy(self, memo: object = None) -> Self:
        """Give a node that moves on its own."""
        self._shared = True
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    __deepcopy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        state, _, lines, log = self._record()
        written = tuple((owner, str(own), others) for owner, own, others in lines)
        return _restore, (self.tree, state, (self.steps, written, log), self.spelling.chosen)

    def __str__(self) -> str:
        return f"{self._record().log}{self.spelling}"

    def outcomes(self) -> _Outcomes:
        """Give the name and probability of each outcome that can come now, in order of number."""
        if self._outcomes is None:
            if not isinstance(self.pending, Chance) or self.ended:
                return {}
            self._outcomes = self.tree.numbered(self.pending.source, self.state.outcomes())
        return self._outcomes

    def take(self, number: int) -> None:
        """Take a step or an outcome, or raise why it cannot come and change nothing."""
        if self.ended:
            raise IllegalAction("game-over", "the game is over")
        if (seat := self.seat) is None:
            if (outcome := self.outcomes().get(number)) is None:
                raise IllegalAction("impossible-outcome", f"outcome {number} cannot come now")
            self._move(None, outcome[0])
        elif (spelling := self.spelling.after(number)).action is None:
            self.spelling = spelling
        else:
            self._move(seat, spelling.action)
        self.steps += 1
        if self.steps >= self.tree.most_steps:
            self.ended, self.seat = True, None

    def write(self, numbers: Any, seat: str | None) -> None:
        """Fill an array with a seat's observation, or a spectator's."""
        encoder = self.tree.encoder
        if seat not in self._seen:
            numbers.fill(0)
            write_view(encoder, numbers, seat, self.state.view(seat))
            self._seen[seat] = numbers.copy()
        numbers[:] = self._seen[seat]
        write_steps(encoder, numbers.data, self._chosen_by(seat))

    def observed(self, seat: str | None) -> str:
        """Give what a seat sees now: its view as JSON, and its own steps so far."""
        return "\n".join([self._record().sights[seat].text, *self._under_way(seat)])

    def recalled(self, seat: str | None) -> str:
        """Give all that a seat has seen and done. Others' steps leave no trace, nor a count."""
        _, sights, lines, _ = self._record()
        heard = [own if owner == seat else others for owner, own, others in lines]
        past = [str(line) for line in heard if line is not None]
        return "\n".join([seat or "spectator", *past, sights[seat].line, *self._under_way(seat)])

    def resampled(self, seat: str, rng: Random) -> Node:
        """Give a node that `seat` cannot tell from this one, made from what it knows."""
        rules = self.tree.rules
        if not rules.hidden:
            return self.copy()
        check_can_sample(rules, "resample_from_infostate")
        record = self._record()
        state = rules.sample(record.sights[seat].view, rng)
        # The others forget their real secrets, and know those of the sample.
        kept: list[_Line] = []
        for owner, own, others in record.lines:
            if owner in (None, seat):
                kept.append((owner, own, others))
            elif others is not None:
                kept.append((None, others, others))
        sights = {other: _Sight(state, other) for other in rules.seats if other != seat}
        fresh = [(other, sight, None) for other, sight in sights.items()]
        log = "".join(f"{each}: {sights.get(each, record.sights[seat])}\n" for each in rules.seats)
        return _restore(self.tree, state, (self.steps, (*kept, *fresh), log), self._chosen_by(seat))

    def _move(self, seat: str | None, move: Any) -> None:
        try:
            if self._shared:
                self.state, self._shared = self.state.copy(), False
            if seat is None:
                self.state.resolve(move)
            else:
                self.state.apply(seat, move)
            self._look()
        except BaseException:
            self.state, self._shared = self._record().state, True
            raise
        self._past = [self._past, seat, move]

    def _look(self) -> None:
        """Note what the state waits for. Of several seats, the first acts first."""
        pending, seat, spelling = self.state.pending(), None, self.tree.no_action
        if isinstance(pending, Decision):
            seat = pending.seats[0]
            spelling = self.tree.encoder.begin(self.state.actions(seat))
        self.pending, self.spelling = pending, spelling
        self.ended = isinstance(pending, Over) or self.steps >= self.tree.most_steps
        self.seat = None if self.ended else seat
        self._outcomes = None
        self._seen: dict[str | None, Any] = {}

    def _record(self) -> _Record:
        past, unplayed = self._past, []
        while len(past) > 1:
            unplayed.append(past)
            past = past[0]
        record: _Record = past[0]
        for past in reversed(unplayed):
            record = record.after(self.tree.rules, *past[1:])
            past[:] = [record]
        return record

    def _chosen_by(self, seat: str | None) -> tuple[int, ...]:
        spells = isinstance(self.pending, Decision) and seat == self.pending.seats[0]
        return self.spelling.chosen if spells else ()

    def _under_way(self, seat: str | None) -> list[str]:
        return [f"> {self.spelling} ..."] if self._chosen_by(seat) else []


def _restore(
    tree: Tree, state: AnyState, past: tuple[int, tuple[_Line, ...], str], chosen: tuple[int, ...]
) -> Node:
    node = Node(tree, state, *past)
    node.spelling = functools.reduce(Spelling.after, chosen, node.spelling)
    return node
