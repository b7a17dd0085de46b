"""Seven scenario rules for Combat Cards, from the blog Mac's Little Friends. Unofficial.

Each can be used alone beside a table, or in a battle on a stand-in base game of our own.
"""

from tabletop_aids.combat_cards_scenario import events, numbers
from tabletop_aids.combat_cards_scenario.actions import (
    Action,
    Command,
    Discard,
    Face,
    Move,
    Order,
    Pass,
    Play,
    Target,
    Use,
)
from tabletop_aids.combat_cards_scenario.amendments import (
    army_type,
    big_guns,
    building_protection,
    can_enter,
    can_leave,
    command_cost,
    in_arc,
    may_discard,
)
from tabletop_aids.combat_cards_scenario.cards import (
    Card,
    Cards,
    Charts,
    Distances,
    Modifiers,
    Result,
    load_cards,
    load_charts,
    loads_cards,
    loads_charts,
)
from tabletop_aids.combat_cards_scenario.events import Event
from tabletop_aids.combat_cards_scenario.map.board import Board, Picture, load_board, loads_board
from tabletop_aids.combat_cards_scenario.map.squares import distance
from tabletop_aids.combat_cards_scenario.position import Force, Position, UnitStatus
from tabletop_aids.combat_cards_scenario.roster import Roster, load_roster, loads_roster
from tabletop_aids.combat_cards_scenario.rules import Rules
from tabletop_aids.combat_cards_scenario.scenario_files import (
    Army,
    Placement,
    Scenario,
    load_scenario,
    loads_scenario,
    scenario,
    scenarios,
)
from tabletop_aids.combat_cards_scenario.units import (
    ArmyType,
    UnitType,
    UnitTypes,
    load_unit_types,
    loads_unit_types,
    unit_type,
)
from tabletop_aids.combat_cards_scenario.view import Attack, Player, Unit, View

__all__ = [
    "Action",
    "Army",
    "ArmyType",
    "Attack",
    "Board",
    "Card",
    "Cards",
    "Charts",
    "Command",
    "Discard",
    "Distances",
    "Event",
    "Face",
    "Force",
    "Modifiers",
    "Move",
    "Order",
    "Pass",
    "Picture",
    "Placement",
    "Play",
    "Player",
    "Position",
    "Result",
    "Roster",
    "Rules",
    "Scenario",
    "Target",
    "Unit",
    "UnitStatus",
    "UnitType",
    "UnitTypes",
    "Use",
    "View",
    "army_type",
    "big_guns",
    "building_protection",
    "can_enter",
    "can_leave",
    "command_cost",
    "distance",
    "events",
    "in_arc",
    "load_board",
    "load_cards",
    "load_charts",
    "load_roster",
    "load_scenario",
    "load_unit_types",
    "loads_board",
    "loads_cards",
    "loads_charts",
    "loads_roster",
    "loads_scenario",
    "loads_unit_types",
    "may_discard",
    "numbers",
    "scenario",
    "scenarios",
    "unit_type",
]
