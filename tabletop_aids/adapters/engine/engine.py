"""`Engine`: the methods behind a stream, a line, a message or a plain call."""

import threading
from collections.abc import Iterable
from typing import IO, Any

from tabletop_aids import __version__
from tabletop_aids.adapters.engine import lines, protocol
from tabletop_aids.adapters.engine.catalogue import Catalogue
from tabletop_aids.adapters.engine.methods import Methods
from tabletop_aids.adapters.engine.params import Method, meant
from tabletop_aids.errors import NotationError, OptionError, quoted
from tabletop_aids.files import to_data
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.house.rule import HouseRule

_ABOUT = (
    "A referee of tabletop games. It answers whatever it is asked, so its host decides which seat "
    "may ask what. Every result is an object, and later releases may add keys to it."
)


class Engine:
    """A referee of many games at once, which answers JSON-RPC 2.0 one request at a time.

    It answers whatever it is asked, so its host decides which seat may ask what. Threads may share
    an engine.

    Args:
        rulesets: Ruleset classes to offer beside the installed ones. One that has the name of an
            installed ruleset takes its place.
        house_rules: The classes of the house rules that a new game or a save may name.

    Raises:
        OptionError: If one of the classes is not a ruleset, or not a house rule.

    Examples:
        >>> from tabletop_aids.adapters.engine import Engine
        >>> engine = Engine()
        >>> game = engine.call("new_game", ruleset="berlin", seed=7)["game"]
        >>> engine.call("play", game=game, seat="zhukov", action="discard Highway")["pending"]
        {'type': 'decision', 'seats': ['zhukov']}
        >>> engine.handle({"jsonrpc": "2.0", "id": 1, "method": "close", "params": [game]})
        {'jsonrpc': '2.0', 'id': 1, 'result': {}}
    """

    def __init__(
        self,
        *,
        rulesets: Iterable[type[AnyRules]] = (),
        house_rules: Iterable[type[HouseRule]] = (),
    ) -> None:
        methods = Methods(Catalogue(rulesets, house_rules))
        names = (name for name in vars(Methods) if not name.startswith("_"))
        own = {name: Method(name, getattr(methods, name)) for name in names}
        discover = Method("rpc.discover", lambda: _openrpc(own.values()))
        self._methods = own | {"rpc.discover": discover}
        self._lock = threading.Lock()

    def call(self, method: str, /, **params: object) -> dict[str, Any]:
        """Call one of the engine's methods directly, without a JSON-RPC envelope.

        Args:
            method: The method's name, such as `"new_game"`.
            **params: The method's params, as values that JSON could hold.

        Returns:
            The method's result, as plain data.

        Raises:
            TabletopError: If the call is refused. Nothing has changed then.
        """
        return self._call(check_type("method", method, str), params)

    def handle(self, message: object) -> dict[str, Any] | list[dict[str, Any]] | None:
        """Answer a message that has already been parsed. An error becomes a reply.

        Args:
            message: A JSON-RPC request as a dict, or a batch as a list of them.

        Returns:
            The reply, or a list of replies for a batch. Notifications alone give `None`.
        """
        return protocol.answer(message, self._call)

    def handle_line(self, line: str | bytes) -> str | None:
        """Answer one line of JSON. An error in it becomes a reply.

        Args:
            line: A JSON-RPC request or batch, as text or as UTF-8 bytes.

        Returns:
            The reply in ASCII, without a newline. Notifications and blank lines give `None`.

        Raises:
            OptionError: If `line` is neither text nor bytes.
        """
        if not isinstance(line, str | bytes):
            raise OptionError(f"a line must be text or bytes, not {quoted(line)}")
        if lines.is_blank(line):
            return None
        try:
            message = lines.decode(line)
        except NotationError as error:
            return lines.encode(protocol.failure(None, error, protocol.PARSE_ERROR))
        reply = self.handle(message)
        return None if reply is None else lines.encode(reply)

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """Answer each line of a stream as it arrives, until the stream ends.

        Args:
            requests: The binary stream to read, such as `sys.stdin.buffer`.
            replies: The binary stream to write to. It is flushed after each reply.
        """
        for line in lines.read_lines(requests):
            if (reply := self.handle_line(line)) is not None:
                replies.write(f"{reply}\n".encode())
                replies.flush()

    def _call(self, method: str, params: list[Any] | dict[str, Any]) -> dict[str, Any]:
        if method not in self._methods:
            hint = meant(method, self._methods)
            raise protocol.UnknownMethod(f"there is no method {quoted(method)}{hint}")
        with self._lock:
            result: dict[str, Any] = to_data(self._methods[method](params))
        return result


def _openrpc(methods: Iterable[Method]) -> dict[str, Any]:
    info = {"title": "tabletop-aids engine", "version": __version__, "description": _ABOUT}
    return {"openrpc": "1.3.2", "info": info, "methods": [each.describe() for each in methods]}
