"""The possible deals, against a list of every one."""

import random
from collections import Counter

import pytest

from tabletop_aids.play.deals import Deals


def less(cards, card):
    return tuple(sorted((Counter(cards) - Counter([card])).elements()))


def more(cards, added):
    return tuple(sorted((*cards, *added)))


def after_showing(worlds, seat, card):
    at = 1 + "ab".index(seat)
    return {(*w[:at], less(w[at], card), *w[at + 1 :]) for w in worlds if card in w[at]}


@pytest.mark.parametrize("seats", ["a", "ab"])
@pytest.mark.parametrize("seed", range(40))
def test_a_card_is_allowed_exactly_when_some_deal_has_it(seats, seed):
    rng = random.Random(seed)
    deck = tuple(sorted(rng.choices(range(5), k=7)))
    deals, worlds, discards = Deals.of(deck), {(deck, (), ())}, []
    for _ in range(60):
        deck, *hands = rng.choice(sorted(worlds))
        seat, roll = rng.choice(seats), rng.random()
        at = 1 + "ab".index(seat)
        if discards and (not deck or roll < 0.05):  # even into a deck that is not empty
            deals = deals.after_returning(discards)
            worlds, discards = {(more(w[0], discards), *w[1:]) for w in worlds}, []
        elif deck and roll < 0.5:
            deals = deals.after_secret_draw(seat)
            worlds = {
                (less(w[0], card), *w[1:at], more(w[at], [card]), *w[at + 1 :])
                for w in worlds
                for card in w[0]
            }
        elif deck and roll < 0.65:
            discards.append(card := rng.choice(deck))
            deals = deals.after_draw(card)
            worlds = {(less(w[0], card), *w[1:]) for w in worlds if card in w[0]}
        elif hands[at - 1]:
            discards.append(card := rng.choice(hands[at - 1]))
            deals, worlds = deals.after_showing(seat, [card]), after_showing(worlds, seat, card)

        assert set(deals.drawable()) == {card for world in worlds for card in world[0]}
        for card in range(5):
            assert bool(deals.after_draw(card)) == (card in deals.drawable())
            other = rng.randrange(5)
            both = after_showing(after_showing(worlds, seat, card), seat, other)
            assert bool(deals.after_showing(seat, [card, other])) == bool(both)
        held, rest = rng.choice(list(deals.each_case())).guess(
            lambda _, cards: rng.randrange(len(cards))
        )
        guess = [tuple(sorted(card for holder, card in held if holder == s)) for s in "ab"]
        assert (tuple(sorted(rest)), *guess) in worlds


@pytest.mark.parametrize("seed", range(30))
def test_a_true_card_is_never_refused_when_the_cases_run_out(monkeypatch, seed):
    monkeypatch.setattr("tabletop_aids.play.deals.MAX_CASES", 2)
    rng = random.Random(seed)
    deck, hands, discards = [*range(8), *range(8)], {"a": [], "b": []}, []
    deals = Deals.of(deck)
    for _ in range(300):
        if not deck:
            deals, deck, discards = deals.after_returning(discards), discards, []
        hand = hands[seat := rng.choice("ab")]
        if len(hand) < 5:
            hand.append(deck.pop(rng.randrange(len(deck))))
            deals = deals.after_secret_draw(seat)
        else:
            discards.append(hand.pop(rng.randrange(len(hand))))
            deals = deals.after_showing(seat, discards[-1:])
        assert all(deals.after_showing(each, cards) for each, cards in hands.items())
        assert set(deck) <= set(deals.drawable())
