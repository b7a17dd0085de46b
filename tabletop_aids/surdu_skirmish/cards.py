"""The action deck, and reading a user's own."""

import functools
import re
from collections.abc import Iterator

import attrs

from tabletop_aids import files
from tabletop_aids.display import Box, CardFace
from tabletop_aids.errors import OptionError, Problem, quoted
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name
from tabletop_aids.kernel.values import Card
from tabletop_aids.surdu_skirmish.tables import Tables, WrittenWound, as_wound, shipped_tables

MAX_ACTION_CARDS = 500
MAX_NUMBER = 9999
MAX_COLUMNS = 20

_ROW = re.compile(f"[HM]{{1,{MAX_COLUMNS}}}")
_USUAL_SIZES = range(2, 7)  # the face works out the count for half squads of these sizes


def _as_row(row: str) -> str:
    letters = "".join(row.upper().split()) if isinstance(row, str) else ""
    if not _ROW.fullmatch(letters):
        raise OptionError(
            f"row must be 1 to {MAX_COLUMNS} letters, H for a hit and M for a miss, as in HHMM, "
            f"not {quoted(row)}"
        )
    return letters


@attrs.frozen
class ActionCard(Card):
    """A card of the action deck, which is flipped either for a shot or for where a hit lands.

    Attributes:
        number: The number that is printed on the card, and that you enter when you flip it.
        row: A letter for each column, from column 0: H for a hit and M for a miss.
        location: The body part that is hit, when this is the card after a hit.
        wound: What that hit does, unless cover protects the location.
        figure: How far to count round the target's remaining figures to find the one that is hit.
            Without it, the count is the card's number.
    """

    number: int = attrs.field(validator=Whole(1, MAX_NUMBER))
    row: str = attrs.field(converter=_as_row)
    location: str = attrs.field(validator=is_name)
    wound: WrittenWound = attrs.field(converter=as_wound)
    figure: int | None = attrs.field(
        default=None, kw_only=True, validator=Whole(1, MAX_NUMBER, optional=True)
    )

    def hits(self, column: int) -> bool:
        """Say whether a shot hits when this card is flipped for it.

        Args:
            column: The column that the shot is read in, from 0. Past the row's end it misses.
        """
        return 0 <= column < len(self.row) and self.row[column] == "H"

    def face(self) -> CardFace:
        """Describe what is printed on the card."""
        picks = " ".join(f"{picked_figure(self, size) + 1}/{size}" for size in _USUAL_SIZES)
        lines = [("Figure/of", picks), ("Location", self.location), ("Wound", self.wound.value)]
        if self.figure:
            lines.insert(0, ("Count", str(self.figure)))
        face = face_with_row(self, f"Card {self.number}", 0)
        return attrs.evolve(face, deck="Action", lines=tuple(lines))


def picked_figure(card: ActionCard, figures: int) -> int:
    """Give the index on which a card's count ends, among this many standing figures."""
    return ((card.figure or card.number) - 1) % figures


def face_with_row(card: ActionCard, name: str, suit: int) -> CardFace:
    """Make a face that shows a card's number and its row of hits and misses."""
    boxes = (Box(f"{at} {'✓' if card.hits(at) else '–'}") for at in range(len(card.row)))
    return CardFace(name, "", suit, str(card.number), boxes=tuple(boxes), boxes_label="Column")


@attrs.frozen(repr=False)
class ActionDeck:
    """The deck that resolves fire, and which of its cards have been flipped.

    Its `len` is the number of cards that are left to flip.

    Attributes:
        cards: Every card of the deck, flipped or not. Each has a number of its own.
        discards: The numbers of the cards that have been flipped since the last reshuffle.
    """

    cards: tuple[ActionCard, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(ActionCard), least=1, most=MAX_ACTION_CARDS)
    )
    discards: tuple[int, ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_tuple,
        validator=each(Whole(1, MAX_NUMBER), most=MAX_ACTION_CARDS),
    )

    def __attrs_post_init__(self) -> None:
        left: set[int] = set()
        for index, card in enumerate(self.cards):
            if card.number in left:
                message = f"the number {card.number} is used twice"
                raise files.InvalidAt(message, at=("cards", index))
            left.add(card.number)
        for number in self.discards:
            if number not in left:
                raise OptionError(
                    f"discards has card {number}, which is not in the deck or is listed twice"
                )
            left.remove(number)
        if not left:
            raise OptionError(
                "discards cannot have every card, because an empty deck is reshuffled at once"
            )

    @property
    def remaining(self) -> tuple[ActionCard, ...]:
        """The cards that can be flipped next."""
        gone = set(self.discards)
        return tuple(card for card in self.cards if card.number not in gone)

    def __len__(self) -> int:
        return len(self.cards) - len(self.discards)

    def __repr__(self) -> str:
        return f"<ActionDeck: {len(self)} of {len(self.cards)} cards remain>"


def pile_of(deck: ActionDeck) -> Pile:
    """Give a deck as a pile, whose cards are indexes into `deck.cards`."""
    pile = Pile(str(card.number) for card in deck.cards)
    for number in deck.discards:
        pile.discard(pile.take(str(number)))
    return pile


def deck_problems(deck: ActionDeck, tables: Tables) -> Iterator[Problem]:
    """List the locations that the cards give and the tables lack."""
    for location, card in {card.location: card for card in deck.cards}.items():
        try:
            tables.location(location)
        except OptionError as error:
            yield Problem("not-in-tables", f"action card {card.number}: in the tables, {error}")


_shipped_text = functools.partial(files.shipped_text, "surdu_skirmish", "action-deck.yaml")


@functools.cache
def action_deck() -> ActionDeck:
    """Give our stand-in action deck of 50 cards, with none of them flipped."""
    return loads_action_deck(_shipped_text())


CARDS_FILE = files.FileKind(
    name="surdu-cards",
    description="the action deck of Surdu's skirmish",
    loads=functools.partial(files.loads_card_list, ActionDeck),
    template=_shipped_text,
    shape=ActionDeck,
    to_csv=functools.partial(files.card_list_as_csv, ActionDeck),
    option="action_deck",
    problems=lambda deck: list(deck_problems(deck, shipped_tables())),
)
load_action_deck, loads_action_deck = files.loaders(
    __name__,
    "action_deck",
    ActionDeck,
    CARDS_FILE,
    use="`Rules(action_deck=...)` or `fire(deck=...)`",
)
