"""Answering the words that follow `aid`: a list of the aids, help on one, or its result."""

from collections.abc import Callable, Sequence

from tabletop_aids.aids.aid import Aid, AidResult, aids_of, find_aid, parameters, with_view
from tabletop_aids.aids.parameters import FileText, Parameter
from tabletop_aids.aids.words import read_words, split_line
from tabletop_aids.display import Block, Panel, Table, Text, to_text
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.values import View

HELP_WORDS = ("help", "--help", "-h", "?")
_MAX_CHOICES_SHOWN = 24

Opener = Callable[[str], FileText]


def _no_file(_: str) -> FileText:
    raise OptionError("a file cannot be opened from here")


def reply_to_line(rules: AnyRules, line: str, view: View, open_file: Opener = _no_file) -> str:
    """Answer what follows `aid` in a game. `view` is a spectator's, so no secret is used."""
    return reply(rules, split_line(line), "aid", open_file, view)


def reply(
    rules: AnyRules, words: Sequence[str], command: str, open_file: Opener, view: View | None = None
) -> str:
    """Answer the words that were typed after `command`."""
    if words and words[0] in HELP_WORDS:
        words = [words[1], "help"] if words[1:] else []
    if not words:
        return listing(rules, command)
    aid = find_aid(rules, words[0])
    if wants_help(words[1:]):
        return _help(aid, command)
    return str(answer(aid, words[1:], command, open_file, view))


def wants_help(words: Sequence[str]) -> bool:
    """Say whether the words after an aid's name ask what it does."""
    return "--help" in words or (len(words) == 1 and words[0] in HELP_WORDS)


def answer(
    aid: Aid, words: Sequence[str], command: str, open_file: Opener, view: View | None = None
) -> AidResult:
    """Run an aid on typed words."""
    try:
        params = {
            parameter.name: open_file(str(value)) if parameter.is_file else value
            for parameter, value in read_words(aid, words).items()
        }
        return aid.run(params if view is None else with_view(aid, view, params))
    except OptionError as error:
        advice = f"Usage: {_usage(aid, command)}\n`{command} {aid.name} help` explains it."
        raise OptionError(f"{error}\n{advice}") from None


def listing(rules: AnyRules, command: str) -> str:
    if not (aids := aids_of(rules)):
        return f"{rules.name} has no aids."
    table = Table(("Aid", "What it does"), tuple((aid.name, aid.summary) for aid in aids))
    advice = Text(f"`{command} NAME help` explains one.", "muted")
    return to_text(Panel(f"Aids for {rules.name}", (table, advice)))


def _usage(aid: Aid, command: str) -> str:
    words = [command, aid.name]
    for each in parameters(aid):
        if each.positional or each.required:
            word = each.name.upper() if each.positional else f"{each.name}=VALUE"
            word += "..." * each.takes_several
            words.append(word if each.required else f"[{word}]")
    if any(not (each.positional or each.required) for each in parameters(aid)):
        words.append("[NAME=VALUE ...]")
    return " ".join(words)


def _help(aid: Aid, command: str) -> str:
    blocks: list[Block] = [Text(aid.summary)] if aid.summary else []
    declared = parameters(aid)
    if rows := tuple((each.name, _explained(each, declared)) for each in declared):
        blocks.append(Table(("Name", "Meaning"), rows))
        blocks.append(Text("Any value can be given as NAME=VALUE, or as --NAME VALUE.", "muted"))
    example = f"\nExample: {command} {aid.name} {aid.example}" if aid.example else ""
    return f"Usage: {_usage(aid, command)}{example}\n\n{to_text(Panel('', tuple(blocks)))}"


def _explained(parameter: Parameter, declared: Sequence[Parameter]) -> str:
    first_alike = next(each for each in declared if each.choices == parameter.choices)
    sentences = [parameter.description]
    if parameter.is_file:
        sentences.append("Give the name of a file.")
    elif parameter.type is bool:
        sentences.append("Type its name to turn it on.")
    elif parameter.choices and first_alike is not parameter:
        sentences.append(f"It takes the same names as {first_alike.name}.")
    elif 0 < len(parameter.choices) <= _MAX_CHOICES_SHOWN:
        sentences.append(f"Names: {join_words(parameter.choices, 'or')}.")
    if type(parameter.default) in (int, float, str):
        sentences.append(f"The default is {parameter.default}.")
    return " ".join(filter(None, sentences))
