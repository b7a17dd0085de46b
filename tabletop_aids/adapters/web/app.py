"""The routes. A page sends its screen's messages with POST, and waits for news with GET."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from importlib import resources
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from tabletop_aids.adapters.web.addresses import LOOPBACK_NAMES, base_url
from tabletop_aids.adapters.web.folder import GameFolder
from tabletop_aids.adapters.web.guard import Guard
from tabletop_aids.adapters.web.host_forms import obey
from tabletop_aids.adapters.web.host_page import host_page, qr_code, standings, start_forms
from tabletop_aids.adapters.web.links import Drawing, Link, Visitor
from tabletop_aids.adapters.web.pages import link_page
from tabletop_aids.adapters.web.served import Served
from tabletop_aids.adapters.web.served_aids import ServedAids
from tabletop_aids.adapters.web.tokens import fingerprint
from tabletop_aids.errors import FileError, TabletopError
from tabletop_aids.files import parse_json

MAX_BODY_BYTES = 64 * 2**10
MAX_BODY_SECONDS = 10
MAX_PAGES = 400
MAX_PAGES_A_LINK = 32
MAX_MESSAGES_A_LINK = 8
WAIT_SECONDS = 10  # page.js takes a longer silence for a server that has stopped

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_STATIC = {
    "tabletop_aids.adapters.screen": ("screen.js", "screen.css", "aids.css"),
    "tabletop_aids.adapters.web.static": ("page.js", "host.js", "page.css", "icon.svg"),
}
_NO_SUCH_LINK = "This link leads to no game. Ask the host for a new one."
_BOT_HAS_SEAT = "A bot has this seat. This page comes back when the host gives it to a person."
_NOT_SAVED = "That move could not be saved, so it was not played. The host's page says why."


def create_app(folder: GameFolder | ServedAids, hosts: Sequence[str] = ()) -> ASGIApp:
    """Make the ASGI application that serves a folder's games, or a ruleset's calculators.

    It answers to loopback and to `hosts`, where `0.0.0.0` stands for any address. The first of them
    goes into QR codes that are asked for on loopback.
    """
    site = _HostedSite(folder, hosts) if isinstance(folder, GameFolder) else _Site(folder, hosts)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        site.start()
        yield
        await folder.stop()

    return Guard(Starlette(routes=site.routes, lifespan=lifespan), hosts)


class _Site:
    def __init__(self, served: GameFolder | ServedAids, hosts: Sequence[str]) -> None:
        self._find, self._hosts = served.find, hosts
        self.routes = [
            Route("/play/{token}", self.page),
            Route("/play/{token}", self.message, methods=["POST"]),
            Route("/play/{token}/frame", self.frame),
            Route("/play/{token}/qr.svg", self.qr_code),
            Route("/static/{name}", self.static),
        ]
        self._pages: Counter[object] = Counter()
        self._messages: Counter[object] = Counter()
        self._static = {
            name: resources.files(package).joinpath(name).read_bytes()
            for package, names in _STATIC.items()
            for name in names
        }

    def start(self) -> None:
        """Begin whatever runs by itself."""

    async def page(self, request: Request) -> Response:
        served, link = self._link(request)
        drawing = await served.show(link, None)
        self._link(request)  # a bot may have taken the seat meanwhile
        return HTMLResponse(link_page(served.title(link), link, drawing))

    async def frame(self, request: Request) -> Response:
        """Give the page's drawing. If the page has it already, wait a while for the next one."""
        (served, link), visitor = self._link(request), _visitor(request)
        drawing = await served.show(link, visitor)
        if request.query_params.get("after") == f"{drawing.run}-{drawing.number}":
            with (
                _one_of(self._pages, None, MAX_PAGES),
                _one_of(self._pages, link, MAX_PAGES_A_LINK),
            ):
                waits = (served.wait_for_change(link, visitor, drawing), _disconnection(request))
                tasks = list(map(asyncio.create_task, waits))
                await asyncio.wait(tasks, timeout=WAIT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
                for task in tasks:
                    task.cancel()
            self._link(request)  # it may have stopped working meanwhile
            if link.current(visitor) is drawing:
                return Response(status_code=204)
            drawing = await served.show(link, visitor)
        return self._reply(request, drawing)

    async def message(self, request: Request) -> Response:
        _, link = self._link(request)
        with _one_of(self._messages, link, MAX_MESSAGES_A_LINK):
            message = await _json_object(request)
            served, link = self._link(request)  # it may have stopped working meanwhile
            try:
                return self._reply(request, await served.handle(link, _visitor(request), message))
            except FileError:
                raise HTTPException(507, _NOT_SAVED) from None

    async def qr_code(self, request: Request) -> Response:
        url = f"{self._base(request)}/play/{self._link(request)[1].token}"
        return Response(await asyncio.to_thread(qr_code, url), media_type=_TYPES["svg"])

    async def static(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._static:
            raise HTTPException(404)
        return Response(self._static[name], media_type=_TYPES[name.rpartition(".")[2]])

    def _link(self, request: Request) -> tuple[Served, Link]:
        if (found := self._find(request.path_params["token"])) is None:
            raise HTTPException(404, _NO_SUCH_LINK)
        if found[0].is_bots(found[1]):  # the link would show the bot's hand
            raise HTTPException(404, _BOT_HAS_SEAT, {"Refresh": "3"})
        return found

    def _reply(self, request: Request, drawing: Drawing) -> Response:
        self._link(request)  # a bot may have taken the seat meanwhile
        return JSONResponse(drawing._asdict())

    def _base(self, request: Request) -> str:
        """Give the start of a link that works on another device too, if any can."""
        url = request.base_url
        if url.hostname in LOOPBACK_NAMES and self._hosts and request.scope.get("server"):
            return base_url(self._hosts[0], request.scope["server"][1])
        return str(url).rstrip("/")


class _HostedSite(_Site):
    """A site with games, and the host's page."""

    def __init__(self, folder: GameFolder, hosts: Sequence[str]) -> None:
        super().__init__(folder, hosts)
        self._folder = folder
        self._forms = start_forms(folder.catalogue)
        self._changing_games = asyncio.Lock()
        self.routes += [
            Route("/host/{token}", self.host_page),
            Route("/host/{token}", self.host_form, methods=["POST"]),
            Route("/host/{token}/standings", self.standings),
        ]

    def start(self) -> None:
        for served in self._folder.games:
            served.start()

    async def host_page(self, request: Request) -> Response:
        self._check_host_token(request)
        async with self._changing_games:
            for served in await asyncio.to_thread(self._folder.open_new_saves):
                served.start()
        page = await asyncio.to_thread(host_page, self._folder, self._forms, self._base(request))
        return HTMLResponse(page)

    async def host_form(self, request: Request) -> Response:
        self._check_host_token(request)
        with _one_of(self._messages, "host", MAX_MESSAGES_A_LINK):
            form = await _json_object(request)
            if not all(isinstance(value, str) for value in form.values()):
                raise HTTPException(400, "Every field of a form must be text.")
            try:
                async with self._changing_games:
                    await obey(self._folder, form)
            except TabletopError as error:
                raise HTTPException(400, str(error)) from None
        return Response(status_code=204)

    async def standings(self, request: Request) -> Response:
        self._check_host_token(request)
        return JSONResponse(await asyncio.to_thread(standings, self._folder))

    def _check_host_token(self, request: Request) -> None:
        if fingerprint(request.path_params["token"]) != fingerprint(self._folder.host_token):
            raise HTTPException(404, _NO_SUCH_LINK)


def _visitor(request: Request) -> Visitor:
    """Say which page is asking. The requests that name none share a screen."""
    query = request.query_params
    return Visitor(query.get("page", "")[:32], query.get("covered") == "true")


@contextlib.contextmanager
def _one_of(counts: Counter[object], key: object, limit: int) -> Iterator[None]:
    """Count a request while it lasts, and refuse it at once if it is one too many."""
    if counts[key] >= limit:
        raise HTTPException(429, "The server is too busy just now.", {"Retry-After": "1"})
    counts[key] += 1
    try:
        yield
    finally:
        counts[key] -= 1
        if not counts[key]:
            del counts[key]


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _json_object(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send a message as application/json.")
    too_large = HTTPException(413, f"A message can have at most {MAX_BODY_BYTES:,} bytes.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(MAX_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_BODY_BYTES:
                    raise too_large
        message = parse_json(body.decode())
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The message did not arrive in time.") from None
    except (UnicodeDecodeError, FileError):
        message = None
    if not isinstance(message, dict):
        raise HTTPException(400, "A message must be a JSON object.")
    return message
