"""Small games whose right answers are known, written on the public contract alone."""

from fractions import Fraction

import attrs

import tabletop_aids as ta

SEATS = ("ann", "bob")
RANKS = ("Jack", "Queen", "King")


@attrs.frozen
class KuhnView(ta.View):
    seat: str | None
    card: str | None
    dealt: int
    bets: str
    shown: tuple[str, ...] = ()


class KuhnState(ta.State):
    """Kuhn poker. `bets` has a letter for each action: p to check or fold, b to bet or call."""

    first = "ann"

    def __init__(self):
        self.pile = ta.Pile(RANKS)
        self.cards = []
        self.bets = ""

    def pending(self):
        if len(self.cards) < 2:
            return ta.Chance("deck", SEATS[len(self.cards)])
        if self.bets in ("", "p", "b", "pb"):
            return ta.Decision(SEATS[len(self.bets) % 2])
        folded = self.bets.endswith("bp")
        winner = len(self.bets) % 2 if folded else self.cards.index(max(self.cards))
        pot = 2 if self.bets.endswith("bb") else 1
        payoffs = {seat: pot if seat == SEATS[winner] else -pot for seat in SEATS}
        return ta.Over(SEATS[winner], "fold" if folded else "showdown", payoffs)

    def outcomes(self):
        return self.pile.odds()

    def pick(self, number):
        return self.pile.pick(number)

    def resolve(self, outcome):
        self.cards.append(self.pile.take(outcome))

    def actions(self, seat):
        return ["pass", "bet"]

    def apply(self, seat, action):
        self.bets += action[0]

    def view(self, seat):
        names = self.pile.named(self.cards)
        shown = names if self.bets.endswith(("pp", "bb")) else ()
        card = dict(zip(SEATS, names, strict=False)).get(seat)
        return KuhnView(seat, card, len(names), self.bets, shown)


@attrs.frozen
class BlindKuhn(ta.Rules):
    """Kuhn poker without the sampling hook."""

    name = "kuhn"
    hidden = True
    seats = SEATS
    sources = ("deck",)

    def start(self):
        return KuhnState()

    def parse(self, text):
        return ta.Names.of("action", ["pass", "bet"])[text]


@attrs.frozen
class Kuhn(BlindKuhn):
    def sample(self, view, rng):
        state = KuhnState()
        state.bets = view.bets
        known = dict(zip(SEATS, view.shown, strict=False)) or {view.seat: view.card}
        cards = {seat: state.pile.take(card) for seat, card in known.items() if card}
        for seat in SEATS[: view.dealt]:
            if seat not in cards:
                cards[seat] = state.pile.take(state.pile.pick(rng.random()))
            state.cards.append(cards[seat])
        return state


def kuhn_equilibrium(view, bluff=Fraction(1, 6)):
    """Give the chance to bet or call, in Kuhn's family of equilibria: `bluff` is 0 to 1/3."""
    third = Fraction(1, 3)
    by_bets = {
        "": (bluff, 0, 3 * bluff),
        "p": (third, 0, 1),
        "b": (0, third, 1),
        "pb": (0, bluff + third, 1),
    }
    return by_bets[view.bets][RANKS.index(view.card)]


@attrs.frozen
class Table(ta.View):
    """An open game's view, which does not say whose it is."""

    scores: tuple[int, ...]


class DiceState(ta.State):
    """Each seat in turn takes a sure score or rolls. The highest score wins."""

    def __init__(self, rules):
        self.rules = rules
        self.scores = []
        self.dice = 0

    def pending(self):
        seats, scores = self.rules.seats, self.scores
        if self.dice:
            return ta.Chance("die")
        if len(scores) < len(seats):
            return ta.Decision(seats[len(scores)])
        leaders = [seat for seat, score in zip(seats, scores, strict=True) if score == max(scores)]
        return ta.Over.among(seats, leaders[0] if len(leaders) == 1 else None, "score")

    def outcomes(self):
        return ta.Die(6).odds()

    def pick(self, number):
        return str(1 + int(6 * number))

    def resolve(self, outcome):
        self.scores[-1] += int(outcome)
        self.dice -= not (self.rules.exploding and outcome == "6")

    def actions(self, seat):
        return ["stay", "roll"]

    def apply(self, seat, action):
        self.turn += 1
        self.first = self.rules.seats[0]
        self.scores.append(self.rules.sure if action == "stay" else 0)
        self.dice = self.rules.dice if action == "roll" else 0

    def view(self, seat):
        return Table(tuple(self.scores))


@attrs.frozen(kw_only=True)
class Dice(ta.Rules):
    name = "dice"
    sources = (ta.Source("die", "die"),)

    players: int = 2
    sure: int = 3
    dice: int = 1
    exploding: bool = False

    @property
    def seats(self):
        return ("ann", "bob", "cat")[: self.players]

    def start(self):
        return DiceState(self)

    def parse(self, text):
        return ta.Names.of("action", ["stay", "roll"])[text]


def stay(view, actions, rng):
    return "stay"


def roll(view, actions, rng):
    return "roll"


@attrs.frozen(kw_only=True)
class TimidDice(Dice):
    """The same, with a greedy bot that never rolls."""

    def bots(self):
        return {"greedy": stay}


class EndlessState(DiceState):
    def pending(self):
        return ta.Decision("ann")

    def apply(self, seat, action):
        self.turn += 1


class Endless(Dice):
    def start(self):
        return EndlessState(self)


def after(rules, *steps):
    """Give a game in which these actions were played and these outcomes entered."""
    game = ta.Game(rules, manual=True)
    for step in steps:
        (game.enter if isinstance(game.pending, ta.Chance) else game.play)(step)
    return game
