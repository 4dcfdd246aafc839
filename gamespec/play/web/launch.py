"""Starting a server."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn
from platformdirs import user_state_path

from gamespec.play.web import limits
from gamespec.play.web.addresses import Address, is_loopback, listen
from gamespec.play.web.app import Server
from gamespec.play.web.lobby import games_on_offer
from gamespec.play.web.specs import Offer
from gamespec.play.web.store import Store, StoreError
from gamespec.play.web.tokens import digest, new_token
from gamespec_compiler.graph.words import ORIGINAL

_TIME_SLICE = 0.001  # seconds that a busy table's thread keeps the others waiting


def serve(games: Sequence[str], host: str, port: int, data: Path | None, drops_old_keys: bool) -> None:
    """Until Ctrl-C or a signal. Nothing is left to do then, since every move is stored as it is made."""
    offer, folder = Offer(games), data or user_state_path("gamespec", appauthor=False) / "server"
    with listen(host, port) as listener, closing(Store(folder)) as store:
        address, key = Address(host, listener.getsockname()[1]), new_token()
        try:
            store.add_key(digest(key), drops_old_keys)
        except StoreError as problem:
            if drops_old_keys:
                raise
            print(problem, file=sys.stderr)  # the tables can still be looked at
        app = Server(store, offer, address, {digest(key), *store.keys()}).app
        print(f"Open {address.origin}/#key={key}", flush=True)
        reach = "Only this computer can connect; `--host 0.0.0.0` lets your network in. " * is_loopback(host)
        print(f"That address is the host's, so keep it to yourself. {reach}Ctrl-C stops.", file=sys.stderr)
        Thread(target=games_on_offer, args=(offer, ORIGINAL), daemon=True).start()  # while the host opens a browser
        sys.setswitchinterval(_TIME_SLICE)
        os.environ["PYTHONSAFEPATH"] = "1"  # or a worker would import what lies in the working folder
        _allow_many_sockets()
        config = uvicorn.Config(
            app,
            log_level="error",
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # or the size of a message would tell how a name resembles a secret
            limit_concurrency=limits.CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.CONNECTIONS if most == resource.RLIM_INFINITY else min(most, 2 * limits.CONNECTIONS)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))
