"""The record of a volley, card by card."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.display import Block, CardFace, Cards, Drawable, Panel, Table, Text
from tabletop_aids.kernel.events import Event as BaseEvent, Modified, Prominence, Reshuffled
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.surdu_skirmish import units
from tabletop_aids.surdu_skirmish.cards import ActionCard, ActionDeck, face_with_row
from tabletop_aids.surdu_skirmish.tables import Modifier, Weapon, Wound
from tabletop_aids.surdu_skirmish.units import OMIT_DEFAULT, Figure, length

_HARM, _HIT, _MISS = 0, 3, 7  # the suits that colour a flipped card


@attrs.frozen
class Shot:
    """One declared shot. A weapon with three dice fires three of them.

    Attributes:
        shooter: The name of the figure that fires, or its number, as in "shooter 2".
        weapon: What it fires.
        range_shift: How many columns the distance moves the shot right.
        column: The column that its card is read in: `range_shift` plus the volley's modifiers,
            and any change by a house rule.
    """

    shooter: str
    weapon: Weapon
    range_shift: int
    column: int


@attrs.frozen
class Silent:
    """A shooter who was to take part in a volley, but could not fire.

    Attributes:
        shooter: The name of the figure, or its number, as in "shooter 2".
        weapon: What it carries.
        reason: Why it could not fire: "out", "stunned" or "out-of-range".
        centimetres: Whether its sentence gives the weapon's range in centimetres.
    """

    shooter: str
    weapon: Weapon
    reason: units.WhyCannotFire
    centimetres: bool = attrs.field(default=False, repr=False, metadata=OMIT_DEFAULT)

    def __str__(self) -> str:
        if self.reason != "out-of-range":
            return f"{self.shooter} is {self.reason}"
        reach = length(self.weapon.range, self.centimetres)
        return f"{self.shooter}'s {self.weapon.name} reaches only {reach}"


@attrs.frozen
class ShotFlip(BaseEvent):
    """A card was flipped to see whether a shot hits.

    Attributes:
        card: The card that came up.
        shot: Who fired, and which column was read.
        hit: Whether the card shows a hit in that column.
    """

    tag: ClassVar[str] = "shot_flip"
    prominence: ClassVar[Prominence] = "major"

    card: ActionCard
    shot: Shot
    hit: bool

    def face(self) -> CardFace:
        """Describe what was read from the card."""
        title = f"{'Hit' if self.hit else 'Miss'} in column {self.shot.column}"
        face = face_with_row(self.card, title, _HIT if self.hit else _MISS)
        return attrs.evolve(face, note=f"{self.shot.shooter}, {self.shot.weapon.name}")

    def __str__(self) -> str:
        shot = self.shot
        past = ", past the row's end" if shot.column >= len(self.card.row) else ""
        return (
            f"Card {self.card.number}: {shot.shooter}'s {shot.weapon.name} "
            f"{'hits' if self.hit else 'misses'} in column {shot.column}{past}."
        )


@attrs.frozen
class HitFlip(BaseEvent):
    """The card after a hit was flipped, and showed who was hit, where and how badly.

    Attributes:
        card: The card that came up, which gives the location and the wound before cover.
        index: Which of the target's figures was hit, from 0, counting those that are out too.
        cover: The name of that figure's cover.
        penetration: The penetration of the weapon.
        protection: The cover's protection, or `None` if it does not shield the location.
        result: The wound that the figure took, once cover was allowed for.
        before: The figure before the hit.
        after: The figure after the hit.
    """

    tag: ClassVar[str] = "hit_flip"
    prominence: ClassVar[Prominence] = "major"

    card: ActionCard
    index: int
    cover: str
    penetration: int
    protection: int | None
    result: Wound
    before: Figure
    after: Figure

    @property
    def figure(self) -> str:
        """The name of the figure that was hit, or its number, as in "figure 2"."""
        return units.figure_name(self.before, self.index)

    @property
    def effect(self) -> str:
        """What became of the figure, in a few words."""
        if self.result is Wound.STUN:
            return "already stunned" if self.before.stunned else "stunned"
        if self.after == self.before:
            return "no effect on an old wound"
        change = f"endurance {self.before.endurance} to {self.after.endurance}"
        return f"{change}, out" if self.after.out else change

    def face(self) -> CardFace:
        """Describe what was read from the card."""
        card = self.card
        lines = [("Location", card.location), ("Wound", card.wound.value)]
        if self.protection is not None:
            lines.append(("Cover", f"{self.cover} {self.protection}"))
            lines.append(("Penetration", str(self.penetration)))
        title = f"{self.figure}: {self.result}"
        return CardFace(title, "", _HARM, str(card.number), lines=tuple(lines), note=self.effect)

    def __str__(self) -> str:
        card, cover = self.card, ""
        if self.protection is not None and card.wound is not Wound.STUN:
            verb = "is stopped by" if self.result is Wound.STUN else "goes through"
            cover = (
                f" Penetration {self.penetration} {verb} protection {self.protection} "
                f"({self.cover}): {self.result}."
            )
        return (
            f"Card {card.number}: {card.wound} to the {card.location} of {self.figure}.{cover} "
            f"{self.effect.capitalize()}."
        )


@attrs.frozen
class WastedFlip(BaseEvent):
    """The card after a hit was flipped, but the target had no figure left to take the hit.

    Attributes:
        card: The card that came up.
    """

    tag: ClassVar[str] = "wasted_flip"

    card: ActionCard

    def face(self) -> CardFace:
        """Describe what was read from the card."""
        return CardFace("Nobody left to hit", "", _MISS, str(self.card.number))

    def __str__(self) -> str:
        return f"Card {self.card.number}: nobody is left to hit."


Flip: TypeAlias = ShotFlip | HitFlip | WastedFlip


@attrs.frozen(kw_only=True, repr=False)
class Volley(Drawable):
    """The record of the shots at one half squad, card by card. Print it to read it as sentences.

    Attributes:
        target: The name of the half squad that is fired at.
        distance: How far away it is, in inches.
        modifiers: What moves every shot to the right, apart from the range.
        shots: The shots, in the order in which they are resolved.
        silent: The shooters who could not fire.
        steps: Each card that has been flipped so far, and each reshuffle, in order.
        before: The target's figures before the first card.
        after: The target's figures after the latest card.
        covers: The name of the cover of each of those figures.
        centimetres: Whether its sentences give distances in centimetres.
        changes: What house rules did to column shifts and protection.
        protections: The protection of each figure's cover, if house rules changed any number.
    """

    target: str
    distance: float
    modifiers: tuple[Modifier, ...]
    shots: tuple[Shot, ...]
    silent: tuple[Silent, ...]
    steps: tuple[Flip | Reshuffled, ...]
    before: tuple[Figure, ...]
    after: tuple[Figure, ...]
    covers: tuple[str, ...] = ()
    centimetres: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    changes: tuple[Modified, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    protections: tuple[int, ...] = attrs.field(default=(), metadata=OMIT_DEFAULT)

    @property
    def flips(self) -> tuple[Flip, ...]:
        """The cards that were flipped and what each did, without the reshuffles."""
        return tuple(step for step in self.steps if not isinstance(step, Reshuffled))

    @property
    def cards(self) -> tuple[int, ...]:
        """The numbers of the cards flipped, in order."""
        return tuple(flip.card.number for flip in self.flips)

    @property
    def hits(self) -> int:
        """How many shots hit."""
        return sum(isinstance(step, ShotFlip) and step.hit for step in self.steps)

    @property
    def casualties(self) -> int:
        """How many figures were put out."""
        return len(units.standing(self.before)) - len(units.standing(self.after))

    def sentences(self) -> Iterator[str]:
        """Give a sentence for the shots declared, for each card, and for the result."""
        yield describe_shots(self)
        yield from (f"Not firing: {silent}." for silent in self.silent)
        yield from map(str, self.steps)
        yield describe_result(self)

    def panel(self) -> Panel:
        """Describe the volley as the row of its cards."""
        blocks: list[Block] = [Text(f"Not firing: {silent}.", "muted") for silent in self.silent]
        blocks.append(Cards("Cards flipped", tuple(flip.face() for flip in self.flips)))
        if len(self.steps) > len(self.flips):
            blocks.append(Text("The deck ran out, and was reshuffled.", "muted"))
        blocks += [Text(describe_result(self), "strong"), figures_table("Afterwards", self.after)]
        return Panel("Volley", tuple(blocks), describe_shots(self))

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def __repr__(self) -> str:
        return f"<Volley of {pluralize(len(self.shots), 'shot')}: {describe_result(self)[:-1]}>"


@attrs.frozen(repr=False)
class FireResult(Drawable):
    """The outcome of `fire`. Pass its `target` and `deck` to the next volley to carry on.

    Attributes:
        record: What each card did.
        target: The figures that were fired at, with their new wounds and stuns.
        deck: The action deck, with the flipped cards discarded.
    """

    record: Volley
    target: tuple[Figure, ...]
    deck: ActionDeck

    def panel(self) -> Panel:
        """Describe the volley as the row of its cards."""
        return self.record.panel()

    def __str__(self) -> str:
        return str(self.record)

    def __repr__(self) -> str:
        result = describe_result(self.record).removesuffix(".")
        return f"<FireResult: {result}, {pluralize(len(self.deck), 'card')} left>"


def is_finished(volley: Volley) -> bool:
    return len(volley.flips) == len(volley.shots) + volley.hits


def describe_shots(volley: Volley) -> str:
    """Say which shots were declared, and what shifts their column."""
    shifts = describe_shifts(volley)
    shots, far = pluralize(len(volley.shots), "shot"), length(volley.distance, volley.centimetres)
    return f"{shots} at {volley.target}, {far} away{f' ({shifts})' if shifts else ''}."


def describe_shifts(volley: Volley) -> str:
    """List what shifts the shots' column, or give `""` if nothing does."""
    far = (
        f"{shot.weapon.name} range +{shot.range_shift}" for shot in volley.shots if shot.range_shift
    )
    shifts = [*dict.fromkeys(far), *(f"{m.name} +{m.shift}" for m in volley.modifiers if m.shift)]
    shifts += dict.fromkeys(
        f"house rule {c.rule} {'protection ' * (c.name == 'protection')}{c.value - c.before:+}"
        for c in volley.changes
    )
    return join_words(shifts) if shifts else ""


def describe_result(volley: Volley) -> str:
    return f"{pluralize(volley.hits, 'hit')}, {pluralize(volley.casualties, 'figure')} out."


def figures_table(title: str, figures: Sequence[Figure]) -> Table:
    rows = (
        (units.figure_label(figure, at), str(figure.endurance), condition(figure))
        for at, figure in enumerate(figures)
    )
    return Table(("Figure", "Endurance", "Condition"), tuple(rows), title)


def condition(figure: Figure) -> str:
    """Say whether a figure is out, stunned or wounded."""
    if figure.out:
        return "out"
    wounds = [f"wounded in {join_words(figure.wounded)}"] if figure.wounded else []
    return "; ".join(["stunned"] * figure.stunned + wounds)
