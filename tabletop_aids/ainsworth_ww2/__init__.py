"""Mark Ainsworth's WW2 card game: Axis and Allies race to a target score. Unofficial.

Start with `Rules`, and give it to `tabletop_aids.Game`. The author gives no cards, so the shipped
scenarios are stand-ins that we made up. `load_scenario` reads your own.
"""

from tabletop_aids.ainsworth_ww2 import events, numbers
from tabletop_aids.ainsworth_ww2.actions import (
    Action,
    Attack,
    Copy,
    Discard,
    Draw,
    Hit,
    Place,
    Spot,
    Stop,
    Strike,
)
from tabletop_aids.ainsworth_ww2.cards import CombatCard, CommandCard
from tabletop_aids.ainsworth_ww2.events import Event
from tabletop_aids.ainsworth_ww2.position import Army, Position, Unit
from tabletop_aids.ainsworth_ww2.rules import Rules
from tabletop_aids.ainsworth_ww2.scenario_files import (
    Scenario,
    load_scenario,
    loads_scenario,
    scenario,
    scenarios,
)
from tabletop_aids.ainsworth_ww2.sides import PlacedCard
from tabletop_aids.ainsworth_ww2.view import Player, View

__all__ = [
    "Action",
    "Army",
    "Attack",
    "CombatCard",
    "CommandCard",
    "Copy",
    "Discard",
    "Draw",
    "Event",
    "Hit",
    "Place",
    "PlacedCard",
    "Player",
    "Position",
    "Rules",
    "Scenario",
    "Spot",
    "Stop",
    "Strike",
    "Unit",
    "View",
    "events",
    "load_scenario",
    "loads_scenario",
    "numbers",
    "scenario",
    "scenarios",
]
