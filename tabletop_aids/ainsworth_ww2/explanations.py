"""The game in a player's words: the prompt, each choice and card, the cautions and the ending."""

from collections.abc import Sequence

from tabletop_aids.ainsworth_ww2.actions import DISCARD, SPOT, Action, Hit
from tabletop_aids.ainsworth_ww2.cards import CombatCard, combat_cards
from tabletop_aids.ainsworth_ww2.scenario_files import Decks
from tabletop_aids.ainsworth_ww2.sides import by_name, draw_chance, find
from tabletop_aids.ainsworth_ww2.view import Player, View
from tabletop_aids.kernel.names import alternatives, join_words, pluralize
from tabletop_aids.kernel.odds import show_chance

_MEANINGS = {
    "draw": "Turn up your next card: a unit to place for points, or a command to attack with.",
    "place": "The card scores {points} while it is on the table. The enemy defeats it "
    "by matching all three of its boxed numbers.",
    "discard": "The card scores nothing and is safe. It comes back when your deck is reshuffled.",
    "attack": "Draw from your deck. The card can hit if its attack number matches an open boxed "
    "number on an enemy card. Three hits defeat that card.",
    "spot": "Draw from the enemy's deck. A unit goes on their table as a target, and {scores}. "
    "A command card ends your turn.",
    "stop": "End your turn, and give up the draws that are left.",
    "hit": "Cover a matching boxed number on an enemy card. The third hit defeats that card.",
    "strike": "Instead of drawing, spend three of your placed cards whose attacks match an enemy "
    "card's three boxed numbers. It is defeated, and your three are discarded and stop scoring.",
}


def decision(view: View, actions: Sequence[Action]) -> str:
    if view.phase == "start":
        return f"Draw a card{', or spend three placed cards to strike' * (len(actions) > 1)}."
    if (card := view.drawn) is None:
        left = f"{view.commands[-1].name} has {pluralize(view.draws_left, 'draw')} left."
        return f"{left} {alternatives([str(action) for action in actions])}"
    if view.phase == "place":
        score = view.player(view.active).score_of(card)
        return f"You drew {card.name}. Place it to score {score}, or discard it."
    return f"You drew {card.name}. Hit an enemy card on an open {card.attack}, or discard it."


def choice(view: View, parts: Sequence[str]) -> str | None:
    """Say what a move does, or the first parts of one."""
    verb, *names = parts
    own, enemy = ({str(n): p for n, p in by_name(side.placed).items()} for side in view.sides())
    if names and (target := enemy.get(names[0])):
        defeat = f"{names[0]} is defeated, and the enemy loses {pluralize(target.score, 'point')}."
        if verb == "strike" and names[1:] and all(name in own for name in names[1:]):
            cost = pluralize(sum(own[name].score for name in names[1:]), "point")
            return f"Your three cards are discarded, which costs you {cost}. {defeat}"
        if verb == "hit" and view.drawn:
            more = pluralize(len(target.open) - 1, "more hit")
            covers = f"Cover its boxed {view.drawn.attack}."
            return f"{covers} {f'Defeating it takes {more}.' if target.open[1:] else defeat}"
    if verb == "attack" and not enemy:
        return "Draw from your deck. The enemy has no card on the table, so nothing can be hit."
    scores = "scores for the enemy" if view.spotted_score else "scores nothing"
    card, side = view.drawn, view.player(view.active)
    points = pluralize(side.score_of(card), "point") if card else "its attack number"
    return _MEANINGS.get(verb, "").format(scores=scores, points=points) or None


def part(view: View, decks: Decks, name: str) -> str | None:
    """Say what a card is, and which numbers the hits on it leave open."""
    texts = []
    for side in view.players:
        placed = [p for p in side.placed if name in (p.card.name, f"{p.card.name} #{p.number}")]
        printed = placed[0].card.name if placed else name
        for card in (each for each in decks[side.seat] if each.name == printed):
            if isinstance(card, CombatCard):
                score = placed[0].score if placed else side.score_of(card)
                texts.append(
                    f"{name} has an attack of {card.attack}: it scores "
                    f"{'that' if score == card.attack else score} when placed, and hits a boxed "
                    f"{card.attack}. Its own boxed numbers are its defence: three enemy cards with "
                    f"attacks of {join_words(card.defence)} defeat it."
                )
            else:
                draws = pluralize(card.command, "draw")
                texts.append(f"{name} is a command card. It gives {draws} to attack or to spot.")
            texts.append(card.note)
        for hit in (each for each in placed if each.hits):
            texts.append(f"{hit.label(side.placed)} has only {join_words(hit.open)} open.")
    return " ".join(filter(None, dict.fromkeys(texts))) or None


def caution(view: View, action: Action) -> str | None:
    """Ask before a move that may lose the game, or that throws away a win."""
    own, enemy = view.sides()
    if action == DISCARD and view.phase == "place" and view.drawn:
        wins = own.score + own.score_of(view.drawn) >= view.target
        return "Placing this card wins the game. Discard it anyway?" if wins else None
    on_points = "so the game may end on points, and you may lose it"
    if isinstance(action, Hit) and _units_left(own) == 0 and own.score < enemy.score:
        last = find(enemy.placed, [action.target])[0].open[1:]  # a defeat gives the hits back
        return f"This is your last combat card, {on_points}. Hit anyway?" if last else None
    if action != SPOT:
        return None
    cards = enemy.deck if enemy.deck_size else enemy.deck + enemy.discards
    scores = [enemy.score + enemy.score_of(c) * view.spotted_score for c in combat_cards(cards)]
    winning = sum(score >= view.target for score in scores)
    if risk := draw_chance(winning, len(scores), len(cards), enemy.unnamed.removed):
        return (
            f"A spotted unit scores for the enemy, who has {enemy.score} of {view.target}. The "
            f"chance that you lose at once is {show_chance(risk)}. Spot anyway?"
        )
    if _units_left(enemy) == 1 and any(score > own.score for score in scores):
        return f"The enemy has one combat card left to draw, {on_points}. Spot anyway?"
    return None


def _units_left(side: Player) -> int:
    return len(combat_cards(side.deck + side.discards)) - side.unnamed.removed


def ending(view: View, reason: str, winners: Sequence[str]) -> str | None:
    high, low = sorted((side.score for side in view.players), reverse=True)
    who, they = "Nobody wins", ""
    if winners:
        name = view.player(winners[0]).name
        who, they = f"The {name}{'' if name == 'Axis' else ' side'} wins", "it"
        if name.endswith("s") and name != "Axis":
            who, they = f"The {name} win", "they"
    return {
        "target": f"{who}: {they} reached {pluralize(high, 'point')}.",
        "no-combat-cards": f"{who}: the score is {high} to {low}, and a deck has no units left.",
        "turn-limit": f"{who}: the score is {high} to {low} after the last turn.",
    }.get(reason)
