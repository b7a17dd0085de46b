"""Writing files so that neither a failure nor another program's changes lose anything."""

import contextlib
import functools
import itertools
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from tabletop_aids.errors import FileError
from tabletop_aids.files.text import StrPath, decode_text, file_failure, read_bytes, resolve_path

# On Windows, a virus scanner or an indexer that holds the file open blocks a rename for a moment.
_RENAME_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4)
_LOCK_SECONDS = 30
# While a file is written, its lock and its draft lie beside it. Both have this prefix and one stem.
_PREFIX = ".tabletop-aids-"


def write_text(path: StrPath, text: str) -> None:
    """Write `text` as UTF-8, all or nothing."""
    write_bytes(path, _encode(text, path))


def write_bytes(path: StrPath, data: bytes) -> None:
    """Write `data`, all or nothing. An old file keeps its mode and owner; a link is followed."""
    with _writer(resolve_path(path)) as write:
        write(data)


def is_same_file(first: StrPath, second: StrPath) -> bool:
    """Say whether two paths lead to one file, through any links."""
    one, other = resolve_path(first), resolve_path(second)
    with contextlib.suppress(OSError, ValueError):
        return one.samefile(other)
    return one == other


def real_path(file: Path) -> Path:
    """Follow the links to a file that need not exist. Raise `OSError` if it has no folder."""
    real = Path(os.path.realpath(file))
    # `realpath` takes "missing/../deck.csv" for "deck.csv", which no check of that name has seen.
    if not real.parent.is_dir() or real.exists() != file.exists():
        raise FileNotFoundError(file)
    return real


class GuardedFile:
    """A file that we write again and again, but never over contents that we have not seen.

    A `private` one is written so that only its owner can read it.
    """

    def __init__(self, path: StrPath, *, private: bool = False) -> None:
        self.path = resolve_path(path)
        self._private = private
        self._seen = b""

    def exists(self) -> bool:
        """Say whether anything has this name, even a broken link."""
        return os.path.lexists(self.path)

    def read(self, limit: int) -> str:
        """Read the file's text, which later writes may then replace."""
        self._seen = read_bytes(self.path, limit)
        return decode_text(self._seen, self.path, limit)

    def has_unseen_contents(self) -> bool:
        """Say whether the file holds something that we have neither read nor written."""
        try:
            size = self.path.stat().st_size if self.path.is_file() else 0
        except (OSError, ValueError):
            return False  # writing will say what is wrong with the path
        return size > 0 and (size != len(self._seen) or read_bytes(self.path, size) != self._seen)

    def write(self, text: str) -> "GuardedFile":
        """Write `text` here, or to a new file beside this one if someone else has changed it.

        Returns the file that was written.
        """
        data = _encode(text, self.path)
        names = (f"{self.path.stem}-{number}{self.path.suffix}" for number in itertools.count(2))
        siblings = (GuardedFile(self.path.with_name(name), private=self._private) for name in names)
        targets = itertools.chain([self], (each for each in siblings if not each.exists()))
        return next(target for target in targets if target.write_unless_changed(data))

    def write_unless_changed(self, data: bytes) -> bool:
        """Write here unless the file has contents that we have not seen, and say if we did."""
        with _writer(self.path, private=self._private) as write:
            if self.has_unseen_contents():
                return False
            write(data)
            self._seen = data
        return True


@contextlib.contextmanager
def _writer(file: Path, *, private: bool = False) -> Iterator[Callable[[bytes], object]]:
    """Give the function that writes a file, and keep our other writers of it out meanwhile."""
    try:
        if file.exists() and not file.is_file():
            yield file.write_bytes  # a pipe or device must be written to, never replaced
            return
        real = real_path(file)
        _clear_leftovers(real.parent)
        # A checksum is short enough for any name, and some systems ignore letter case.
        stem = f"{_PREFIX}{zlib.crc32(os.fsencode(real.name.casefold())):08x}"
        with contextlib.ExitStack() as stack:
            try:
                stack.enter_context(_locked(real.with_name(f"{stem}.lock"), _LOCK_SECONDS))
            except TimeoutError:
                raise OSError("another program is still writing it") from None
            except OSError:
                pass  # a drive that has no locks can still keep a game
            draft = real.with_name(f"{stem}.{os.urandom(8).hex()}.tmp")
            yield functools.partial(_replace, real, draft, private=private)
    except FileError:
        raise
    except (OSError, ValueError) as error:
        raise file_failure("write", file, error) from error


@contextlib.contextmanager
def _locked(lock: Path, seconds: float) -> Iterator[None]:
    from filelock import FileLock  # slow to import

    with FileLock(lock, timeout=seconds, poll_interval=0.005):
        try:
            yield
        finally:
            # This is safe while we hold the lock: filelock 4.7 retries if it wins a deleted file.
            # Windows refuses, and there filelock deletes the file itself.
            with contextlib.suppress(OSError):
                lock.unlink()


@functools.lru_cache(maxsize=256)  # a folder may be large, so it is not listed for every move
def _clear_leftovers(folder: Path) -> None:
    """Delete the drafts and locks of writers that were killed. A live writer holds its lock."""
    for leftover in folder.glob(f"{_PREFIX}*"):
        if found := re.fullmatch(rf"({_PREFIX}\w{{8}})\.(lock|\w{{16}}\.tmp)", leftover.name):
            with contextlib.suppress(OSError), _locked(folder / f"{found[1]}.lock", 0):
                if found[2] != "lock":
                    leftover.unlink()


def _encode(text: str, path: StrPath) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise file_failure("write", resolve_path(path), error) from error


def _replace(file: Path, draft: Path, data: bytes, *, private: bool) -> None:
    old, opener = None, functools.partial(os.open, mode=0o600 if private else 0o666)
    with contextlib.suppress(FileNotFoundError):
        old = file.stat()
        os.close(os.open(file, os.O_WRONLY))  # renaming would get round a read-only file
    try:
        with open(draft, "xb", opener=opener) as stream:
            if old is not None:
                _copy_ownership(old, draft)
                draft.chmod(stat.S_IMODE(old.st_mode) & ~(0o077 if private else 0))
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _rename(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _copy_ownership(old: os.stat_result, draft: Path) -> None:
    if sys.platform != "win32":
        # Separately, because an ordinary user may be allowed to set the group but not the owner.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(draft, owner, group)


def _rename(draft: Path, file: Path) -> None:
    for pause in _RENAME_PAUSES:
        try:
            draft.replace(file)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(file)
