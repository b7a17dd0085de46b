"""Units with their counts: one line of a pasted roster, or a mapping."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from tabletop_aids.errors import NotationError, OptionError, quoted
from tabletop_aids.files.typed.scalars import whole_number, without_times
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.rosters.names import Match, Spellings

MAX_OF_A_UNIT = 10_000
MAX_LINE_LENGTH = 300

_BULLET = re.compile(r"[-–—−•·▪◦‣●■*+](?!\d+[,;])\s*")  # but `-3,Officer` is a table's row
_COUNT = r"(?P<count>[-−]?(?:\d+(?:[.,/]\d+)*|[.,]\d+))"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}\s+(?P<name>.+)",
        rf"{_COUNT}\s*[x×*,;:]\s*(?P<name>.+)",
        rf"[x×]\s*{_COUNT}\s+(?P<name>.+)",
        rf"(?P<name>.+?)(?:\s*[:,;=×*\t]|\s[-–—]\s|\sx)\s*{_COUNT}",
        rf"(?P<name>.+?)\s*[(\[]\s*[x×]?\s*{_COUNT}\s*[x×]?\s*[)\]]",
        rf"(?P<name>.+?)\s{_COUNT}\s*[x×]?",
    )
)
_REMARK = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])\.?$")
_COUNTED_WORDS = re.compile(r"(?<!\w)\d+\s*[x×]?\s+(\D+)")
_TIMES = re.compile(r"(?<!\w)[x×]\s*\d|\d\s*[x×](?!\w)", re.IGNORECASE)
_MAX_WORDS = 6


def check_length(line: str) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise OptionError(f"the line is past the limit of {MAX_LINE_LENGTH} characters")


def without_bullet(line: str) -> str:
    """Take off a list's bullet. In pasted text a dash is one, even straight before the count."""
    found = _BULLET.match(line)
    return line[found.end() :] if found else line


def without_remark(line: str) -> str:
    """Take off a remark in brackets at the end of a line."""
    return _REMARK.sub("", line)


def read_count(text: str, unit: str) -> int:
    count = whole_number(without_times(text))
    if count is None or not 0 <= count <= MAX_OF_A_UNIT:
        raise OptionError(
            f"the count of {unit} must be a whole number from 0 to {MAX_OF_A_UNIT:,}, "
            f"not {quoted(text)}"
        )
    return count


def counts_of(what: str, counts: Mapping[str, int], units: Spellings) -> Counter[str]:
    """Check a mapping of units to counts, and add it up under the units' proper names."""
    if not isinstance(counts, Mapping):
        raise OptionError(f"{what} must map each unit to its count, not {quoted(counts)}")
    totals: Counter[str] = Counter()
    for written, count in counts.items():
        name = units[written]
        totals[name] += check_whole(f"the count of {name}", count, 0, MAX_OF_A_UNIT)
        check_whole(f"the count of {name}", totals[name], 0, MAX_OF_A_UNIT)
    return totals


def read_row(line: str, units: Spellings, place: int) -> tuple[Match, int]:
    """Read a table's row whose cells have only spaces between them, such as `Officer 4 6 2`.

    The count is the figure at `place` after the name, from 0. A row that ends before it has none.
    """
    check_length(line)
    words = line.split()
    first = len(words)
    while first > 1 and re.fullmatch(_COUNT, words[first - 1]):
        first -= 1
    found = {}
    for end in range(first, len(words) - place + 1):  # a model may end in a number
        if unit := units.find(" ".join(words[:end])):
            count = read_count((*words, "0")[end + place], unit.name)
            found[unit.name, count] = unit, count
    if len(found) == 1:
        return found.popitem()[1]
    if found:
        raise OptionError(f"{quoted(line)} can be read in two ways; give the unit's full name")
    unit = units.match(" ".join(words[:first]))
    raise OptionError(f"the row of {unit.name} lacks some of the figures that the header names")


def read_line(line: str, units: Spellings, plain_words: Collection[str] = ()) -> tuple[Match, int]:
    """Read `2 Officers`, `2x Officer`, `Officer x2` and the like."""
    check_length(line)
    for text in _with_and_without_remark(line, units):
        alone = units.find(text)
        for name, written in _readings(text):
            if unit := units.find(name):
                count = read_count(written, unit.name)
                # A model may end in a number, as `Panzer 4` does.
                if alone and text.startswith(name) and (alone.name, 1) != (unit.name, count):
                    raise OptionError(
                        f"{quoted(line)} can be read in two ways; put the count first"
                    )
                check_remark(line[len(text) :], unit.name, units, plain_words)
                return unit, count
        if alone:  # published lists have lost counts, so this is not taken for one
            raise OptionError(f"{quoted(line)} has no count; write it as '1 {alone.name}'")
    text = without_remark(line) or line
    units.match(next((name for name, _ in _readings(text)), text))
    raise NotationError(f"{quoted(line)} holds more than one count; give each unit its own line")


def is_unit_line(line: str, units: Spellings) -> bool:
    """Tell whether `read_line` can read a line."""
    readings = (*_readings(line), *_readings(without_remark(line)))
    if not any(name in units for name, _ in readings):
        return False  # which spares the slow search for near names
    try:
        read_line(line, units)
    except (NotationError, OptionError):
        return False
    return True


def resembles_unit_line(line: str, units: Spellings) -> bool:
    """Tell whether a line is meant to buy units, though it may hold a mistake."""
    text = without_remark(line)
    for name, _ in _readings(text):
        try:
            return bool(units.match(name))
        except NotationError as error:
            if error.suggestions:
                return True
    return _counts_units(text, units) or is_unit_line(line, units)


def names_a_unit(text: str, units: Spellings) -> bool:
    """Tell whether a unit's name stands anywhere in a text."""
    try:
        check_remark(text, "", units, ())
    except OptionError:
        return True
    return False


def check_remark(remark: str, unit: str, units: Spellings, plain_words: Collection[str]) -> None:
    """Refuse a remark on `unit` that names another unit, which would otherwise go unpaid.

    `plain_words` are spellings such as "AT", which name a unit only alone or in capitals.
    """
    words = re.findall(r"[^\W_]+", remark[:MAX_LINE_LENGTH])
    start = 0
    while start < len(words):
        # The longest name wins, so that "Elite Infantry" is not also read as "Infantry".
        for end in range(min(start + _MAX_WORDS, len(words)), start, -1):
            phrase = " ".join(words[start:end])
            if found := units.find(phrase):
                stressed = phrase.isupper() or end - start == len(words)
                if found.name != unit and (stressed or found.spelling not in plain_words):
                    raise OptionError(
                        f"the remark {quoted(remark.strip())} names {found.name}; give that unit "
                        "its own line and count, or reword the remark"
                    )
                break
        start = end


def _readings(text: str) -> Iterator[tuple[str, str]]:
    matches = (form.fullmatch(text) for form in _FORMS)
    return ((found["name"], found["count"]) for found in matches if found)


def _with_and_without_remark(line: str, units: Spellings) -> Iterator[str]:
    yield line
    remark = _REMARK.search(line)
    if remark and not _counts_units(remark[0], units):
        yield line[: remark.start()]


def _counts_units(remark: str, units: Spellings) -> bool:
    """Tell whether dropping a remark would drop units, as from `1 Truck (with 2 Officers)`."""
    phrases = (phrase.split()[:_MAX_WORDS] for phrase in _COUNTED_WORDS.findall(remark))
    starts = (" ".join(words[: end + 1]) for words in phrases for end in range(len(words)))
    return bool(_TIMES.search(remark)) or any(map(units.find, starts))
