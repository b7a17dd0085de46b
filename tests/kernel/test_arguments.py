"""Wrong arguments give the library's errors, and NumPy's integers count as whole numbers."""

import importlib

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.kernel.validators import Whole, check_whole, each

GAMES = (
    "ainsworth_ww2",
    "battle_of_berlin",
    "combat_cards_scenario",
    "meeting_engagement_builder",
    "surdu_skirmish",
)


def test_a_pile_takes_a_mapping_of_copies_and_discards_by_name():
    pile = ta.Pile({"Guard": 5, "Priest": 2})
    assert len(pile) == 7
    pile.take("Priest")
    pile.discard("Priest")
    pile.reshuffle()
    assert pile.named(pile.cards) == ("Guard",) * 5 + ("Priest",) * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: ta.Die([[1]]),
        lambda: ta.Die(6).pick(1.0),
        lambda: ta.Die(6).pick(None),
        lambda: ta.Pile(None),
        lambda: ta.Pile([]).pick(0.5),
        lambda: ta.Pile(["a"]).take("b"),
        lambda: ta.Pile(["a"]).without("a").without("a"),
        lambda: ta.Pile(["a"]).discard(1),
        lambda: ta.Pile(["a"]).discard("b"),
        lambda: ta.Pile(["a"]).named([1]),
        lambda: ta.Dice("d6").odds().map(lambda face: ([face],)),
    ],
)
def test_a_wrong_argument_is_our_error(call):
    with pytest.raises(ta.OptionError):
        call()


def test_numpy_integers_are_stored_as_plain_ones_and_bools_are_refused():
    np = pytest.importorskip("numpy")

    @attrs.frozen
    class Unit:
        cost: int = attrs.field(validator=Whole(0, 9))
        attacks: tuple = attrs.field(validator=each(Whole(0, 9)))

    assert repr(Unit(np.int8(3), (np.int64(1), 2))) == repr(Unit(3, (1, 2)))
    assert ta.Deck({"a": np.int64(3)}).draw(np.uint8(2)) == ["a", "a"]
    for wrong in (True, np.True_, np.float64(1)):
        with pytest.raises(ta.OptionError):
            check_whole("count", wrong, 0, 9)


def test_every_public_field_of_whole_numbers_stores_plain_ones():
    np = pytest.importorskip("numpy")
    classes = {
        value
        for name in GAMES
        for value in vars(importlib.import_module(f"tabletop_aids.{name}")).values()
        if isinstance(value, type) and attrs.has(value)
    }
    checked = 0
    for cls in classes:
        if any(field.init and field.default is attrs.NOTHING for field in attrs.fields(cls)):
            continue
        usual = cls()
        for field in attrs.fields(cls):
            if field.init and field.validator and type(getattr(usual, field.name)) is int:
                made = cls(**{field.alias: np.int64(getattr(usual, field.name))})
                assert type(getattr(made, field.name)) is int, (cls, field.name)
                checked += 1
    assert checked > 10
