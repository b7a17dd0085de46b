"""Which cards are too strong or too weak?"""

import math
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Executor
from operator import add, mul
from statistics import NormalDist
from typing import Any, ClassVar, cast

import attrs

from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.card_lists import card_lists
from tabletop_aids.analysis.estimates import Estimate, bar, described, wilson
from tabletop_aids.analysis.simulation import records as flat
from tabletop_aids.analysis.simulation.draws import Draws, DrawSetup, Luck, SourceCard
from tabletop_aids.analysis.simulation.records import Plotted, Record, Tabulated, games_text
from tabletop_aids.analysis.simulation.report import WIN_RATES
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup
from tabletop_aids.analysis.simulation.workers import Round
from tabletop_aids.display import plots
from tabletop_aids.display.blocks import Bars, Block, Facts, Panel, Table, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, V, seat_named
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.play.game import R
from tabletop_aids.play.house.naming import house_rule_names, ignored_moves_note, titled
from tabletop_aids.play.registry import RulesOf

# Added to each variance, as if two more games had been as surprising as can be. Without it, a rare
# card whose holder happened to win every time would look certain.
_MADE_UP_GAMES = 2
_MAX_PLOTTED = 40
_RARE = 0.15  # a result is nearly certain if the other results are surely rarer than this


@attrs.frozen(kw_only=True, repr=False)
class CardReport(Tabulated, Plotted, Printed):
    """The result of `card_report`: what drawing each card does to the chance of winning.

    Its plot has a bar for each effect, which is pale if it may be mere chance. Of more than 40
    cards, only the 20 strongest and the 20 weakest are drawn.

    Attributes:
        ruleset: The name of the ruleset.
        bots: The name of the bot that played each seat.
        seed: The seed that repeats the run.
        games: How many games were played.
        rates: Each seat's win rate in those games.
        seat: The seat whose win rate was measured, or `None` for each card's holder.
        records: A flat dict for each card, strongest first. `source`, `card` and `copies` say which
            card it is. `drawn` counts its draws in all games, and `per_game` in an average one.
            `effect` is the change in win rate, with an interval from `effect_low` to `effect_high`.
            The intervals of all the cards hold together in 95% of reports. `significant` is false
            if the interval includes zero.
        left_out: The decks and dice whose draws belong to no seat, and so were not measured.
        house_rules: The names of the house rules in force.
    """

    tag: ClassVar[str] = "card_report"

    ruleset: str
    bots: dict[str, str]
    seed: int
    games: int
    rates: dict[str, Estimate]
    seat: str | None
    records: list[Record]
    left_out: tuple[str, ...]
    house_rules: tuple[str, ...] = ()
    _notes: list[Text] = attrs.field(eq=False, factory=list)

    def panel(self) -> Panel:
        """Describe the win rates and the cards, and say which effects cannot be told from zero."""
        rates = tuple(bar(seat, rate) for seat, rate in self.rates.items())
        blocks: list[Block] = [Facts(tuple(self.bots.items())), Bars(WIN_RATES, rates, full=1)]
        if certainty := self._near_certainty():
            flattened = (
                f"The result is nearly certain: {certainty}. One card can seldom change such a "
                "result, so every effect is flattened towards zero. Balance the deck first, and "
                "then measure its cards again."
            )
            blocks.append(Text(flattened, "warning"))
        headers = ("Card", "Copies", "Drawn per game", "Effect, with 95% interval", "Verdict")
        for source in sorted({record["source"] for record in self.records}):
            rows = tuple(_row(record) for record in self.records if record["source"] == source)
            blocks.append(Table(headers, rows, source))
        unclear = sum(not record["significant"] for record in self.records)
        notes = (
            f"The effect is the change in {self._whose()} win rate when a draw gives this card "
            "instead of another. The intervals allow for the number of cards, so at most 1 report "
            "in 20 has a false verdict."
        )
        if unclear:
            notes += (
                f" For {unclear} of {pluralize(len(self.records), 'card')} the verdict is unclear, "
                "because the effect may be zero."
            )
            notes += "" if certainty else " More games give clearer verdicts."
        blocks.append(Text(notes, "muted"))
        blocks += self._notes
        if self.left_out:
            left_out = (
                f"Draws from {join_words(map(quoted, self.left_out))} that belong to no seat are "
                "left out. To measure their effect on one seat, name it with seat= or --seat."
            )
            blocks.append(Text(left_out, "muted"))
        title = titled(f"The cards of {self.ruleset}", self.house_rules)
        return Panel(title, tuple(blocks), f"{games_text(self.games)}, seed {self.seed}")

    def _plot(self, ax: Any) -> Any:
        shown, title = self.records, "Card effects, with 95% intervals"
        if len(shown) > _MAX_PLOTTED:
            half = _MAX_PLOTTED // 2
            shown = shown[:half] + shown[-half:]
            title = f"The {half} strongest and {half} weakest cards, with 95% intervals"
        mixed = len({record["source"] for record in shown}) > 1
        names = ("{card} ({source})" if mixed else "{card}").format_map
        bars = tuple(bar(names(each), flat.estimate_in(each, "effect")) for each in shown)
        label = f"change in {self._whose()} win rate (pale: unclear)"
        pale = {place for place, record in enumerate(shown) if not record["significant"]}
        return plots.plot_bars(Bars(title, bars), ax, axis_label=label, percent=True, pale=pale)

    def _near_certainty(self) -> str | None:
        """Name the result that is so usual that it leaves the cards little to change, if any."""
        measured = self.rates if self.seat is None else {self.seat: self.rates[self.seat]}
        for seat, rate in measured.items():
            if rate.low >= 1 - _RARE:
                return f"{seat} won {rate:.1%} of the games"
        seldom = _RARE * min(1, 2 / len(self.rates))  # among many seats, even a fair share is small
        if all(rate.high <= seldom for rate in measured.values()):
            won = join_words(f"{seat} won {rate:.1%}" for seat, rate in measured.items())
            return f"{won} of the games"
        return None

    def _whose(self) -> str:
        return "the holder's" if self.seat is None else f"{self.seat}'s"

    def __repr__(self) -> str:
        cards = pluralize(len(self.records), "card")
        return f"<CardReport of {cards} of {self.ruleset}, from {games_text(self.games)}>"


def _row(record: Record) -> tuple[str, ...]:
    verdict = "strong" if record["effect"] > 0 else "weak"
    return (
        record["card"],
        str(record["copies"] or "-"),
        f"{record['per_game']:.2f}",
        described(flat.estimate_in(record, "effect"), signed=True),
        verdict if record["significant"] else "unclear",
    )


def card_report(
    rules: RulesOf[R, V, A],
    bots: Bots[V, A] | None = None,
    *,
    games: int = 1000,
    seed: int | None = None,
    seat: str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> CardReport:
    """Measure how much drawing each card changes its holder's win rate, strongest card first.

    Each draw is compared with the other cards that could have come at that moment, so the length of
    a game does not bias the result. The holder is the seat that the deck is named after, or else
    the seat that the card is drawn for.

    Args:
        rules: Any ruleset in which cards are drawn. The faces of a die count as cards.
        bots: One bot for all seats, or one for each, with the same default as `simulate`.
        games: How many games to play. They are the games that `simulate` plays with this seed.
        seed: Makes the run repeatable. Without it, one is picked and kept in the result.
        seat: Measure the effect of every draw on this seat's win rate, in place of the holder's.
            This also covers the cards that nobody holds.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        OptionError: If an argument is wrong, or no seat drew a card in any game.
        Interrupted: If Ctrl-C stops the run. The error holds the report so far.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import ainsworth_ww2 as ainsworth
        >>> cards = ta.card_report(ainsworth.Rules(), "greedy", games=30, seed=1)
        >>> strongest = cards.records[0]
        >>> strongest["card"], round(strongest["effect"], 2)
        ('Scout Car', 0.14)
    """
    plain = Setup.checked(rules, bots, None)
    setup = DrawSetup.of(plain, None if seat is None else seat_named(plain.rules, seat))
    run = Run([setup], seed=seed, records=False, tally=_Effects(plain.rules.seats))
    report = run.play(_report, games, workers, executor, progress)
    if report.records:
        return report
    if report.left_out:
        raise OptionError(
            f"the draws from {join_words(map(quoted, report.left_out))} belong to no seat. To "
            "measure their effect on one seat, name it with seat= or --seat"
        )
    raise OptionError(f"no card was drawn in {games_text(report.games)} of {report.ruleset}")


@attrs.define
class _CardSums:
    """One card's sums over games, from which its effect and that effect's variance follow.

    A game gives a row: the winners' surplus, the weight, and each seat's surplus. `products` sums
    each row's products with itself. They are of whole games, because the draws of one game share
    its result and so are not independent.
    """

    drawn: int
    totals: list[float]
    products: list[float]

    @staticmethod
    def empty(seats: int) -> "_CardSums":
        return _CardSums(0, [0.0] * (2 + seats), [0.0] * (2 + seats) ** 2)

    def plus(self, games: Sequence[Luck], winners: Sequence[int]) -> "_CardSums":
        """Add some games that had the same winners."""
        drawn, weights, *surplus = zip(*games, strict=True)
        won = list(map(sum, zip(*(surplus[seat] for seat in winners), strict=True)))
        columns = (won, weights, *surplus)
        products = [sum(map(mul, one, other)) for one in columns for other in columns]
        return _CardSums(
            self.drawn + round(sum(drawn)),
            list(map(add, self.totals, map(sum, columns))),
            list(map(add, self.products, products)),
        )

    def effect(self, rates: Sequence[float], among: int) -> Estimate:
        """Regress the holder's result, less its usual win rate, on the card's surplus.

        The interval is wide enough that those of `among` cards hold together (Bonferroni).
        """
        won, weight, *surplus = self.totals
        if weight < 1e-9 or not self.drawn:  # it always came, or never did
            return Estimate(0.0, -1.0, 1.0, share=True)
        value = (won - _dot(rates, surplus)) / weight
        residual = (1, -value, *(-rate for rate in rates))  # what turns a row into its residual
        spread = _dot([one * other for one in residual for other in residual], self.products)
        # Where a seat seldom loses, a card that met few losses by luck also shows too little
        # spread. So take at least the spread of a card that has no effect.
        squares = self.products[:: len(self.totals) + 1][2:]
        idle = _dot([rate * (1 - rate) for rate in rates], squares)
        error = math.sqrt(max(spread + _MADE_UP_GAMES, idle)) / weight
        half = NormalDist().inv_cdf(1 - 0.025 / among) * error
        value, low, high = (max(-1.0, min(1.0, x)) for x in (value, value - half, value + half))
        return Estimate(value, low, high, share=True)


def _dot(left: Sequence[float], right: Sequence[float]) -> float:
    return math.fsum(one * other for one, other in zip(left, right, strict=True))


@attrs.define
class _Effects:
    """The tally of a card report. Games wait by winners, source and card, to be added in bulk."""

    seats: tuple[str, ...]
    cards: dict[SourceCard, _CardSums] = attrs.field(factory=dict)
    unheld: frozenset[str] = frozenset()
    waiting: dict[tuple[tuple[str, ...], str], defaultdict[str, list[Luck]]] = attrs.Factory(dict)

    def copy(self) -> "_Effects":
        """Give independent sums, in which no game is waiting."""
        cards, empty = self.cards.copy(), _CardSums.empty(len(self.seats))
        for (winners, source), games_of in self.waiting.items():
            won = list(map(self.seats.index, winners))
            for card, games in games_of.items():
                cards[source, card] = cards.get((source, card), empty).plus(games, won)
        return _Effects(self.seats, cards, self.unheld)

    def add(self, played: Round) -> None:
        (result,) = played
        draws: Draws = result.notes
        for source, cards in draws.luck.items():
            games_of = self.waiting.setdefault((result.winners, source), defaultdict(list))
            for card, luck in cards.items():
                games_of[card].append(luck)
        self.unheld |= draws.unheld


def _report(run: Run) -> CardReport:
    setup, games = cast(DrawSetup, run.setups[0]), run.sums.seeds
    tally: _Effects = run.sums.tally.copy()
    rates = {seat: wilson(run.sums.totals[0].wins(seat), games) for seat in tally.seats}
    copies = {source: each.copies for source, each in card_lists(setup.rules).items()}
    records = []
    for (source, card), sums in tally.cards.items():
        effect = sums.effect([rate.value for rate in rates.values()], len(tally.cards))
        records.append(
            {"source": source, "card": card, "copies": copies.get(source, {}).get(card)}
            | {"drawn": sums.drawn, "per_game": sums.drawn / games}
            | flat.estimate_columns("effect", effect)
            | {"significant": effect.low > 0 or effect.high < 0}
        )
    return CardReport(
        ruleset=setup.rules.name,
        bots=setup.labels,
        seed=run.seed,
        games=games,
        rates=rates,
        seat=setup.seat,
        records=sorted(records, key=lambda record: -record["effect"]),
        left_out=tuple(sorted(tally.unheld)),
        house_rules=house_rule_names(setup.rules),
        notes=ignored_moves_note(setup.rules, setup.labels.values()),
    )
