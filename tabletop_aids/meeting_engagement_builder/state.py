"""A game in progress: its fields, what is legal, and how dice, forms and rounds change it."""

from collections.abc import Sequence
from typing import Self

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
from tabletop_aids.meeting_engagement_builder import events, legality, options, scenario
from tabletop_aids.meeting_engagement_builder.actions import (
    Action,
    Add,
    Buy,
    Done,
    Entry,
    Rank,
    Record,
    RecordInitiative,
    Remove,
    Spend,
    Want,
)
from tabletop_aids.meeting_engagement_builder.options import Lookups
from tabletop_aids.meeting_engagement_builder.pregame.drafts import (
    DeckDraft,
    Operations,
    OperationsDraft,
    compare_decks,
    draft_operations,
)
from tabletop_aids.meeting_engagement_builder.scenario import (
    NATIONS,
    SEATS,
    TALLIES,
    TALLY_NAMES,
    UNCHANGED,
    Phase,
    Tally,
    income,
    reports,
)
from tabletop_aids.meeting_engagement_builder.view import Entries, Player, View

ADJUSTMENTS = AdjustmentForms(
    "SEAT gains COUNT command|vp|bid",
    "SEAT loses COUNT command|vp|bid",
    "SEAT takes the initiative",
    "SEAT holds OBJECTIVE",
    "nobody holds OBJECTIVE",
)
MAX_ADJUSTED = 100

_TALLIES = Names[Tally]("total", zip(TALLIES, TALLIES, strict=True))
_OPPONENT = dict(zip(SEATS, reversed(SEATS), strict=True))
_SIDES = {roll: scenario.sides_for(roll) for roll in range(1, 7)}


class State(contract.State[Action, View, events.Event]):
    """A game in progress. `turn` is the round, and `initiative` means nothing before `first`."""

    def __init__(self, lookups: Lookups) -> None:
        self.rules = lookups.options
        self.lookups = lookups
        self.told = None
        self.due: Pending = options.SIDES_ROLL
        self.phase: Phase = "set_up"
        self.turn = 0
        self.first = None
        self.rolls: tuple[int, ...] = ()
        self.build_points = self.rules.build_points
        self.entries = dict.fromkeys(SEATS, Entries())
        self.ready: tuple[str, ...] = ()
        self.decks: DeckDraft | None = None
        self.operations: OperationsDraft | None = None
        self.initiative = SEATS[0]
        self.tallies = {tally: dict.fromkeys(SEATS, 0) for tally in TALLIES}
        self.holders: list[str | None] = [None] * len(self.lookups.objectives)
        self.taken: tuple[str, ...] = ()
        self.spenders: tuple[str, ...] = ()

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
        )

    def _player(self, seat: str, viewer: str | None) -> Player:
        return Player(
            seat=seat,
            side=_SIDES[self.rolls[0]][seat] if self.rolls else None,
            ready=seat in self.ready,
            entries=self.entries[seat] if self.turn or seat == viewer else None,
            command=self.tallies["command"][seat],
            bid=self.tallies["bid"][seat],
            victory_points=self.tallies["vp"][seat],
        )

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
        return [
            options.DONE,
            *options.BUYS[: command // scenario.VICTORY_POINT_PRICE],
            *cards[:command],
            *initiative[:command],
        ]

    def table_actions(self, seat: str) -> Sequence[Action]:
        if not self.turn:
            return ()
        return [record for record in options.RECORDS if self._not_recordable(record) is None]

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        entries = self.entries[seat]
        if isinstance(action, Done):
            return legality.not_finished(self.lookups, entries) if self.phase == "forms" else None
        if isinstance(action, Buy | Spend):
            if self.phase != "spending":
                return IllegalAction(
                    "wrong-phase",
                    "you can spend command only after this round's objectives have paid",
                )
            return self._not_affordable(seat, action)
        if isinstance(action, Record | RecordInitiative):
            if not self.turn:
                return IllegalAction(
                    "wrong-phase", "there is nothing to record until the first round begins"
                )
            return self._not_recordable(action)
        if self.phase != "forms":
            return IllegalAction("wrong-phase", "the forms have been handed in")
        if isinstance(action, Add):
            return legality.not_addable(self.rules, seat, entries, self.build_points or 0, action)
        return legality.not_a_choice(self.lookups, entries, action)

    def _not_affordable(self, seat: str, action: Buy | Spend) -> IllegalAction | None:
        amount = action.points if isinstance(action, Buy) else action.command
        price = amount * scenario.VICTORY_POINT_PRICE if isinstance(action, Buy) else amount
        if price > (command := self.tallies["command"][seat]):
            return IllegalAction(
                "not-enough-command", f"that costs {price} command, but you have {command}"
            )
        if not 1 <= amount <= options.MAX_AT_ONCE:
            return IllegalAction(
                "bad-amount", f"buy or spend from 1 to {options.MAX_AT_ONCE} at a time"
            )
        return None

    def _not_recordable(self, record: Record | RecordInitiative) -> IllegalAction | None:
        if isinstance(record, RecordInitiative):
            if record.seat == self.initiative:
                return IllegalAction("has-initiative", f"{record.seat} has the initiative already")
            return None
        if not 1 <= abs(record.change) <= options.MAX_RECORDED:
            return IllegalAction(
                "bad-amount", f"record a change of 1 to {options.MAX_RECORDED} at a time"
            )
        return self._below_zero(record.seat, record.tally, record.change)

    def _below_zero(self, seat: str, tally: Tally, change: int) -> IllegalAction | None:
        if (total := self.tallies[tally][seat]) + change < 0:
            return IllegalAction(
                "below-zero",
                f"that would take {seat}'s {TALLY_NAMES[tally]} from {total} to below zero",
            )
        return None

    # Chance

    def outcomes(self) -> Odds[str]:
        if self.phase == "control":
            return Odds.from_weights(reports(self.lookups.objectives, self.holders, self.taken))
        return D6.odds()

    def pick(self, number: float) -> str:
        if self.phase != "control":
            return D6.pick(number)
        return pick_by_weight(reports(self.lookups.objectives, self.holders, self.taken), number)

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
            on_side_a = min(SEATS, key=scenario.sides_for(roll).__getitem__)
            self.tell(events.SidesRolled(roll, on_side_a))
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

    def apply(self, seat: str, action: Action) -> None:
        if isinstance(action, Done):
            self._go_on(seat)
        elif isinstance(action, (Buy, Spend)):
            self._spend(seat, action)
        elif isinstance(action, Record):
            self.tallies[action.tally][action.seat] += action.change
            self.tell(events.Recorded(action.seat, action.tally, action.change))
        elif isinstance(action, RecordInitiative):
            self._give_initiative(action.seat)
            self.tell(events.WonInitiative(action.seat, "card"))
        else:
            self._write(seat, action)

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
            self.spenders = self.spenders[1:]
            if self.spenders:
                self.due = options.DECISIONS[self.spenders[0]]
            else:
                self._end_command_phase()

    # The forms

    def _write(self, seat: str, entry: Entry) -> None:
        units, cost, decks, remove, want, give = self.entries[seat]
        if isinstance(entry, Add):
            units = FrozenMap({**units, entry.unit: units.get(entry.unit, 0) + entry.count})
            cost += entry.count * self.lookups.units[seat][entry.unit].cost
        elif isinstance(entry, Rank):
            decks += (entry.deck,)
        elif isinstance(entry, Remove):
            remove += (entry.card,)
        elif isinstance(entry, Want):
            want += (entry.card,)
        else:
            give += (entry.card,)
        self.entries[seat] = Entries(units, cost, decks, remove, want, give)
        if self.told is not None:
            self.tell_only(seat, events.Wrote(seat, str(entry)))

    def _hand_in(self, seat: str) -> None:
        self.ready += (seat,)
        self.tell(events.HandedIn(seat))
        if len(self.ready) < len(SEATS):
            self.due = options.DECISIONS[_OPPONENT[seat]]
            return
        american, german = forms = [self.entries[each] for each in SEATS]
        self.decks = decks = compare_decks(american.decks, german.decks, self.rules.share)
        self.operations = cards = draft_operations(
            *(Operations(remove=form.remove, want=form.want, give=form.give) for form in forms)
        )
        self.tell(events.Revealed("american", american.units, decks.american, cards.american))
        self.tell(events.Revealed("german", german.units, decks.german, cards.german))
        self._begin_round()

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
            self.spenders = (self.initiative, _OPPONENT[self.initiative])
            self.phase, self.due = "spending", options.DECISIONS[self.initiative]
            return
        seat, index = self.lookups.takings[outcome]
        self.holders[index] = seat
        self.taken += (self.lookups.objective_names[index],)
        if self.told is not None:
            self.tell(events.Took(seat, self.taken[-1]))

    def _pay(self, *, command: bool, victory: bool) -> None:
        objectives = self.lookups.objectives
        for seat in SEATS:
            paid = income(objectives, self.holders, seat, "command") if command else 0
            points = income(objectives, self.holders, seat, "victory") if victory else 0
            self.tallies["command"][seat] += paid
            self.tallies["vp"][seat] += points
            if self.told is not None:
                self.tell(events.Paid(seat, paid, points))

    def _spend(self, seat: str, action: Buy | Spend) -> None:
        if isinstance(action, Buy):
            price = action.points * scenario.VICTORY_POINT_PRICE
            self.tallies["vp"][seat] += action.points
            self.tell(events.Bought(seat, action.points, price))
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
            holder = None if normalize_name(subject) == "nobody" else NATIONS[subject]
            return self._set_holder(holder, reader)
        seat = NATIONS[subject]
        if verb == "takes":
            reader.skip("the")
            reader.expect("initiative")
            if refusal := self._not_recordable(reader.finish(RecordInitiative(seat))):
                raise refusal
            self._give_initiative(seat)
            return f"{seat} takes the initiative"
        count = reader.number("the amount")
        tally = reader.finish(reader.word(_TALLIES))
        if not 1 <= count <= MAX_ADJUSTED:
            raise IllegalAction("bad-amount", f"adjust a total by 1 to {MAX_ADJUSTED} at a time")
        change = count if verb == "gains" else -count
        if refusal := self._below_zero(seat, tally, change):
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
