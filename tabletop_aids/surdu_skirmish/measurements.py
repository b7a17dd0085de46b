"""What people measure on a real table, and how they write it: distance, cover and modifiers."""

import re
from collections.abc import Sequence
from fractions import Fraction

import attrs

from tabletop_aids.errors import NotationError, quoted
from tabletop_aids.kernel.names import AmbiguousName, Names, join_words, normalize_name, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.surdu_skirmish.actions import Words, written
from tabletop_aids.surdu_skirmish.tables import MAX_INCHES, MAX_SHIFT, OPEN, Modifier, Tables
from tabletop_aids.surdu_skirmish.units import CM_PER_INCH, QUALITIES, Figure, length

BY_FIGURE = "by figure"  # the answer after which each figure's cover is asked for in turn

_DISTANCE = re.compile(
    r'([0-9]{1,9}(?:\.[0-9]{0,9}|,[0-9]{1,2})?|\.[0-9]{1,9})("|”|in|cm)?,?', re.IGNORECASE
)
_UNIT = re.compile(r"(in|inch|inches|cm|centimet(?:re|er)s?),?", re.IGNORECASE)
_SHIFT = re.compile(r"\+([0-9]{1,9}),?")
_COVER_USAGE = "a cover and any modifiers, as in: wall 2,3=trees smoke"


@attrs.frozen
class Measurement:
    """What is known so far of a target on a measured table.

    Attributes:
        target: The half squad that is fired at.
        distance: How many inches away it is.
        covers: The name of each figure's cover, as far as they have been given.
        modifiers: The modifiers that were named, without those that the game applies by itself.
        by_figure: Whether the covers are being asked for one figure at a time.
    """

    target: str
    distance: float
    covers: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    by_figure: bool = False


def read_distance(words: Words, centimetres: bool) -> str:
    """Read a distance, and give it as it is logged: a bare number is inches in a game of inches."""
    if words.skip("up"):
        words.skip("to")
    found = words.match(_DISTANCE)
    if found is None:
        raise words.expected(f"the distance in {'centimetres' if centimetres else 'inches'}")
    unit = found[2] or ((word := words.match(_UNIT)) and word[1])
    is_metric = unit[0] in "cC" if unit else centimetres
    text = found[1].replace(",", ".") + (" cm" if is_metric else " in" * centimetres)
    if as_distance(text) > MAX_INCHES:
        most = length(MAX_INCHES, is_metric)
        raise NotationError(f"a distance is {most} at most, not {found[1]}")
    return text


def as_distance(text: str) -> float:
    """Give the inches that `read_distance` has read."""
    number, _, unit = text.partition(" ")
    if unit == "cm":
        return float(number) / CM_PER_INCH
    return int(number) if number.isdecimal() else float(number)


@attrs.define
class CoverAnswer:
    """An answer about a target's cover. `exceptions` are by the figure's number, from 1."""

    cover: str | None = None
    exceptions: dict[int, str] = attrs.field(factory=dict)
    modifiers: list[Modifier] = attrs.field(factory=list)
    by_figure: bool = False


class CoverNotation:
    """Reads and writes answers about cover, in the names of some tables."""

    def __init__(self, tables: Tables) -> None:
        covers = {normalize_name(cover.name): cover for cover in (OPEN, *tables.covers)}
        self.covers = {cover.name: cover for cover in covers.values()}
        self.open = covers[OPEN.name].name
        self._modifiers = {
            modifier.name: modifier
            for modifier in tables.modifiers
            if normalize_name(modifier.name) not in (*covers, *QUALITIES)
        }
        self._cover_names = Names.of("cover", self.covers)
        names = {normalize_name(n): n for n in (BY_FIGURE, *self._modifiers, *self.covers)}
        self._names = Names.of("cover or modifier", names.values())
        # Our stand-in: every cover is equally likely. Buttons need the other answers, at no chance.
        self.odds_for_a_figure = Odds.from_weights(
            {written(n, self._names): 1 for n in self.covers}
        )
        others = (written(name, self._names) for name in (*self._modifiers, BY_FIGURE))
        chances = dict(self.odds_for_a_figure)
        self.odds = Odds(chances | {name: Fraction(0) for name in others if name not in chances})

    def read(self, words: Words, figures: int) -> CoverAnswer:
        """Read an answer for a target of so many figures, up to the end or to the word "and"."""
        answer = CoverAnswer()
        while words.left and not words.comes("and"):
            if numbers := words.figures_before("="):
                cover = words.name(self._cover_names)
                for number in numbers:
                    if number > figures:
                        has = f"the target has {pluralize(figures, 'figure')}"
                        raise NotationError(f"{has}, so there is no figure {number}")
                    if answer.exceptions.setdefault(number, cover) != cover:
                        raise NotationError(f"figure {number} is given two covers")
            elif shift := words.match(_SHIFT):
                if int(shift[1]) > MAX_SHIFT:
                    raise NotationError(f"a shift is {MAX_SHIFT} columns at most, not {shift[1]}")
                answer.modifiers.append(Modifier("modifier", int(shift[1])))
            else:
                self._add_name(answer, self._read_name(words))
        if answer.by_figure and (answer.cover or answer.exceptions):
            raise NotationError(f"name the covers or write {BY_FIGURE!r}, but not both")
        return answer

    def _read_name(self, words: Words) -> str:
        """Read a cover or a modifier. If none is like the word, list each kind by itself."""
        word = words.left[0].removesuffix(",")
        try:
            return words.name(self._names)
        except NotationError as error:
            if isinstance(error, AmbiguousName) or error.suggestions:
                raise
        modifiers = join_words([*self._modifiers, "a shift such as +1"], "or")
        raise NotationError(
            f"there is no cover or modifier {quoted(word)}. For the cover, choose "
            f"{join_words(self.covers, 'or')}. After it, you may add {modifiers}. To be asked for "
            f"each figure's cover in turn, write {BY_FIGURE!r}"
        )

    def _add_name(self, answer: CoverAnswer, name: str) -> None:
        if name in self.covers:
            if answer.cover not in (None, name):
                raise NotationError(
                    f"{quoted(answer.cover)} and {quoted(name)} cannot both cover every figure. "
                    f"Say which figures differ, as in: {answer.cover} 2,3={name}"
                )
            answer.cover = name
        elif name not in self._modifiers:
            answer.by_figure = True
        elif self._modifiers[name] not in answer.modifiers:
            answer.modifiers.append(self._modifiers[name])

    def write(self, answer: CoverAnswer) -> str:
        """Write an answer in the one form that is logged."""
        names = self._names
        words = [written(answer.cover, names)] if answer.cover else []
        for cover, numbers in _grouped(sorted(answer.exceptions.items())).items():
            words.append(f"{','.join(map(str, numbers))}={written(cover, names)}")
        for modifier in answer.modifiers:
            named = self._modifiers.get(modifier.name) == modifier
            words.append(written(modifier.name, names) if named else f"+{modifier.shift}")
        return " ".join(words + [written(BY_FIGURE, names)] * answer.by_figure)

    def answer_to(self, text: str, so_far: Measurement, figures: int) -> CoverAnswer:
        """Read the whole of one answer to the question that `so_far` leaves open."""
        words = Words(text, _COVER_USAGE)
        if not words.left:
            raise words.expected("the cover")
        if so_far.by_figure:
            answer = CoverAnswer(words.name(self._cover_names))
        else:
            answer = self.read(words, figures)
        words.finish()
        return answer

    def after(self, text: str, so_far: Measurement, figures: Sequence[Figure]) -> Measurement:
        """Add an answer to a measurement, which is complete once every figure has a cover."""
        answer, covers = self.answer_to(text, so_far, len(figures)), list(so_far.covers)
        by_figure = so_far.by_figure or answer.by_figure
        if by_figure:
            covers += [answer.cover] if answer.cover else []
            while len(covers) < len(figures) and figures[len(covers)].out:
                covers.append(self.open)
        elif answer.cover or answer.exceptions:
            usual = answer.cover or self.open
            covers = [answer.exceptions.get(at + 1, usual) for at in range(len(figures))]
        added = (each for each in answer.modifiers if each not in so_far.modifiers)
        modifiers = (*so_far.modifiers, *added)
        return Measurement(so_far.target, so_far.distance, tuple(covers), modifiers, by_figure)


def describe_cover(covers: Sequence[str], figures: Sequence[Figure]) -> str:
    """Say which cover the figures that are not out have, as in "in the open"."""
    groups = _grouped([(at + 1, name) for at, name in enumerate(covers) if not figures[at].out])
    if list(groups) == [OPEN.name]:
        return "in the open"
    if len(groups) == 1:
        return f"in cover ({next(iter(groups))})"
    each = (f"{cover} for {join_words(numbers)}" for cover, numbers in groups.items())
    return f"in mixed cover ({'; '.join(each)})"


def _grouped(covers: Sequence[tuple[int, str]]) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for number, cover in covers:
        groups.setdefault(cover, []).append(number)
    return groups
