"""Small card games in which the worth of each card, and so the fair deck, is known."""

import attrs

import tabletop_aids as ta
from tests.analysis.games import SEATS, Table


@attrs.frozen
class Card:
    name: str
    points: int = 0
    copies: int = attrs.field(default=1, validator=ta.Whole(1, 100))


@attrs.frozen
class Decks:
    ann: tuple[Card, ...]
    bob: tuple[Card, ...]
    bonus: int = attrs.field(default=0, validator=ta.Whole(-9, 9))


def deck(aces, blanks):
    return Card("Ace", 1, aces), Card("Blank", 0, blanks)


class DuelState(ta.State):
    """Each seat draws from its own deck, and the most points win.

    Ann starts with the `bonus`, and whoever wins the toss gets the `head_start`.
    """

    def __init__(self, rules):
        self.rules = rules
        self.decks = {seat: getattr(rules.decks, seat) for seat in SEATS}
        self.piles = {
            seat: ta.Pile({card.name: card.copies for card in cards})
            for seat, cards in self.decks.items()
        }
        self.scores = {"ann": rules.decks.bonus, "bob": 0}
        self.due = ["coin"] * rules.toss + [*SEATS] * rules.turns

    def pending(self):
        if not self.due:
            return ta.Over.on_points(self.scores, "points")
        return ta.Chance(self.due[0])

    def outcomes(self):
        if self.due[0] == "coin":
            return ta.Odds.from_weights(dict.fromkeys(SEATS, 1))
        return self.piles[self.due[0]].odds()

    def pick(self, number):
        source = self.due[0]
        return SEATS[number >= 0.5] if source == "coin" else self.piles[source].pick(number)

    def resolve(self, outcome):
        source = self.due.pop(0)
        if source == "coin":
            self.first = outcome
            self.scores[outcome] += self.rules.head_start
        else:
            self.scores[source] += self.decks[source][self.piles[source].take(outcome)].points

    def actions(self, seat):
        return []

    def apply(self, seat, action):
        raise NotImplementedError

    def view(self, seat):
        return Table(tuple(self.scores.values()))


@attrs.frozen(kw_only=True)
class Duel(ta.Rules):
    name = "duel"
    seats = SEATS
    sources = (*(ta.Source(seat, "deck", cards=f"decks.{seat}") for seat in SEATS), "coin")

    decks: Decks = Decks(deck(4, 4), deck(4, 4))
    turns: int = attrs.field(default=1, validator=ta.Whole(1, 4))
    toss: bool = False
    head_start: int = 0

    def start(self):
        return DuelState(self)

    def parse(self, text):
        return text


def duel(ann, bob, **options):
    """Make a duel from each seat's numbers of aces and blanks."""
    return Duel(decks=Decks(deck(*ann), deck(*bob)), **options)


class LapState(DuelState):
    """A die picks the winner, who then draws several idle cards. The loser draws one."""

    def __init__(self, rules):
        self.rules = rules
        self.pile = ta.Pile(rules.cards)
        self.winner = None
        self.due = [None]

    def pending(self):
        if not self.due:
            return ta.Over.among(SEATS, self.winner, "die")
        return ta.Chance("deck", self.due[0]) if self.winner else ta.Chance("die")

    def outcomes(self):
        return self.pile.odds() if self.winner else ta.Die(self.rules.faces).odds()

    def pick(self, number):
        return self.pile.pick(number) if self.winner else str(1 + int(number * self.rules.faces))

    def resolve(self, outcome):
        self.due.pop(0)
        if self.winner is None:
            loser, self.winner = SEATS if outcome == "1" else SEATS[::-1]
            self.due = [loser] + [self.winner] * self.rules.lap
        elif not self.rules.put_back:
            self.pile.take(outcome)


@attrs.frozen(kw_only=True)
class VictoryLap(ta.Rules):
    """No card matters, yet every card is drawn mostly by winners. Ann loses on a roll of 1."""

    name = "victory_lap"
    seats = SEATS
    sources = ("die", ta.Source("deck", "deck", cards="cards"))

    cards: dict[str, int] = attrs.field(factory=lambda: {"A": 8, "B": 4, "C": 2, "D": 2})
    faces: int = 2
    lap: int = 4
    put_back: bool = False

    def start(self):
        return LapState(self)

    def parse(self, text):
        return text
