"""What the choices, the cards and the ending mean, in a player's words."""

from collections.abc import Sequence

from tabletop_aids.battle_of_berlin.options import Lookups, Options
from tabletop_aids.battle_of_berlin.view import View
from tabletop_aids.kernel.names import join_words, pluralize

_VERBS = {
    "capture": "Pay cards from your hand, whose forces add up to more than the German card's.",
    "discard": "Give up a card, because you hold more than your hand limit.",
    "play": "Play a card that lets you draw more cards.",
    "pass": "End your turn. You keep the cards in your hand.",
}


def goal(options: Options) -> str:
    stages = ((options.front_goal, "Front Line card"), (options.city_goal, "City Defense card"))
    steps = [pluralize(count, noun) for count, noun in stages if count]
    steps.append(join_words(card.name for card in options.cards.objectives))
    return f"Be the first to capture {', then '.join(steps)}."


def describe_choice(lookups: Lookups, view: View, parts: Sequence[str]) -> str | None:
    verb, name, *paid = (*parts, "") if len(parts) == 1 else parts
    card = lookups.russian.get(name)
    if verb == "capture" and name in lookups.needed:
        total = sum(lookups.russian[each].force or 0 for each in paid if each in lookups.russian)
        needed = view.needed(lookups.german[name])
        if paid and total < needed:
            return f"A force of {total} is not yet enough for {name}, which needs {needed}."
        pays = f"Pay a force of {total}" if paid else "Pay cards from your hand"
        return f"{pays} to capture {name}, which needs {needed}."
    if verb == "play" and card and card.draw:
        return f"Draw {pluralize(card.draw, 'more card')}. This costs nothing else."
    if verb == "discard" and card:
        worth = f"has a force of {card.force}" if card.force else "would draw more cards"
        return f"Give up {name}, which {worth}."
    return _VERBS.get(verb)


def describe_part(lookups: Lookups, view: View, name: str) -> str | None:
    if name in lookups.needed:
        needed = view.needed(lookups.german[name])
        return f"{name} is a German card. To capture it, pay a force of {needed} or more."
    if card := lookups.russian.get(name):
        use = f"adds {card.force} to a payment for a capture" if card.force else "is played to draw"
        return f"{name} {use}. {card.face().note}".strip()
    return None


def describe_ending(view: View, reason: str, winners: Sequence[str]) -> str | None:
    if reason == "reichstag":
        return f"{winners[0]} wins: he has captured {view.objectives[-1].name}."
    return "Nobody wins: the last turn is over." if reason == "turn-limit" else None
