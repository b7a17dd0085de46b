"""The reference sheet, to play from without a computer."""

from tabletop_aids.battle_of_berlin.cards import SEATS, size
from tabletop_aids.battle_of_berlin.options import Options
from tabletop_aids.display import Panel, Table, Text, reference as sheet
from tabletop_aids.display.reference import RULING, changed_options, reference_sheet
from tabletop_aids.kernel.names import pluralize


def reference(options: Options) -> Panel:
    """Describe the set-up, the turn and the race to the last objective."""
    return reference_sheet(
        "Battle of Berlin",
        "A card game for two by Warpspawn Games.",
        *changed_options(options, Options()),
        _set_up(options),
        _turn(options),
        _capturing(options),
        _race(options),
    )


def _set_up(options: Options) -> Panel:
    cards = options.cards
    text = (
        f"Shuffle each deck: Russian ({pluralize(size(cards.russian), 'card')}), Front "
        f"Line ({size(cards.front_line)}) and City Defense ({size(cards.city_defense)}). One "
        "player is Zhukov and the other Koniev. Deal each "
        f"{pluralize(options.opening_hand, 'Russian card')}, and toss a coin for the first turn."
    )
    if extra := options.second_player_cards:
        text += f" Whoever loses the toss draws {pluralize(extra, 'more card')}."
    return Panel("Set-up", (Text(text),))


def _turn(options: Options) -> Panel:
    row = pluralize(options.row_size, "face-up card")
    front = pluralize(options.front_goal, "Front Line card")
    who = "either player has" if options.city_opens == "either" else "both players have"
    limit = options.captures_per_turn
    captures = (
        f"any number of cards{RULING}" if limit is None else f"at most {pluralize(limit, 'card')}"
    )
    sequence = sheet.steps(
        ("Front Line", f"Fill this row to {row}. Skip this once both players have {front}."),
        ("City Defense", f"Once {who} {front},{RULING} fill this row to {row}."),
        (
            "Logistics",
            f"Draw {pluralize(options.draw, 'Russian card')}, then discard face up until you hold "
            f"at most {options.hand_limit}. If the deck is empty when you must draw, shuffle the "
            "discards to make a new one.",
        ),
        ("Attack", f"Capture {captures} and then pass. The rows are not refilled in this phase."),
    )
    return Panel("Each turn", (sequence,))


def _capturing(options: Options) -> Panel:
    rows = [
        (
            "Pay",
            "Discard Russian cards whose total force is greater than the target's. An equal "
            "total is not enough.",
        ),
        (
            "Notes",
            "You cannot pay with a card whose note forbids it. A card for one German deck does "
            f"not work against the objectives.{RULING}",
        ),
    ]
    if any(card.draw for card in options.cards.russian):
        text = (
            "Play a card that draws more cards in your Attack phase, and discard it when your "
            f"turn ends. You may stay over the hand limit until your next Logistics.{RULING}"
        )
        rows.append(("Extra draws", text))
    return Panel("Capturing", (Table((), tuple(rows)),))


def _race(options: Options) -> Panel:
    goals = (("Front Line card", options.front_goal), ("City Defense card", options.city_goal))
    stages = [(pluralize(goal, noun), goal) for noun, goal in goals if goal]
    stages += [(f"{card.name} (force {card.force})", 1) for card in options.cards.objectives]
    rows = tuple((name, *[sheet.tick_boxes(count)] * len(SEATS)) for name, count in stages)
    text = (
        "The first player to capture all of these wins. Take them from the top down, and no "
        f"more than are listed. Each player has a separate set of objectives.{RULING} After "
        f"{pluralize(options.turn_limit, 'turn')}, counting both players, nobody wins.{RULING}"
    )
    track = Table(("Capture", *map(str.title, SEATS)), rows, form=True)
    return Panel("Winning", (Text(text), track))
