"""Which setting is fair?"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from concurrent.futures import Executor
from typing import Any, ClassVar, Generic, NamedTuple, cast

import attrs

from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.analysis.nested_options import REFUSALS, OptionPath, find_option, with_options
from tabletop_aids.analysis.simulation import records as flat, report as reporting
from tabletop_aids.analysis.simulation.fairness import Edge, check_rivals, edge_of
from tabletop_aids.analysis.simulation.records import Plotted, Record, Tabulated, games_text
from tabletop_aids.analysis.simulation.report import Report, reports_of
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup
from tabletop_aids.display import plots
from tabletop_aids.display.blocks import Block, Facts, HeatMap, Panel, Table, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, V
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import plain_int
from tabletop_aids.play.game import Game, R, R_co
from tabletop_aids.play.house.naming import house_rule_names, ignored_moves_note, titled
from tabletop_aids.play.registry import RulesOf, check_ruleset

MAX_COMBINATIONS = 1000
_MAX_LISTED = 24
_MAX_COLUMNS = 8  # what a terminal has room for
_LEAST_FULL_SHADE = 0.1  # so that mere noise among fair settings does not look dark
_NOT_DATA = {"data": False}


class _Outcome(NamedTuple):
    """One combination's `values`, with its report and edge, or else with why it is invalid."""

    values: tuple[Any, ...]
    rules: AnyRules | None = None
    report: Report[Any] | None = None
    edge: Edge | None = None
    error: str | None = None

    def doubt(self) -> float:
        """Give the largest edge that is plausible. So a setting that mostly draws is not fair."""
        if self.edge is None:
            return 1.0 if self.error is None else math.inf
        return self.edge.size.high


@attrs.frozen(kw_only=True, repr=False)
class Sweep(Tabulated, Plotted, Printed, Generic[R_co]):
    """The result of `sweep`: how fair each combination of options is. Its plot is a heat map.

    Attributes:
        ruleset: The name of the ruleset.
        house_rules: The names of the house rules in force.
        bots: The name of the bot that played each seat.
        seed: The seed that repeats the run.
        games: How many games each combination played.
        records: A flat dict for each combination, with its options and the figures of its report.
            `edge` is how far a share of the wins lies from even, and `favours` says who gains.
            `error` says why the combination is invalid, or is `None`.
        fairest: The rules in which a seat or moving first gives the least advantage.
        fairest_options: The values of the swept options in those rules.
        reports: A report for each record, or `None` for an invalid combination.
    """

    tag: ClassVar[str] = "sweep"

    ruleset: str
    house_rules: tuple[str, ...] = ()
    bots: dict[str, str]
    seed: int
    games: int
    records: list[Record]
    fairest: R_co = attrs.field(metadata=_NOT_DATA)
    fairest_options: dict[str, Any]
    reports: list[Report[R_co] | None] = attrs.field(metadata=_NOT_DATA)
    _options: dict[str, list[Any]] = attrs.field(eq=False)
    _outcomes: list[_Outcome] = attrs.field(eq=False)

    def panel(self) -> Panel:
        """Describe the fairest combination, every edge, and the invalid combinations."""
        blocks: list[Block] = [Facts(tuple(self.bots.items())), *self._verdict()]
        blocks += [self._heat_map(), self._table()]
        blocks += (*self._refusals(), *ignored_moves_note(self.fairest, self.bots.values()))
        note = (
            "The edge is the largest advantage of a seat or of moving first. With two seats, "
            "taking 60% of the wins is an edge of 10%. The intervals allow for the number of "
            "settings, so 19 times in 20 all of them hold, even that of the luckiest."
        )
        subtitle = f"{games_text(self.games)} of each combination, seed {self.seed}"
        title = titled(f"Sweep of {self.ruleset}", self.house_rules)
        return Panel(title, (*blocks, Text(note, "muted")), subtitle)

    def _plot(self, ax: Any) -> Any:
        return plots.plot_heat_map(self._heat_map(), ax, axis_label="edge", percent=True)

    def _verdict(self) -> list[Text]:
        best = min(self._outcomes, key=_Outcome.doubt)
        if best.edge is None:
            return [Text("Nobody won any game, so no setting can be called fair.", "warning")]
        size, favours = best.edge
        verdict = Text(f"Fairest: {self._setting(best.values)}, with an edge of {size}.", "strong")
        if size.low > 0:
            who = favours if favours in self.bots else f"the {favours}"
            return [verdict, Text(f"Even this setting favours {who}.", "warning")]
        edges = (each.edge for each in self._outcomes if each.edge and each is not best)
        others = sum(not edge.size.low for edge in edges)
        also = f", and so may {pluralize(others, 'other setting')}" if others else ""
        return [verdict, Text(f"It may be perfectly fair{also}.")]

    def _refusals(self) -> Iterator[Text]:
        """Give each reason for which combinations are invalid, with the first such combination."""
        errors = Counter(each.error for each in self._outcomes if each.error is not None)
        for error, count in errors.most_common(_MAX_LISTED):
            first = self._setting(next(e.values for e in self._outcomes if e.error == error))
            which = f"such as {first}" if count > 1 else first
            yield Text(f"{pluralize(count, 'invalid combination')} ({which}): {error}", "warning")

    def _setting(self, values: Iterable[Any]) -> str:
        pairs = zip(self._options, values, strict=True)
        return ", ".join(f"{name}={_label(value)}" for name, value in pairs)

    def _heat_map(self) -> HeatMap:
        """Give the last option the columns, and the combinations of the others the rows."""
        *others, last = self._options
        combinations = itertools.product(*(self._options[name] for name in others))
        rows = tuple(", ".join(map(_label, values)) for values in combinations)
        columns = tuple(map(_label, self._options[last]))
        best = min(self._outcomes, key=_Outcome.doubt)
        edges = [_cell(each, each is best) for each in self._outcomes]
        width = len(columns)
        cells = tuple(tuple(edges[at : at + width]) for at in range(0, len(edges), width))
        title = "Edge (* marks the fairest)"
        full = max(_LEAST_FULL_SHADE, *(value or 0 for value, _ in edges))
        if not others:
            rows = ("edge",)
        if len(columns) > max(_MAX_COLUMNS, len(rows)):
            turned = tuple(zip(*cells, strict=True))
            return HeatMap(title, columns, rows, turned, last, ", ".join(others), full)
        return HeatMap(title, rows, columns, cells, ", ".join(others), last, full)

    def _table(self) -> Table:
        played = [each for each in self._outcomes if each.report is not None]
        title = f"Win rates by {join_words(self._options)}"
        if len(played) > _MAX_LISTED:
            played = sorted(played, key=_Outcome.doubt)[:_MAX_LISTED]
            title += f", for the {_MAX_LISTED} fairest"
        reports = [each.report for each in played if each.report is not None]
        rates = [dict(reporting.labelled_rates(report, among=reports)) for report in reports]
        labels = list(dict.fromkeys(label for each in rates for label in each))
        rows = tuple(
            (
                ", ".join(map(_label, each.values)),
                *(f"{own[label]:.1%}" if label in own else "-" for label in labels),
                "-" if each.edge is None else str(each.edge.size),
            )
            for each, own in zip(played, rates, strict=True)
        )
        return Table(("Values", *labels, "Edge, with 95% interval"), rows, title)

    def __repr__(self) -> str:
        combinations = pluralize(len(self.records), "combination")
        fairest = self._setting(self.fairest_options.values())
        return f"<Sweep of {combinations} of {self.ruleset}: the fairest has {fairest}>"


def _cell(outcome: _Outcome, is_fairest: bool) -> tuple[float | None, str]:
    if outcome.edge is None:
        return None, "no wins" if outcome.error is None else "invalid"
    size = outcome.edge.size.value
    return size, f"{size:.1%}{'*' * is_fairest}"


def _flat(value: object) -> object:
    """Give an option's value as one cell of a table: a scenario, for example, by its name."""
    if value is None or isinstance(value, int | float | str):
        return value
    name = getattr(value, "name", None)
    return name if isinstance(name, str) else quoted(value)


def _label(value: object) -> str:
    return quoted(value) if type(value) is int else str(_flat(value))


def sweep(
    rules: RulesOf[R, V, A],
    options: Mapping[str, Iterable[Any]],
    bots: Bots[V, A] | None = None,
    *,
    games: int = 1000,
    seed: int | None = None,
    measures: Mapping[str, Callable[[Game[R]], object]] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Sweep[R]:
    """Play every combination of some options on the same seeds, and find the fairest.

    If the rules refuse a combination, its record says why, and the others are still played.

    Args:
        rules: The rules to vary, for two seats or more.
        options: The values to try for each option. Name a nested option by its dotted path, such
            as `"scenario.axis.Tiger.copies"`. The end of the path is enough if it is unique, as in
            `"Tiger.copies"` or `"target"`.
        bots: One bot for all seats, or one for each, with the same default as `simulate`.
        games: How many games each combination plays.
        seed: Makes the run repeatable. Without it, one is picked and kept in the result.
        measures: Functions of a finished game, by name, as for `simulate`.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        OptionError: If an argument is wrong, an option is unknown, or no combination is valid.
        Interrupted: If Ctrl-C stops the run. The error holds the sweep so far.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> options = {"captures_per_turn": [1, 2]}
        >>> swept = ta.sweep(berlin.Rules(), options, "greedy", games=30, seed=1)
        >>> swept.fairest_options
        {'captures_per_turn': 2}
    """
    base = check_ruleset(cast(AnyRules, rules))
    values = _checked_options(options)
    paths = _paths(base, values)
    outcomes = [_variant(base, paths, each) for each in itertools.product(*values.values())]
    setups = [Setup.checked(each.rules, bots, measures) for each in outcomes if each.error is None]
    if not setups:
        problem = outcomes[0].error
        raise OptionError(f"no combination is valid. The first has this problem: {problem}")
    summary = functools.partial(_sweep, values, outcomes)
    return Run(setups, seed=seed, records=False).play(summary, games, workers, executor, progress)


def _checked_options(options: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    if not isinstance(options, Mapping) or not options:
        raise OptionError(
            "options must map at least one option to the values to try, as in "
            f"{{'hand_limit': [4, 5]}}, not {quoted(options)}"
        )
    checked = {}
    for name, given in options.items():
        if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable):
            raise OptionError(f"{quoted(name)} needs a list of values to try, not {quoted(given)}")
        values = list(map(plain_int, itertools.islice(given, MAX_COMBINATIONS + 1)))
        if not values:
            raise OptionError(f"{quoted(name)} needs at least one value to try")
        if isinstance(given, Set):  # whose own order may change from run to run
            values.sort(
                key=lambda value: (value if isinstance(value, int | float) else 0, repr(value))
            )
        checked[name] = values
    if math.prod(map(len, checked.values())) > MAX_COMBINATIONS:
        raise OptionError(f"these options are past the limit of {MAX_COMBINATIONS:,} combinations")
    return checked


def _paths(rules: AnyRules, names: Iterable[str]) -> list[OptionPath]:
    named: dict[OptionPath, str] = {}
    for name in names:
        if (other := named.setdefault(find_option(rules, name), name)) != name:
            raise OptionError(f"{quoted(other)} and {quoted(name)} are the same option")
    return list(named)


def _variant(base: AnyRules, paths: Sequence[OptionPath], values: tuple[Any, ...]) -> _Outcome:
    try:
        rules: AnyRules = with_options(base, dict(zip(paths, values, strict=True)))
        check_rivals(rules, "a sweep")
        rules.start()  # some checks wait until a game is set up
    except REFUSALS as error:
        # The validators of attrs raise with further arguments after their message.
        return _Outcome(values, error=str(error.args[0] if error.args else type(error).__name__))
    return _Outcome(values, rules)


def _sweep(options: dict[str, list[Any]], planned: Sequence[_Outcome], run: Run) -> Sweep[Any]:
    played = zip(reports_of(run), run.sums.totals, strict=True)
    outcomes = []
    for outcome in planned:
        if outcome.error is None:
            report, totals = next(played)
            # If one seat always begins, moving first is that seat's edge and no second one.
            first_won = totals.first_won if len(totals.starters - {None}) > 1 else None
            wins = reporting.side_wins(report)
            if first_won and len(wins) < len(report.wins):  # a team's win counts once
                first_won = Counter({True: first_won[True]})
                first_won[False] = sum(wins.values()) - first_won[True]
            edge = edge_of(wins, first_won, among=len(run.setups))
            outcome = outcome._replace(report=report, edge=edge)
        outcomes.append(outcome)
    best = min(outcomes, key=_Outcome.doubt)
    return Sweep(
        ruleset=run.setups[0].rules.name,
        house_rules=house_rule_names(run.setups[0].rules),
        bots=run.setups[0].labels,
        seed=run.seed,
        games=run.sums.seeds,
        records=flat.with_every_column([_record(options, each) for each in outcomes]),
        fairest=best.rules,
        fairest_options=dict(zip(options, best.values, strict=True)),
        reports=[each.report for each in outcomes],
        options=options,
        outcomes=outcomes,
    )


def _record(names: Iterable[str], outcome: _Outcome) -> Record:
    size: Estimate | None
    size, favours = outcome.edge or (None, None)
    found = flat.estimate_columns("edge", size) | {"favours": favours, "games": 0}
    if outcome.report is not None:
        found |= {"games": outcome.report.games} | flat.figure_columns(outcome.report)
    found["error"] = outcome.error
    record = dict(zip(names, map(_flat, outcome.values), strict=True))
    # An option may well be called `turns`, and it keeps its name.
    return record | {f"result.{key}" if key in record else key: each for key, each in found.items()}
