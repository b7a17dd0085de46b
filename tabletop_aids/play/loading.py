"""Opening saves: the log is replayed through the same checks as live play."""

import contextlib
import functools
import marshal
import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, overload

import attrs

from tabletop_aids import errors
from tabletop_aids.errors import FileError, OptionError, Problem, TabletopError, quoted
from tabletop_aids.files import StrPath, from_data, read_text
from tabletop_aids.files.stored import MAX_STORED_BYTES, key_in
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, join_words, normalize_name
from tabletop_aids.kernel.streams import settle_seed
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game, R, game_from, new_history
from tabletop_aids.play.history import History
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.house.ruleset import house_rules_of, plain_class, with_house_rules
from tabletop_aids.play.house.saving import house_rule_classes, restored
from tabletop_aids.play.meta import check_meta
from tabletop_aids.play.registry import check_ruleset_class, ruleset
from tabletop_aids.play.save_format import SAVE_FORMAT, Save, SavedStep
from tabletop_aids.play.steps import MAX_STEPS, Step

_STEP_TEXT = re.compile(r'(?<!\\)"text"\s*:', re.IGNORECASE)


HouseRuleClasses: TypeAlias = Iterable[type[HouseRule]]


@overload
def load_game(path: StrPath, *, rules: type[R], house_rules: HouseRuleClasses = ()) -> Game[R]: ...
@overload
def load_game(
    path: StrPath, *, rules: None = None, house_rules: HouseRuleClasses = ()
) -> Game[AnyRules]: ...
def load_game(
    path: StrPath, *, rules: type[AnyRules] | None = None, house_rules: HouseRuleClasses = ()
) -> Game[AnyRules]:
    """Open a saved game, with the same cards and dice to come. Every step is checked again.

    Args:
        path: The file that `Game.save` or the terminal wrote.
        rules: The ruleset's class, such as `berlin.Rules`. It is needed only for a ruleset that is
            not installed, but it also tells a type checker which game this is.
        house_rules: The classes of the house rules that the game was played with. Their options
            come from the save. A class that the save does not name is ignored.

    Raises:
        FileError: The file cannot be read, is not a legal game, is from a newer release, or needs a
            ruleset or a house rule that is missing or has been changed.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> ta.Game(berlin.Rules(hand_limit=4), seed=7).save("berlin.json")
        >>> ta.load_game("berlin.json", rules=berlin.Rules).rules.hand_limit
        4
    """
    return read_save(read_text(path, limit=MAX_STORED_BYTES), path, rules, house_rules)


@overload
def loads_game(text: str, *, rules: type[R], house_rules: HouseRuleClasses = ()) -> Game[R]: ...
@overload
def loads_game(
    text: str, *, rules: None = None, house_rules: HouseRuleClasses = ()
) -> Game[AnyRules]: ...
def loads_game(
    text: str, *, rules: type[AnyRules] | None = None, house_rules: HouseRuleClasses = ()
) -> Game[AnyRules]:
    """Open a saved game from its text, as `load_game` does from a file.

    Args:
        text: The text that `Game.dumps` gave.
        rules: The ruleset's class, as for `load_game`.
        house_rules: The classes of the house rules, as for `load_game`.

    Raises:
        FileError: The text is not a legal game, is from a newer release, or needs a ruleset or a
            house rule that is missing or has been changed.

    Examples:
        >>> import tabletop_aids as ta
        >>> text = ta.Game(ta.ruleset("berlin")(), seed=7).dumps()
        >>> ta.loads_game(text)
        <Game of battle_of_berlin, turn 1: zhukov to act>
    """
    return read_save(check_type("text", text, str), None, rules, house_rules)


def read_save(
    text: str,
    path: StrPath | None,
    kind: type[AnyRules] | None = None,
    house_rules: HouseRuleClasses = (),
) -> Game[AnyRules]:
    """Open a save's text, naming `path` in errors."""
    classes = house_rule_classes(house_rules)
    if kind is not None:
        own = map(type, house_rules_of(check_ruleset_class(kind)))
        classes = house_rule_classes([*(classes[name] for name in classes), *own])
        kind = plain_class(kind)
    data = SAVE_FORMAT.parse(text, path)
    if not isinstance(options := data.pop(key_in(data, "rules"), None), dict):
        raise SAVE_FORMAT.wrong_kind('it has no options and cards under "rules"', path)
    save = _structure(data, text, path)
    current, added = _rules(save, options, kind, path), restored(save.house_rules, classes, path)
    try:
        current = with_house_rules(current, *added)
    except OptionError as error:
        raise FileError(Problem("invalid", str(error)), path) from None
    if save.ruleset_version in current.looser_versions:
        with contextlib.suppress(FileError):
            return _replayed(save, current, text, path)
    rules = current.for_version(save.ruleset_version)
    if rules is None:
        message = f"the save needs {_versions(save, type(current))}"
        raise FileError(Problem("older-ruleset", message), path)
    return _replayed(save, rules, text, path)


def _replayed(save: Save, rules: AnyRules, text: str, path: StrPath | None) -> Game[AnyRules]:
    try:
        seed, meta = settle_seed(save.seed), check_meta(save.meta)
        manual = frozenset(map(Names.of("source", rules.sources).option, save.manual))
        history = new_history(rules, manual, save.unseen)
    except TabletopError as error:
        raise FileError(Problem("invalid", str(error)), path) from None
    seats = Names.of("seat", rules.seats)
    for index, step in enumerate(save.log):
        try:
            _repeat(history, step, None if step.seat is None else seats[step.seat])
        except TabletopError as error:
            message = f"the game is not legal at step {index + 1}, {quoted(step.text)}: {error}"
            line = _line_of_step(text, index, len(save.log))
            raise FileError(Problem("illegal-game", message, line), path) from None
        now = history.notes[-1].effects
        if step.effects != now and save.format > 2 and (change := _change_in(step.effects, now)):
            message = (
                f"a house rule has changed since this game was saved. At step {index + 1}, "
                f"{quoted(step.text)}, {change}. Open the game with the rule as it was"
            )
            line = _line_of_step(text, index, len(save.log))
            raise FileError(Problem("changed-house-rule", message, line), path)
    history.notices, history.corrections = save.notices, save.corrections
    history.undone = save.undone
    game = game_from(rules, history, seed)
    game.meta = meta
    return game


def _structure(data: dict[str, Any], text: str, path: StrPath | None) -> Save:
    """Read a save's keys. The log is too long for the general reader, and `meta` stays as it is."""
    meta, log = data.pop(key_in(data, "meta"), {}), data.get(key_in(data, "log"))
    if not isinstance(log, list):
        return from_data(Save, data, path)  # which says what is wrong
    save = from_data(Save, data | {key_in(data, "log"): []}, path)
    if len(log) > MAX_STEPS:
        message = f"the log is past the limit of {MAX_STEPS:,} steps"
        raise FileError(Problem("too-large", message), path)
    steps: list[SavedStep] = []
    for index, written in enumerate(log):
        try:
            steps.append(_read_step(marshal.dumps(written, 2)))
        except FileError as error:
            line = _line_of_step(text, index, len(log))
            problems = (
                Problem(each.rule, f"step {index + 1} of the log: {each.message}", line)
                for each in error.problems
            )
            raise FileError(problems, path) from None
    return attrs.evolve(save, log=tuple(steps), meta=meta)


def _rules(
    save: Save, options: dict[str, Any], kind: type[AnyRules] | None, path: StrPath | None
) -> AnyRules:
    if kind is None:
        try:
            kind = ruleset(save.ruleset)
        except TabletopError as error:
            message = f"{error}. To open a save of your own ruleset, pass its class as rules="
            raise FileError(Problem("unknown-ruleset", message), path) from None
    if normalize_name(kind.name) != normalize_name(save.ruleset):
        message = f"this is a save of {quoted(save.ruleset)}, not of {quoted(kind.name)}"
        raise FileError(Problem("other-ruleset", message), path)
    if save.ruleset_version > kind.version:
        message = f"the save needs the newer {_versions(save, kind)}"
        raise FileError(Problem("newer-ruleset", message), path)
    try:
        return _made_rules(kind, marshal.dumps(options, 2))
    except FileError as error:
        raise FileError(error.problems, path) from None


# The keys of these caches are parsed JSON, frozen by the quickest means that tells 1 from true.
@functools.lru_cache(maxsize=16)  # a server loads games of the same few rules again and again
def _made_rules(kind: Any, options: bytes) -> AnyRules:
    rules: AnyRules = from_data(kind, marshal.loads(options)) if attrs.has(kind) else kind()
    return rules


@functools.lru_cache(maxsize=16_384)  # most steps recur
def _read_step(written: bytes) -> SavedStep:
    return from_data(SavedStep, marshal.loads(written))


def _versions(save: Save, kind: type[AnyRules]) -> str:
    return (
        f"version {save.ruleset_version} of {kind.name}, but the installed one is version "
        f"{kind.version}"
    )


def _repeat(history: History, step: Step, seat: str | None) -> None:
    history.repeat(step if step.seat == seat else attrs.evolve(step, seat=seat), check=True)
    done = history.log[-1]
    if done.seat == seat and done.source == step.source:
        return
    if done.seat != seat or normalize_name(done.source or "") != normalize_name(step.source or ""):
        raise errors.IllegalAction(
            "wrong-step", f"its seat and source should be {done.seat!r} and {done.source!r}"
        )


def _change_in(saved: Sequence[str], now: Sequence[str]) -> str | None:
    """Say how the house rules' effects at one step differ from the saved ones, if they do."""
    if list(map(normalize_name, saved)) == list(map(normalize_name, now)):
        return None
    before, after = (join_words(map(quoted, each)) if each else "nothing" for each in (saved, now))
    return f"the house rules gave {before}, and now give {after}"


def _line_of_step(text: str, index: int, steps: int) -> int | None:
    """Find a step's line, counting from the end, since card data may have a "text" too."""
    starts = [found.start() for found in _STEP_TEXT.finditer(text)][-steps:]
    return text.count("\n", 0, starts[index]) + 1 if len(starts) == steps else None
