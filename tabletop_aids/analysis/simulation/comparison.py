"""Variants of the rules, or two bots, set against each other on the same seeds."""

import functools
import math
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Executor
from typing import Any, ClassVar, Generic, TypeVar, cast

import attrs

from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.estimates import Estimate, Series, bar, described, figure
from tabletop_aids.analysis.simulation import records as flat, report as reporting
from tabletop_aids.analysis.simulation.fairness import sides_of
from tabletop_aids.analysis.simulation.records import Plotted, Record, Tabulated, games_text
from tabletop_aids.analysis.simulation.report import WIN_RATES, Report, report_notes, reports_of
from tabletop_aids.analysis.simulation.running import Run, check_games
from tabletop_aids.analysis.simulation.setups import Setup
from tabletop_aids.analysis.simulation.totals import Figures
from tabletop_aids.analysis.simulation.workers import Round
from tabletop_aids.display.blocks import Bar, Bars, Block, Facts, Panel, Table
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, Bot, V
from tabletop_aids.kernel.names import join_words
from tabletop_aids.play.game import Game, R, R_co
from tabletop_aids.play.house.naming import titled
from tabletop_aids.play.registry import RulesOf, check_ruleset

K = TypeVar("K", bound=Hashable)

MAX_VARIANTS = 100


@attrs.frozen(kw_only=True, repr=False)
class Comparison(Tabulated, Plotted, Printed, Generic[R_co]):
    """The result of `compare`. Its plot shows every variant's win rates.

    Each variant goes by the key that `compare` was given.

    Attributes:
        baseline: The key of the first variant, with which the others are compared.
        seed: The seed that repeats the run.
        games: How many games each variant played.
        reports: A report on each variant.
        differences: For each variant but the first, its figures minus those of the first. The
            intervals of a figure allow for the number of variants, so all hold 19 times in 20.
    """

    tag: ClassVar[str] = "comparison"

    baseline: Any
    seed: int
    games: int
    reports: dict[Any, Report[R_co]]
    differences: dict[Any, Figures]

    @property
    def records(self) -> list[Record]:
        """A flat dict for each variant: its key, its figures, and their differences."""
        records: list[Record] = []
        for key, report in self.reports.items():
            record = {"variant": key, "games": self.games} | flat.figure_columns(report)
            if key in self.differences:
                record |= flat.figure_columns(self.differences[key], "difference.")
            records.append(record)
        return flat.with_every_column(records)

    def panel(self) -> Panel:
        """Describe each variant's win rates, then what each one changes."""
        blocks: list[Block] = [self._bars(), *report_notes(self.reports.values())]
        blocks += map(self._table, self.differences)
        names = {key: report.house_rules for key, report in self.reports.items()}
        shared = names[self.baseline] if len(set(names.values())) == 1 else ()
        if not shared and any(names.values()):
            rows = tuple((str(key), ", ".join(each) or "none") for key, each in names.items())
            blocks.insert(0, Table(("Variant", "House rules"), rows))
        subtitle = f"{games_text(self.games)} of each variant, seed {self.seed}"
        return Panel(titled("Comparison", shared), tuple(blocks), subtitle)

    def _plot(self, ax: Any) -> Any:
        return reporting.plot_shares(self._bars(), ax)

    def _bars(self) -> Bars:
        groups: dict[str, list[Bar]] = {}
        for name, report in zip(self._names().values(), self.reports.values(), strict=True):
            for label, rate in reporting.labelled_rates(report, among=self.reports.values()):
                groups.setdefault(label, []).append(bar(f"{label}: {name}", rate))
        return Bars(WIN_RATES, tuple(each for group in groups.values() for each in group), full=1)

    def _names(self) -> dict[Any, str]:
        """Write each key as text, and keep apart keys that print alike, such as 1 and "1"."""
        alike = len(set(map(str, self.reports))) < len(self.reports)
        return {key: repr(key) if alike else str(key) for key in self.reports}

    def _table(self, key: Hashable) -> Table:
        both = self.reports[self.baseline], self.reports[key]
        rows = []
        rates = functools.partial(reporting.labelled_rates, among=self.reports.values())
        means = functools.partial(
            reporting.labelled_means, payoffs=any(map(reporting.has_stakes, both))
        )
        for labelled in (rates, means):
            for label, change in labelled(self.differences[key]):
                values = (figure(dict(labelled(report))[label], like=change) for report in both)
                rows.append((label, *values, described(change, signed=True)))
        names = self._names()
        return Table(("", names[self.baseline], names[key], "Difference"), tuple(rows))

    def __repr__(self) -> str:
        variants = join_words(map(repr, self.reports))
        return f"<Comparison of {variants}, {games_text(self.games)} each>"


def compare(
    variants: Mapping[K, RulesOf[R, V, A]],
    bots: Bots[V, A] | None = None,
    *,
    games: int = 1000,
    seed: int | None = None,
    measures: Mapping[str, Callable[[Game[R]], object]] | None = None,
    records: bool = True,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Comparison[R]:
    """Simulate several variants of the rules, and measure how each differs from the first.

    All variants play the same seeds, so the luck that they share cancels out of the differences.

    Args:
        variants: From 2 to 100 rules, each under a name, a number or any other hashable key.
        bots: One bot for all seats, or one for each, with the same default as `simulate`.
        games: How many games each variant plays.
        seed: Makes the run repeatable. Without it, one is picked and kept in the result.
        measures: Functions of a finished game, by name, as for `simulate`.
        records: Whether each variant's report keeps a record of each game.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        OptionError: If an argument is wrong, a measure raises an error, or a game never ends.
        BotError: If a bot raises an error or returns an illegal action.
        Interrupted: If Ctrl-C stops the run. The error holds the comparison so far.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> variants = {limit: berlin.Rules(hand_limit=limit) for limit in (5, 3)}
        >>> comparison = ta.compare(variants, "greedy", games=20, seed=1)
        >>> print(comparison.differences[3].turns)  # how much longer a game is with 3 cards
        3.4 (2.4 to 4.4)
    """
    if not isinstance(variants, Mapping) or not 2 <= len(variants) <= MAX_VARIANTS:
        given = f"{len(variants):,}" if isinstance(variants, Mapping) else quoted(variants)
        raise OptionError(f"variants must map 2 to {MAX_VARIANTS} names to rules, not {given}")
    setups = [Setup.checked(rules, bots, measures) for rules in variants.values()]
    run, summary = Run(setups, seed=seed, records=records), functools.partial(_comparison, variants)
    return run.play(summary, games, workers, executor, progress)


def _comparison(variants: Mapping[Any, object], run: Run) -> Comparison[Any]:
    baseline, *others = variants
    rest = zip(others, run.sums.totals[1:], run.setups[1:], strict=True)
    return Comparison(
        baseline=baseline,
        seed=run.seed,
        games=run.sums.seeds,
        reports=dict(zip(variants, reports_of(run), strict=True)),
        differences={name: totals.differences(setup, len(others)) for name, totals, setup in rest},
    )


@attrs.frozen(kw_only=True, repr=False)
class Match(Plotted, Printed, Generic[R_co]):
    """The result of `match`, for the first bot. Its plot shows its score and win rate by seat.

    Attributes:
        bot: The name of the first bot.
        opponent: The name of the bot that it played against.
        seed: The seed that repeats the match.
        games: How many games were played in all.
        wins: How many games the first bot won, alone or with others.
        losses: How many games were won without it.
        draws: How many games nobody won.
        score: Its share of the games. A side is a team, or a seat that plays for itself. A draw is
            split evenly among the sides, and a shared win among those that won.
        reports: For each side, a report on the games in which the first bot played it. A team goes
            by a name such as "north and south".
    """

    tag: ClassVar[str] = "match"

    bot: str
    opponent: str
    seed: int
    games: int
    wins: int
    losses: int
    draws: int
    score: Estimate
    reports: dict[str, Report[R_co]]
    _sides: dict[str, tuple[str, ...]] = attrs.field(eq=False)

    @property
    def even_score(self) -> float:
        """The score to expect if the two bots are equally strong."""
        return 1 / len(self.reports)

    def panel(self) -> Panel:
        """Describe the score, and the win rate in each seat."""
        counts = {"Wins": self.wins, "Losses": self.losses, "Draws": self.draws}
        even = ("An even score", f"{self.even_score:.1%}")
        facts = Facts((*((label, f"{count:,}") for label, count in counts.items()), even))
        subtitle = f"{games_text(self.games)} with seats swapped, seed {self.seed}"
        house_rules = next(iter(self.reports.values())).house_rules
        title = titled(f"{self.bot} against {self.opponent}", house_rules)
        return Panel(title, (facts, self._bars(), *report_notes(self.reports.values())), subtitle)

    def _plot(self, ax: Any) -> Any:
        return reporting.plot_shares(self._bars(), ax)

    def _bars(self) -> Bars:
        rates = {side: self.reports[side].rates[seats[0]] for side, seats in self._sides.items()}
        seats = (bar(f"wins as {side}", rate) for side, rate in rates.items())
        title = f"Results of {self.bot}, with 95% intervals"
        return Bars(title, (bar("score", self.score), *seats), full=1)

    def __repr__(self) -> str:
        return (
            f"<Match of {games_text(self.games)}: {self.bot} scores {self.score} "
            f"against {self.opponent}, where {self.even_score:.1%} is even>"
        )


def match(
    rules: RulesOf[R, V, A],
    bot: str | Bot[V, A],
    opponent: str | Bot[V, A],
    *,
    games: int = 1000,
    seed: int | None = None,
    measures: Mapping[str, Callable[[Game[R]], object]] | None = None,
    records: bool = True,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Match[R]:
    """Find out which of two bots is stronger, as the wins, losses and score of the first.

    Each seed is played once with `bot` in each seat and `opponent` in the others, so neither gains
    from a better seat or a better deal. If the rules have `teams`, a bot takes a whole team.

    Args:
        rules: The rules to play, for two seats or more.
        bot: The bot to score: a name such as `"greedy"`, or a callable `(view, actions, rng)`.
        opponent: The bot that it plays against.
        games: How many games to play in all. It is rounded up, so that `bot` plays each side
            equally often.
        seed: Makes the run repeatable. Without it, one is picked and kept in the result.
        measures: Functions of a finished game, by name, as for `simulate`.
        records: Whether each seat's report keeps a record of each game.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        OptionError: If an argument is wrong, a measure raises an error, or a game never ends.
        BotError: If a bot raises an error or returns an illegal action.
        Interrupted: If Ctrl-C stops the run. The error holds the match so far.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> match = ta.match(berlin.Rules(), "greedy", "random", games=10, seed=1)
        >>> match.wins, match.losses
        (10, 0)
    """
    checked = check_ruleset(cast(AnyRules, rules))
    if len(sides := sides_of(checked)) < 2:
        what = "teams" if checked.teams else "seats"
        raise OptionError(f"a match needs two {what} or more, and {checked.name} has {len(sides)}")
    setups = [
        Setup.checked(rules, {s: bot if s in side else opponent for s in checked.seats}, measures)
        for side in sides.values()
    ]
    run = Run(setups, seed=seed, records=records, tally=_Score(sides))
    seeds = math.ceil(check_games(games) / len(sides))
    return run.play(_match, seeds, workers, executor, progress)


@attrs.frozen
class _Score:
    """The challenger's share of each seed's games. It plays one of the `sides` in each setup."""

    sides: dict[str, tuple[str, ...]]
    series: Series = attrs.field(factory=Series)

    def copy(self) -> "_Score":
        return _Score(self.sides, self.series.copy())

    def add(self, played: Round) -> None:
        sides, points = list(self.sides.values()), 0.0
        for own, result in zip(sides, played, strict=True):
            won = [side for side in sides if side[0] in result.winners]
            if sum(map(len, won)) != len(result.winners):
                raise OptionError(
                    f"a team must win together, but the game with seed {result.seed} was won by "
                    f"{join_words(result.winners)}"
                )
            points += (own in (won or sides)) / len(won or sides)
        self.series.add(points / len(sides))


def _match(run: Run) -> Match[Any]:
    score: _Score = run.sums.tally
    reports = dict(zip(score.sides, reports_of(run), strict=True))
    games = run.sums.seeds * len(reports)
    wins = sum(reports[side].wins[seats[0]] for side, seats in score.sides.items())
    draws = sum(report.draws for report in reports.values())
    first, second, *_ = reports
    bot, opponent = (reports[first].bots[score.sides[side][0]] for side in (first, second))
    return Match(
        bot=bot,
        opponent=opponent,
        seed=run.seed,
        games=games,
        wins=wins,
        losses=games - wins - draws,
        draws=draws,
        score=score.series.bounded_mean(0, 1),
        reports=reports,
        sides=score.sides,
    )
