"""Which deck a word means, as the name of a sheet, a section or a key, or in a cell.

A deck's field may have the metadata `named_by`, the setting that holds a name of the user's own for
it, and `known_as`, the names that it may take without that setting.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from tabletop_aids.errors import quoted
from tabletop_aids.files.card_lists.columns import pile_fields
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, normalize_key
from tabletop_aids.files.typed.introspection import Field
from tabletop_aids.kernel.names import join_words

_NOUN = re.compile(r"[ _-](?:deck|cards|side)$", re.IGNORECASE)


class DeckNames:
    """The names of the decks of `cls` in one file, whose `settings` may give them more."""

    def __init__(self, cls: Any, settings: Iterable[Entry] = ()) -> None:
        self.decks = pile_fields(cls)
        self.known = {normalize_key(n): d for d in self.decks for n in (*d.aliases, d.name)}
        self.nameless = [deck for deck in self.decks if "named_by" in deck.metadata]
        self.offered = {normalize_key(n): d for d in self.nameless for n in d.metadata["known_as"]}
        self.taken: list[Entry] = []
        given = MappingNode(tuple(settings))
        for deck in list(self.nameless):
            if isinstance(name := given.get(deck.metadata["named_by"]), Scalar) and name.text:
                self.known.setdefault(normalize_key(name.text), deck)
                self.nameless.remove(deck)

    def find(self, word: str) -> Field | None:
        """Give the deck that has this name already."""
        return self.known.get(normalize_key(word)) or self.known.get(normalize_key(_bare(word)))

    def could_be(self, word: str) -> Field | None:
        """Give the deck that has this name, or may take it."""
        deck = self.offered.get(normalize_key(_bare(word)))
        return self.find(word) or (deck if deck in self.nameless else None)

    def take(self, word: str) -> Field | None:
        """Do as `could_be` does. A deck that takes the name gets its setting in `taken`."""
        if (deck := self.could_be(word)) and not self.find(word):
            self.known[normalize_key(_bare(word))] = deck
            self.nameless.remove(deck)
            self.taken.append(Entry(Scalar(deck.metadata["named_by"]), Scalar(_bare(word))))
        return deck

    def choices(self) -> str:
        """List the names for a message."""
        names = join_words((quoted(deck.name) for deck in self.decks), "or")
        if keys := [quoted(deck.metadata["named_by"]) for deck in self.nameless]:
            return f"{names} (or a name that you give in the setting {join_words(keys, 'or')})"
        return names


def with_proper_keys(cls: Any, node: Node) -> Node:
    """Put the decks' proper names in place of the user's own, at the top of a YAML file."""
    if not isinstance(node, MappingNode):
        return node
    names = DeckNames(cls, node.entries)

    def entries() -> Iterator[Entry]:
        for entry in node.entries:
            if isinstance(entry.key, Scalar) and (deck := names.take(entry.key.text)):
                entry = entry._replace(key=Scalar(deck.name, entry.key.line))
            yield entry

    return MappingNode((*entries(), *names.taken), node.line)


def _bare(word: str) -> str:
    return _NOUN.sub("", word.strip())
