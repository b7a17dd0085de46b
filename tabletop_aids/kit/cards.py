"""Cards and lists of them, as they are read from YAML or a spreadsheet."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Self

import attrs

from tabletop_aids import files
from tabletop_aids.display import CardFace
from tabletop_aids.files.card_lists.columns import list_fields
from tabletop_aids.files.typed.named_lists import check_named_lists
from tabletop_aids.kernel import values
from tabletop_aids.kernel.validators import MAX_COPIES, Whole, is_name


@attrs.frozen
class Card(values.Card):
    """A card. Subclass it as a frozen attrs class, with a field for each column of your file.

    Attributes:
        name: What the card is called, in moves and on its face.
        copies: How many of it the deck holds.
    """

    name: str = attrs.field(validator=is_name)
    copies: int = attrs.field(default=1, kw_only=True, validator=Whole(1, MAX_COPIES))

    def face(self) -> CardFace:
        """Describe what is printed on the card: by default, its name and a line for each field."""
        lines = tuple(
            (name.replace("_", " ").capitalize(), values.plain_text(value))
            for name, value in values.fields_of(self)
            if name not in ("name", "copies") and value not in (None, "", ())
        )
        return CardFace(self.name, lines=lines)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # frozen, so the copies of a state can share it


class CardList:
    """The cards of a game. Subclass it as a frozen attrs class, with a tuple for each deck.

    It refuses a name that is used twice. If the cards come from a file, the error gives the line.

    Examples:
        >>> from pathlib import Path
        >>> import attrs
        >>> from tabletop_aids import kit
        >>> @attrs.frozen
        ... class Cargo(kit.Card):
        ...     weight: int
        >>> @attrs.frozen
        ... class Cards(kit.CardList):
        ...     cargo: tuple[Cargo, ...]
        >>> _ = Path("cargo.yaml").write_text("cargo: [{name: Goat, weight: 3, copies: 5}]")
        >>> Cards.load("cargo.yaml").cargo
        (Cargo(name='Goat', copies=5, weight=3),)
    """

    __slots__ = ()

    def __attrs_post_init__(self) -> None:
        check_named_lists(self, *(deck.name for deck in list_fields(type(self))))

    @classmethod
    def load(cls, path: files.StrPath, *, sheet: str | list[str] | None = None) -> Self:
        """Read the cards from a file.

        Args:
            path: A YAML file, a CSV file or a workbook. In a table each row is a card, and if there
                are several decks, a column `deck` or a sheet's name says which one the card is in.
            sheet: The name of the only sheet to read in a workbook, or a list of such names.

        Raises:
            FileError: With every problem in the file, each on its line.
        """
        return files.load_card_list(cls, path, sheet)

    def names(self) -> tuple[str, ...]:
        """Give the name of each card once."""
        return tuple([card.name for card in self._cards()])

    def faces(self) -> list[CardFace]:
        """Give a face for every copy of every card, which is what `card_faces` prints."""
        return [card.face() for card in self._cards() for _ in range(card.copies)]

    def _cards(self) -> list[Card]:
        return [card for deck in list_fields(type(self)) for card in getattr(self, deck.name)]


class CardFile(files.FileKind):
    """A card list as a kind of file. Return it from your rules' `file_kinds` method.

    The commands then take the list with `--file`, as YAML, CSV or a workbook.

    Args:
        cards: The class that the file is read into.
        template: A YAML file that users can start from, or a function that gives its text.
        name: What the commands call this kind of file, such as "raft-cards".
        description: What the file holds, for the commands' help.
        option: The field of the rules that the file sets.
    """

    __slots__ = ()

    def __init__(
        self,
        cards: type[object],
        template: Path | Callable[[], str],
        *,
        name: str,
        description: str = "a list of cards",
        option: str = "cards",
    ) -> None:
        if not callable(template):
            template = functools.partial(files.read_text, template)
        super().__init__(
            name=name,
            description=description,
            loads=functools.partial(files.loads_card_list, cards),
            template=template,
            shape=cards,
            to_csv=functools.partial(files.card_list_as_csv, cards),
            option=option,
        )
