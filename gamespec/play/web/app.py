"""The addresses that the server answers."""

import asyncio
import hmac
import re
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from gamespec import __version__
from gamespec.errors import Error, FileError
from gamespec.files.pictures import find_picture
from gamespec.game import Game
from gamespec.play.web import jobs, limits, lobby
from gamespec.play.web.addresses import Address, is_loopback
from gamespec.play.web.assets import choose_language, language_name, own_languages, static_files
from gamespec.play.web.connections import attend
from gamespec.play.web.garbage import collect_as_memory_grows
from gamespec.play.web.guard import Guard
from gamespec.play.web.refusal import HOST_ONLY, Refusal
from gamespec.play.web.specs import Offer
from gamespec.play.web.store import Store
from gamespec.play.web.tables import Tables
from gamespec.play.web.tokens import digest
from gamespec.play.web.updates import Page, draw
from gamespec.play.web.wire import parsed
from gamespec.presentation.cards import components, face_of
from gamespec.presentation.faces import Faces
from gamespec.presentation.memo import once_for_a_game
from gamespec.presentation.pages import render_page
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.players import LONGEST_NAME
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import RuleGraph

_Endpoint = Callable[[Request], Awaitable[Response]]
# A picture may be an SVG with a script in it, and a replay page has its own. Neither may reach the host's key.
_PICTURE_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_REPLAY_POLICY = "sandbox allow-scripts; frame-ancestors 'none'"  # the page itself forbids all requests


class Server:
    def __init__(self, store: Store, offer: Offer, address: Address, keys: set[str]) -> None:
        self._store, self._offer, self._address, self._keys = store, offer, address, keys
        self._tables, self._signing_key = Tables(store), secrets.token_bytes(32)
        routes = [
            Route("/", self._lobby_page),
            Route("/static/{name}", self._static),
            Route("/lobby/games", self._for_the_host(self._games)),
            Route("/lobby/tables", self._for_the_host(self._listings)),
            Route("/lobby/setup", self._for_the_host(self._setup)),
            Route("/tables", self._for_the_host(self._open), methods=["POST"]),
            Route("/tables/{table}", self._table_page),
            Route("/tables/{table}", self._for_the_host(self._close), methods=["DELETE"]),
            Route("/tables/{table}/picture", self._picture),
            WebSocketRoute("/tables/{table}/socket", self._socket),
            Route("/matches/{match}", self._for_the_host(self._delete), methods=["DELETE"]),
            Route("/matches/{match}/{signature}.{form}", self._match),
        ]
        guard = Middleware(Guard, address=address.host)
        self.app = Starlette(
            routes=routes, middleware=[guard], lifespan=self._running, exception_handlers={Error: _refuse}
        )

    @asynccontextmanager
    async def _running(self, app: Starlette) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(limits.THREADS))
        chores = [*map(asyncio.create_task, (self._tables.forget_idle_ones(), collect_as_memory_grows()))]
        yield
        for chore in chores:
            chore.cancel()

    def _is_key(self, key: str) -> bool:
        return digest(key) in self._keys

    def _for_the_host(self, endpoint: _Endpoint) -> _Endpoint:
        async def guarded(request: Request) -> Response:
            if not self._is_key(request.headers.get("authorization", "").removeprefix("Bearer ")):
                raise HTTPException(401, Phrases(_language(request)).say(HOST_ONLY))
            return await endpoint(request)

        return guarded

    async def _lobby_page(self, request: Request) -> Response:
        return _page(request, "lobby.html", "gamespec", own_languages())

    async def _static(self, request: Request) -> Response:
        if (content := static_files().get(name := request.path_params["name"])) is None:
            raise HTTPException(404)
        return Response(content, media_type="text/javascript" if name.endswith(".js") else "text/css")

    async def _games(self, request: Request) -> Response:
        games = await asyncio.to_thread(lobby.games_on_offer, self._offer, lang := _language(request))
        return HTMLResponse(draw("games", lang, games=games))

    async def _listings(self, request: Request) -> Response:
        def listings() -> str:
            def day(started: float) -> str:
                return time.strftime("%Y-%m-%d %H:%M", time.localtime(started))

            tables, matches = self._store.tables(), self._store.finished_matches()
            return draw("listings", _language(request), tables=tables, matches=matches, day=day, signed=self._signed)

        return HTMLResponse(await asyncio.to_thread(listings))

    async def _setup(self, request: Request) -> Response:
        name, count, lang = (
            request.query_params.get("game", ""),
            request.query_params.get("players", ""),
            _language(request),
        )
        players = int(count) if re.fullmatch("[0-9]{1,2}", count) else None
        return HTMLResponse(
            draw("setup", lang, **await asyncio.to_thread(lobby.setup_form, self._offer, name, players, lang))
        )

    async def _open(self, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > limits.MESSAGE_BYTES:
                raise HTTPException(413, f"A request has at most {limits.MESSAGE_BYTES:,} bytes.")
        room = await asyncio.to_thread(lobby.open_table, self._store, self._offer, parsed(body))
        self._tables.add(room)
        return JSONResponse({"table": f"/tables/{room.id}"}, 201)

    async def _close(self, request: Request) -> Response:
        await self._tables.close(request.path_params["table"])
        return Response(status_code=204)

    async def _delete(self, request: Request) -> Response:
        await asyncio.to_thread(self._store.delete_match, request.path_params["match"])
        return Response(status_code=204)

    async def _game_at(self, connection: HTTPConnection) -> Game | None:
        with suppress(Error):  # the page is told on its socket
            if table := await self._tables.find(connection.path_params["table"]):
                return table.room.match.game
        return None

    async def _table_page(self, request: Request) -> Response:
        game = await self._game_at(request)
        return _page(request, "room.html", game.title if game else "gamespec", _languages(game))

    async def _picture(self, request: Request) -> Response:
        """Only one that a face names."""
        path = request.query_params.get("path", "")
        with suppress(FileError):
            table = await self._tables.find(request.path_params["table"])
            if table and path in await asyncio.to_thread(_pictures_of, table.room.match.game.graph):
                headers = {"Content-Security-Policy": _PICTURE_POLICY, "Cache-Control": "private, max-age=60"}
                return FileResponse(find_picture(path, [*map(Path, table.room.state.folders)]), headers=headers)
        raise HTTPException(404)

    async def _socket(self, socket: WebSocket) -> None:
        lang = choose_language(socket.query_params.get("lang", ""), _languages(await self._game_at(socket)))
        origin = self._address.for_guests(socket.headers.get("origin") or f"http://{socket.headers['host']}")
        invitation, is_local = f"{origin}/tables/{socket.path_params['table']}", is_loopback(urlsplit(origin).hostname)
        await attend(socket, self._tables, Page("", lang, invitation, is_local), self._is_key)

    def _signed(self, match: str) -> str:
        """An address that only the host is given, and that a plain link can open."""
        return (
            f"/matches/{match}/{hmac.new(self._signing_key, match.encode(errors='replace'), 'sha256').hexdigest()[:32]}"
        )

    async def _match(self, request: Request) -> Response:
        name, signature, form = (request.path_params[part] for part in ("match", "signature", "form"))
        is_signed = hmac.compare_digest(digest(f"/matches/{name}/{signature}"), digest(self._signed(name)))
        if not (is_signed and form in ("json", "html") and await asyncio.to_thread(self._store.is_finished, name)):
            raise HTTPException(404)
        saved = await asyncio.to_thread(self._store.saved_match, name)
        if form == "json":
            return Response(saved, media_type="application/json")
        page = await self._tables.workers.run("other", jobs.replay, saved, _language(request))
        return HTMLResponse(page, headers={"Content-Security-Policy": _REPLAY_POLICY})


@once_for_a_game
def _pictures_of(graph: RuleGraph) -> set[str]:
    faces = Faces(Wording(graph))
    return {face_of(piece, faces).picture for piece, _ in components(graph)}


def _languages(game: Game | None) -> list[str]:
    return [*dict.fromkeys([*own_languages(), *(game.graph.languages if game else ())])]


def _language(request: Request, offered: list[str] | None = None) -> str:
    wishes = f"{request.cookies.get('gamespec-lang', '')},{request.headers.get('accept-language', '')}"
    return choose_language(wishes, offered or own_languages())


def _page(request: Request, template: str, title: str, offered: list[str]) -> Response:
    languages, theme = {code: language_name(code) for code in offered}, request.cookies.get("gamespec-theme", "")
    lang = _language(request, offered)
    return HTMLResponse(
        render_page(
            __package__,
            template,
            lang,
            title=title,
            languages=languages,
            theme=theme,
            release=__version__,
            limits=limits,
            longest_name=LONGEST_NAME,
        )
    )


def _refuse(request: Request, problem: Exception) -> Response:
    reason = problem.worded(Phrases(_language(request))) if isinstance(problem, Refusal) else str(problem)
    return PlainTextResponse(reason, 503 if isinstance(problem, FileError) else 400)
