"""The JSON files that the library writes for itself, each kind with a numbered format."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.plain_data import check_size, parse_json
from tabletop_aids.files.text import StrPath, without_fence
from tabletop_aids.files.typed.scalars import whole_number

MAX_STORED_BYTES = 128 * 2**20
MAX_ROWS = 1_000_000

_BASE_BYTES = 8 * 2**20
_BYTES_PER_ROW = 1024
_VALUES_PER_ROW = 8


@attrs.frozen(kw_only=True)
class StoredFormat:
    """One kind of stored file: how to recognise, read and write it."""

    name: str  # for messages, such as "saved game"
    rule: str  # the id of the problem that a file is not of this kind
    newest: int  # the highest format number that this release reads
    marker: str  # a pattern that finds the file even when it is damaged
    rows: str | None = None  # the key of a list that grows with play, written an entry to a line
    row_key: str | None = None  # a key that each entry has; every entry raises the limit on size

    def matches(self, text: str) -> bool:
        """Say whether a text is meant to be this kind of file."""
        text = without_fence(text).lstrip()
        return text.startswith("{") and re.search(self.marker, text, re.IGNORECASE) is not None

    def parse(self, text: str, path: StrPath | None) -> dict[str, Any]:
        """Read a file's JSON, and check its format number before anything else."""
        room = _VALUES_PER_ROW * self._count_rows(text)
        data = parse_json(text, path, limit=self._size_limit(text), extra_values=room)
        number = whole_number(str(data.get(key_in(data, "format")))) if type(data) is dict else None
        if number is None or number < 1:
            raise self.wrong_kind('it has no "format" number', path)
        if number > self.newest:
            message = (
                f"the {self.name} has the newer format {number}, and this release reads up to "
                f"{self.newest}; upgrade tabletop-aids"
            )
            raise FileError(Problem("newer-format", message), path)
        return dict(data)

    def wrong_kind(self, reason: str, path: StrPath | None) -> FileError:
        """Make the error for a file that is something else."""
        return FileError(Problem(self.rule, f"this is not a {self.name}: {reason}"), path)

    def dumps(self, data: Mapping[str, Any], rows: Iterable[str] = ()) -> str:
        """Write plain data a key to a line, then `rows` that are already JSON.

        A file that could not be read again is refused.
        """
        check_size(data)
        entries = [f" {to_json(key)}: {to_json(value)}" for key, value in data.items()]
        if self.rows is not None:
            lines = ",\n".join(f"  {row}" for row in rows)
            entries.append(f" {to_json(self.rows)}: [\n{lines}\n ]")
        text = "{\n" + ",\n".join(entries) + "\n}\n"
        if len(text.encode()) > (limit := self._size_limit(text)):
            message = f"the {self.name} would be past the limit of {limit // 2**20} MiB"
            raise FileError(Problem("too-large", message))
        return text

    def _count_rows(self, text: str) -> int:
        return 0 if self.row_key is None else min(text.count(to_json(self.row_key)), MAX_ROWS)

    def _size_limit(self, text: str) -> int:
        return min(_BASE_BYTES + _BYTES_PER_ROW * self._count_rows(text), MAX_STORED_BYTES)


def key_in(data: Mapping[str, Any], key: str) -> str:
    """Give a key as `data` spells it, since keys match whatever their letter case."""
    return next((each for each in data if normalize_key(each) == normalize_key(key)), key)


def to_json(value: object) -> str:
    """Write plain data as JSON on one line, with its letters as they are."""
    return json.dumps(value, ensure_ascii=False)
