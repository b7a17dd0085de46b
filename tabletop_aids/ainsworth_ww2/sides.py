"""Where one side's cards lie, how its copies are told apart, and the strikes that they can make."""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, Self, TypeAlias

import attrs

from tabletop_aids.ainsworth_ww2.actions import DRAW, Action, Copy, Strike
from tabletop_aids.ainsworth_ww2.cards import AnyCard, CombatCard
from tabletop_aids.ainsworth_ww2.numbers import Score
from tabletop_aids.ainsworth_ww2.options import Lookups
from tabletop_aids.kernel import slots
from tabletop_aids.kernel.lazy_sequence import LazySequence
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pile import Unnamed

_copy = functools.lru_cache(maxsize=4096)(Copy)
_fraction = functools.lru_cache(maxsize=4096)(Fraction)

# The ways to match one of a target's defence numbers, as often as it is printed.
_Ways: TypeAlias = list[tuple[Copy, ...]]


@attrs.frozen
class PlacedCard:
    """A combat card on the table, with the hits that lie on it.

    Attributes:
        card: The card as it is printed.
        number: Which copy it is, as in `Grenadiers #2`. It takes the lowest free number when it is
            placed, and keeps that number while it is on the table.
        score: What it adds to its side's score. This is its attack number unless a house rule
            changed it, or 0 if it was spotted in a game with `spotted_score=False`.
        hits: The enemy cards that lie on it.
        open: The defence numbers that no hit covers yet.
    """

    card: CombatCard
    number: int
    score: int
    hits: tuple[CombatCard, ...]
    open: tuple[int, ...]

    def hit_by(self, card: CombatCard) -> Self:
        """Give a new value for this card as it would lie after one more hit.

        Args:
            card: The attacking card.

        Raises:
            ValueError: The attack number is not among the `open` numbers.
        """
        # In one order, so that copies with the same hits are alike.
        hits = sorted((*self.hits, card), key=lambda hit: hit.name)
        left = list(self.open)
        left.remove(card.attack)
        return type(self)(self.card, self.number, self.score, tuple(hits), tuple(left))

    def label(self, table: Sequence[Self]) -> Copy:
        """Name this card as a player would: with its number if another copy is on the table.

        Args:
            table: All the placed cards of its side, including this one.
        """
        alone = sum(other.card.name == self.card.name for other in table) == 1
        return _copy(self.card.name, None if alone else self.number)


def names_that_differ(table: Sequence[PlacedCard]) -> set[str]:
    """Give the names whose copies differ, in their hits or in what they score."""
    firsts: dict[str, PlacedCard] = {}
    differing = set()
    for placed in table:
        first = firsts.setdefault(placed.card.name, placed)
        if first is not placed and (first.score != placed.score or first.hits != placed.hits):
            differing.add(placed.card.name)
    return differing


def as_listed(table: Sequence[PlacedCard]) -> list[Copy]:
    """Name each card as the listed actions do: with its number only where copies differ."""
    differing = names_that_differ(table)
    return [
        _copy(placed.card.name, placed.number if placed.card.name in differing else None)
        for placed in table
    ]


def by_name(table: Sequence[PlacedCard]) -> dict[Copy, PlacedCard]:
    """Give the cards on a table by the names that the listed actions have for them."""
    return dict(zip(as_listed(table), table, strict=True))


def free_number(table: Sequence[PlacedCard], card: CombatCard) -> int:
    """Give the number that a copy of a card would take on a table."""
    taken = {placed.number for placed in table if placed.card.name == card.name}
    number = 1
    while number in taken:
        number += 1
    return number


def find(table: Sequence[PlacedCard], wanted: Sequence[Copy]) -> list[PlacedCard]:
    """Give the cards that a legal action names. A bare name takes the lowest number left."""
    found: list[PlacedCard] = []
    for copy in sorted(wanted, key=lambda copy: copy.number is None):
        matches = [
            placed
            for placed in table
            if placed.card.name == copy.name
            and copy.number in (None, placed.number)
            and placed not in found
        ]
        found.append(min(matches, key=lambda placed: placed.number))
    return found


def open_to(table: Sequence[PlacedCard], attack: int) -> list[int]:
    """Give the places on a table of the cards that `attack` can hit."""
    return [at for at, placed in enumerate(table) if attack in placed.open]


class Side:
    """One side's deck, discard pile and table, and the cards that it has `lost`."""

    def __init__(self, lookups: Lookups, seat: str) -> None:
        self.seat, self.cards, self.attacks = seat, lookups.cards[seat], lookups.attacks[seat]
        self.pile = lookups.decks[seat].copy()
        self.placed: tuple[PlacedCard, ...] = ()
        self.lost: tuple[CombatCard, ...] = ()
        self.score = 0
        self.changed_scores: tuple[Score, ...] = ()
        self.shown: tuple[Any, Any] = (None, None)  # the facts of the last view, and its `Player`

    __slots__ = slots.assigned_in(__init__)

    def copy(self) -> "Side":
        twin = Side.__new__(Side)
        twin.seat, twin.cards, twin.attacks = self.seat, self.cards, self.attacks
        twin.pile = self.pile.copy()
        twin.placed, twin.lost, twin.score = self.placed, self.lost, self.score
        twin.changed_scores, twin.shown = self.changed_scores, self.shown
        return twin

    @property
    def deck(self) -> tuple[AnyCard, ...]:
        """The cards of the deck, in the order of the scenario."""
        cards = self.cards
        return tuple([cards[at] for at in self.pile.cards])

    @property
    def discards(self) -> tuple[AnyCard, ...]:
        cards = self.cards
        return tuple([cards[at] for at in self.pile.discards])

    @property
    def unnamed(self) -> Unnamed:
        """How many of `deck` a position has as discarded or lost, without naming them."""
        return self.pile.unnamed

    def can_draw(self) -> bool:
        """Say whether a card is left in the deck or the discard pile."""
        return len(self.pile.cards) > self.pile.unnamed.removed or bool(self.pile.discards)

    def odds(self) -> Odds[str]:
        """Give the odds of the deck's next card. Only a combat card can be among the lost."""
        pile, there = self.pile, self.combat_cards_in_deck()
        share = {True: there, False: there + pile.unnamed.removed or 1}
        weights = {at: n * share[self.attacks[at] > 0] for at, n in Counter(pile.cards).items()}
        return Odds.from_weights({pile.names[at]: each for at, each in weights.items() if each})

    def combat_cards_in_deck(self) -> int:
        """Count the combat cards in the deck, and among the unnamed discards."""
        return sum([self.attacks[at] > 0 for at in self.pile.cards]) - self.unnamed.removed

    def has_combat_cards(self) -> bool:
        """Say whether a combat card is left in the deck or the discard pile."""
        pile, attack_of = self.pile, self.attacks.__getitem__
        in_deck = self.combat_cards_in_deck() if pile.absent else any(map(attack_of, pile.cards))
        return bool(in_deck) or any(map(attack_of, pile.discards))

    def discard(self, cards: Iterable[AnyCard]) -> None:
        for card in cards:
            self.pile.discard(self.pile.index[card.name])

    def place(self, card: CombatCard, score: int) -> PlacedCard:
        """Add a card to the table, where it adds `score` to this side's."""
        placed = PlacedCard(card, free_number(self.placed, card), score, (), card.defence)
        self.placed += (placed,)
        self.score += score
        return placed

    def replace(self, old: PlacedCard, new: PlacedCard) -> None:
        self.placed = tuple([new if placed is old else placed for placed in self.placed])
        self.score += new.score - old.score

    def lift(self, gone: PlacedCard, enemy: "Side", *, lost: bool) -> None:
        """Lose or discard a placed card. The hits on it go to the `enemy`'s discard pile."""
        self.placed = tuple([placed for placed in self.placed if placed is not gone])
        self.score -= gone.score
        enemy.discard(gone.hits)
        if lost:
            self.lost += (gone.card,)
        else:
            self.discard((gone.card,))


def score_of(card: CombatCard, changed: Iterable[Score]) -> int:
    """Give what a card would score, given the scores that house rules have `changed`."""
    for score in changed:
        if score.card.name == card.name:
            return score.value
    return card.attack


def hit_chance(side: Side, enemy: Side) -> Fraction:
    """Give the chance that a side's next attack draw matches an open number of the enemy's."""
    open_numbers = {number for placed in enemy.placed for number in placed.open}
    pile, attacks, lost = side.pile, side.attacks, side.pile.unnamed.removed
    cards = pile.cards if len(pile.cards) > pile.absent else pile.cards + pile.discards
    good = len([at for at in cards if attacks[at] in open_numbers])
    units = sum(attacks[at] > 0 for at in cards) if lost else 1  # without losses it cancels out
    return draw_chance(good, units, len(cards), lost)


def draw_chance(good: int, units: int, cards: int, lost: int) -> Fraction:
    """Give the chance to draw one of the `good` units, if some unnamed `units` are `lost`."""
    return _fraction(good * (units - lost), units * (cards - lost) or 1)


def can_match(attacks: list[int], defence: Sequence[int]) -> bool:
    """Say whether three cards with some of these `attacks` match all of a `defence`."""
    for number in defence:  # noqa: SIM110 (`all` takes three times as long)
        if attacks.count(number) < defence.count(number):
            return False
    return True


class Strikes(LazySequence[Strike]):
    """Every strike of the `own` cards on the `enemy`'s, target by target.

    Most views are never asked for their strikes, so even the counting waits until then.
    """

    def __init__(self, own: tuple[PlacedCard, ...], enemy: tuple[PlacedCard, ...]) -> None:
        self._own, self._enemy = own, enemy

    @functools.cached_property
    def size(self) -> int:  # type: ignore[override]
        return sum([count for _, _, count in self._targets])

    @functools.cached_property
    def _targets(self) -> list[tuple[Copy, list[_Ways], int]]:
        own, enemy = self._own, self._enemy
        attacks = [placed.card.attack for placed in own]
        exposed = [at for at, each in enumerate(enemy) if can_match(attacks, each.card.defence)]
        if not exposed:
            return []
        by_attack: dict[int, list[Copy]] = {}
        for attack, copy in zip(attacks, as_listed(own), strict=True):
            by_attack.setdefault(attack, []).append(copy)
        names, targets = as_listed(enemy), []
        known: dict[tuple[int, int], _Ways] = {}  # many targets need the same cards
        for name, defence in {names[at]: enemy[at].card.defence for at in exposed}.items():
            ways = []
            for number in dict.fromkeys(defence):
                need = number, defence.count(number)
                if need not in known:
                    known[need] = _ways(by_attack[number], need[1])
                ways.append(known[need])
            targets.append((name, ways, math.prod(map(len, ways))))
        return targets

    def build(self, index: int) -> Strike:
        for target, ways, count in self._targets:
            if index < count:
                cards: list[Copy] = []
                for choices in ways:
                    index, chosen = divmod(index, len(choices))
                    cards += choices[chosen]
                return Strike(target, cards)
            index -= count
        raise IndexError(index)


class DrawOrStrike(LazySequence[Action]):
    """The ways to begin a turn: `draw`, then the strikes, which are counted only on demand."""

    def __init__(self, strikes: Strikes) -> None:
        self._strikes = strikes

    @property
    def size(self) -> int:  # type: ignore[override]
        return 1 + self._strikes.size

    def build(self, index: int) -> Action:
        return self._strikes.build(index - 1) if index else DRAW


def _ways(cards: list[Copy], count: int) -> _Ways:
    if len(cards) == count:
        return [tuple(cards)]
    # Sorted, so that like copies in another order are not taken for another way.
    in_order = sorted(cards, key=lambda card: card.name)
    return list(dict.fromkeys(itertools.combinations(in_order, count)))
