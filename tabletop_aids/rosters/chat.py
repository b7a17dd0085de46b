"""A roster's line as Markdown and chat apps dress it: quoted, listed, headed or struck out."""

import re
from typing import NamedTuple

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files.markup import split_struck, without_emphasis
from tabletop_aids.rosters.lines import is_unit_line, names_a_unit, without_bullet, without_remark
from tabletop_aids.rosters.names import Spellings

_QUOTE = re.compile(r"(?:>\s*)*+")
_RULE = re.compile(r"(?:[-=_*~] *){3,}|```[a-z]*")
_HEADING = re.compile(r"(?P<marks>##++|#(?!\d))\s*(?P<text>.*?)(?:\s#+)?")
_NUMBER = re.compile(r"\d{1,3}(?:\.(?!\d)|\))\s*|\(\d{1,3}\)\s+(?=.*\d)")
_BOX = re.compile(r"(?:\[[ xX]?\]|[☐☑☒✅✓✔]\ufe0f?)\s*")
_STRAY = re.compile(r"\\(?=\W|_|$)|^-# |`|\*\*+$|^\*\*+|\|\|$|^\|\|")  # and escapes
_CROSS = re.compile(r"~|^//|[❌❎✗✘🚫⛔]")


class ChatLine(NamedTuple):
    """A line without its marks. `level` counts the `#` signs that it began with."""

    text: str
    level: int = 0
    number: str = ""


def undressed(line: str, units: Spellings) -> ChatLine:
    """Take off all that only says how a line looks."""
    line = _QUOTE.sub("", line, count=1)
    if _RULE.fullmatch(line):
        return ChatLine("")
    line, level, number = _STRAY.sub("", without_emphasis(line)).strip(), 0, ""
    if heading := _HEADING.fullmatch(line):
        line, level = heading["text"], len(heading["marks"])
    line = without_bullet(line)
    # A unit's own name may start like a numbered line, as `2. Panzer` does.
    if (found := _NUMBER.match(line)) and not is_unit_line(line, units):
        line, number = line[found.end() :], found[0].strip()
    if found := _BOX.match(line):
        line = line[found.end() :]
    return ChatLine(line, level, number)


def left_standing(line: str, units: Spellings) -> str:
    """Drop what is struck out of a line, and all of the line if that was its unit."""
    rest, struck = split_struck(line)
    bare = without_remark(rest)
    cross = _CROSS.search(bare)
    if cross and names_a_unit(rest, units) and not any(cross[0] in name for name in units):
        raise OptionError(
            f"the {quoted(cross[0])} may mean that this line is struck out; "
            "delete the line or the mark"
        )
    if not struck or is_unit_line(rest, units):
        return rest
    # A count goes with its struck unit, unless it may be meant to replace a struck count.
    spare = r"\W*" if is_unit_line(struck, units) else r"[\W\dxX]*"
    if re.fullmatch(spare, bare) and not names_a_unit(rest, units):
        return ""
    if names_a_unit(f"{struck} {rest}", units):
        raise OptionError(
            f"only {quoted(struck)} is struck out; strike out the whole line, "
            "or leave a unit and its count standing"
        )
    return rest
