"""Mending earlier steps as a player, who must neither learn nor change another's secrets."""

import contextlib
import re
from collections.abc import Mapping

from tabletop_aids.errors import IllegalAction, NotationError, OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import abbreviations, alternatives, expansions, pluralize
from tabletop_aids.kernel.pending import Chance, Decision, Over
from tabletop_aids.kernel.streams import Streams
from tabletop_aids.play.corrections import corrected
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.ruleset import read_listed
from tabletop_aids.play.internals import change_history, history_of
from tabletop_aids.play.notices import announce, notify
from tabletop_aids.play.rights import Right
from tabletop_aids.play.sources import outcome_lookup
from tabletop_aids.play.steps import Step
from tabletop_aids.play.undo import undos_back_to
from tabletop_aids.play.visible_steps import VisibleStep, visible_steps
from tabletop_aids.room.access import Access
from tabletop_aids.room.lines import split_parts
from tabletop_aids.room.shorthand import full_move, read_adjustment
from tabletop_aids.room.wording import read_with_seat_names

Changes = Mapping[VisibleStep, str]  # the new text of each step

_FIX = re.compile(r"([0-9]{1,9})\s+(.+)")
_USAGE = "give a step's number from history and what it should be, as in: fix 12 Highway"
_ONLY_REPLACES = "fix cannot insert or delete steps"


def _read_fixes(line: str) -> dict[int, str]:
    """Read `12 Highway; 17 discard Highway` into the new text for each step's number."""
    fixes: dict[int, str] = {}
    for part in split_parts(line) or [""]:
        if not (found := _FIX.fullmatch(part.removeprefix("fix "))):
            raise OptionError(f"{_USAGE} ({_ONLY_REPLACES})")
        if int(found[1]) in fixes:
            raise OptionError(f"step {found[1]} is named twice")
        fixes[int(found[1])] = found[2]
    return fixes


def fix(access: Access, line: str) -> None:
    """Replace steps, by their numbers in `history`, and replay the rest: all of them or none."""
    game, fixes = access.game, _read_fixes(line)
    steps = visible_steps(history_of(game), access.reader)
    changes = {}
    for number, text in sorted(fixes.items()):
        if not 1 <= number <= len(steps):
            count = pluralize(len(steps), "step")
            raise OptionError(f"there is no step {number}: history has {count}")
        old = steps[number - 1]
        if refusal := _never_changes(access, old):
            raise refusal
        try:
            changes[old] = _in_full(game, old, text)
        except NotationError as error:
            problem = f"step {number} ({old}) cannot become that: {error}"
            if _is_another_kind(game.rules, old.step, text):
                advice = _other_ways(access, steps[min(fixes) - 1])
                problem = f"step {number} ({old}) is another kind of step, and {_ONLY_REPLACES}"
                problem = _sentences(problem, advice)
            raise NotationError(problem) from None
    _correct(access, steps, changes)


def undo_fix(access: Access) -> bool:
    """Reverse the last correction if that is the last thing that a person did, and say if it is."""
    game, who, history = access.game, access.standing, history_of(access.game)
    if not history.corrections:
        return False
    *earlier, last = history.corrections
    own = (s for s in history.log[last.length :] if s.starts_call and who.owns(s, secret=True))
    trusted = who.may(Right.HINDSIGHT)
    if not (trusted or (last.seat is not None and last.seat == who.seat)) or any(own):
        return False
    texts = dict(last.texts)
    if trusted:  # the bots may have answered the corrected game
        start = history.replayed(history.log[: last.length])
        back = corrected(start, texts, Streams(game.seed), who.author)
        change_history(game, lambda _: announce(history, back, who.author))
    else:
        steps = visible_steps(history, access.reader)
        _correct(access, steps, {step: texts[step.index] for step in steps if step.index in texts})
    history_of(game).corrections = tuple(earlier)
    return True


def _correct(access: Access, steps: list[VisibleStep], changes: Changes) -> None:
    game, who = access.game, access.seat or "Somebody"
    for old, text in changes.items():
        renames = _renamed(game.rules, old, changes) == _parts(game.rules, old, text)
        if refusal := _beyond_limits(access, old, renames=renames):
            advice = _other_ways(access, old) if refusal.rule == "undo-answered" else ""
            raise IllegalAction(refusal.rule, _sentences(str(refusal), advice))
    texts = {old.index: text for old, text in changes.items()}
    before = history_of(game)
    # Whether another card fits tells of the other hands, so their holders must hear of it.
    rivals = access.rivals if any(old.step.source for old in changes) else set()
    try:
        with abbreviations():
            after = corrected(before, texts, Streams(game.seed), access.standing.author)
    except IllegalAction as error:
        for seat in rivals:
            notify(before, seat, f"{who} tried to fix an earlier card, and was refused.")
        raise _conflict(access, steps, changes, error) from None
    for seat in rivals:
        if after.notices_of(seat).count == before.notices_of(seat).count:
            notify(after, seat, f"{who} fixed an earlier card.")
    change_history(game, lambda _: after)


def _in_full(game: Game[AnyRules], old: VisibleStep, text: str) -> str:
    def adjustment(reading: str) -> str:
        before = game.at(old.index)
        before.adjust(reading)
        return before.log[old.index].text

    rules, source = game.rules, old.step.source
    if old.step.kind == "adjust":
        return read_adjustment(rules, text, adjustment)
    if source is None:
        return full_move(rules, text)
    with abbreviations():
        if source not in rules.table_sources and rules.outcome_names(source):
            return read_with_seat_names(rules, outcome_lookup(rules, source).__getitem__, text)
        # It may be a measurement, which only the position can read.
        with contextlib.suppress(IllegalAction):
            return read_with_seat_names(rules, history_of(game.at(old.index)).possible, text)
    return text


def _is_another_kind(rules: AnyRules, step: Step, text: str) -> bool:
    """Say whether text that does not suit a step is a move, or a report from the table."""
    with contextlib.suppress(NotationError):
        if rules.vocabulary() and full_move(rules, text):  # without one, any text may parse
            return step.source is not None
    sources = (source for source in rules.table_sources if source != step.source)
    return any(expansions(text, rules.outcome_names(source)) for source in sources)


def _refusal(rule: str, old: VisibleStep, why: str) -> IllegalAction:
    return IllegalAction(rule, f"step {old.number} cannot be changed: {why}")


def _never_changes(access: Access, old: VisibleStep) -> IllegalAction | None:
    """Refuse the steps that a person can never change, whatever the new text is."""
    step, who = old.step, access.standing
    if step.kind in ("concede", "end"):
        return _refusal("conflict", old, "it ends the game, so undo it instead")
    if step.kind == "unseen":
        return _refusal("unseen", old, "nobody has seen that card")
    if step.is_seeded:
        return _refusal("seeded", old, "the program dealt it")
    if step.kind == "adjust":
        if not who.may(Right.OVERRULE):
            return _refusal("referee-only", old, "it is the referee's adjustment")
        if access.hidden or not who.may(Right.HINDSIGHT):
            return _refusal("secret", old, "undo the adjustment, or make another one")
    elif not who.owns(step, secret=history_of(access.game).is_private(old.index)) or (
        step.is_move and step.seat in access.hidden
    ):
        kind = "move" if step.is_move else "card or die"
        return _refusal("not-your-move", old, f"it is {step.seat}'s {kind}")
    return None


def _beyond_limits(access: Access, old: VisibleStep, *, renames: bool) -> IllegalAction | None:
    """Refuse what would get round a player's undo, or test another seat's secret choices.

    With `renames`, a move stays the same but for the name of a real card that was mistyped.
    """
    history, who = history_of(access.game), access.standing
    if old.step.source is not None:
        later = zip(history.log[old.index :], history.notes[old.index :], strict=True)
        secret = any(step.is_move and not note.is_seen_by(access.viewer) for step, note in later)
        # On a device of one's own, whether anybody has begun to choose is a secret too.
        secret |= not who.may(Right.OTHERS) and history.state.secret_choice() is not None
        if access.hidden and secret:
            why = "secret choices rest on it, so wait until they are shown"
            return _refusal("secret", old, why)
    elif not (who.may(Right.LATE_FIX) or renames) and (answer := _answer_to(access, old)):
        return _refusal("undo-answered", old, answer)
    return None


def _answer_to(access: Access, move: VisibleStep) -> str | None:
    """Say what a player has learned since a move that forbids choosing it again."""
    history = history_of(access.game)
    since, notes = history.log[move.index :], history.notes[move.index :]
    if any(step.is_seeded for step in since):
        return "cards or dice have been dealt since"
    if any(note.reveals for note in notes):
        return "the secret choices have been shown"
    # A reply matters only if it may have told something of a hand that is still secret.
    if not access.hidden or notes[0].in_secret:
        return None
    if history.state.secret_choice() is not None:
        return "secret choices are being made"
    replies = [step.seat for step in since if step.is_move and step.seat != move.step.seat]
    return f"{replies[0]} has moved since" if replies else None


def _parts(rules: AnyRules, old: VisibleStep, text: str) -> list[str]:
    return sorted(rules.parts(read_listed(rules, text))) if old.step.is_move else []


def _renamed(rules: AnyRules, move: VisibleStep, changes: Changes) -> list[str] | None:
    """Give a move's parts with the new names of its mistyped cards, in a game that has hands."""
    if not (move.step.is_move and rules.start().hands_held()):
        return None
    names = {
        old.step.text: text
        for old, text in changes.items()
        if old.step.source and old.index < move.index and old.step.text not in changes.values()
    }
    before = read_listed(rules, move.step.text)
    shown = set(rules.cards_shown(before))
    return sorted(names.get(part, part) if part in shown else part for part in rules.parts(before))


def _conflict(
    access: Access, steps: list[VisibleStep], changes: Changes, error: IllegalAction
) -> IllegalAction:
    """Word a failed correction with the viewer's numbers, and with nothing that is hidden."""
    failed = next((each for each in steps if each.index == error.step), None)
    other_ways, advice = _other_ways(access, next(iter(changes))), ""
    if error.rule == "seeded":
        problem, advice = "the program would then have dealt other cards or dice", other_ways
    elif failed is None:
        problem = "that does not fit the rest of the game"
        advice = "" if access.hidden else other_ways
    else:
        if failed in changes:
            problem = f"step {failed.number} cannot become {quoted(changes[failed])}"
        else:
            problem = f"step {failed.number} ({failed}) would no longer fit"
        # The reason speaks to the seat whose step it is.
        if error.__cause__ and failed.step.seat not in access.hidden:
            problem += f": {error.__cause__}"
        if failed not in changes and not _may_change_too(access, failed, changes):
            advice = _sentences("You cannot fix that step", other_ways)
        elif not _is_still_due(access.game, failed, changes):
            why = f"A step would be missing or left over, and {_ONLY_REPLACES}"
            advice = _sentences(why, other_ways)
        elif failed not in changes:
            advice = f"To change it too, add `; {failed.number} TEXT` to the line"
    return IllegalAction(error.rule, _sentences(problem, advice, "Nothing was changed."))


def _may_change_too(access: Access, old: VisibleStep, changes: Changes) -> bool:
    rules = access.game.rules
    renames = _renamed(rules, old, changes) not in (None, _parts(rules, old, old.step.text))
    return not (_never_changes(access, old) or _beyond_limits(access, old, renames=renames))


def _is_still_due(game: Game[AnyRules], old: VisibleStep, changes: Changes) -> bool:
    """Say whether the corrected game would ask the same seat for the same kind of step."""
    earlier = {each.index: text for each, text in changes.items() if each.index < old.index}
    if not earlier:
        return True
    before = game.at(old.index)
    with abbreviations():
        before.correct(earlier)
    due, step = before.pending, old.step
    if step.kind == "adjust":
        return isinstance(due, Decision)
    if step.source is None:
        return isinstance(due, Decision) and step.seat in due.seats
    return isinstance(due, Chance) and (due.source, due.seat) == (step.source, step.seat)


def _other_ways(access: Access, old: VisibleStep) -> str:
    """Name the ways besides `fix` that can still mend a step, if there are any."""
    history, ways = history_of(access.game), []
    if count := undos_back_to(history, access.standing, old.index):
        # The count would tell how many secret steps there are.
        undo = "`undo`" if access.hidden else f"`undo {count}`"
        ways.append(f"go back with {undo} and type the steps again")
    under_way = not isinstance(access.game.pending, Over) and history.state.secret_choice() is None
    may_adjust = access.standing.may(Right.OVERRULE) and history.rules.adjustments()
    if under_way and may_adjust and not history.notes[old.index].in_secret:
        ways.append("put the present position right with `adjust`")
    return alternatives(ways) if ways else ""


def _sentences(*texts: str) -> str:
    """Join texts with a full stop after each but the last, and leave out the empty ones."""
    *others, last = filter(None, texts)
    return " ".join([*(text if text.endswith((".", "?")) else f"{text}." for text in others), last])
