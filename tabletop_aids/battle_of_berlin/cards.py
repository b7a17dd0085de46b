"""The seats, stages and cards, what the cards' notes forbid, and reading a user's own."""

import functools
from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from tabletop_aids import files, kit
from tabletop_aids.display import CardFace
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, one_of

SEATS = ("zhukov", "koniev")

Row: TypeAlias = Literal["front_line", "city_defense"]
Phase: TypeAlias = Literal["set_up", Row, "logistics", "attack"]
Stage: TypeAlias = Literal[Row, "objectives"]

ROWS: tuple[Row, ...] = ("front_line", "city_defense")
STAGE_NAMES = {
    "front_line": "Front Line",
    "city_defense": "City Defense",
    "objectives": "Objective",
}

MAX_FORCE = 1000
MAX_GOAL = 100
MAX_IN_HAND = 14

_CAPTURES = Whole(0, MAX_GOAL, optional=True)
_SUITS = {"front_line": 1, "city_defense": 2, "objectives": 3}


@attrs.frozen
class GermanCard(kit.Card):
    """A card that a player captures by paying Russian cards.

    Attributes:
        name: The name printed on the card. No other German card may have it.
        force: The total that a payment must exceed, from 0 to 1,000.
        copies: How many of this card its deck holds, from 1 to 100.
    """

    force: int = attrs.field(validator=Whole(0, MAX_FORCE))

    def face(self) -> CardFace:
        """Describe what is printed on the card."""
        return german_face(self)


FACE_DOWN = GermanCard("(face down)", 0)
"""Stands for a captured card that a position does not name."""
_GERMANS = each(is_a(GermanCard))


def german_face(card: GermanCard, stage: str = "") -> CardFace:
    """Describe a German card, with the mark of its deck if that is known."""
    deck, suit = STAGE_NAMES.get(stage, "German"), _SUITS.get(stage, 1)
    return CardFace(card.name, deck, suit, value=str(card.force), value_label="Force")


@attrs.frozen
class RussianCard(kit.Card):
    """A card that a player holds. It either pays for a capture or is played to draw more cards.

    Give it a `force` or a `draw`, but not both. The remaining fields restrict when it can be used,
    and `None` means no restriction.

    Attributes:
        name: The name printed on the card. No other Russian card may have it.
        force: What the card adds to a payment, from 1 to 1,000.
        draw: How many cards its player draws on playing it, from 1 to 14.
        only: The one German deck that the card works against.
        min_front: The fewest Front Line cards that its player must have captured.
        max_front: The most Front Line cards that its player may have captured.
        min_city: The fewest City Defense cards that its player must have captured.
        max_city: The most City Defense cards that its player may have captured.
        copies: How many of this card the deck holds, from 1 to 100.

    Raises:
        OptionError: A value is out of range, the card has both a force and a draw or neither, or a
            minimum is above its maximum.
    """

    force: int | None = attrs.field(default=None, validator=Whole(1, MAX_FORCE, optional=True))
    draw: int | None = attrs.field(
        default=None, kw_only=True, validator=Whole(1, MAX_IN_HAND, optional=True)
    )
    only: Row | None = attrs.field(default=None, kw_only=True, validator=one_of(*ROWS, None))
    min_front: int | None = attrs.field(default=None, kw_only=True, validator=_CAPTURES)
    max_front: int | None = attrs.field(default=None, kw_only=True, validator=_CAPTURES)
    min_city: int | None = attrs.field(default=None, kw_only=True, validator=_CAPTURES)
    max_city: int | None = attrs.field(default=None, kw_only=True, validator=_CAPTURES)

    def __attrs_post_init__(self) -> None:
        if (self.force is None) == (self.draw is None):
            raise OptionError(f"{quoted(self.name)} needs either a force or a draw, and not both")
        for stage, least, most in self._bounds():
            if least is not None and most is not None and least > most:
                raise OptionError(
                    f"{quoted(self.name)} could never be used: its player must have captured at "
                    f"least {least} {STAGE_NAMES[stage]} cards, but at most {most}"
                )

    def _bounds(self) -> tuple[tuple[Stage, int | None, int | None], ...]:
        """Give each deck with the least and the most captures that the card's notes allow."""
        return (
            ("front_line", self.min_front, self.max_front),
            ("city_defense", self.min_city, self.max_city),
        )

    def forbidden(self, stage: Stage, front: int, city: int) -> str | None:
        """Tell a player why the card's restrictions forbid it, or give `None` if they do not.

        Args:
            stage: What the player must capture next.
            front: How many Front Line cards the player has captured.
            city: How many City Defense cards the player has captured.
        """
        if self.only not in (None, stage):
            return f"{self.name} works against {STAGE_NAMES[self.only or stage]} cards only"
        for (deck, least, most), captured in zip(self._bounds(), (front, city), strict=True):
            if least is not None and captured < least:
                allowed = f"at least {pluralize(least, f'{STAGE_NAMES[deck]} card')}"
            elif most is not None and captured > most:
                allowed = f"at most {pluralize(most, f'{STAGE_NAMES[deck]} card')}"
            else:
                continue
            return f"to use {self.name} you must have captured {allowed}, but you have {captured}"
        return None

    def face(self) -> CardFace:
        """Describe what is printed on the card."""
        notes = [f"Draw {pluralize(self.draw, 'card')}."] if self.draw else []
        if self.only:
            notes.append(f"Against {STAGE_NAMES[self.only]} only.")
        for stage, least, most in self._bounds():
            if least is not None:
                notes.append(f"Needs {least}+ {STAGE_NAMES[stage]} captured.")
            if most is not None:
                notes.append(f"Needs at most {most} {STAGE_NAMES[stage]} captured.")
        force = "" if self.force is None else str(self.force)
        return CardFace(self.name, "Russian", 0, force, force and "Force", note=" ".join(notes))


@attrs.frozen(kw_only=True, repr=False)
class Cards:
    '''All the cards of a game: the three decks and the final objectives.

    Attributes:
        russian: The deck that both players draw their hands from.
        front_line: The German cards that must be captured first.
        city_defense: The German cards that must be captured next.
        objectives: The 1 to 10 cards that each player captures last, in this order. Each player has
            a separate set, and capturing the last one wins.

    Raises:
        OptionError: Two cards share a name, a deck has more than 1,000 cards, or an objective has
            copies.

    Examples:
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> berlin.loads_cards("""
        ... russian: [{name: Rifle Corps, force: 4, copies: 12}]
        ... front_line: [{name: Trench Line, force: 5, copies: 6}]
        ... city_defense: [{name: Barricade, force: 6, copies: 4}]
        ... objectives: [{name: Reichstag, force: 9}]
        ... """)
        <Cards: 12 Russian, 6 Front Line, 4 City Defense, 1 objective>
    '''

    russian: tuple[RussianCard, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(RussianCard), least=1)
    )
    front_line: tuple[GermanCard, ...] = attrs.field(converter=as_tuple, validator=_GERMANS)
    city_defense: tuple[GermanCard, ...] = attrs.field(converter=as_tuple, validator=_GERMANS)
    objectives: tuple[GermanCard, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(GermanCard), least=1, most=10)
    )

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "russian")
        check_named_lists(self, "front_line", "city_defense", "objectives")
        for index, card in enumerate(self.objectives):
            if card.copies > 1:
                raise files.InvalidAt("an objective cannot have copies", at=("objectives", index))

    def __repr__(self) -> str:
        return (
            f"<Cards: {size(self.russian)} Russian, {size(self.front_line)} Front Line, "
            f"{size(self.city_defense)} City Defense, "
            f"{pluralize(len(self.objectives), 'objective')}>"
        )


def size(deck: Iterable[RussianCard | GermanCard]) -> int:
    """Count a deck's cards, with their copies."""
    return sum(card.copies for card in deck)


@functools.cache
def shipped_cards() -> Cards:
    return loads_cards(_SHIPPED())


_SHIPPED = functools.partial(files.shipped_text, "battle_of_berlin", "cards.yaml")
CARDS_FILE = kit.CardFile(
    Cards, _SHIPPED, name="berlin-cards", description="the decks of Battle of Berlin"
)
load_cards, loads_cards = files.loaders(__name__, "cards", Cards, CARDS_FILE)
