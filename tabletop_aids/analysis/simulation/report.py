"""What a simulation found."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic

import attrs

from tabletop_aids.analysis.bots.loop import Trail
from tabletop_aids.analysis.bots.players import BotError
from tabletop_aids.analysis.estimates import Estimate, bar
from tabletop_aids.analysis.simulation import setups
from tabletop_aids.analysis.simulation.fairness import sides_of
from tabletop_aids.analysis.simulation.records import Plotted, games_text
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import SHARED_BY, GameRecord, Setup, game_seed
from tabletop_aids.analysis.simulation.totals import Figures
from tabletop_aids.display import plots
from tabletop_aids.display.blocks import Bars, Block, Facts, Panel, Table, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError
from tabletop_aids.files import StrPath, write_table, write_text
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.game import Game, R_co
from tabletop_aids.play.house.naming import house_rule_names, ignored_moves_note, titled

WIN_RATES = "Win rates, with 95% intervals"


@attrs.frozen(kw_only=True, repr=False)
class Report(Figures, Plotted, Printed, Generic[R_co]):
    """The result of `simulate`. It has the rates and means of `Figures`, and these counts.

    Its plot shows the win rates or, after `per_turn`, the means of those columns by turn.

    Attributes:
        ruleset: The name of the ruleset.
        house_rules: The names of the house rules in force.
        bots: The name of the bot that played each seat.
        seed: The seed that repeats the run.
        games: How many games were played.
        wins: How many games each seat won. A shared win counts for each of its winners.
        draws: How many games nobody won.
        reasons: How many games ended in each way, the commonest first.
        records: A dict for each game, ready for `pandas.DataFrame`. The list is empty if the run
            had `records=False`.
        turn_records: With `per_turn`, a flat dict for each turn of each game. It has those columns,
            the `game`'s place in `records`, the `turn`, and the game's `winner`.
        turn_means: The mean of each of those columns by turn, over the games that reached it.
    """

    tag: ClassVar[str] = "report"

    ruleset: str
    house_rules: tuple[str, ...] = ()
    bots: dict[str, str]
    seed: int
    games: int
    wins: dict[str, int]
    draws: int
    reasons: dict[str, int]
    records: list[GameRecord]
    turn_records: list[dict[str, Any]] = attrs.field(factory=list)
    turn_means: dict[str, dict[int, Estimate]] = attrs.field(factory=dict)
    _starters: frozenset[str | None] = attrs.field(eq=False)
    _shared_wins: int = attrs.field(eq=False, default=0)
    _columns: dict[str, bool] = attrs.field(eq=False, factory=dict)
    _setup: Setup = attrs.field(eq=False)
    _digests: Sequence[int] = attrs.field(eq=False)

    def replay(self, index: int) -> Game[R_co]:
        """Play one of the games again, and give it finished, so that you can look at it or save it.

        Args:
            index: The game's place in the run, from 0. A negative one counts from the end.

        Raises:
            BotError: If the bots play it differently this time.
            OptionError: If there is no such game.
        """
        index = check_whole("index", index, -self.games, self.games - 1) % self.games
        seed = game_seed(self.seed, index)
        setup = attrs.evolve(self._setup, measures={}, per_turn={})
        trail: Trail = []
        digest = setup.play(setup.loop(), seed, trail).digest
        # Without records there is nothing to compare with, but a second replay.
        earlier = self._digests[index] if self._digests else setup.play(setup.loop(), seed).digest
        if digest != earlier:
            raise BotError(
                f"game {index} went differently this time: a bot remembers earlier games, "
                "or has randomness other than the rng that it is given",
                seed,
            )
        return setup.game(seed, trail)

    def save_csv(self, path: StrPath) -> None:
        """Write `records` to a CSV file, with a row for each game.

        Args:
            path: The file to write or replace.

        Raises:
            FileError: If it cannot be written. An existing file is then left as it was.
            OptionError: If the run had `records=False`.
        """
        if not self.records:
            raise OptionError("this report has no records to write: it was run with records=False")
        shared = [SHARED_BY] if self._shared_wins and SHARED_BY not in self._columns else []
        columns = (*setups.COLUMNS, *shared, *self._setup.in_order(self._columns))
        write_text(path, write_table(columns, (map(dict(r).get, columns) for r in self.records)))

    def panel(self) -> Panel:
        """Describe the win rates, means and endings."""
        labelled = labelled_means(self, payoffs=has_stakes(self))
        means = tuple((label, str(mean)) for label, mean in labelled)
        means += tuple(
            (column, "no mean, because it gave no numbers")
            for column, is_single in self._columns.items()
            if is_single and column not in self.measures
        )
        endings = tuple((reason, f"{count:,}") for reason, count in self.reasons.items())
        blocks: tuple[Block, ...] = (
            Facts(tuple(self.bots.items())),
            self._bars(),
            *report_notes([self]),
            Table(("Per game", "Mean, with 95% interval"), means),
            Table(("Ending", "Games"), endings),
        )
        title = titled(self.ruleset, self.house_rules)
        return Panel(title, blocks, f"{games_text(self.games)}, seed {self.seed}")

    def _plot(self, ax: Any) -> Any:
        if not self.turn_means:
            return plot_shares(self._bars(), ax)
        lines = {
            column: [(turn, each.value, each.low, each.high) for turn, each in means.items()]
            for column, means in self.turn_means.items()
        }
        return plots.plot_lines("Means by turn, with 95% intervals", "turn", lines, ax)

    def _bars(self) -> Bars:
        rates = labelled_rates(self, among=[self])
        return Bars(WIN_RATES, tuple(bar(label, rate) for label, rate in rates), full=1)

    def __repr__(self) -> str:
        rates = ", ".join(f"{seat} {rate:.1%}" for seat, rate in self.rates.items())
        return f"<Report of {games_text(self.games)} of {self.ruleset}: {rates}>"


def reports_of(run: Run) -> list[Report[AnyRules]]:
    reports: list[Report[AnyRules]] = []
    for index, setup in enumerate(run.setups):
        rules, totals = setup.rules, run.sums.totals[index]
        wins = {seat: totals.wins(seat) for seat in rules.seats}
        reports.append(
            Report(
                ruleset=rules.name,
                house_rules=house_rule_names(rules),
                bots=setup.labels,
                seed=run.seed,
                games=run.sums.seeds,
                wins=wins,
                draws=totals.draws,
                shared_wins=totals.shared_wins,
                reasons=dict(totals.reasons.most_common()),
                records=run.records[index],
                turn_records=run.turn_records,
                turn_means=totals.turn_means(),
                starters=frozenset(totals.starters),
                columns=totals.columns,
                setup=setup,
                digests=run.digests[index],
                **totals.figures(setup),
            )
        )
    return reports


def side_wins(report: Report[Any]) -> dict[str, int]:
    """Count the wins of each team and each lone player."""
    sides = sides_of(report._setup.rules)  # noqa: SLF001
    return {side: report.wins[seats[0]] for side, seats in sides.items()}


def labelled_rates(
    figures: Figures, *, among: Collection[Report[AnyRules]]
) -> list[tuple[str, Estimate]]:
    """List, under their labels, the win rates that tell something `among` the reports shown."""
    rates = list(figures.rates.items())
    if any(report.draws for report in among):
        rates.append(("draws", figures.draw_rate))
    starters = {seat for report in among for seat in report._starters}  # noqa: SLF001
    if figures.first_mover is not None and len(starters) > 1:
        rates.append(("first mover", figures.first_mover))
    return rates


def report_notes(reports: Collection[Report[AnyRules]]) -> list[Text]:
    """Explain win rates that add up to more than 100%, and moves that the bots never made."""
    ignored = (ignored_moves_note(r._setup.rules, r.bots.values()) for r in reports)  # noqa: SLF001
    notes = list(dict.fromkeys(note for each in ignored for note in each))
    if shared := sum(report._shared_wins for report in reports):  # noqa: SLF001
        note = f"Several seats shared the win in {games_text(shared)}. It counts for each of them."
        notes.append(Text(note, "muted"))
    return notes


def labelled_means(figures: Figures, *, payoffs: bool) -> list[tuple[str, Estimate]]:
    """List the other figures likewise."""
    means = [("turns", figures.turns), ("decisions", figures.decisions)]
    if payoffs:
        means += [(f"payoff of {seat}", mean) for seat, mean in figures.payoffs.items()]
    return [*means, *figures.measures.items()]


def has_stakes(figures: Figures) -> bool:
    """Say whether the payoffs tell more than the win rates, as +1, -1 and 0 do not."""
    return any(
        abs(2 * rate.value + figures.draw_rate.value - 1 - figures.payoffs[seat].value) > 1e-9
        for seat, rate in figures.rates.items()
    )


def plot_shares(bars: Bars, ax: Any) -> Any:
    """Plot bars whose values are shares of the games."""
    return plots.plot_bars(bars, ax, axis_label="share of games", percent=True)
