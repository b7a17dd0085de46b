"""The game's fixed words, its deck, and the charts on which a card's result is read."""

import functools
import itertools
from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import attrs

from tabletop_aids import files, kit
from tabletop_aids.combat_cards_scenario.map.board import MAX_DISTANCE
from tabletop_aids.display import CardFace
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.names import Names, join_words, pluralize
from tabletop_aids.kernel.validators import Whole, as_tuple, each, is_a, is_name, one_of

SUBPACKAGE = "combat_cards_scenario"

Seat: TypeAlias = Literal["blue", "red"]
UnitAction: TypeAlias = Literal[
    "Cautious Move", "Rapid Move", "Assault", "Open Fire", "Recover", "Dig In", "Conceal"
]
Situation: TypeAlias = Literal["Issue Orders", "Reconnaissance", "Opportunity Fire"]
Deed: TypeAlias = Literal[UnitAction, Situation]
"""What a card can have a unit do: its action, or its situation."""
Band: TypeAlias = Literal["very short", "short", "medium", "long", "very long"]
Level: TypeAlias = Literal["very light", "light", "moderate", "heavy", "very heavy"]
Amendment: TypeAlias = Literal[
    "commands", "discarding", "squares", "scouts", "big_guns", "house_to_house", "cavalry"
]
Phase: TypeAlias = Literal[
    "set_up", "actions", "move", "face", "target", "react", "combat", "refill"
]

SEATS: tuple[str, ...] = get_args(Seat)
SUITS = {"blue": 1, "red": 0}
UNIT_ACTIONS: tuple[UnitAction, ...] = get_args(UnitAction)
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
MOVES: tuple[UnitAction, ...] = ("Cautious Move", "Rapid Move", "Assault")
DEEDS: Names[Deed] = Names("action", {deed: deed for deed in get_args(Deed)})
BANDS: tuple[Band, ...] = get_args(Band)
AMENDMENTS: tuple[Amendment, ...] = get_args(Amendment)

MAX_LEVEL = 20
MAX_POINTS = 1000
USUAL_POINTS = 36

_LEVELS = Names("level", {name: level for level, name in enumerate(get_args(Level), 1)})


def check_level(what: str, value: int | str) -> int:
    """Give a level as a number. It may be named, from "very light" (1) to "very heavy" (5)."""
    if isinstance(value, str):
        return _LEVELS.option(value)
    return validators.check_whole(what, value, 0, MAX_LEVEL)


def amendment_names(amendments: Sequence[str]) -> str:
    """Name some amendments as a player would write them."""
    return join_words(name.replace("_to_", "-to-").replace("_", " ") for name in amendments)


# The deck


@attrs.frozen
class Card(kit.Card):
    """A card of the base game. Each time that it is used, only one of its three parts counts.

    Attributes:
        action: What a unit does when the card is played on it.
        situation: What a unit does when the card is used for its situation. Here and in `action`,
            `None` stands for one that our battle does not have.
        result: The result in the charts that is read when the card is drawn for an attack.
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


@functools.cache
def shipped_cards() -> Cards:
    return loads_cards(files.shipped_text(SUBPACKAGE, "cards.yaml"))


CARDS_FILE = kit.CardFile(
    Cards,
    functools.partial(files.shipped_text, SUBPACKAGE, "cards.yaml"),
    name="combat-cards-deck",
    description="the deck of Combat Cards",
)
load_cards, loads_cards = files.loaders(__name__, "cards", Cards, CARDS_FILE)


# The charts

MAX_RESULTS = 20

_BAND = one_of(*BANDS)
_STEPS = Whole(-MAX_RESULTS, MAX_RESULTS)


@attrs.frozen(kw_only=True)
class Distances:
    """The base game's distances, each as a band from "very short" to "very long".

    Attributes:
        cautious_move: How far a Cautious Move goes.
        rapid_move: How far a Rapid Move goes.
        assault: How far a unit may move in an Assault, before it fights.
        issue_orders: How far a leader's orders carry.
        concealment: The greatest distance from which a concealed unit can be shot at.
    """

    cautious_move: Band = attrs.field(validator=_BAND)
    rapid_move: Band = attrs.field(validator=_BAND)
    assault: Band = attrs.field(validator=_BAND)
    issue_orders: Band = attrs.field(validator=_BAND)
    concealment: Band = attrs.field(validator=_BAND)


@attrs.frozen(kw_only=True)
class Modifiers:
    """How many steps each circumstance moves a combat result. Positive is worse for the target.

    Attributes:
        outmatched: For an attack whose level is no greater than the target's protection.
        rear: For a shot that comes from the 90 degrees behind the target.
        cover: For a shot at a unit in woods or a building.
        dug_in: For a shot at a unit that is dug in.
        shaken: For any attack on a shaken unit.
        spotted: For any attack on a unit that Reconnaissance has spotted this turn.
    """

    outmatched: int = attrs.field(validator=_STEPS)
    rear: int = attrs.field(validator=_STEPS)
    cover: int = attrs.field(validator=_STEPS)
    dug_in: int = attrs.field(validator=_STEPS)
    shaken: int = attrs.field(validator=_STEPS)
    spotted: int = attrs.field(validator=_STEPS)


@attrs.frozen
class Result:
    """A combat result, and what it does to the target.

    Attributes:
        name: What the cards call the result.
        shaken: Whether the target becomes shaken, so that it can only Recover.
        fall_back: How far the target moves away from the attacker, if it does.
        eliminated: Whether the target is taken off the table.
    """

    name: str = attrs.field(validator=is_name)
    shaken: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))
    fall_back: Band | None = attrs.field(default=None, kw_only=True, validator=one_of(*BANDS, None))
    eliminated: bool = attrs.field(default=False, kw_only=True, validator=is_a(bool))


@attrs.frozen(kw_only=True, repr=False)
class Charts:
    """The base game's distances, combat modifiers and results.

    Attributes:
        bands: The number of squares in each of the five distances, from very short to very long.
        distances: Which of those bands each move and each situation uses.
        modifiers: How far each circumstance moves a combat result.
        results: The combat results, from the mildest for the target to the worst.
    """

    bands: tuple[int, ...] = attrs.field(
        converter=as_tuple,
        validator=each(Whole(1, MAX_DISTANCE), least=len(BANDS), most=len(BANDS)),
    )
    distances: Distances = attrs.field(validator=is_a(Distances))
    modifiers: Modifiers = attrs.field(validator=is_a(Modifiers))
    results: tuple[Result, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(Result), least=1, most=MAX_RESULTS)
    )

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, "results")
        if any(near > far for near, far in itertools.pairwise(self.bands)):
            message = "each band must be at least as long as the one before it"
            raise files.InvalidAt(message, at="bands")

    def squares(self, band: Band) -> int:
        """Give the number of squares in a distance band.

        Args:
            band: "very short", "short", "medium", "long" or "very long".
        """
        return self.bands[BANDS.index(band)]

    def __repr__(self) -> str:
        return f"<Charts with the results {join_words(result.name for result in self.results)}>"


def move_lengths(charts: Charts) -> dict[Deed, int]:
    return {
        "Cautious Move": charts.squares(charts.distances.cautious_move),
        "Rapid Move": charts.squares(charts.distances.rapid_move),
        "Assault": charts.squares(charts.distances.assault),
    }


@functools.cache
def shipped_charts() -> Charts:
    return loads_charts(files.shipped_text(SUBPACKAGE, "charts.yaml"))


CHARTS_FILE = files.FileKind(
    name="combat-cards-charts",
    description="the distances, modifiers and result table of Combat Cards",
    loads=functools.partial(files.loads, Charts),
    template=functools.partial(files.shipped_text, SUBPACKAGE, "charts.yaml"),
    shape=Charts,
    option="charts",
)
load_charts, loads_charts = files.loaders(__name__, "charts", Charts, CHARTS_FILE)
