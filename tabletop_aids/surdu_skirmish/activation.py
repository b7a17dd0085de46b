"""Who acts when: the activation deck, and one turn of it."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import comb

import attrs

from tabletop_aids import files
from tabletop_aids.display import CardFace
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.shipped import ShippedFiles
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.die import D6
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.odds import Odds, merged
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import MAX_COPIES, Whole, as_tuple, each, is_a, one_of
from tabletop_aids.kernel.values import Card
from tabletop_aids.surdu_skirmish.units import END, QUALITIES, Quality

MAX_HALF_SQUADS = 40
END_FACE = CardFace("End of turn", "Activation", 1, note="Reshuffle, and roll new numbers.")

_QUALITY_NAMES = Names[Quality]("quality", zip(QUALITIES, QUALITIES, strict=True))
_RANK = {quality: rank for rank, quality in enumerate(QUALITIES)}
_TROOPS = {"green": "All troops", "regular": "Regular and elite", "elite": "Elite only"}


@attrs.frozen
class ActivationCard(Card):
    """A card that lets the half squads act that rolled its number this turn.

    Attributes:
        number: The roll that it activates, from 1 to 6.
        quality: The worst troops that act on it. "green" means all troops.
        copies: How many of this card the deck holds.
    """

    number: int = attrs.field(validator=Whole(1, 6))
    quality: Quality = attrs.field(default="green", validator=one_of(*QUALITIES))
    copies: int = attrs.field(default=1, kw_only=True, validator=Whole(1, MAX_COPIES))

    @property
    def name(self) -> str:
        """What you enter when you draw it: "4" for all troops, or "4 regular" or "4 elite"."""
        return str(self.number) if self.quality == "green" else f"{self.number} {self.quality}"

    def activates(self, number: int | None, quality: Quality) -> bool:
        """Say whether a half squad acts on this card.

        Args:
            number: What the half squad rolled this turn, or `None` if it has not rolled.
            quality: How good its troops are: "green", "regular" or "elite".
        """
        return number == self.number and _RANK[quality] >= _RANK[self.quality]

    def face(self) -> CardFace:
        """Describe what is printed on the card."""
        note = f"Act if you rolled {self.number}."
        return CardFace(_TROOPS[self.quality], "Activation", 1, str(self.number), note=note)


@attrs.frozen(repr=False)
class ActivationDeck:
    """The deck that says who acts next. It is shuffled whole at the start of every turn.

    Attributes:
        cards: The numbered cards.
        end_cards: How many cards end the turn when drawn. With none, the turn lasts until the deck
            is empty.
    """

    cards: tuple[ActivationCard, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(ActivationCard), least=1)
    )
    end_cards: int = attrs.field(default=1, kw_only=True, validator=Whole(0, MAX_COPIES))

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "cards")

    def odds(self, quality: Quality = "regular") -> Odds[int]:
        """Give the exact odds of how often a half squad acts in one turn, before its die is rolled.

        Args:
            quality: How good its troops are: "green", "regular" or "elite".

        Raises:
            OptionError: The quality is unknown.

        Examples:
            >>> activation_deck("look-sarge").odds()
            Odds({0: 1/3, 1: 1/3, 2: 1/3})
        """
        quality = _QUALITY_NAMES.option(quality)
        chances = []
        for number in range(1, 7):
            own = sum(card.copies for card in self.cards if card.activates(number, quality))
            chances += _before_the_end(own, self.end_cards)
        return merged((acts, chance / 6) for acts, chance in chances)

    def __len__(self) -> int:
        return sum(card.copies for card in self.cards) + self.end_cards

    def __repr__(self) -> str:
        return f"<ActivationDeck of {len(self)}>"


def _before_the_end(own: int, ends: int) -> list[tuple[int, Fraction]]:
    """Give the odds of how many of `own` cards come before the first of `ends`."""
    if not ends:
        return [(own, Fraction(1))]
    orders = comb(own + ends, ends)
    return [(n, Fraction(comb(own - n + ends - 1, ends - 1), orders)) for n in range(own + 1)]


def activation_pile(deck: ActivationDeck) -> Pile:
    """Give a deck as a pile, whose cards are indexes into `deck.cards`, and then the end card."""
    numbered = [card.name for card in deck.cards for _ in range(card.copies)]
    return Pile(numbered + [END] * deck.end_cards)


def precedence(half_squads: Iterable[int], qualities: Sequence[Quality]) -> list[int]:
    """Order half squads that act on one card: better troops first, and else as they are given."""
    return sorted(half_squads, key=lambda at: -_RANK[qualities[at]])


@attrs.frozen
class Turn:
    """The order of play for one turn, as `activate` rolled and drew it.

    Attributes:
        numbers: What each half squad rolled, by its name.
        cards: The names of the activation cards, in the order drawn.
        order: The half squads in the order in which they act. One may come several times, or never.
    """

    numbers: Mapping[str, int]
    cards: tuple[str, ...]
    order: tuple[str, ...]


def activate(
    half_squads: Mapping[str, Quality],
    *,
    deck: ActivationDeck | None = None,
    seed: int | None = None,
) -> Turn:
    """Roll a die for each half squad and draw one turn's activation cards, without a game.

    Args:
        half_squads: The quality of each half squad, by its name. Of those that act on one card,
            better troops go first, and equals go in the order given here.
        deck: The activation deck. By default, our stand-in of 25 cards.
        seed: A number that makes the same turn come again.

    Raises:
        OptionError: A name or a quality is not valid, or there are not 1 to 40 half squads.

    Examples:
        >>> activate({"Able": "elite", "Anton": "green"}, seed=1)
        Turn(numbers={'Able': 4, 'Anton': 5}, cards=('1', '3 regular', '4', 'end'), order=('Able',))
    """
    if not isinstance(half_squads, Mapping):
        raise OptionError(
            f'half_squads must be a mapping such as {{"Able": "elite"}}, not {quoted(half_squads)}'
        )
    validators.check_whole("the number of half squads", len(half_squads), 1, MAX_HALF_SQUADS)
    names = [validators.check_name("a half squad's name", name) for name in half_squads]
    qualities = [_QUALITY_NAMES.option(quality) for quality in half_squads.values()]
    deck = activation_deck() if deck is None else deck
    validators.check_type("deck", deck, ActivationDeck)
    rng = stream(settle_seed(seed), "activation")
    numbers = [int(D6.pick(rng.random())) for _ in names]
    ranked = precedence(range(len(names)), qualities)
    pile = activation_pile(deck)
    drawn: list[str] = []
    order: list[str] = []
    while pile:
        drawn.append(pile.pick(rng.random()))
        if drawn[-1] == END:
            break
        card = deck.cards[pile.take(drawn[-1])]
        order += [names[at] for at in ranked if card.activates(numbers[at], qualities[at])]
    return Turn(FrozenMap(zip(names, numbers, strict=True)), tuple(drawn), tuple(order))


_read = functools.partial(files.loads_card_list, ActivationDeck)
_SHIPPED = ShippedFiles(
    "surdu_skirmish", ("graded-activation", "look-sarge"), _read, kind="activation deck"
)


def activation_deck(name: str | None = None) -> ActivationDeck:
    """Give one of the shipped activation decks.

    Args:
        name: "graded-activation", the default, is our stand-in of 25 cards, on which better troops
            act more often. "look-sarge" is the 13 cards of Look, Sarge, No Charts, as a third party
            describes them.

    Raises:
        OptionError: No shipped deck has that name.
    """
    return _SHIPPED.load(name)


ACTIVATION_FILE = files.FileKind(
    name="surdu-activation",
    description="the activation deck of Surdu's skirmish",
    loads=_read,
    template=_SHIPPED.template,
    shape=ActivationDeck,
    to_csv=functools.partial(files.card_list_as_csv, ActivationDeck),
    option="activation_deck",
    examples=_SHIPPED.texts,
)
load_activation_deck, loads_activation_deck = files.loaders(
    __name__,
    "activation_deck",
    ActivationDeck,
    ACTIVATION_FILE,
    use="`Rules(activation_deck=...)` or `activate(deck=...)`",
)
