"""Opening both sides' forms: checking the armies, and explaining each step of both drafts."""

from collections.abc import Iterator
from typing import Any

import attrs

from tabletop_aids.display import Panel, Printed, Table, Text
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.meeting_engagement_builder.pregame import drafts
from tabletop_aids.meeting_engagement_builder.pregame.drafts import Operations
from tabletop_aids.meeting_engagement_builder.pregame.forms import Form
from tabletop_aids.meeting_engagement_builder.scenario import card_names
from tabletop_aids.rosters.check import RosterCheck


@attrs.frozen
class Reveal(Printed):
    """The whole pregame: both armies' checks at `points`, and both drafts with their steps."""

    points: int
    american: RosterCheck
    german: RosterCheck
    decks: drafts.DeckDraft
    operations: drafts.OperationsDraft
    explanations: tuple[Panel, ...] = attrs.field(repr=False)

    @property
    def ok(self) -> bool:
        """Whether both armies are legal."""
        return self.american.ok and self.german.ok

    def panel(self) -> Panel:
        """Describe the armies, then the drafts, then whether the game can begin."""
        armies = (self.american, self.german)
        budget = pluralize(self.points, "Build Point")
        verdicts = [
            Text(f"The {army.faction.title()} army is illegal at {budget}.", "warning")
            for army in armies
            if not army.ok
        ] or [Text(f"Both armies are legal at {budget}.", "strong")]
        parts = (*(army.panel() for army in armies), *self.explanations)
        return Panel("", (*parts, Panel("Result", tuple(verdicts))))

    def to_data(self) -> dict[str, Any]:
        """Give the shape that `roster reveal --json` prints."""
        names = ("ok", "points", "american", "german", "decks", "operations")
        return {name: getattr(self, name) for name in names}


def reveal(first: Form, second: Form, points: int, *, free_bases: int, share: bool) -> Reveal:
    """Check both armies and run both drafts. The forms may come in either order."""
    american, german = by_nation(first, second)
    decks = drafts.draft_decks(american.decks, german.decks, share)
    operations = drafts.draft_operations(american.operations, german.operations)
    checks = [form.roster.check(points, free_bases=free_bases) for form in (american, german)]
    explanations = decks.panel(), explain_operations(american.operations, german.operations)
    return Reveal(points, checks[0], checks[1], decks, operations, explanations)


def by_nation(first: Form, second: Form) -> tuple[Form, Form]:
    """Give the American forms and then the German ones."""
    if first.roster.nation == second.roster.nation:
        raise OptionError(
            f"both forms are {first.roster.nation.title()}; give one American and one German"
        )
    return (first, second) if first.roster.nation == "american" else (second, first)


def explain_operations(american: Operations, german: Operations) -> Panel:
    """Tell the draft of Operations cards: the removals, and then what came of each wish."""
    draft = drafts.draft_operations(american, german)
    forms = dict(zip(drafts.SIDES, (american, german), strict=True))
    removals = [f"{side} remove {join_words(form.remove)}" for side, form in forms.items()]
    rows = tuple(
        (card, drafts.sentence(f"{' and '.join(wishes)}, {_fate_of(card, draft)}"))
        for card in card_names()
        if (wishes := list(_wishes_for(card, forms)))
    )
    texts = (Text(drafts.sentence(removal)) for removal in removals)
    steps = Table(("Card", "What happens"), rows)
    return Panel("Operations cards", (*texts, steps, drafts.shares(draft)))


def _wishes_for(card: str, forms: dict[str, Operations]) -> Iterator[str]:
    for side, form in forms.items():
        if card in form.want:
            yield f"{side} want it"
        elif card in form.give:
            yield f"{side} give it away"


def _fate_of(card: str, draft: drafts.OperationsDraft) -> str:
    if card in draft.removed:
        return "but it is removed, so nobody receives it"
    if card in draft.shared:
        return "so both sides share it"
    return f"so {drafts.SIDES[0] if card in draft.american else drafts.SIDES[1]} receive it"
