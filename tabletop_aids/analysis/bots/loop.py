"""The playout loop. For speed it drives a bare state, without a `Game` around it."""

from collections.abc import Callable, Mapping, Sequence
from math import floor
from random import Random
from typing import Any, Final, cast

from tabletop_aids.analysis.bots.players import Player, bot_stream, random_bot
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules, AnyState, Bot, offered, view_of
from tabletop_aids.kernel.direct_bot import DirectBot, FromState
from tabletop_aids.kernel.pending import Chance, Decision, Over
from tabletop_aids.kernel.streams import stream
from tabletop_aids.play.house.actions import AllowedActions, ObedientBot
from tabletop_aids.play.house.state import HouseState

MAX_STEPS: Final = 200_000
_MAX_COUNTED: Final = 40  # longer lists tend to be ready made, and cost no more
_LONG_LIST: Final = 150  # past this length, even a lazy or ready-made list costs by its length

# What a trusted move costs. The unit of work is a card drawn or a die rolled.
_MOVE_WORK: Final = 2
_VIEW_WORK: Final = 20
_LISTED_WORK: Final = 3
_LAZY_PER_WORK: Final = 8  # so many actions of a long lazy list cost one unit

Trail = list[tuple[str | None, Any]]
"""A game's steps: each a seat and its action, or `None` and an outcome."""


class Loop:
    """Plays states to their end, with a bot in every seat, just as `play_out` plays a `Game`.

    After a run, `steps` and `decisions` count what it took, and `digest` sums up the moves of the
    bots that could fail to repeat them. The rules' own `DirectBot` gets no view, and is neither
    checked nor summed up. Nor are `trusted` bots checked or summed up, or even asked where there
    is no choice; `work` counts the steps, views and actions that they needed. `on_turn` is called
    as each turn begins, and `on_draw` before each card or die is carried out.
    """

    def __init__(
        self, rules: AnyRules, bots: Mapping[str, Bot[Any, Any]], *, trusted: bool = False
    ) -> None:
        self.rules = rules
        self.trusted = trusted
        self.players: dict[str, Player] = {
            seat: Player(rules, seat, bot) for seat, bot in bots.items() if bot is not random_bot
        }
        self._direct_bots = {
            seat: bot
            for seat, bot in bots.items()
            if isinstance(bot, DirectBot) and (bot.rules is rules or bot.rules == rules)
        }
        self._obedient_bots = {
            seat: bot
            for seat, bot in bots.items()
            if isinstance(bot, ObedientBot) and bot.is_direct_for(rules)
        }
        self.on_turn: Callable[[AnyState], None] | None = None
        self.on_draw: Callable[[AnyState, Chance, str], None] | None = None
        self.steps = self.decisions = self.digest = self.work = 0

    def run(
        self,
        state: AnyState,
        seed: int,
        trail: Trail | None = None,
        most: int = MAX_STEPS,
        until_turn: int | None = None,
        most_work: float | None = None,
    ) -> Over | None:
        """Play `state` on from `seed`, and give its ending.

        Give `None` if there is none within `most` steps and `most_work`, or before the turn
        `until_turn` begins.
        """
        players, trusted = self.players, self.trusted
        direct = {
            seat: bot.from_state
            for seat, bot in self._direct_bots.items()
            if type(state) is bot.state_class
        }
        obedient, on_turn, on_draw = self._obedient_bots, self.on_turn, self.on_draw
        watched = until_turn is not None or most_work is not None or on_turn is not None
        rngs: dict[str, Random] = {}
        streams: dict[str, Random] = {}
        step = decisions = digest = turn = self.work = 0
        for step in range(most):
            pending = state.pending()
            if watched:
                if until_turn is not None and state.turn >= until_turn:
                    break
                if most_work is not None and self.work + step >= most_work:
                    break
                if on_turn is not None and state.turn != turn:
                    turn = state.turn
                    on_turn(state)
            if isinstance(pending, Chance):
                try:
                    rng = streams[pending.source]
                except KeyError:
                    rng = streams[pending.source] = stream(seed, pending.source)
                outcome = state.pick(rng.random())
                if on_draw is not None:
                    on_draw(state, pending, outcome)
                state.resolve(outcome)
                if trail is not None:
                    trail.append((None, outcome))
            elif isinstance(pending, Decision):
                seat = pending.seats[0]
                try:
                    rng = rngs[seat]
                except KeyError:
                    rng = rngs[seat] = bot_stream(seed, seat)
                if seat not in players:  # `random_bot`, which needs no view
                    actions = state.actions(seat)
                    action = actions[floor(rng.random() * len(actions))]
                elif seat in obedient and obedient[seat].can_read(state):
                    actions = cast(HouseState, state).inner.actions(seat)
                    self.work += _work_of_choosing(actions) if trusted else 0
                    action = obedient[seat].from_state(state, seat, actions, rng)
                elif trusted:
                    action = self._trusted_move(state, seat, rng, direct.get(seat))
                elif seat in direct:
                    action = direct[seat](state, seat, state.actions(seat), rng)
                else:
                    action = (player := players[seat]).move(state, rng, seed, step)
                    digest = (digest * 65_599 + player.mark + 1) % 4_294_967_291
                state.apply(seat, action)
                decisions += 1
                if trail is not None:
                    trail.append((seat, action))
            else:
                break
        self.steps, self.decisions, self.digest = step, decisions, digest
        self.work += step + decisions * _MOVE_WORK
        pending = state.pending()
        return pending if isinstance(pending, Over) else None

    def move(self, state: AnyState, seat: str, rng: Random, seed: int, step: int) -> Any:
        """Give the move that `run` would make for a seat."""
        if seat not in self.players:
            return random_bot(None, state.actions(seat), rng)
        if (bot := self._direct_bots.get(seat)) and type(state) is bot.state_class:
            return bot.from_state(state, seat, state.actions(seat), rng)
        if (obedient := self._obedient_bots.get(seat)) and obedient.can_read(state):
            return obedient.from_state(
                state, seat, cast(HouseState, state).inner.actions(seat), rng
            )
        return self.players[seat].move(state, rng, seed, step)

    def _trusted_move(
        self, state: AnyState, seat: str, rng: Random, direct: FromState[Any] | None
    ) -> Any:
        actions = offered(state, seat)
        if len(actions) == 1:
            return actions[0]
        self.work += _work_of_choosing(actions)
        if isinstance(actions, AllowedActions):  # house rules were asked about each
            self.work += _LISTED_WORK * len(actions.unfiltered)
        if direct is not None:
            return direct(state, seat, actions, rng)
        return self.players[seat].bot(view_of(self.rules, state, seat), actions, rng)


def _work_of_choosing(actions: Sequence[Any]) -> int:
    excess = max(0, len(actions) - _LONG_LIST)
    if not isinstance(actions, tuple):  # a lazy list builds few of its actions
        return _VIEW_WORK + excess // _LAZY_PER_WORK
    return _VIEW_WORK + _LISTED_WORK * (min(len(actions), _MAX_COUNTED) + excess)


def endless(seed: int) -> OptionError:
    return OptionError(
        f"the game with seed {seed} has not ended within the limit of {MAX_STEPS:,} steps; "
        "its rules need a turn limit, or a lower one"
    )
