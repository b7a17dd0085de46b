"""This machine's addresses, found without sending anything to another machine."""

import contextlib
import ipaddress
import socket
import struct
import sys
from collections.abc import Iterator

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
ONLY_HERE = "These links work only on this computer. To let phones in, serve with --host 0.0.0.0."

_GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR


def network_addresses() -> list[str]:
    """List the addresses that another device could reach, those of a usual home network first."""
    found = map(ipaddress.IPv4Address, dict.fromkeys(_interface_addresses()))
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (each[:8] != "192.168.", each[:3] != "10."))


def base_url(host: str, port: int) -> str:
    """Write the start of a link."""
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _interface_addresses() -> Iterator[str]:
    if sys.platform == "win32":
        with contextlib.suppress(OSError):  # Windows answers for its own name by itself
            yield from socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unconnected:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):  # the interface has no address
                    request = struct.pack("256s", name.encode())
                    reply = fcntl.ioctl(unconnected, _GET_ADDRESS, request)
                    yield socket.inet_ntoa(reply[20:24])
