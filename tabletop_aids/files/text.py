"""Paths, and reading text as people save it."""

import codecs
import inspect
import math
import os
import re
import warnings
from pathlib import Path
from typing import TypeAlias

from tabletop_aids.errors import FileError, FileWarning, Problem, printable, quoted
from tabletop_aids.files.sheets import Workbook

StrPath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 256 * 1024
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
ZIP_START = b"PK\x03\x04"

_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_WORKBOOK_STARTS = (ZIP_START, b"\xd0\xcf\x11\xe0")
_GUESSED = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16-LE", "utf_16_be": "UTF-16-BE"}
_FENCED = re.compile(r"(\s*+)```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)
_NOT_THE_USERS = ("tabletop_aids", "attr", "attrs", "cattrs", "functools")


def warn(message: str, path: StrPath | None = None, line: int | None = None) -> None:
    """Give a `FileWarning` that names the file and line, and points at the user's own code."""
    warn_of(Problem("warning", message, line), path)


def warn_of(problem: Problem, path: StrPath | None) -> None:
    """Give a problem, which knows its own place, as a `FileWarning`."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_USERS:
        level, frame = level + 1, frame.f_back
    place = "" if path is None else f"{path}: "
    text = printable(f"{place}{problem}")
    warnings.warn(text, FileWarning, stacklevel=level)


def read_text(path: StrPath, *, limit: int = MAX_BYTES) -> str:
    """Read a text file of at most `limit` bytes, whatever its encoding and line ends.

    No-break spaces are kept, since a save must hold names exactly; `clean_text` replaces them.
    """
    return decode_text(read_bytes(path, limit), path, limit)


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Read a file, stopping one byte past `limit`."""
    file = resolve_path(path)
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except (OSError, ValueError) as error:
        raise file_failure("read", file, error) from error


def decode_text(data: bytes, path: StrPath, limit: int) -> str:
    refuse_army_builder_file(data, path)
    named_as_workbook = Path(path).suffix.lower() in _WORKBOOK_SUFFIXES
    if (data and named_as_workbook) or data.startswith(_WORKBOOK_STARTS):
        message = (
            "this is a workbook or an archive that cannot be read here; only a card list or a "
            "roster can be a workbook, saved as .xlsx or .ods with no password, or else as CSV"
        )
        raise FileError(Problem("workbook", message), path)
    if len(data) > limit:
        raise too_large(limit, path)
    return _plain_lines(_decode(data, path))


def refuse_army_builder_file(data: bytes, path: StrPath | None) -> None:
    """Refuse a roster that BattleScribe or New Recruit saved, by the name of its format."""
    start, suffix = data[:2000], Path(path or "").suffix.lower()
    if start.startswith(ZIP_START):
        first_name = start[30 : 30 + int.from_bytes(start[26:28], "little")]
        found = suffix == ".rosz" or first_name.lower().endswith(b".ros")
    else:
        is_xml = start.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<")
        found = is_xml and (suffix in (".ros", ".rosz") or b"/schema/rosterSchema" in start)
    if found:
        message = (
            "this is an army builder's roster in BattleScribe's .ros or .rosz format, which "
            "cannot be read; list the units as text instead, in lines such as '2 Officers'"
        )
        raise FileError(Problem("army-builder", message), path)


def checked_text(text: str, path: StrPath | None, limit: int) -> str:
    """Refuse what is no text or is too long, and drop a byte-order mark and odd line ends."""
    if not isinstance(text, str):
        raise FileError(Problem("not-text", f"expected text, not {quoted(text)}"), path)
    # Characters are counted, so that whatever `read_text` gives passes in any encoding.
    if len(text) > limit:
        raise too_large(limit, path)
    return _plain_lines(text)


def clean_text(text: str, path: StrPath | None = None) -> str:
    """Check the size of `text`, and even out byte-order marks, line ends and no-break spaces."""
    if isinstance(text, Workbook):
        return text  # its cells are clean already, and it has limits of its own
    return without_fence(_plain_spaces(checked_text(text, path, MAX_BYTES)))


def refuse_workbook(text: str, path: StrPath | None) -> None:
    """Refuse a workbook that was given to a reader of anything but tables."""
    if isinstance(text, Workbook):
        message = "this kind of file must be text; only a card list or a roster can be a workbook"
        raise FileError(Problem("workbook", message), path)


def plain_cell(text: str) -> str:
    """Clean the text of a workbook's cell as that of a CSV file is cleaned."""
    return _plain_spaces(_plain_lines(text)).strip()


def _plain_spaces(text: str) -> str:
    for space in NO_BREAK_SPACES:
        text = text.replace(space, " ")
    return text


def without_fence(text: str) -> str:
    """Take off the code fence around text from a chat. Its lines stay, so line numbers hold."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def resolve_path(path: StrPath) -> Path:
    """Check a user's path and expand its `~`. Every path that we test or open goes through here."""
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name:
        raise FileError(Problem("bad-path", f"expected the path of a file, not {quoted(path)}"))
    if "\n" in name:
        message = f"expected the path of a file, not the text of one: {quoted(name)}"
        raise FileError(Problem("bad-path", message))
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises for an unknown user)


def file_failure(verb: str, file: Path, error: Exception) -> FileError:
    """Explain why a file could not be read or written."""
    if isinstance(error, FileNotFoundError):
        reason = "there is no such file" if verb == "read" else "its folder does not exist"
    elif os.path.isdir(file):  # noqa: PTH112 (pathlib's raises for some bad names)
        reason = "it is a folder"
    else:
        reason = getattr(error, "strerror", None) or str(error)
    return FileError(Problem(f"cannot-{verb}", f"cannot {verb} the file: {reason}"), file)


def too_large(limit: int, path: StrPath | None) -> FileError:
    units = ((2**20, "MiB"), (2**10, "KiB"), (1, "bytes"))
    size = next(f"{limit // unit:,} {name}" for unit, name in units if limit % unit == 0)
    return FileError(Problem("too-large", f"the file is past the limit of {size}"), path)


def _plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, path: StrPath) -> str:
    from charset_normalizer import from_bytes

    # Almost any bytes pass for UTF-16, so it is on offer only with a mark or with many zeros.
    unmarked = ["utf_16_le", "utf_16_be"] if data.count(0) > len(data) / 8 else ["utf_8", "cp1252"]
    matches = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_32", *unmarked],
        threshold=math.inf,  # a table of figures and signs looks like noise beside prose
        preemptive_behaviour=False,
    )
    # The likeliest comes first, but valid UTF-8 is never a guess: we write our own files in it.
    match = min(matches, key=lambda each: each.encoding in _GUESSED, default=None)
    if match is None:
        message = "the text is damaged, cut off or in an unknown encoding; save it as UTF-8"
        raise FileError(Problem("encoding", message), path)
    if "\0" in (text := str(match)):
        raise FileError(Problem("not-text", "this is not a text file"), path)
    if guess := _GUESSED.get(match.encoding):
        warn(f"the file is not UTF-8, and was read as {guess}; save it as UTF-8", path)
    return text
