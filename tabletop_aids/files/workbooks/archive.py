"""Unpacking a workbook within limits, so that the libraries that read it never meet a zip bomb."""

import io
import re
import zipfile

from tabletop_aids.errors import FileError, Problem

MAX_UNPACKED_BYTES = 32 * 2**20
MAX_TAGS = 300_000
MAX_PARTS = 2000

_PART_ENDINGS = (".xml", ".rels", "mimetype")  # pictures and the like are never unpacked
# An .xlsx lists each blank cell and row that has a format. One can go if the next has an address.
_BLANK_CELLS = re.compile(rb'(?:<c r="\w+"(?: [st]="\w+")*+ ?(?:/>|></c>)(?=<c r=|</row>))++')
_BLANK_ROWS = re.compile(rb"(?:<row r=[^<>]*+>(?:(?<=/>)|</row>)(?=<row r=|</sheetData>))++")


def unpack(data: bytes) -> dict[str, bytes]:
    """Give the XML parts of a workbook by their names, without what only formats blanks."""
    # Listing the parts takes memory in proportion to their number, so they are counted first.
    if data.count(b"PK\x01\x02") > MAX_PARTS:
        raise past_limit(f"{MAX_PARTS:,} parts")
    parts = {}
    room, tags = MAX_UNPACKED_BYTES, 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if not entry.filename.lower().endswith(_PART_ENDINGS):
                continue
            # `zipfile` cannot bound its other methods, and no spreadsheet uses them.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("it is compressed in an unusual way")
            room -= entry.file_size
            if room < 0:
                raise past_limit(f"{MAX_UNPACKED_BYTES // 2**20} MiB when unpacked")
            with archive.open(entry) as stream:
                part = stream.read(entry.file_size + 1)  # the stated size may be false
            part = _BLANK_ROWS.sub(b"", _BLANK_CELLS.sub(b"", part))
            tags += part.count(b"<")
            if tags > MAX_TAGS:
                raise past_limit(f"{MAX_TAGS:,} XML tags")
            if b"<!ENTITY" in part.replace(b"\0", b""):
                raise ValueError("it declares XML entities, which could grow without bound")
            parts[entry.filename] = part
    return parts


def repack(parts: dict[str, bytes]) -> io.BytesIO:
    """Make an archive that holds only `parts`."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    return packed


def past_limit(limit: str) -> FileError:
    message = f"the workbook is past the limit of {limit}; copy the table into a new workbook"
    return FileError(Problem("too-large", message))
