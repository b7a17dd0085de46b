"""What a token opens, and a screen for each page that has it open."""

import secrets
from collections.abc import Mapping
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
    """The link of a seat, the spectator or the referee. Only its game's thread changes it."""

    def __init__(self, token: str, name: str, viewer: Viewer, revision: str) -> None:
        self.token, self.name, self.viewer = token, name, viewer
        self.revision = revision  # its viewer's, in the game as it was last saved
        self.person = Device(referee=True) if viewer is REFEREE else viewer
        self.covered = False  # whether its player last covered their hand, as a new page then does
        self.pages: dict[str, _Page] = {}  # the one that was drawn longest ago comes first
        self._run, self._drawings = secrets.token_hex(4), 0

    def current(self, visitor: Visitor) -> Drawing | None:
        """Give a page's last drawing, unless there is something new for it."""
        page = self.pages.get(visitor.page)
        return page.drawing if page and page.revision == self.revision else None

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
    links = {}
    for holder, viewer in viewers.items():
        name = viewer if isinstance(viewer, str) else holder
        links[holder] = Link(tokens[holder], name, viewer, game.revision(viewer))
    return links
