"""How a battle changes: the cards, the turn sequence, moves, combat and adjustments."""

from bisect import insort
from collections.abc import Collection, Iterator, Sequence
from typing import Any, cast

import attrs

from tabletop_aids.combat_cards_scenario import actions, bots, cards, events, information, options
from tabletop_aids.combat_cards_scenario.actions import Action, Move, Play, Use
from tabletop_aids.combat_cards_scenario.adjustments import ADJUSTMENTS, change_unit
from tabletop_aids.combat_cards_scenario.battlefield import GONE, Battlefield, off_table
from tabletop_aids.combat_cards_scenario.cards import MOVES, SEATS, Deed, Phase, Result
from tabletop_aids.combat_cards_scenario.legality import Battle
from tabletop_aids.combat_cards_scenario.map.board import MAX_DISTANCE
from tabletop_aids.combat_cards_scenario.map.geometry import SquareId
from tabletop_aids.combat_cards_scenario.map.squares import Facing
from tabletop_aids.combat_cards_scenario.numbers import AttackLevel, Commands, MoveLength, Range
from tabletop_aids.combat_cards_scenario.options import CardId, Side, UnitId
from tabletop_aids.combat_cards_scenario.position import Position, position_of
from tabletop_aids.combat_cards_scenario.scenario_files import is_broken
from tabletop_aids.combat_cards_scenario.view import Attack, AttackKind, View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import adjustments
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.die import Die
from tabletop_aids.kernel.frozen import FrozenMap, replaced
from tabletop_aids.kernel.hand import Hand, seen_to_go
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.notation import Reader
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.pile import ALL_NAMED, IN_DISCARDS, Pile
from tabletop_aids.kernel.turns import next_seat

_COIN = Die(SEATS)
_SIDES = Names("seat", {seat: side for side, seat in enumerate(SEATS)})


class State(Battle):
    """A battle with the rules that change it. `deal` starts the game."""

    __slots__ = ()

    def view(self, seat: str | None) -> View:
        return information.view(self, seat)

    def position(self, seats: Collection[str]) -> Position:
        if self.deed:
            deed = f"{self.lookups.name[self.acting]}'s {self.deed}"
            raise IllegalAction(
                "no-position", f"a position lies between actions: finish {deed} first"
            )
        return position_of(self, seats)

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, SEATS.index(seat))

    def census(self) -> Iterator[str]:
        for seat, deck, hand in zip(SEATS, self.decks, self.hands, strict=True):
            yield from (f"{seat} {name}" for name in deck.named(deck.cards + deck.discards + hand))

    def hands_held(self) -> Sequence[Hand]:
        return list(map(Hand, SEATS, SEATS, self.hands, self.decks))

    def locate(self, source: str, card: str) -> str | None:
        if source not in SEATS:
            return None
        deck = self.decks[SEATS.index(source)]
        return IN_DISCARDS if card in deck.named(deck.discards) else None

    # Chance

    def outcomes(self) -> Odds[str]:
        return self._source().odds()

    def pick(self, number: float) -> str:
        return self._source().pick(number)

    def _source(self) -> Pile | Die:
        assert isinstance(self.due, Chance)
        return _COIN if self.due.source == "coin" else self.decks[SEATS.index(self.due.source)]

    def resolve(self, outcome: str) -> None:
        assert isinstance(self.due, Chance)
        if (seat := self.due.source) == "coin":
            self.tell(events.WonToss(outcome))
            self._begin_battle(outcome)
            return
        side = SEATS.index(seat)
        card = self.decks[side].take(outcome)
        if self.attack is not None:
            self.decks[side].discard(card)
            self._read_result(self.attack, card)
            return
        insort(self.hands[side], card)
        if self.told is not None:
            self.tell_only(seat, events.Drew(seat, outcome), others=events.Drew(seat, None))
        if self.extra_draws:
            self._draw_extra(side, self.extra_draws - 1)
        elif self.phase == "refill":
            self._refill()
        else:
            self.deal()

    # The turn sequence

    def _ask(self, phase: Phase) -> None:
        self.phase = phase
        self.due = options.DECISIONS[self.deciding]
        if phase == "actions":
            self.deed = None

    def _draw(self, side: Side, phase: Phase) -> None:
        """Wait for a card of a side's deck. A deck is larger than a hand, so there is one."""
        self._restock(side)
        self.phase, self.due = phase, options.DRAWS[phase][side]

    def _restock(self, side: Side) -> None:
        deck = self.decks[side]
        unnamed = deck.unnamed
        if deck.restock():
            if unnamed == ALL_NAMED:  # otherwise the discards do not give the hand away
                self.known = replaced(self.known, side, tuple(self.hands[side]))
            self.tell(events.Reshuffled(SEATS[side]))

    def _end(self, over: Over) -> None:
        self.due, self.phase, self.deed = over, "actions", None
        self.tell(events.Ended(over.winner, over.reason))

    def deal(self) -> None:
        """Deal the first hands a card at a time, and then begin, or take up a position's turn."""
        short = [side for side in (0, 1) if len(self.hands[side]) < self.opening[side]]
        if self.turn and short:
            self.due = Chance(SEATS[short[0]], SEATS[short[0]], "in hand")
        elif self.turn:
            self._ask("actions")
            given: Position = cast(Any, self.rules).position
            self._ask_numbers(commands=given.commands is None and given.house_commands is None)
        elif short:
            self.active = short[0]
            self._draw(self.active, "set_up")
        elif self.rules.scenario.first is None:
            self.due = options.TOSS
        else:
            self._begin_battle(self.rules.scenario.first)

    def _refill(self) -> None:
        if len(self.hands[self.active]) < self.rules.hand_size:
            self._draw(self.active, "refill")
        else:
            self._begin_turn(next_seat(self.active))

    def _begin_battle(self, first: str) -> None:
        self.first = first
        self._begin_turn(SEATS.index(first))

    def _begin_turn(self, side: Side) -> None:
        self.active = side
        self.turn += 1
        self.commands = self.lookups.commands[side]
        if self.told is not None:
            self.tell(events.TurnBegan(self.turn, SEATS[side]))
        self._ask("actions")
        self._ask_numbers()

    def _ask_numbers(self, commands: bool = True, only: str | None = None) -> None:
        """Let house rules set commands, and the distances of all units or `only` one."""
        if not self.house_rules:
            return
        ask, lookups, seat = self.house_rules.ask_house_rules, self.lookups, SEATS[self.active]
        if commands:
            self.commands = ask(self, Commands(seat, self.commands)).value
        changes = {n: old for n, old in self.field.changes.items() if only not in (None, n)}
        for unit in (unit for unit in self.field.units() if only in (None, unit.name)):
            at = lookups.number[unit.name]
            own, new = lookups.distances[at], dict[str, int]()
            for move in filter(lookups.kind[at].can, MOVES if unit.seat == seat else ()):
                length = MoveLength(seat, own[move], unit, move, least=1, most=MAX_DISTANCE)
                new[move] = ask(self, length).value
            if own["range"]:
                reach = Range(unit.seat, own["range"], unit, most=MAX_DISTANCE)
                new["range"] = ask(self, reach).value
            if new := {key: value for key, value in new.items() if value != own[key]}:
                changes[unit.name] = FrozenMap(new)
        self.field.change_distances(FrozenMap(changes))

    def _end_turn(self) -> None:
        self.field.end_turn()
        self.commands = 0
        self.played = self.discarded = False
        if self.turn < self.rules.turn_limit:
            self._refill()
        else:
            scores = {seat: self.field.score(side) for side, seat in enumerate(SEATS)}
            self._end(Over.on_points(scores, "turn-limit"))

    def _scores(self) -> tuple[int, ...]:
        """Give both scores, or nothing while nobody listens."""
        return () if self.told is None else (self.field.score(0), self.field.score(1))

    def _tell_scores(self, before: Sequence[int], unit: UnitId) -> None:
        for side, old in enumerate(before):
            if (new := self.field.score(side)) != old:
                own = side == self.lookups.side[unit]
                cause: events.Cause = "left" if new < old else "took" if own else "eliminated"
                self.tell(events.Scored(SEATS[side], new, self.lookups.name[unit], cause))

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        lookups = self.lookups
        if isinstance(action, Move):
            self._move(lookups.geometry.number[action.square])
        elif isinstance(action, (Play, Use)):
            self._spend(action.card)
            card = lookups.card[action.card]
            deed = card.action if isinstance(action, Play) else card.situation
            assert deed is not None
            self._activate(action.unit, deed, card.name)
        elif isinstance(action, actions.Command):
            cost = lookups.command_costs[lookups.number[action.unit]][action.action]
            self.commands -= cost
            self._activate(action.unit, action.action, None, cost)
        elif isinstance(action, actions.Target):
            self._aim(lookups.number[action.unit])
        elif isinstance(action, actions.Discard):
            self._spend(action.card)
            self.discarded = True
            if self.told is not None:
                self.tell(events.Discarded(seat, action.card))
        elif isinstance(action, actions.Order):
            self._activate(action.unit, action.action)
        elif isinstance(action, actions.Face):
            self._face(action.facing)
        else:
            if self.told is not None:
                self.tell(events.Passed(seat))
            if self.phase == "react":
                self._press_on()
            else:
                self._end_turn()

    def _spend(self, name: str) -> None:
        side = self.deciding
        card = self.decks[side].index[name]
        self.hands[side].remove(card)
        self.known = seen_to_go(self.known, side, card)
        self.decks[side].discard(card)

    def _activate(self, name: str, deed: Deed, card: str | None = None, commands: int = 0) -> None:
        """Start a unit's deed, which has been paid for."""
        self.played = True
        if self.told is not None:
            self.tell(events.Activated(SEATS[self.deciding], name, deed, card, commands))
        field, unit = self.field, self.lookups.number[name]
        if deed == "Opportunity Fire":
            self._attack(unit, self.acting, "opportunity_fire")
            return
        self.acting, self.deed = unit, deed
        if deed not in cards.SITUATIONS:
            field.acted.add(unit)
            field.ordered.discard(unit)
        if deed in MOVES:
            self._ask("move")
        elif deed in ("Open Fire", "Reconnaissance"):
            self._ask("target")
        else:
            self._do_at_once(unit, deed)
            self._ask("actions")

    def _do_at_once(self, unit: UnitId, deed: Deed) -> None:
        field, names = self.field, self.lookups.name
        if deed == "Recover":
            field.shaken.remove(unit)
        elif deed == "Dig In":
            field.dug_in.add(unit)
        elif deed == "Conceal":
            field.conceal(unit)
        else:
            followers = sorted(field.followers(unit))
            field.ordered.update(followers)
            if self.told is not None:
                self.tell(events.IssuedOrders(names[unit], tuple(names[u] for u in followers)))

    # Moving

    def _move(self, at: SquareId) -> None:
        """Move the acting unit. Only a Cautious Move from cover to cover keeps it concealed."""
        field, unit, geometry = self.field, self.acting, self.lookups.geometry
        unseen = self.deed == "Cautious Move" and field.is_concealed(unit)
        before = self._scores()
        field.turn_to(unit, at)
        field.place(unit, at)
        if unseen and field.in_cover(unit):
            field.conceal(unit)
        if self.told is not None:
            self.tell(events.Moved(self.lookups.name[unit], geometry.square[at]))
            self._tell_scores(before, unit)
        if field.in_bunker(unit):
            self._ask("face")
        else:
            self._offer_reaction()

    def _face(self, facing: Facing) -> None:
        """Name the facing in a building: after entering it, or as the whole of an action."""
        self.field.facing[self.acting] = facing
        if self.told is not None:
            self.tell(events.Faced(self.lookups.name[self.acting], facing))
        if self.phase == "face":
            self._offer_reaction()
        else:
            self._ask("actions")

    def _offer_reaction(self) -> None:
        # The enemy's hand plays no part in this, so the question tells nothing about it.
        field, unit, geometry = self.field, self.acting, self.lookups.geometry
        if self.rules.reactions and geometry.sees_any(field.at[unit], field.enemies_of(unit)):
            self._ask("react")
        else:
            self._press_on()

    def _press_on(self) -> None:
        """Go on after a move and any reaction: into close combat, if an Assault made contact."""
        field, unit = self.field, self.acting
        fights = self.deed == "Assault" and field.is_fit(unit) and field.targets(unit, "Assault")
        self._ask("target" if fights else "actions")

    # Combat

    def _aim(self, target: UnitId) -> None:
        field, names = self.field, self.lookups.name
        if self.deed != "Reconnaissance":
            self._attack(self.acting, target, "assault" if self.deed == "Assault" else "fire")
            return
        field.spot(target)
        if self.told is not None:
            self.tell(events.Spotted(names[self.acting], names[target]))
        self._ask("actions")

    def _attack(self, unit: UnitId, target: UnitId, kind: AttackKind) -> None:
        field, lookups = self.field, self.lookups
        field.reveal(unit)
        if not field.in_bunker(unit):
            field.turn_to(unit, field.at[target])
        levels = field.levels(unit, kind in ("assault", "strike_back"))
        self.attack = Attack(lookups.name[unit], lookups.name[target], kind, levels)
        if self.house_rules:
            self.attack = self._ask_levels(self.house_rules, self.attack)
        self._draw(lookups.side[unit], "combat")

    def _ask_levels(self, rules: AnyRules, attack: Attack) -> Attack:
        units = {unit.name: unit for unit in self.field.units()}
        unit, facts = units[attack.unit], (units[attack.target], attack.close_combat)
        usual = [
            AttackLevel(unit.seat, n, unit, *facts, most=cards.MAX_LEVEL) for n in attack.levels
        ]
        asked = [rules.ask_house_rules(self, level) for level in usual]
        names = tuple(dict.fromkeys(change.rule for each in asked for change in each.changes))
        return attrs.evolve(attack, levels=tuple(each.value for each in asked), house_rules=names)

    def _read_result(self, attack: Attack, card: CardId) -> None:
        """Read one attack's result. After the last attack, the worst one takes effect."""
        field, lookups, charts = self.field, self.lookups, self.rules.charts
        unit, target = lookups.number[attack.unit], lookups.number[attack.target]
        modifiers = field.modifiers(unit, target, attack.levels[0], attack.close_combat)
        shifted = lookups.result[card] + sum(modifiers.values())
        result = max(0, min(shifted, len(charts.results) - 1))
        if self.told is not None:
            told = events.Attacked(
                attack.unit,
                attack.target,
                "close_combat" if attack.close_combat else "fire",
                lookups.deck.names[card],
                charts.results[lookups.result[card]].name,
                FrozenMap({why: steps for why, steps in modifiers.items() if steps}),
                charts.results[result].name,
                attack.house_rules,
            )
            self.tell(told)
        worst = max(attack.worst, result)
        if left := attack.levels[1:]:
            self.attack = attrs.evolve(attack, levels=left, worst=worst)
            self._draw(lookups.side[unit], "combat")
        else:
            self.attack = None
            before = self._scores()
            self._suffer(target, unit, charts.results[worst])
            self._tell_scores(before, target)
            self._after_attack(unit, target, attack.kind)

    def _suffer(self, unit: UnitId, enemy: UnitId, result: Result) -> None:
        field, name = self.field, self.lookups.name[unit]
        if result.eliminated:
            field.place(unit, GONE)
            self.tell(events.Suffered(name, "eliminated"))
            return
        if result.shaken and unit not in field.shaken:
            field.shaken.add(unit)
            self.tell(events.Suffered(name, "shaken"))
        if result.fall_back:
            at = field.retreat(unit, enemy, self.rules.charts.squares(result.fall_back))
            if at is not None:
                field.place(unit, at)
                self.tell(events.Moved(name, self.lookups.geometry.square[at], fell_back=True))

    def _after_attack(self, unit: UnitId, target: UnitId, kind: AttackKind) -> None:
        field, lookups = self.field, self.lookups
        side = lookups.side[target]
        if field.at[target] == GONE and is_broken(field.losses(side), lookups.strength[side]):
            self._end(Over.among(SEATS, SEATS[1 - side], "army-broken"))
        elif kind == "opportunity_fire":
            self._press_on()
        elif (
            kind == "assault" and field.is_fit(target) and field.can_target(target, unit, "Assault")
        ):
            self._attack(target, unit, "strike_back")
        else:
            self._ask("actions")

    # The game-master's adjustments. One that is refused changes nothing.

    def adjust(self, text: str) -> str:
        subject, verb, reader = ADJUSTMENTS.read(text)
        if verb == "draws":
            side = _SIDES[subject]
            held = len(self.hands[side])
            count = adjustments.read_draws(reader, SEATS[side], held, options.MAX_IN_HAND)
            self._draw_extra(side, count)
            return f"{SEATS[side]} draws {count}"
        if verb in ("discards", "takes"):
            return self._move_card(_SIDES[subject], verb, reader)
        name = self.lookups.unit_names[subject]
        unit, field = self.lookups.number[name], self.field.copy()
        if field.at[unit] == GONE and not (verb == "arrives" and unit in field.reserves):
            raise off_table(field, unit)
        done = change_unit(field, unit, verb, reader)
        side = self.lookups.side[unit]
        broken = is_broken(field.losses(side), self.lookups.strength[side])
        if not broken:
            self._check_deed_can_finish(field, unit)
        before, self.field = self._scores(), field
        self._ask_numbers(commands=False, only=name)
        self._tell_scores(before, unit)
        if broken:
            self._end(Over.among(SEATS, SEATS[1 - side], "army-broken"))
        return ADJUSTMENTS.write(name, done)

    def _move_card(self, side: Side, verb: str, reader: Reader) -> str:
        most = min(options.MAX_IN_HAND, len(self.lookups.deck) - 1)  # combat needs a card
        hand = self.hands_held()[side]
        text, card, kept = adjustments.move_card(verb, reader, hand, (), lambda _: most)
        shown = replaced(self.known, side, tuple(sorted((*self.known[side], card))))
        self.known = shown if kept else seen_to_go(self.known, side, card)
        return text

    def _draw_extra(self, side: Side, count: int) -> None:
        """Wait for the first of `count` cards, or go back to the decision that was interrupted."""
        deck = self.decks[side]
        if count and len(deck.cards) + len(deck.discards) > 1:  # combat needs a card for results
            self._restock(side)
            self.extra_draws, self.due = count, adjustments.extra_draw(SEATS[side], SEATS[side])
        else:
            self.extra_draws, self.due = 0, options.DECISIONS[self.deciding]

    def _check_deed_can_finish(self, field: Battlefield, changed: UnitId) -> None:
        if self.deed is None:
            return
        deed = f"{self.lookups.name[self.acting]}'s {self.deed}"
        if changed == self.acting:
            raise IllegalAction("under-way", f"{deed} is under way: finish it or undo it first")
        after = self.copy()
        after.field = field
        if not after.actions(SEATS[after.deciding]):
            raise IllegalAction(
                "under-way", f"that would leave no way to finish {deed}: finish it or undo it first"
            )
