"""What players are told: the goal, the prompt, what each choice does, and the ending."""

from collections.abc import Sequence

from tabletop_aids.kernel.names import alternatives, join_words, pluralize
from tabletop_aids.surdu_skirmish.actions import Action, Declare, Fire, Hold, Move
from tabletop_aids.surdu_skirmish.options import Lookups
from tabletop_aids.surdu_skirmish.scenario_files import is_open_ended, ways_from
from tabletop_aids.surdu_skirmish.shooting.record import condition
from tabletop_aids.surdu_skirmish.units import Figure, figure_name, length
from tabletop_aids.surdu_skirmish.view import View


def goal(lookups: Lookups) -> str:
    when = f"after turn {lookups.turn_limit}"
    when = "when you stop" if is_open_ended(lookups.options.scenario, lookups.turn_limit) else when
    return f"Put every enemy figure out, or have lost fewer figures than the enemy {when}."


def describe_ending(view: View, reason: str, winners: Sequence[str]) -> str | None:
    fewer, more = sorted(player.losses for player in view.players)
    if reason == "side-out":
        where = " on the table" * any(unit.reserve for unit in view.half_squads)
        return f"The winner is {winners[0]}: the other side has no figure left{where}."
    if reason != "turn-limit":
        return None
    lost = f"lost {pluralize(fewer, 'figure')} by the end of the last turn"
    if winners:
        return f"The winner is {winners[0]}: that side had {lost}, and the other {more}."
    return f"It is a draw: each side had {lost}."


def describe_decision(view: View, actions: Sequence[Action]) -> str:
    """Tell the side of the active half squad what it can do."""
    targets = list(dict.fromkeys(each.target for each in actions if isinstance(each, Declare)))
    kinds = set(map(type, actions))
    phrases = (
        (Declare, "declare another" if view.declared else f"fire at {join_words(targets, 'or')}"),
        (Fire, "fire"),
        (Move, "move"),
        (Hold, "hold"),
    )
    choices = alternatives([phrase for kind, phrase in phrases if kind in kinds])
    if view.declared:
        return f"{view.active} has {pluralize(len(view.declared), 'figure')} aiming. {choices}"
    if not targets:
        return f"{view.active} acts, and has no target. {choices}"
    if view.scenario.places:
        return f"{view.active} acts. {choices} With `fire at {targets[0]}`, all who can will fire."
    unit, example = ("centimetres", 45) if view.centimetres else ("inches", 17.5)
    how = f"the {unit} and any cover too, as in: fire at {targets[0]} {example}"
    return f"{view.active} acts. {choices} You can type {how}"


def describe_choice(view: View, parts: Sequence[str]) -> str | None:
    """Say what a move, or its first parts, does."""
    match parts:
        case (Declare.tag, *_):
            return "Aim one figure. Then aim the others, at the same target or another, and fire."
        case (Fire.tag,):
            return "Flip a card for each shot of the figures that aim, and another for each hit."
        case (Fire.tag, target):
            return f"Fire with every figure that can.{_lie_of(view, target)}"
        case (Move.tag, *_):
            exposed = "Until it next acts, the half squad is a moving target"
            far = length(view.scenario.move, view.centimetres)
            return f"Move up to {far} instead of firing. {exposed}."
        case (Hold.tag,):
            return "Neither fire nor move. Stunned figures recover, as after any activation."
    return None


def _lie_of(view: View, target: str) -> str:
    """Say how far off a target is on the map, and what covers it."""
    at = {unit.name: unit.place for unit in view.half_squads}
    for place in view.scenario.places if view.active else ():
        way = ways_from(view.scenario, at[view.active or ""]).get(place.name)
        if way and place.name == at.get(target):
            return f" Distance: {length(way.inches)}. Cover: {place.cover}."
    return ""


def describe_part(view: View, name: str) -> str | None:
    """Say what a half squad, a place, or a figure of the active half squad is."""
    for unit in view.half_squads:
        if unit.name == name:
            figures = enumerate(unit.figures, 1)
            states = " ".join(f"Figure {n} ({f.weapon}) {_state(f)}." for n, f in figures)
            acts = f", which acts on cards with a {unit.number} this turn" * bool(unit.number)
            acts = ", in reserve" if unit.reserve else acts
            return f"{name} is a half squad of {unit.quality} troops{acts}. {states}"
        if unit.name == view.active and name.isdecimal() and 0 < int(name) <= len(unit.figures):
            weapon = view.tables.weapon(unit.figures[int(name) - 1].weapon)
            bands = join_words(length(far, view.centimetres) for far in weapon.ranges)
            return (
                f"Figure {name}'s {weapon.name} fires {pluralize(weapon.dice, 'shot')}, and its "
                f"range bands end at {bands}. Its penetration of {weapon.penetration} is compared "
                "with a cover's protection."
            )
    for place in view.scenario.places:
        if place.name == name:
            cover = view.tables.cover(place.cover)
            shelter = f"protection {cover.protection} for the {join_words(cover.protects)}"
            ways = ways_from(view.scenario, name).items()
            seen = join_words([to for to, way in ways if way.sight] or ["no other place"])
            gives = f"{cover.name}, with {shelter}" if cover.protects else "none"
            return f"The cover at {name} is {gives}. It sees {seen}."
    return None


def describe_correction(before: View, after: View) -> str | None:
    """Say what to do with the miniatures, now that a volley has been undone or corrected."""
    changes = []
    for old, new in zip(before.half_squads, after.half_squads, strict=True):
        for at, (was, now) in enumerate(zip(old.figures, new.figures, strict=True)):
            who = f"{new.name}'s {figure_name(now, at)}"
            if now.out and not was.out:
                changes.append(f"Tip over {who}.")
            elif was.out and not now.out:
                changes.append(f"Stand up {who}, which {_state(now)}.")
            elif was != now and not now.out:
                changes.append(f"{who} now {_state(now)}.")
    return None if after.scenario.places else " ".join(changes)


def _state(figure: Figure) -> str:
    hurt = condition(figure)
    return f"has endurance {figure.endurance}" + (f" and is {hurt}" if hurt else "")
