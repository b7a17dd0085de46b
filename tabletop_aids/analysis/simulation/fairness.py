"""How far a game is from even, judged by the games that somebody won."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_aids.analysis.estimates import Estimate, wilson
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words

FIRST_MOVER = "first mover"
SECOND_MOVER = "second mover"


class Edge(NamedTuple):
    """The largest gap between a share of the wins and an even share, and whom it `favours`."""

    size: Estimate
    favours: str | None


def sides_of(rules: AnyRules) -> dict[str, tuple[str, ...]]:
    """Give the seats of each team and each lone player, under the side's name."""
    teams: Any = rules.teams
    try:
        named = [seat for team in teams for seat in team]
        valid = len(named) == len(set(named).intersection(rules.seats))
    except TypeError:
        valid = False
    if not valid:
        raise OptionError(
            f"the teams of {rules.name} must be tuples of its seats, with no seat named twice, "
            f"not {quoted(teams)}"
        )
    sides = (next((tuple(t) for t in teams if seat in t), (seat,)) for seat in rules.seats)
    return {join_words(side): side for side in sides}


def check_rivals(rules: AnyRules, purpose: str) -> None:
    """Refuse a game for one player, in which no seat can have an edge."""
    if len(sides_of(rules)) < 2:
        raise OptionError(
            f"{purpose} needs two seats or more, and {rules.name} has {len(sides_of(rules))}; "
            "for a game with one player, use `compare`"
        )


def shares_of(wins: Mapping[str, int]) -> dict[str, Estimate]:
    """Give each seat's share of the wins, or nothing if nobody won a game."""
    decided = sum(wins.values())
    return {seat: wilson(count, decided) for seat, count in wins.items()} if decided else {}


def edge_of(
    wins: Mapping[str, int], first_won: Mapping[bool, int] | None = None, *, among: int = 1
) -> Edge | None:
    """Measure the edge of the seats and, with `first_won`, that of moving first.

    `first_won` counts the games that the first mover won and lost. The interval is wide enough to
    hold together with those of `among` edges in all. The result is `None` if nobody won a game.
    """
    decided, even = sum(wins.values()), 1 / len(wins)
    if not decided:
        return None
    leader = max(wins, key=wins.__getitem__)
    # With two seats, one's share tells the other's.
    shares = [(leader, wins[seat], decided) for seat in (wins if len(wins) > 2 else [leader])]
    if first_won and (known := sum(first_won.values())):
        won = first_won.get(True, 0)
        others = SECOND_MOVER if len(wins) == 2 else "later movers"
        shares.append((FIRST_MOVER if won >= even * known else others, won, known))
    gaps = [(_gap(hits, count, even, among * len(shares)), who) for who, hits, count in shares]
    widest, favours = max(gaps, key=lambda pair: pair[0].value)
    return Edge(largest([gap for gap, _ in gaps]), favours if widest.value else None)


def _gap(hits: int, count: int, even: float, comparisons: int) -> Estimate:
    """Estimate a share's distance from even, where several shares split the 5% risk of a miss."""
    share = wilson(hits, count, among=comparisons)
    # Half a game is added at each end, or some small counts would raise too many false alarms.
    low, high = max(0, share.low - 0.5 / count) - even, min(1, share.high + 0.5 / count) - even
    return Estimate(abs(hits / count - even), max(0.0, low, -high), max(-low, high), share=True)


def rise_of(before: Estimate, after: Estimate) -> Estimate:
    """Estimate a rate's rise from one run to another, with Newcombe's interval."""
    rise = after.value - before.value
    low = rise - math.hypot(after.value - after.low, before.high - before.value)
    high = rise + math.hypot(after.high - after.value, before.value - before.low)
    return Estimate(rise, low, high, share=True)


def largest(gaps: Sequence[Estimate]) -> Estimate:
    value, low, high = map(max, zip(*((gap.value, gap.low, gap.high) for gap in gaps), strict=True))
    return Estimate(value, low, high, share=True)
