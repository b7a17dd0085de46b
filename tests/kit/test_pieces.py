"""Cards, hands and turn order, apart from any game."""

from random import Random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import kit

SEATS = ("ann", "bob", "cat")
CARDS = (kit.Card("Ace"), kit.Card("King", copies=2), kit.Card("Queen"), kit.Card("Jack"))


class Table(kit.CardState):
    pending = actions = apply = view = None

    def __init__(self, *dealt):
        self.hands, self.told = kit.Hands("deck", CARDS, SEATS, deal=1), []
        for card in dealt:
            self.resolve(card)


def test_a_card_is_told_to_its_holder_alone():
    table = Table("Ace")
    ((seat, own, others),) = table.told
    assert (seat, str(own), str(others)) == ("ann", "ann draws Ace.", "ann draws a card.")
    assert table.hands.due == ta.Chance("deck", "bob")
    assert [table.hands.view(seat).hand for seat in ("ann", "bob", None)] == [CARDS[:1], (), ()]


def test_a_given_card_is_known_until_a_copy_is_seen_to_go():
    hands = Table("King", "King", "Ace").hands
    hands.give("ann", "King", "bob")
    assert hands.view(None).known == {"ann": (), "bob": CARDS[1:2], "cat": ()}
    hands.discard("bob", "King")
    assert (hands.view(None).known["bob"], hands.names("bob")) == ((), ("King",))


def test_guesses_keep_what_is_known_and_cover_the_rest():
    hands = Table("Queen", "King", "Ace").hands
    hands.give("ann", "Queen", "bob")
    hands.remove("cat", "Ace")
    view, guesses = hands.view("cat"), set()
    for seed in range(20):
        hands.fill_in(view, Random(seed), elsewhere=["Ace"])
        assert hands.view("cat") == view
        guesses.add(hands.names("bob"))
    assert guesses == {("King", "Queen"), ("Queen", "Jack")}


def test_discards_are_reshuffled_when_needed_and_then_draws_lapse():
    table = Table("King", "King", "Ace")
    table.hands.discard("cat", "Ace")
    table.draw("ann", 5)
    table.resolve("Queen")
    assert table.locate("deck", "Ace") == "in the discard pile"
    table.resolve("Jack")
    assert str(table.told[-1].event) == "The deck deck is reshuffled."
    assert dict(table.outcomes()) == {"Ace": 1}
    table.resolve("Ace")
    assert table.hands.due is None
    assert sorted(table.census()) == ["Ace", "Jack", "King", "King", "Queen"]


def test_mistakes_change_nothing():
    hands = Table("King", "King", "Ace").hands
    before = hands.view("ann")
    with pytest.raises(ta.OptionError, match="ann holds no card 'Ace'"):
        hands.discard("ann", "Ace")
    with pytest.raises(ta.OptionError, match="there is no seat 'dan'"):
        hands.give("ann", "King", "dan")
    assert hands.view("ann") == before
    with pytest.raises(ta.OptionError, match="takes 6 cards, and 'deck' has 5"):
        kit.Hands("deck", CARDS, SEATS, deal=2)


def test_turns_pass_over_the_seats_that_are_out():
    order = kit.TurnOrder(SEATS).next().without("bob")
    assert (order.current, order.turn, order.remaining) == ("bob", 2, ("ann", "cat"))
    assert [order.next().current, order.next().next().next().current] == ["cat", "cat"]
    with pytest.raises(ta.OptionError, match="every seat is out"):
        order.without("ann").without("cat").next()


def test_a_card_lists_its_fields_by_default():
    @attrs.frozen
    class Spell(kit.Card):
        mana_cost: int
        note: str = ""

    assert Spell("Spark", 0, copies=2).face() == kit.CardFace("Spark", lines=(("Mana cost", "0"),))


def test_a_deck_that_would_lose_cards_is_refused():
    with pytest.raises(ta.OptionError, match="list the card 'Ace' once, and set its `copies`"):
        kit.Hands("deck", [kit.Card("Ace")] * 3, SEATS)
    with pytest.raises(ta.OptionError, match=r"a sequence of kit\.Card"):
        kit.Hands("deck", ["Ace", "King"], SEATS)


def test_the_order_gives_a_state_its_turn_and_its_first_mover():
    table = Table()
    table.order = kit.TurnOrder(list(SEATS), "bob")
    table.order = table.order.without("cat").next()
    assert (table.turn, table.first, str(table.order)) == (2, "bob", "turn 2: ann, with cat out")
    with pytest.raises(ta.OptionError, match="'dan' is not one of ann, bob and cat"):
        kit.TurnOrder(SEATS, "dan")


def test_a_view_without_a_panel_draws_the_hands():
    @attrs.frozen
    class View(ta.View):
        order: kit.TurnOrder
        cards: kit.HandsView

    text = str(View(kit.TurnOrder(SEATS), Table("Queen", "King", "Ace").hands.view("ann")))
    assert all(words in text for words in ("turn 1: ann", "Deck: 2 cards", "ann's hand", "Queen"))
    assert "HandsView" not in text


def test_the_seats_that_are_out_can_be_given_as_a_list():
    assert kit.TurnOrder(SEATS, out=["bob"]).next().current == "cat"
