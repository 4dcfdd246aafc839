"""Playing at the browser's table as a person does: with the mouse, and only on what is marked and in sight."""

import json
import mimetypes
from pathlib import Path

from gamespec.files.library import Shelf
from gamespec.play.host import Host
from gamespec.play.seating import HUMAN, Seating
from gamespec.play.web.screens import screen_for
from gamespec.presentation import browser

NAMES = ("Ana", "Bo", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu")
ADDRESS = "http://127.0.0.1/"  # the page and its files are handed to the browser, so nothing listens there
PAGE = """<!doctype html><html lang="en"><title>Table</title><meta name="viewport" content="width=device-width">
<link rel="icon" href="data:,"><link rel="stylesheet" href="page.css"><link rel="stylesheet" href="table.css">
<main id="table"></main><script type="module" src="start.js"></script></html>"""
START = """import { mountTable } from "./table.js";
window.sent = [];
const send = (what) => (steps) => sent.push([what, steps]);
const hooks = { pictureUrl: (path) => `pictures/${path}`, onDraft: send("draft"), onPlay: send("play") };
window.table = mountTable(document.getElementById("table"), hooks);"""
POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:"
AIM = """(luck) => {
  const marked = [...document.querySelectorAll(".t-live, .t-parting, .t-controls .t-button:not(.t-cancel, .t-nudge)")];
  const target = marked[Math.floor(luck * marked.length)];
  if (!target) return "Nothing is marked.";
  const part = target.querySelector(".t-handle") ?? target;
  part.scrollIntoView({ block: "center", inline: "center" });
  const box = part.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return target.contains(document.elementFromPoint(x, y)) ? [x, y] : `Covered: ${target.outerHTML.slice(0, 300)}`;
}"""


def tap(page, rng):
    """Clicks one of the marked things, by chance. A move may take several."""
    aim = page.evaluate(AIM, rng.random())
    assert isinstance(aim, list), aim
    page.mouse.click(*aim)


def host_of(match):
    players = match.game.players
    host = Host(match, Seating((HUMAN,) * players, NAMES[:players]))
    host.pass_for_idle_players()
    return host


class Table:
    """A page with just the table, under a strict content policy. It stands in for the server."""

    def __init__(self, browser, width=1280, height=800, dark=False, moving=False, touch=False):
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            reduced_motion="no-preference" if moving else "reduce",
            has_touch=touch,
            offline=True,
        )
        self.page, self.complaints = self.context.new_page(), []
        self.page.set_default_timeout(15_000)
        self.page.on("console", lambda message: message.type == "error" and self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.route("**/*", self._serve)
        self.page.goto(ADDRESS)

    def _serve(self, route):
        name, folder = route.request.url.removeprefix(ADDRESS), Path(browser.__file__).parent
        if name.startswith("pictures/"):
            shelf = Shelf()
            path = shelf.path_of(shelf.bundled("pig")).parent / name.removeprefix("pictures/")
        else:
            path = folder.parent / "templates" / name if name == "page.css" else folder / name
        body = {"": PAGE, "start.js": START}.get(name) or path.read_bytes()
        kind = mimetypes.guess_type(name or "page.html")[0]
        route.fulfill(body=body, content_type=f"{kind}; charset=utf-8", headers={"Content-Security-Policy": POLICY})

    def seat(self, host, seat, lang=None):
        self.host, self.viewer, self.lang = host, seat, lang
        self.page.evaluate("sent.length = 0; table.refuse('')")
        self.show()
        return self.page

    def show(self, steps=()):
        screen = screen_for(self.host, self.viewer, self.lang, steps)
        self.page.evaluate("(text) => table.show(JSON.parse(text))", json.dumps(screen))

    def answer(self):
        """Does what the page has asked for. Gives the move, if that was to play one."""
        while sent := self.page.evaluate("sent.shift()"):
            what, steps = sent
            if what == "play":
                self.host.play(self.viewer, *steps)
                self.show()
                return steps
            self.show(steps)
        return None

    def play_by_pointing(self, rng):
        for _ in range(200):
            tap(self.page, rng)
            if self.answer():
                return
        raise AssertionError("The taps lead to no move.")
