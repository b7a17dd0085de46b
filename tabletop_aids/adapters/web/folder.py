"""The games of one folder, and finding one by a token."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from tabletop_aids.adapters.engine.catalogue import Catalogue
from tabletop_aids.adapters.web import game_file
from tabletop_aids.adapters.web.game_file import GameFile
from tabletop_aids.adapters.web.links import Link
from tabletop_aids.adapters.web.served_game import ServedGame
from tabletop_aids.adapters.web.tokens import fingerprint, kept_tokens, tokens_path
from tabletop_aids.errors import OptionError, TabletopError
from tabletop_aids.files import GuardedFile, StrPath, resolve_path, warn
from tabletop_aids.files.stored import MAX_STORED_BYTES
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.registry import ALIASES

MAX_GAMES = 200


class GameFolder:
    """Opens the saves in a folder, and keeps new games there, as one server alone may."""

    def __init__(
        self,
        path: StrPath,
        *,
        rulesets: Iterable[type[AnyRules]] = (),
        house_rules: Iterable[type[HouseRule]] = (),
    ) -> None:
        from filelock import FileLock, Timeout  # slow to import

        self.path = resolve_path(path)
        self.catalogue = Catalogue(rulesets, house_rules)
        self.games: list[ServedGame] = []  # the newest first
        self.skipped: list[str] = []  # the JSON files that could not be opened
        self._by_token: dict[bytes, ServedGame] = {}
        game_file.make_folder(self.path)
        self._lock = FileLock(self.path / ".server.lock", timeout=0)
        try:
            self._lock.acquire()
        except Timeout:
            raise OptionError(
                f"another server is already serving {self.path}. Start a game on its host's page, "
                "stop it, or choose another --folder"
            ) from None
        except OSError as error:  # a drive that has no locks can still keep games
            warn(f"{self.path} cannot be locked, so start no other server on it: {error.strerror}")
        if os.path.isdir(closed := self.path / game_file.CLOSED):  # noqa: PTH112 (pathlib's can raise)
            for each in (closed, *closed.glob("*.json")):
                game_file.keep_private(each)
        self.host_token = kept_tokens(tokens_path(self.path / "host"), "host", ["host"])["host"]
        self.open_new_saves()

    def close(self) -> None:
        """Let another server have the folder."""
        self._lock.release()

    def open_new_saves(self) -> list[ServedGame]:
        """Open the saves that are not open yet, the newest first, and give their games."""
        known = {served.file.path for served in self.games}
        saves = filter(os.path.isfile, sorted(set(self.path.glob("*.json")) - known))
        opened: list[ServedGame] = []
        self.skipped = []
        for save in sorted(saves, key=_modified, reverse=True):
            try:
                _check_limit(len(known) + len(opened))
                file = GuardedFile(save, private=True)
                game = self.catalogue.load(file.read(MAX_STORED_BYTES))
                opened.append(ServedGame(game, GameFile(game, file)))
            except TabletopError as error:
                self.skipped.append(save.name)
                warn(f"{save.name} is not served: {error}")
            if os.path.lexists(tokens_path(save)):  # it is served, or once was
                game_file.keep_private(save)
        self._keep([*opened, *self.games])
        return opened

    def add(self, game: Game[AnyRules]) -> ServedGame:
        """Save a new game under a name of its own, and give it links."""
        _check_limit(len(self.games))
        file = game_file.unused_file(self.path, short_name(game.rules))
        served = ServedGame(game, GameFile(game, file))
        self._keep([served, *self.games])
        return served

    async def put_away(self, served: ServedGame) -> None:
        """Move a game's save to the subfolder `closed`, and end its links."""
        await served.put_away()
        self._keep([each for each in self.games if each is not served])

    async def stop(self) -> None:
        """Finish the moves that have arrived, and let go of the pages that wait."""
        for served in self.games:
            await served.stop()

    def find(self, token: str) -> tuple[ServedGame, Link] | None:
        """Give the game and the link that a token opens, if any."""
        if (served := self._by_token.get(fingerprint(token))) is None:
            return None
        return next((served, link) for link in served.links.values() if link.token == token)

    def _keep(self, games: list[ServedGame]) -> None:
        self.games = games
        self._by_token = {
            fingerprint(token): served for served in games for token in served.file.tokens.values()
        }


def short_name(rules: AnyRules) -> str:
    """Give the word that the names of a ruleset's files begin with."""
    return ALIASES.get(rules.name, [re.sub(r"\W", "-", rules.name)])[0]


def _check_limit(games: int) -> None:
    if games >= MAX_GAMES:
        raise OptionError(
            f"the limit of {MAX_GAMES} games is reached, so put one away on the host's page first"
        )


def _modified(save: Path) -> float:
    try:
        return save.stat().st_mtime
    except OSError:  # opening it will say what is wrong
        return 0
