"""Small battles, played with cards that the test names."""

import tabletop_aids as ta
from tabletop_aids import combat_cards_scenario as cc

# One card for each action. Creep, Aim and Hide have Reconnaissance, Trench has Opportunity Fire,
# and the others Issue Orders.
HAND = ("Creep", "Race", "Charge", "Aim", "Rally", "Trench", "Hide")
NO_EFFECT, SHAKEN, FALL_BACK, ELIMINATED = "Burst", "Edge", "Dash", "Probe"
PLAIN = "\n".join(["." * 9] * 5)
SWITCHES = ("commands", "discarding", "squares", "scouts", "big_guns", "house_to_house", "cavalry")


def unit(name, kind, column, row, facing=None, **marks):
    """Place a unit. Blue's, from A to M, face east, and red's west."""
    return cc.Placement(name, kind, (column, row), facing or ("east", "west")[name > "M"], **marks)


def scenario(board, *units, army="Professional", **more):
    blue = cc.Army(army, [each for each in units if each.name <= "M"])
    red = cc.Army(army, [each for each in units if each.name > "M"])
    return cc.Scenario(board=cc.Board.parse(board), blue=blue, red=red, **more)


def battle(board, *units, army="Professional", hand=HAND, red_hand=HAND, objectives=(), **options):
    """Start blue's first turn. Nobody reacts unless the test asks for it."""
    start = scenario(board, *units, army=army, objectives=objectives)
    blue, red = (cc.Force(hand=cards, discards=()) for cards in (hand, red_hand))
    options = {"reactions": False, "hand_size": len(hand), **options}
    position = cc.Position(to_act="blue", blue=blue, red=red)
    return ta.Game(cc.Rules(scenario=start, position=position, **options), manual=True)


def end_turn(game):
    game.play("pass")
    while isinstance(game.pending, ta.Chance):
        game.enter(next(reversed(list(game.outcomes()))))


def attack(game, *cards, play="Aim", unit="A", target="P"):
    """Make an attack that draws `cards`, and give its events."""
    game.play(f"play {play} on {unit}", f"target {target}")
    seen = len(game.events())
    game.enter(*cards)
    return [event for event in game.events(since=seen) if event.tag == "attacked"]
