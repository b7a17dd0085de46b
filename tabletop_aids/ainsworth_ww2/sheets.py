"""The reference sheet, to play from without a computer."""

from tabletop_aids.ainsworth_ww2.cards import every_copy
from tabletop_aids.ainsworth_ww2.options import Options
from tabletop_aids.ainsworth_ww2.scenario_files import scenario, scenarios
from tabletop_aids.display import Panel, Table, Text
from tabletop_aids.display.reference import RULING, changed_options, reference_sheet, stand_in_mark
from tabletop_aids.kernel.names import pluralize


def reference(options: Options) -> Panel:
    """Describe the target, the turn and the commands."""
    return reference_sheet(
        "WW2 card game",
        "A card game for two by Mark Ainsworth.",
        *changed_options(options, Options()),
        _winning(options),
        _turn(),
        _commands(options),
    )


def _winning(options: Options) -> Panel:
    chosen, shipped = options.scenario, [scenario(name) for name in scenarios()]
    target = f"{chosen.target}{stand_in_mark(chosen in shipped)}"
    our_cards = stand_in_mark(any(chosen.decks == each.decks for each in shipped))
    axis, allies = (pluralize(len(every_copy(deck)), "card") for deck in chosen.decks.values())
    first, second = map(chosen.side_name, chosen.decks)
    rows = (
        (
            "Set-up",
            f"Shuffle the {first} deck ({axis}{our_cards}) and the {second} deck "
            f"({allies}{our_cards}). "
            f"The {first} side starts, and turns alternate. There are no hands: every card is "
            f"drawn face up.{RULING} When you must draw from an empty deck, shuffle its discards "
            "to make a new one.",
        ),
        ("Score", "Add up the attack numbers of your cards that are placed on the table."),
        (
            "Other endings",
            "If a turn ends and either side has no combat card in its deck or discards, the "
            f"higher score wins, and equal scores draw.{RULING} The same holds after "
            f"{pluralize(options.turn_limit, 'turn')}, counting both sides.{RULING}",
        ),
    )
    goal = Text(f"You win as soon as your score reaches the target of {target}.", "strong")
    return Panel(f"Scenario: {chosen.name}", (goal, Table((), rows)))


def _turn() -> Panel:
    rows = (
        (
            "Draw",
            "Draw one card from your deck. If it is a combat card, place it or discard it, and "
            "your turn ends. A placed card scores, but it is also a target. If it is a command "
            "card, carry it out as described below.",
        ),
        (
            "Strike",
            "Choose three of your placed cards whose attack numbers are the three defence numbers "
            "of an enemy card. Discard the three, and remove the enemy card from play. Hits on "
            f"any of the four make no difference, and go to their owners' discards.{RULING}",
        ),
    )
    return Panel("Each turn: draw or strike", (Table((), rows),))


def _commands(options: Options) -> Panel:
    after_defeat = "Your turn then ends" if options.defeat_ends_command else "Your draws go on"
    spotted = (
        "scores for the enemy"
        if options.spotted_score
        else "scores nothing, though the enemy can strike with it"
    )
    rows = (
        (
            "Attack",
            "Draw from your own deck. If the card's attack number matches an uncovered defence "
            "number of a placed enemy card, you may lay it on that number as a hit. Otherwise "
            f"discard it. Hits score nothing, and stay from turn to turn.{RULING} A command card "
            f"replaces the active one. Its count of draws starts afresh.{RULING}",
        ),
        (
            "Defeat",
            "The third hit removes the enemy card from play, and the three hits go to your "
            f"discards. {after_defeat}.{RULING}",
        ),
        (
            "Spot",
            "Draw from the enemy's deck. Place a combat card on the enemy's side, where it is a "
            f"target and {spotted}.{RULING} A command card ends your turn. It goes to the "
            f"enemy's discards.{RULING}",
        ),
    )
    text = (
        "A command card gives as many draws as its number, so x3 gives three. Before each draw, "
        f"say whether you attack or spot. Either uses up a draw, and you may stop early.{RULING} "
        "Your turn ends when you stop or have no draw left. Only then do you discard the command "
        f"cards that you used.{RULING}"
    )
    return Panel("Commands", (Text(text), Table((), rows)))
