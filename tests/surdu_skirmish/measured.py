"""A skirmish on a measured table, for the tests."""

import attrs

import tabletop_aids as ta
from tabletop_aids import surdu_skirmish as surdu

TEXT = """\
name: Bridge
forces:
  - name: red
    half_squads:
      - {name: Able, player: Sam, figures: [SMG, rifle, rifle, rifle, rifle]}
      - {name: Baker, quality: green, figures: [LMG, rifle, rifle]}
  - name: blue
    half_squads:
      - {name: Anton, quality: elite, figures: [LMG, rifle, rifle, rifle]}
      - {name: Bruno, figures: [SMG, rifle, rifle, rifle]}
"""
RULES = surdu.Rules(scenario=surdu.loads_scenario(TEXT))


def able_acts(rules=RULES, manual=("die", "activation"), seed=1):
    """Start a game in which Able acts. The others act on the cards 2, 3 and 4."""
    game = ta.Game(rules, manual=manual, seed=seed)
    game.enter(1, 2, 3, 4, "1")
    return game


def at(rules=RULES, manual=True, **half_squads):
    """Start from a position in which Able acts, with the rolls of `able_acts`."""
    rolls = enumerate(("Able", "Baker", "Anton", "Bruno"), 1)
    standing = {name: {"roll": roll, **half_squads.get(name, {})} for roll, name in rolls}
    position = {"half_squads": standing, "to_act": "Able"}
    return ta.Game(attrs.evolve(rules, position=position), manual=manual, seed=1)


def steps(game):
    """Give the steps since Able was activated, without the cards."""
    return [step.text for step in game.log[5:] if step.source != "action"]
