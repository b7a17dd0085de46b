"""A random deal in which some hands must not get some cards."""

import itertools
from collections.abc import Sequence, Set
from random import Random

from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.streams import shuffle

_ROUNDS = 6
_RINGS_A_ROUND = 12


def deal_around(
    pile: Pile,
    certain: Sequence[list[int]],
    sizes: Sequence[int],
    barred: Sequence[Set[int]],
    rng: Random,
) -> list[list[int]]:
    """Fill hands up to their `sizes` from `pile`, giving none a card that is `barred` to it.

    It finds one such deal, and then mixes it by steps that favour no deal over another.
    """
    room = [size - len(cards) for size, cards in zip(sizes, certain, strict=True)]
    room.append(len(pile.cards) - sum(room))  # the deck is one more hand, which takes any card
    barred, cards = [*barred, set()], pile.cards.copy()
    hands: list[list[int]] = [[] for _ in room]
    holders = [holder for holder, size in enumerate(room) if size]

    def place(card: int, tried: set[int]) -> bool:
        """Put a card in a hand, if need be by moving another card on to make room."""
        allowed = [h for h in holders if h not in tried and card not in barred[h]]
        if free := [h for h in allowed if len(hands[h]) < room[h]]:
            hands[free[int(rng.random() * len(free))]].append(card)
            return True
        tried.update(allowed)
        for holder in allowed:
            for at, other in enumerate(hands[holder]):
                if place(other, tried):
                    hands[holder][at] = card
                    return True
        return False

    shuffle(cards, rng)
    if not all(place(card, set()) for card in cards):
        raise OptionError("no deal fits both the view and `cannot_hold`")
    for _ in range(_ROUNDS):
        for one, other in itertools.combinations(holders, 2):
            _redeal(hands[one], hands[other], barred[one] | barred[other], rng)
        # Some deals differ only by cards that go round three hands or more.
        for _ in range(_RINGS_A_ROUND * (len(holders) > 2)):
            shuffle(holders, rng)
            ring = holders[: 3 + int(rng.random() * (len(holders) - 2))]
            _pass_round([hands[h] for h in ring], [barred[h] for h in ring], rng)
    return [
        sorted(own + [pile.take(pile.names[card]) for card in dealt])
        for own, dealt in zip(certain, hands, strict=False)
    ]


def _redeal(one: list[int], other: list[int], fixed: Set[int], rng: Random) -> None:
    places = [
        (hand, at) for hand in (one, other) for at, card in enumerate(hand) if card not in fixed
    ]
    cards = sorted([hand[at] for hand, at in places], key=lambda _: rng.random())
    for (hand, at), card in zip(places, cards, strict=True):
        hand[at] = card


def _pass_round(hands: Sequence[list[int]], barred: Sequence[Set[int]], rng: Random) -> None:
    places = [int(rng.random() * len(hand)) for hand in hands]
    cards = [hands[giver][places[giver]] for giver in range(-1, len(hands) - 1)]
    if not any(card in bar for card, bar in zip(cards, barred, strict=True)):
        for hand, at, card in zip(hands, places, cards, strict=True):
            hand[at] = card
