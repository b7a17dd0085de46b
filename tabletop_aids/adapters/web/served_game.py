"""One room on the server, with its save and its links."""

import asyncio
import contextlib
import logging
from collections.abc import Iterator, Mapping
from typing import Any

from tabletop_aids.adapters.screen import Screen
from tabletop_aids.adapters.web.game_file import GameFile
from tabletop_aids.adapters.web.links import Drawing, Link, Visitor, links_of
from tabletop_aids.adapters.web.served import Served
from tabletop_aids.adapters.web.standing import Standing, standing
from tabletop_aids.adapters.web.thinking import SLOW_BOTS, find_hint, find_move
from tabletop_aids.errors import FileError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.play.viewers import REFEREE
from tabletop_aids.room.access import Access
from tabletop_aids.room.room import Room, company_of
from tabletop_aids.room.seating import BotsBySeat, choose_bots, own_bot_seats

_RETRY_SECONDS = 5
_REMATCHES = "rematches"  # in a game's meta: how many games its links had before it
_BOT_FAILED = "A bot failed, and the server's log says why. Seat another player."

_log = logging.getLogger(__package__)


class ServedGame(Served):
    """A room that several browsers use.

    Its own thread holds up no other game, and draws no page between a move and its save.
    """

    def __init__(self, game: Game[AnyRules], file: GameFile) -> None:
        super().__init__()
        self.file, self.rules = file, game.rules
        self.links = links_of(game, file.tokens)
        self.status = str(game.pending)  # which is public
        self.trouble: str | None = None  # what the host should put right
        self._saved, self._saved_revisions = game.copy(), _revisions(game)
        self._room = _open_room(game)
        self._standing: tuple[Game[AnyRules], Standing] | None = None
        self._bots_are_due = asyncio.Event()
        self._bots_task: asyncio.Task[None] | None = None

    @property
    def bots(self) -> BotsBySeat:
        """The name of the bot in each seat that has one."""
        return self._room.bots

    def title(self, link: Link) -> str:
        who = self.rules.seat_name(link.name) if link.name in self.rules.seats else link.name
        return f"{who}: {self.file.path.stem}"

    def is_bots(self, link: Link) -> bool:
        return link.viewer in self.bots

    def standing(self) -> Standing:
        """Say how the game stood when it was last saved."""
        if self._standing is None or self._standing[0] is not self._saved:
            self._standing = (game := self._saved), standing(game)
        return self._standing[1]

    def only_watches(self, link: Link) -> bool:
        """Say whether no move can be made through a link."""
        return not Access(company_of(self._room), link.person).speaks_for

    def start(self) -> None:
        """Let the bots play, from now on."""
        self._bots_are_due.set()
        self._bots_task = asyncio.create_task(self._play_slow_bots())

    async def stop(self) -> None:
        if self._bots_task is not None:
            self._bots_task.cancel()
        await super().stop()

    async def put_away(self) -> None:
        """Move the save and stop. If it cannot be moved, raise `FileError` and carry on."""
        await self._run(lambda: self.file.put_away(self._saved))
        await self.stop()

    async def handle(self, link: Link, visitor: Visitor, message: dict[str, Any]) -> Drawing:
        """Obey a page's message. A move that cannot be saved is taken back, with a `FileError`."""
        drawing = await super().handle(link, visitor, message)
        if self._room.bots:
            self._bots_are_due.set()
        return drawing

    async def seat(self, players: Mapping[str, str]) -> None:
        """Give these seats to these players, and the others to people."""

        def reseat() -> None:
            bots = choose_bots(self._room.game, opponent=players)
            with self._saving():
                self._room = _open_room(self._room.game, bots)
            for link in self.links.values():
                link.pages.clear()

        await self._run(reseat)
        self._bots_are_due.set()

    async def _play_slow_bots(self) -> None:
        while await self._bots_are_due.wait():
            self._bots_are_due.clear()
            try:
                while turn := await self._run(self._slow_turn):
                    await self._play_slow_bot(*turn)
            except FileError:
                await asyncio.sleep(_RETRY_SECONDS)
                self._bots_are_due.set()
            except Exception:
                _log.exception("a bot failed in %s", self.file.path)
                self.trouble = _BOT_FAILED

    async def _play_slow_bot(self, position: Game[AnyRules], seat: str, revision: str) -> None:
        move = await find_move(position, seat)

        def play() -> None:
            # The host may have seated someone else meanwhile, or a rematch may have begun.
            if self.bots.get(seat) in SLOW_BOTS and position.seed == self._room.game.seed:
                with self._saving():
                    refusal = self._room.do(seat, move, expect=revision).refusal
                if refusal is not None and refusal.rule != "stale":
                    raise refusal

        await self._run(play)

    # The rest runs on the game's thread.

    def _obey(self, link: Link, visitor: Visitor, message: dict[str, Any]) -> Drawing:
        screen, era, at = self._screen(link, visitor), self._era(), str(message.get("at"))
        was_covered = screen.covered
        with self._saving():
            screen.handle(message | {"at": at.removeprefix(era) if at.startswith(era) else ""})
        if screen.covered != was_covered:
            link.covered = screen.covered
        return self._draw(link, visitor, screen if self._era() == era else None)

    def _new_screen(self, link: Link) -> Screen:
        return Screen(self._room, link.person, rematch=self._rematch)

    def _era(self) -> str:
        # Two games can have the same revision, such as before anything is dealt.
        return f"{count}:" if (count := _rematches(self._saved)) else ""

    def _rematch(self) -> None:
        old = self._room.game
        game = Game(old.rules, manual=old.manual, unseen=old.unseen)
        game.meta[_REMATCHES] = _rematches(old) + 1
        self._room = _open_room(game, self.bots)

    def _slow_turn(self) -> tuple[Game[AnyRules], str, str] | None:
        """Give a copy of the game, a seat and its revision, if a slow bot is to move."""
        with self._saving():  # a room's quick bots move as soon as it is opened
            game = self._room.game
        seats = (seat for seat in self._room.waiting_bots() if self.bots[seat] in SLOW_BOTS)
        return next(((game.copy(), seat, game.revision(seat)) for seat in seats), None)

    @contextlib.contextmanager
    def _saving(self) -> Iterator[None]:
        """Save a change to the game and then let the pages have it, or else take all of it back."""
        try:
            yield
            game = self._room.game
            if (_revisions(game), game.meta) != (self._saved_revisions, self._saved.meta):
                if _rematches(game) == _rematches(self._saved):
                    self.file.save(game)
                else:
                    self.file.follow(self._saved, game)
                    for link in self.links.values():
                        link.pages.clear()
                self._saved, self._saved_revisions = game.copy(), _revisions(game)
                self.status, self.trouble = str(game.pending), None
        except Exception as error:
            self._room = _open_room(self._saved.copy())
            for link in self.links.values():
                link.drop_screens()
            if isinstance(error, FileError) and self.trouble != str(error):
                _log.error("a move was taken back, because it could not be saved: %s", error)
                self.trouble = str(error)
            raise
        if self._room.bot_error is not None:
            self.trouble = _BOT_FAILED
        for link in self.links.values():
            link.revision = game.revision(link.viewer)


def _open_room(game: Game[AnyRules], bots: BotsBySeat | None = None) -> Room[Any]:
    if bots is None and own_bot_seats(game):
        bots = {}  # a save holds no code, so people take over
    return Room(game, bots, slow_bots=SLOW_BOTS, find_hint=find_hint)


def _rematches(game: Game[AnyRules]) -> int:
    return count if type(count := game.meta.get(_REMATCHES)) is int else 0


def _revisions(game: Game[AnyRules]) -> list[str]:
    """The referee's counts every step, but not a notice that only one seat is given."""
    return [game.revision(REFEREE), *map(game.revision, game.rules.seats)]
