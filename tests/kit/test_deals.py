"""Samples in which a seat cannot hold some cards, and the kit's quick draws and copies."""

import copy
import itertools
import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import kit

SEATS = ("ann", "bob", "cat")


def table(cards, sizes):
    hands = kit.Hands("deck", [kit.Card(n, copies=c) for n, c in Counter(cards).items()], SEATS)
    return hands, attrs.evolve(hands.view(None), sizes=dict(zip(SEATS, sizes, strict=True)))


def guess(hands, view, rng, barred):
    hands.fill_in(view, rng, cannot_hold={s: set(b) for s, b in zip(SEATS, barred, strict=True)})
    return tuple("".join(sorted(card.name for card in hands.of(seat))) for seat in SEATS)


def every_deal(cards, sizes, barred):
    cuts = list(itertools.pairwise([0, *itertools.accumulate(sizes)]))
    deals = (
        tuple("".join(sorted(order[start:end])) for start, end in cuts)
        for order in itertools.permutations(cards, sum(sizes))
    )
    return Counter(d for d in deals if not any(map(set.intersection, map(set, d), barred)))


@pytest.mark.parametrize(
    ("cards", "sizes", "barred"),
    [
        ("abcdef", (2, 2, 2), ("ab", "bc", "")),
        ("aaabbcd", (2, 2, 1), ("a", "bc", "d")),
        ("aabbcc", (2, 2, 2), ("a", "b", "c")),  # no two hands can swap a card
    ],
)
def test_each_possible_deal_comes_as_often_as_it_should(cards, sizes, barred):
    exact, rng, (hands, view) = every_deal(cards, sizes, barred), Random(1), table(cards, sizes)
    seen = Counter(guess(hands, view, rng, barred) for _ in range(1500))
    assert set(seen) == set(exact)
    for deal, ways in exact.items():
        expected = 1500 * ways / exact.total()
        assert abs(seen[deal] - expected) < 4 * expected**0.5


def test_a_deal_is_found_whenever_there_is_one():
    rng, possible = Random(2), Counter()
    for _ in range(150):
        cards, sizes = rng.choices("abcde", k=6), [rng.randint(1, 2) for _ in SEATS]
        barred = [[c for c in sorted(set(cards)) if rng.random() < 0.45] for _ in SEATS]
        possible[bool(exact := every_deal(cards, sizes, barred))] += 1
        if exact:
            assert guess(*table(cards, sizes), rng, barred) in exact
        else:
            with pytest.raises(ta.OptionError, match="no deal fits"):
                guess(*table(cards, sizes), rng, barred)
    assert min(possible[True], possible[False]) > 30


def test_a_card_that_is_known_stays_and_an_unknown_name_is_refused():
    hands, _ = table("aabc", (0, 0, 0))
    hands.add("ann", "a")
    hands.add("bob", "b")
    hands.give("ann", "a", to="bob")
    view = hands.view(None)
    assert guess(hands, view, Random(1), ("", "ab", "")) == ("", "ac", "")
    for wrong in ({"bob": ["z"]}, {"zed": ["a"]}):
        with pytest.raises(ta.OptionError, match="'z"):
            hands.fill_in(view, Random(1), cannot_hold=wrong)


def test_the_next_turn_cannot_go_to_a_seat_that_is_out_or_unknown():
    order = kit.TurnOrder(SEATS).without("bob")
    assert order.next("ann") == kit.TurnOrder(SEATS, "ann", 2, ("bob",))
    for seat in ("bob", "zed"):
        with pytest.raises(ta.OptionError, match=seat):
            order.next(seat)


def test_a_piles_odds_are_those_of_the_moment_at_which_they_were_asked_for():
    pile = ta.Pile("abbccc")
    odds, exact = pile.odds(), ta.Odds({n: Fraction(c, 6) for n, c in Counter("abbccc").items()})
    pile.take("a")
    assert [odds.pick((sixth + 0.5) / 6) for sixth in range(6)] == list("abbccc")
    assert odds == exact == pickle.loads(pickle.dumps(odds)) == copy.deepcopy(odds)
    assert ta.to_data(odds) == ta.to_data(exact)


@attrs.frozen
class Pay(kit.Action):
    cards: tuple[str, ...]


@attrs.frozen
class Take(kit.Action):
    card: str


class Market(kit.CardState):
    def __init__(self):
        self.hands, _ = table("aabc", (0, 0, 0))
        self.hands.add("ann", "a")
        self.stall = self.alias = [["b"]]

    def actions(self, seat):
        return [Pay(("a",)), Take("b")]

    pending = apply = view = None


class SlottedMarket(Market):
    __slots__ = ("stall",)


class MarketRules(ta.Rules):
    name, seats, hidden = "market", ("ann", "bob", "cat"), True

    def start(self):
        state = Market()
        state.pending = lambda: ta.Decision("ann")
        return state

    def parse(self, text):
        return kit.parse_action(text, [Pay, Take], card="abc", cards="abc")

    def cards_shown(self, action):
        return action.cards if isinstance(action, Pay) else ()


def test_only_a_move_that_takes_a_missing_card_from_the_hand_is_not_in_hand():
    game = ta.Game(MarketRules())
    refusal = game.why_not(Pay(("a", "a")))
    assert (refusal.rule, str(refusal)) == ("not-in-hand", "you hold only 1 a")
    assert game.why_not(Take("c")).rule == "not-legal"


@pytest.mark.parametrize("kind", [Market, SlottedMarket])
def test_a_copy_of_a_state_shares_nothing_that_changes(kind):
    state = kind()
    twin = state.copy()
    twin.stall[0].append("c")
    twin.hands.discard("ann", "a")
    assert twin.alias == [["b", "c"]]
    assert (state.stall, state.hands.names("ann")) == ([["b"]], ("a",))
    assert state.hands.view(None).discards == ()
