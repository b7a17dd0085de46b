"""A user's own card game gets unseen seats from `hands_held`, and `check_rules` checks it."""

import attrs
import pytest

import tabletop_aids as ta

SEATS = ("north", "south")
CARDS = [suit + rank for suit in "HS" for rank in "1234"]


@attrs.frozen
class View(ta.View):
    seat: str | None
    hand: tuple[str, ...]
    sizes: tuple[int, ...]
    played: tuple[str, ...]
    turned_up: str | None
    picked_up: str | None
    scores: tuple[int, ...]


class TricksState(ta.State):
    """Three cards each. North leads all three tricks, and south must follow suit.

    Before the first trick a card is turned up, and south picks it up.
    """

    def __init__(self):
        self.deck, self.hands = ta.Pile(CARDS), ([], [])
        self.played, self.scores = (), [0, 0]
        self.turned_up = self.picked_up = None

    def pending(self):
        if not self.picked_up:
            for seat, hand in zip(SEATS, self.hands, strict=True):
                if len(hand) < 3:
                    return ta.Chance("deck", seat)
            return ta.Decision("south") if self.turned_up else ta.Chance("deck")
        if len(self.played) == 6:
            return ta.Over.on_points(dict(zip(SEATS, self.scores, strict=True)), "tricks")
        return ta.Decision(SEATS[len(self.played) % 2])

    def outcomes(self):
        return self.deck.odds()

    def resolve(self, outcome):
        seat, card = self.pending().seat, self.deck.take(outcome)
        if seat is None:
            self.turned_up = outcome
            self.tell(ta.Note(f"{outcome} is turned up."))
        else:
            self.hands[SEATS.index(seat)].append(card)
            self.tell_only(seat, ta.Note(f"You draw {outcome}."))

    def held(self, seat):
        return self.deck.named(sorted(self.hands[SEATS.index(seat)]))

    def actions(self, seat):
        if not self.picked_up:
            return ["take"]
        following = [c for c in self.held(seat) if seat == "south" and c[0] == self.played[-1][0]]
        return [f"play {card}" for card in following or self.held(seat)]

    def apply(self, seat, action):
        self.tell(ta.Note(f"{seat}: {action}."))
        hand = self.hands[SEATS.index(seat)]
        if action == "take":
            self.picked_up = self.turned_up
            hand.append(self.deck.index[self.picked_up])
            return
        card = action.split()[1]
        hand.remove(self.deck.index[card])
        if seat == "south":
            self.scores[card[0] == self.played[-1][0] and card > self.played[-1]] += 1
        self.played += (card,)

    def hands_held(self):
        return [ta.Hand(SEATS[at], "deck", hand, self.deck) for at, hand in enumerate(self.hands)]

    def view(self, seat):
        hand, sizes = self.held(seat) if seat else (), tuple(map(len, self.hands))
        public = self.played, self.turned_up, self.picked_up, tuple(self.scores)
        return View(seat, hand, sizes, *public)


@attrs.frozen
class Tricks(ta.Rules):
    name = "tricks"
    seats = SEATS
    sources = ("deck",)
    hidden = True

    def start(self):
        return TricksState()

    def parse(self, text):
        return ta.Names.of("move", ["take", *(f"play {card}" for card in CARDS)])[text]

    def sample(self, view, rng):
        state = self.start()
        state.played, state.scores = view.played, list(view.scores)
        state.turned_up, state.picked_up = view.turned_up, view.picked_up
        known = {"north": [], "south": [view.picked_up] if view.picked_up else []}
        known[view.seat] = view.hand
        for card in {*view.played, *view.hand, view.turned_up} - {None}:
            state.deck.take(card)
        for seat, hand, size in zip(SEATS, state.hands, view.sizes, strict=True):
            hand += [state.deck.index[card] for card in known[seat] if card not in view.played]
            while len(hand) < size:
                hand.append(state.deck.take(state.deck.pick(rng.random())))
        return state


class ShowdownState(TricksState):
    """South's last card scores its rank, although no move shows it."""

    def apply(self, seat, action):
        super().apply(seat, action)
        if len(self.played) == 6:
            self.scores[1] += int(self.held("south")[0][1])


class Showdown(Tricks):
    def start(self):
        return ShowdownState()


def south_unseen(*north_and_turned_up):
    game = ta.Game(Tricks(), manual=True, unseen={"south"})
    game.enter(*north_and_turned_up)
    game.play("take")
    return game


def test_a_game_that_names_every_card_it_shows_passes():
    ta.testing.check_rules(Tricks(), games=12)


def test_a_showdown_that_would_score_the_guess_is_caught():
    with pytest.raises(ta.testing.ContractError) as caught:
        ta.testing.check_rules(Showdown(), games=12)
    assert caught.value.rule == "unseen"


def test_another_suit_is_accepted_if_some_deal_has_none_to_follow_with():
    game = south_unseen("H1", "H2", "H3", "S1")  # south holds three of H4, S2, S3 and S4
    game.play("play H1")
    assert game.why_not("play H2").rule == "not-in-hand"
    assert game.why_not("play S1") is game.why_not("play H4") is None


@pytest.mark.parametrize(
    "cards", [("H1", "H2", "H3", "H4"), ("H1", "S2", "S3", "S1")], ids=["picked up", "counted"]
)
def test_another_suit_is_refused_if_every_deal_can_follow(cards):
    game = south_unseen(*cards)
    game.play("play H1")
    assert game.why_not("play S4").rule == "not-legal"
    assert game.why_not("play H4") is None


class BigTricksState(TricksState):
    """South is dealt three of 400 cards, of which all but four are hearts."""

    def __init__(self):
        super().__init__()
        self.deck = ta.Pile([*CARDS, *(f"H{n}" for n in range(10, 402))])


class BigTricks(Tricks):
    def start(self):
        return BigTricksState()


def test_a_move_that_only_a_very_rare_deal_allows_is_accepted():
    game = ta.Game(BigTricks(), manual=True, unseen={"south"})
    game.enter("H1", "H2", "H3", "S1")
    game.play("take")
    game.play("play H1")
    assert game.why_not("play S1") is None  # south must hold exactly S2, S3 and S4
