"""Buck Surdu's 2013 skirmish draft: card-driven fire, wounds and activation. Unofficial.

`fire` resolves one volley, `shot_odds` and `hit_odds` give its exact odds, and `activate` draws one
turn's order of play. `Rules` joins them into a whole game, on a map of places or on your own table.
The author's cards and tables are lost to us, so the shipped ones are our stand-ins, and the `load_`
functions read your own.
"""

from tabletop_aids.surdu_skirmish import events, numbers
from tabletop_aids.surdu_skirmish.actions import Action, Declare, Fire, Hold, Move
from tabletop_aids.surdu_skirmish.activation import (
    ActivationCard,
    ActivationDeck,
    Turn,
    activate,
    activation_deck,
    load_activation_deck,
    loads_activation_deck,
)
from tabletop_aids.surdu_skirmish.cards import (
    ActionCard,
    ActionDeck,
    action_deck,
    load_action_deck,
    loads_action_deck,
)
from tabletop_aids.surdu_skirmish.events import Event
from tabletop_aids.surdu_skirmish.measurements import Measurement
from tabletop_aids.surdu_skirmish.position import Position, Standing
from tabletop_aids.surdu_skirmish.rules import Rules
from tabletop_aids.surdu_skirmish.scenario_files import (
    Distance,
    Force,
    HalfSquad,
    Place,
    Scenario,
    load_scenario,
    loads_scenario,
    scenario,
    scenarios,
)
from tabletop_aids.surdu_skirmish.shooting.api import fire, hit_odds, shot_odds
from tabletop_aids.surdu_skirmish.shooting.record import (
    FireResult,
    HitFlip,
    Shot,
    ShotFlip,
    Silent,
    Volley,
    WastedFlip,
)
from tabletop_aids.surdu_skirmish.tables import (
    Cover,
    Modifier,
    Tables,
    Weapon,
    Wound,
    cover_effect,
    load_tables,
    loads_tables,
)
from tabletop_aids.surdu_skirmish.units import Figure
from tabletop_aids.surdu_skirmish.view import Player, Unit, View

__all__ = [
    "Action",
    "ActionCard",
    "ActionDeck",
    "ActivationCard",
    "ActivationDeck",
    "Cover",
    "Declare",
    "Distance",
    "Event",
    "Figure",
    "Fire",
    "FireResult",
    "Force",
    "HalfSquad",
    "HitFlip",
    "Hold",
    "Measurement",
    "Modifier",
    "Move",
    "Place",
    "Player",
    "Position",
    "Rules",
    "Scenario",
    "Shot",
    "ShotFlip",
    "Silent",
    "Standing",
    "Tables",
    "Turn",
    "Unit",
    "View",
    "Volley",
    "WastedFlip",
    "Weapon",
    "Wound",
    "action_deck",
    "activate",
    "activation_deck",
    "cover_effect",
    "events",
    "fire",
    "hit_odds",
    "load_action_deck",
    "load_activation_deck",
    "load_scenario",
    "load_tables",
    "loads_action_deck",
    "loads_activation_deck",
    "loads_scenario",
    "loads_tables",
    "numbers",
    "scenario",
    "scenarios",
    "shot_odds",
]
