"""Which sheets of a workbook make up a card list: one for it all, or one for each deck."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from tabletop_aids.errors import quoted
from tabletop_aids.files.card_lists.columns import card_columns, setting_fields
from tabletop_aids.files.card_lists.decks import DeckNames
from tabletop_aids.files.card_lists.settings import written_settings
from tabletop_aids.files.csv.headers import Header, is_usable, required_header, sheet_headers
from tabletop_aids.files.csv.tables import Table, read_under
from tabletop_aids.files.nodes import Entry, Scalar
from tabletop_aids.files.sheets import Line, Workbook
from tabletop_aids.files.text import StrPath, warn_of
from tabletop_aids.kernel.names import join_words

SETTINGS_SHEET = re.compile(r"(?:game )?(?:settings?|set-? ?up|options|scenario)", re.IGNORECASE)


def card_tables(
    cls: Any, text: str, by: str, path: StrPath | None
) -> Iterator[tuple[Table, str | None]]:
    """Give each table of a file, with the name of its deck if its sheet is named after one."""
    strict = card_columns(cls, by)
    columns = [attrs.evolve(strict[0], required=False), *strict[1:]]
    best = required_header(text, strict, path)
    if not isinstance(text, Workbook):
        yield read_under(best, text, columns, path), None
        return
    # The row `name, Kursk` has one known header, and is no table of cards.
    tables = {h.sheet_name: h for h in sheet_headers(text, strict) if len(h.columns) > 1}
    headers = [
        tables.get(sheet.name) or Header(Line(0, []), frozenset(), list(sheet.lines), 0, "", sheet)
        for sheet in text.sheets
    ]
    settings = [each for each in headers if not each.columns and _holds_settings(cls, each)]
    written = (each for header in headers for each in written_settings(cls, header))
    names = DeckNames(cls, (Entry(Scalar(s.field.name), Scalar(s.text)) for s in written))
    decks = _deck_sheets(names, [h for h in sheet_headers(text, columns) if h not in settings])
    if is_usable(best, strict) and (len(decks) < 2 or best not in decks or _is_mixed(best, names)):
        decks = []
        own = {each.field.name for each in written_settings(cls, best)}
        settings = [
            h for h in settings if own.isdisjoint(s.field.name for s in written_settings(cls, h))
        ]
    chosen = decks or [best]
    read = [header.sheet_name for header in chosen + settings]
    for header in headers:
        name = str(header.sheet_name)
        looks_like_cards = header.columns and is_usable(header, ())
        if name in read:
            continue
        if looks_like_cards or names.could_be(name) or _holds_settings(cls, header):
            warn_of(header.problem("warning", _why_unread(header, names, chosen), None), path)
    unread = tuple(sheet.name for sheet in text.sheets if sheet.name not in read)
    for header in chosen:
        table = read_under(header._replace(unread=unread), text, columns, path)
        yield table, header.sheet_name if decks else None
    yield from ((Table(each, {}), None) for each in settings if each.sheet_name != read[0])


def _deck_sheets(names: DeckNames, headers: Sequence[Header]) -> list[Header]:
    """Choose a sheet for each deck that has one. Its proper name wins over one that it may take."""
    found: dict[str, Header] = {}
    for header in sorted(headers, key=lambda each: not names.find(str(each.sheet_name))):
        deck = names.could_be(str(header.sheet_name))
        if deck and len(names.decks) > 1:
            found.setdefault(deck.name, header)
    return [found[deck.name] for deck in names.decks if deck.name in found]


def _is_mixed(header: Header, names: DeckNames) -> bool:
    """Tell whether a sheet has a column that names several decks, as a whole list has."""
    lines = (
        [each for each in header.sheet.lines if each.number > header.last] if header.sheet else []
    )
    words = {(at, cell) for line in lines for at, cell in enumerate(line.cells) if cell}
    found = {(at, deck.name) for at, cell in words if (deck := names.could_be(cell))}
    return len({at for at, _ in found}) < len(found)


def _holds_settings(cls: Any, header: Header) -> bool:
    """A row that starts with `Name` is not enough, since it may head any list."""
    found = [each.field for each in written_settings(cls, header) if len(each.values) == 1]
    return bool(setting_fields(cls) and SETTINGS_SHEET.fullmatch(str(header.sheet_name))) or any(
        field.name not in ("name", "description") for field in found
    )


def _why_unread(header: Header, names: DeckNames, chosen: Sequence[Header]) -> str:
    read = join_words(quoted(each.sheet_name) for each in chosen)
    if not header.columns:
        return f"this sheet has no header of cards, and was ignored in favour of {read}"
    text = f"this sheet looks like cards, but the cards were read from {read}; "
    if len(names.decks) > 1 and not any(column.groups for column in header.columns):
        return f"{text}hide it, or name it after its deck: {names.choices()}"
    return f"{text}hide it, or choose it with --sheet (sheet= in Python)"
