"""Listening on a port, with uvicorn."""

import asyncio
import contextlib
import gc
import signal
import socket
import sys
import threading
from collections.abc import Sequence

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tabletop_aids.adapters.web.app import create_app
from tabletop_aids.adapters.web.folder import GameFolder
from tabletop_aids.adapters.web.served_aids import ServedAids
from tabletop_aids.adapters.web.thinking import stop_thinking
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.validators import check_whole

MAX_CONNECTIONS = 900
MAX_HEAD_SECONDS = 10
_GRACE_SECONDS = 5


class _Connection(H11Protocol):
    """Ends a connection that dawdles. Uvicorn times only the silence that follows a reply."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def on_response_complete(self) -> None:
        self._start_timer()
        super().on_response_complete()

    def _start_timer(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self.loop.call_later(MAX_HEAD_SECONDS, self._end_unless_answering)

    def _end_unless_answering(self) -> None:
        if self.cycle is None or self.cycle.response_complete or self.flow.write_paused:
            self.transport.abort()


def listen(host: str, port: int) -> socket.socket:
    """Take a port. Requests wait there until `serve` answers them, so links work at once."""
    check_whole("the port", port, 0, 65535)
    if not host:  # the system would take that for every network
        raise OptionError("--host needs an address, such as 127.0.0.1 or 0.0.0.0")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise OptionError(
            f"cannot listen on port {port} of {quoted(host)}: {reason}. "
            "Choose another with --port or --host; --port 0 picks a free one"
        ) from error
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(folder: GameFolder | ServedAids, listener: socket.socket, hosts: Sequence[str]) -> None:
    """Answer requests until the process is interrupted or told to end."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            await folder.stop()  # or uvicorn would wait for every open page
            await super().shutdown(sockets)

    config = uvicorn.Config(
        create_app(folder, hosts),
        access_log=False,  # every path holds a token
        log_level="warning",
        http=_Connection,
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    _allow_open_files(2 * MAX_CONNECTIONS)
    gc.freeze()  # a collection stops every game, so spare it all that was loaded at the start
    # After shutting down, uvicorn raises the signal again. By default that would end the process
    # on the spot, before it has released the semaphores that it shares with its workers.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        Server(config).run([listener])
    finally:
        stop_thinking()


def _allow_open_files(count: int) -> None:
    """Ask for room for every connection and the saves. macOS starts with only 256 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))
