"""Finding a bot by name, and giving each seat its bot."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from tabletop_aids.analysis.bots.players import random_bot
from tabletop_aids.analysis.bots.search import Search
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, Bot, E, Rules, V, can_sample
from tabletop_aids.kernel.names import Names, join_words, pluralize
from tabletop_aids.play.registry import check_ruleset

Bots: TypeAlias = str | Bot[V, A] | Mapping[str, str | Bot[V, A]] | Sequence[str | Bot[V, A]]
"""One bot for all seats, a mapping of seats to bots, or a list of bots in the order of seats."""


def bot_names(rules: AnyRules) -> tuple[str, ...]:
    search = ("search",) if can_sample(rules) else ()
    return tuple(dict.fromkeys(("random", *rules.bots(), *search)))


def usual_bot(rules: AnyRules) -> str:
    """Name the bot to use for sensible play if none is asked for."""
    return "greedy" if "greedy" in rules.bots() else "random"


def bot(rules: Rules[A, V, E], name: str, **options: Any) -> Bot[V, A]:
    """Look up a bot by its name, as a callable `(view, actions, rng)` that returns an action.

    Args:
        rules: The rules that it will play.
        name: `"random"`, `"search"`, or one of the ruleset's own bots, such as `"greedy"`.
        **options: `search` takes `playouts`, the number of playouts for each move. The other bots
            take no options.

    Raises:
        OptionError: If there is no such bot, or it does not take these options.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> ta.bot(berlin.Rules(), "search", playouts=200)
        search(200 playouts)
    """
    own = check_ruleset(rules).bots()
    name = Names.of("bot", dict.fromkeys((*bot_names(rules), "search"))).option(name)
    if name == "search" and name not in own:
        if unknown := [option for option in options if option != "playouts"]:
            raise OptionError(f"the bot search takes only playouts, but got {join_words(unknown)}")
        return Search(rules, **options)
    if options:
        raise OptionError(f"the bot {name} takes no options, but got {join_words(options)}")
    return own.get(name, random_bot)


def seat_bots(rules: Rules[A, V, E], bots: Bots[V, A]) -> dict[str, Bot[V, A]]:
    """Give each seat its callable. A single bot plays every seat."""
    return {seat: _seated(rules, seat, player) for seat, player in _by_seat(rules, bots).items()}


def bot_labels(rules: Rules[A, V, E], bots: Bots[V, A]) -> dict[str, str]:
    return {seat: _label(rules, player) for seat, player in _by_seat(rules, bots).items()}


def _by_seat(rules: Rules[A, V, E], bots: Bots[V, A]) -> dict[str, str | Bot[V, A]]:
    seats = Names.of("seat", rules.seats)
    if isinstance(bots, Mapping):
        given = {seats.option(seat): player for seat, player in bots.items()}
        return {seat: given[seat] for seat in seats if seat in given}
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        return dict.fromkeys(seats, bots)
    if len(bots) != len(seats):
        raise OptionError(
            f"give one bot for all seats, or one each for {join_words(seats)}, "
            f"not a list of {pluralize(len(bots), 'bot')}"
        )
    return dict(zip(seats, bots, strict=True))


def _label(rules: AnyRules, player: str | Bot[Any, Any]) -> str:
    if isinstance(player, str):
        return Names.of("bot", bot_names(rules)).option(player)
    if isinstance(player, Search):
        return repr(player)
    return str(getattr(player, "__name__", type(player).__name__))


def _seated(rules: Rules[A, V, E], seat: str, player: str | Bot[V, A]) -> Bot[V, A]:
    if isinstance(player, str):
        player = bot(rules, player)
    elif not callable(player):
        raise OptionError(
            f"a bot is a name or a callable (view, actions, rng), not {quoted(player)}"
        )
    # A search that was made for one variant must plan by the rules that it now plays.
    return attrs.evolve(player, rules=rules, seat=seat) if isinstance(player, Search) else player
