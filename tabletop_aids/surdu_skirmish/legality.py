"""The fields of a state, what may be done or answered now, and why the rest may not.

Listing and explaining use the same tests: `_targets`, `why_cannot_fire`, `pinned` and `_enemy_at`.
"""

import copy
from typing import Self, TypeAlias

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import contract, slots
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Pending
from tabletop_aids.surdu_skirmish import units
from tabletop_aids.surdu_skirmish.actions import Action, Declare, Fire, Hold, Move, Words
from tabletop_aids.surdu_skirmish.events import Event
from tabletop_aids.surdu_skirmish.measurements import Measurement, as_distance, read_distance
from tabletop_aids.surdu_skirmish.options import Lookups
from tabletop_aids.surdu_skirmish.shooting.procedure import VolleyInProgress
from tabletop_aids.surdu_skirmish.units import Figure, Phase, why_cannot_fire
from tabletop_aids.surdu_skirmish.view import Player, View

FIRE, HOLD, MOVE = Fire(), Hold(), Move()
Shared: TypeAlias = tuple[tuple[Player, ...], tuple[int, ...], tuple[str, ...]]


class Board(contract.State[Action, View, Event]):
    """How the half squads stand, what the game waits for, and which actions that allows.

    Half squads, their figures and places are small integers.
    """

    def __init__(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.action = lookups.action_pile.copy()
        self.activation = lookups.activation_pile.copy()
        # For each half squad: its figures, how many are on the table, and where and how it stands.
        self.figures: list[tuple[Figure, ...]] = [each.figures for each in lookups.half_squads]
        self.reserves = frozenset(at for at, each in enumerate(lookups.half_squads) if each.reserve)
        self.left = [0 if each.reserve else len(each.figures) for each in lookups.half_squads]
        self.places = lookups.starts.copy()
        self.moving = [False] * len(self.figures)
        self.numbers: list[int | None] = [None] * len(self.figures)
        # The half squad that rolls or acts, and those that act after it on the same card.
        self.active = 0
        self.waiting: list[int] = []
        self.declared: dict[int, int] = {}
        # On a measured table, what is known so far of the targets that are declared.
        self.measurements: tuple[Measurement, ...] = ()
        # The volleys of the latest fire, each with its target, and the index of the current one.
        self.volleys: list[tuple[int, VolleyInProgress]] = []
        self.current_volley = 0
        self.firer: str | None = None
        self.phase: Phase = "roll"
        self.due: Pending = lookups.rolls[0]
        # What the latest view was made from, and the parts of it that the next may share.
        self.shown: tuple[object, Shared] | None = None
        self.turn = 1
        self.first = None
        self.told = None

    __slots__ = slots.assigned_in(__init__)
    _shallow_copy = slots.copier(__slots__)

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.action, twin.activation = self.action.copy(), self.activation.copy()
        twin.figures, twin.left = self.figures.copy(), self.left.copy()
        twin.places, twin.moving = self.places.copy(), self.moving.copy()
        twin.numbers, twin.waiting = self.numbers.copy(), self.waiting.copy()
        twin.declared = self.declared.copy()
        if self.phase == "flip":  # finished volleys never change, so they can be shared
            twin.volleys = [(target, copy.copy(volley)) for target, volley in self.volleys]
        return twin

    def length(self, inches: float) -> str:
        return units.length(inches, self.lookups.options.centimetres)

    def pending(self) -> Pending:
        return self.due

    def at_ordinary_decision(self, seat: str) -> bool:
        return not self.declared

    def actions(self, seat: str) -> list[Action]:
        lookups, active, declared = self.lookups, self.active, self.declared
        legal: list[Action] = []
        if targets := self._targets():
            weapons, declare = lookups.weapons[active], lookups.declare
            for index, figure in enumerate(self.figures[active]):
                if figure.endurance and index not in declared:
                    for target, distance in targets:
                        if why_cannot_fire(figure, weapons[index], distance) is None:
                            legal.append(declare[target][index])
        if declared:
            legal.append(FIRE)
            return legal
        if lookups.measured:
            legal += [MOVE] * self.can_act(active)
        elif not self.pinned():
            for place, move in lookups.moves[self.places[active]].items():
                if self._enemy_at(active, place) is None:
                    legal.append(move)
        legal.append(HOLD)
        return legal

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        name = self.lookups.names[self.active]
        if isinstance(action, Declare):
            return self._why_not_declare(name, action)
        if isinstance(action, Fire):
            if self.declared:
                return None
            line = "fire at HALF SQUAD" + " INCHES COVER" * self.lookups.measured
            return IllegalAction(
                "no-shots", f"{name} has no target: write {line}, or declare first"
            )
        if self.declared:
            return IllegalAction(
                "must-fire", f"{name} has declared shots, so it must declare more or fire"
            )
        return self._why_not_move(name, action.place) if isinstance(action, Move) else None

    def _targets(self) -> list[tuple[int, float]]:
        lookups, places = self.lookups, self.places
        sight = lookups.sight[places[self.active]]
        targets = []
        for enemy in lookups.enemies[self.active]:
            if self.left[enemy] and places[enemy] in sight:
                targets.append((enemy, sight[places[enemy]]))
        return targets

    def pinned(self) -> bool:
        """Say whether the active half squad has a stunned figure."""
        for figure in self.figures[self.active]:  # noqa: SIM110 (`any` takes three times as long)
            if figure.stunned:
                return True
        return False

    def can_act(self, half_squad: int) -> bool:
        """Say whether a half squad has a figure on the table that is neither out nor stunned."""
        for figure in self.figures[half_squad]:
            if figure.endurance and not figure.stunned:
                return half_squad not in self.reserves
        return False

    def why_not_target(self, target: int) -> IllegalAction | None:
        """Refuse a half squad that no figure of the active one may fire at."""
        lookups, name = self.lookups, self.lookups.names[target]
        if target not in lookups.enemies[self.active]:
            return IllegalAction("not-an-enemy", f"{name} is on your own side")
        if target in self.reserves:
            return IllegalAction("in-reserve", f"{name} is in reserve, and cannot be fired at")
        if not self.left[target]:
            return IllegalAction("target-out", f"{name} has no figure left to fire at")
        if target not in dict(self._targets()):
            here, there = (lookups.places[self.places[at]] for at in (self.active, target))
            return IllegalAction("no-sight", f"{name}, at {there}, cannot be seen from {here}")
        return None

    def why_out_of_range(self, number: int, target: int, distance: float) -> IllegalAction | None:
        """Refuse a distance that the active half squad's figure, by its number, does not reach."""
        names, weapon = self.lookups.names, self.lookups.weapons[self.active][number - 1]
        figure = self.figures[self.active][number - 1]
        if why_cannot_fire(figure, weapon, distance) != "out-of-range":
            return None
        return IllegalAction(
            "out-of-range",
            f"{names[target]} is {self.length(distance)} away, but the {weapon.name} of "
            f"{names[self.active]}'s figure {number} reaches only {self.length(weapon.range)}",
        )

    def why_no_figure(self, half_squad: int, number: int) -> IllegalAction | None:
        """Refuse a figure's number, from 1, that a half squad does not have."""
        size, name = len(self.figures[half_squad]), self.lookups.names[half_squad]
        if 1 <= number <= size:
            return None
        message = f"there is no figure {number} of {name}, which has {pluralize(size, 'figure')}"
        return IllegalAction("no-such-figure", message)

    def why_not_at(self, half_squad: int, place: int) -> IllegalAction | None:
        """Refuse a place that an enemy of a half squad holds."""
        lookups, enemy = self.lookups, self._enemy_at(half_squad, place)
        if enemy is None:
            return None
        return IllegalAction("enemy-held", f"{lookups.names[enemy]} holds {lookups.places[place]}")

    def _enemy_at(self, half_squad: int, place: int) -> int | None:
        for enemy in self.lookups.enemies[half_squad]:
            if self.places[enemy] == place and self.left[enemy]:
                return enemy
        return None

    def _why_not_declare(self, name: str, action: Declare) -> IllegalAction | None:
        lookups, figures = self.lookups, self.figures[self.active]
        index, target = action.figure - 1, lookups.half_squad_at[action.target]
        who = f"figure {action.figure} of {name}"
        if refusal := self.why_no_figure(self.active, action.figure):
            return refusal
        if index in self.declared:
            aim = lookups.names[self.declared[index]]
            return IllegalAction("already-declared", f"{who} already aims at {aim}")
        if refusal := self.why_not_target(target):
            return refusal
        weapon, distance = lookups.weapons[self.active][index], dict(self._targets())[target]
        match why_cannot_fire(figures[index], weapon, distance):
            case "out":
                return IllegalAction("figure-out", f"{who} is out")
            case "stunned":
                return IllegalAction("stunned", f"{who} is stunned, and loses this activation")
        return self.why_out_of_range(action.figure, target, distance)

    def _why_not_move(self, name: str, to: str) -> IllegalAction | None:
        lookups = self.lookups
        if lookups.measured:
            if self.can_act(self.active):
                return None
            return IllegalAction("stunned", f"all of {name} are stunned, so it can only hold")
        here, there = self.places[self.active], lookups.place_at[to]
        if here == there:
            return IllegalAction("already-there", f"{name} is already at {to}; hold to stay there")
        if self.pinned():
            return IllegalAction(
                "stunned", f"{name} cannot move while one of its figures is stunned"
            )
        if there not in lookups.moves[here]:
            why = f"no way leads straight from {lookups.places[here]} to {to}"
            if (inches := lookups.apart[here].get(there)) is not None:
                most = self.length(lookups.options.scenario.move)
                why = f"{to} is {self.length(inches)} away, but a move is at most {most}"
            return IllegalAction("too-far", why)
        return self.why_not_at(self.active, there)

    # Between `fire` and the first card, a measured table is asked about each target in the order
    # first named: its distance, and then its cover.

    def question(self) -> Chance | None:
        """Give what is to be asked next, or `None` once every target is measured."""
        lookups = self.lookups
        seat = lookups.seats[lookups.side[self.active]]
        if so_far := self._lacking_cover():
            whose, away = so_far.target, f"{self.length(so_far.distance)} away"
            if so_far.by_figure:
                at = len(so_far.covers)
                whose = f"{units.figure_name(self._figures(so_far)[at], at)} of {whose}"
            elif so_far.modifiers:
                away += f", with {join_words(modifier.name for modifier in so_far.modifiers)}"
            return Chance(
                "cover", seat, f"the cover of {whose}, {away}{self._range_warning(so_far)}"
            )
        if target := self._next_target():
            unit = "centimetres" if lookups.options.centimetres else "inches"
            way = f"from {lookups.names[self.active]} to {target}"
            return Chance("distance", seat, f"the distance in {unit} {way}")
        return None

    def stand_in_odds(self) -> Odds[str]:
        """Give the answers that buttons offer, with the odds that bots assume."""
        if so_far := self._lacking_cover():
            notation = self.lookups.cover_notation
            return notation.odds_for_a_figure if so_far.by_figure else notation.odds
        return self.lookups.distance_odds_within[max(self._reaches(self._next_target()).values())]

    def after_answer(self, text: str) -> tuple[Measurement, ...]:
        """Give the measurements with the answer to the question that is due."""
        if so_far := self._lacking_cover():
            measured = self.lookups.cover_notation.after(text, so_far, self._figures(so_far))
            return (*self.measurements[:-1], measured)
        return (*self.measurements, Measurement(self._next_target(), as_distance(text)))

    def read_outcome(self, text: str) -> str:
        """Check an answer to the question that is due, and give it as it is logged."""
        if so_far := self._lacking_cover():
            notation = self.lookups.cover_notation
            return notation.write(notation.answer_to(text, so_far, len(self._figures(so_far))))
        words = Words(text, "a number, such as 17.5")
        distance = read_distance(words, self.lookups.options.centimetres)
        words.finish()
        return distance

    def _reaches(self, target: str) -> dict[int, int]:
        """Give the greatest range of each figure that aims at a target, by its number from 1."""
        weapons, at = self.lookups.weapons[self.active], self.lookups.half_squad_at[target]
        return {i + 1: weapons[i].range for i, aim in self.declared.items() if aim == at}

    def _range_warning(self, measured: Measurement) -> str:
        """Say who falls short, while the distance can still be taken back."""
        reaches = self._reaches(measured.target)
        short = sorted(number for number, reach in reaches.items() if reach < measured.distance)
        if not short:
            return ""
        if len(short) == len(reaches):
            return f" (out of range, so nobody will fire at {measured.target} unless you undo)"
        return f" (out of range for {self.lookups.names[self.active]}'s {units.numbered(short)})"

    def _figures(self, measurement: Measurement) -> tuple[Figure, ...]:
        return self.figures[self.lookups.half_squad_at[measurement.target]]

    def _lacking_cover(self) -> Measurement | None:
        last = self.measurements[-1] if self.measurements else None
        return last if last and len(last.covers) < len(self._figures(last)) else None

    def _next_target(self) -> str:
        targets = list(dict.fromkeys(self.declared.values()))[len(self.measurements) :]
        return self.lookups.names[targets[0]] if targets else ""
