"""Finding the numbers of copies that `balance` may change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_aids.analysis.card_lists import HOW_TO_DECLARE, CardList, card_list_at, card_lists
from tabletop_aids.analysis.nested_options import OptionPath, find_option, value_at
from tabletop_aids.analysis.simulation.draws import SourceCard
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words


class Slot(NamedTuple):
    """A number of `copies` that may change, and the draws that give its card."""

    deck: str
    card: str
    path: OptionPath
    copies: int
    drawn_as: tuple[SourceCard, ...] = ()


def find_slots(rules: AnyRules, only: str | Iterable[str] | None) -> list[Slot]:
    """List the slots of the decks that the rules declare, or else those that `only` names."""
    sources = card_lists(rules)
    decks = {deck.path: deck for deck in sources.values()}
    slots = [slot for deck in decks.values() for slot in _slots_of(deck, sources)]
    if only is not None:
        names = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
        if not names:
            raise OptionError("only must name at least one deck or card")
        slots = list({s.path: s for name in names for s in _named(rules, name, slots)}.values())
    if not slots:
        raise OptionError(
            f"{rules.name} has no numbers of copies to change. {HOW_TO_DECLARE}. To change "
            "another option that is a whole number, name it with only= or --only"
        )
    return slots


def _slots_of(deck: CardList, sources: Mapping[str, CardList]) -> list[Slot]:
    own = [source for source, each in sources.items() if each == deck]
    return [
        Slot(deck.path[-1], card, deck.path_of(card), copies, tuple((each, card) for each in own))
        for card, copies in deck.copies.items()
    ]


def _named(rules: AnyRules, name: Any, slots: Sequence[Slot]) -> list[Slot]:
    path = find_option(rules, name)
    if inside := [slot for slot in slots if slot.path[: len(path)] == path]:
        return inside
    if type(value := value_at(rules, path)) is int:
        return [Slot(path[-2] if len(path) > 1 else "", path[-1], path, value)]
    if listed := card_list_at(rules, path):
        return _slots_of(listed, {})
    decks = join_words(dict.fromkeys(slot.deck for slot in slots))
    advice = f"; the decks are {decks}" if slots else f". {HOW_TO_DECLARE}"
    raise OptionError(f"{quoted(name)} holds no numbers of copies{advice}")
