"""Can you mend my deck?"""

import functools
import math
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from numbers import Real
from typing import Any, ClassVar, Generic

import attrs

from tabletop_aids.analysis.balance_search.playtests import Playtests
from tabletop_aids.analysis.balance_search.search import Search, seems_even
from tabletop_aids.analysis.balance_search.slots import check_swaps, find_slots
from tabletop_aids.analysis.bots.lookup import Bots, bot, usual_bot
from tabletop_aids.analysis.bots.search import Search as SearchBot
from tabletop_aids.analysis.estimates import Estimate, bar
from tabletop_aids.analysis.simulation.fairness import check_rivals, edge_of, rise_of, shares_of
from tabletop_aids.analysis.simulation.records import Plotted, Record, Tabulated, games_text
from tabletop_aids.analysis.simulation.report import Report, report_notes, reports_of, side_wins
from tabletop_aids.analysis.simulation.running import Interrupted, Run
from tabletop_aids.analysis.simulation.setups import Setup
from tabletop_aids.display import plots
from tabletop_aids.display.blocks import Bars, Block, Facts, Panel, Table, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.kernel.contract import A, V
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.streams import settle_seed
from tabletop_aids.kernel.validators import check_type, check_whole
from tabletop_aids.play.game import R, R_co
from tabletop_aids.play.house.naming import titled
from tabletop_aids.play.registry import RulesOf

MAX_GAMES = 1_000_000
MAX_CHANGES = 100
_SEARCH_BOTS_SHARE = 10  # as the second bot it plays one game in so many, because it is slow
_SEARCH_BOTS_PLAYOUTS = 16  # its usual budget would take hours


@attrs.frozen
class CopyChange:
    """One change that `balance` made to the copies of a card, or to another number.

    Attributes:
        deck: The deck that holds the card. It is empty for a top-level option named in `only`.
        card: The name of the card, or of the option.
        before: What the number was.
        after: What it is in the mended rules.
        field: Which number it is: "copies", one of the card's own such as "attack" or "defence 2",
            or "value" for an option that belongs to no card.
    """

    deck: str
    card: str
    before: int
    after: int
    field: str = "copies"

    def __str__(self) -> str:
        card = f"{self.card} ({self.deck})" if self.deck else self.card
        if self.field != "copies":
            return f"{card}: {self.field} {self.before} to {self.after}"
        return f"{card}: {self.before} to {pluralize(self.after, 'copy', 'copies')}"


@attrs.frozen(kw_only=True, repr=False)
class Balance(Tabulated, Plotted, Printed, Generic[R_co]):
    """The result of `balance`: the mended rules, and how even they proved to be.

    Its plot has the seats' shares of the wins before and after. A grey band marks the even shares.

    Attributes:
        rules: The mended rules. If `changes` is empty, they are the rules that were given.
        changes: The numbers that were changed.
        before: A report on the rules that were given.
        after: A report on the mended rules, from seeds that the search never saw.
        succeeded: Whether every seat's share of the wins in `after` is within `tolerance` of even,
            and the changes did not raise the share of drawn games by more than `tolerance`.
        second: A report on the mended rules as the second bot plays them, or `None` if none did.
        second_even: Whether the seats' shares in `second` are within `tolerance` of even. It is
            `None` if there are no shares, or their intervals leave that open.
        tolerance: How far from even a share may be: 0.03 allows 47% to 53% with two seats.
        seed: The seed that repeats the whole search.
        games: How many games were played in all.
    """

    tag: ClassVar[str] = "balance"

    rules: R_co = attrs.field(metadata={"data": False})
    changes: tuple[CopyChange, ...]
    before: Report[R_co]
    after: Report[R_co]
    succeeded: bool
    second: Report[R_co] | None = None
    second_even: bool | None = None
    tolerance: float
    seed: int
    games: int

    @property
    def records(self) -> list[Record]:
        """A flat dict for each change, with `deck`, `card`, `before`, `after` and `field`."""
        return [attrs.asdict(change) for change in self.changes]

    def panel(self) -> Panel:
        """Describe the verdict, the changes, and the shares of the wins before and after."""
        bots = tuple((self._name(seat), bot) for seat, bot in self.after.bots.items())
        blocks: list[Block] = [Facts(bots), self._verdict()]
        if self.changes:
            rows = tuple(
                (self._name(each.deck), each.card, each.field, str(each.before), str(each.after))
                for each in self.changes
            )
            blocks.append(Table(("Deck", "Card", "Number", "Before", "After"), rows))
        blocks.append(self._bars())
        if self.before.draws or self.after.draws:
            draws = f"{self.before.draw_rate:.1%} before, and {self.after.draw_rate:.1%}"
            blocks.append(Text(f"Games with no winner are left out: {draws} after."))
        blocks += (self._second_verdict(), *report_notes([self.after]))
        note = f'"After" is measured on {games_text(self.after.games)} that the search never saw.'
        if not self.changes:
            note = '"Before" and "after" measure the same cards, so they differ only by chance.'
        subtitle = f"{games_text(self.games)} in all, seed {self.seed}"
        title = titled(f"Balance of {self.after.ruleset}", self.after.house_rules)
        return Panel(title, (*blocks, Text(note, "muted")), subtitle)

    def _plot(self, ax: Any) -> Any:
        ax = plots.plot_bars(self._bars(), ax, axis_label="share of the wins", percent=True)
        ax.axvspan(*self._goal(), color="grey", alpha=0.25, linewidth=0, zorder=0)
        return ax

    def _name(self, side: str) -> str:
        """Call a seat what its players do, if that is more than its id with a capital."""
        name = self.rules.seat_name(side) if side in self.rules.seats else side
        return side if name.casefold() == side.casefold() else name

    def _goal(self) -> tuple[float, float]:
        return _even_shares(self.after, self.tolerance)

    def _second_verdict(self) -> Text:
        if self.second is None:
            advice = 'Name one, such as "search", with second_bot= or --second-bot.'
            return Text(f"No second bot has tried these cards. {advice}", "muted")
        bots = join_words(dict.fromkeys(self.second.bots.values()))
        shares, games = _shares(self.second), games_text(self.second.games)
        if not shares:
            return Text(f"With a second bot, {bots}, nobody won any of {games}.", "warning")
        seems = "even" if _is_even(self.second, self.tolerance) else "uneven"
        verdict = f"look {seems}, but too few games were won to be sure"
        if self.second_even is not None:
            verdict = f"are {seems}"
        if self.second_even is False and self.succeeded:
            verdict += ", so the balance depends on how people play"
        advice = ""
        if self.second_even is False and bots == "random":
            advice = ' That bot has no plan at all. For one that has, make "search" the second bot.'
        each = join_words(f"{share} for {self._name(seat)}" for seat, share in shares.items())
        return Text(
            f"With a second bot, {bots}, the seats {verdict}. Over {games}, the shares of the "
            f"wins are {each}.{advice}",
            "warning" if self.second_even is False else "plain",
        )

    def _verdict(self) -> Text:
        least, most = self._goal()
        goal = f"between {100 * least:.3g}% and {100 * most:.3g}% of the wins"
        changed = pluralize(len(self.changes), "number")
        if all(change.field == "copies" for change in self.changes):
            changed = f"the copies of {pluralize(len(self.changes), 'card')}"
        if not any(side_wins(self.after).values()):
            return Text("Balancing failed: nobody won any game.", "warning")
        if self._is_undecided():
            return Text(self._what_is_known(goal), "warning")
        shares = _shares(self.after).values()
        checks = [_within(share, least, most) for share in shares]
        if self.changes:
            rise = rise_of(self.before.draw_rate, self.after.draw_rate)
            checks.append(_within(rise, -math.inf, self.tolerance))
        sure = all(checks) or False in checks
        doubt = "" if sure else " Too few games were played to be sure of that."
        if self.succeeded:
            how = "Balanced" if sure else "Probably balanced"
            how += f" by changing {changed}" if self.changes else " with no change"
            return Text(f"{how}: each seat takes {goal}.{doubt}", "strong")
        fault = f"not every seat takes {goal}"
        if self.changes and _adds_draws(self.before, self.after, self.tolerance):
            even = _is_even(self.after, self.tolerance)
            fault = ("" if even else f"{fault}, and ") + "more games end with no winner"
        attempt = "No change was found that clearly helped without adding drawn games."
        measured = sum(each.games for each in (self.before, self.after, self.second) if each)
        if self.changes:
            attempt = f"The best deck found changes {changed}."
        elif self.games == measured:
            attempt = (
                "No change could be tried, because each breaks a rule or gives a problem that "
                '"check" reports, such as a card that cannot be defeated. Let more numbers change.'
            )
        how = "Balancing failed" if sure else "Balancing probably failed"
        return Text(f"{how}: {fault}.{doubt} {attempt}", "warning")

    def _is_undecided(self) -> bool:
        """Say whether the deck was left alone as it seemed even, and then missed the goal."""
        edge = edge_of(side_wins(self.before))
        return not self.succeeded and edge is not None and seems_even(edge.size, self.tolerance)

    def _what_is_known(self, goal: str) -> str:
        """Judge a deck that was left alone by both of its measurements together."""
        wins = {side: n + side_wins(self.after)[side] for side, n in side_wins(self.before).items()}
        shares = shares_of(wins)
        checks = [_within(share, *self._goal()) for share in shares.values()]
        if False in checks:
            known = f"So not every seat takes {goal} after all. Run it again with more games."
        elif all(checks):
            known = f'So each seat takes {goal}, although "after" alone falls outside that.'
        else:
            known = f"So it is not known whether each seat takes {goal}. Play more games."
        together = join_words(f"{share} for {self._name(s)}" for s, share in shares.items())
        return (
            'No change was tried, because the "before" games did not show the deck to be uneven. '
            f"Over all {games_text(self.before.games + self.after.games)}, the shares of the wins "
            f"are {together}. {known}"
        )

    def _bars(self) -> Bars:
        both = {"before": _shares(self.before), "after": _shares(self.after)}
        bars = (bar(f"{self._name(s)} {when}", n) for when in both for s, n in both[when].items())
        return Bars("Shares of the wins, with 95% intervals", tuple(bars), full=1)

    def __repr__(self) -> str:
        shares = ", ".join(f"{seat} {each:.1%}" for seat, each in _shares(self.after).items())
        verdict = "succeeded" if self.succeeded else "failed"
        if self._is_undecided():
            verdict = "undecided"
        return (
            f"<Balance of {self.after.ruleset} {verdict} with "
            f"{pluralize(len(self.changes), 'change')}: {shares or 'nobody won'}>"
        )


def balance(
    rules: RulesOf[R, V, A],
    bots: Bots[V, A] | None = None,
    *,
    games: int = 4000,
    seed: int | None = None,
    only: str | Iterable[str] | None = None,
    keep_size: bool = False,
    max_changes: int = 6,
    tolerance: float = 0.03,
    second_bot: Bots[V, A] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Balance[R]:
    """Search for a few changes to the numbers of copies that make the seats win equally often.

    It changes the decks whose `Source` names the option that holds their `cards`. No card is taken
    out altogether. A deck in which more games end with no winner does not count as balanced.

    Args:
        rules: The rules to mend, for two seats or more.
        bots: One bot for all seats, or one for each, with the same default as `simulate`.
        games: How many games to play to measure the old rules, and again to measure the new. The
            search itself usually plays two to six times as many.
        seed: Makes the search repeatable. Without it, one is picked and kept in the result.
        only: The decks or cards that may change, such as `"allies"` or `["Tiger", "Sherman"]`. You
            can also name a card's own numbers, such as `"Tiger.attack"`, or any other option that
            is a whole number. Names work as in `sweep`.
        keep_size: Whether only to swap copies within a deck, so that each deck keeps its size.
        max_changes: How many different numbers may change.
        tolerance: How far from even each seat's share of the wins may be. With two seats, 0.03
            allows 47% to 53%. The share of drawn games may rise by no more than this.
        second_bot: Who plays the mended rules once more, to show whether they suit only the habits
            of `bots`. By default it is `greedy`, or `random` if `greedy` played already. It plays
            `games` games, but the slow `"search"` plays a tenth of them, with 16 playouts a move.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Returns:
        The mended rules, with reports from before and after. If the search fails, it returns the
        best rules that it found, and `succeeded` is false.

    Raises:
        OptionError: If an argument is wrong, or the rules have no numbers of copies to change.
        Interrupted: If Ctrl-C stops the run. The error holds a result only if the search was over.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import ainsworth_ww2 as ainsworth
        >>> draft = ainsworth.loads_scenario('''
        ... target: 4
        ... axis:
        ...   - {name: Panther, attack: 4, defence: [1, 1, 1], copies: 4}
        ...   - {name: Pickets, attack: 1, defence: [1, 1, 1], copies: 3}
        ...   - {name: Ambush, command: 1}
        ... allies:
        ...   - {name: Sherman, attack: 4, defence: [1, 1, 1], copies: 1}
        ...   - {name: Riflemen, attack: 1, defence: [1, 1, 1], copies: 6}
        ...   - {name: Probe, command: 1}
        ... ''')
        >>> rules = ainsworth.Rules(scenario=draft)
        >>> mended = ta.balance(rules, "greedy", games=100, tolerance=0.1, seed=1)
        >>> mended.succeeded
        True
        >>> for change in mended.changes:
        ...     print(change)
        Panther (axis): 4 to 3 copies
        Pickets (axis): 3 to 6 copies
        Sherman (allies): 1 to 5 copies
    """
    setup = Setup.checked(rules, bots, None)
    check_rivals(setup.rules, "balancing")
    games = check_whole("games", games, 1, MAX_GAMES)
    max_changes = check_whole("max_changes", max_changes, 1, MAX_CHANGES)
    if not isinstance(tolerance, Real) or not 0 < float(tolerance) < 0.5:
        raise OptionError(
            f"tolerance must be a share between 0 and 0.5, such as 0.03, not {quoted(tolerance)}"
        )
    seed, tolerance = settle_seed(seed), float(tolerance)
    check_type("keep_size", keep_size, bool)
    slots = find_slots(setup.rules, only)
    if keep_size:
        check_swaps(slots, max_changes)
    second_bots = _second_bots(setup, second_bot)
    play = functools.partial(Run.play, workers=workers, executor=executor, progress=progress)
    tests = Playtests(setup.rules, bots, slots, seed, play)
    before, first = tests.watch(tests.original, games, label="Before", records=True)
    decks = [slot.counts_towards if keep_size else None for slot in slots]
    search = Search(tests, first, games, tolerance, max_changes, decks)
    counts = search.best()

    def result(run: Run) -> Balance[Any]:
        (after,) = reports_of(run)
        changed = counts != tests.original
        return Balance(
            rules=run.setups[0].rules,
            changes=tuple(
                CopyChange(slot.deck, slot.card, slot.value, copies, slot.field)
                for slot, copies in zip(slots, counts, strict=True)
                if copies != slot.value
            ),
            before=before,
            after=after,
            succeeded=_is_even(after, tolerance)
            and not (changed and _adds_draws(before, after, tolerance)),
            tolerance=tolerance,
            seed=seed,
            games=tests.games + after.games,
        )

    final = Run([tests.setup(counts)], seed=tests.fresh_seed(), records=True, label="After")
    mended = play(final, result, seeds=games)
    if second_bots is None:
        return mended
    second = Setup.checked(mended.rules, second_bots, None)
    if any(isinstance(each, SearchBot) for each in second.bots.values()):
        games = math.ceil(games / _SEARCH_BOTS_SHARE)
    again = Run([second], seed=tests.fresh_seed(), records=True, label="Second bot")
    try:
        return play(again, functools.partial(_with_second, mended), seeds=games)
    except Interrupted as stop:
        message = "stopped during the second bot's games; the result is this error's .report"
        raise Interrupted(message, stop.report or mended) from None
    except TabletopError as error:  # such as a game that random moves never end
        warnings.warn(f"the second bot could not play: {error}", RuntimeWarning, stacklevel=2)
        return mended


def _second_bots(first: Setup, given: Bots[Any, Any] | None) -> Bots[Any, Any] | None:
    """Check the second bot before the long search, or choose a quick one that differs."""
    if given is None:
        quick = (usual_bot(first.rules), "random")
        return next((name for name in quick if {name} != set(first.labels.values())), None)
    if isinstance(given, str) and isinstance(bot(first.rules, given), SearchBot):
        given = SearchBot(first.rules, _SEARCH_BOTS_PLAYOUTS)
    second = Setup.checked(first.rules, given, None)
    if second.bots == first.bots or (isinstance(given, str) and second.labels == first.labels):
        raise OptionError("the second bot must differ from the bots that balance the deck")
    return given


def _with_second(mended: Balance[Any], run: Run) -> Balance[Any]:
    (second,) = reports_of(run)
    goal = _even_shares(second, mended.tolerance)
    checks = [_within(share, *goal) for share in _shares(second).values()]
    even = False if False in checks else (bool(checks) and all(checks)) or None
    return attrs.evolve(mended, second=second, second_even=even, games=mended.games + second.games)


def _shares(report: Report[Any]) -> dict[str, Estimate]:
    return shares_of(side_wins(report))


def _even_shares(report: Report[Any], tolerance: float) -> tuple[float, float]:
    even = 1 / len(side_wins(report))
    return max(0, even - tolerance), even + tolerance


def _within(estimate: Estimate, least: float, most: float) -> bool | None:
    """Say whether a figure is within some limits, or give `None` if its interval crosses one."""
    if estimate.high < least or estimate.low > most:
        return False
    return (least <= estimate.low and estimate.high <= most) or None


def _adds_draws(before: Report[Any], after: Report[Any], tolerance: float) -> bool:
    return round(after.draw_rate.value - before.draw_rate.value, 12) > tolerance


def _is_even(report: Report[Any], tolerance: float) -> bool:
    shares = _shares(report)
    gaps = [round(abs(share.value - 1 / len(shares)), 12) for share in shares.values()]
    return bool(gaps) and max(gaps) <= tolerance
