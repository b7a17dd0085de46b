"""The seats, the phases and the two kinds of card."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from tabletop_aids.display import Box, CardFace
from tabletop_aids.kernel.validators import MAX_COPIES, Whole, as_tuple, each, is_name, is_text
from tabletop_aids.kernel.values import Card

SEATS = ("axis", "allies")

Phase: TypeAlias = Literal["start", "draw", "place", "command", "attack", "spot", "hit"]

DEFENCE_NUMBERS = 3
MAX_ATTACK = 1000
MAX_COMMAND = 100

_NUMBER = Whole(1, MAX_ATTACK)
_SUITS = {"axis": 7, "allies": 1}
_NOTE = {"headers": ("notes",)}


@attrs.frozen
class CombatCard(Card):
    """A unit, which scores while it lies on the table and can be defeated there.

    Attributes:
        name: The name printed on the card. No other card of its side may have it.
        attack: What the card scores when it is placed, and the enemy defence number that it
            matches. It is from 1 to 1,000.
        defence: Three numbers, which may repeat. Three enemy cards with these attack numbers defeat
            the card.
        copies: How many of this card the deck holds, from 1 to 100.
        note: Text to print on the card, of up to 1,000 characters. It has no effect on play.
    """

    name: str = attrs.field(validator=is_name)
    attack: int = attrs.field(validator=_NUMBER, metadata={"headers": ("atk", "att")})
    defence: tuple[int, ...] = attrs.field(
        converter=as_tuple,
        validator=each(_NUMBER, least=DEFENCE_NUMBERS, most=DEFENCE_NUMBERS),
        metadata={"aliases": ("defense",), "headers": ("def",)},
    )
    copies: int = attrs.field(default=1, kw_only=True, validator=Whole(1, MAX_COPIES))
    note: str = attrs.field(default="", kw_only=True, validator=is_text, repr=False, metadata=_NOTE)

    def face(self, side: str = "", side_name: str = "") -> CardFace:
        """Describe what is printed on the card.

        Args:
            side: "axis" or "allies", to mark the card as that side's. By default it has no side.
            side_name: What to print for the side, if not "Axis" or "Allies".
        """
        boxes = tuple(Box(str(number)) for number in self.defence)
        deck, suit = side_name or side.title(), _SUITS.get(side, 2)
        attack = str(self.attack)
        return CardFace(self.name, deck, suit, attack, "Attack", boxes, "Defence", note=self.note)


@attrs.frozen
class CommandCard(Card):
    """An order that gives its player several draws, each used to attack or to spot.

    Attributes:
        name: The name printed on the card. No other card of its side may have it.
        command: How many draws it gives, from 1 to 100. A command of 3 is printed as "x3".
        copies: How many of this card the deck holds, from 1 to 100.
        note: Text to print on the card, of up to 1,000 characters. It has no effect on play.
    """

    name: str = attrs.field(validator=is_name)
    command: int = attrs.field(validator=Whole(1, MAX_COMMAND), metadata={"times": True})
    copies: int = attrs.field(default=1, kw_only=True, validator=Whole(1, MAX_COPIES))
    note: str = attrs.field(default="", kw_only=True, validator=is_text, repr=False, metadata=_NOTE)

    def face(self, side: str = "", side_name: str = "") -> CardFace:
        """Describe what is printed on the card.

        Args:
            side: "axis" or "allies", to mark the card as that side's. By default it has no side.
            side_name: What to print for the side, if not "Axis" or "Allies".
        """
        deck, suit = side_name or side.title(), _SUITS.get(side, 2)
        return CardFace(self.name, deck, suit, f"x{self.command}", "Command", note=self.note)


AnyCard: TypeAlias = CombatCard | CommandCard


def every_copy(deck: Iterable[AnyCard]) -> list[AnyCard]:
    """List a deck's cards, each as often as it has copies."""
    return [card for card in deck for _ in range(card.copies)]


def combat_cards(cards: Iterable[AnyCard]) -> list[CombatCard]:
    return [card for card in cards if isinstance(card, CombatCard)]
