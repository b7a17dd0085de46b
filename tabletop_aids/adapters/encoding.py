"""Numbered steps and numeric observations, for training agents on any ruleset.

An agent builds an action in several steps: first the verb, then the target, then each card. That
keeps the action space small and fixed.
"""

import functools
import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, SupportsIndex

import attrs

from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyState, E, Rules, V
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.history import History
from tabletop_aids.play.house.ruleset import check_move_names
from tabletop_aids.play.registry import check_ruleset

__all__ = ["END", "Encoder", "Spelling"]

END = 0
"""The step that ends an action which could also go on, like a payment that could be larger."""

USUAL_STEP_LIMIT = 100_000
MAX_STEP_LIMIT = 1_000_000

# Without a vocabulary, parts are spelled in UTF-8, with a gap between them.
_GAP = 1
_FIRST_BYTE = 2
_BYTE_NAMES = tuple(chr(byte) if 32 < byte < 127 else f"<{byte:02x}>" for byte in range(256))
_MAX_LISTED = 12
_FEW_ACTIONS = 16


class Encoder(Generic[A, V]):
    """Gives each step of a ruleset a number, and turns its views into lists of numbers.

    Attributes:
        rules: The rules to encode.
        names: The name of each step, by its number. Step 0 is `END`, and the rest are the ruleset's
            `vocabulary()`. Without a vocabulary, they are a gap and the 256 bytes of UTF-8.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> encoder = Encoder(game.rules)
        >>> spelling = encoder.begin(game.legal_actions())
        >>> for name in ["discard", "Highway"]:
        ...     spelling = spelling.after(encoder.names.index(name))
        >>> print(spelling.action)
        discard Highway
    """

    def __init__(self, rules: Rules[A, V, E]) -> None:
        self.rules: Rules[A, V, Any] = check_ruleset(rules)
        check_move_names(rules)
        vocabulary = tuple(dict.fromkeys(rules.vocabulary()))
        self._steps = {part: step for step, part in enumerate(vocabulary, END + 1)}
        end = "<end>"
        while end in self._steps:  # a user's card can have any name
            end = f"<{end}>"
        self.names: tuple[str, ...] = (end, *(vocabulary or ("<gap>", *_BYTE_NAMES)))
        self._view_size = len(rules.observe(rules.start().view(rules.seats[0])))
        self._counts_at = self._view_size + len(rules.seats)
        self._spelled = functools.lru_cache(maxsize=8192)(self._spell)
        self._begun = functools.lru_cache(maxsize=1024)(self._begin)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.rules,)

    def __repr__(self) -> str:
        return f"<Encoder of {self.rules.name}: {len(self.names)} steps>"

    @property
    def observation_size(self) -> int:
        """The length of every observation."""
        return self._counts_at + 2 * len(self.names)

    def begin(self, actions: Iterable[A]) -> "Spelling[A]":
        """Start to build an action.

        Args:
            actions: The legal actions of the seat that is to act.

        Returns:
            An action under way, in which no step has been chosen yet.

        Raises:
            OptionError: If two of the actions have the same parts, or a part is missing from the
                ruleset's vocabulary.
        """
        listed = tuple(actions)
        try:
            # Short lists come round again, and their spellings remember every step taken.
            begin = self._begun if len(listed) <= _FEW_ACTIONS else self._begin
            return begin(listed)
        except TypeError:  # an action holds a list, so it cannot be a cache's key
            return self._begin(listed, cached=False)

    def observe(self, seat: str | None, view: V, chosen: Sequence[int] = ()) -> list[float]:
        """Turn what a seat knows into `observation_size` numbers.

        Args:
            seat: Who observes, or `None` for a spectator.
            view: That seat's view.
            chosen: The steps that it has chosen so far in the action under way.

        Returns:
            Four lists joined together. They are `rules.observe(view)`, the seat as a one-hot list,
            how often each step was chosen, and each step's last position in `chosen`. Positions
            count from 1, and 0 means that the step was not chosen.

        Raises:
            OptionError: If `rules.observe` gives a list of another length than at the start.
        """
        numbers = [0.0] * self.observation_size
        write_view(self, numbers, seat, view)
        write_steps(self, numbers, chosen)
        return numbers

    def _begin(self, actions: tuple[A, ...], *, cached: bool = True) -> "Spelling[A]":
        spelled: dict[tuple[int, ...], A] = {}
        spell: Any = self._spelled if cached else self._spell
        for action in actions:
            if (steps := spell(action)) in spelled:
                raise OptionError(
                    f"{self.rules.name} gives {quoted(str(spelled[steps]))} and "
                    f"{quoted(str(action))} the same `parts`, so no agent could choose between them"
                )
            spelled[steps] = action
        return Spelling(self.names, spelled)

    def _spell(self, action: A) -> tuple[int, ...]:
        parts = self.rules.parts(action)
        if not self._steps:
            words = ([_GAP, *(_FIRST_BYTE + byte for byte in part.encode())] for part in parts)
            return (*[step for word in words for step in word][1:], END)
        try:
            return (*[self._steps[part] for part in parts], END)
        except KeyError as error:
            raise OptionError(
                f"the `vocabulary` of {self.rules.name} lacks {quoted(error.args[0])}, a part of "
                f"{quoted(str(action))}"
            ) from None


def write_view(encoder: Encoder[Any, V], zeros: Any, seat: str | None, view: V) -> None:
    """Write the first two parts of an observation into a list or an array."""
    rules, size = encoder.rules, encoder._view_size  # noqa: SLF001
    if len(numbers := rules.observe(view)) != size:
        raise OptionError(
            f"`observe` of {rules.name} must always give {size} numbers, as it does at the start, "
            f"not {len(numbers)}"
        )
    zeros[:size] = numbers
    if seat in rules.seats:
        zeros[size + rules.seats.index(seat)] = 1.0


def write_steps(encoder: Encoder[Any, Any], zeros: Any, chosen: Sequence[int]) -> None:
    """Write the last two parts of an observation into a list or an array."""
    counts_at = encoder._counts_at  # noqa: SLF001
    places_at = counts_at + len(encoder.names)
    for place, step in enumerate(chosen, 1):
        zeros[counts_at + step] += 1.0
        zeros[places_at + step] = float(place)


@attrs.define(eq=False, repr=False)  # shared, but not frozen, which would be slower to make
class Spelling(Generic[A]):
    """An action that is being built step by step. `Encoder.begin` makes one.

    An action is complete at its last part, unless a longer action starts with the same parts. In
    that case, the step `END` chooses the shorter one.

    Attributes:
        chosen: The steps so far.
        action: The action once it is complete, and `None` until then.
    """

    _names: tuple[str, ...]
    _reachable: Mapping[tuple[int, ...], A]
    chosen: tuple[int, ...] = ()
    action: A | None = None
    _legal: list[int] = attrs.field(init=False)
    _next: "dict[int, Spelling[A]]" = attrs.field(init=False, factory=dict)

    def __attrs_post_init__(self) -> None:
        place = len(self.chosen)
        self._legal = sorted({steps[place] for steps in self._reachable})

    def __reduce__(self) -> tuple[Any, ...]:
        return Spelling, (self._names, self._reachable, self.chosen, self.action)

    def __str__(self) -> str:
        return " ".join(self._names[step] for step in self.chosen)

    def __repr__(self) -> str:
        return f"<Spelling {str(self)!r}>"

    def legal(self) -> list[int]:
        """List the steps that can come next on the way to a legal action, in ascending order."""
        return self._legal.copy()

    def after(self, step: SupportsIndex) -> "Spelling[A]":
        """Take one more step.

        Args:
            step: One of the numbers that `legal` lists.

        Returns:
            The spelling with that step added. This one does not change.

        Raises:
            IllegalAction: If the step leads to no legal action. The rule is `illegal-step`.
            OptionError: If no step has that number.
        """
        number = step if type(step) is int else self._number(step)
        if (following := self._next.get(number)) is None:
            following = self._next[number] = self._branch(number)
        return following

    def steps_for(self, action: A) -> tuple[int, ...]:
        """Work out how to build a given action from here.

        Args:
            action: One of the actions that `Encoder.begin` was given.

        Returns:
            The steps that are still needed.

        Raises:
            IllegalAction: If the steps so far cannot lead to it. The rule is `illegal-step`.
        """
        for steps, reachable in self._reachable.items():
            if reachable == action:
                spelling = self
                while spelling.action is None:
                    spelling = spelling.after(steps[len(spelling.chosen)])
                return spelling.chosen[len(self.chosen) :]
        raise IllegalAction("illegal-step", f"no steps lead from here to {quoted(str(action))}")

    def _branch(self, number: int) -> "Spelling[A]":
        if number not in self._legal:
            self._number(number)  # raises if there is no such step at all
            legal = [f"{each} ({self._names[each]})" for each in self._legal]
            if len(legal) > _MAX_LISTED:
                legal[_MAX_LISTED:] = [f"{len(legal) - _MAX_LISTED} more"]
            raise IllegalAction(
                "illegal-step",
                f"step {number} ({self._names[number]}) leads to no legal action"
                f"{f' after {self}' if self.chosen else ''}; choose from {join_words(legal, 'or')}",
            )
        left, place, chosen = self._reachable, len(self.chosen), (*self.chosen, number)
        if len(self._legal) > 1:
            left = {steps: each for steps, each in left.items() if steps[place] == number}
        if len(left) == 1 and (whole := chosen if number == END else (*chosen, END)) in left:
            return Spelling(self._names, {}, chosen, left[whole])
        return Spelling(self._names, left, chosen)

    def _number(self, step: SupportsIndex) -> int:
        try:
            number = -1 if isinstance(step, bool) else operator.index(step)
        except TypeError:
            number = -1
        if not 0 <= number < len(self._names):
            raise OptionError(
                f"a step must be a whole number from 0 to {len(self._names) - 1}, "
                f"not {quoted(step)}"
            )
        return number


def as_listed(rules: Rules[A, V, E], state: AnyState, seat: str | None, action: A | str) -> A:
    """Give the listed form of an action, typed or in notation, or raise as `Game.play` would."""
    seat, checked, _ = History(rules, start=state).checked(action, seat)
    form: A = state.listed_as(seat, checked)
    return form
