"""Where a card list stands: in one sheet or one for each deck, with settings above the header."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from tabletop_aids.errors import quoted
from tabletop_aids.files.card_lists.columns import card_columns, setting_fields
from tabletop_aids.files.card_lists.decks import DeckNames
from tabletop_aids.files.csv.headers import Header, is_usable, required_header, sheet_headers
from tabletop_aids.files.csv.tables import Table, read_under
from tabletop_aids.files.csv.text import DASHES, unguarded
from tabletop_aids.files.nodes import Entry, Scalar, normalize_key
from tabletop_aids.files.sheets import Line, Workbook
from tabletop_aids.files.text import StrPath
from tabletop_aids.files.typed.introspection import Field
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
    written = (each for header in headers for each in _settings(cls, header))
    names = DeckNames(cls, (Entry(Scalar(key), Scalar(",".join(v))) for key, v in written))
    decks = _deck_sheets(names, [h for h in sheet_headers(text, columns) if h not in settings])
    if is_usable(best, strict) and (len(decks) < 2 or best not in decks or _is_mixed(best, names)):
        decks = []
        own = dict(_settings(cls, best)).keys()
        settings = [each for each in settings if own.isdisjoint(dict(_settings(cls, each)))]
    chosen = decks or [best]
    read = [header.sheet_name for header in chosen + settings]
    for header in headers:
        name = str(header.sheet_name)
        looks_like_cards = header.columns and is_usable(header, ())
        if name in read:
            continue
        if looks_like_cards or names.could_be(name) or _holds_settings(cls, header):
            header.warn(_why_unread(header, names, chosen), None, path)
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
    lines = header.lines_below()
    words = {(at, cell) for line in lines for at, cell in enumerate(line.cells) if cell}
    found = {(at, deck.name) for at, cell in words if (deck := names.could_be(cell))}
    return len({at for at, _ in found}) < len(found)


def _holds_settings(cls: Any, header: Header) -> bool:
    """A row that starts with `Name` is not enough, since it may head any list."""
    if setting_fields(cls) and SETTINGS_SHEET.fullmatch(str(header.sheet_name)):
        return True
    found = {name for name, values in _settings(cls, header) if len(values) == 1}
    return bool(found - {"name", "description"})


def _why_unread(header: Header, names: DeckNames, chosen: Sequence[Header]) -> str:
    read = join_words(quoted(each.sheet_name) for each in chosen)
    if not header.columns:
        return f"this sheet has no header of cards, and was ignored in favour of {read}"
    text = f"this sheet looks like cards, but the cards were read from {read}; "
    if len(names.decks) > 1 and not any(column.groups for column in header.columns):
        return f"{text}hide it, or name it after its deck: {names.choices()}"
    return f"{text}hide it, or choose it with --sheet (sheet= in Python)"


def _settings(cls: Any, header: Header) -> list[tuple[str, list[str]]]:
    """Give the name and the values of each setting above a header that has a value."""
    rows = rows_above(cls, header)
    return [(field.name, [*values.values()]) for field, _, _, values in rows if field and values]


def rows_above(cls: Any, header: Header) -> Iterator[tuple[Field | None, int, str, dict[int, str]]]:
    """Split each row into its setting, if it names one, its line, its key and its values."""
    rows = []
    for line, written in header.above:
        cells = {
            at: unguarded(cell) for at, cell in enumerate(written) if cell not in ("", *DASHES)
        }
        first = min(cells, default=0)
        key, _, rest = cells.pop(first, "").partition(":")
        values = {first: rest.strip()} if rest.strip() else {}
        rows.append((line, key, values | cells))
    keys = {normalize_key(key) for _, key, _ in rows}
    fields: dict[str, Field] = {}
    for field in setting_fields(cls):
        # A word such as `title` stands for the key `name` only where that is lacking.
        spare = () if normalize_key(field.name) in keys else field.metadata.get("headers", ())
        fields |= {normalize_key(name): field for name in (*spare, *field.aliases, field.name)}
    return ((fields.get(normalize_key(key)), line, key, values) for line, key, values in rows)
