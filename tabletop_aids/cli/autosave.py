"""Keeping a terminal game on disk after every change."""

import os
import tempfile

from tabletop_aids.cli.common import say
from tabletop_aids.cli.outputs import check_output
from tabletop_aids.errors import OptionError, TabletopError
from tabletop_aids.files import GuardedFile
from tabletop_aids.files.writing import is_same_file
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game


class Autosave:
    """Writes a game to its file whenever it has changed. `file` is where it was resumed from."""

    def __init__(self, game: Game[AnyRules], file: GuardedFile | None = None) -> None:
        self._game = game
        self._file = file
        self._saved = None if file is None else game.dumps()
        self._failure: str | None = None

    def save_as(self, path: str | None) -> None:
        """Save to `path` from now on, or to the present file. Another file is never replaced."""
        file = GuardedFile(path) if path else self._file
        if file is None:
            raise OptionError("name a file, as in: save game.json")
        if self._file is not None and is_same_file(file.path, self._file.path):
            file = self._file
            intact = file.exists() and not file.has_unseen_contents()
            if intact and self._game.dumps() == self._saved:
                return
        elif path:
            check_output(path, advice="choose another file, or use --resume if it is a saved game")
        self._write(file)

    def update(self) -> None:
        """Save the game if it has changed. A failure gives one warning, and play goes on."""
        try:
            if self._file is not None and self._game.dumps() != self._saved:
                self._write(self._file)
            self._failure = None
        except TabletopError as error:
            if str(error) != self._failure:
                say(f"Warning: the game is not saved. {error}")
                say("You can play on. Type `save FILE` to keep the game somewhere else.")
            self._failure = str(error)

    def close(self) -> bool:
        """Save for the last time, and say whether the game is where it was meant to be."""
        self.update()
        if self._failure is not None:
            self._keep_a_copy(f"The game could not be saved in {self.path}")
        elif self._file is not None:
            say(f"The game is saved in {self.path}.")
        elif self._game.manual and any(step.starts_call for step in self._game.log):
            self._keep_a_copy("You named no file for the game that you typed in")
        return self._failure is None

    def _keep_a_copy(self, reason: str) -> None:
        try:
            handle, spare = tempfile.mkstemp(".json", "tabletop-aids-")
            os.close(handle)
            self._game.save(spare)
        except (OSError, TabletopError):
            say(f"{reason}, and the latest moves could not be saved anywhere else.")
        else:
            say(f"{reason}, so it is saved in {spare}.")

    @property
    def path(self) -> str:
        return "" if self._file is None else str(self._file.path)

    def _write(self, file: GuardedFile) -> None:
        text = self._game.dumps()
        self._file, self._saved, self._failure = file.write(text), text, None
        if self._file is not file:
            say(
                f"Warning: {file.path} was changed by another program, so it is left as it is. "
                f"This game is saved in {self.path} from now on."
            )
