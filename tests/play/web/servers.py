"""A real `gamespec serve` on the loopback address, with pages and browsers to sit at its tables."""

import http.client
import json
import os
import re
import subprocess
import sys
from html import unescape
from types import SimpleNamespace

from websockets.sync.client import connect

NAMES = ("Ana", "Bo", "Cleo", "Dev")
PATIENCE = 60  # seconds
LAUNCHER = """
import json, sys
from gamespec.cli import main
from gamespec.play.web import limits
vars(limits).update(json.loads(sys.argv.pop(1)))
main()
"""
# Gives a page `catchUp()`, as a `Guest` has. It then stands still until somebody acts.
CATCHING_UP = """
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    const answer = () => new Promise((done) => this.addEventListener("message", ({ data }) => data === "{}" && done()));
    window.catchUp = async () => {
      do await Promise.all([answer(), this.send('{"do": "ping"}')]);
      while (document.querySelector(".t-table").ariaBusy === "true");
    };
  }
};
"""


class Server:
    """`limits` overrule those of `gamespec.play.web.limits`. Bots do not pause unless it says so."""

    def __init__(self, folder, *games, **limits):
        self.folder, self.games, self.limits = folder, games, {"BOT_PAUSE": 0, **limits}
        self.port, self.key, self.guests, self.checked = 0, None, [], 0
        self.start()

    def start(self):
        """Again on the same port. The first key goes on being used."""
        arguments = ["serve", *map(str, self.games), "--port", str(self.port), "--data", "data"]
        with (self.folder / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", LAUNCHER, json.dumps(self.limits), *arguments],
                cwd=self.folder,
                env={**os.environ, "PYTHONSAFEPATH": "1"},
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"(http://127\.0\.0\.1:(\d+))/#key=(\S+)", self.process.stdout.readline())
        assert found, self.log
        self.address, self.origin, self.port, self.key = found[0], found[1], int(found[2]), self.key or found[3]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        self.kill()
        self.close_guests()

    def close_guests(self):
        while self.guests:
            self.guests.pop().close()
        news, self.checked = self.log[self.checked :], len(self.log)
        assert "Traceback" not in news, news

    @property
    def log(self):
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def ask(self, path, body=None, method=None, key=..., **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Authorization": f"Bearer {self.key if key is ... else key}"} if key else {}
        body = body if isinstance(body, bytes | None) else json.dumps(body)
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        answer = connection.getresponse()
        text = answer.read().decode("utf-8", "replace")
        connection.close()
        return SimpleNamespace(status=answer.status, headers=answer.headers, text=text)

    def open_table(self, game, *seats, **order):
        """A seat is "me", "guest" or a bot. A game is a bundled one, or a file in the folder. Gives its path."""
        name = (self.folder / game).as_uri() if game.endswith(".game") else game
        answer = self.ask("/tables", {"game": name, "seats": seats, **order})
        assert answer.status == 201, answer.text
        return json.loads(answer.text)["table"]

    def guest(self, table, **how):
        return Guest(self, table, **how)

    def host(self, table, **how):
        return Guest(self, table, key=self.key, **how).until("screen")

    def join(self, table, name, to_play=True, **how):
        guest = Guest(self, table, **how).until("entrance")
        guest.send("join", name=name, toPlay=to_play)
        return guest.until("screen")

    def seat_guests(self, game, players=2, **order):
        """At a new table, which the host has not opened."""
        table = self.open_table(game, *["guest"] * players, **order)
        return [self.join(table, name) for name in NAMES[:players]]

    def finished_matches(self):
        """Their addresses, less the ending."""
        return re.findall(r'href="(/matches/[^"]+)\.json"', self.ask("/lobby/tables").text)


class Guest:
    """A page without a browser. `state` has the last of all that it was sent, and `heard` every message."""

    def __init__(self, server, table, key="", token="", lang="en", **how):
        self.server, self.table, self.key, self.token, self.lang, self.how = server, table, key, token, lang, how
        server.guests.append(self.connect())

    def connect(self):
        address = f"ws://127.0.0.1:{self.server.port}{self.table}/socket?lang={self.lang}"
        self.socket = connect(
            address, proxy=None, max_size=None, max_queue=None, close_timeout=1, ping_interval=None, **self.how
        ).__enter__()
        self.socket.send(json.dumps({"key": self.key, "token": self.token}))
        self.state, self.heard = {"story": []}, []
        return self

    def close(self):
        self.socket.close()

    def send(self, do, **details):
        self.socket.send(json.dumps({"do": do, **details}))

    def hear(self):
        self.heard.append(self.socket.recv(PATIENCE))
        update = json.loads(self.heard[-1])
        update |= update.pop("parts", {})
        if story := update.get("story"):
            update["story"] = [*self.state["story"][: story["keep"]], *map(words, story["html"].split("</div>")[:-1])]
        update |= with_whole_screen(update, self.state)
        self.state |= update
        self.token = update.get("token", self.token)
        return update

    def until(self, wanted, text=""):
        """Until a test of the state holds, or else until a message has that key, with that text in it."""
        if callable(wanted):
            while not wanted(self.state):
                self.hear()
        else:
            while wanted not in (update := self.hear()) or text not in words(str(update[wanted])):
                pass
        return self

    def do(self, do, **details):
        """And hears all that comes of it. Gives the refusal, if there is one."""
        self.state.pop("refusal", None)
        self.send(do, **details)
        return self.catch_up().state.get("refusal")

    def catch_up(self):
        """The server obeys a page's messages in order, and tells every page of a change before it goes on."""
        self.send("ping")
        while self.hear():
            pass
        self.heard.pop()
        return self

    def play(self, *steps, turn=None):
        return self.do("play", turn=turn or self.catch_up().state["turn"], steps=steps)

    @property
    def story(self):
        return self.catch_up().state["story"]

    def says(self, part):
        return words(self.catch_up().state[part])

    @property
    def is_to_move(self):
        return "choice" in self.catch_up().state["screen"]


def with_whole_screen(update, state):
    """A page keeps what it is sent only once, as room.js does. Here a screen then has just the looks that it names."""
    if not (screen := update.get("screen")):
        return {}
    lasting = {key: part for key, part in state.get("screen", {}).items() if key in ("words", "swatches")}
    looks, text = state.get("looks", {}) | screen["looks"], json.dumps(screen)
    named = {key: look for key, look in looks.items() if f'"{key}"' in text}
    return {"looks": looks, "screen": lasting | screen | {"looks": named}}


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html.replace("</p>", " "))).split())


class Browsers:
    """Each page is in a browser of its own, with its own storage. `complaints` has what none of them should do."""

    def __init__(self, browser):
        self.browser, self.contexts, self.complaints = browser, [], []

    def open(self, address, width=1280, height=800, dark=False, lang="en"):
        context = self.browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            reduced_motion="reduce",
            locale=lang,
        )
        self.contexts.append(context)
        context.add_init_script(CATCHING_UP)
        page, origin = context.new_page(), re.match(r"http://[^/]+/", address)[0]
        page.set_default_timeout(PATIENCE * 1000)
        page.on("request", lambda one: one.url.startswith((origin, "data:")) or self.complaints.append(one.url))
        page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.goto(address)
        return page

    def host(self, server, table="", **how):
        page = self.open(server.address, **how)
        page.wait_for_selector(".games")
        if table:
            page.goto(server.origin + table)
            page.wait_for_selector(".t-table[data-state]")
        return page

    def join(self, server, table, name, to_play=True, **how):
        page = self.open(server.origin + table, **how)
        page.fill("#door [name=name]", name)
        page.click("#door [value=play]" if to_play else "#door [value=watch]")
        page.wait_for_selector(".t-table[data-state]")
        return page

    def close(self):
        for context in self.contexts:
            context.close()
