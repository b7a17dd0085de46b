"""What a seat may know, and how that is drawn and turned into numbers."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

import attrs

from tabletop_aids.display import Block, CardFace, Cards, Facts, Panel, Table, Text
from tabletop_aids.display.blocks import Tone
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import Names, join_words, pluralize
from tabletop_aids.kernel.observation import tally
from tabletop_aids.kernel.pending import Pending, status
from tabletop_aids.surdu_skirmish import scenario_files, units
from tabletop_aids.surdu_skirmish.actions import Declare
from tabletop_aids.surdu_skirmish.events import Resolved
from tabletop_aids.surdu_skirmish.measurements import Measurement
from tabletop_aids.surdu_skirmish.options import Lookups
from tabletop_aids.surdu_skirmish.scenario_files import Place, Scenario, ways_from
from tabletop_aids.surdu_skirmish.shooting.record import Volley, is_finished
from tabletop_aids.surdu_skirmish.tables import Tables
from tabletop_aids.surdu_skirmish.units import OMIT_DEFAULT, Figure, Phase, Quality, figure_label


@attrs.frozen
class Unit:
    """A half squad as it stands during the game.

    Attributes:
        name: What the players call it.
        quality: "green", "regular" or "elite".
        place: The name of the place where it is, or "" on a measured table.
        figures: Its soldiers in number order, including those that are out.
        number: What it rolled for this turn, or `None` if it has not rolled.
        moving: Whether its last activation was a move, which makes it a moving target.
        player: The person who commands it, if the scenario names one.
        reserve: Whether it has yet to arrive. Its `place` is then where it is to come on.
    """

    name: str
    quality: Quality
    place: str
    figures: tuple[Figure, ...]
    number: int | None
    moving: bool
    player: str | None = None
    reserve: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)

    @property
    def out(self) -> bool:
        """Whether every figure is out."""
        return all(figure.out for figure in self.figures)


@attrs.frozen
class Player:
    """One side as it stands during the game.

    Attributes:
        seat: The name of the force.
        half_squads: Its half squads, including those that have no figure left.
    """

    seat: str
    half_squads: tuple[Unit, ...]

    @property
    def losses(self) -> int:
        """How many of its figures are out."""
        return sum(figure.out for unit in self.half_squads for figure in unit.figures)


def _under_way(volleys: tuple[Volley, ...]) -> tuple[Volley, ...]:
    return () if all(map(is_finished, volleys)) else volleys


@attrs.frozen(kw_only=True, repr=False, slots=False, getstate_setstate=True)  # quicker to build
class View(values.View):
    """The whole firefight at one moment. Nothing is hidden, so every seat sees the same.

    Views that differ only in the past, which is `first`, `firer` and finished volleys, are equal.

    Attributes:
        seat: Whose view this is, or `None` for a spectator's.
        pending: What the game is waiting for.
        turn: The number of the turn under way, from 1.
        turn_limit: The number of the last turn.
        first: The side that acted first in the game, or `None` until one has.
        phase: What comes next: "roll" for a die, "draw" for an activation card, "act" for a
            decision, "measure" for a distance or a cover, "flip" for an action card, or "over".
        players: Both sides, in the scenario's order.
        active: The name of the half squad whose activation it is, if any.
        waiting: The half squads that act after it on the same card, in order.
        declared: The shots that the active half squad has declared and not yet fired.
        volleys: The records of the latest fire, one for each target.
        action_cards: The numbers of the cards left in the action deck. Their order tells nothing.
        activation_cards: The names of the cards left in the activation deck, likewise.
        scenario: The places and distances, and the forces as they started.
        tables: The weapons, covers and shifts in use.
        firer: The name of the half squad that fired `volleys`, or `None` before any fire.
        measurements: On a measured table, the distances and covers that have been given for the
            declared targets. It is empty again once the first card is due.
        centimetres: Whether the players measure in centimetres. The fields still hold inches.
    """

    tag: ClassVar[str] = "surdu_view"

    seat: str | None
    pending: Pending
    turn: int
    turn_limit: int
    first: str | None = attrs.field(eq=False)
    phase: Phase
    players: tuple[Player, ...]
    active: str | None
    waiting: tuple[str, ...]
    declared: tuple[Declare, ...]
    volleys: tuple[Volley, ...] = attrs.field(eq=_under_way)
    action_cards: tuple[int, ...]
    activation_cards: tuple[str, ...]
    scenario: Scenario
    tables: Tables
    firer: str | None = attrs.field(default=None, eq=False)
    measurements: tuple[Measurement, ...] = ()
    centimetres: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)

    @property
    def half_squads(self) -> tuple[Unit, ...]:
        """The half squads of both sides, in the scenario's order."""
        return self.players[0].half_squads + self.players[1].half_squads

    @property
    def casualties(self) -> int:
        """How many figures the latest `fire` put out."""
        return sum(volley.casualties for volley in self.volleys)

    @property
    def hits(self) -> int:
        """How many shots of the latest `fire` hit."""
        return sum(volley.hits for volley in self.volleys)

    def player(self, seat: str) -> Player:
        """Give one side's half squads and losses.

        Args:
            seat: The name of the force.

        Raises:
            OptionError: There is no such seat.
        """
        return values.by_seat(self.players, seat)

    def half_squad(self, name: str) -> Unit:
        """Give a half squad of either side, as it stands.

        Args:
            name: The half squad's name, in any case.

        Raises:
            OptionError: No half squad has that name.
        """
        return Names("half squad", {unit.name: unit for unit in self.half_squads}).option(name)

    def panel(self) -> Panel:
        """Describe the firefight for the terminal and the notebook."""
        active = self.half_squad(self.active) if self.active else None
        blocks: list[Block] = []
        if self.scenario.places:
            blocks.append(Panel("Places and distances", (_places_table(self),), folded=True))
        blocks.append(_forces_table(self, active))
        if active:
            blocks.append(_active_figures(self, active))
        if active and not self.declared and (near := _places_near(self, active)).faces:
            blocks.append(near)
        title = "Fire so far" if self.phase == "flip" else "Latest fire"
        for volley in () if self.declared else self.volleys:  # lest it be taken for the next one
            blocks.append(Text(f"{title}: {Resolved(self.firer or '', volley)}", "muted"))
        facts = [(f"{player.seat} lost", str(player.losses)) for player in self.players]
        facts.append(("Action deck", str(len(self.action_cards))))
        facts.append(("Activation deck", str(len(self.activation_cards))))
        if self.waiting:
            facts.append(("Next on this card", join_words(self.waiting, "then")))
        limit = (
            ""
            if scenario_files.is_open_ended(self.scenario, self.turn_limit)
            else f" of {self.turn_limit}"
        )
        moment = f"turn {self.turn}{limit}: {status(self.pending)}"
        return Panel(self.scenario.name, (*blocks, Facts(tuple(facts))), moment)

    def __repr__(self) -> str:
        return f"<Surdu as {self.seat or 'a spectator'} sees it, turn {self.turn}: {self.pending}>"


def _forces_table(view: View, active: Unit | None) -> Table:
    """List the half squads, and mark the active one and those that it can fire at."""
    measured = not view.scenario.places
    rows: list[tuple[str, ...]] = []
    names = []
    tones: list[Tone] = []
    for player in view.players:
        for unit in player.half_squads:
            name, tone = _with_player(unit), _tone(view, active, player, unit)
            name += {"strong": " (acts)", "warning": " (target)"}.get(tone, "")
            side = f"{player.seat}, {unit.quality}"
            moving = ", in reserve" if unit.reserve else ", moving" * (unit.moving and not unit.out)
            roll = str(unit.number or "-")
            if measured:
                rows.append((name, side + moving, roll, _armed(unit.figures)))
            else:
                place = "-" if unit.out else unit.place + moving
                rows.append((name, side, roll, place, _endurances(unit.figures)))
            names.append(unit.name)
            tones.append(tone)
    key = "* stunned, x out"
    last = [f"Figures (endurance, {key})"] if measured else ["Place", f"Endurance ({key})"]
    headers = ("Half squad", "Side", "Roll", *last)
    return Table(headers, tuple(rows), parts=tuple(names), tones=tuple(tones))


def _tone(view: View, active: Unit | None, player: Player, unit: Unit) -> Tone:
    if unit.out or unit.reserve:
        return "muted"
    if unit is active:
        return "strong"
    if active is None or active in player.half_squads:
        return "plain"
    if any(declared.target == unit.name for declared in view.declared):
        return "warning"
    way = ways_from(view.scenario, active.place).get(unit.place)
    if not (way and way.sight):
        return "plain"
    weapon = view.tables.weapon
    whys = (units.why_cannot_fire(f, weapon(f.weapon), way.inches) for f in active.figures)
    return "plain" if all(whys) else "warning"


def _armed(figures: Sequence[Figure]) -> str:
    return ", ".join(
        f"{figure_label(figure, at)}:{figure.weapon}({_endurances([figure])})"
        for at, figure in enumerate(figures)
    )


def _with_player(unit: Unit) -> str:
    return f"{unit.name} ({unit.player})" if unit.player else unit.name


def _endurances(figures: Iterable[Figure]) -> str:
    return " ".join("x" if f.out else f"{f.endurance}{'*' * f.stunned}" for f in figures)


def _shelter(view: View, place: Place) -> str:
    cover = view.tables.cover(place.cover)
    return f"{cover.name} {cover.protection}" if cover.protects else cover.name


def _places_table(view: View) -> Table:
    scenario = view.scenario
    rows = (
        (p.name, _shelter(view, p), scenario_files.describe_ways(scenario, p.name))
        for p in scenario.places
    )
    return Table(("Place", "Cover", f"Inches to (a move is {scenario.move})"), tuple(rows))


def _places_near(view: View, unit: Unit) -> Cards:
    ways = ways_from(view.scenario, unit.place)
    faces = (
        CardFace(
            place.name,
            suit=3,
            lines=(("Cover", _shelter(view, place)), ("Distance", units.length(way.inches))),
            part=place.name,
        )
        for place in view.scenario.places
        if (way := ways.get(place.name)) and way.inches <= view.scenario.move
    )
    return Cards("Within a move", tuple(faces), compact=True, heading="Place")


def _active_figures(view: View, unit: Unit) -> Cards:
    aims = {declared.figure - 1: f"aims at {declared.target}" for declared in view.declared}
    faces, scale = [], units.CM_PER_INCH if view.centimetres else 1
    for at, figure in enumerate(unit.figures):
        if not figure.out:
            weapon = view.tables.weapon(figure.weapon)
            lines = (
                ("Ranges", "/".join(f"{far * scale:g}" for far in weapon.ranges)),
                ("Shots", pluralize(weapon.dice, "shot")),
                ("Penetration", f"pen. {weapon.penetration}"),
            )
            state = aims.get(at, "stunned" * figure.stunned)
            name = f"{figure_label(figure, at)} {weapon.name}"
            suit = 7 if state else 1  # grey once it has nothing left to do
            faces.append(CardFace(name, suit=suit, lines=lines, note=state, part=str(at + 1)))
    where = f", at {unit.place}" if unit.place else ""
    return Cards(f"{_with_player(unit)} acts{where}", tuple(faces), compact=True, heading="Figure")


def observation(lookups: Lookups, seen: View) -> list[float]:
    """Turn a view into numbers, with the viewer's own half squads first."""
    players = sorted(seen.players, key=lambda player: player.seat != seen.seat)
    half_squads = [unit for player in players for unit in player.half_squads]
    names = [unit.name for unit in half_squads]
    leads = seen.seat == lookups.seats[1 - seen.turn % 2]
    numbers = [seen.turn / seen.turn_limit, float(leads)]
    numbers += tally([seen.active], names) + tally(seen.waiting, names)
    for unit in half_squads:
        place = None if unit.reserve else unit.place
        numbers += tally([place], lookups.places) + tally([unit.number], range(1, 7))
        numbers.append(float(unit.moving))
        for figure in unit.figures:
            numbers += [float(figure.endurance), float(figure.stunned), float(len(figure.wounded))]
    aims = {declared.figure - 1: declared.target for declared in seen.declared}
    for index in range(lookups.max_figures):
        numbers += tally([aims.get(index)], names)
    numbers += tally(seen.action_cards, lookups.action_numbers)
    return numbers + tally(seen.activation_cards, lookups.activation_pile.names)
