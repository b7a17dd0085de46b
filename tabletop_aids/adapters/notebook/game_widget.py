"""The play screen as a widget. It has no state, so a saved notebook holds no hand."""

from typing import Any

import anywidget

from tabletop_aids.adapters.screen import Screen, asset
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game, watch
from tabletop_aids.room.access import Device
from tabletop_aids.room.room import Room
from tabletop_aids.room.seating import BotsBySeat

_MAX_VIEWS = 16


class GameWidget(anywidget.AnyWidget):
    """A game to play by clicking. `ta.widget` makes one."""

    _esm = asset("screen.js")
    _css = asset("screen.css") + asset("aids.css")

    def __init__(self, game: Game[AnyRules], bots: BotsBySeat, seat: str | None) -> None:
        self._seat = seat
        self._screens: dict[str, Screen] = {}  # one for each view, so that a new one is covered
        self._room: Room[Any] = Room(game, bots)
        super().__init__()
        watch(game, self._draw)  # which also shows a person their own move while a bot thinks
        self.on_msg(self._on_message)

    def refresh(self) -> None:
        """Let the bots answer the moves that code has made on the game."""
        self._room.play_bots()
        self._draw()

    def close(self) -> None:
        """Take the widget off the screen, and free it. The game stays as it is."""
        watch(self._room.game, self._draw, stop=True)
        if self.comm is not None:  # ipywidgets does not close a widget's layout with it
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return f"<Widget for {self._room.game!r}>"

    def _on_message(self, _widget: object, content: object, _buffers: object) -> None:
        if not (isinstance(content, dict) and isinstance(view := content.get("view"), str)):
            return
        screen = self._screens.pop(view, None) or Screen(self._room, Device(self._seat))
        self._screens = dict([*self._screens.items(), (view, screen)][-_MAX_VIEWS:])
        try:
            if "message" in content:
                screen.handle(content["message"])
            if self._room.bot_error is not None:  # in a notebook, the player may be its author
                screen.report(self._room.bot_error)
        finally:
            self._draw()

    def _draw(self) -> None:
        for view, screen in self._screens.items():
            self.send({"view": view, "html": screen.html()})
