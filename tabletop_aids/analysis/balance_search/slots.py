"""Finding the numbers that `balance` may change."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_aids.analysis.card_lists import HOW_TO_DECLARE, CardList, card_list_at, card_lists
from tabletop_aids.analysis.nested_options import OptionPath, find_option, options_in, value_at
from tabletop_aids.analysis.simulation.draws import SourceCard
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words


class Slot(NamedTuple):
    """A number that may change, with its `value` in the draft and the draws that give its card."""

    deck: str
    card: str
    path: OptionPath
    value: int
    drawn_as: tuple[SourceCard, ...] = ()
    field: str = "copies"
    counts_towards: OptionPath | None = None  # the deck whose size it is a part of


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
    slots = []
    for card, copies in deck.copies.items():
        path, drawn_as = deck.path_of(card), tuple((source, card) for source in own)
        slots.append(Slot(deck.path[-1], card, path, copies, drawn_as, counts_towards=deck.path))
    return slots


def _named(rules: AnyRules, name: Any, slots: Sequence[Slot]) -> list[Slot]:
    path = find_option(rules, name)
    if inside := [slot for slot in slots if slot.path[: len(path)] == path]:
        return inside
    if type(value := value_at(rules, path)) is int:
        return [_number_at(rules, path, slots)]
    if isinstance(value, tuple | list) and set(map(type, value)) == {int}:
        return [_number_at(rules, (*path, place), slots) for place in options_in(value)]
    if listed := card_list_at(rules, path):
        return _slots_of(listed, {})
    decks = join_words(dict.fromkeys(slot.deck for slot in slots))
    advice = f"; the decks are {decks}" if slots else f". {HOW_TO_DECLARE}"
    raise OptionError(f"{quoted(name)} holds no numbers of copies{advice}")


def _number_at(rules: AnyRules, path: OptionPath, slots: Sequence[Slot]) -> Slot:
    """Give the slot of a card's own number, or else of an option."""
    value = value_at(rules, path)
    for slot in slots:
        card = (*(slot.counts_towards or ()), slot.card)
        if path[: len(card)] == card:
            return Slot(slot.deck, slot.card, path, value, field=" ".join(path[len(card) :]))
    return Slot(path[-2] if len(path) > 1 else "", path[-1], path, value, field="value")


def check_swaps(slots: Sequence[Slot], max_changes: int) -> None:
    """Refuse to search if every change would alter the size of a deck."""
    decks: dict[OptionPath | None, list[int]] = {}
    for slot in slots:
        decks.setdefault(slot.counts_towards, []).append(slot.value)
    can_swap = max_changes > 1 and any(1 < len(each) < sum(each) for each in decks.values())
    if None not in decks and not can_swap:
        raise OptionError(
            "no copies can be swapped: to keep its size, two cards of one deck must be allowed to "
            "change, and one of them must have a copy to spare"
        )
