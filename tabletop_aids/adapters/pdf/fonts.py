"""The fonts of a PDF, and which of them prints each character."""

import functools
import hashlib
import io
import os
import re
import unicodedata
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

from tabletop_aids.errors import FileError, OptionError, Problem, quoted, require
from tabletop_aids.files import StrPath, resolve_path
from tabletop_aids.files.text import read_bytes
from tabletop_aids.kernel.names import join_words

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

Weight: TypeAlias = Literal["plain", "bold", "title", "italic"]

LARGEST_FONT = 100_000_000
_MAX_NAMED = 40
# Scripts whose letters join, stack or change places, which setting them one by one gets wrong.
_SHAPED = re.compile(
    "[\u0900-\u109f"  # the scripts of India and Sri Lanka, Thai, Lao, Tibetan and Myanmar
    "\u1100-\u11ff"  # Korean letters that make no modern syllable
    "\u1700-\u18af\u1900-\u1aaf\u1b00-\u1c4f"  # Khmer, Mongolian, Balinese and their kin
    "\ua800-\ua8ff\ua930-\uaaff\uabc0-\uabff\U00011000-\U00011fff]"
)
# matplotlib ships DejaVu, which has all of Latin, Greek and Cyrillic.
_DEFAULTS: dict[Weight, str] = {
    "plain": "DejaVuSans.ttf",
    "bold": "DejaVuSans-Bold.ttf",
    "title": "DejaVuSerif-Bold.ttf",
    "italic": "DejaVuSerif-Italic.ttf",
}


class Fonts:
    """The user's font, if any, and the default fonts for the characters that it lacks."""

    def __init__(self, font: StrPath | None) -> None:
        self._own = [] if font is None else [_users_font(font)]
        self._lacking: dict[str, str] = {}  # each character, and where it first stands

    def runs(self, text: str, weight: Weight, place: str) -> list[tuple["TTFont", str]]:
        """Split text into runs of one font. `place` names the card or form in an error."""
        runs = groupby(text, lambda character: self._font_for(character, weight, place))
        return [(font, "".join(characters)) for font, characters in runs]

    def check(self) -> None:
        """Raise one error for all the characters so far that no font has."""
        if not self._lacking:
            return
        named = groupby(islice(self._lacking, _MAX_NAMED), self._lacking.get)
        found = [f"{join_words(map(_described, lacking))} in {place}" for place, lacking in named]
        if len(self._lacking) > _MAX_NAMED:
            found.append(f"and {len(self._lacking) - _MAX_NAMED:,} more")
        raise OptionError(
            f"the font lacks {'; '.join(found)}. "
            "Use font= or --font to name a TrueType font that has these characters"
        )

    def _font_for(self, character: str, weight: Weight, place: str) -> "TTFont":
        if unicodedata.bidirectional(character) in ("R", "AL"):
            raise OptionError(
                f"{place} has {_described(character)}, and right-to-left scripts cannot be printed"
            )
        if _SHAPED.match(character):
            raise OptionError(
                f"{place} has {_described(character)}, and scripts whose letters must be joined "
                "or stacked cannot be printed"
            )
        for font in (*self._own, _default_font(weight), _default_font("plain")):
            if font.face.charToGlyph.get(ord(character)):
                return font
        self._lacking.setdefault(character, place)
        return _default_font("plain")  # drawing goes on to find the others, and `check` refuses


def _described(character: str) -> str:
    return f"{quoted(character)} (U+{ord(character):04X})"


@functools.cache
def _default_font(weight: Weight) -> "TTFont":
    folder = require("matplotlib", "pdf", "Printing").get_data_path()
    return _registered(read_bytes(Path(folder, "fonts", "ttf", _DEFAULTS[weight]), LARGEST_FONT))


def _users_font(font: StrPath) -> "TTFont":
    if not isinstance(font, str | os.PathLike):
        raise OptionError(f"font must be the path of a TrueType font, not {quoted(font)}")
    try:
        file = resolve_path(font)
        if not file.is_file() or file.stat().st_size > LARGEST_FONT:
            message = f"there is no such font file, or it is larger than {LARGEST_FONT:,} bytes"
            raise FileError(Problem("font", message), font)
        data = file.read_bytes()
    except (OSError, ValueError) as error:
        raise FileError(Problem("font", f"cannot read the font: {error}"), font) from error
    try:
        return _registered(data)
    except Exception as error:  # a damaged font fails in the parser in many ways
        message = f"expected a font with TrueType outlines, such as a .ttf file ({error})"
        raise FileError(Problem("font", message), font) from error


def _registered(data: bytes) -> "TTFont":
    from reportlab.pdfbase import pdfmetrics, ttfonts

    name = f"tabletop-aids-{hashlib.sha256(data).hexdigest()}"
    if name not in pdfmetrics.getRegisteredFontNames():
        loaded = ttfonts.TTFont(name, io.BytesIO(data))
        # reportlab takes two fonts of one name for the same font, whatever they hold.
        loaded.face.name += f"-{name[-8:]}".encode()
        pdfmetrics.registerFont(loaded)
    return cast("TTFont", pdfmetrics.getFont(name))
