"""What every request must pass, and what every answer carries."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_OTHER_SITE = "This request comes from another site."
_UNKNOWN_HOST = (
    "This server does not go by that name. Use its address. "
    "A proxy must pass that as `Host`, and the public name as `X-Forwarded-Host`."
)


class Guard:
    """Another site can make a browser call us. `Origin` gives that away, and `Host` does if it borrows our address."""

    def __init__(self, app: ASGIApp, address: str) -> None:
        own = socket.gethostname().lower()
        self._app, self._names = app, {"localhost", address.lower(), own, f"{own.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            for name, value in _HEADERS.items() if message["type"] == "http.response.start" else ():
                MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (complaint := self._complaint(Headers(scope=scope))):
            app = PlainTextResponse(complaint, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _complaint(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            urlsplit(origin or "")
        except ValueError:
            return _OTHER_SITE
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self._names:
                ip_address(name)
        except ValueError:
            return _UNKNOWN_HOST
        ours = {
            f"{scheme}://{one}"
            for scheme in ("http", "https")
            for one in (host, headers.get("x-forwarded-host"))
            if one
        }
        return "" if origin is None or origin.lower() in ours else _OTHER_SITE
