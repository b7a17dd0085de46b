"""Comparing both sides' secret choices of Strategy decks and Operations cards."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Literal, TypeAlias

import attrs

from tabletop_aids.display import Facts, Panel, Printed, Table, Text
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.validators import as_tuple, check_type, check_whole
from tabletop_aids.meeting_engagement_builder.scenario import card_names, deck_names

DECKS_EACH = 2
REMOVALS = 3
WISHES = 2

Priorities: TypeAlias = Sequence[str] | Mapping[str, int]
Result: TypeAlias = Literal["taken", "shared", "removed", "gone", "full"]

SIDES = ("the Americans", "the Germans")
_DECK_RESULTS = {
    "taken": "{side} receive {deck}",
    "shared": "{side} receive {deck}",
    "gone": "{side} wrote {deck}, which is already taken",
    "full": "{side} wrote {deck}, but have their two decks",
}


@attrs.frozen
class DraftStep:
    """The Strategy decks to which the two sides gave one priority, and what became of them.

    A result is "taken" if the side received the deck. If both sides chose the same deck, it is
    "removed", or "shared" under the optional rule. It is "gone" if the deck had already been taken,
    and "full" if the side already had two decks.

    Attributes:
        number: The priority, from 6, the highest, down to 1.
        american: The deck that the Americans gave this priority.
        american_result: What became of the Americans' choice.
        german: The deck that the Germans gave this priority.
        german_result: What became of the Germans' choice.
    """

    number: int
    american: str
    american_result: Result
    german: str
    german_result: Result

    def __str__(self) -> str:
        if self.american_result == "removed":
            return f"Both sides wrote {self.american}, so it is removed from the game."
        if self.american_result == self.german_result == "shared":
            return f"Both sides wrote {self.american}, so they share it."
        written = (self.american, self.german), (self.american_result, self.german_result)
        told = zip(SIDES, *written, strict=True)
        return sentence("; ".join(_DECK_RESULTS[r].format(side=s, deck=d) for s, d, r in told))


@attrs.frozen
class DeckDraft(Printed):
    """Who receives which Strategy decks, and how that came about.

    Attributes:
        american: The decks that the Americans receive, two at most.
        german: The decks that the Germans receive, two at most.
        removed: The decks that left the game because both sides gave them the same priority.
        steps: Each priority that was compared, the highest first.
    """

    american: tuple[str, ...]
    german: tuple[str, ...]
    removed: tuple[str, ...]
    steps: tuple[DraftStep, ...] = attrs.field(repr=False)

    def panel(self) -> Panel:
        """Describe the draft, step by step."""
        rows = tuple((str(step.number), str(step)) for step in self.steps)
        end = "No numbers are left, so a side with fewer than two decks gets no more."
        if len(self.american) == len(self.german) == DECKS_EACH:
            end = "Both sides have two decks, so the draft ends."
        steps = Table(("Priority", "What happens"), rows)
        return Panel("Strategy decks", (steps, Text(end), shares(self)))


def ranked(decks: Priorities) -> tuple[str, ...]:
    """Check a side's priorities, and give its six decks, the highest first."""
    names = deck_names()
    written = tuple(decks) if isinstance(decks, Mapping) else _as_list("decks", decks)
    found = _once_each("decks", [names[deck] for deck in written])
    if missing := [deck for deck in names if deck not in found]:
        raise OptionError(
            f"all {len(names)} decks must be ranked, but the list leaves out {join_words(missing)}"
        )
    if not isinstance(decks, Mapping):
        return found
    numbers = [check_whole(f"the number of {deck}", decks[deck], 1, len(names)) for deck in decks]
    by_number = dict(zip(_once_each("decks", numbers), found, strict=True))
    return tuple(by_number[number] for number in sorted(by_number, reverse=True))


def draft_decks(american: Priorities, german: Priorities, share: bool = False) -> DeckDraft:
    """Compare both sides' priorities, and deal out the Strategy decks.

    The priorities are compared from the highest down, until each side has two decks or no
    priorities are left.

    Args:
        american: All six decks, as a list with the highest priority first, or as a mapping from
            each deck to its priority, where 6 is the highest.
        german: The German priorities, given in the same way.
        share: Whether a deck that both sides gave the same priority is shared, which is the
            source's optional rule. By default it is removed from the game.

    Raises:
        NotationError: There is no deck of that name.
        OptionError: A side leaves out a deck, or uses a deck or a priority twice.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> others = ["Artillery 1", "Supply 1", "Morale 1", "Ground Support 1", "Artillery 2"]
        >>> meeting.draft_decks(["Command 1", *others], ["Command 1", *reversed(others)])
        DeckDraft(american=('Artillery 1', 'Supply 1'), german=('Artillery 2', 'Ground Support 1'),
                  removed=('Command 1',))
    """
    return compare_decks(ranked(american), ranked(german), check_type("share", share, bool))


def compare_decks(american: Sequence[str], german: Sequence[str], share: bool) -> DeckDraft:
    """Deal the decks by priorities that are known to be sound."""
    held: tuple[list[str], list[str]] = ([], [])
    steps = []
    for place, written in enumerate(zip(american, german, strict=True)):
        if all(len(decks) == DECKS_EACH for decks in held):
            break
        clash, gone = written[0] == written[1], held[0] + held[1]
        results: list[Result] = []
        for deck, decks in zip(written, held, strict=True):
            if clash and not share:
                results.append("removed")
            elif len(decks) == DECKS_EACH:
                results.append("full")
            elif deck in gone:
                results.append("gone")
            else:
                results.append("shared" if clash else "taken")
                decks.append(deck)
        number = len(american) - place
        steps.append(DraftStep(number, written[0], results[0], written[1], results[1]))
    removed = tuple(step.american for step in steps if step.american_result == "removed")
    return DeckDraft(tuple(held[0]), tuple(held[1]), removed, tuple(steps))


def _cards(cards: Iterable[str | int]) -> tuple[str, ...]:
    written = _as_list("Operations cards", cards)
    return tuple(card_names()[quoted(card) if type(card) is int else card] for card in written)


@attrs.frozen(kw_only=True)
class Operations:
    """One side's secret choice of Operations cards. Give each card by its name or its number.

    Attributes:
        remove: The three cards that neither side may have.
        want: The cards that this side asks for. `want` and `give` name two cards between them.
        give: The cards that this side chooses for its opponent.

    Raises:
        NotationError: There is no card of that name or number.
        OptionError: There are too many or too few cards, or one is repeated among the removals or
            among the wishes.
    """

    remove: tuple[str, ...] = attrs.field(converter=_cards)
    want: tuple[str, ...] = attrs.field(default=(), converter=_cards)
    give: tuple[str, ...] = attrs.field(default=(), converter=_cards)

    def __attrs_post_init__(self) -> None:
        for what, cards, due in (
            ("remove", self.remove, REMOVALS),
            ("want and give", self.want + self.give, WISHES),
        ):
            if len(_once_each(what, cards)) != due:
                raise OptionError(f"{what} must name {due} cards, not {len(cards)}")


@attrs.frozen
class OperationsDraft(Printed):
    """Who receives which Operations cards.

    Attributes:
        american: The cards that the Americans receive, including the shared ones.
        german: The cards that the Germans receive, including the shared ones.
        shared: The cards that both sides receive.
        removed: The cards that either side removed from the game.
    """

    american: tuple[str, ...]
    german: tuple[str, ...]
    shared: tuple[str, ...]
    removed: tuple[str, ...]

    def panel(self) -> Panel:
        """Describe who gets what."""
        return Panel("Operations cards", (shares(self),))


def draft_operations(american: Operations, german: Operations) -> OperationsDraft:
    """Compare both sides' choices, and deal out the cards, in the order of their numbers.

    Nobody receives a card that either side removed. Any other card that both sides wrote down to
    want or give is shared.

    Args:
        american: The American side's choices.
        german: The German side's choices.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> american = meeting.Operations(remove=[1, 2, 3], want=["Tank Ace", "Lay Smoke"])
        >>> german = meeting.Operations(remove=["Tank Ace", 4, 5], want=["Lay Smoke", "Camouflage"])
        >>> draft = meeting.draft_operations(american, german)
        >>> draft.american, draft.german
        (('Lay Smoke',), ('Lay Smoke', 'Camouflage'))
    """
    check_type("american", american, Operations)
    check_type("german", german, Operations)
    removed = {*american.remove, *german.remove}
    both = {*american.want, *american.give} & {*german.want, *german.give}
    lots = (
        {*american.want, *german.give, *both} - removed,
        {*german.want, *american.give, *both} - removed,
        both - removed,
        removed,
    )
    return OperationsDraft(*(tuple(filter(cards.__contains__, card_names())) for cards in lots))


def shares(draft: DeckDraft | OperationsDraft) -> Facts:
    """List what each side receives, and what was removed."""
    lots = {"American": draft.american, "German": draft.german, "Removed": draft.removed}
    return Facts(tuple((label, join_words(names)) for label, names in lots.items()))


def sentence(text: str) -> str:
    """Give a clause a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def _as_list(what: str, values: Iterable[Any]) -> tuple[Any, ...]:
    found = as_tuple(values)
    if isinstance(values, Set) or not isinstance(found, tuple):  # a set has no order
        raise OptionError(f"{what} must be a list, not {quoted(values)}")
    return found


def _once_each(what: str, values: Sequence[Any]) -> tuple[Any, ...]:
    for index, value in enumerate(values):
        if value in values[:index]:
            raise OptionError(f"{what} must not have {value} twice")
    return tuple(values)
