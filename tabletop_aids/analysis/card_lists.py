"""The lists of cards that a ruleset declares for its decks."""

import attrs

from tabletop_aids.analysis.nested_options import OptionPath, find_option, parts_of, value_at
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.source import Source

HOW_TO_DECLARE = (
    "Name the option that holds each deck's cards in the rules' `sources`, as in "
    'ta.Source("cargo", "deck", cards="cards.cargo")'
)


@attrs.frozen
class CardList:
    """An option that lists cards: each card's number of `copies`, and the path to that number."""

    path: OptionPath
    copies: dict[str, int]
    has_fields: bool  # as opposed to a mapping of names to copies

    def path_of(self, card: str) -> OptionPath:
        return (*self.path, card, "copies") if self.has_fields else (*self.path, card)


def card_list_at(rules: AnyRules, path: OptionPath) -> CardList | None:
    """Read an option as a list of cards, or give `None` if it holds no numbers of copies."""
    parts = parts_of(value_at(rules, path))
    copies = {card: parts_of(part).get("copies") for card, part in parts.items()}
    if counted := {card: count for card, count in copies.items() if type(count) is int}:
        return CardList(path, counted, has_fields=True)
    if parts and all(type(part) is int for part in parts.values()):
        return CardList(path, parts, has_fields=False)
    return None


def card_lists(rules: AnyRules) -> dict[str, CardList]:
    """Give the list of cards of each source that names one. Two sources may share a list."""
    found = {}
    for source in rules.sources:
        if isinstance(source, Source) and source.cards:
            if (cards := card_list_at(rules, find_option(rules, source.cards))) is None:
                raise OptionError(
                    f"the deck {quoted(source.name)} takes its cards from {quoted(source.cards)}, "
                    "which must list cards with a field `copies`, or map card names to copies"
                )
            found[source.name] = cards
    return found
