"""What a token opens, and a screen for each page that has it open."""

import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tabletop_aids.adapters.screen import Screen
from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.adapters.web import game_file
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.play.viewers import REFEREE, Viewer
from tabletop_aids.room.access import Device

MAX_SCREENS_A_LINK = 64

AnyScreen = Screen | AidDesk


class Visitor(NamedTuple):
    """The name that a page has given itself, and whether its hand was covered when last drawn."""

    page: str
    covered: bool


class Drawing(NamedTuple):
    """What a page shows. `number` counts only its own link's drawings, and so no secret step.

    The numbers start again in each run of the server, which `run` tells apart.
    """

    run: str
    number: int
    covered: bool
    html: str


class _Page(NamedTuple):
    screen: AnyScreen | None
    drawing: Drawing
    revision: str


class Link:
    """The link of a seat, the spectator or the referee. Only its game's thread changes it.

    Attributes:
        revision: Its viewer's revision in the game as it was last saved.
        covered: Whether its player last covered their hand, so that a new page opens covered.
        pages: The pages that have it open, with the one that was drawn longest ago first.
    """

    def __init__(self, token: str, name: str, viewer: Viewer, revision: str) -> None:
        self.token, self.name, self.viewer, self.revision = token, name, viewer, revision
        self.person = Device(referee=True) if viewer is REFEREE else viewer
        self.covered = False
        self.pages: dict[str, _Page] = {}
        self._run, self._drawings = secrets.token_hex(4), 0

    def current(self, visitor: Visitor) -> Drawing | None:
        """Give a page's last drawing, unless there is something new for it."""
        page = self.pages.get(visitor.page)
        return page.drawing if page and page.revision == self.revision else None

    def screen(self, new: Callable[[], AnyScreen], visitor: Visitor | None) -> AnyScreen:
        """Give a page's screen, or a new one if the server does not know the page."""
        if visitor and (page := self.pages.get(visitor.page)) and page.screen:
            return page.screen
        screen = new()
        screen.covered |= self.covered or bool(visitor and visitor.covered)
        return screen

    def draw(self, screen: AnyScreen, visitor: Visitor | None, era: str) -> Drawing:
        """Draw a screen with `era` before its stamp, and keep it for its page."""
        self._drawings += 1
        html = screen.html().replace(' data-at="', f' data-at="{era}', 1)
        drawing = Drawing(self._run, self._drawings, screen.covered, html)
        if visitor is not None:
            others = [each for each in self.pages.items() if each[0] != visitor.page]
            newest = visitor.page, _Page(screen, drawing, self.revision)
            self.pages = dict([*others, newest][-MAX_SCREENS_A_LINK:])
        return drawing

    def drop_screens(self) -> None:
        """Forget the screens of a room that has gone, without stirring the players' pages."""
        # The referee's are drawn again, since the steps' numbers depend on whose hand is shown.
        kept = {} if self.viewer is REFEREE else self.pages
        self.pages = {name: page._replace(screen=None) for name, page in kept.items()}


def links_of(game: Game[AnyRules], tokens: Mapping[str, str]) -> dict[str, Link]:
    """Make a game's links, under the names of their tokens' holders."""
    viewers: dict[str, Viewer] = {game_file.seat_holder(seat): seat for seat in game.rules.seats}
    viewers |= {game_file.SPECTATOR: None, game_file.REFEREE: REFEREE}
    return {
        holder: Link(
            tokens[holder], who if isinstance(who, str) else holder, who, game.revision(who)
        )
        for holder, who in viewers.items()
    }
