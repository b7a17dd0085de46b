"""Checks of one position: its save, copies, values and actions."""

import json
import pickle
from collections import Counter
from typing import Any

import attrs

from tabletop_aids.errors import IllegalAction
from tabletop_aids.files import to_data
from tabletop_aids.kernel.contract import AnyRules, AnyState, can_sample
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Chance, Decision, seats_to_act
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.moves import HouseAction
from tabletop_aids.play.house.state import HouseState
from tabletop_aids.play.internals import state_of
from tabletop_aids.play.loading import loads_game
from tabletop_aids.testing.check_run import CheckRun
from tabletop_aids.testing.hidden import check_sample, check_secret_choice, check_unseen_outcomes
from tabletop_aids.testing.steps import check_listed

_MAX_ACTIONS_TRIED = 200


def check_position(run: CheckRun, game: Game[AnyRules], table: Game[AnyRules]) -> None:
    """Check `game` at the trial's step, where `table` is the same game typed in so far."""
    past = game.at(run.step)
    state, seen = state_of(past), _received(run, past)
    sides = {"from the seed": seen, "typed in": _received(run, table)}
    run.expect_same("typed-in", "the game typed in differs", sides)
    _check_save(run, past, game, seen)
    _check_copies(run, state)
    _check_values(run, past)
    if isinstance(pending := state.pending(), Decision):
        for seat in pending.seats:
            _check_actions(run, past, state, seat)
            check_secret_choice(run, state, seat)
        sides = {"before": seen, "after": _received(run, past)}
        run.expect_same("unlisted-refused", "a refusal changed the game", sides)
        _check_written_position(run, past, state)
        past.play(run.one(state.actions(pending.seats[0])), seat=pending.seats[0])
        past.undo()
        sides = {"before the move": seen, "after undo": _received(run, past)}
        run.expect_same("undo", "undo gave another position", sides)
    elif isinstance(pending, Chance):
        known = run.rules.outcome_names(pending.source)
        unknown = set(state.outcomes()).difference(known) if known else set()
        run.expect("outcomes", not unknown, f"`outcome_names` lacks {sorted(unknown)}")
        check_unseen_outcomes(run, state)
    if can_sample(run.rules):
        for seat in run.rules.seats:
            check_sample(run, state, seat)


def _check_save(run: CheckRun, past: Game[AnyRules], game: Game[AnyRules], seen: object) -> None:
    with run.promise("save"):
        loaded = loads_game(past.dumps(), rules=type(run.rules))
    if attrs.has(type(run.rules)):
        run.expect_same("save", "the rules differ", {"saved": run.rules, "loaded": loaded.rules})
    sides = {"saved": seen, "loaded": _received(run, loaded)}
    run.expect_same("save", "the loaded game differs", sides)
    loaded.resume()
    logs = {"played": game.log[: len(loaded.log)], "loaded": loaded.log}
    run.expect_same("save", "the loaded game has another future", logs)


def _check_written_position(run: CheckRun, game: Game[AnyRules], state: AnyState) -> None:
    if isinstance(state, HouseState) and (state.hooks.modify or state.hooks.moves):
        return  # a position holds neither their answers nor the uses of their moves
    try:
        position = game.position()
    except IllegalAction as refusal:
        run.expect("position", refusal.rule == "no-position", f"`position` fails: {refusal}")
        return
    rules: Any = run.rules
    with run.promise("position"):
        again = attrs.evolve(rules, position=position)
        start = again.start()
        # A view's own equality may pass over the past, such as the latest shot.
        same = [f"view({seat!r})" for seat in run.viewers if start.view(seat) == state.view(seat)]
        sides = {"in the game": _seen(run, state, same)}
        sides["from its position"] = _seen(run, start, same)
    run.expect_same("position", "a game that starts from `position()` differs", sides)
    run.expect("position", repr(again) == repr(rules), "the rules' `repr` shows the position")
    for seat in rules.seats if can_sample(rules) else ():
        with run.promise("position"):
            attrs.evolve(rules, position=game.position(seat))
            sample = game.sample(seat, seed=run.seed)
        for viewer in (seat, None):
            both = {"in the game": game.position(viewer), "in a sample": sample.position(viewer)}
            run.expect_same("hidden", f"`position({viewer!r})` tells a hidden fact", both)


def _seen(run: CheckRun, state: AnyState, skip: list[str]) -> dict[str, object]:
    parts = _fingerprint(run, state)
    return {call: part for call, part in parts.items() if call not in ("census()", *skip)}


def _check_copies(run: CheckRun, state: AnyState) -> None:
    before = _fingerprint(run, state)
    with run.promise("pickle"):
        thawed = pickle.loads(pickle.dumps(state))
    sides = {"original": before, "unpickled": _fingerprint(run, thawed)}
    run.expect_same("pickle", "a pickled state differs", sides)
    twin = state.copy()
    sides = {"original": before, "copy": _fingerprint(run, twin)}
    run.expect_same("copies", "a copy differs", sides)
    lists = [twin.actions(seat) for seat in seats_to_act(twin.pending())]
    contents = [list(actions[:_MAX_ACTIONS_TRIED]) for actions in lists]
    for _ in range(30):
        _advance(run, twin)
    sides = {"before the copy moved": before, "after": _fingerprint(run, state)}
    run.expect_same("copies", "a copy shares its original's data", sides)
    kept = {"before": contents, "after": [list(each[:_MAX_ACTIONS_TRIED]) for each in lists]}
    run.expect_same("copies", "a move changed a list of actions", kept)


def _check_values(run: CheckRun, game: Game[AnyRules]) -> None:
    for seat in run.viewers:
        view, events = game.view(seat), game.events(seat)[-10:]
        with run.promise("plain-data"):
            json.dumps(to_data([view, *events]), allow_nan=False)
        with run.promise("display"):
            str(view), view._repr_html_(), [str(event) for event in events]
        if seat is not None:
            run.observation_sizes.add(len(run.rules.observe(view)))
    sizes = sorted(run.observation_sizes)
    run.expect("observation", len(sizes) == 1, f"its length varies: {join_words(sizes)}")


def _check_actions(run: CheckRun, game: Game[AnyRules], state: AnyState, seat: str) -> None:
    actions = [*state.actions(seat), *state.table_actions(seat)]
    listed = set(map(str, actions))
    if len(listed) < len(actions):
        ((twice, _),) = Counter(map(str, actions)).most_common(1)
        raise run.error("listed-once", f"{twice} is listed twice")
    parts: dict[tuple[str, ...], object] = {}
    for action in actions:
        if (first := parts.setdefault(run.rules.parts(action), action)) is not action:
            raise run.error("parts", f"{first} and {action} have the same parts")
    if vocabulary := run.rules.vocabulary():
        own = (spelled for spelled, action in parts.items() if type(action) is not HouseAction)
        unknown = {part for spelled in own for part in spelled}.difference(vocabulary)
        run.expect("parts", not unknown, f"`vocabulary` lacks {sorted(unknown)}")
    for action in run.some(actions, _MAX_ACTIONS_TRIED):
        check_listed(run, state, seat, action)
    for action in run.some(actions, 10):
        run.actions_seen[str(action)] = action
    for action in run.probes():
        if str(state.listed_as(seat, action)) not in listed:
            refused = isinstance(game.why_not(action, seat=seat), IllegalAction)
            run.expect("unlisted-refused", refused, f"{action} is accepted, but not listed")


def _received(run: CheckRun, game: Game[AnyRules]) -> object:
    events = {f"events({seat!r})": game.events(seat) for seat in run.viewers}
    return _fingerprint(run, state_of(game)) | events


def _fingerprint(run: CheckRun, state: AnyState) -> dict[str, object]:
    """Give all that can be seen of a state, each part under the call that gives it."""
    pending = state.pending()
    parts: dict[str, object] = {"pending()": repr(pending)}
    parts |= {f"view({seat!r})": to_data(state.view(seat)) for seat in run.viewers}
    for seat in seats_to_act(pending):
        actions = state.actions(seat)
        parts[f"actions({seat!r})"] = list(map(str, actions[:20]))
        parts[f"len(actions({seat!r}))"] = len(actions)
    if isinstance(pending, Chance):
        parts["outcomes()"] = dict(state.outcomes())
    return parts | {"census()": Counter(state.census())}


def _advance(run: CheckRun, state: AnyState) -> None:
    pending = state.pending()
    if isinstance(pending, Chance):
        state.resolve(state.pick(run.rng.random()))
    elif isinstance(pending, Decision):
        state.apply(pending.seats[0], run.one(state.actions(pending.seats[0])))
