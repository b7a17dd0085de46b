"""The default notation, and reading it back."""

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import tabletop_aids as ta
from tabletop_aids import kit


@attrs.frozen
class Pass(kit.Action):
    pass


@attrs.frozen
class Swap(kit.Action):
    card: str
    other: str
    times: int


@attrs.frozen
class Buy(kit.Action):
    form = "pay CARDS for CARD"
    card: str
    cards: tuple[str, ...]


CARDS = ("Big", "Big Top", "Sea Chest", "One for All", "A + B", '"Quoted"', "7", "for")


def parse(text):
    return kit.parse_action(text, (Pass, Swap, Buy), card=CARDS, other=CARDS, cards=CARDS)


@pytest.mark.parametrize(
    ("action", "text", "parts"),
    [
        (Pass(), "pass", ("pass",)),
        (Swap("Big", "Big Top", 2), 'swap Big "Big Top" 2', ("swap", "Big", "Big Top", "2")),
        (Buy("7", ("Big", "A + B")), 'pay Big + "A + B" for 7', ("pay", "Big", "A + B", "7")),
    ],
)
def test_notation_and_parts_follow_the_fields(action, text, parts):
    assert (str(action), action.parts(), parse(text)) == (text, parts, action)


def test_names_of_several_words_need_no_quotes():
    assert parse("SWAP sea  chest one for all 3") == Swap("Sea Chest", "One for All", 3)


cards = st.sampled_from(CARDS)


@settings(derandomize=True, deadline=None)
@given(
    st.builds(Swap, cards, cards, st.integers(0, 99))
    | st.builds(Buy, cards, st.lists(cards, min_size=1).map(tuple))
)
def test_every_action_reads_back(action):
    assert parse(str(action)) == action


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"Write pass, swap CARD OTHER TIMES or pay CARD \+ CARD for CARD"),
        ("pay Big", "expected 'for' at the end"),
        ("pay Sea Chets for Big", "Did you mean 'Sea Chest'"),
        ("swap Bog 7 1", "there is no card 'Bog'"),
        ("swap Big 7", "expected the times"),
        ("pass twice", "expected nothing more"),
    ],
)
def test_bad_text_is_explained(text, message):
    with pytest.raises(ta.NotationError, match=message):
        parse(text)


def test_an_authors_mistakes_are_explained():
    @attrs.frozen
    class Lacks(kit.Action):
        form = "give CARD"
        card: str
        seat: str

    @attrs.frozen
    class Bid(kit.Action):
        amount: float

    with pytest.raises(ta.OptionError, match="as in 'give CARD SEAT'"):
        str(Lacks("a", "b"))
    with pytest.raises(ta.OptionError, match=r"Bid\.amount must be a str, an int or"):
        str(Bid(1.5))
    with pytest.raises(ta.OptionError, match="needs the names for other"):
        kit.parse_action("swap Big 7 1", [Swap], card=CARDS)


def test_a_float_does_not_spoil_the_notation_of_the_equal_action():
    assert str(Swap("Ace", "King", 71.0)) == str(Swap("Ace", "King", 71)) == "swap Ace King 71"
