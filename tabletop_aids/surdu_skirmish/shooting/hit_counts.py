"""The exact odds of the number of hits, from a deck that runs down and is reshuffled.

A hit's second card is never read for a hit, so it only brings the reshuffle nearer: the next shot's
card is any of those that no shot has read since the last shuffle, all equally likely. Cards that
agree in every column still to come are one kind, which keeps the cases few.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.surdu_skirmish.cards import ActionCard, ActionDeck

MAX_CASES = 500_000

# The unread cards of each kind, the cards left before the reshuffle, and the hits so far.
_Case: TypeAlias = tuple[tuple[int, ...], int, int]
# The columns, of those still to come, in which a card hits.
_Kind: TypeAlias = frozenset[int]


def hit_counts(columns: Sequence[int], deck: ActionDeck) -> Odds[int]:
    """Give the odds of how many of the shots in these columns hit, fired in this order."""
    used = frozenset(columns)
    kinds = list(_by_kind(deck.cards, used))
    whole = tuple(_by_kind(deck.cards, used).values())
    remaining = _by_kind(deck.remaining, used)
    left = tuple(remaining[kind] for kind in kinds)
    cases = Counter({(left, len(deck), 0): 1})
    work = 0
    for done, column in enumerate(columns):
        # A case with very many kinds, or a very long weight, counts as several.
        effort = 1 + len(kinds) // 32 + max(cases.values()).bit_length() // 2048
        work += len(cases) * len(kinds) * effort
        if work > MAX_CASES:
            raise OptionError(
                f"the exact odds of {len(columns)} shots in {len(used)} columns are past the limit "
                f"of {MAX_CASES:,} cases; ask for fewer shots at once"
            )
        cases = _after_shot(cases, [column in kind for kind in kinds], whole)
        if column not in (to_come := columns[done + 1 :]):
            kinds = [kind.intersection(to_come) for kind in kinds]
            kinds, whole, cases = _merged(kinds, whole, cases)
    totals: Counter[int] = Counter()
    for (_, _, hits), weight in cases.items():
        totals[hits] += weight
    return Odds.from_weights(dict(sorted(totals.items())))


def _by_kind(cards: Iterable[ActionCard], columns: _Kind) -> Counter[_Kind]:
    return Counter(frozenset(filter(card.hits, columns)) for card in cards)


def _after_shot(cases: Counter[_Case], hit: list[bool], whole: tuple[int, ...]) -> Counter[_Case]:
    size = sum(whole)
    # One denominator for all cases, so that weights stay whole numbers.
    scale = math.lcm(*{sum(unread) for unread, _, _ in cases})
    after: Counter[_Case] = Counter()
    for (unread, left, hits), weight in cases.items():
        share = weight * (scale // sum(unread))
        for kind, count in enumerate(unread):
            if count:
                rest = (*unread[:kind], count - 1, *unread[kind + 1 :])
                remain = left - 1 - hit[kind]
                while remain <= 0:
                    rest, remain = whole, remain + size
                after[rest, remain, hits + hit[kind]] += share * count
    return after


def _merged(
    kinds: list[_Kind], whole: tuple[int, ...], cases: Counter[_Case]
) -> tuple[list[_Kind], tuple[int, ...], Counter[_Case]]:
    """Join the kinds that have become equal."""
    groups: dict[_Kind, list[int]] = {}
    for index, kind in enumerate(kinds):
        groups.setdefault(kind, []).append(index)

    def joined(counts: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([sum(map(counts.__getitem__, group)) for group in groups.values()])

    fewer: Counter[_Case] = Counter()
    for (unread, left, hits), weight in cases.items():
        fewer[joined(unread), left, hits] += weight
    return list(groups), joined(whole), fewer
