"""The deck that each player has, and reading a user's own."""

import functools

import attrs

from tabletop_aids import files, kit
from tabletop_aids.combat_cards_scenario.source_values import SUBPACKAGE
from tabletop_aids.combat_cards_scenario.terms import (
    SITUATIONS,
    SUITS,
    UNIT_ACTIONS,
    Situation,
    UnitAction,
)
from tabletop_aids.display import CardFace
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.validators import as_tuple, each, is_a, is_name, one_of


@attrs.frozen
class Card(kit.Card):
    """A card of the base game. Each time that it is used, only one of its three parts counts.

    Attributes:
        action: What a unit does when the card is played on it. `None` stands for an action that our
            battle does not have.
        situation: What a unit does when the card is used for its situation. `None` stands for one
            that our battle does not have.
        result: The name of a result in the charts, which is read when the card is drawn for an
            attack.
        copies: How many of this card each player's deck holds.
    """

    action: UnitAction | None = attrs.field(kw_only=True, validator=one_of(*UNIT_ACTIONS, None))
    situation: Situation | None = attrs.field(
        default=None, kw_only=True, validator=one_of(*SITUATIONS, None)
    )
    result: str = attrs.field(kw_only=True, validator=is_name)

    def face(self, seat: str = "") -> CardFace:
        """Describe what is printed on the card.

        Args:
            seat: "blue" or "red", to mark the card as part of that player's deck.
        """
        lines = (
            ("Action", self.action or "none"),
            ("Situation", self.situation or "none"),
            ("Result", self.result),
        )
        return CardFace(self.name, seat.title(), SUITS.get(seat, 7), lines=lines)


@attrs.frozen(repr=False)
class Cards(kit.CardList):
    """The list of cards from which each player's deck is made. Its `len` is the size of one deck.

    Attributes:
        deck: Each different card, with its number of copies.
    """

    deck: tuple[Card, ...] = attrs.field(converter=as_tuple, validator=each(is_a(Card), least=1))

    def __len__(self) -> int:
        return sum(card.copies for card in self.deck)

    def __repr__(self) -> str:
        return f"<Cards: a deck of {pluralize(len(self), 'card')}>"


def _shipped_text() -> str:
    return files.shipped_text(SUBPACKAGE, "cards.yaml")


@functools.cache
def shipped_cards() -> Cards:
    """Give the stand-in deck."""
    return loads_cards(_shipped_text())


CARDS_FILE = kit.CardFile(
    Cards,
    _shipped_text,
    name="combat-cards-deck",
    description="the deck of Combat Cards",
)
load_cards, loads_cards = files.loaders(__name__, "cards", Cards, CARDS_FILE)
