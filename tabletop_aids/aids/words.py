"""An aid's parameters as people type them: values in order, `name=value` or `--name value`."""

import itertools
import re
import shlex
from collections.abc import Iterator, Sequence

from tabletop_aids.aids.aid import Aid, parameters_by_key, unknown_parameter
from tabletop_aids.aids.parameters import Parameter
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.typed import introspection

_MAX_WORDS_IN_NAME = 6
_FILE_ENDING = re.compile(r"\.[A-Za-z]{2,4}$")


def split_line(line: str) -> list[str]:
    """Split a line into words. Quotes group words, and a backslash is an ordinary character."""
    for quotes in ("\"'", '"'):  # a lone single quote is an apostrophe
        lexer = shlex.shlex(line, posix=True)
        lexer.whitespace_split, lexer.commenters, lexer.escape, lexer.quotes = True, "", "", quotes
        try:
            return list(lexer)
        except ValueError:
            continue
    raise OptionError("a quotation mark is opened and never closed")


def read_words(aid: Aid, words: Sequence[str]) -> dict[Parameter, object]:
    """Give the plain data that some words hold for each parameter. A file stays its name."""
    known = parameters_by_key(aid)
    names = {normalize_key(name) for each in known.values() for name in each.choices}
    names |= {key for key, each in known.items() if each.type is bool}
    named, bare = _take_named(aid, known, list(_join_names(words, names)))
    found = named | _place_in_order(aid, [p for p in known.values() if p.positional], named, bare)
    return {parameter: plain_value(parameter, given) for parameter, given in found.items()}


def _join_names(words: Sequence[str], names: set[str]) -> Iterator[str]:
    """Join the words that spell one of `names`, so that "heavy weapon" needs no quotes."""
    start = 0
    while start < len(words):
        ends = range(min(start + _MAX_WORDS_IN_NAME, len(words)), start + 1, -1)
        end = next((end for end in ends if _spells_names(words[start:end], names)), start + 1)
        yield " ".join(words[start:end])
        start = end


def _spells_names(words: Sequence[str], names: set[str]) -> bool:
    joined = (part for part in re.split("[=,]", " ".join(words)) if " " in part)
    return all(part == part.strip() and normalize_key(part) in names for part in joined)


def _take_named(
    aid: Aid, known: dict[str, Parameter], words: Sequence[str]
) -> tuple[dict[Parameter, list[str]], list[str]]:
    """Separate the values that follow a parameter's name from those that stand alone."""
    named: dict[Parameter, list[str]] = {}
    bare: list[str] = []
    current = None
    for word in words:
        key, equals, value = word.removeprefix("--").partition("=")
        parameter = known.get(normalize_key(key))
        flag = word.startswith("--")
        if parameter is None and flag:
            raise unknown_parameter(aid, key)
        if parameter is not None and (flag or equals or parameter.type is bool):
            if parameter in named and not parameter.takes_several:
                raise OptionError(f"{parameter.name} is given twice")
            current = parameter
            named.setdefault(parameter, []).extend([value] if value else [])
        elif current is not None and _continues(current, named[current], word):
            named[current].append(word)
        else:
            current = None
            bare.append(word)
    for parameter, values in named.items():
        if not values and parameter.type is not bool:
            raise OptionError(f"{parameter.name} needs a value after it")
    return {parameter: values or ["true"] for parameter, values in named.items()}, bare


def _continues(parameter: Parameter, values: list[str], word: str) -> bool:
    """Say whether a word belongs to the parameter that was named just before it."""
    if parameter.takes_several:
        return True
    return not values and (parameter.type is not bool or _suits(parameter, word))


def _place_in_order(
    aid: Aid, positional: list[Parameter], named: dict[Parameter, list[str]], words: list[str]
) -> dict[Parameter, list[str]]:
    """Give each word to the next parameter that has no value yet.

    A list or a mapping keeps taking words until one suits the parameter after it. A file's name
    may come early, since people often give the file first.
    """
    following = dict(itertools.pairwise(positional))
    waiting = [parameter for parameter in positional if parameter not in named]
    placed: dict[Parameter, list[str]] = {}
    for word in words:
        if waiting and waiting[0] in placed:
            after = following.get(waiting[0])
            if not waiting[0].takes_several or (after and after in waiting and _suits(after, word)):
                del waiting[0]
        file = next((parameter for parameter in waiting if parameter.is_file), None)
        key, equals, _ = word.partition("=")
        if file and _FILE_ENDING.search(key) and not _suits(waiting[0], word):
            waiting.remove(file)
            placed[file] = [word]
            continue
        if equals and "/" not in key:  # a pair for a list or a mapping, or else a misspelt name
            waiting = list(itertools.dropwhile(lambda each: not each.takes_several, waiting))
            if not waiting:
                raise unknown_parameter(aid, key)
        if not waiting:
            raise OptionError(
                f"{aid.name} cannot tell what {quoted(word)} is for; write further values as "
                "NAME=VALUE, and put quotes around a value of several words"
            )
        placed.setdefault(waiting[0], []).append(word)
    return placed


def _suits(parameter: Parameter, word: str) -> bool:
    try:
        return parameter.accepts(plain_value(parameter, [word]))
    except OptionError:
        return False


def plain_value(parameter: Parameter, words: list[str], *, joined: bool = False) -> object:
    """Give the plain data of a parameter. If `joined`, a list's usual names need no quotes."""
    if not parameter.takes_several:
        return words[0]
    if joined:
        words = list(_join_names(words, set(map(normalize_key, parameter.choices))))
    # A value with a notation of its own, such as the square 2,0, keeps its commas.
    if hasattr(introspection.item_of(parameter.type), "from_text"):
        return words
    items = [item.strip() for word in words for item in word.split(",") if item.strip()]
    if not introspection.is_mapping(parameter.type):
        return items
    for item in items:
        if "=" not in item:
            raise OptionError(f"write each of {parameter.name} as NAME=VALUE, not {quoted(item)}")
    return [[part.strip() for part in item.rsplit("=", 1)] for item in items]
