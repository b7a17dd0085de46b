"""The fields of a position, and how to copy them."""

import copy
from typing import Self

from tabletop_aids.kernel import contract
from tabletop_aids.kernel.pending import Pending
from tabletop_aids.surdu_skirmish.actions import Action
from tabletop_aids.surdu_skirmish.events import Event
from tabletop_aids.surdu_skirmish.lookups import Lookups
from tabletop_aids.surdu_skirmish.measurements import Measurement
from tabletop_aids.surdu_skirmish.shooting.procedure import VolleyInProgress
from tabletop_aids.surdu_skirmish.terms import Phase
from tabletop_aids.surdu_skirmish.units import Figure
from tabletop_aids.surdu_skirmish.view import View


class Position(contract.State[Action, View, Event]):
    """A position. Half squads, their figures and places are small integers."""

    __slots__ = (
        "action",
        "activation",
        "active",
        "current_volley",
        "declared",
        "due",
        "figures",
        "firer",
        "first",
        "left",
        "lookups",
        "measurements",
        "moving",
        "numbers",
        "phase",
        "places",
        "told",
        "turn",
        "volleys",
        "waiting",
    )

    def __init__(self, lookups: Lookups) -> None:
        self.lookups = lookups
        self.action = lookups.action_pile.copy()
        self.activation = lookups.activation_pile.copy()
        # For each half squad: its figures, how many are not out, and where and how it stands.
        self.figures: list[tuple[Figure, ...]] = [each.figures for each in lookups.half_squads]
        self.left = [len(figures) for figures in self.figures]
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
        self.turn = 1
        self.first = None
        self.told = None

    def copy(self) -> Self:
        twin = contract.blank_copy(self)
        twin.lookups = self.lookups
        twin.action, twin.activation = self.action.copy(), self.activation.copy()
        twin.figures, twin.left = self.figures.copy(), self.left.copy()
        twin.places, twin.moving = self.places.copy(), self.moving.copy()
        twin.numbers, twin.waiting = self.numbers.copy(), self.waiting.copy()
        twin.active, twin.declared = self.active, self.declared.copy()
        twin.measurements, twin.firer = self.measurements, self.firer
        twin.volleys, twin.current_volley = self.volleys, self.current_volley
        if self.phase == "flip":  # finished volleys never change, so they can be shared
            twin.volleys = [(target, copy.copy(volley)) for target, volley in self.volleys]
        twin.phase, twin.due, twin.turn, twin.first = self.phase, self.due, self.turn, self.first
        return twin

    def pending(self) -> Pending:
        return self.due
