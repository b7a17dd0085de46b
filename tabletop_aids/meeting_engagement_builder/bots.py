"""The ruleset's own bot."""

from collections.abc import Mapping, Sequence
from random import Random

from tabletop_aids.meeting_engagement_builder.actions import Action, Add, Buy, Rank, Remove, Want
from tabletop_aids.meeting_engagement_builder.army.units import Unit, units_by_nation
from tabletop_aids.meeting_engagement_builder.options import DONE
from tabletop_aids.meeting_engagement_builder.state import State
from tabletop_aids.meeting_engagement_builder.view import Entries, View

_DECKS_AND_CARDS = frozenset((Rank, Remove, Want))


def greedy(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Buy all the victory points that it can, and keep the rest of its command.

    On the forms it chooses decks and cards at random, fills its bases with its cheapest figure,
    and then buys the dearest unit that it can, again and again.
    """
    if view.phase != "forms":
        return _spend(actions)
    me = view.player(str(view.seat))
    return _write(actions, me.entries, units_by_nation(view.prices)[me.seat], rng)


def greedy_from_state(state: State, seat: str, actions: Sequence[Action], rng: Random) -> Action:
    """Give `greedy`'s move without building a view."""
    if state.phase != "forms":
        return _spend(actions)
    return _write(actions, state.entries[seat], state.lookups.units[seat], rng)


def _spend(actions: Sequence[Action]) -> Action:
    buys = [action for action in actions if isinstance(action, Buy)]
    return max(buys, key=lambda buy: buy.points) if buys else DONE


def _write(
    actions: Sequence[Action], entries: Entries | None, units: Mapping[str, Unit], rng: Random
) -> Action:
    if choices := [action for action in actions if type(action) in _DECKS_AND_CARDS]:
        return choices[int(rng.random() * len(choices))]
    adds = [add for add in actions if isinstance(add, Add) and units[add.unit].kind != "base"]
    is_first = entries is not None and not entries.units
    if is_first and (figures := [add for add in adds if units[add.unit].kind == "figure"]):
        return min(figures, key=lambda add: (units[add.unit].cost, -add.count))
    return max(adds, key=lambda add: units[add.unit].cost) if adds else DONE
