"""The game in a newcomer's words: its goal, what each choice does, its slips and its endings."""

from collections.abc import Callable, Sequence

from tabletop_aids.combat_cards_scenario.actions import Action, Discard, Pass
from tabletop_aids.combat_cards_scenario.cards import SEATS, Card
from tabletop_aids.combat_cards_scenario.map.squares import written
from tabletop_aids.combat_cards_scenario.options import Options
from tabletop_aids.combat_cards_scenario.scenario_files import is_broken
from tabletop_aids.combat_cards_scenario.units import UnitType, source_values, special_rules
from tabletop_aids.combat_cards_scenario.view import Unit, View
from tabletop_aids.kernel.names import join_words, pluralize

_VERBS = {
    "play": "Play a card for its action, the first of its two lines, on one of your units.",
    "use": "Use a card for its situation, the second of its two lines, in place of its action.",
    "command": "Spend one of this turn's commands to give a unit any action, without a card.",
    "order": "Give a free action to a unit that a leader's orders have reached.",
    "move": "End the move on a marked square, named by its column and row.",
    "face": "Choose which way the unit faces. From a building, it can fire only that way.",
    "target": "Choose the enemy to attack or to spot.",
    "discard": "Give up a card, to draw another as your turn ends. No unit can act after that.",
    "pass": "End your turn, and refill your hand. Unused commands and orders are lost.",
}
_MARKS = {
    "shaken": "It is shaken, so it can only Recover.",
    "dug_in": "It is dug in until it moves.",
    "concealed": "It is concealed, so it can be shot at only from nearby.",
    "spotted": "It is spotted for this turn.",
    "ordered": "It has orders, so it can act without a card.",
    "acted": "It has had its action this turn.",
}


def goal(options: Options) -> str:
    turns, points = pluralize(options.turn_limit, "turn"), options.scenario.objective_points
    held = f", and {points} for each objective that you hold" * bool(options.scenario.objectives)
    return (
        f"Destroy more than half of the enemy's points, or lead after {turns}: you score what "
        f"you destroy{held}."
    )


def effects(options: Options, mark: Callable[[str], str] = lambda _: "") -> dict[str, str]:
    """Say what each action and situation does. `mark` gives a sign to put after a distance."""
    charts = options.charts

    def far(name: str) -> str:
        return pluralize(charts.squares(getattr(charts.distances, name)), "square") + mark(name)

    def results(steps: int) -> str:
        return f"{pluralize(abs(steps), 'step')} {'harder' if steps > 0 else 'less hard'}"

    return {
        "Cautious Move": (
            f"Move up to {far('cautious_move')}. A concealed unit stays so if it ends in cover."
        ),
        "Rapid Move": f"Move up to {far('rapid_move')}, if the unit's type can.",
        "Assault": (
            f"Move up to {far('assault')}, then attack an enemy one step away in close combat. A "
            "defender that is still there and not shaken strikes back."
        ),
        "Open Fire": "Attack an enemy in range and in sight.",
        "Recover": "The unit stops being shaken, so it can act in later turns.",
        "Dig In": (
            f"Shots hit a unit out of cover {results(charts.modifiers.dug_in)}, until it moves."
        ),
        "Conceal": (
            "A unit in woods or a building hides. Until it moves or attacks, it can be shot at "
            f"only from within {far('concealment')}."
        ),
        "Issue Orders": f"Other friends within {far('issue_orders')} may act without a card.",
        "Reconnaissance": (
            "An enemy in sight loses concealment, and is spotted: this turn, attacks hit it "
            f"{results(charts.modifiers.spotted)}."
        ),
        "Opportunity Fire": "In the enemy's turn, one unit fires at a unit that has just moved.",
    }


def describe_choice(options: Options, view: View, parts: Sequence[str]) -> str | None:
    verb, *rest = parts
    if verb == "pass" and view.phase == "react":
        return f"Let {view.acting}'s move go unanswered. It is still the enemy's turn."
    if verb == "target" and rest and (enemy := _unit(view, rest[0])):
        how = {"Reconnaissance": "Spot", "Assault": "Fight"}.get(view.action or "", "Fire at")
        protection = _kind(view, enemy.kind).protection
        return f"{how} {enemy.name}: {enemy.kind}, with protection {protection}."
    if verb == "move" and rest in ([written(square)] for square in view.objectives):
        return f"Take this objective, which scores {options.scenario.objective_points} while held."
    if not rest or (deed := _deed(options, parts)) is None:
        return _VERBS.get(verb)
    commands = source_values().issue_orders_commands if deed == "Issue Orders" else 1
    price = {
        "play": "the card's action",
        "use": "the card's situation",
        "command": f"for {pluralize(commands, 'command')}",
        "order": "free under orders",
    }[verb]
    return f"{deed}, {price}: {_lowered(effects(options)[deed])}{_changed(view, rest[1:])}"


def describe_part(options: Options, view: View, name: str) -> str | None:
    """Say what an action, a situation, a card, a unit or a type of unit is."""
    told = effects(options)
    if unit := _unit(view, name):
        marks = [text for mark, text in _MARKS.items() if getattr(unit, mark)]
        kind = _values(view, _kind(view, unit.kind))
        return " ".join([f"{name} belongs to {unit.seat}.", kind, *marks]) + _changed(view, [name])
    if card := _card(options, name):
        uses = (("Play", card.action), ("Use", card.situation))
        lines = [f"{verb} it for {deed}: {_lowered(told[deed])}" for verb, deed in uses if deed]
        return " ".join([f"{name}.", *lines, f"If drawn for an attack, it gives {card.result}."])
    if any(kind.name == name for kind in view.unit_types):
        return _values(view, _kind(view, name))
    return f"{name}: {_lowered(told[name])}" if name in told else None


def caution(options: Options, view: View, action: Action) -> str | None:
    """Ask before a turn is wasted, or before an Assault whose reply could break the army."""
    if view.phase != "actions":
        return None
    me, parts = view.player(view.active), action.parts()
    if _deed(options, parts) == "Assault":
        cost = _kind(view, view.unit(parts[2]).kind).cost
        if is_broken(me.lost + cost, me.strength):
            return f"If {parts[2]} is eliminated in this Assault, you lose the battle. Go ahead?"
    if not isinstance(action, Pass | Discard) or view.discarded:
        return None
    idle = [unit for unit in view.units if unit.seat == me.seat and not unit.acted]
    unused = []
    if me.commands and any(_kind(view, unit.kind).takes_commands for unit in idle):
        unused.append(pluralize(me.commands, "command"))
    if ordered := [unit.name for unit in idle if unit.ordered]:
        unused.append(f"the orders for {join_words(ordered)}")
    if isinstance(action, Discard):
        question = f"No unit can act after a discard. Leave {join_words(unused)} unused?"
        return question if unused else None
    if view.turn == view.turn_limit and any(each.score > me.score for each in view.players):
        return "This is the last turn, and you are behind. End it, and lose the battle?"
    if unused:
        return f"End your turn with {join_words(unused)} unused?"
    return None if view.played else "End your turn without doing anything?"


def describe_ending(view: View, reason: str, winners: Sequence[str]) -> str | None:
    won, lost = (view.player(seat) for seat in sorted(SEATS, key=lambda s: s not in winners))
    if reason == "army-broken":
        losses = f"{lost.lost} of its {lost.strength} points"
        return f"{won.seat} wins: {lost.seat} has lost {losses}, which is more than half."
    if reason == "turn-limit":
        result = f"{won.seat} wins" if winners else "Nobody wins"
        return f"{result}: the score is {won.score} to {lost.score} after the last turn."
    return None


def describe_correction(before: View, after: View) -> str:
    """Say what to do with the miniatures, now that something has been undone or corrected."""
    old = {unit.name: _standing(unit) for unit in before.units}
    new = {unit.name: _standing(unit) for unit in after.units}
    changes = [f"Take {name} off the table." for name in old if name not in new]
    return " ".join(changes + [f"Put {n} {how}." for n, how in new.items() if how != old.get(n)])


def _standing(unit: Unit) -> str:
    marks = [m.replace("_", " ") for m in ("shaken", "dug_in", "concealed") if getattr(unit, m)]
    return f"on {unit.square}, facing {unit.facing}, {join_words(marks or ['with no marker'])}"


def _changed(view: View, units: Sequence[str]) -> str:
    changes = [f"{k} {n}" for unit in units for k, n in view.distances.get(unit, {}).items()]
    return f" This turn, house rules give it {join_words(changes)}." if changes else ""


def _deed(options: Options, parts: Sequence[str]) -> str | None:
    if parts[0] in ("play", "use") and (card := _card(options, parts[1])):
        return card.action if parts[0] == "play" else card.situation
    return parts[1] if parts[0] in ("command", "order") else None


def _card(options: Options, name: str) -> Card | None:
    return next((card for card in options.cards.deck if card.name == name), None)


def _unit(view: View, name: str) -> Unit | None:
    return next((unit for unit in view.units if unit.name == name), None)


def _kind(view: View, name: str) -> UnitType:
    return next(kind for kind in view.unit_types if kind.name == name)


def _values(view: View, kind: UnitType) -> str:
    fire = "no fire"
    if kind.range:
        fire = f"fire {kind.firepower} up to {pluralize(view.charts.squares(kind.range), 'square')}"
    notes = f" Special: {special_rules(kind)}." * bool(special_rules(kind))
    return (
        f"{kind.name}, worth {pluralize(kind.cost, 'point')}: protection {kind.protection}, "
        f"{fire}, close combat {join_words(kind.close_combat)}.{notes}"
    )


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
