"""What a frozen spec or saved match gives. It uses only public names, so that every release can record its own."""

import json

import gamespec


def results_of(path):
    """The end that the `random` bot reaches, and of a saved match also the first seat's view as it was saved."""
    match = gamespec.resume(path) if path.suffix == ".json" else gamespec.load(path).start(seed=1)
    view, bot = match.view(0), gamespec.bot("random", seed=1)
    while not match.over:
        match.play(bot.choose(match))
    moves = [entry["text"] for entry in match.log() if entry["type"] == "move"]
    end = {"scores": list(match.scores), "winners": list(match.winners), "length": len(moves), "last": moves[-5:]}
    return {"view": view, **end} if path.suffix == ".json" else end


def record_results(folder):
    paths = sorted([*folder.rglob("*.game"), *folder.glob("matches/*.json")])
    lines = [f"  {json.dumps(path.relative_to(folder).as_posix())}: {json.dumps(results_of(path))}" for path in paths]
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
