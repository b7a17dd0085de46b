"""How turns, draws and actions change a position."""

from collections.abc import Iterator, Sequence

from tabletop_aids.ainsworth_ww2 import adjustments, bots, events, information, legality
from tabletop_aids.ainsworth_ww2.actions import (
    Action,
    Attack,
    Draw,
    Hit,
    Place,
    Spot,
    Stop,
    Strike,
)
from tabletop_aids.ainsworth_ww2.cards import AnyCard, CombatCard, CommandCard
from tabletop_aids.ainsworth_ww2.lookups import DECISIONS, DRAWS
from tabletop_aids.ainsworth_ww2.placed import PlacedCard, find
from tabletop_aids.ainsworth_ww2.position import Position
from tabletop_aids.ainsworth_ww2.side import Side
from tabletop_aids.ainsworth_ww2.terms import SEATS, Phase
from tabletop_aids.ainsworth_ww2.view import View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.turns import next_seat


class State(Position):
    """A position together with the transitions that change it."""

    __slots__ = ()

    def view(self, seat: str | None) -> View:
        return information.view(self, seat)

    def actions(self, seat: str) -> Sequence[Action]:
        return legality.actions(self)

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        return legality.why_not(self, action)

    def normalize(self, seat: str, action: Action) -> Action:
        return legality.normalize(self, action)

    def listed_as(self, seat: str, action: Action) -> Action:
        return legality.listed_as(self, action)

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, SEATS.index(seat))

    def census(self) -> Iterator[str]:
        for side, other in ((self.own, self.enemy), (self.enemy, self.own)):
            cards: list[AnyCard] = [side.cards[at] for at in side.pile.cards + side.pile.discards]
            cards += [*side.lost, *(placed.card for placed in side.placed)]
            cards += [hit for placed in other.placed for hit in placed.hits]
            if side is self.own:
                cards += [*self.commands, *filter(None, [self.drawn])]
            yield from (f"{side.seat}: {card.name}" for card in cards)

    def locate(self, source: str, card: str) -> str | None:
        return information.locate(self, source, card)

    def adjust(self, text: str) -> str:
        return adjustments.adjust(self, text)

    # Chance

    def outcomes(self) -> Odds[str]:
        return self._source().pile.odds()

    def pick(self, number: float) -> str:
        return self._source().pile.pick(number)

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
        if self.phase == "spot":
            self._spotted(card)
        elif isinstance(card, CommandCard):
            self._take_command(card)
        elif self.phase == "draw":
            self.drawn = card
            self._decide("place")
        elif legality.open_to(self.enemy.placed, card.attack):
            self.drawn = card
            self._decide("hit")
        else:
            self._discard(self.own, card)
            self._go_on()

    def _take_command(self, card: CommandCard) -> None:
        self.commands += (card,)
        self.draws_left = card.command
        if self.told is not None:
            self.tell(events.Commanded(self.own.seat, card.name, card.command))
        self._decide("command")

    def _spotted(self, card: AnyCard) -> None:
        if isinstance(card, CombatCard):
            self._place(self.enemy, card, spotted=True)
        else:
            self._discard(self.enemy, card)
            self._end_turn()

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
            self.end_on_points("no-combat-cards")
        elif self.turn >= self.options.turn_limit:
            self.end_on_points("turn-limit")
        else:
            self.own, self.enemy, self.active = enemy, own, next_seat(self.active)
            self.turn += 1
            if self.told is not None:
                self.tell(events.TurnBegan(self.turn, enemy.seat))
            self._decide("start")

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        if self.drawn is not None:
            card, self.drawn = self.drawn, None
            self._use(card, action)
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

    def _use(self, card: CombatCard, action: Action) -> None:
        if isinstance(action, Place):
            self._place(self.own, card, spotted=False)
        elif isinstance(action, Hit):
            self._hit(card, *find(self.enemy.placed, [action.target]))
        else:
            self._discard(self.own, card)
            self._go_on()

    def _discard(self, side: Side, card: AnyCard) -> None:
        side.discard((card,))
        if self.told is not None:
            self.tell(events.Discarded(side.seat, card.name))

    def _place(self, side: Side, card: CombatCard, *, spotted: bool) -> None:
        score = card.attack if self.options.spotted_score or not spotted else 0
        placed = side.place(card, score)
        if self.told is not None:
            self.tell(events.Placed(side.seat, placed.label(side.placed), spotted, side.score))
        if not self.end_if_won(side):
            self._go_on()

    def _hit(self, card: CombatCard, target: PlacedCard) -> None:
        if self.told is not None:
            named = target.label(self.enemy.placed)
            self.tell(events.Covered(self.own.seat, named, card.name, card.attack))
        covered = target.hit_by(card)
        self.enemy.swap(target, covered)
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
