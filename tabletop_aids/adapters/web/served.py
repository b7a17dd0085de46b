"""What links lead to: a game, or a ruleset's calculators."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tabletop_aids.adapters.web.links import AnyScreen, Drawing, Link, Visitor

T = TypeVar("T")


class Served(ABC):
    """Something that several browsers use. All work on it runs in order, on a thread of its own."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._changed = asyncio.Condition()
        self._is_open = True

    @abstractmethod
    def title(self, link: Link) -> str:
        """Name a link's page."""

    @abstractmethod
    def _obey(self, link: Link, visitor: Visitor, message: dict[str, Any]) -> Drawing: ...

    @abstractmethod
    def _new_screen(self, link: Link) -> AnyScreen: ...

    def is_bots(self, link: Link) -> bool:
        """Say whether a bot has the link's seat."""
        return False

    async def stop(self) -> None:
        """Finish the messages that have arrived, and let go of the pages that wait."""
        self._is_open = False
        await self._run(lambda: None)

    async def handle(self, link: Link, visitor: Visitor, message: dict[str, Any]) -> Drawing:
        """Obey a page's message, and give what the page then shows."""
        return await self._run(lambda: self._obey(link, visitor, message))

    async def show(self, link: Link, visitor: Visitor | None) -> Drawing:
        """Give what a page shows now, or without a `visitor`, what a new page opens on."""
        if visitor is not None and (drawing := link.current(visitor)):
            return drawing
        return await self._run(lambda: self._draw(link, visitor))

    async def wait_for_change(self, link: Link, visitor: Visitor, shown: Drawing) -> None:
        """Wait until a page has something else to show, or its link has stopped working."""
        async with self._changed:
            await self._changed.wait_for(
                lambda: link.current(visitor) is not shown or not self._is_open
            )

    async def _run(self, work: Callable[[], T]) -> T:
        """Do some work on the thread, and then let waiting pages look for a change."""
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            async with self._changed:
                self._changed.notify_all()

    def _era(self) -> str:
        """Give what tells this game's stamps from those of earlier games on the same links."""
        return ""

    def _screen(self, link: Link, visitor: Visitor | None) -> AnyScreen:
        """Give a page's screen, or a new one if the server does not know the page."""
        if visitor and (page := link.pages.get(visitor.page)) and page.screen:
            return page.screen
        screen = self._new_screen(link)
        screen.covered |= link.covered or bool(visitor and visitor.covered)
        return screen

    def _draw(
        self, link: Link, visitor: Visitor | None, screen: AnyScreen | None = None
    ) -> Drawing:
        return link.draw(screen or self._screen(link, visitor), visitor, self._era())
