"""The options, their checks, and the look-up tables worked out from them."""

import functools

import attrs

from tabletop_aids.ainsworth_ww2 import scenario_files
from tabletop_aids.ainsworth_ww2.cards import SEATS, CombatCard
from tabletop_aids.ainsworth_ww2.scenario_files import Scenario, check_strike_count
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, is_a


@attrs.frozen(kw_only=True)
class Options:
    """The fields of `Rules`, and the checks of their values."""

    scenario: Scenario = attrs.field(factory=scenario_files.scenario, validator=is_a(Scenario))
    defeat_ends_command: bool = attrs.field(default=True, validator=is_a(bool))
    spotted_score: bool = attrs.field(default=True, validator=is_a(bool))
    turn_limit: int = attrs.field(default=200, validator=Whole(1, MAX_TURNS))

    def __attrs_post_init__(self) -> None:
        chosen = self.scenario
        check_strike_count(chosen.decks, chosen.target, spotted_score=self.spotted_score)


class Lookups:
    """The options and the card data in the forms that are quickest to play from.

    The tables are indexed first by the seat, and then by the card's place in its deck.
    """

    def __init__(self, options: Options, rules: AnyRules) -> None:
        self.options, self.rules = options, rules
        self.cards = options.scenario.decks
        self.decks = {
            seat: Pile({card.name: card.copies for card in deck})
            for seat, deck in self.cards.items()
        }
        # A command card's attack is 0, which matches no defence number.
        self.attacks = {
            seat: [card.attack if isinstance(card, CombatCard) else 0 for card in deck]
            for seat, deck in self.cards.items()
        }
        self.side_names = {seat: options.scenario.side_name(seat) for seat in SEATS}
        self.names = {seat: Names.of("card", deck.names) for seat, deck in self.decks.items()}
        # Both sides may use a name, and spell it differently.
        spellings = {normalize_name(name): name for seat in SEATS for name in self.names[seat]}
        self.all_names = Names.of("card", spellings.values())

    @functools.cached_property
    def may_score_less(self) -> bool:
        """Whether the strikes stay within their limit, however many cards the table holds."""
        try:
            check_strike_count(self.options.scenario.decks, 0, spotted_score=False)
        except OptionError:
            return False
        return True
