"""A game in progress: its fields, what is legal, and how dice, forms and rounds change it."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Self

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import contract, slots
from tabletop_aids.kernel.adjustments import AdjustmentForms
from tabletop_aids.kernel.die import D6
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.odds import Odds, pick_by_weight
from tabletop_aids.kernel.pending import Pending
from tabletop_aids.kernel.turns import highest_score_wins
from tabletop_aids.kit.positions import impossible, spelled
from tabletop_aids.meeting_engagement_builder import (
    actions as moves,
    events,
    legality,
    numbers,
    options,
    scenario,
)
from tabletop_aids.meeting_engagement_builder.actions import Action
from tabletop_aids.meeting_engagement_builder.explanations import may_waste
from tabletop_aids.meeting_engagement_builder.options import Lookups
from tabletop_aids.meeting_engagement_builder.position import Position, Side, entries_of
from tabletop_aids.meeting_engagement_builder.pregame import drafts
from tabletop_aids.meeting_engagement_builder.scenario import SEATS, TALLIES, UNCHANGED, Tally
from tabletop_aids.meeting_engagement_builder.view import Entries, Player, View

ADJUSTMENTS = AdjustmentForms(
    "SEAT gains COUNT command|vp|bid",
    "SEAT loses COUNT command|vp|bid",
    "SEAT takes the initiative",
    "SEAT holds OBJECTIVE",
    "nobody holds OBJECTIVE",
)
MAX_ADJUSTED = 100
QUIET_LINES = {"nothing changed, so pass": "action", "pass, and end the round": "spending"}

_TALLIES = Names[Tally]("total", zip(TALLIES, TALLIES, strict=True))
_OPPONENT = dict(zip(SEATS, reversed(SEATS), strict=True))
_REPORT = re.compile(rf"{UNCHANGED}$|\S+ takes? ")


class State(contract.State[Action, View, events.Event]):
    """A game in progress. `turn` is the round, and `initiative` means nothing before `first`."""

    def __init__(self, rules: contract.AnyRules, lookups: Lookups, *, may_drop: bool) -> None:
        self.ask = rules.ask_house_rules if rules.modifies_numbers else None
        self.rules = lookups.options
        self.lookups = lookups
        self.may_drop = may_drop
        self.told = None
        self.due: Pending = options.SIDES_ROLL
        self.phase: scenario.Phase = "set_up"
        self.turn = 0
        self.first = None
        self.side_a: str | None = None
        self.rolls: tuple[int, ...] = ()
        self.build_points = self.rules.build_points
        self.entries = dict.fromkeys(SEATS, Entries())
        self.ready: tuple[str, ...] = ()
        self.decks: drafts.DeckDraft | None = None
        self.operations: drafts.OperationsDraft | None = None
        self.initiative = SEATS[0]
        self.tallies = {tally: dict.fromkeys(SEATS, 0) for tally in TALLIES}
        self.holders: list[str | None] = [None] * len(self.lookups.objectives)
        self.taken: tuple[str, ...] = ()
        self.spenders: tuple[str, ...] = ()
        self.price = scenario.VICTORY_POINT_PRICE

    __slots__ = slots.assigned_in(__init__)
    _shallow_copy = slots.copier(__slots__)

    def copy(self) -> Self:
        twin = self._shallow_copy()
        twin.entries, twin.holders = self.entries.copy(), self.holders.copy()
        twin.tallies = {tally: totals.copy() for tally, totals in self.tallies.items()}
        return twin

    def pending(self) -> Pending:
        return self.due

    def secret_choice(self) -> str | None:
        return "forms" if self.phase == "forms" else None

    def has_secrets(self) -> bool:
        return self.phase in ("set_up", "forms")

    def hands_held(self) -> Sequence[Hand]:
        return ()

    def view(self, seat: str | None) -> View:
        return View(
            seat=seat,
            pending=self.due,
            turn=self.turn,
            first=self.first,
            phase=self.phase,
            set_up=scenario.shipped_scenario().set_up,
            rolls=self.rolls,
            build_points=self.build_points,
            free_bases=self.rules.free_bases,
            prices=self.rules.prices,
            players=(self._player(SEATS[0], seat), self._player(SEATS[1], seat)),
            decks=self.decks,
            operations=self.operations,
            initiative=self.first and self.initiative,
            objectives=self.lookups.objectives,
            control=FrozenMap(zip(self.lookups.objective_names, self.holders, strict=True)),
            taken=self.taken,
            spenders=self.spenders,
            victory_point_price=self.price,
        )

    def _player(self, seat: str, viewer: str | None) -> Player:
        return Player(
            seat=seat,
            side=self.side_a and ("A" if seat == self.side_a else "B"),
            ready=seat in self.ready,
            entries=self.entries[seat] if self.turn or seat == viewer else None,
            command=self.tallies["command"][seat],
            bid=self.tallies["bid"][seat],
            victory_points=self.tallies["vp"][seat],
        )

    # Positions

    def lay_out(self, position: Position) -> None:
        """Set a new state to a position that has passed `check_moment`, or refuse it."""
        self.turn, self.phase, self.rolls = position.turn, position.phase, position.rolls
        self.initiative = position.initiative or position.to_act
        self.first, self.side_a = position.first or self.initiative, position.side_a
        self.ready, self.due = SEATS, options.DECISIONS[position.to_act]
        if position.build_points is not None:
            self.build_points = position.build_points
        names = self.lookups.objective_names
        objectives = Names.of("objective", names)
        self.taken = tuple(spelled("taken", objectives, name) for name in position.taken)
        for seat, side in zip(SEATS, (position.american, position.german), strict=True):
            self.entries[seat] = entries_of(side, seat, self.rules, self.build_points)
            self.set_totals(seat, side)
            for name in side.holds:
                at = names.index(spelled(f"{seat}.holds", objectives, name))
                if holder := self.holders[at]:
                    raise impossible(f"{seat}.holds", f"{holder} holds {names[at]} already")
                self.holders[at] = seat
        if position.american.decks:
            self._run_drafts()
        if self.phase == "spending":
            order = (self.initiative, _OPPONENT[self.initiative])
            self._let_spend(order[order.index(position.to_act) :])
            self.price = position.victory_point_price or self.price

    def set_totals(self, seat: str, totals: Side | Player) -> None:
        """Set a side's command, bid and victory points."""
        self.tallies["command"][seat], self.tallies["bid"][seat] = totals.command, totals.bid
        self.tallies["vp"][seat] = totals.victory_points

    def position(self, seats: Collection[str]) -> Position:
        if not self.turn:
            raise IllegalAction("no-position", "finish both sides' forms first")
        to_act = self.spenders[0] if self.spenders else self.initiative
        if self.spenders and (len(self.spenders) == 2) != (to_act == self.initiative):
            raise IllegalAction("no-position", "finish this round's spending first")
        is_settled = self.spenders and (self.ask or self.price != scenario.VICTORY_POINT_PRICE)
        fields: dict[str, Any] = {
            "to_act": to_act,
            "initiative": None if self.initiative == to_act else self.initiative,
            "first": None if self.first == self.initiative else self.first,
            "victory_point_price": self.price if is_settled else None,
        }
        for name in ("turn", "phase", "side_a", "build_points", "taken", "rolls"):
            fields[name] = getattr(self, name)
        held = list(zip(self.lookups.objective_names, self.holders, strict=True))
        for seat in SEATS:
            side = self.entries[seat]._asdict()
            del side["cost"]
            side["holds"] = tuple(name for name, holder in held if holder == seat)
            command, points, bid = (self.tallies[tally][seat] for tally in TALLIES)
            fields[seat] = Side(victory_points=points, command=command, bid=bid, **side)
        return Position(**fields)

    # What is legal

    def actions(self, seat: str) -> Sequence[Action]:
        if self.phase == "forms":
            lookups, entries = self.lookups, self.entries[seat]
            adds = legality.additions(lookups, seat, entries, self.build_points or 0)
            return adds + (legality.choices(lookups, entries) or [options.DONE])
        command = self.tallies["command"][seat]
        if self.phase != "spending" or not command:
            return (options.DONE,)
        cards, initiative = options.SPENDS
        buys = options.BUYS[: command // self.price]
        return [options.DONE, *buys, *cards[:command], *initiative[:command]]

    def table_actions(self, seat: str) -> Sequence[Action]:
        if not self.turn:  # bots get no drops, with which they could write their forms for ever
            units = self.entries[seat].units
            return legality.drops(self.lookups, seat, units) if self.may_drop else ()
        tallies = self.tallies
        records = [r for r in options.RECORDS if tallies[r.tally][r.seat] + r.change >= 0]
        return [*records, moves.RecordInitiative(_OPPONENT[self.initiative])]

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        entries = self.entries[seat]
        if isinstance(action, moves.Done):
            return legality.not_finished(entries) if self.phase == "forms" else None
        if isinstance(action, moves.Buy | moves.Spend):
            if self.phase != "spending":
                return IllegalAction("wrong-phase", "command is spent after the objectives pay")
            return legality.not_affordable(action, self.tallies["command"][seat], self.price)
        if isinstance(action, moves.Record | moves.RecordInitiative):
            if not self.turn:
                return IllegalAction("wrong-phase", "there is nothing to record before round 1")
            return self._not_recordable(action)
        if self.phase != "forms":
            return IllegalAction("wrong-phase", "the forms have been handed in")
        if isinstance(action, moves.Add):
            return legality.not_addable(self.rules, seat, entries, self.build_points or 0, action)
        if isinstance(action, moves.Drop):
            if not self.may_drop:
                return IllegalAction("not-legal", "this older save has no `drop`; use `undo`")
            return legality.not_droppable(self.lookups, seat, entries.units, action)
        return legality.not_a_choice(self.lookups, entries, action)

    def _not_recordable(
        self, record: moves.Record | moves.RecordInitiative, most: int = options.MAX_RECORDED
    ) -> IllegalAction | None:
        seat = record.seat
        if isinstance(record, moves.RecordInitiative):
            if seat == self.initiative:
                return IllegalAction("has-initiative", f"{seat} has the initiative already")
        elif not 1 <= abs(record.change) <= most:
            return IllegalAction("bad-amount", f"record a change of 1 to {most} at a time")
        elif (total := self.tallies[record.tally][seat]) + record.change < 0:
            fall = f"{seat}'s {scenario.TALLY_NAMES[record.tally]} from {total} to below zero"
            return IllegalAction("below-zero", f"that would take {fall}")
        return None

    # Chance

    def outcomes(self) -> Odds[str]:
        return Odds.from_weights(self._reports()) if self.phase == "control" else D6.odds()

    def pick(self, number: float) -> str:
        if self.phase == "control":
            return pick_by_weight(self._reports(), number)
        return D6.pick(number)

    def _reports(self) -> dict[str, int]:
        return scenario.reports(self.lookups.objectives, self.holders, self.taken)

    def read_outcome(self, text: str) -> str | None:
        if self.phase != "control":
            return None
        report = self.lookups.read_report(text)
        if report != UNCHANGED:
            seat, index = self.lookups.takings[report]
            name = self.lookups.objective_names[index]
            if self.holders[index] == seat:
                problem = f"{seat} holds {name} already, so it needs no report"
                raise IllegalAction("impossible-outcome", problem)
            if name in self.taken:
                problem = f"{name} has already changed hands this round"
                advice = "use `undo` or `fix` to change that"
                raise IllegalAction("impossible-outcome", f"{problem}; {advice}")
        return report

    def resolve(self, outcome: str) -> None:
        if self.phase == "control":
            self._report(outcome)
            return
        self.rolls += (int(outcome),)
        if self.phase == "set_up":
            self._set_up(self.rolls[-1])
        else:
            self._roll_for_the_end(self.rolls[-1])

    def _set_up(self, roll: int) -> None:
        if len(self.rolls) == 1:
            self.side_a = min(SEATS, key=scenario.sides_for(roll).__getitem__)
            self.tell(events.SidesRolled(roll, self.side_a))
            self.due = options.INITIATIVE_ROLL
            return
        if len(self.rolls) == 2:
            self.first = self.initiative = scenario.initiative_for(roll)
            self.tell(events.InitiativeRolled(roll, self.initiative))
        else:
            self.build_points = scenario.build_points_for(roll)
            self.tell(events.PointsRolled(roll, self.build_points))
        if self.build_points is None:
            self.due = options.POINTS_ROLL
        else:
            self.phase, self.due = "forms", options.BOTH

    # Actions

    def expand(self, seat: str, text: str) -> Sequence[Action | str] | None:
        line = " ".join(text.lower().split()) if self.turn else ""
        if self.phase == "action" and _REPORT.match(line):
            return (options.DONE, text)
        if line != "pass" and QUIET_LINES.get(line) != self.phase:
            return None
        # Passing takes every step in a row that is this side's own, and spends nothing.
        trial, steps = self.copy(), list[Action | str]()
        trial.told = None
        while trial.due == options.DECISIONS[seat] and trial.turn == self.turn:
            wasteful = may_waste(self.turn, trial.tallies["command"][seat], trial.price)
            if wasteful and trial.phase == "spending" and (steps or line != "pass"):
                break
            steps.append(options.DONE)
            trial.apply(seat, options.DONE)
            if trial.phase == "control":
                steps.append(UNCHANGED)
                trial.resolve(UNCHANGED)
        return steps if steps[1:] or line == "pass" else None

    def apply(self, seat: str, action: Action) -> None:
        if isinstance(action, moves.Done):
            self._go_on(seat)
        elif isinstance(action, (moves.Buy, moves.Spend)):
            self._spend(seat, action)
        elif isinstance(action, moves.Record):
            self.tallies[action.tally][action.seat] += action.change
            total = self.tallies[action.tally][action.seat]
            self.tell(events.Recorded(action.seat, action.tally, action.change, total))
        elif isinstance(action, moves.RecordInitiative):
            self._give_initiative(action.seat)
            self.tell(events.WonInitiative(action.seat, "card"))
        else:
            entries = self.entries[seat]
            self.entries[seat] = legality.with_entry(self.lookups, seat, entries, action)
            if self.told is not None:
                self.tell_only(seat, events.Wrote(seat, str(action)))

    def _give_initiative(self, seat: str) -> None:
        """Give a side the initiative, and with it the say in the phases that its holder ends."""
        self.initiative = seat
        if self.phase in ("action", "status"):
            self.due = options.DECISIONS[seat]

    def _go_on(self, seat: str) -> None:
        if self.phase == "forms":
            self._hand_in(seat)
        elif self.phase == "action":
            self.phase, self.due = "control", options.CONTROL
        elif self.phase == "status":
            self.due = options.END_ROLLS[self.initiative]
        else:
            self._let_spend(self.spenders[1:])

    # The forms

    def _hand_in(self, seat: str) -> None:
        self.ready += (seat,)
        self.tell(events.HandedIn(seat))
        if len(self.ready) < len(SEATS):
            self.due = options.DECISIONS[_OPPONENT[seat]]
            return
        (american, german), (decks, cards) = self.entries.values(), self._run_drafts()
        self.tell(events.Revealed("american", american.units, decks.american, cards.american))
        self.tell(events.Revealed("german", german.units, decks.german, cards.german))
        self._begin_round()

    def _run_drafts(self) -> tuple[drafts.DeckDraft, drafts.OperationsDraft]:
        american, german = forms = self.entries.values()
        self.decks = drafts.compare_decks(american.decks, german.decks, self.rules.share)
        self.operations = drafts.draft_operations(
            *(drafts.Operations(remove=f.remove, want=f.want, give=f.give) for f in forms)
        )
        return self.decks, self.operations

    # The rounds

    def _begin_round(self) -> None:
        self.turn += 1
        self.taken = ()
        self.phase, self.due = "action", options.DECISIONS[self.initiative]
        if self.told is not None:
            self.tell(events.RoundBegan(self.turn, self.initiative))

    def _report(self, outcome: str) -> None:
        if outcome == UNCHANGED:
            self._pay(command=True, victory=self.rules.victory_paid == "every_round")
            self._let_spend((self.initiative, _OPPONENT[self.initiative]))
            return
        seat, index = self.lookups.takings[outcome]
        self.holders[index] = seat
        self.taken += (self.lookups.objective_names[index],)
        if self.told is not None:
            self.tell(events.Took(seat, self.taken[-1]))

    def _pay(self, *, command: bool, victory: bool) -> None:
        objectives, ask, due = self.lookups.objectives, self.ask, []
        for seat in SEATS:
            paid = scenario.income(objectives, self.holders, seat, "command") if command else 0
            points = scenario.income(objectives, self.holders, seat, "victory") if victory else 0
            if ask and command:
                paid = ask(self, numbers.Income(seat, paid)).value
            if ask and victory:
                points = ask(self, numbers.VictoryIncome(seat, points)).value
            due.append((seat, paid, points))
        for seat, paid, points in due:  # only now, so that house rules judge both sides alike
            self.tallies["command"][seat] += paid
            self.tallies["vp"][seat] += points
            if self.told is not None:
                self.tell(events.Paid(seat, paid, points, self.tallies["vp"][seat]))

    def _let_spend(self, spenders: tuple[str, ...]) -> None:
        self.spenders, self.price = spenders, scenario.VICTORY_POINT_PRICE
        if not spenders:
            self._end_command_phase()
            return
        self.phase, self.due = "spending", options.DECISIONS[spenders[0]]
        if self.ask:
            price = numbers.VictoryPointPrice(spenders[0], self.price, least=1)
            self.price = self.ask(self, price).value

    def _spend(self, seat: str, action: moves.Buy | moves.Spend) -> None:
        if isinstance(action, moves.Buy):
            price = action.points * self.price
            self.tallies["vp"][seat] += action.points
            self.tell(events.Bought(seat, action.points, price, self.tallies["vp"][seat]))
        else:
            price = action.command
            self.tallies["bid"][seat] += price if action.on == "initiative" else 0
            self.tell(events.Spent(seat, price, action.on))
        self.tallies["command"][seat] -= price

    def _end_command_phase(self) -> None:
        bids, holder = self.tallies["bid"], self.initiative
        lead = bids[holder] - bids[_OPPONENT[holder]]
        self.initiative = holder if lead > 0 else _OPPONENT[holder]
        if self.told is not None:
            self.tell(events.WonInitiative(self.initiative, "bid" if lead else "tie"))
        if self.turn < scenario.FIRST_END_ROLL:
            self._begin_round()
        else:
            self.phase, self.due = "status", options.DECISIONS[self.initiative]

    def _roll_for_the_end(self, roll: int) -> None:
        ends = scenario.ends_game(self.turn, roll)
        self.tell(events.EndRolled(self.initiative, roll, self.turn, ends))
        if not ends:
            self._begin_round()
            return
        if self.rules.victory_paid == "at_end":
            self._pay(command=False, victory=True)
        scores = [self.tallies["vp"][seat] for seat in SEATS]
        self.due = over = highest_score_wins(SEATS, scores, "victory-points")
        self.tell(events.Ended(over.winner, over.reason))

    # The game-master's adjustments. Each is checked in full before it changes anything.

    def adjust(self, text: str) -> str:
        subject, verb, reader = ADJUSTMENTS.read(text)
        if verb == "holds":
            holder = None if normalize_name(subject) == "nobody" else scenario.NATIONS[subject]
            return self._set_holder(holder, reader)
        seat = scenario.NATIONS[subject]
        if verb == "takes":
            reader.skip("the")
            reader.expect("initiative")
            if refusal := self._not_recordable(reader.finish(moves.RecordInitiative(seat))):
                raise refusal
            self._give_initiative(seat)
            return f"{seat} takes the initiative"
        count = reader.number("the amount")
        tally = reader.finish(reader.word(_TALLIES))
        if not 1 <= count <= MAX_ADJUSTED:
            raise IllegalAction("bad-amount", f"adjust a total by 1 to {MAX_ADJUSTED} at a time")
        change = count if verb == "gains" else -count
        if refusal := self._not_recordable(moves.Record(seat, tally, change), MAX_ADJUSTED):
            raise refusal
        self.tallies[tally][seat] += change
        return f"{seat} {verb} {count} {tally}"

    def _set_holder(self, holder: str | None, reader: Reader) -> str:
        names = self.lookups.objective_names
        name = reader.finish(reader.name(Names.of("objective", names)))
        if self.holders[names.index(name)] == holder:
            raise IllegalAction("already-so", f"{holder or 'nobody'} holds {name} already")
        self.holders[names.index(name)] = holder
        return f"{holder or 'nobody'} holds {quote(name)}"
