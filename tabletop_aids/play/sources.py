"""Speaking of a source of chance in a player's words."""

from collections.abc import Iterable

from tabletop_aids.errors import quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, join_words, normalize_name
from tabletop_aids.kernel.pending import Chance, Decision, Pending
from tabletop_aids.kernel.source import Source, SourceKind


def source_of(rules: AnyRules, name: str) -> Source:
    """Give what a ruleset declares about a source, which for a plain name is next to nothing."""
    for source in rules.sources:
        if source == name and isinstance(source, Source):
            return source
    return Source(name, "table" if name in rules.table_sources else None)


def source_kind(rules: AnyRules, name: str) -> SourceKind | None:
    """Say what a source is, or give `None` if the ruleset does not say."""
    return source_of(rules, name).kind


def spoken(source: str) -> str:
    return source.replace("_", " ")


def deck_name(source: str) -> str:
    """Name a source that is a deck, as in "front line deck"."""
    return f"{spoken(source).removesuffix('deck').strip()} deck".strip()


def outcome_lookup(rules: AnyRules, source: str, more: Iterable[str] = ()) -> Names[str]:
    """Look outcomes up among all that a source could ever give, and `more`."""
    names = {normalize_name(name): name for name in (*rules.outcome_names(source), *more)}.values()
    if source_kind(rules, source) == "deck":
        return _Cards(deck_name(source), zip(names, names, strict=True))
    return Names.of(f"{source} outcome", names)


class _Cards(Names[str]):
    def _unknown(self, text: str) -> str:
        return f"The {self.kind} has no card {quoted(text)}"


def waiting_for(rules: AnyRules, pending: Pending) -> str:
    """Say what a game waits for, as in "waiting for zhukov to draw from the russian deck"."""
    if isinstance(pending, Decision):
        return f"waiting for {join_words(pending.seats)} to move"
    if not isinstance(pending, Chance):
        return f"over: {pending}"
    source, seat = pending.source, pending.seat
    match source_kind(rules, source):
        case "toss":
            awaited = "the toss"
        case "die":
            awaited = f"{seat} to roll" if seat else "a roll"
        case "deck":
            awaited = f"{f'{seat} to draw' if seat else 'a card'} from the {deck_name(source)}"
        case _:
            awaited = f"the {spoken(source)} result{f' for {seat}' if seat else ''}"
    return f"waiting for {awaited}{f' ({pending.reason})' if pending.reason else ''}"


def question(rules: AnyRules, chance: Chance, only_deck: bool) -> str:
    """Ask for the card, die or report that is due, and say what it is for.

    With `only_deck`, the seat has no other deck to draw from, so this one need not be named.
    """
    source = source_of(rules, chance.source)
    asked = source.question or _usual_question(source, chance.seat, only_deck)
    if source.question and "{reason}" in asked:
        return asked.replace("{reason}", chance.reason)
    return f"{asked} ({chance.reason})" if chance.reason else asked


def _usual_question(source: Source, seat: str | None, only_deck: bool) -> str:
    match source.kind:
        case "toss":
            return "Who won the toss?"
        case "die":
            return f"What did {seat} roll?" if seat else "What was rolled?"
        case "table":
            return "What happened on the table?"
        case "deck" if seat is None:
            return f"Which card came from the {deck_name(source)}?"
        case "deck" if only_deck or source == seat:
            return f"Which card did {seat} draw?"
        case "deck":
            return f"Which card did {seat} draw from the {deck_name(source)}?"
    return f"What is the {spoken(source)} result{f' for {seat}' if seat else ''}?"


def origin(rules: AnyRules, source: str, seat: str | None) -> str:
    """Say where an outcome came from, as in "drawn by zhukov from the russian deck"."""
    match source_kind(rules, source):
        case "toss":
            return "won the toss"
        case "die":
            return f"rolled by {seat}" if seat else "rolled"
        case "deck" if seat == source:
            return f"drawn by {seat}"
        case "deck":
            return f"{f'drawn by {seat} ' if seat else ''}from the {deck_name(source)}"
    return f"{spoken(source)} for {seat}" if seat else spoken(source)


def source_name(rules: AnyRules, source: str) -> str:
    """Name any source in a sentence, as in "the axis deck" or "the die"."""
    return f"the {deck_name(source) if source_kind(rules, source) == 'deck' else spoken(source)}"
