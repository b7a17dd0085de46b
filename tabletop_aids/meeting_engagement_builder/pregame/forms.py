"""One side's secret forms as a whole: filled in, written to a file, and read from one."""

import functools
import re
from collections.abc import Mapping

import attrs

from tabletop_aids import files
from tabletop_aids.display import Panel, Printed, Table
from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.typed.reader import file_error
from tabletop_aids.kernel.validators import is_a
from tabletop_aids.meeting_engagement_builder import actions as moves
from tabletop_aids.meeting_engagement_builder.army import roster_files
from tabletop_aids.meeting_engagement_builder.army.roster import FREE_BASES, Roster
from tabletop_aids.meeting_engagement_builder.army.units import Prices, units_by_nation
from tabletop_aids.meeting_engagement_builder.pregame.drafts import Operations, ranked
from tabletop_aids.meeting_engagement_builder.scenario import Nation, shipped_text
from tabletop_aids.rosters.check import HoldsArmy

# In this order, an army that is legal in the end is legal after every step.
_BUYING_ORDER = ("base", "crew", "figure", "vehicle", "specialty")
_HAS_CHOICES = re.compile(rf"""(?im)^[^#\n]*\b(?:{"|".join(roster_files.PREGAME_KEYS)})["']? *:""")


@attrs.frozen
class Form(Printed, HoldsArmy):
    """Everything that one side writes in secret before the battle.

    Attributes:
        roster: The army, which also says whose forms these are.
        decks: All six Strategy decks, the highest priority first. You may also give a mapping from
            each deck to its priority, where 6 is the highest.
        operations: The Operations cards to remove, want and give.

    Raises:
        NotationError: There is no deck of that name.
        OptionError: A deck is left out, or a deck or a priority is used twice.
    """

    roster: Roster = attrs.field(validator=is_a(Roster))
    decks: tuple[str, ...] = attrs.field(converter=ranked)
    operations: Operations = attrs.field(validator=is_a(Operations))

    def actions(self) -> tuple[moves.Action, ...]:
        """Give the moves that fill in these forms and hand them in."""
        units, cards = self.roster.units, self.operations
        on_sale = units_by_nation(self.roster.prices)[self.roster.nation]
        names = sorted(units, key=lambda name: _BUYING_ORDER.index(on_sale[name].kind))
        return (
            *(moves.Add(name, units[name]) for name in names),
            *map(moves.Rank, self.decks),
            *map(moves.Remove, cards.remove),
            *map(moves.Want, cards.want),
            *map(moves.Give, cards.give),
            moves.Done(),
        )

    def dumps(self) -> str:
        """Write the forms as YAML."""
        pregame = {"decks": self.decks, **attrs.asdict(self.operations)}
        return self.roster.dumps() + files.dump_yaml(pregame)

    def save(self, path: files.StrPath) -> None:
        """Write the forms to a YAML file that `load_form` can read.

        Args:
            path: Where to write. Any file of that name is replaced.

        Raises:
            FileError: The file cannot be written.
        """
        files.write_text(path, self.dumps())

    def panel(self) -> Panel:
        """Describe the forms as they are filled in."""
        roster, cards = self.roster.panel(), self.operations
        choices = (("Remove", cards.remove), ("Want", cards.want), ("Give away", cards.give))
        wishes = tuple((choice, card) for choice, named in choices for card in named)
        ranks = tuple((str(len(self.decks) - at), deck) for at, deck in enumerate(self.decks))
        blocks = (
            *roster.blocks,
            Table(("Choice", "Card"), wishes, "Operations cards"),
            Table(("Priority", "Deck"), ranks, "Strategy decks"),
        )
        return Panel(f"{self.roster.nation.title()} forms", blocks, roster.subtitle)


@attrs.frozen(kw_only=True)
class _Pregame(Operations):
    decks: tuple[str, ...] | Mapping[str, int] = attrs.field(converter=ranked)


@attrs.frozen(kw_only=True)
class FormFile:
    """One side's secret forms for Meeting Engagement."""

    nation: Nation | None = None
    units: Mapping[str, int]
    decks: tuple[str, ...] | Mapping[str, int]
    remove: tuple[str | int, ...]
    want: tuple[str | int, ...] = ()
    give: tuple[str | int, ...] = ()


def load_form(
    path: files.StrPath, *, free_bases: int = FREE_BASES, prices: Prices | None = None
) -> Form:
    """Read one side's forms from a file.

    `tabletop-aids template meeting-forms` prints a file to start from.

    Args:
        path: A YAML file with the keys `nation`, `units`, `decks`, `remove`, `want` and `give`.
        free_bases: How many squad bases are free, 10 by default. If the file gives a total of
            bases, the rest count as bought.
        prices: Your own price lists. The default is the source's.

    Returns:
        The forms. Their army may be illegal; `Roster.check` says whether it is.

    Raises:
        FileError: The file cannot be read or is invalid. It lists each problem with its line.
    """
    return read_form(files.read_text(path), path, free_bases, prices)


def loads_form(text: str, *, free_bases: int = FREE_BASES, prices: Prices | None = None) -> Form:
    """Read one side's forms from text, as `load_form` does from a file.

    Args:
        text: The YAML.
        free_bases: How many squad bases are free.
        prices: Your own price lists.
    """
    return read_form(text, None, free_bases, prices)


def read_form(
    text: str,
    path: files.StrPath | None,
    free_bases: int = FREE_BASES,
    prices: Prices | None = None,
) -> Form:
    """Read forms whose errors name `path`, and list the problems of both halves at once."""
    node = files.parse_yaml(text, path)
    if not isinstance(node, files.MappingNode) or node.get("units") is None:
        message = (
            "a forms file must be YAML with the keys nation, units, decks, remove, want and give"
        )
        raise FileError(Problem("not-forms", message), path)
    entries = tuple(entry for entry in node.entries if _is_pregame(entry.key))
    problems: list[Problem] = []
    try:
        roster = roster_files.read_roster(text, path, None, free_bases, prices)
    except FileError as error:
        problems += error.problems
    try:
        pregame = files.structure(_Pregame, files.MappingNode(entries, node.line), path)
    except FileError as error:
        problems += error.problems
    if problems:
        raise file_error(problems, path)
    cards = Operations(remove=pregame.remove, want=pregame.want, give=pregame.give)
    return Form(roster, pregame.decks, cards)


def read_form_or_roster(
    text: str, path: files.StrPath | None, free_bases: int, prices: Prices
) -> Form | Roster:
    """Read whole forms if the text chooses decks or cards, and else just an army."""
    if _HAS_CHOICES.search(text):
        return read_form(text, path, free_bases, prices)
    return roster_files.read_roster(text, path, None, free_bases, prices)


def _is_pregame(key: files.Node) -> bool:
    return isinstance(key, files.Scalar) and normalize_key(key.text) in roster_files.PREGAME_KEYS


FORMS_FILE = files.FileKind(
    name="meeting-forms",
    description="one side's secret forms for Meeting Engagement",
    loads=read_form,
    template=functools.partial(shipped_text, "forms"),
    shape=FormFile,
    problems=lambda form: roster_files.problems_at_highest_budget(form.roster),
)
