"""How rolls, cards and actions change a game, and what a seat sees of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Self

import attrs

from tabletop_aids.kernel.die import D6, Die
from tabletop_aids.kernel.events import Ended
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.turns import highest_score_wins
from tabletop_aids.surdu_skirmish import adjustments, bots, events, fire_lines, numbers, units
from tabletop_aids.surdu_skirmish.actions import Action, Declare, Fire, Move
from tabletop_aids.surdu_skirmish.legality import Board, Shared
from tabletop_aids.surdu_skirmish.position import Position, position_of
from tabletop_aids.surdu_skirmish.shooting.procedure import VolleyInProgress, shots_of
from tabletop_aids.surdu_skirmish.shooting.record import Shot, Silent
from tabletop_aids.surdu_skirmish.units import END, Figure, standing, why_cannot_fire
from tabletop_aids.surdu_skirmish.view import Player, Unit, View

_DRAW = Chance("activation", None, "who acts next")


class State(Board):
    """A game in progress. `Board` has its fields, and says what is legal."""

    __slots__ = ()

    def position(self, seats: Collection[str]) -> Position:
        return position_of(self)

    def pile_of(self, source: str) -> Pile | None:
        return self.action if source == "action" else None

    def expand(self, seat: str, text: str) -> Sequence[Action | str] | None:
        return fire_lines.expand(self, text)

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, self.lookups.seats.index(seat))

    def census(self) -> Iterator[str]:
        for deck, pile in (("action", self.action), ("activation", self.activation)):
            yield from (f"{deck} {name}" for name in pile.named(pile.cards + pile.discards))

    def adjust(self, text: str) -> str:
        lookups, adjustment = self.lookups, adjustments.checked_adjustment(self, text)
        at = adjustment.half_squad
        self.figures[at], self.places[at] = adjustment.figures, adjustment.place
        self.moving[at] = adjustment.moving
        self.left[at] = len(standing(adjustment.figures))
        self.waiting = [other for other in self.waiting if self.left[other]]
        if adjustments.ends_game(self, adjustment):
            self.declared = {}
            self._end(Over.among(lookups.seats, lookups.seats[1 - lookups.side[at]], "side-out"))
        elif at in self.reserves:  # it rolls at once, and then the activation goes on
            self.reserves, self.waiting = self.reserves - {at}, [self.active, *self.waiting]
            self.wait_for_roll(0)
        elif not self.left[self.active]:
            self._activate_next()
        return adjustment.text

    # Chance

    def outcomes(self) -> Odds[str]:
        return self.stand_in_odds() if self.phase == "measure" else self._source().odds()

    def pick(self, number: float) -> str:
        if self.phase == "flip":  # by far the commonest
            return self.action.pick(number)
        return (self.outcomes() if self.phase == "measure" else self._source()).pick(number)

    def _source(self) -> Pile | Die:
        if self.phase == "flip":
            return self.action
        return self.activation if self.phase == "draw" else D6

    def resolve(self, outcome: str) -> None:
        if self.phase == "flip":
            self._flip(outcome)
        elif self.phase == "draw":
            self._draw(outcome)
        elif self.phase == "measure":
            self.measurements = self.after_answer(outcome)
            self._measure_or_fire()
        else:
            if self.told is not None:
                if not any(self.numbers):
                    self.tell(events.NewTurn(self.turn))
                self.tell(events.Rolled(self.lookups.names[self.active], int(outcome)))
            self.numbers[self.active] = int(outcome)
            self.wait_for_roll(self.active + 1)

    def _draw(self, name: str) -> None:
        lookups, taken = self.lookups, self.activation.take(name)
        self.activation.discards.append(taken)
        if name != END:
            card = lookups.activation_cards[taken]
            if card.number in self.numbers:  # most cards are nobody's
                self.waiting = [
                    at
                    for at in lookups.precedence[self.turn % 2]
                    if self.left[at] and card.activates(self.numbers[at], lookups.qualities[at])
                ]
        if self.told is not None:
            self.tell(events.Drew(name, tuple(lookups.names[at] for at in self.waiting)))
        if name == END:
            self._end_turn()
        else:
            self._activate_next()

    def _flip(self, name: str) -> None:
        target, volley = self.volleys[self.current_volley]
        done = len(volley.steps)
        volley.flip(self.action, name, self.lookups.action_cards)
        if self.told is not None:
            for step in volley.steps[done:]:
                self.tell(step)
        if volley.target is not self.figures[target]:
            self.figures[target] = volley.target
            self.left[target] = len(standing(volley.target))
        if volley.needs_card:
            self._wait_for_flip(volley)
        else:
            self._finish_volley(volley)

    # The turn sequence

    def wait_for_roll(self, start: int) -> None:
        """Wait for the next roll that is lacking, from one half squad on, or else go on."""
        for at in range(start, len(self.left)):
            if self.left[at] and self.numbers[at] is None:
                self.active, self.phase, self.due = at, "roll", self.lookups.rolls[at]
                return
        self._activate_next()

    def _activate_next(self) -> None:
        """Hand over to the next half squad that can act on this card, or else draw again."""
        lookups = self.lookups
        while self.waiting:
            self.active = at = self.waiting.pop(0)
            if self.can_act(at):
                self.phase, self.due = "act", lookups.decisions[at]
                self.first = self.first or lookups.seats[lookups.side[at]]
                return
            if self.left[at]:
                self.tell(events.StayedDown(lookups.names[at]))
                self._spend_activation(moved=False)
        if self.activation.cards:
            self.phase, self.due = "draw", _DRAW
        else:
            self._end_turn()

    def _spend_activation(self, *, moved: bool) -> None:
        self.moving[self.active] = moved
        if self.pinned():
            self.figures[self.active] = tuple(map(Figure.recovered, self.figures[self.active]))

    def _end_turn(self) -> None:
        lookups = self.lookups
        if self.turn >= lookups.turn_limit:
            # The fewer figures lost, the higher the score.
            scores = [-lookups.losses(side, self.figures) for side in (0, 1)]
            self._end(highest_score_wins(lookups.seats, scores, "turn-limit"))
            return
        self.turn += 1
        self.activation.reshuffle()
        self.numbers = [None] * len(self.numbers)
        self.wait_for_roll(0)

    def _end(self, over: Over) -> None:
        self.phase, self.due, self.waiting = "over", over, []
        self.tell(Ended(over.winner, over.reason))

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        lookups = self.lookups
        name = lookups.names[self.active]
        if isinstance(action, Declare):
            self.declared[action.figure - 1] = lookups.half_squad_at[action.target]
            if self.told is not None:
                self.tell(events.Declared(name, action.figure, action.target))
        elif isinstance(action, Fire):
            self._measure_or_fire()
        elif isinstance(action, Move):
            self.places[self.active] = lookups.place_at[action.place]
            if self.told is not None:
                behind = units.stunned_numbers(self.figures[self.active])
                self.tell(events.Moved(name, action.place, behind))
            self._spend_activation(moved=True)
            self._activate_next()
        else:
            if self.told is not None:
                self.tell(events.Held(name))
            self._spend_activation(moved=False)
            self._activate_next()

    # Fire

    def _measure_or_fire(self) -> None:
        """Wait for what people have still to measure, or else begin the volleys."""
        if self.lookups.measured and (question := self.question()):
            self.phase, self.due = "measure", question
            return
        targets = enumerate(dict.fromkeys(self.declared.values()))
        self.volleys = [(target, self._aim_volley(target, index)) for index, target in targets]
        self.declared, self.measurements, self.firer = {}, (), self.lookups.names[self.active]
        self._spend_activation(moved=False)
        self._begin_volley(0)

    def _aim_volley(self, target: int, index: int) -> VolleyInProgress:
        options, lookups, active = self.lookups.options, self.lookups, self.active
        figures = self.figures[target]
        modifiers = lookups.modifiers[active][self.moving[target]]
        firing = [figure for figure, aim in self.declared.items() if aim == target]
        if lookups.measured:
            measured = self.measurements[index]
            distance = measured.distance
            covers = [lookups.cover_notation.covers[name] for name in measured.covers]
            modifiers += tuple(each for each in measured.modifiers if each not in modifiers)
            firing.sort()
        else:
            distance = lookups.sight[self.places[active]][self.places[target]]
            covers = [lookups.covers[self.places[target]]] * len(figures)
        shots: list[Shot] = []
        silent: tuple[Silent, ...] = ()
        for figure in firing:
            shooter, weapon = lookups.shooters[active][figure], lookups.weapons[active][figure]
            if reason := why_cannot_fire(self.figures[active][figure], weapon, distance):
                silent += (Silent(shooter, weapon, reason, options.centimetres),)
            elif lookups.measured:
                shots += shots_of(shooter, weapon, distance, modifiers, options.tables)
            else:
                shots += lookups.shots(active, figure, distance, self.moving[target])
        aim = distance, modifiers, tuple(shots), options.ties, silent, options.centimetres
        volley = VolleyInProgress(lookups.names[target], figures, covers, *aim)
        if lookups.rules.modifies_numbers and shots:
            self._ask_numbers(volley, target, firing)
        return volley

    def _ask_numbers(self, volley: VolleyInProgress, target: int, firing: list[int]) -> None:
        """Let house rules change each firing figure's column, and each covered one's protection."""
        lookups, squads = self.lookups, self.view(None).half_squads
        ask, firer, side = lookups.rules.ask_house_rules, squads[self.active], lookups.side[target]
        facts, covers = (firer, squads[target], volley.distance), list(volley.covers)
        shots: list[Shot] = []
        for at in firing:
            figure, weapon = firer.figures[at], lookups.weapons[self.active][at]
            if not why_cannot_fire(figure, weapon, volley.distance):
                shot, seat = volley.shots[len(shots)], lookups.seats[1 - side]
                shift = ask(self, numbers.ColumnShift(seat, shot.column, *facts, figure, at))
                shots += [attrs.evolve(shot, column=shift.value)] * weapon.dice
                volley.changes += shift.changes
        for at in standing(volley.target):
            if (cover := covers[at]).protects:
                about = (*facts, volley.target[at], at, cover)
                now = ask(self, numbers.Protection(lookups.seats[side], cover.protection, *about))
                covers[at] = attrs.evolve(cover, protection=now.value) if now.changes else cover
                volley.changes += now.changes
        volley.shots, volley.covers = tuple(shots), covers

    def _begin_volley(self, index: int) -> None:
        """Wait for a volley's first card, or go on if the last one is done."""
        lookups, active = self.lookups, self.active
        if index < len(self.volleys):
            self.current_volley, self.phase = index, "flip"
            _, volley = self.volleys[index]
            if self.told is not None:
                self.tell(events.Fired(lookups.names[active], volley.record()))
            if volley.needs_card:
                self._wait_for_flip(volley)
            else:  # the tape has shown that no weapon reaches
                self._finish_volley(volley)
        elif any(self.left[enemy] for enemy in lookups.enemies[active]):
            self._activate_next()
        else:
            self._end(Over.among(lookups.seats, lookups.seats[lookups.side[active]], "side-out"))

    def _wait_for_flip(self, volley: VolleyInProgress) -> None:
        due = self.lookups.flips[self.active][volley.hit]
        self.due = Chance(due.source, due.seat, volley.purpose()) if self.lookups.measured else due

    def _finish_volley(self, volley: VolleyInProgress) -> None:
        if self.told is not None and self.lookups.measured:
            self.tell(events.Resolved(self.lookups.names[self.active], volley.record()))
        self._begin_volley(self.current_volley + 1)

    # What a seat knows

    def _shared(self) -> Shared:
        """Give the sides and both decks, which views share until one of them changes."""
        lookups, standings = self.lookups, (self.figures, self.numbers, self.moving)
        key = (*standings, self.places, self.reserves, self.action.cards, self.activation.cards)
        if self.shown is None or key != self.shown[0]:
            places, split = [lookups.places[place] for place in self.places], len(lookups.sides[0])
            reserves = [at in self.reserves for at in range(len(places))]
            fields = lookups.names, lookups.qualities, places, *standings, lookups.players, reserves
            squads = tuple(map(Unit, *fields))
            players = tuple(map(Player, lookups.seats, (squads[:split], squads[split:])))
            cards = tuple([lookups.action_numbers[card] for card in self.action.cards])
            shared = players, cards, self.activation.named(self.activation.cards)
            self.shown = tuple([each.copy() for each in key]), shared
        return self.shown[1]

    def view(self, seat: str | None) -> View:
        options, lookups, names = self.lookups.options, self.lookups, self.lookups.names
        players, action_cards, activation_cards = self._shared()
        return View(
            seat=seat,
            pending=self.due,
            turn=self.turn,
            turn_limit=lookups.turn_limit,
            first=self.first,
            phase=self.phase,
            players=players,
            active=names[self.active] if self.phase in ("act", "measure", "flip") else None,
            waiting=tuple([names[at] for at in self.waiting]),
            declared=tuple([lookups.declare[at][figure] for figure, at in self.declared.items()]),
            volleys=tuple([volley.record() for _, volley in self.volleys]),
            action_cards=action_cards,
            activation_cards=activation_cards,
            scenario=options.scenario,
            tables=options.tables,
            firer=self.firer,
            measurements=self.measurements,
            centimetres=options.centimetres,
        )

    def agreeing_with(self, seen: View) -> Self:
        """Make this new state agree with a view, and return it.

        This game hides nothing, so nothing is chosen at random. The view leaves out only the order
        of the discards, which no rule reads.
        """
        lookups = self.lookups
        index_of = lookups.half_squad_at
        self.turn, self.first = seen.turn, seen.first
        self.phase, self.due = seen.phase, seen.pending
        _keep_in_deck(self.action, map(str, seen.action_cards))
        _keep_in_deck(self.activation, seen.activation_cards)

        squads = seen.half_squads
        self.figures = [unit.figures for unit in squads]
        self.reserves = frozenset(at for at, unit in enumerate(squads) if unit.reserve)
        self.left = [0 if unit.reserve else len(standing(unit.figures)) for unit in squads]
        self.places = [lookups.place_at[unit.place] for unit in squads]
        self.moving = [unit.moving for unit in squads]
        self.numbers = [unit.number for unit in squads]

        if seen.active is not None:
            self.active = index_of[seen.active]
        elif seen.phase == "roll":  # half squads roll in order, and those that are out do not roll
            self.active = next(at for at, n in enumerate(self.numbers) if self.left[at] and not n)
        self.waiting = [index_of[name] for name in seen.waiting]
        self.declared = {each.figure - 1: index_of[each.target] for each in seen.declared}

        self.measurements, self.firer = seen.measurements, seen.firer

        self.volleys = []
        for record in seen.volleys:
            target = index_of[record.target]
            if lookups.measured:
                covers = [lookups.cover_notation.covers[name] for name in record.covers]
            else:  # only an unfinished volley reads its cover, and its target cannot have moved
                covers = [lookups.covers[self.places[target]]] * len(record.before)
            volley = VolleyInProgress.from_record(record, covers, lookups.options.ties)
            self.volleys.append((target, volley))
        unfinished = (at for at, (_, volley) in enumerate(self.volleys) if volley.needs_card)
        self.current_volley = next(unfinished, len(self.volleys))
        return self


def _keep_in_deck(pile: Pile, names: Iterable[str]) -> None:
    """Leave the named cards in a pile's deck, and make all its other cards the discards."""
    pile.reshuffle()
    pile.cards, pile.discards = [pile.index[name] for name in names], pile.cards
    for card in pile.cards:
        pile.discards.remove(card)
