"""Saying where a refused card is, which is how people find an earlier slip."""

from collections.abc import Sequence

from tabletop_aids.kernel.contract import AnyRules, AnyState
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pile import IN_DISCARDS
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.play.steps import Step, StepNote


def whereabouts(
    rules: AnyRules,
    state: AnyState,
    past: Sequence[tuple[Step, StepNote]],
    viewer: str | None,
    source: str,
    card: str,
) -> str | None:
    """Say where a card of `source` is, as far as `viewer` may know, or give `None`."""
    hands = [h for h in state.hands_held() or () if h.source == source and card in h.pile.index]
    facts = [
        f"is in {hand.seat}'s hand"
        for hand in hands
        if hand.seat == viewer and hand.pile.index[card] in hand.cards
    ]
    place = state.locate(source, card)
    # A card of a hand that is in no open place may have been reshuffled since it was last seen.
    if place or not hands or hands[0].pile.index[card] in hands[0].pile.discards:
        holders = {hand.seat for hand in hands}
        for step, note in reversed(past):
            if note.is_seen_by(None) and (
                event := _what_happened(rules, step, source, card, holders)
            ):
                facts.append(f"{event} on turn {note.turn}" if note.turn else f"{event} in set-up")
                break
    just_discarded = place == IN_DISCARDS and facts and facts[-1].startswith("was discarded")
    if place and not just_discarded:
        facts.append(f"is {place}")
    return f"{card} {join_words(facts)}" if facts else None


def _what_happened(
    rules: AnyRules, step: Step, source: str, card: str, holders: set[str]
) -> str | None:
    if step.kind is not None:
        return None
    if step.source is not None:
        return "came up" if (step.source, step.text) == (source, card) else None
    if step.seat not in holders or card not in rules.cards_shown(
        action := read_listed(rules, step.text)
    ):
        return None
    return "was discarded" if rules.parts(action)[0] == "discard" else f"was played by {step.seat}"
