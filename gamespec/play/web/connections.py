"""One page's WebSocket, from its greeting to its end."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from gamespec import __version__
from gamespec.errors import Error
from gamespec.play.web import limits
from gamespec.play.web.live import CANNOT_BE_OPENED, LiveTable, Outbox
from gamespec.play.web.messages import obey
from gamespec.play.web.room_state import HOST
from gamespec.play.web.tables import Tables
from gamespec.play.web.tokens import digest, new_token
from gamespec.play.web.updates import Page
from gamespec.play.web.wire import encoded, parsed
from gamespec.presentation.phrases import Phrases
from gamespec.seats.values import Json


async def attend(socket: WebSocket, tables: Tables, page: Page, is_key: Callable[[str], bool]) -> None:
    """The first message has the page's secrets, so that they are in no address and no log."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        greeting = await asyncio.wait_for(_receive(socket), limits.GREETING_SECONDS)
        key, token = (str(greeting.get(name)) if isinstance(greeting, dict) else "" for name in ("key", "token"))
        if socket.query_params.get("release", __version__) != __version__:  # it was open during an upgrade
            await socket.send_json({"isOutdated": True})
            await socket.close()
            return
        phrases = Phrases(page.lang)
        try:
            table, complaint = await tables.find(socket.path_params["table"]), phrases.say("There is no such table.")
        except Error:
            table, complaint = None, phrases.say(CANNOT_BE_OPENED)
        page.who = HOST if is_key(key) else digest(token)
        if table and not _has_room(table, page.who):
            table, complaint = None, phrases.say("Too many pages are open on this table.")
        if not table:
            await socket.send_json({"farewell": complaint})
            await socket.close()
            return
        outbox = Outbox()
        if page.who not in table.room.state.people:
            # It is handed out before the guest joins, so a join counts once even if its answer is lost.
            page.who = digest(token := new_token())
            outbox.put_nowait(encoded({"token": token}))
        await _converse(socket, table, page, outbox)


def _has_room(table: LiveTable, who: str) -> bool:
    """Nobody's pages can keep out those of one who has joined."""
    people = table.room.state.people
    if who in people:
        return sum(page.who == who for page in table.pages) < limits.PAGES
    return sum(page.who not in people for page in table.pages) < limits.PEOPLE


async def _converse(socket: WebSocket, table: LiveTable, page: Page, outbox: Outbox) -> None:
    async def speak() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # which is what sending on a closed socket raises
            while (text := await outbox.get()) is not None:
                await socket.send_text(text)
            await socket.close()

    async def listen() -> None:
        due = 0.0  # when the page would next be heard, had it no second's worth of messages in hand
        with suppress(WebSocketDisconnect):
            while True:
                message = await _receive(socket)
                due = max(due, time.monotonic()) + 1 / limits.MESSAGES_A_SECOND
                if (wait := due - time.monotonic() - 1) > 0:
                    await asyncio.sleep(wait)
                await obey(table, page, message)

    tasks = [asyncio.create_task(speak())]
    try:
        await table.enter(page, outbox)
        tasks.append(asyncio.create_task(listen()))
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await table.leave(page)


async def _receive(socket: WebSocket) -> Json:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return parsed(message.get("text") or "")
