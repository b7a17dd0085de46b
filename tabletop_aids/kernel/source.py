"""What a ruleset declares about each of its decks and dice."""

from collections.abc import Mapping
from typing import Literal, Self, TypeAlias, get_args

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.names import join_words

SourceKind: TypeAlias = Literal["deck", "die", "toss", "table"]


class Source(str):
    """A source of chance, to list in `Rules.sources`. It is a string that equals its name.

    Args:
        name: The name that a `Chance` gives as its source.
        kind: `"deck"`, `"die"`, `"toss"` for a choice of a seat, or `"table"` for a fact that only
            a real table can tell, such as a distance. With `None` the prompts are neutral, as they
            are for a plain name.
        cards: The option that holds a deck's cards, as a dotted path such as `"cards.cargo"`. It is
            a list of cards with a field `copies`, or a mapping of names to copies.
        question: The prompt, in place of the usual one. `{reason}` in it stands for the `Chance`'s
            reason.
        label: How a menu words each outcome, such as `"up to {}"`. The state must read that too.
        targets: For each outcome of a table source, the part on the screen that it is about.
            Tapping that part offers the outcome.

    Raises:
        OptionError: If the name is not text, or the kind is unknown.

    Examples:
        >>> import tabletop_aids as ta
        >>> morale = ta.Source("morale", "die")
        >>> morale == "morale", morale.kind
        (True, 'die')
    """

    name: str
    kind: SourceKind | None
    cards: str | None
    question: str | None
    label: str
    targets: Mapping[str, str]

    def __new__(
        cls,
        name: str,
        kind: SourceKind | None = None,
        *,
        cards: str | None = None,
        question: str | None = None,
        label: str = "{}",
        targets: Mapping[str, str] | None = None,
    ) -> Self:
        if not isinstance(name, str):
            raise OptionError(f"a source's name must be text, not {quoted(name)}")
        if kind not in (None, *get_args(SourceKind)):
            kinds = join_words(map(quoted, get_args(SourceKind)), "or")
            raise OptionError(f"the kind of {quoted(name)} must be {kinds}, not {quoted(kind)}")
        for key, text in (("cards", cards), ("question", question), ("label", label)):
            if not isinstance(text, str | None):
                raise OptionError(f"`{key}` of {quoted(name)} must be text, not {quoted(text)}")
        source = super().__new__(cls, name)
        source.name, source.kind, source.cards = str(name), kind, cards
        source.question, source.label, source.targets = question, label, dict(targets or {})
        return source
