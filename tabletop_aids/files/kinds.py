"""The kinds of file that a ruleset reads, and telling which kind a file is."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from tabletop_aids.errors import FileError, FileWarning, Problem, TabletopError
from tabletop_aids.files.card_lists.columns import card_columns
from tabletop_aids.files.csv.headers import Column, header_share, is_table
from tabletop_aids.files.nodes import MappingNode, is_spare, normalize_key
from tabletop_aids.files.sheets import Workbook
from tabletop_aids.files.text import StrPath, clean_text
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.yaml.parser import parse_leniently
from tabletop_aids.kernel.names import join_words, nearest

_MAX_KEYS_GUESSED = 20
_WORTH_MISSPELT = 0.75


@attrs.frozen
class FileKind:
    """A kind of file that users write.

    Attributes:
        name: What the commands call it, such as "berlin-cards".
        description: What such a file holds, for the commands' help.
        loads: Reads one from its text, and from its path if it has one.
        template: Gives the text of a shipped one to edit.
        shape: The type that its YAML is read into.
        option: The field of the rules that the loaded value sets.
        problems: Lists what is amiss in a value that could be read.
        columns: The headers of its CSV form, if they are not those of a card list of `shape`.
        examples: Gives the texts of the shipped files that can be asked for by name.
        likeness: Says from 0 to 1 how like this kind a text is, if it has neither keys nor headers.
        to_csv: Turns the text of such a file into CSV, if it has that form.
    """

    name: str
    description: str
    loads: Callable[[str, StrPath | None], object]
    template: Callable[[], str]
    shape: Any = None
    option: str | None = None
    problems: Callable[[Any], Sequence[Problem]] | None = None
    columns: Sequence[Column] = ()
    examples: Callable[[], Mapping[str, str]] = dict
    likeness: Callable[[str], float] | None = None
    to_csv: Callable[[str], str] | None = None


def recognise(kinds: Iterable[FileKind], text: str, path: StrPath | None = None) -> FileKind:
    """Tell which of `kinds` a file is, even if it has mistakes. This gives no warnings."""
    kinds = list(kinds)
    text = clean_text(text, path)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FileWarning)
        keys, broken = _top_keys(text, path)
        likeness = [(_likeness(kind, text, keys), kind) for kind in kinds]
        likeness.sort(key=lambda pair: -pair[0])
        for _, kind in likeness:
            if _reads(kind, text, path):
                return kind
    if likeness and likeness[0][0] >= 0.5:
        return likeness[0][1]
    message = (
        "cannot tell what kind of file this is; the known kinds are "
        f"{join_words(kind.name for kind in kinds)}"
    )
    if isinstance(text, Workbook):
        message = (
            "no sheet has the headers of a card list or a roster; "
            "`tabletop-aids template KIND --csv` gives a table to start from"
        )
    raise FileError([Problem("unknown-kind", message), *broken], path)


def _reads(kind: FileKind, text: str, path: StrPath | None) -> bool:
    try:
        kind.loads(text, path)
    except TabletopError:
        return False
    return True


def _top_keys(text: str, path: StrPath | None) -> tuple[set[str], Sequence[Problem]]:
    """Give the folded top-level keys, and what breaks the YAML if it is broken."""
    if isinstance(text, Workbook):
        return set(), ()
    try:
        node, _ = parse_leniently(text, path)
    except FileError as error:
        if error.problems[0].rule in ("too-deep", "too-many-nodes"):
            raise
        starts = (line.partition(":") for line in text.split("\n") if line[:1].isalpha())
        keys = {normalize_key(key) for key, colon, _ in starts if colon and not is_spare(key)}
        return keys, error.problems if keys else ()
    written = node.keys() if isinstance(node, MappingNode) else []
    return {normalize_key(key) for key in written if not is_spare(key)}, ()


def _likeness(kind: FileKind, text: str, keys: set[str]) -> float:
    """Give the share of the file's keys or headers that `kind` knows."""
    records = list(filter(introspection.is_record, introspection.members_of(kind.shape)))
    shares = [kind.likeness(text) if kind.likeness else 0.0]
    for columns in [kind.columns] if kind.columns else map(card_columns, records):
        if len(columns) > 1 and is_table(text, columns):
            shares.append(max(0.5, header_share(text, columns)))
    for record in records if keys else ():
        fields = introspection.fields_by_key(record)
        strange = sorted(keys.difference(fields))[:_MAX_KEYS_GUESSED]
        given = {fields[key].name for key in keys if key in fields}
        misspelt = {fields[near].name for key in strange for near in nearest(key, fields)[:1]}
        lacking = sum(f.required and f.name not in given for f in introspection.fields_of(record))
        share = (len(given) + _WORTH_MISSPELT * len(misspelt - given)) / len(keys)
        shares.append(share + 0.01 / (1 + lacking) if share else 0)  # what is lacking breaks ties
    return max(shares)
