"""What a seat may know, and how that is drawn and turned into numbers."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, get_args

import attrs

from tabletop_aids.ainsworth_ww2 import cards
from tabletop_aids.ainsworth_ww2.actions import Strike
from tabletop_aids.ainsworth_ww2.cards import AnyCard, CombatCard, CommandCard, Phase
from tabletop_aids.ainsworth_ww2.numbers import Score
from tabletop_aids.ainsworth_ww2.options import Lookups
from tabletop_aids.ainsworth_ww2.sides import PlacedCard, as_listed, score_of
from tabletop_aids.display import Bar, Bars, Block, Box, CardFace, Cards, Facts, Panel, Table, Text
from tabletop_aids.kernel import values
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.observation import tally
from tabletop_aids.kernel.odds import show_chance
from tabletop_aids.kernel.pending import Over, Pending, status
from tabletop_aids.kernel.pile import ALL_NAMED, Unnamed

_MAX_STRIKES_SHOWN = 10


@attrs.frozen
class Player:
    """One side's score, and where all its cards are.

    Attributes:
        seat: "axis" or "allies".
        name: What people call the side, such as "Axis" or "German".
        score: The total that its placed cards score.
        placed: Its cards on the table.
        deck: The cards left in its deck. They are listed in the scenario's order, which says
            nothing about the order in which they will be drawn.
        discards: Its discard pile.
        lost: Its cards that have been defeated.
        strikes: Every strike that its placed cards could make as the table stands.
        hit_chance: The exact chance that its next attack draw would match an uncovered enemy
            defence number as the table stands. If the deck is empty, the discard pile is counted.
        unnamed: How many cards a position gave as discarded or lost, without their names. Since
            nobody knows which they are, `deck` still lists them.
        changed_scores: The scores that house rules have changed for cards placed this turn.
    """

    seat: str
    name: str
    score: int
    placed: tuple[PlacedCard, ...]
    deck: tuple[AnyCard, ...]
    discards: tuple[AnyCard, ...]
    lost: tuple[CombatCard, ...]
    strikes: Sequence[Strike] = attrs.field(eq=False)  # they follow from the table, and can be many
    hit_chance: Fraction
    unnamed: Unnamed = attrs.field(default=ALL_NAMED, metadata={"omit_default": True})
    changed_scores: tuple[Score, ...] = attrs.field(default=(), metadata={"omit_default": True})

    def score_of(self, card: CombatCard) -> int:
        """Give what a card would score if it were placed this turn.

        Args:
            card: One of this side's combat cards.
        """
        return score_of(card, self.changed_scores)

    @property
    def deck_size(self) -> int:
        """The number of cards in the deck."""
        return len(self.deck) - self.unnamed.discarded - self.unnamed.removed


@attrs.frozen(repr=False)
class View(values.View):
    """The whole table. No card is secret, so both sides and a spectator see the same things.

    Attributes:
        seat: Whose view this is, or `None` for a spectator's.
        pending: What the game is waiting for, or its result once it is over.
        turn: The number of the turn, from 1, counting both sides' turns.
        active: The side whose turn it is.
        phase: Where the turn stands. At "start" the side draws or strikes, and at "command" it
            attacks, spots or stops. At "place" and "hit" it uses or discards the card that it drew.
            At "draw", "attack" and "spot" the game is waiting for a card.
        scenario: The scenario's name.
        target: The score that wins.
        spotted_score: Whether a spotted card scores for its owner.
        players: Both sides' scores and cards, the Axis first.
        drawn: The combat card that the active side must use or discard, if there is one.
        commands: The command cards that the active side has drawn this turn. The last is in force.
        draws_left: How many draws that command has left.
    """

    tag: ClassVar[str] = "ainsworth_view"

    seat: str | None
    pending: Pending
    turn: int
    active: str
    phase: Phase
    scenario: str
    target: int
    spotted_score: bool
    players: tuple[Player, ...]
    drawn: CombatCard | None
    commands: tuple[CommandCard, ...]
    draws_left: int

    def player(self, seat: str) -> Player:
        """Give one side's entry in `players`.

        Args:
            seat: "axis" or "allies".

        Raises:
            OptionError: There is no such seat.
        """
        return values.by_seat(self.players, seat)

    def sides(self) -> tuple[Player, ...]:
        """Give the side whose turn it is, and then its enemy."""
        return self.players if self.active == cards.SEATS[0] else self.players[::-1]

    def panel(self) -> Panel:
        """Describe the table for the terminal and the notebook."""
        playing = not isinstance(self.pending, Over)
        scores = (Bar(p.name, p.score, f"{p.score}/{self.target}") for p in self.players)
        blocks: list[Block] = [Bars("Score", tuple(scores), self.target)]
        for player in sorted(self.players, key=lambda player: player.seat == self.seat):
            named = zip(player.placed, as_listed(player.placed), strict=True)
            faces = tuple(_placed_face(player, placed, str(copy)) for placed, copy in named)
            blocks += [Cards(f"{player.name} on the table", faces, compact=True), _piles(player)]
            if player.strikes and playing:
                blocks.append(_strikes(player))
        active = self.player(self.active)
        if self.commands and playing:
            *spent, command = self.commands
            aside = f" Held aside: {join_words(card.name for card in spent)}." if spent else ""
            left = pluralize(self.draws_left, "draw")
            text = f"{active.name} drew {command.name} (x{command.command}): {left} left."
            blocks.append(Text(text + aside))
        if self.drawn:
            title = f"{active.name} drew, to {self.phase} or discard"
            face = self.drawn.face(active.seat, active.name)
            blocks.append(Cards(title, (face,), compact=True, in_hand=True))
        own_names = {p.seat: p.name for p in self.players if p.name != p.seat.title()}
        due = re.sub(r"\w+", lambda word: own_names.get(word[0], word[0]), status(self.pending))
        return Panel(self.scenario, tuple(blocks), f"turn {self.turn}: {due}")

    def __repr__(self) -> str:
        viewer = self.seat or "a spectator"
        return f"<Ainsworth as {viewer} sees it, turn {self.turn}: {self.pending}>"


def _placed_face(player: Player, placed: PlacedCard, part: str) -> CardFace:
    hits = list(placed.hits)
    boxes = []
    for number in placed.card.defence:
        hit = next((card for card in hits if card.attack == number), None)
        if hit:
            hits.remove(hit)
        boxes.append(Box(str(number), hit.name if hit else None))
    scores = f"Scores {placed.score or 'nothing'}." * (placed.score != placed.card.attack)
    return attrs.evolve(
        placed.card.face(player.seat, player.name),
        name=str(placed.label(player.placed)),
        boxes=tuple(boxes),
        note=f"{scores} {placed.card.note}".strip(),
        part=part,
    )


def _piles(player: Player) -> Facts:
    facts = (
        ("Deck", str(player.deck_size)),
        ("Discards", str(len(player.discards) + player.unnamed.discarded)),
        ("Lost", str(len(player.lost) + player.unnamed.removed)),
        ("Next attack draw hits", show_chance(player.hit_chance)),
    )
    return Facts(facts)


def _strikes(player: Player) -> Panel:
    shown = player.strikes[:_MAX_STRIKES_SHOWN]
    rows = tuple((str(strike.target), " + ".join(map(str, strike.cards))) for strike in shown)
    blocks: list[Block] = [Table(("Target", "With"), rows)]
    if more := len(player.strikes) - len(shown):
        blocks.append(Text(f"and {more:,} more", "muted"))
    title = f"{player.name} can strike in {pluralize(len(player.strikes), 'way')}"
    return Panel(title, tuple(blocks), folded=True)


def observation(lookups: Lookups, seen: View) -> list[float]:
    """Turn a view into numbers, with the viewer's own side first."""
    options = lookups.options
    numbers = [
        float(seen.seat == cards.SEATS[0]),
        float(seen.active == seen.seat),
        seen.turn / options.turn_limit,
        float(seen.draws_left),
        *tally([seen.phase], get_args(Phase)),
    ]
    for player in sorted(seen.players, key=lambda player: player.seat != seen.seat):
        deck = options.scenario.decks[player.seat]
        in_hand = (*seen.commands, *filter(None, [seen.drawn]))
        numbers += [player.score / seen.target, float(player.hit_chance)]
        for pile in (player.deck, player.discards, player.lost):
            numbers += tally(pile, deck)
        numbers += tally(in_hand if player.seat == seen.active else (), deck)
        on_table = {(placed.card, placed.number): placed for placed in player.placed}
        for card in cards.combat_cards(deck):
            for number in range(1, card.copies + 1):
                placed = on_table.get((card, number))
                figures = (placed.score, *placed.open) if placed else ()
                numbers += [
                    *map(float, figures),
                    *[0.0] * (1 + cards.DEFENCE_NUMBERS - len(figures)),
                ]
    return numbers
