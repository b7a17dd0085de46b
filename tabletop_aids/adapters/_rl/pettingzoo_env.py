"""The PettingZoo environment itself. Importing this needs the extra."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Generic, SupportsIndex, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from tabletop_aids.adapters import encoding
from tabletop_aids.adapters.encoding import Encoder, Spelling
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.kernel.contract import A, E, Rules, V
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.pending import Chance, Decision, Over
from tabletop_aids.kernel.streams import Streams, derive, settle_seed
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.game import Game
from tabletop_aids.play.internals import history_of

_RENDER_MODES = ("ansi", "human")


class Observation(TypedDict):
    """What an agent is shown: its view as numbers, and a 1 for each step that it may take."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Env(AECEnv, Generic[A, V, E]):  # type: ignore[misc]
    """A ruleset as a PettingZoo AEC environment.

    Attributes:
        encoder: The names of the steps, and the layout of an observation.
        max_steps: After this many steps, an episode is truncated.
    """

    agent_selection: str
    truncations: dict[str, bool]
    _spelling: Spelling[A]
    _game: Game[Rules[A, V, E]] | None

    def __init__(self, rules: Rules[A, V, E], max_steps: int, render_mode: str | None) -> None:
        super().__init__()
        self.encoder: Encoder[A, V] = Encoder(rules)
        self.max_steps = check_whole("max_steps", max_steps, 1, encoding.MAX_STEP_LIMIT)
        if render_mode not in (None, *_RENDER_MODES):
            raise OptionError(
                f"render_mode must be 'ansi', 'human' or None, not {quoted(render_mode)}"
            )
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{rules.name}_v{rules.version}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = list(rules.seats)
        self._seats = Names.of("agent", rules.seats)
        # Each agent has spaces of its own, because a space holds a random generator.
        steps, numbers = len(self.encoder.names), self.encoder.observation_size
        self.action_spaces = {seat: spaces.Discrete(steps) for seat in rules.seats}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(-np.inf, np.inf, (numbers,), np.float32),
                action_mask=spaces.Box(0, 1, (steps,), np.int8),
            )
            for seat in rules.seats
        }
        self._next_seed: int | None = None
        self._start(None)

    @property
    def game(self) -> Game[Rules[A, V, E]]:
        """The episode. It reveals hidden cards, so do not show it to an agent."""
        if self._game is None:
            game = Game(self.encoder.rules, seed=self._streams.seed, manual=False)
            for seat, action in self._moves:
                game.play(action, seat=seat)
            self._game = game
        return self._game

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Give the space of an agent's steps. It is the same object on every call."""
        return self.action_spaces[self._seats.option(agent)]

    def observation_space(self, agent: str) -> spaces.Dict:
        """Give the space of an agent's observations. It is the same object on every call."""
        return self.observation_spaces[self._seats.option(agent)]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start a new episode.

        Args:
            seed: Gives the cards and dice of `Game(rules, seed=seed)`. Without it, the deal follows
                from the last seed that was given, or is random if none ever was.
            options: Ignored, because a ruleset's options are in its `Rules`.
        """
        self._start(self._next_seed if seed is None else seed)
        self._show()

    def observe(self, agent: str) -> Observation:
        """Give an agent its view as numbers, and a mask of its legal steps, all 0 off turn."""
        seat = agent if agent in self.possible_agents else self._seats.option(agent)
        encoder = self.encoder
        if (seen := self._seen.get(seat)) is None:
            seen = np.zeros(encoder.observation_size, np.float32)
            encoding.write_view(encoder, seen, seat, self._state.view(seat))
            self._seen[seat] = seen
        numbers, mask = seen.copy(), np.zeros(len(encoder.names), np.int8)
        if seat == self.agent_selection:
            encoding.write_steps(encoder, numbers.data, self._spelling.chosen)
            for step in self._spelling.legal():
                mask[step] = 1
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """Take one step for the agent on turn.

        Args:
            action: A step that the mask allows, or `None` if the agent's episode has ended.

        Raises:
            IllegalAction: If the mask does not allow the step, or the episode is over.
            OptionError: If no step has that number.
        """
        seat = self.agent_selection
        if not self.agents or self.terminations[seat] or self.truncations[seat]:
            if not self.agents or action is not None:
                remedy = "step with None" if self.agents else "call reset()"
                raise IllegalAction("game-over", f"the episode is over: {remedy}")
            self._was_dead_step(None)
            return
        if action is None:
            raise OptionError(f"{seat} is still playing, so its step cannot be None")
        spelling = self._spelling.after(action)
        if spelling.action is None:
            self._spelling = spelling
        else:
            self._play(seat, spelling.action)
            self._show()
        self._steps += 1
        if self._steps >= self.max_steps and not self.terminations[seat]:
            self.truncations = dict.fromkeys(self.agents, True)
            self._spelling = self.encoder.begin(())

    def steps_for(self, action: A | str) -> tuple[int, ...]:
        """Work out how the agent on turn can play an action, such as a bot's or a person's.

        Args:
            action: The action, as a value or in notation.

        Returns:
            The steps to pass to `step`, in order.

        Raises:
            IllegalAction: If the action is illegal, or the steps so far cannot lead to it.
        """
        listed = encoding.as_listed(self.encoder.rules, self._state, self.agent_selection, action)
        return self._spelling.steps_for(listed)

    def render(self) -> str | None:
        """Show a spectator's view: printed if the mode is `human`, and otherwise returned."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """Do nothing: there is nothing to release."""

    def _start(self, seed: int | None) -> None:
        self._streams = Streams(settle_seed(seed))
        if seed is not None:
            self._next_seed = derive(self._streams.seed, "next episode") % 2**53
        self._game = None
        self._moves: list[tuple[str, A]] = []
        self._state = self.encoder.rules.start()
        self._drawn: defaultdict[str, int] = defaultdict(int)
        self._steps = 0
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, object]] = {seat: {} for seat in self.agents}
        self._await(self._draw())

    def _play(self, seat: str, action: A) -> None:
        """Move the bare state, and the `game` too if somebody has asked for it."""
        try:
            self._state.apply(seat, action)
            pending = self._draw()
            if self._game is not None:
                self._game.play(action, seat=seat)
        except BaseException:
            before = history_of(self.game)
            self._state, self._drawn = before.state.copy(), defaultdict(int, before.seeded)
            raise
        self._moves.append((seat, action))
        self._await(pending)

    def _draw(self) -> Decision | Over:
        state, drawn = self._state, self._drawn
        while isinstance(due := state.pending(), Chance):
            state.resolve(state.pick(self._streams.number(due.source, drawn[due.source])))
            drawn[due.source] += 1
        return due

    def _await(self, pending: Decision | Over) -> None:
        self._seen: dict[str, NDArray[np.float32]] = {}
        if isinstance(pending, Decision):
            self.agent_selection = pending.seats[0]
            self._spelling = self.encoder.begin(self._state.actions(self.agent_selection))
        else:
            self.rewards = {seat: float(pending.payoffs[seat]) for seat in self.agents}
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self._spelling = self.encoder.begin(())

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()
