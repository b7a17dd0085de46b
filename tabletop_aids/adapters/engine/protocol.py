"""JSON-RPC 2.0: requests, notifications, batches and errors. Knows no game."""

import logging
import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from tabletop_aids import errors
from tabletop_aids.adapters.engine.params import is_whole_text
from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.files import to_data

Data: TypeAlias = dict[str, Any]
Call: TypeAlias = Callable[[str, list[Any] | Data], Any]

MAX_IN_BATCH = 100

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

_TITLES = {
    PARSE_ERROR: "Parse error",
    INVALID_REQUEST: "Invalid Request",
    METHOD_NOT_FOUND: "Method not found",
    INVALID_PARAMS: "Invalid params",
    INTERNAL_ERROR: "Internal error",
}
_MEMBERS = ("jsonrpc", "method", "params", "id")

_log = logging.getLogger(__package__)


class UnknownMethod(OptionError):
    """The engine has no method of that name."""


_CODES: Mapping[type[TabletopError], int] = {  # the first that fits
    UnknownMethod: METHOD_NOT_FOUND,
    OptionError: INVALID_PARAMS,
    errors.IllegalAction: 1001,
    errors.NotationError: 1002,
    errors.FileError: 1003,
    TabletopError: 1000,
}


def answer(message: object, call: Call) -> Data | list[Data] | None:
    """Give the reply to a request or a batch, or `None` if it held only notifications."""
    if not isinstance(message, list):
        return _answer_one(message, call)
    if not 1 <= len(message) <= MAX_IN_BATCH:
        cause = f"a batch must hold 1 to {MAX_IN_BATCH} requests, not {len(message):,}"
        return failure(None, OptionError(cause), INVALID_REQUEST)
    replies = [_answer_one(request, call) for request in message]
    return [reply for reply in replies if reply is not None] or None


def failure(request_id: object, error: TabletopError, code: int | None = None) -> Data:
    """Make the reply that reports an error."""
    return {"jsonrpc": "2.0", "id": request_id, "error": error_object(error, code)}


def error_object(error: TabletopError, code: int | None = None) -> Data:
    """Describe an error with its code, by default that of its class."""
    code = code or next(_CODES[kind] for kind in _CODES if isinstance(error, kind))
    message = f"{_TITLES[code]}: {error}" if code in _TITLES else str(error)
    return {"code": code, "message": message, "data": to_data(error)}


def _answer_one(request: object, call: Call) -> Data | None:
    if not isinstance(request, dict):
        return failure(None, OptionError("a request must be an object"), INVALID_REQUEST)
    request_id = request.get("id")
    if not _is_id(request_id):
        return failure(None, OptionError("id must be a string, a number or null"), INVALID_REQUEST)
    if fault := _fault(request):
        return failure(request_id, OptionError(fault), INVALID_REQUEST)
    try:
        result = call(request["method"], request.get("params", {}))
        reply = {"jsonrpc": "2.0", "id": request_id, "result": result}
    except TabletopError as error:
        reply = failure(request_id, error)
    except Exception:
        # The reply may reach a seat, and an unforeseen error's text may hold a hidden card.
        _log.exception("the method %s failed", request["method"])
        reply = failure(request_id, TabletopError("the engine's log has the cause"), INTERNAL_ERROR)
    return reply if "id" in request else None


def _is_id(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return is_whole_text(value) or value is None or type(value) is int


def _fault(request: Data) -> str | None:
    if request.get("jsonrpc") != "2.0":
        return 'jsonrpc must be "2.0"'
    if not isinstance(request.get("method"), str):
        return "method must be a string"
    if not isinstance(request.get("params", {}), list | dict):
        return "params must be an object or an array"
    # Otherwise a misspelt "params" would be dropped, and a misspelt "id" would get no reply.
    unknown = [member for member in request if member not in _MEMBERS]
    return f"a request has no member {quoted(unknown[0])}" if unknown else None
