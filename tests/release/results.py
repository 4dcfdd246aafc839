"""What a frozen spec, saved match or pickle gives. It uses only public names, so that any release can record it."""

import json
import pickle

import gamespec


def results_of(path):
    """The end that the `random` bot reaches, and of a stored match also the first seat's view as it was stored."""
    stored = {".game": gamespec.load, ".json": gamespec.resume, ".pickle": _unpickled}[path.suffix](path)
    match = stored.start(seed=1) if isinstance(stored, gamespec.Game) else stored
    view, bot = match.view(0), gamespec.bot("random", seed=1)
    while not match.over:
        match.play(bot.choose(match))
    moves = [entry["text"] for entry in match.log() if entry["type"] == "move"]
    end = {"scores": list(match.scores), "winners": list(match.winners), "length": len(moves), "last": moves[-5:]}
    return {"view": view, **end} if match is stored else end


def _unpickled(path):
    return pickle.loads(path.read_bytes())


def record_results(folder):
    paths = sorted([*folder.rglob("*.game"), *folder.glob("matches/*.json"), *folder.glob("pickles/*.pickle")])
    lines = [f"  {json.dumps(path.relative_to(folder).as_posix())}: {json.dumps(results_of(path))}" for path in paths]
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
