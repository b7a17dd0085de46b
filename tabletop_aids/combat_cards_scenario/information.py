"""From a battle to what a seat knows of it, and from that back to a possible battle."""

from collections.abc import Iterable
from random import Random
from typing import get_args

from tabletop_aids.combat_cards_scenario.battlefield import Battlefield
from tabletop_aids.combat_cards_scenario.cards import DEEDS, SEATS, Card, Phase
from tabletop_aids.combat_cards_scenario.legality import Battle
from tabletop_aids.combat_cards_scenario.map.squares import STEPS
from tabletop_aids.combat_cards_scenario.options import CardId, Lookups, Side
from tabletop_aids.combat_cards_scenario.view import Player, Unit, View
from tabletop_aids.kernel.hand import as_known, sampled_hands, taken
from tabletop_aids.kernel.observation import tally

_NUMBERS_A_UNIT = 13


def view(state: Battle, seat: str | None) -> View:
    rules, lookups, field = state.rules, state.lookups, state.field
    lost = field.losses(0), field.losses(1)
    reach, aims = state.reach(), state.targets()
    return View(
        seat=seat,
        pending=state.due,
        turn=state.turn,
        turn_limit=rules.turn_limit,
        first=state.first,
        active=SEATS[state.active],
        phase=state.phase,
        amendments=lookups.amendments,
        board=rules.scenario.board,
        objectives=rules.scenario.objectives,
        charts=rules.charts,
        unit_types=lookups.unit_types,
        units=field.units(),
        hand=() if seat is None else _cards(state, state.hands[SEATS.index(seat)]),
        players=(_player(state, 0, lost), _player(state, 1, lost)),
        played=state.played,
        discarded=state.discarded,
        acting=lookups.name[state.acting] if state.deed else None,
        action=state.deed,
        reach=lookups.geometry.squares_in(reach) if reach else (),
        targets=tuple([lookups.name[unit] for unit in field.units_on(aims)]) if aims else (),
        attack=state.attack,
        extra_draws=state.extra_draws,
        reserves=tuple(map(lookups.units.__getitem__, field.reserves)),
        distances=field.changes,
    )


def _player(state: Battle, side: Side, lost: tuple[int, int]) -> Player:
    return Player(
        seat=SEATS[side],
        army_type=state.lookups.armies[side].army_type,
        commands=state.commands if side == state.active else 0,
        strength=state.lookups.strength[side],
        lost=lost[side],
        score=state.field.score(side, lost[1 - side]),
        hand_size=len(state.hands[side]),
        deck_size=len(state.decks[side]),
        discards=_cards(state, state.decks[side].discards),
        known=_cards(state, state.known[side]) if state.known[side] else (),
        unnamed=state.decks[side].unnamed,
    )


def _cards(state: Battle, cards: Iterable[CardId]) -> tuple[Card, ...]:
    deck = state.rules.cards.deck
    return tuple([deck[card] for card in cards])


def sample_state(state: Battle, seen: View, rng: Random) -> Battle:
    """Turn a newly started state into a battle that agrees with a view."""
    reserves = [state.lookups.number[unit.name] for unit in seen.reserves]
    state.field = Battlefield(state.lookups, seen.units, reserves)
    state.field.change_distances(seen.distances)
    state.decks = [state.lookups.deck.with_unnamed(player.unnamed) for player in seen.players]
    state.due, state.phase, state.active = seen.pending, seen.phase, SEATS.index(seen.active)
    state.turn, state.first = seen.turn, seen.first
    state.commands = seen.players[state.active].commands
    state.played, state.discarded = seen.played, seen.discarded
    state.acting = 0 if seen.acting is None else state.lookups.number[seen.acting]
    state.deed, state.attack = seen.action, seen.attack
    state.extra_draws = seen.extra_draws
    for side, (player, deck) in enumerate(zip(seen.players, state.decks, strict=True)):
        deck.discards = taken(deck, player.discards)
        certain = seen.hand if player.seat == seen.seat else player.known
        (state.hands[side],) = sampled_hands(deck, [certain], [player.hand_size], rng)
    state.known = as_known(state.lookups.deck, (player.known for player in seen.players))
    return state


def observation(lookups: Lookups, seen: View) -> list[float]:
    """Turn a view into numbers, with the viewer's own side first."""
    sides = (1, 0) if seen.seat == SEATS[1] else (0, 1)
    numbers = [float(seen.active == seen.seat), float(seen.played), float(seen.discarded)]
    numbers += [seen.turn / lookups.options.turn_limit, float(seen.seat == SEATS[1])]
    numbers += tally([seen.phase], get_args(Phase)) + tally([seen.action], DEEDS)
    numbers += tally((card.name for card in seen.hand), lookups.card_names)
    on_table = {unit.name: unit for unit in seen.units}
    for side in sides:
        player = seen.players[side]
        counts = (player.commands, player.lost, player.score, player.hand_size, player.deck_size)
        numbers += map(float, counts)
        for cards in (player.discards, player.known):
            numbers += tally((card.name for card in cards), lookups.card_names)
        for placed in lookups.armies[side].units:
            unit = on_table.get(placed.name)
            numbers += [0.0] * _NUMBERS_A_UNIT if unit is None else _unit_numbers(seen, unit)
    return numbers


def _unit_numbers(seen: View, unit: Unit) -> list[float]:
    place = (unit.square[0] / seen.board.width, unit.square[1] / seen.board.height)
    marks = (unit.shaken, unit.dug_in, unit.concealed, unit.spotted, unit.ordered, unit.acted)
    roles = (unit.name == seen.acting, unit.name in seen.targets)
    return [1.0, *place, *map(float, (*STEPS[unit.facing], *marks, *roles))]
