"""How turns, draws, actions and adjustments change a game, and what a seat sees of it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Self

import attrs

from tabletop_aids.ainsworth_ww2 import bots, events
from tabletop_aids.ainsworth_ww2.actions import (
    Action,
    Attack,
    Copy,
    Draw,
    Hit,
    Place,
    Spot,
    Stop,
    Strike,
    read_copy,
)
from tabletop_aids.ainsworth_ww2.cards import SEATS, AnyCard, CombatCard, CommandCard, Phase
from tabletop_aids.ainsworth_ww2.legality import DECISIONS, Board, not_placed
from tabletop_aids.ainsworth_ww2.position import Position, position_of
from tabletop_aids.ainsworth_ww2.sides import PlacedCard, Side, Strikes, find, hit_chance, open_to
from tabletop_aids.ainsworth_ww2.view import Player, View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.adjustments import AdjustmentForms
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.pile import IN_DISCARDS, Pile
from tabletop_aids.kernel.turns import next_seat

ADJUSTMENTS = AdjustmentForms("SEAT places CARD", "SEAT removes CARD", "SEAT loses CARD")
_SIDES = Names("seat", {seat: index for index, seat in enumerate(SEATS)})
DRAWS = {
    phase: tuple(Chance(source, seat, reason) for source, seat in zip(sources, SEATS, strict=True))
    for phase, sources, reason in (
        ("draw", SEATS, "the turn's draw"),
        ("attack", SEATS, "attack"),
        ("spot", SEATS[::-1], "spot"),
    )
}


class State(Board):
    """A game in progress. `Board` has its fields, and says what is legal."""

    __slots__ = ()

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, SEATS.index(seat))

    def census(self) -> Iterator[str]:
        for side, other in map(self._sides, SEATS):
            cards = [*side.deck, *side.discards]
            cards += [*side.lost, *(placed.card for placed in side.placed)]
            cards += [hit for placed in other.placed for hit in placed.hits]
            if side is self.own:
                cards += [*self.commands, *filter(None, [self.drawn])]
            yield from (f"{side.seat}: {card.name}" for card in cards)

    # Chance

    def outcomes(self) -> Odds[str]:
        return self._source().odds()

    def pick(self, number: float) -> str:
        side = self._source()
        return (side.odds() if side.pile.unnamed.removed else side.pile).pick(number)

    def pile_of(self, source: str) -> Pile:
        return self._sides(source)[0].pile

    def _sides(self, seat: str) -> tuple[Side, Side]:
        return (self.own, self.enemy) if seat == self.own.seat else (self.enemy, self.own)

    def _source(self) -> Side:
        return self.enemy if self.phase == "spot" else self.own

    def _draw(self, phase: Phase) -> None:
        self.phase, self.due = phase, DRAWS[phase][self.active]
        source = self._source()
        if source.pile.restock():
            self.tell(events.Reshuffled(source.seat))

    def resolve(self, outcome: str) -> None:
        source = self._source()
        card = source.cards[source.pile.take(outcome)]
        if self.told is not None:
            self.tell(events.Drew(self.own.seat, source.seat, outcome))
        if self.phase == "spot" and isinstance(card, CombatCard):
            self._place(self.enemy, card, spotted=True)
        elif self.phase == "spot":
            self._discard(self.enemy, card)
            self._end_turn()
        elif isinstance(card, CommandCard):
            self.commands += (card,)
            self.draws_left = card.command
            if self.told is not None:
                self.tell(events.Commanded(self.own.seat, card.name, card.command))
            self._decide("command")
        elif self.phase == "draw":
            self.drawn = card
            self._decide("place")
        elif open_to(self.enemy.placed, card.attack):
            self.drawn = card
            self._decide("hit")
        else:
            if self.told is not None:
                self.tell(events.Missed(source.seat, outcome))
            self._discard(self.own, card)
            self._go_on()

    # The turn sequence

    def _decide(self, phase: Phase) -> None:
        self.phase, self.due = phase, DECISIONS[self.active]

    def _go_on(self) -> None:
        if self.draws_left:
            self._decide("command")
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        own, enemy = self.own, self.enemy
        own.discard(self.commands)
        self.commands, self.draws_left = (), 0
        if not (own.has_combat_cards() and enemy.has_combat_cards()):
            self._end_on_points("no-combat-cards")
        elif self.turn >= self.options.turn_limit:
            self._end_on_points("turn-limit")
        else:
            self.own, self.enemy, self.active = enemy, own, next_seat(self.active)
            self.turn += 1
            if self.told is not None:
                self.tell(events.TurnBegan(self.turn, enemy.seat))
            self._decide("start")

    def _end_if_won(self, side: Side) -> bool:
        """End the game if a side has reached the target, and say whether it has."""
        if won := side.score >= self.options.scenario.target:
            self._end(Over.among(SEATS, side.seat, "target"))
        return won

    def _end_on_points(self, reason: str) -> None:
        """End the game in favour of the higher score."""
        scores = {side.seat: side.score for side in (self.own, self.enemy)}
        self._end(Over.on_points({seat: scores[seat] for seat in SEATS}, reason))

    def _end(self, over: Over) -> None:
        self.due = over
        self.tell(events.Ended(over.winner, over.reason))

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        if self.drawn is not None:
            card, self.drawn = self.drawn, None
            if isinstance(action, Place):
                self._place(self.own, card, spotted=False)
            elif isinstance(action, Hit):
                self._hit(card, *find(self.enemy.placed, [action.target]))
            else:
                self._discard(self.own, card)
                self._go_on()
        elif isinstance(action, Draw):
            if self.turn == 1:  # nobody was listening when the game was set up
                self.tell(events.TurnBegan(1, seat))
            self._draw("draw")
        elif isinstance(action, (Attack, Spot)):
            self.draws_left -= 1
            self._draw("attack" if isinstance(action, Attack) else "spot")
        elif isinstance(action, Stop):
            if self.told is not None:
                self.tell(events.Stopped(seat))
            self._end_turn()
        elif isinstance(action, Strike):
            self._strike(action)

    def _discard(self, side: Side, card: AnyCard) -> None:
        side.discard((card,))
        if self.told is not None:
            self.tell(events.Discarded(side.seat, card.name))

    def _place(self, side: Side, card: CombatCard, *, spotted: bool) -> None:
        score = card.attack if self.options.spotted_score or not spotted else 0
        placed = side.place(card, score)
        if self.told is not None:
            self.tell(events.Placed(side.seat, placed.label(side.placed), spotted, side.score))
        if not self._end_if_won(side):
            self._go_on()

    def _hit(self, card: CombatCard, target: PlacedCard) -> None:
        if self.told is not None:
            named = target.label(self.enemy.placed)
            self.tell(events.Covered(self.own.seat, named, card.name, card.attack))
        covered = target.hit_by(card)
        enemy = self.enemy
        enemy.placed = tuple([covered if each is target else each for each in enemy.placed])
        if not covered.open:
            self._defeat(covered)
            if self.options.defeat_ends_command:
                self.draws_left = 0
        self._go_on()

    def _strike(self, action: Strike) -> None:
        own, enemy, table = self.own, self.enemy, self.own.placed
        (target,), spent = find(enemy.placed, [action.target]), find(table, action.cards)
        for placed in spent:
            own.lift(placed, enemy)
            own.discard((placed.card,))
        if self.told is not None:
            cards = tuple(placed.label(table) for placed in spent)
            self.tell(events.Struck(own.seat, target.label(enemy.placed), cards, own.score))
        self._defeat(target)
        self._end_turn()

    def _defeat(self, target: PlacedCard) -> None:
        enemy, table = self.enemy, self.enemy.placed
        enemy.lift(target, self.own)
        enemy.lost += (target.card,)
        if self.told is not None:
            self.tell(events.Defeated(enemy.seat, target.label(table), enemy.score))

    # Adjustments, each checked in full before it changes anything

    def adjust(self, text: str) -> str:
        subject, verb, reader = ADJUSTMENTS.read(text)
        index = _SIDES[subject]
        side, other = self._sides(SEATS[index])
        names = self.lookups.names[index]
        if verb == "places":
            named = Copy(reader.finish(reader.name(names)))
            self._place_by_name(side, named.name)
        else:
            named = reader.finish(read_copy(reader, names))
            if refusal := not_placed(side, [named]):
                raise refusal
            (placed,) = find(side.placed, [named])
            side.lift(placed, other)
            if verb == "loses":
                side.lost += (placed.card,)
            else:
                side.discard((placed.card,))
        return f"{side.seat} {verb} {named}"

    def _place_by_name(self, side: Side, name: str) -> None:
        pile = side.pile
        at = pile.index[name]
        if not isinstance(card := side.cards[at], CombatCard):
            raise IllegalAction(
                "not-combat-card", f"{name} is a command card, so it cannot be placed"
            )
        unseen = at in pile.cards and side.combat_cards_in_deck() > 0
        if not unseen and at not in pile.discards:
            raise IllegalAction(
                "no-card", f"{name} is in neither the {side.seat} deck nor its discard pile"
            )
        if unseen and not pile:  # it is one of a position's unnamed discards
            fewer = attrs.evolve(pile.unnamed, discarded=pile.unnamed.discarded - 1)
            side.pile = pile = pile.with_unnamed(fewer)
        (pile.cards if unseen else pile.discards).remove(at)
        side.place(card, card.attack)
        # Ruling 8 is checked when a turn ends, but between turns there may be nothing to draw.
        if not self._end_if_won(side) and self.phase == "start" and not side.has_combat_cards():
            self._end_on_points("no-combat-cards")

    # What a seat knows

    def view(self, seat: str | None) -> View:
        options = self.options
        axis, allies = self._sides(SEATS[0])
        return View(
            seat=seat,
            pending=self.due,
            turn=self.turn,
            active=self.own.seat,
            phase=self.phase,
            scenario=options.scenario.name,
            target=options.scenario.target,
            spotted_score=options.spotted_score,
            players=(self._player(axis, allies), self._player(allies, axis)),
            drawn=self.drawn,
            commands=self.commands,
            draws_left=self.draws_left,
        )

    def _player(self, side: Side, enemy: Side) -> Player:
        return Player(
            seat=side.seat,
            name=self.options.scenario.side_name(side.seat),
            score=side.score,
            placed=side.placed,
            deck=side.deck,
            discards=side.discards,
            lost=side.lost,
            strikes=Strikes(side.placed, enemy.placed),
            hit_chance=hit_chance(side, enemy),
            unnamed=side.unnamed,
        )

    def position(self, seats: Collection[str]) -> Position:
        return position_of(self)

    def locate(self, source: str, card: str) -> str | None:
        side, other = self._sides(source)
        places: dict[str, Sequence[AnyCard]] = {
            "on the table": [placed.card for placed in side.placed],
            **{f"on {each.label(other.placed)} as a hit": each.hits for each in other.placed},
            "among this turn's commands": self.commands if side is self.own else (),
            IN_DISCARDS: side.discards,
            "among the defeated cards": side.lost,
        }
        found = [
            place for place, cards in places.items() if any(each.name == card for each in cards)
        ]
        return join_words(found) if found else None

    def agreeing_with(self, seen: View) -> Self:
        """Make this new state agree with a view, and return it."""
        for side, player in zip(self._sides(SEATS[0]), seen.players, strict=True):
            side.pile = pile = side.pile.with_unnamed(player.unnamed)
            pile.cards = [pile.index[card.name] for card in player.deck]
            pile.discards = [pile.index[card.name] for card in player.discards]
            side.placed, side.lost, side.score = player.placed, player.lost, player.score
        self.active = SEATS.index(seen.active)
        self.own, self.enemy = self._sides(seen.active)
        self.turn, self.phase, self.due = seen.turn, seen.phase, seen.pending
        self.drawn, self.commands, self.draws_left = seen.drawn, seen.commands, seen.draws_left
        return self
