"""The procedure that resolves a volley. `fire` and the game both drive it, a card at a time."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Self

import attrs

from tabletop_aids.kernel.events import Modified, Reshuffled
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.surdu_skirmish.cards import ActionCard, picked_figure
from tabletop_aids.surdu_skirmish.shooting import record
from tabletop_aids.surdu_skirmish.shooting.record import HitFlip, Shot, ShotFlip, Volley, WastedFlip
from tabletop_aids.surdu_skirmish.tables import Cover, Modifier, Tables, Ties, Weapon, through_cover
from tabletop_aids.surdu_skirmish.units import Figure, apply_wound, standing

_RESHUFFLED = Reshuffled("action")


def shots_of(
    shooter: str, weapon: Weapon, distance: float, modifiers: Sequence[Modifier], tables: Tables
) -> list[Shot]:
    """Give a shot for each of a weapon's dice, shifted right from column zero."""
    range_shift = tables.range_shifts[bisect_left(weapon.ranges, distance)]
    column = range_shift + sum([modifier.shift for modifier in modifiers])
    return [Shot(shooter, weapon, range_shift, column)] * weapon.dice


def resolve_hit(
    card: ActionCard, weapon: Weapon, target: Sequence[Figure], covers: Sequence[Cover], ties: Ties
) -> HitFlip | WastedFlip:
    """Read a hit's second card: the figure, the location, and the wound behind its cover."""
    left = standing(target)
    if not left:
        return WastedFlip(card)
    index = left[picked_figure(card, len(left))]
    cover, figure = covers[index], target[index]
    protection = cover.protection_at(card.location)
    result = through_cover(card.wound, weapon.penetration, protection, ties)
    after = apply_wound(figure, result, card.location)
    return HitFlip(card, index, cover.name, weapon.penetration, protection, result, figure, after)


@attrs.define(slots=False, eq=False)
class VolleyInProgress:
    name: str
    target: tuple[Figure, ...]
    covers: Sequence[Cover]
    distance: float
    modifiers: tuple[Modifier, ...]
    shots: tuple[Shot, ...]
    ties: Ties
    silent: tuple[record.Silent, ...] = ()
    centimetres: bool = False
    changes: tuple[Modified, ...] = ()

    def __attrs_post_init__(self) -> None:
        self.before = self.target
        self.steps: tuple[record.Flip | Reshuffled, ...] = ()
        self.resolved = 0  # how many of the shots are finished
        self.hit = False  # whether the next card says where a hit lands
        self.needs_card = bool(self.shots)
        self._record: Volley | None = None

    @classmethod
    def from_record(cls, so_far: Volley, covers: Sequence[Cover], ties: Ties) -> Self:
        """Take up a volley at the point that its record has reached."""
        aim = so_far.distance, so_far.modifiers, so_far.shots, ties, so_far.silent
        if so_far.protections:
            pairs = zip(covers, so_far.protections, strict=True)
            covers = [attrs.evolve(cover, protection=value) for cover, value in pairs]
        volley = cls(so_far.target, so_far.before, covers, *aim, so_far.centimetres, so_far.changes)
        volley.target, volley.steps = so_far.after, so_far.steps
        for flip in so_far.flips:
            volley.hit = isinstance(flip, ShotFlip) and flip.hit
            volley.resolved += not volley.hit
        volley.needs_card = volley.resolved < len(so_far.shots)
        volley._record = so_far
        return volley

    def flip(self, pile: Pile, name: str, cards: Sequence[ActionCard]) -> None:
        """Take the named card from `pile`, which indexes `cards`, then read and discard it."""
        taken = pile.take(name)
        pile.discards.append(taken)
        card, shot = cards[taken], self.shots[self.resolved]
        step: record.Flip
        if self.hit:
            self.hit = False
            step = resolve_hit(card, shot.weapon, self.target, self.covers, self.ties)
            if isinstance(step, HitFlip):
                at = step.index
                self.target = (*self.target[:at], step.after, *self.target[at + 1 :])
        else:
            self.hit = card.hits(shot.column)
            step = ShotFlip(card, shot, self.hit)
        if not self.hit:
            self.resolved += 1
            self.needs_card = self.resolved < len(self.shots)
        self.steps += (step, _RESHUFFLED) if pile.restock() else (step,)
        self._record = None

    def purpose(self) -> str:
        """Say what the next card is for."""
        shot, number = self.shots[self.resolved], self.resolved + 1
        if self.hit:
            return f"where shot {number} hits {self.name}"
        firer = f"{shot.shooter}'s {shot.weapon.name}"
        return f"shot {number} of {len(self.shots)} at {self.name}, by {firer}"

    def record(self) -> Volley:
        """Give the volley so far."""
        if self._record is None:
            self._record = Volley(
                target=self.name,
                distance=self.distance,
                modifiers=self.modifiers,
                shots=self.shots,
                silent=self.silent,
                steps=self.steps,
                before=self.before,
                after=self.target,
                covers=tuple([cover.name for cover in self.covers]),
                centimetres=self.centimetres,
                changes=self.changes,
                protections=tuple([c.protection for c in self.covers]) if self.changes else (),
            )
        return self._record
