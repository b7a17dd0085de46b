"""The columns of a table of cards, worked out from the fields of the card classes.

A field's metadata may hold `headers`, which are further headers for it in a table, and `times`,
which lets its number be written as in `x3`.
"""

from typing import Any

from tabletop_aids.files.csv.headers import Column
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.introspection import Field

COPIES = "copies"

_USUAL_HEADERS = {COPIES: ("qty", "quantity", "count"), "name": ("card", "card name", "title")}


def card_columns(cls: Any, by: str = "deck") -> list[Column]:
    """Give the columns of a table of the cards in `cls`. The column `by` names each card's list."""
    piles = pile_fields(cls)
    cards = [card for pile in piles for card in card_classes(pile)]
    columns = []
    for name, fields in card_fields(cls).items():
        headers = (header for field in fields for header in field.metadata.get("headers", ()))
        column = Column(
            name,
            aliases=tuple(dict.fromkeys(alias for field in fields for alias in field.aliases)),
            required=sum(field.required for field in fields) == len(cards),
            fallbacks=tuple(dict.fromkeys((*_USUAL_HEADERS.get(name, ()), *headers))),
            spreads=all(introspection.is_collection(field.type) for field in fields),
            remark=all(field.attribute and field.attribute.default == "" for field in fields),
            # As a number of copies, a dash may also mean none, so the reader warns of it.
            dash_is_blank=name != COPIES and not all(f.required and f.type is str for f in fields),
        )
        columns.append(column)
    taken = {by, *(column.name for column in columns)}
    aliases = tuple(name for name in ("deck", "side") if name not in taken)
    return [Column(by, aliases, required=len(list_fields(cls)) > 1, groups=True), *columns]


def card_fields(cls: Any) -> dict[str, list[Field]]:
    """Give the fields of all the card classes in `cls`, by name."""
    found: dict[str, list[Field]] = {}
    for card in (card for pile in pile_fields(cls) for card in card_classes(pile)):
        for field in introspection.fields_of(card):
            found.setdefault(field.name, []).append(field)
    return found


def card_classes(field: Field) -> list[Any]:
    is_list = introspection.is_collection(field.type)
    item = introspection.item_of(field.type) if is_list else field.type
    return [member for member in introspection.members_of(item) if introspection.is_record(member)]


def pile_fields(cls: Any) -> list[Field]:
    """Give the fields that rows fill: lists of cards, and single cards."""
    fields = introspection.fields_of(cls)
    return [each for each in fields if card_classes(each) and not hasattr(each.type, "from_text")]


def list_fields(cls: Any) -> list[Field]:
    return [field for field in pile_fields(cls) if introspection.is_collection(field.type)]


def setting_fields(cls: Any) -> list[Field]:
    """Give the fields that stand above a table's header."""
    piles = pile_fields(cls)
    return [field for field in introspection.fields_of(cls) if field not in piles]
