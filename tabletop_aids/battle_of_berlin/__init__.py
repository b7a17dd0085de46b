"""Battle of Berlin, by Warpspawn Games: two Soviet marshals race to the Reichstag. Unofficial.

Start with `Rules`, and give it to `tabletop_aids.Game`. `load_cards` reads decks of your own.
"""

from tabletop_aids.battle_of_berlin import events, numbers
from tabletop_aids.battle_of_berlin.actions import Action, Capture, Discard, Pass, Play
from tabletop_aids.battle_of_berlin.cards import (
    Cards,
    GermanCard,
    RussianCard,
    load_cards,
    loads_cards,
)
from tabletop_aids.battle_of_berlin.events import Event
from tabletop_aids.battle_of_berlin.position import Marshal, Position
from tabletop_aids.battle_of_berlin.rules import Rules
from tabletop_aids.battle_of_berlin.view import Player, View

__all__ = [
    "Action",
    "Capture",
    "Cards",
    "Discard",
    "Event",
    "GermanCard",
    "Marshal",
    "Pass",
    "Play",
    "Player",
    "Position",
    "Rules",
    "RussianCard",
    "View",
    "events",
    "load_cards",
    "loads_cards",
    "numbers",
]
