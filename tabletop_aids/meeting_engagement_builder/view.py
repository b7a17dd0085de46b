"""What one seat may know, and how that is drawn and turned into numbers."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple, get_args

import attrs

from tabletop_aids.display import Block, Facts, Panel, Table, Text
from tabletop_aids.kernel import values
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.observation import tally
from tabletop_aids.kernel.pending import Pending, status
from tabletop_aids.meeting_engagement_builder import scenario
from tabletop_aids.meeting_engagement_builder.army.roster import Roster
from tabletop_aids.meeting_engagement_builder.army.squads import HOLES, load_of, specialty_room
from tabletop_aids.meeting_engagement_builder.army.units import Prices, unit_names, units_by_nation
from tabletop_aids.meeting_engagement_builder.pregame import drafts
from tabletop_aids.meeting_engagement_builder.scenario import SEATS, Objective, Phase, SetUp

_HOW_TO_TYPE = (
    "Type add COUNT UNIT, drop COUNT UNIT, rank DECK, and remove, want or give CARD. Semicolons "
    "put several entries on one line, and done hands in the forms."
)
_HOLES_EXPLAINED = f"A squad base has {HOLES} holes. A figure fills one, and a crew fills two."


class Entries(NamedTuple):
    """What one side has written on its forms so far.

    Attributes:
        units: How many of each unit it has bought.
        cost: The Build Points that those units cost.
        decks: The Strategy decks that it has ranked, the highest priority first.
        remove: The Operations cards that it has chosen to remove.
        want: The Operations cards that it has asked for.
        give: The Operations cards that it has chosen for its opponent.
    """

    units: Mapping[str, int] = FrozenMap()
    cost: int = 0
    decks: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    want: tuple[str, ...] = ()
    give: tuple[str, ...] = ()


@attrs.frozen
class Player:
    """One side's forms and totals.

    Attributes:
        seat: "american" or "german".
        side: Where it starts on the map, "A" or "B". It is `None` while that is not known.
        ready: Whether it has handed in its forms.
        entries: What it has written on its forms, or `None` while that is secret from the viewer.
        command: The command that it has to spend.
        bid: The command that it has put on its initiative card so far.
        victory_points: Its score.
    """

    seat: str
    side: str | None
    ready: bool
    entries: Entries | None
    command: int
    bid: int
    victory_points: int


@attrs.frozen(kw_only=True, repr=False)
class View(values.View):
    """The game as one side sees it, or as a spectator does.

    Attributes:
        seat: Whose view this is, or `None` for a spectator's.
        pending: What the game is waiting for, or its result once it is over.
        turn: The number of the round. It is 0 until both sides have handed in their forms.
        first: The side that started with the initiative, or `None` until the die is rolled.
        phase: Where the game stands. "set_up" and "forms" come before the battle. Each round then
            has "action", "control" and "spending", and from round 6 "status".
        set_up: The deployment and the other terms that the scenario fixes for both sides.
        rolls: Every die that the game has rolled or been told, in order.
        build_points: Each side's budget, or `None` until the die is rolled.
        free_bases: How many squad bases each side gets without paying.
        prices: What each nation can buy.
        players: Both sides' forms and totals, the Americans' first.
        decks: Who received which Strategy decks, or `None` until both forms are in.
        operations: Who received which Operations cards, or `None` until both forms are in.
        initiative: The side that has the initiative, or `None` until the die is rolled.
        objectives: Every marker on the map, including each side's own.
        control: For each objective's name, the side that holds it, or `None` if nobody does.
        taken: The objectives that have changed hands this round.
        spenders: The sides that have yet to finish spending this round, in order.
        victory_point_price: What a victory point costs the side that is spending, or else 3.
    """

    tag: ClassVar[str] = "meeting_view"

    seat: str | None
    pending: Pending
    turn: int
    first: str | None
    phase: Phase
    set_up: SetUp
    rolls: tuple[int, ...]
    build_points: int | None
    free_bases: int
    prices: Prices
    players: tuple[Player, ...]
    decks: drafts.DeckDraft | None
    operations: drafts.OperationsDraft | None
    initiative: str | None
    objectives: tuple[Objective, ...]
    control: Mapping[str, str | None]
    taken: tuple[str, ...]
    spenders: tuple[str, ...]
    victory_point_price: int

    def player(self, seat: str) -> Player:
        """Look up one side's forms and totals.

        Args:
            seat: "american" or "german".
        """
        return values.by_seat(self.players, seat)

    def roster(self, seat: str) -> Roster | None:
        """Give the army that one side has bought so far, or `None` while it is secret.

        Args:
            seat: "american" or "german".
        """
        entries = self.player(seat).entries
        return None if entries is None else Roster(seat, entries.units, prices=self.prices)

    def panel(self) -> Panel:
        """Describe the game for the terminal and the notebook."""
        blocks = _round(self) if self.turn else _pregame(self)
        moment = f"round {self.turn}, {self.phase}" if self.turn else self.phase.replace("_", "-")
        return Panel("Meeting Engagement", tuple(blocks), f"{moment}: {status(self.pending)}")

    def __repr__(self) -> str:
        viewer = self.seat or "a spectator"
        return f"<Meeting Engagement as {viewer} sees it, round {self.turn}: {self.pending}>"


def _set_up_blocks(set_up: SetUp) -> tuple[Block, ...]:
    facts = (
        ("Starting Strategy cards", str(set_up.starting_strategy_cards)),
        ("Actions a turn", str(set_up.actions_per_turn)),
        ("Reinforcements", str(set_up.reinforcements or "none")),
    )
    return Text(f"Deploy on {set_up.deployment}."), Facts(facts)


def _pregame(view: View) -> Iterator[Block]:
    facts = {f"Side {player.side}": player.seat for player in view.players if player.side}
    settled = {"Initiative": view.initiative, "Build Points": view.build_points}
    facts |= {label: str(value) for label, value in settled.items() if value is not None}
    yield Facts(tuple(facts.items()))
    yield Panel("Set-up", _set_up_blocks(view.set_up), folded=True)
    if view.phase == "forms":
        for player in view.players:
            if player.ready:
                yield Text(f"{player.seat} has handed in its forms.", "muted")
            if player.entries is not None:
                yield from _own_forms(view, player.seat, player.entries)


def _own_forms(view: View, seat: str, entries: Entries) -> Iterator[Block]:
    rows = tuple(
        (unit.name, str(unit.cost), str(unit.limit), str(entries.units.get(unit.name, "")))
        for unit in view.prices.of(seat)
    )
    names = tuple(row[0] for row in rows)
    holes, crews, specialties, extra = load_of(entries.units, units_by_nation(view.prices)[seat])
    yield Text(_HOLES_EXPLAINED, "muted")
    yield Facts(
        (
            ("Points", f"{entries.cost} of {view.build_points}"),
            ("Holes filled", f"{holes} of {HOLES * (view.free_bases + extra)}"),
            ("Specialties", f"{specialties} of {specialty_room(holes, crews)}"),
        )
    )
    yield Table(("Unit", "Cost", "Limit", "Bought"), rows, "Your roster", parts=names)
    wishes = (*entries.want, *(f"{card} (given)" for card in entries.give))
    choices = (
        ("Decks, highest first", entries.decks, len(scenario.deck_names())),
        ("Cards to remove", entries.remove, drafts.REMOVALS),
        ("Cards to want or give", wishes, drafts.WISHES),
    )
    written = tuple((what, f"{len(n)} of {due}", ", ".join(n)) for what, n, due in choices)
    yield Table(("Your choices", "Made", "Written"), written)
    yield Panel("How to type the forms", (Text(_HOW_TO_TYPE),), folded=True)


def _round(view: View) -> Iterator[Block]:
    if view.turn == 1 and view.phase == "action":
        yield Panel("Set-up and armies", (*_set_up_blocks(view.set_up), _armies(view)), folded=True)
    rows = tuple(
        (
            player.seat + (" (initiative)" if player.seat == view.initiative else ""),
            *map(str, (player.side or "-", player.victory_points, player.command, player.bid)),
        )
        for player in view.players
    )
    yield Table(("Nation", "Side", "Victory points", "Command", "Bid"), rows, parts=SEATS)
    markers = tuple(
        (each.name, scenario.pay_of(each), view.control[each.name] or "-")
        for each in view.objectives
    )
    yield Table(("Objective", "Pays", "Held by"), markers, parts=tuple(row[0] for row in markers))
    if view.decks and view.operations:
        decks, operations = _marked(view.decks), _marked(view.operations)
        cards = tuple(zip(SEATS, decks, operations, strict=True))
        table = Table(("Nation", "Strategy decks", "Operations cards"), cards)
        yield Panel("Decks and cards", (table,), folded=True)
    if view.pending.tag == "decision" and view.turn >= scenario.FIRST_END_ROLL:
        yield Text(f"A roll of {scenario.ENDS_AT - view.turn} or more ends the game.", "muted")


def _marked(draft: drafts.DeckDraft | drafts.OperationsDraft) -> Iterator[str]:
    """List each side's decks or cards, and mark those that both have."""
    shared = set(draft.american) & set(draft.german)
    for names in (draft.american, draft.german):
        yield join_words(f"{name} (shared)" if name in shared else name for name in names)


def _armies(view: View) -> Table:
    armies = [player.entries.units for player in view.players if player.entries]
    names = [name for name in unit_names(view.prices) if any(name in army for army in armies)]
    rows = tuple((name, *(str(army.get(name, "")) for army in armies)) for name in names)
    costs = (str(player.entries.cost) for player in view.players if player.entries)
    return Table(("Unit", "American", "German"), rows, footer=("Points", *costs))


def observation(seen: View) -> list[float]:
    """Turn a view into numbers, with the viewer's own standing first."""
    numbers = [seen.turn / scenario.LAST_ROUND, float(seen.build_points or 0)]
    numbers += tally([seen.seat], SEATS) + tally([seen.phase], get_args(Phase))
    for player in sorted(seen.players, key=lambda player: player.seat != seen.seat):
        seat, entries = player.seat, player.entries or Entries()
        flags = (player.side == "A", player.ready, seat == seen.initiative, seat in seen.spenders)
        totals = (player.command, player.bid, player.victory_points, entries.cost)
        numbers += map(float, (*flags, *totals))
        numbers += (float(holder == seat) for holder in seen.control.values())
        numbers += (float(entries.units.get(name, 0)) for name in unit_names(seen.prices))
        decks = len(scenario.deck_names())
        ranks = {deck: decks - place for place, deck in enumerate(entries.decks)}
        numbers += (float(ranks.get(deck, 0)) for deck in scenario.deck_names())
        for cards in (entries.remove, entries.want, entries.give):
            numbers += tally(cards, scenario.card_names())
    return numbers
