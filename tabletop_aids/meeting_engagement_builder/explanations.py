"""What a newcomer is told: what to do now, what a choice or a name means, and what is a slip."""

from collections.abc import Sequence

from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.meeting_engagement_builder import scenario
from tabletop_aids.meeting_engagement_builder.actions import Action, Add, Done, Record
from tabletop_aids.meeting_engagement_builder.legality import choices_due
from tabletop_aids.meeting_engagement_builder.scenario import FIRST_END_ROLL
from tabletop_aids.meeting_engagement_builder.view import Entries, View

GOAL = (
    "Hold objectives to have the most victory points when the game ends, after "
    f"{FIRST_END_ROLL} to {scenario.LAST_ROUND} rounds."
)
_CHOICES = {
    "add": "Buy units for your secret army. Add extra bases first, and specialties last.",
    "drop": "Take units out of your army, and get their points back.",
    "rank": "Name your next choice of Strategy deck, best first. You receive up to two.",
    "remove": "Name an Operations card that neither side may have.",
    "want": "Ask for an Operations card. You get it unless either side removes it.",
    "give": "Choose an Operations card for your opponent. It uses up one of your two wishes.",
    "spend": "Pay command for Strategy cards on the table, or bid it for the initiative.",
    "spend cards": "Pay for Strategy cards that you play on the table.",
    "spend initiative": "Add to your bid. The higher bid takes the initiative, and bids stay.",
    "record": "Note that a card on the table changed a side's totals or gave it the initiative.",
    "pass": "In a round, say that no objective changed hands and that you spend nothing.",
    "done forms": "Hand in your forms. Both are shown once both are in.",
    "done action": "End the Action Phase, and report the objectives that changed hands.",
    "done spending": "Stop spending, and keep the rest of your command for later rounds.",
    "done status": "End the round, and roll the die that may end the game.",
    "done": "Hand in your forms, or end your part of the round.",
}
_KINDS = {
    "figure": "fills one of a squad base's four holes",
    "crew": "fills two of a squad base's four holes",
    "specialty": "goes to a squad that has no crew",
    "vehicle": "needs no squad base",
    "base": "gives you four more holes for figures",
}


def describe_decision(view: View, seat: str, actions: Sequence[Action]) -> str:
    """Tell an acting seat what it can do. `view` is a spectator's if that seat is unseen."""
    player, kinds = view.player(seat), set(map(type, actions))
    if view.phase == "forms":
        entries = player.entries or Entries()
        due = [f"{verb} {pluralize(count, noun)}" for verb, count, noun in choices_due(entries)]
        if Add in kinds and (points := (view.build_points or 0) - entries.cost):
            due.insert(0, f"add units for up to {pluralize(points, 'point')}")
        if not due:
            return "Your forms are complete: choose done to hand them in."
        return f"Fill in your secret forms: {join_words(due)}. Then choose done to hand them in."
    if view.phase == "action":
        quiet = ", or pass if no objective changed hands and you will spend nothing"
        return f"Play the Action Phase on the table. Then choose done{quiet * (Record in kinds)}."
    if view.phase == "status":
        return "Choose done to roll for the end of the game."
    if not player.command:
        return "There is no command left to spend: choose done."
    price = view.victory_point_price
    uses = f"victory points ({price} each), " if player.command >= price else ""
    uses += "cards or the initiative"
    return f"Spend up to {player.command} command on {uses}. Choose done to keep the rest."


def describe_choice(view: View, parts: Sequence[str]) -> str | None:
    """Say what a move does, or what its first parts lead to."""
    verb, *rest = parts
    if verb == "add" and rest:
        return describe_part(view, rest[0])
    if verb == "buy":
        return f"Buy victory points for {view.victory_point_price} command each."
    return _CHOICES.get(f"{verb} {rest[0] if rest else view.phase}") or _CHOICES.get(verb)


def describe_part(view: View, name: str) -> str | None:
    """Say what a unit, an objective, a deck or an Operations card is."""
    own = view.prices.of(view.seat) if view.seat else ()
    if unit := {u.name: u for u in view.prices.german + view.prices.american + own}.get(name):
        cost = pluralize(unit.cost, "point")
        return f"{name} costs {cost}, and {_KINDS[unit.kind]}. An army may have {unit.limit}."
    if objective := {each.name: each for each in view.objectives}.get(name):
        holder = view.control[name] or "Nobody"
        return f"The objective {name} pays {scenario.pay_of(objective)}. {holder} holds it."
    if name in tuple(scenario.deck_names()):
        return f"{name} is one of Tide of Iron's Strategy decks. Its cards are in your box."
    if name in tuple(scenario.card_names()):
        return f"{name} is one of Tide of Iron's Operations cards. Read its effect on the card."
    return None


def describe_ending(view: View, winners: Sequence[str]) -> str:
    low, high = sorted(player.victory_points for player in view.players)
    if not winners:
        return f"It is a draw: both sides have {pluralize(high, 'victory point')}."
    return f"{winners[0]} wins: {pluralize(high, 'victory point')} to {low}."


def caution(view: View, action: Action) -> str | None:
    """Ask before a thin army is handed in, or command is kept when the game may end."""
    if not isinstance(action, Done) or view.seat is None:
        return None
    player, price = view.player(view.seat), view.victory_point_price
    if view.phase == "spending" and may_waste(view.turn, player.command, price):
        points = pluralize(player.command // price, "victory point")
        return f"The game may end this round, and you can still buy {points}. Keep the command?"
    if view.phase != "forms" or player.entries is None:
        return None
    question = "Hand in the forms all the same?"
    if not player.entries.units:
        return f"Your army has no units. {question}"
    if 2 * (cost := player.entries.cost) < (budget := view.build_points or 0):
        return f"You have spent only {cost} of your {budget} points. {question}"
    return None


def may_waste(turn: int, command: int, price: int) -> bool:
    """Say whether command that could buy a victory point may be lost by keeping it."""
    return turn >= FIRST_END_ROLL and command >= price
