"""The server's app with no socket and no other process, so that an input costs milliseconds and its errors show."""

import asyncio
import json
import random
from types import SimpleNamespace
from urllib.parse import unquote

from gamespec.play.web import jobs, limits
from gamespec.play.web.addresses import Address
from gamespec.play.web.app import Server
from gamespec.play.web.store import Store
from gamespec.play.web.tokens import digest
from gamespec.play.web.workers import JobFailed, Workers
from tests.play.web.servers import with_whole_screen

KEY = "the host's key"
PATIENCE = 60  # seconds, after which it hangs


def keep_in_process(monkeypatch):
    """Luck comes from a seed, nobody waits, and the jobs that read nothing of a user's are not done."""

    async def run(self, queue, job, *arguments):
        if job not in (jobs.rules, jobs.replay):
            raise JobFailed("Not in this test.")
        return job(*arguments)

    luck = random.Random(1)
    monkeypatch.setattr(
        "gamespec.play.luck.secrets", SimpleNamespace(randbelow=luck.randrange, randbits=luck.getrandbits)
    )
    monkeypatch.setattr(Workers, "run", run)
    for name, value in {"BOT_PAUSE": 0, "MESSAGES_A_SECOND": 10**9}.items():
        monkeypatch.setattr(limits, name, value)


class App:
    """The event loop runs only during a call."""

    def __init__(self, folder, offer):
        self._store, self._runner = Store(folder), asyncio.Runner()
        self.asgi, self.pages = Server(self._store, offer, Address("127.0.0.1", 8000), {digest(KEY)}).app, []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            for page in self.pages:
                page.close()
        finally:
            self._runner.close()
            self._store.close()

    def run(self, work):
        return self._runner.run(asyncio.wait_for(work, PATIENCE))

    def ask(self, address, method="GET", body=b"", **headers):
        sent, waiting = [], [{"type": "http.request", "body": body}]

        async def receive():
            return waiting.pop() if waiting else await asyncio.Future()

        async def send(message):
            sent.append(message)

        scope = scope_of("http", address, {"authorization": f"Bearer {KEY}", **headers}) | {"method": method}
        self.run(self.asgi(scope, receive, send))
        text = b"".join(message.get("body", b"") for message in sent).decode(errors="replace")
        return SimpleNamespace(status=sent[0]["status"], text=text)

    def open_table(self, game, seats):
        answer = self.ask("/tables", "POST", json.dumps({"game": game, "seats": seats}).encode())
        return json.loads(answer.text)["table"]

    def visit(self, table, greeting, query="", **headers):
        self.pages.append(Page(self, scope_of("websocket", f"{table}/socket?{query}", headers), greeting))
        return self.pages[-1]


def scope_of(kind, address, headers):
    """As uvicorn makes it."""
    path, _, query = address.partition("?")
    lines = [(name.encode(), value.encode("latin-1")) for name, value in {"host": "127.0.0.1:8000", **headers}.items()]
    return {"type": kind, "path": unquote(path), "query_string": query.encode(), "headers": lines, "scheme": "http"}


class Page:
    """`state` has the last of all that it was sent."""

    def __init__(self, app, scope, greeting):
        self._app, self._up, self._down = app, asyncio.Queue(), asyncio.Queue()
        self.state, self.is_open = {}, True

        async def connect():
            self._task = asyncio.create_task(app.asgi(scope, self._up.get, self._down.put))
            self._task.add_done_callback(lambda _: self._down.put_nowait({"type": "websocket.close"}))

        self._up.put_nowait({"type": "websocket.connect"})
        app.run(connect())
        self.say(greeting)

    def say(self, *messages):
        """And hears all that comes of it, or has come before. Gives the refusal, if there is one. Bytes go as text."""
        self.state.pop("refusal", None)
        for message in (*messages, {"do": "ping"}):
            text = message.decode(errors="replace") if isinstance(message, bytes) else json.dumps(message)
            self._up.put_nowait({"type": "websocket.receive", "text": text})
        self._app.run(self._hear())
        return self.state.get("refusal")

    async def _hear(self):
        while self.is_open and (message := await self._down.get()).get("text") != "{}":
            self.is_open = message["type"] != "websocket.close"
            update = json.loads(message.get("text", "{}").encode())
            self.state |= update | update.get("parts", {}) | with_whole_screen(update, self.state)

    def close(self):
        async def end():
            await self._task

        self._up.put_nowait({"type": "websocket.disconnect", "code": 1000})
        self._app.run(end())

    def any_move(self, rng):
        """One that its screen offers, with the steps of a subset."""
        screen, steps = self.state.get("screen", {}), []
        while actions := screen.get("choice", {}).get("actions"):
            action = rng.choice(actions)
            steps = [*screen["choice"]["steps"], *action.get("before", ()), rng.choice(action["moves"])[0]]
            if self.say({"do": "draft", "turn": self.state["turn"], "steps": steps}) or "draft" not in self.state:
                break
            screen = self.state.pop("draft")
        return {"do": "play", "turn": self.state.get("turn", ""), "steps": steps}
