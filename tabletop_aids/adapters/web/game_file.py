"""A served game on disk: an ordinary save, and the tokens of its links."""

import contextlib
import hashlib
import itertools
from pathlib import Path

from tabletop_aids.adapters.web.tokens import kept_tokens, new_tokens, tokens_path, write_tokens
from tabletop_aids.errors import FileError
from tabletop_aids.files import GuardedFile, warn
from tabletop_aids.files.text import file_failure
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game

SPECTATOR, REFEREE = "spectator", "referee"
CLOSED = "closed"


def seat_holder(seat: str) -> str:
    """Name the holder of a seat's token, since a ruleset could call a seat `referee`."""
    return f"seat {seat}"


def unused_file(folder: Path, name: str) -> GuardedFile:
    """Find a numbered name for a new save."""
    paths = (folder / f"{name}-{number}.json" for number in itertools.count(1))
    return next(file for path in paths if not (file := GuardedFile(path, private=True)).exists())


def make_folder(path: Path) -> None:
    """Make a folder that other accounts cannot read, unless it exists."""
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise file_failure("write", path, error) from error


def keep_private(path: Path) -> None:
    """Shut other accounts out of a save or a folder of saves, since a save reveals every card."""
    try:
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o7700)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError as error:
        warn(f"other accounts may be able to read {path}: {error.strerror}")


def _subject(game: Game[AnyRules]) -> str:
    """Old links must not lead into another game that someone saved under the same name."""
    return hashlib.sha256(f"{game.rules.name} {game.seed}".encode()).hexdigest()


class GameFile:
    """Where a game is saved, and the token of each seat, the spectator and the referee."""

    def __init__(self, game: Game[AnyRules], file: GuardedFile) -> None:
        """Save a new game, or take over the `file` that a game was read from."""
        self._file, self._is_put_away = file, False
        self._subject = _subject(game)
        holders = [*map(seat_holder, game.rules.seats), SPECTATOR, REFEREE]
        if file.exists() and not file.has_unseen_contents():
            self.tokens = kept_tokens(tokens_path(file.path), self._subject, holders)
        else:
            self.tokens = new_tokens(holders)
            self._move_to(file.write(game.dumps()))

    @property
    def path(self) -> Path:
        return self._file.path

    def save(self, game: Game[AnyRules]) -> None:
        """Write the game, or raise `FileError`. If another program changed its save, move aside."""
        if self._is_put_away:  # a move was on its way
            raise file_failure("write", self.path, OSError("the game has been put away"))
        written, old = self._file.write(game.dumps()), self.path
        if written is not self._file:
            self._move_to(written)
            with contextlib.suppress(OSError):
                tokens_path(old).unlink()
            warn(
                f"{old} was changed by another program, so it is left as it is. "
                f"This game is saved in {self.path} from now on."
            )

    def follow(self, finished: Game[AnyRules], game: Game[AnyRules]) -> None:
        """Keep a finished game in `CLOSED` and save the next in its place, or raise `FileError`."""
        make_folder(closed := self.path.parent / CLOSED)
        kept = unused_file(closed, self.path.stem[:60]).write(finished.dumps())
        # The links fit both games, so a crash before or after the save leaves them working.
        self._subject = f"{_subject(finished)} {_subject(game)}"
        try:
            if not self._is_put_away:
                write_tokens(tokens_path(self.path), self._subject, self.tokens)
            self.save(game)
        except FileError:
            with contextlib.suppress(OSError):
                kept.path.unlink()
            raise

    def put_away(self, game: Game[AnyRules]) -> None:
        """Move the save to `CLOSED` and delete its tokens, or raise `FileError` and do neither."""
        if not self._file.exists():
            self.save(game)
        save, target = self.path, self.path.parent / CLOSED / self.path.name
        try:
            target.parent.mkdir(mode=0o700, exist_ok=True)
            if target.exists():
                target = unused_file(target.parent, save.stem[:60]).path
            with contextlib.ExitStack() as on_failure:
                on_failure.callback(save.rename(target).rename, save)
                tokens_path(save).unlink(missing_ok=True)
                on_failure.pop_all()
        except OSError as error:
            raise file_failure("move", save, error) from error
        self._is_put_away = True

    def _move_to(self, file: GuardedFile) -> None:
        try:
            write_tokens(tokens_path(file.path), self._subject, self.tokens)
        except FileError:
            file.path.unlink(missing_ok=True)  # we have just made it, and no link leads to it
            raise
        self._file = file
