"""The words that the terminal obeys besides moves. To add one, add a row to `COMMANDS`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabletop_aids.adapters.table import fixes, overrides, taking_back
from tabletop_aids.adapters.table.card_count import card_count, counts_cards
from tabletop_aids.adapters.table.prompts import hint_caveat
from tabletop_aids.adapters.table.visible_steps import (
    VisibleStep,
    by_turn,
    steps_only_in,
    visible_steps,
)
from tabletop_aids.analysis.bots.search import hint
from tabletop_aids.cli.aid import reply_at_prompt
from tabletop_aids.cli.autosave import Autosave
from tabletop_aids.cli.common import say
from tabletop_aids.cli.screen import Screen
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.files import read_text, whole_number
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.play.game import Game, history_of

_HOW_TO_TYPE = """\
Type a number from the list, or any legal move. With real cards or dice, type what came up.
You can shorten a name to its start or to one of its words, and Tab completes it.
To put several moves, numbers or cards on one line, separate them with semicolons."""
_MAX_STEPS_REPORTED = 20


class Context(NamedTuple):
    """What a command works on. `reader` is the seat whose secrets it may print, if any."""

    game: Game[AnyRules]
    screen: Screen
    autosave: Autosave
    reader: str | None


class Command(NamedTuple):
    """A word of the prompt.

    Attributes:
        usage: The word and its arguments, for `help`.
        purpose: What it does, for `help`.
        run: Carries it out, given the rest of the line.
        while_passing: Whether it works while the keyboard is being passed, as it shows no secret.
        suits: Says whether a ruleset has this command.
    """

    usage: str
    purpose: str
    run: Callable[[Context, str], None]
    while_passing: bool = False
    suits: Callable[[AnyRules], bool] = lambda _: True


def commands_for(rules: AnyRules) -> dict[str, Command]:
    """Give a ruleset's commands by their word."""
    return {command.usage.split()[0]: command for command in COMMANDS if command.suits(rules)}


def _help(context: Context, _: str) -> None:
    say(_HOW_TO_TYPE)
    commands = commands_for(context.game.rules).values()
    width = max(len(command.usage) for command in commands)
    for command in commands:
        say(f"  {command.usage:<{width}}  {command.purpose}")


def _look(context: Context, _: str) -> None:
    context.screen.look()


def _hint(context: Context, _: str) -> None:
    if (seat := context.screen.actor) in context.game.unseen:
        raise IllegalAction("unseen", f"there is no hint for {seat}, because that seat is unseen")
    say(hint(context.game, seat=seat))
    if caveat := hint_caveat(context.game.rules):
        say(caveat)


def _card_count(context: Context, _: str) -> None:
    context.screen.show(card_count(context.game, context.reader))


def _aid(context: Context, line: str) -> None:
    say(reply_at_prompt(context.game.rules, context.game.view(), line))


def _history(context: Context, count: str) -> None:
    steps = visible_steps(history_of(context.game), context.reader)
    if count:
        steps = steps[-_count(count, "steps to list, as in history 20") :]
    for title, group in by_turn(history_of(context.game), steps):
        say(title)
        for step in group:
            say(f"{step.number:>5}  {step}")
    if not steps:
        say("Nothing has happened yet that you can see.")


def _fix(context: Context, line: str) -> None:
    before = context.game.log
    for old, text in fixes.fix(context.screen.seated, context.reader, fixes.read_fixes(line)):
        change = f"from {quoted(old.step.text)} to {quoted(text)}"
        context.screen.reply(f"Changed step {old.number} {change}.")
    context.screen.past_changed(before, retell=False)


def _undo(context: Context, count: str) -> None:
    times = _count(count or "1", "moves to take back, as in undo 2")
    before = taking_back.undo(context.screen.seated, context.screen.viewer, times)
    steps = steps_only_in(before, history_of(context.game), context.reader)
    _report(context.screen, f"Took back {pluralize(times, 'move')}", steps)
    context.screen.past_changed(before.log)


def _redo(context: Context, rest: str) -> None:
    if rest:
        raise OptionError("type redo by itself: it restores all that the last undo took back")
    before = context.game.log
    steps = taking_back.redo(context.screen.seated, context.reader)
    _report(context.screen, "Restored what was taken back", steps)
    context.screen.past_changed(before)


def _adjust(context: Context, text: str) -> None:
    if text:
        adjusted = overrides.adjust(context.screen.seated, context.reader, text)
        context.screen.reply(f"Adjusted: {adjusted}.")
        context.screen.forget_table()
    elif forms := context.game.rules.adjustments():
        say("Record what happened on the table outside the rules, in one of these ways:")
        for form in forms:
            say(f"  adjust {form}")
    else:
        say("These rules have no adjustments.")


def _concede(context: Context, name: str) -> None:
    seat = overrides.concede(context.screen.seated, context.reader, name)
    context.screen.reply(f"{seat} concedes.")


def _end(context: Context, result: str) -> None:
    overrides.end(context.screen.seated, result)


def _submit(context: Context, path: str) -> None:
    game = context.game
    if not path:
        raise OptionError("name a file, as in: submit forms.yaml")
    history = history_of(game)
    seat = history.acting(context.screen.actor)
    # Only the reader of the file gets this view, so it may be that of an unseen seat.
    game.play(*game.rules.moves_in(read_text(path), path, history.state.view(seat)), seat=seat)


def _save(context: Context, path: str) -> None:
    context.autosave.save_as(path)
    say(f"Saved in {context.autosave.path}.")


def _quit(context: Context, _: str) -> None:
    raise EOFError


def _count(text: str, what: str) -> int:
    count = whole_number(text)
    if count is None or count < 1:
        raise OptionError(f"say how many {what}, not {quoted(text)}")
    return count


def _report(screen: Screen, what: str, steps: Sequence[VisibleStep]) -> None:
    screen.reply(f"{what}:" if steps else f"{what}.")
    for step in steps[:_MAX_STEPS_REPORTED]:
        screen.reply(f"{step.number:>5}  {step}")
    if len(steps) > _MAX_STEPS_REPORTED:
        screen.reply(f"       and {len(steps) - _MAX_STEPS_REPORTED} more")


COMMANDS = (
    Command("help", "show this list", _help, while_passing=True),
    Command("look", "show the whole table and the list of moves again", _look),
    Command("hint", "estimate how well each move does", _hint),
    Command(
        "count",
        "list the cards that the other hand must hold, by counting",
        _card_count,
        suits=counts_cards,
    ),
    Command(
        "aid [NAME ...]",
        "use a calculator, or list them",
        _aid,
        suits=lambda rules: bool(rules.aids()),
    ),
    Command("history [N]", "list the steps so far with their numbers, or the last N", _history),
    Command("fix N TEXT", "change step N to TEXT; separate several with semicolons", _fix),
    Command(
        "undo [N]", "take back the last move or entry, or the last N", _undo, while_passing=True
    ),
    Command("redo", "restore what the last undo took back", _redo, while_passing=True),
    Command("adjust [TEXT]", "record something outside the rules, or list what you can", _adjust),
    Command("concede [SEAT]", "give up the game", _concede),
    Command("end RESULT", "end the game early: name the winner, or type end draw", _end),
    Command(
        "submit FILE",
        "hand in your forms from a file",
        _submit,
        suits=lambda rules: rules.takes_move_files,
    ),
    Command("save [FILE]", "save the game now, and after every move", _save, while_passing=True),
    Command("quit", "leave the game", _quit, while_passing=True),
)
