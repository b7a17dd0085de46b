"""Meeting Engagement, a Tide of Iron scenario: army builder, pregame and score. Unofficial.

`Roster` and `best_roster` build an army, and `draft_decks` and `draft_operations` settle the secret
choices. None of them needs a game. To run a whole evening, give `Rules` to `tabletop_aids.Game`.
"""

from tabletop_aids.meeting_engagement_builder import events, numbers
from tabletop_aids.meeting_engagement_builder.actions import (
    Action,
    Add,
    Buy,
    Done,
    Drop,
    Give,
    Rank,
    Record,
    RecordInitiative,
    Remove,
    Spend,
    Want,
)
from tabletop_aids.meeting_engagement_builder.army.optimiser import best_roster
from tabletop_aids.meeting_engagement_builder.army.roster import Roster
from tabletop_aids.meeting_engagement_builder.army.roster_files import load_roster, loads_roster
from tabletop_aids.meeting_engagement_builder.army.squads import Squad
from tabletop_aids.meeting_engagement_builder.army.units import (
    Prices,
    Unit,
    load_prices,
    loads_prices,
)
from tabletop_aids.meeting_engagement_builder.events import Event
from tabletop_aids.meeting_engagement_builder.position import Position, Side
from tabletop_aids.meeting_engagement_builder.pregame.drafts import (
    DeckDraft,
    DraftStep,
    Operations,
    OperationsDraft,
    draft_decks,
    draft_operations,
)
from tabletop_aids.meeting_engagement_builder.pregame.forms import Form, load_form, loads_form
from tabletop_aids.meeting_engagement_builder.pregame.sealing import Seal, seal, verify
from tabletop_aids.meeting_engagement_builder.rules import Rules, submit
from tabletop_aids.meeting_engagement_builder.scenario import (
    Objective,
    SetUp,
    build_points_for,
    extended_road_allows,
    game_length,
    initiative_for,
    load_objectives,
    loads_objectives,
    sides_for,
    stream_depth,
    truck_road_cost,
    truck_road_range,
)
from tabletop_aids.meeting_engagement_builder.view import Entries, Player, View

__all__ = [
    "Action",
    "Add",
    "Buy",
    "DeckDraft",
    "Done",
    "DraftStep",
    "Drop",
    "Entries",
    "Event",
    "Form",
    "Give",
    "Objective",
    "Operations",
    "OperationsDraft",
    "Player",
    "Position",
    "Prices",
    "Rank",
    "Record",
    "RecordInitiative",
    "Remove",
    "Roster",
    "Rules",
    "Seal",
    "SetUp",
    "Side",
    "Spend",
    "Squad",
    "Unit",
    "View",
    "Want",
    "best_roster",
    "build_points_for",
    "draft_decks",
    "draft_operations",
    "events",
    "extended_road_allows",
    "game_length",
    "initiative_for",
    "load_form",
    "load_objectives",
    "load_prices",
    "load_roster",
    "loads_form",
    "loads_objectives",
    "loads_prices",
    "loads_roster",
    "numbers",
    "seal",
    "sides_for",
    "stream_depth",
    "submit",
    "truck_road_cost",
    "truck_road_range",
    "verify",
]
