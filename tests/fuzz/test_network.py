"""Whatever reaches the server gets an answer, and never a traceback. What was answered is also what was stored."""

import json
from urllib.parse import quote

import pytest

from gamespec.play.web.specs import Offer, name_of
from tests.fuzz.damage import TEXTS, damaged_bytes, damaged_json
from tests.fuzz.in_process import KEY, App, keep_in_process
from tests.language.specs import HERE

OWN = [HERE / "features" / f"{name}.game" for name in ("subsets", "at_once", "asking_inside", "secret_answers")]


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    keep_in_process(monkeypatch)


def any_request(page, rng):
    turn, number = page.state.get("turn", ""), rng.randrange(3)
    if rng.random() < 0.45:
        return page.any_move(rng)
    usual = [
        {"do": "undo", "turn": turn},
        {"do": "answer", "agrees": rng.random() < 0.8},
        {"do": "remark", "move": number, "text": rng.choice(TEXTS) + "Too strong?"},
        {"do": "join", "name": rng.choice(["Cleo", "Dev", *TEXTS]), "toPlay": True},
        {"do": "sit", "seat": number},
        {"do": "resume"},
    ]
    rare = [
        {"do": "reseat", "seat": number, "kind": rng.choice(["human", "random", "quick"])},
        {"do": "again", "era": int(turn.partition(".")[0] or 0)},
        {"do": "hint", "turn": turn},
        {"do": "dismiss", "name": "Cleo"},
        {"do": "design", "isOpen": rng.random() < 0.5},
        {"do": "agree", "edit": number},
        {"do": "leave"},
        {"do": "rules"},
    ]
    return rng.choice(usual * 2 + rare)


def damaged_message(message, rng):
    if rng.random() < 0.85:
        details = {key: value for key, value in message.items() if key != "do"}
        changed = damaged_json(details, rng)
        return {"do": message.get("do"), **changed} if isinstance(changed, dict) else changed
    return rng.choice([damaged_bytes(json.dumps(message).encode(), rng)] * 4 + [b"[" * 15_000, b"9" * 15_000])


def test_messages(fuzz, tmp_path_factory):
    offer = Offer(["kuhn_poker", "pig", *map(str, OWN)])

    def attempt(rng):
        folder, path = tmp_path_factory.mktemp("data"), rng.choice(offer.paths())
        with App(folder, offer) as app:
            seats = app.ask(f"/lobby/setup?game={quote(name_of(path))}").text.count('name="seat')
            table = app.open_table(name_of(path), ["me", *["guest"] * (seats - 1)])
            pages = [app.visit(table, {"key": KEY})]
            pages += [app.visit(table, {}, f"lang={rng.choice(['en', 'es', 'fr'])}") for _ in range(seats)]
            for page, name in zip(pages[1:seats], ("Ana", "Bo", "Eli"), strict=False):
                assert not page.say({"do": "join", "name": name, "toPlay": True})
            for _ in range(40):
                for page in pages:
                    page.say()
                page = rng.choice([*pages, *[page for page in pages if "choice" in page.state.get("screen", {})] * 4])
                message, is_damaged = any_request(page, rng), rng.random() < 0.4
                refusal = page.say(damaged_message(message, rng) if is_damaged else message)
                assert page.is_open
                yield "damaged " * is_damaged + ("refused" if refusal else "obeyed")
                yield from ["move"] * (message["do"] == "play" and not refusal)
            for seat in range(seats):  # so that no bot plays on
                pages[0].say({"do": "reseat", "seat": seat, "kind": "human"})
            last = pages[0].state["screen"]
        with App(folder, offer) as app:
            assert app.visit(table, {"key": KEY}).state["screen"] == last
            assert app.ask("/lobby/tables").status == 200

    assert fuzz(attempt, 3).keys() >= {"move", "obeyed", "damaged refused"}


def test_an_origin_that_is_no_address_is_refused(tmp_path):
    with App(tmp_path, Offer(["pig"])) as app:
        assert not app.visit("/tables/any", {}, **{"origin": "http://[", "x-forwarded-host": "["}).is_open


HEADERS = {
    "host": ["localhost", "[::1]:8000", "127.0.0.1:", "[", "127.0.0.1:x", "a@127.0.0.1", "127.0.0.1/["],
    "origin": ["http://127.0.0.1:8000", "null", "http://[", "https://games.example"],
    "x-forwarded-host": ["games.example", "["],
    "accept-language": ["es", "fr-CA,fr;q=0.9", "*", "_", "en-" * 99],
    "cookie": ["gamespec-lang=fr; gamespec-theme=dark", 'gamespec-theme="><script>', 'gamespec-lang="\\377'],
    "authorization": ["Bearer ", "Bearer é", "Basic"],
    "range": ["bytes=0-9", "bytes=9-0", "bytes=0-1,5-", "bytes=-", "bytes=99999999999999999999-"],
}


def any_headers(rng):
    def value(name):
        sound = rng.choice(HEADERS[name])
        text = damaged_bytes(sound.encode(), rng).decode("latin-1") if rng.random() < 0.3 else sound
        return "".join(letter for letter in text if letter >= " " and letter != "\x7f")  # uvicorn refuses the others

    return {name: value(name) for name in rng.sample(sorted(HEADERS), rng.choice([0, 1, 1, 2, 3]))}


def damaged_address(address, rng):
    at, scrap = rng.randrange(1, len(address) + 1), rng.choice([*TEXTS, "/", ".", "?", "&", "="])
    scrap = quote(scrap, safe="/?&=", errors="surrogatepass")
    return address[:at] + scrap + address[at + rng.choice([0, 1, 99]) :]


def test_requests(fuzz, tmp_path):
    order = {"game": "pig", "seats": ["me", "guest", "random"], "options": {"goal": 20}, "name": "Ana"}

    with App(tmp_path, Offer(["pig", "honey_valley"])) as app:
        table, played = app.open_table("honey_valley", ["me", "guest"]), app.open_table("pig", ["me", "guest"])
        app.visit(played, {"key": KEY}).say({"do": "remark", "move": 0, "text": "Slow."}, {"do": "again", "era": 1})
        match = app.ask("/lobby/tables").text.partition('.json"')[0].rpartition('"')[2]
        addresses = ["/", "/static/room.js", "/lobby/games", "/lobby/tables", "/lobby/setup?game=pig&players=3", table]
        addresses += [f"{table}/picture?path=honey_valley/old_pony.svg", f"{match}.json"]
        assert {app.ask(address).status for address in addresses} == {200}

        def attempt(rng):
            way, headers = rng.random(), any_headers(rng)
            if way < 0.15:
                query = damaged_address("lang=fr&release=1", rng) * rng.randrange(2)
                page = app.visit(table, damaged_message({"key": KEY, "token": ""}, rng), query, **headers)
                app.pages.pop().close()
                return ["socket " + ("served" if page.is_open else "refused")]
            if way < 0.4:
                body = damaged_message(order, rng)
                answer = app.ask("/tables", "POST", body if isinstance(body, bytes) else json.dumps(body).encode())
                if answer.status == 201:
                    assert app.ask("/lobby/tables").status == 200
                    app.ask(json.loads(answer.text)["table"], "DELETE")
            else:
                address = rng.choice(addresses)
                changed = damaged_address(address, rng) if rng.random() < 0.5 else address
                methods = ["GET"] * 5 + ["HEAD", "POST", "PUT"] + ["DELETE"] * (table not in changed)
                answer = app.ask(changed, rng.choice(methods), **headers)
            assert answer.status < 500, answer.text
            return [answer.status]

        assert fuzz(attempt, 80).keys() >= {200, 201, 400, 404, "socket served"}
