"""Checks that a game can be followed without the cards of some seats."""

from collections import Counter
from collections.abc import Collection, Sequence

from tabletop_aids.kernel.contract import AnyRules, cards_held, hands_of
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.loading import loads_game
from tabletop_aids.play.steps import Step
from tabletop_aids.testing.check_run import CheckRun


def check_unseen_seats(run: CheckRun, log: Sequence[Step], positions: Collection[int]) -> None:
    """Type a game in again with one seat unseen, or all, beside the game with every card."""
    rules = run.rules
    if not rules.start().hands_held():
        return
    unseen = run.one([rules.seats, *([seat] for seat in rules.seats)])
    with run.promise("unseen"):
        game, full = Game(rules, manual=True, unseen=unseen), Game(rules, manual=True)
        for run.step, step in enumerate(log):
            held = _held(full, step.seat)
            type_in(full, step)
            if step.source is None:
                _check_cards_shown(run, step, held, full)
            if len(game.log) == run.step:  # else the step was a card that nobody saw
                type_in(game, step)
            run.step += 1
            if run.step in positions and len(game.log) == run.step:
                _compare(run, game, full)
        _compare(run, loads_game(game.dumps(), rules=type(rules)), full)


def type_in(game: Game[AnyRules], step: Step) -> None:
    if step.source is None:
        game.play(step.text, seat=step.seat)
    else:
        game.enter(step.text)


def _held(game: Game[AnyRules], seat: str | None) -> Counter[str]:
    return Counter(cards_held(history_of(game).state, seat))


def _check_cards_shown(run: CheckRun, move: Step, held: Counter[str], game: Game[AnyRules]) -> None:
    """Compare `cards_shown` with what the mover `held`, and still holds in the `game`."""
    hands = hands_of(history_of(game).state, move.seat)
    named = run.rules.cards_shown(read_listed(run.rules, move.text))
    shown = Counter(name for name in named if any(name in hand.pile.index for hand in hands))
    if lacking := shown - held:
        raise run.error(
            "unseen",
            f"`{move.text}` names {join_words(lacking)}, which did not come from {move.seat}'s "
            "hand. Define `Rules.cards_shown` to give only the cards that a move takes from a hand",
        )
    if unnamed := held - _held(game, move.seat) - shown:
        raise run.error(
            "unseen",
            f"`{move.text}` takes {join_words(unnamed)} from {move.seat}'s hand without naming it. "
            "A move must name each card that it takes, and `Rules.cards_shown` must give them all",
        )


def _received(game: Game[AnyRules], seat: str | None) -> dict[str, object]:
    actions = [] if seat is None else list(game.legal_actions(seat))
    return {"view": game.view(seat), "events": game.events(seat), "legal actions": actions}


def _compare(run: CheckRun, game: Game[AnyRules], full: Game[AnyRules]) -> None:
    for seat in (viewer for viewer in run.viewers if viewer not in game.unseen):
        sides = {
            "with every card": _received(full, seat),
            f"with {join_words(sorted(game.unseen))} unseen": _received(game, seat),
        }
        message = f"a guess at an unseen hand shows to {seat or 'a spectator'}"
        run.expect_same("unseen", message, sides)
    if isinstance(game.pending, Chance):
        refused = set(full.outcomes()).difference(game.outcomes())
        run.expect("unseen", not refused, f"{sorted(refused)} can come, but would be refused")
