"""Small scenarios, and games of them played with real cards."""

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.ainsworth_ww2 import CombatCard, CommandCard

AXIS = (
    CombatCard("Scouts", 1, [1, 2, 3], copies=3),
    CombatCard("Grenadiers", 2, [1, 2, 2], copies=3),
    CombatCard("Pioneers", 2, [3, 3, 3]),
    CombatCard("Panzer", 3, [1, 2, 3], copies=3),
    CombatCard("Tiger", 6, [2, 3, 3]),
    CommandCard("Probe", 1),
    CommandCard("Blitz", 4),
)
ALLIES = (
    CombatCard("Jeep", 1, [1, 2, 3], copies=2),
    CombatCard("Rifles", 2, [1, 2, 2], copies=4),
    CombatCard("Sherman", 3, [1, 2, 3], copies=3),
    CommandCard("Advance", 3, copies=2),
)


def rules_of(axis=AXIS, allies=ALLIES, target=20, **options):
    scenario = ainsworth.Scenario(target=target, axis=axis, allies=allies)
    return ainsworth.Rules(scenario=scenario, **options)


def position(axis=(), allies=(), to_act="axis", **fields):
    """Give a position with these placed cards, and empty discard piles."""
    sides = {"axis": axis, "allies": allies}
    return {
        "to_act": to_act,
        **{seat: {"placed": list(cards), "discards": []} for seat, cards in sides.items()},
        **fields,
    }


def table(*steps, **settings):
    """Start a game with real cards, from a position if one comes first, and run some steps."""
    if steps and isinstance(steps[0], dict):
        settings["position"], *steps = steps
    return run(ta.Game(rules_of(**settings), manual=True), *steps)


def run(game, *steps):
    """Run steps such as "draw, Panzer, place": each part is an action or a card, as is due."""
    for part in ", ".join(steps).split(", ") if steps else ():
        (game.enter if isinstance(game.pending, ta.Chance) else game.play)(part)
    return game


def placing(*names):
    """Give turns, one a side, that place each card. A leading minus discards it instead."""
    return ", ".join(
        f"draw, {name[1:]}, discard" if name[0] == "-" else f"draw, {name}, place" for name in names
    )


def names(cards):
    return [card.name for card in cards]


def scores(game):
    return [player.score for player in game.view().players]


def on_table(game, seat):
    """Give a side's placed cards as (name, number, open numbers)."""
    return [(each.card.name, each.number, each.open) for each in game.view().player(seat).placed]
