"""What a side may write on its secret forms or pay for, and why the rest is refused."""

import functools
from collections.abc import Mapping

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.meeting_engagement_builder import actions as moves
from tabletop_aids.meeting_engagement_builder.actions import Action, Add, Drop, Entry, Rank, Remove
from tabletop_aids.meeting_engagement_builder.army import squads
from tabletop_aids.meeting_engagement_builder.army.roster import Roster, army_problems
from tabletop_aids.meeting_engagement_builder.options import MAX_AT_ONCE, Lookups, Options
from tabletop_aids.meeting_engagement_builder.pregame.drafts import REMOVALS, WISHES
from tabletop_aids.meeting_engagement_builder.scenario import deck_names
from tabletop_aids.meeting_engagement_builder.view import Entries
from tabletop_aids.rosters.lines import MAX_OF_A_UNIT

_INSTEAD_OF_ADDING = {
    "wrong-nation": "Choose a unit from your own list.",
    "over-limit": "Add no more than the limit allows.",
    "over-points": "Add less, or `drop` another unit.",
    "too-few-bases": "Add extra bases first if your list has any left, or `drop` some figures.",
    "too-many-specialties": "Add infantry for more squads first, or `drop` a specialty.",
}


def additions(lookups: Lookups, seat: str, entries: Entries, budget: int) -> list[Action]:
    """List what leaves the roster legal, so that it can be handed in at any time."""
    bought = dict(entries.units)
    holes, crews, specialties, extra = squads.load_of(bought, lookups.units[seat])
    points = budget - entries.cost
    empty = squads.HOLES * (lookups.options.free_bases + extra) - holes
    room = {kind: empty // taken for kind, taken in squads.HOLES_TAKEN.items()}
    room["specialty"] = squads.specialty_room(holes, crews) - specialties
    found: list[Action] = []
    for unit, adds in lookups.adds[seat]:
        cost = unit.cost
        if cost > points:
            continue
        # Listing spends most of its time here, and `min` takes twice as long as these tests.
        most = unit.limit - bought.get(unit.name, 0)
        if cost * most > points:
            most = points // cost
        if unit.kind in room and room[unit.kind] < most:
            most = room[unit.kind]
        if unit.kind == "crew" and specialties:  # an odd crew may take a specialty's squad
            for add in adds[:most]:
                filled = holes + squads.holes_of(0, add.count)
                if specialties <= squads.specialty_room(filled, crews + add.count):
                    found.append(add)
        else:
            found += adds[:most]
    return found


def choices(lookups: Lookups, entries: Entries) -> list[Action]:
    """List the decks and cards that are still to be chosen from."""
    found: list[Action] = [rank for rank in lookups.ranks if rank.deck not in entries.decks]
    if len(entries.remove) < REMOVALS:
        found += [removal for removal in lookups.removals if removal.card not in entries.remove]
    if len(wished := entries.want + entries.give) < WISHES:
        found += [wish for wish in lookups.wishes if wish.card not in wished]
    return found


def not_addable(
    options: Options, seat: str, entries: Entries, budget: int, add: Add
) -> IllegalAction | None:
    units = entries.units
    count = units.get(add.unit, 0) + add.count
    if add.count < 1 or count > MAX_OF_A_UNIT:
        return IllegalAction("bad-amount", f"add at least 1 {add.unit}, and no more than its limit")
    roster = Roster(seat, {**units, add.unit: count}, prices=options.prices)
    for problem in army_problems(roster, budget, options.free_bases):
        fault = problem.message.rpartition("; ")[0]  # its own advice is for editing a file
        advice = _INSTEAD_OF_ADDING[problem.rule]
        return IllegalAction(problem.rule, f"that would make your army illegal: {fault}. {advice}")
    return None


@functools.lru_cache(maxsize=16)
def drops(lookups: Lookups, seat: str, units: Mapping[str, int]) -> tuple[Drop, ...]:
    """List what can be taken out of an army. It is asked at every entry on the forms."""
    found = (Drop(unit, n + 1) for unit in lookups.units[seat] for n in range(units.get(unit, 0)))
    return tuple(drop for drop in found if not not_droppable(lookups, seat, units, drop))


def not_droppable(
    lookups: Lookups, seat: str, units: Mapping[str, int], drop: Drop
) -> IllegalAction | None:
    have = units.get(drop.unit, 0)
    if not 1 <= drop.count <= have:
        return IllegalAction("bad-amount", f"cannot {drop}, since your army has {have or 'none'}")
    left = squads.load_of({**units, drop.unit: have - drop.count}, lookups.units[seat])
    if left.holes > squads.HOLES * (lookups.options.free_bases + left.extra_bases):
        return IllegalAction("too-few-bases", "your figures need those bases; drop figures first")
    if left.specialties > squads.specialty_room(left.holes, left.crews):
        return IllegalAction("too-many-specialties", "a specialty needs that squad; drop it first")
    return None


def not_a_choice(lookups: Lookups, entries: Entries, entry: Entry) -> IllegalAction | None:
    if entry in choices(lookups, entries):
        return None
    if isinstance(entry, Rank):
        return IllegalAction("already-written", f"you have ranked {entry.deck} already")
    written = entries.remove if isinstance(entry, Remove) else entries.want + entries.give
    what = "to remove" if isinstance(entry, Remove) else "to want or give"
    if (card := entry.parts()[1]) in written:
        return IllegalAction("already-written", f"you have already chosen {card} as a card {what}")
    chosen = f"your {len(written)} cards {what}: {join_words(written)}"
    return IllegalAction("form-full", f"you have already chosen {chosen}")


def with_entry(lookups: Lookups, seat: str, entries: Entries, entry: Entry) -> Entries:
    """Give a side's forms with one more legal entry."""
    units, cost, decks, remove, want, give = entries
    if isinstance(entry, (Add, Drop)):
        change = entry.count if isinstance(entry, Add) else -entry.count
        counts = {**units, entry.unit: units.get(entry.unit, 0) + change}
        if not counts[entry.unit]:
            del counts[entry.unit]
        units = FrozenMap(counts)
        cost += change * lookups.units[seat][entry.unit].cost
    elif isinstance(entry, Rank):
        decks += (entry.deck,)
    elif isinstance(entry, Remove):
        remove += (entry.card,)
    elif isinstance(entry, moves.Want):
        want += (entry.card,)
    else:
        give += (entry.card,)
    return Entries(units, cost, decks, remove, want, give)


def choices_due(entries: Entries) -> list[tuple[str, int, str]]:
    """List what must still be chosen, each as a verb, a count and a noun."""
    due = (
        ("rank", len(deck_names()) - len(entries.decks), "deck"),
        ("remove", REMOVALS - len(entries.remove), "card"),
        ("want or give", WISHES - len(entries.want + entries.give), "card"),
    )
    return [each for each in due if each[1]]


def not_finished(entries: Entries) -> IllegalAction | None:
    left = [f"{pluralize(count, noun)} to {verb}" for verb, count, noun in choices_due(entries)]
    return IllegalAction("forms-unfinished", f"you still have {join_words(left)}") if left else None


def not_affordable(action: moves.Buy | moves.Spend, has: int, price: int) -> IllegalAction | None:
    amount = action.points if isinstance(action, moves.Buy) else action.command
    cost = amount * price if isinstance(action, moves.Buy) else amount
    if cost > has:
        return IllegalAction("not-enough-command", f"that costs {cost} command, but you have {has}")
    if not 1 <= amount <= MAX_AT_ONCE:
        return IllegalAction("bad-amount", f"buy or spend from 1 to {MAX_AT_ONCE} at a time")
    return None
