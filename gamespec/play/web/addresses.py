"""Where the server listens, and how others can reach it."""

import errno
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from attrs import frozen

from gamespec.errors import Error, UsageError


@frozen
class Address:
    host: str  # as it was asked for
    port: int

    @property
    def origin(self) -> str:
        """With a real address in place of one that stands for all."""
        host = _on_the_network() if self.host in ("0.0.0.0", "::") else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def for_guests(self, origin: str) -> str:
        """The one by which the host came, unless that is `localhost` and there is a better one."""
        return self.origin if is_loopback(urlsplit(origin).hostname) and not is_loopback(self.host) else origin


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        if not host.strip():  # which would mean every address
            raise ValueError(host)
        return socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, ValueError, TypeError) as problem:
        if (number := getattr(problem, "errno", None)) == errno.EADDRINUSE:
            raise Error(f"Port {port} is in use. Stop what is using it, or give another `--port`.") from None
        if number == errno.EACCES:
            raise Error(f"You are not allowed to use port {port}. Give a `--port` from 1024 up.") from None
        raise UsageError(
            f"`{host:.60}` is not an address of this computer. `--host 0.0.0.0` means all of them."
        ) from None


def _on_the_network() -> str:
    """The likeliest address for a home network, where those of containers and tunnels come later."""
    import psutil

    cards = [name for name, facts in psutil.net_if_stats().items() if facts.isup]
    own = (one.address for name in cards for one in psutil.net_if_addrs().get(name, ()) if one.family == socket.AF_INET)
    usable = [one for one in own if not (ip_address(one).is_loopback or ip_address(one).is_link_local)]
    return min(usable, key=lambda one: (not one.startswith("192.168."), not one.startswith("10.")), default="127.0.0.1")
