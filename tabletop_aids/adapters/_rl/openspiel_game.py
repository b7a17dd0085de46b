"""The OpenSpiel game, state and observer themselves. Importing this needs the extra."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

import attrs
import numpy as np
import pyspiel

from tabletop_aids.adapters._rl.game_tree import Node, Tree, digest
from tabletop_aids.adapters.encoding import MAX_STEP_LIMIT, as_listed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import to_data
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.kernel.values import Action

_MAX_PAYOFF = 10**9
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A ruleset as an OpenSpiel game. `encoder.names` names its actions."""

    def __init__(
        self, rules: AnyRules, max_game_length: int, max_payoff: float, zero_sum: bool | None
    ) -> None:
        tree = Tree(rules, check_whole("max_game_length", max_game_length, 1, MAX_STEP_LIMIT))
        if not isinstance(max_payoff, int | float) or not 0 < max_payoff <= _MAX_PAYOFF:
            raise OptionError(
                f"max_payoff must be a number above 0 and up to {_MAX_PAYOFF:,}, "
                f"not {quoted(max_payoff)}"
            )
        if zero_sum is None:
            zero_sum = len(rules.seats) == 2
        settings = (max_game_length, float(max_payoff), check_type("zero_sum", zero_sum, bool))
        kind = _game_type(rules, _short_name(rules, settings), zero_sum)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(tree.encoder.names),
            max_chance_outcomes=tree.outcome_count,
            num_players=len(rules.seats),
            min_utility=-float(max_payoff),
            max_utility=float(max_payoff),
            utility_sum=0.0 if zero_sum else None,
            max_game_length=max_game_length,
        )
        super().__init__(kind, info, {})
        self.rules = rules
        self.encoder = tree.encoder
        self._settings = settings
        self._root = Node(tree, rules.start(), 0, (), "")
        # OpenSpiel reads a serialised state by loading its game by name.
        pyspiel.register_game(kind, _Loader(rules, settings))

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self.rules, *self._settings)

    def new_initial_state(self) -> SpielState:
        """Give the state before the first step."""
        return SpielState(self, self._root.copy())

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, object] | None = None
    ) -> Observer | PrivateObserver:
        """Make an observer of what one player knows, or of what is public."""
        if params:
            raise OptionError(f"an observer takes no parameters, not {quoted(params)}")
        # Without a type, OpenSpiel's C++ passes its empty parameters in that place.
        wanted = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if not wanted.public_info and wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return PrivateObserver()
        if not wanted.public_info or wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise OptionError(
                "an observer must see the public facts, and the secrets of one player at most"
            )
        public = wanted.private_info == pyspiel.PrivateInfoType.NONE
        return Observer(self.encoder.observation_size, wanted.perfect_recall, public)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A position. Its `str` and its history reveal hidden cards."""

    def __init__(self, game: SpielGame, node: Node) -> None:
        super().__init__(game)
        self._node = node

    def __str__(self) -> str:
        return str(self._node)

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        # The default names the game, which another process may not have made yet.
        return _restore, (self.get_game(), self.serialize())

    def current_player(self) -> int:
        """Give the number of the seat on turn, or OpenSpiel's for chance or for the end."""
        node = self._node
        if (seat := node.seat) is not None:
            return node.tree.rules.seats.index(seat)
        return _TERMINAL if node.ended else _CHANCE

    def is_terminal(self) -> bool:
        """Say whether the game is over, or has reached `max_game_length`."""
        return self._node.ended

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """List the outcomes that can come now, with their probabilities."""
        return [(number, chance) for number, (_, chance) in self._node.outcomes().items()]

    def returns(self) -> list[float]:
        """Give each seat's payoff, which is 0 unless the game is over."""
        over, rules = self._node.pending, self._node.tree.rules
        if not isinstance(over, Over):
            return [0.0] * len(rules.seats)
        payoffs, game = [float(over.payoffs[seat]) for seat in rules.seats], self.get_game()
        if max(map(abs, payoffs)) > game.max_utility():
            raise OptionError(f"{rules.name} pays {payoffs}, so its game needs a higher max_payoff")
        if game.utility_sum() is not None and not math.isclose(sum(payoffs), 0, abs_tol=1e-9):
            raise OptionError(f"{rules.name} pays {payoffs}, so its game needs zero_sum=False")
        return payoffs

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """Give a state with the same information state for `player`. Its history is empty."""
        node = self._node.resampled(_seat(self._node, player), Random(sampler()))
        return SpielState(self.get_game(), node)

    def steps_for(self, action: Action | str) -> tuple[int, ...]:
        """Work out how the player on turn can play an action, such as a bot's or a person's.

        Args:
            action: The action, as a value or in notation.

        Returns:
            The steps to pass to `apply_action`, in order.

        Raises:
            IllegalAction: If the action is illegal, or the steps so far cannot lead to it.
        """
        node = self._node
        return node.spelling.steps_for(as_listed(node.tree.rules, node.state, node.seat, action))

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.spelling.legal()

    def _apply_action(self, action: int) -> None:
        self._node.take(action)

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._node
        if player != pyspiel.PlayerId.CHANCE:
            names = node.tree.encoder.names
            return names[check_whole("a step", action, 0, len(names) - 1)]
        if 0 <= action < len(node.tree.named):
            return node.tree.named[action][1]
        return node.outcomes()[action][0] if action in node.outcomes() else f"outcome {action}"


class Observer:
    """OpenSpiel's window on a state. With perfect recall it gives a string, and no tensor."""

    def __init__(self, size: int, perfect_recall: bool, public: bool) -> None:
        self._public = public
        self.tensor = None if perfect_recall else np.zeros(size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        """Fill `tensor` with what a player observes."""
        if self.tensor is not None:
            node, viewer = self._looking(state, player)
            node.write(self.tensor, viewer)

    def string_from(self, state: SpielState, player: int) -> str:
        """Give a player's observation or information state as text."""
        node, viewer = self._looking(state, player)
        return node.recalled(viewer) if self.tensor is None else node.observed(viewer)

    def _looking(self, state: SpielState, player: int) -> tuple[Node, str | None]:
        node = state._node  # noqa: SLF001
        return node, None if self._public else _seat(node, player)


class PrivateObserver:
    """An observer of secrets alone, which OpenSpiel's playthroughs ask for.

    A view does not set its secrets apart from its public facts, so this has no string or tensor.
    """

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        """Do nothing, because there is no tensor to fill."""

    def string_from(self, state: SpielState, player: int) -> None:
        """Give `None`, which tells OpenSpiel that there is no such string."""


class _Loader:
    """Makes one game again, for `pyspiel.load_game`."""

    def __init__(self, rules: AnyRules, settings: tuple[int, float, bool]) -> None:
        self._rules = rules
        self._settings = settings
        # OpenSpiel lets go of this after Python has shut down, and freeing it then would crash.
        self._itself = self

    def __call__(self, params: object) -> SpielGame:
        return SpielGame(self._rules, *self._settings)


def _seat(node: Node, player: int) -> str:
    seats = node.tree.rules.seats
    if player not in range(len(seats)):
        raise OptionError(f"a player is a number from 0 to {len(seats) - 1}, not {quoted(player)}")
    return seats[player]


def _restore(game: SpielGame, serialized: str) -> Any:
    return game.deserialize_state(serialized)


def _short_name(rules: AnyRules, settings: object) -> str:
    """Name a game by all that makes it, so that no variant is ever loaded in another's place."""
    kind = type(rules)
    options = to_data(rules) if attrs.has(kind) else None
    variant = digest(json.dumps([kind.__module__, kind.__qualname__, options, settings]))
    return re.sub(r"\W", "_", f"{rules.name}_{variant}")


def _game_type(rules: AnyRules, short_name: str, zero_sum: bool) -> Any:
    kind = pyspiel.GameType
    chance, information = kind.ChanceMode, kind.Information
    return kind(
        short_name=short_name,
        long_name=rules.name,
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if rules.sources else chance.DETERMINISTIC,
        information=(
            information.IMPERFECT_INFORMATION if rules.hidden else information.PERFECT_INFORMATION
        ),
        utility=kind.Utility.ZERO_SUM if zero_sum else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=len(rules.seats),
        min_num_players=len(rules.seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )
