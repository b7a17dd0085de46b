"""The tokens in people's links. They are kept apart from the saves, so a save can be shared."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterable
from pathlib import Path

from tabletop_aids import files
from tabletop_aids.errors import FileError
from tabletop_aids.files.text import file_failure

_TOKEN_BYTES = 16
_MAX_NAME_BYTES = 255 - len(".tokens")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22}")


def new_tokens(holders: Iterable[str]) -> dict[str, str]:
    """Give each holder a token of 128 random bits."""
    return {holder: secrets.token_urlsafe(_TOKEN_BYTES) for holder in holders}


def fingerprint(token: str) -> bytes:
    """Give a token's hash. Compare these, so that the time of a refusal tells nothing of it."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


def tokens_path(file: Path) -> Path:
    """Give the place of the tokens that belong to a file of the folder."""
    raw = os.fsencode(file.name)
    name = file.name if len(raw) <= _MAX_NAME_BYTES else hashlib.sha256(raw).hexdigest()
    return file.parent / ".links" / f"{name}.tokens"


def write_tokens(path: Path, subject: str, tokens: dict[str, str]) -> None:
    """Write tokens where only this user can read them. They are for each word of `subject`."""
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)  # the write below keeps this mode
    except OSError as error:
        raise file_failure("write", path, error) from error
    files.write_text(path, json.dumps({"subject": subject, "tokens": tokens}))


def kept_tokens(path: Path, subject: str, holders: list[str]) -> dict[str, str]:
    """Give the tokens that were written for this subject, or else write and give new ones."""
    if os.path.lexists(path):
        try:
            kept = files.parse_json(files.read_text(path))
        except FileError:
            kept = None
        match kept:
            case {"subject": str(found), "tokens": dict(tokens)} if subject in found.split():
                if tokens.keys() == set(holders) and all(map(_is_token, tokens.values())):
                    return tokens
        files.warn(f"{path} is damaged or belongs to another game, so new links replace it")
    tokens = new_tokens(holders)
    write_tokens(path, subject, tokens)
    return tokens


def _is_token(value: object) -> bool:
    return isinstance(value, str) and _TOKEN.fullmatch(value) is not None
