"""How turns, draws, actions and adjustments change a game, and what a seat sees of it."""

from bisect import insort
from collections.abc import Collection, Iterator, Sequence
from typing import Self

import attrs

from tabletop_aids.ainsworth_ww2 import actions, bots, events, sides
from tabletop_aids.ainsworth_ww2.actions import Action, Copy, Hit, Strike
from tabletop_aids.ainsworth_ww2.cards import SEATS, AnyCard, CombatCard, CommandCard, Phase
from tabletop_aids.ainsworth_ww2.legality import DECISIONS, Board, not_open, not_placed
from tabletop_aids.ainsworth_ww2.position import Position, position_of
from tabletop_aids.ainsworth_ww2.sides import PlacedCard, Side, find
from tabletop_aids.ainsworth_ww2.view import Player, View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.adjustments import AdjustmentForms
from tabletop_aids.kernel.frozen import without
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.pile import IN_DISCARDS, Pile
from tabletop_aids.kernel.turns import next_seat

ADJUSTMENTS = AdjustmentForms(
    "SEAT places CARD",
    "SEAT removes CARD",
    "SEAT loses CARD",
    "SEAT recovers CARD",
    "SEAT discards CARD",
    "SEAT returns CARD",
    "SEAT hits TARGET with CARD",
    "SEAT repairs CARD",
)
_SEATS = Names.of("seat", SEATS)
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
        side = self._source()
        return (side if side.pile.unnamed.removed else side.pile).odds()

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
            self.draws_left = self.ask_draws()
            if self.told is not None:
                self.tell(events.Commanded(self.own.seat, card.name, self.draws_left))
            self._go_on()
        elif self.phase == "draw" or sides.open_to(self.enemy.placed, card.attack):
            self.drawn = card
            self._decide("place" if self.phase == "draw" else "hit")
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
            self.ask_scores()

    def _end_if_won(self, side: Side) -> bool:
        """End the game if a side has reached the target, and say whether it has."""
        if won := side.score >= self.options.scenario.target:
            self._end(Over.among(SEATS, side.seat, "target"))
        return won

    def _end_on_points(self, reason: str) -> None:
        self._end(Over.on_points({side.seat: side.score for side in self._sides(SEATS[0])}, reason))

    def _end(self, over: Over) -> None:
        self.due = over
        self.tell(events.Ended(over.winner, over.reason))

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        if self.drawn is not None:
            card, self.drawn = self.drawn, None
            if isinstance(action, actions.Place):
                self._place(self.own, card, spotted=False)
            elif isinstance(action, Hit):
                self._hit(card, *find(self.enemy.placed, [action.target]))
            else:
                self._discard(self.own, card)
                self._go_on()
        elif isinstance(action, actions.Draw):
            if self.turn == 1:  # nobody was listening when the game was set up
                self.tell(events.TurnBegan(1, seat))
            self._draw("draw")
        elif isinstance(action, (actions.Attack, actions.Spot)):
            self.draws_left -= 1
            self._draw("attack" if isinstance(action, actions.Attack) else "spot")
        elif isinstance(action, actions.Stop):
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
        scores = self.options.spotted_score or not spotted
        placed = side.place(card, self._tell_score(side, card) if scores else 0)
        if self.told is not None:
            self.tell(events.Placed(side.seat, placed.label(side.placed), spotted, side.score))
        if not self._end_if_won(side):
            self._go_on()

    def _tell_score(self, side: Side, card: CombatCard) -> int:
        for score in side.changed_scores:
            for change in score.changes if score.card == card else ():
                self.tell(change)
        return sides.score_of(card, side.changed_scores)

    def _hit(self, card: CombatCard, target: PlacedCard) -> None:
        if self.told is not None:
            named = target.label(self.enemy.placed)
            self.tell(events.Covered(self.own.seat, named, card.name, card.attack))
        self.enemy.replace(target, covered := target.hit_by(card))
        if not covered.open:
            self._defeat(covered)
            if self.options.defeat_ends_command:
                self.draws_left = 0
        self._go_on()

    def _strike(self, action: Strike) -> None:
        own, enemy, table = self.own, self.enemy, self.own.placed
        (target,), spent = find(enemy.placed, [action.target]), find(table, action.cards)
        for placed in spent:
            own.lift(placed, enemy, lost=False)
        if self.told is not None:
            cards = tuple(placed.label(table) for placed in spent)
            self.tell(events.Struck(own.seat, target.label(enemy.placed), cards, own.score))
        self._defeat(target)
        self._end_turn()

    def _defeat(self, target: PlacedCard) -> None:
        enemy, table = self.enemy, self.enemy.placed
        enemy.lift(target, self.own, lost=True)
        if self.told is not None:
            self.tell(events.Defeated(enemy.seat, target.label(table), enemy.score))

    # Adjustments, each checked in full before it changes anything

    def adjust(self, text: str) -> str:
        subject, verb, reader = ADJUSTMENTS.read(text)
        side, other = self._sides(_SEATS[subject])
        names = self.lookups.names[side.seat]
        if verb == "hits":
            rest = self._hit_by_name(side, other, reader)
        elif verb in ("removes", "loses", "repairs"):
            named = reader.finish(actions.read_copy(reader, names))
            self._change_placed(side, other, verb, named)
            rest = str(named)
        else:
            name = reader.finish(reader.name(names))
            self._move_card(side, verb, name)
            rest = str(Copy(name))
        # A spent deck is noticed when a turn ends, but between turns there may be nothing to draw.
        spent = verb in ("places", "hits") and self.phase == "start" and not side.has_combat_cards()
        if not self._end_if_won(side) and spent:
            self._end_on_points("no-combat-cards")
        return f"{side.seat} {verb} {rest}"

    def _change_placed(self, side: Side, other: Side, verb: str, named: Copy) -> None:
        if refusal := not_placed(side, [named]):
            raise refusal
        (placed,) = find(side.placed, [named])
        if verb == "repairs":
            if not placed.hits:
                raise IllegalAction("no-card", f"no hit lies on {named}")
            other.discard(placed.hits)
            side.replace(placed, attrs.evolve(placed, hits=(), open=placed.card.defence))
        else:
            side.lift(placed, other, lost=verb == "loses")

    def _hit_by_name(self, side: Side, other: Side, reader: Reader) -> str:
        names = self.lookups.names
        named = actions.read_copy(reader, names[other.seat], "with")
        reader.expect("with")
        card = _combat_card(side, reader.finish(reader.name(names[side.seat])))
        if refusal := not_open(other, named, card.attack):
            raise refusal
        _take(side, card, "deck", "discard pile")
        (target,) = find(other.placed, [named])
        other.replace(target, covered := target.hit_by(card))
        if not covered.open:
            other.lift(covered, side, lost=True)
        return f"{actions.notation(named, 'with')} with {quote(card.name)}"

    def _move_card(self, side: Side, verb: str, name: str) -> None:
        card = side.cards[at := side.pile.index[name]]
        if verb == "places":
            _take(side, card := _combat_card(side, name), "deck", "discard pile")
            side.place(card, self._tell_score(side, card))
        elif verb == "returns":
            _take(side, card, "discard pile")
            insort(side.pile.cards, at)
        else:
            _take(side, card, "deck" if verb == "discards" else "lost pile")
            side.discard((card,))

    # What a seat knows

    def view(self, seat: str | None) -> View:
        options = self.options
        axis, allies = self._sides(SEATS[0])
        return View(  # by position, which is much quicker than by keyword
            seat,
            self.due,
            self.turn,
            self.own.seat,
            self.phase,
            options.scenario.name,
            options.scenario.target,
            options.spotted_score,
            (self._player(axis, allies), self._player(allies, axis)),
            self.drawn,
            self.commands,
            self.draws_left,
        )

    def _player(self, side: Side, enemy: Side) -> Player:
        """Describe a side, or give the last description again if nothing in it has changed."""
        player: Player
        pile, (before, player) = side.pile, side.shown
        tables = side.placed, enemy.placed, side.lost, side.changed_scores, pile.unnamed
        if before != (pile.cards, pile.discards, tables):
            player = Player(
                side.seat,
                self.lookups.side_names[side.seat],
                side.score,
                side.placed,
                side.deck,
                side.discards,
                side.lost,
                sides.Strikes(side.placed, enemy.placed),
                sides.hit_chance(side, enemy),
                pile.unnamed,
                side.changed_scores,
            )
            side.shown = (pile.cards.copy(), pile.discards.copy(), tables), player
        return player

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
        found = [place for place, cards in places.items() if card in (c.name for c in cards)]
        return join_words(found) if found else None

    def agreeing_with(self, seen: View) -> Self:
        """Make this new state agree with a view, and return it."""
        for side, player in zip(self._sides(SEATS[0]), seen.players, strict=True):
            side.pile = pile = side.pile.with_unnamed(player.unnamed)
            pile.cards = [pile.index[card.name] for card in player.deck]
            pile.discards = [pile.index[card.name] for card in player.discards]
            side.placed, side.lost, side.score = player.placed, player.lost, player.score
            side.changed_scores = player.changed_scores
        self.active = SEATS.index(seen.active)
        self.own, self.enemy = self._sides(seen.active)
        self.turn, self.phase, self.due = seen.turn, seen.phase, seen.pending
        self.drawn, self.commands, self.draws_left = seen.drawn, seen.commands, seen.draws_left
        return self


def _combat_card(side: Side, name: str) -> CombatCard:
    if not isinstance(card := side.cards[side.pile.index[name]], CombatCard):
        raise IllegalAction("not-combat-card", f"{name} is a command card, not a combat card")
    return card


def _take(side: Side, card: AnyCard, *places: str) -> None:
    """Take a card from the first of some places that has it, named or among the unnamed."""
    pile, unnamed, at = side.pile, side.unnamed, side.pile.index[card.name]
    is_unit = isinstance(card, CombatCard)
    unseen = at in pile.cards and (not is_unit or side.combat_cards_in_deck() > 0)
    if "deck" in places and unseen and pile:
        pile.cards.remove(at)
    elif "discard pile" in places and at in pile.discards:
        pile.discards.remove(at)
    elif "lost pile" in places and isinstance(card, CombatCard) and card in side.lost:
        side.lost = without(side.lost, card)
    elif "discard pile" in places and unseen and unnamed.discarded:
        pile.cards.remove(at)
        side.pile = pile.with_unnamed(attrs.evolve(unnamed, discarded=unnamed.discarded - 1))
    elif "lost pile" in places and is_unit and at in pile.cards and unnamed.removed:
        pile.cards.remove(at)
        side.pile = pile.with_unnamed(attrs.evolve(unnamed, removed=unnamed.removed - 1))
    else:
        where = join_words(places, "or")
        raise IllegalAction("no-card", f"{card.name} is not in the {side.seat} {where}")
