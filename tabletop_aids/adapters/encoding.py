"""Numbered steps and numeric observations, for training agents on any ruleset.

An agent builds an action in several steps: first the verb, then the target, then each card. That
keeps the action space small and fixed.
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, SupportsIndex

import attrs

from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyState, E, Rules, V
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.observation import tally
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

    def __repr__(self) -> str:
        return f"<Encoder of {self.rules.name}: {len(self.names)} steps>"

    @property
    def observation_size(self) -> int:
        """The length of every observation."""
        return self._view_size + len(self.rules.seats) + 2 * len(self.names)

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
        spelled: dict[tuple[int, ...], A] = {}
        for action in actions:
            if (steps := self._spell(action)) in spelled:
                raise OptionError(
                    f"{self.rules.name} gives {quoted(str(spelled[steps]))} and "
                    f"{quoted(str(action))} the same `parts`, so no agent could choose between them"
                )
            spelled[steps] = action
        return Spelling(self.names, spelled)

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
        numbers = list(self.rules.observe(view))
        if len(numbers) != self._view_size:
            raise OptionError(
                f"`observe` of {self.rules.name} must always give {self._view_size} numbers, as it "
                f"does at the start, not {len(numbers)}"
            )
        counts, places = [0.0] * len(self.names), [0.0] * len(self.names)
        for place, step in enumerate(chosen, 1):
            counts[step] += 1
            places[step] = float(place)
        return numbers + tally([seat], self.rules.seats) + counts + places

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


@attrs.frozen(eq=False, repr=False)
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

    def __str__(self) -> str:
        return " ".join(self._names[step] for step in self.chosen)

    def __repr__(self) -> str:
        return f"<Spelling {str(self)!r}>"

    def legal(self) -> list[int]:
        """List the steps that can come next on the way to a legal action, in ascending order."""
        place = len(self.chosen)
        return sorted({steps[place] for steps in self._reachable})

    def after(self, step: SupportsIndex) -> "Spelling[A]":
        """Take one more step.

        Args:
            step: One of the numbers that `legal` lists.

        Returns:
            A new spelling with that step added. This one does not change.

        Raises:
            IllegalAction: If the step leads to no legal action. The rule is `illegal-step`.
            OptionError: If no step has that number.
        """
        number, place = self._number(step), len(self.chosen)
        left = {steps: each for steps, each in self._reachable.items() if steps[place] == number}
        if not left:
            legal = [f"{each} ({self._names[each]})" for each in self.legal()]
            if len(legal) > _MAX_LISTED:
                legal[_MAX_LISTED:] = [f"{len(legal) - _MAX_LISTED} more"]
            raise IllegalAction(
                "illegal-step",
                f"step {number} ({self._names[number]}) leads to no legal action"
                f"{f' after {self}' if self.chosen else ''}; choose from {join_words(legal, 'or')}",
            )
        chosen = (*self.chosen, number)
        whole = chosen if number == END else (*chosen, END)
        if len(left) == 1 and whole in left:
            return Spelling(self._names, {}, chosen, left[whole])
        return Spelling(self._names, left, chosen)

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
