"""A weighing for programs: as JSON-ready data and as flat records, which are English in any game."""

from typing import Any

from gamespec.lab.output.csv_rows import Row
from gamespec.lab.output.json_data import failure_data
from gamespec.lab.output.shell_commands import study_command
from gamespec.lab.records import name_engines
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.summary import WeighingSummary
from gamespec.lab.weighing.verdicts import never_offered
from gamespec.lab.weighing.worths import Estimate, Worth
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.words import ORIGINAL

COLUMNS = (
    *("verb", "argument", "parameter", "piece", "kind", "offered", "taken", "forced", "dealt", "trials"),
    *("worth", "worth_low", "worth_high", "worth_when_taken", "worth_when_taken_low", "worth_when_taken_high"),
    *("verdicts", "games", "partial"),
)


def data_of(record: WeighingRecord) -> dict[str, Any]:
    game, tallies, summary = record.game, record.tallies, WeighingSummary(record, ORIGINAL)
    wording, missing = Wording(game.graph), never_offered(record.subjects, record.worths)
    entries = [_entry(record, worth, wording) for worth in record.worths]
    return {
        "game": game.title,
        "players": game.players,
        "options": game.options,
        "games": record.games,
        "trials": record.trials,
        "partial": record.partial,
        "seed": record.conditions.seed,
        "engine": name_engines(tallies.engines),
        "unit": "win_share" if record.is_share else "payoff" if game.graph.payoff else "score",
        "answer": summary.answer.sentences,
        "choices": [entry for entry in entries if entry["worth_interval"] and "verb" in entry],
        "dealt": [entry for entry in entries if entry["worth_interval"] and "piece" in entry],
        "too_rare": [entry for entry in entries if not entry["worth_interval"]],
        "never_offered": [_names(record, subject, wording) for subject in missing if tallies.finished],
        "errors": tallies.errors,
        "too_long": tallies.too_long,
        "failed_trials": tallies.broken_trials + tallies.endless_trials,
        "failures": [failure_data(game, failure) for failure in record.failures],
        "notes": list(summary.caveats()),
        "command": reproducing_command(record),
    }


def rows_of(record: WeighingRecord) -> list[Row]:
    """One for each choice, and then one for each piece that is dealt. All have the same keys."""
    wording, rows = Wording(record.game.graph), []
    for worth in sorted(record.worths, key=lambda worth: worth.family.sort == "dealt"):
        entry = _entry(record, worth, wording)
        for name in ("worth", "worth_when_taken"):
            entry[f"{name}_low"], entry[f"{name}_high"] = entry.get(f"{name}_interval") or (None, None)
        entry |= {"verdicts": " ".join(entry["verdicts"]), "games": record.games, "partial": record.partial}
        rows.append({name: entry.get(name) for name in COLUMNS})
    return rows


def reproducing_command(record: WeighingRecord) -> str:
    return study_command("weigh", record.game, record.conditions, record.games, usual_bot="quick")


def _names(record: WeighingRecord, subject: int, wording: Wording) -> dict[str, Any]:
    family, word = record.subjects.family_of(subject), record.subjects.word(subject, wording)
    match family.sort:
        case "verbs":
            return {"verb": word, "argument": None, "parameter": None}
        case "argument":
            return {"verb": wording.word(family.verb), "argument": word, "parameter": family.name}
        case "dealt":
            return {"piece": word, "kind": family.name}


def _entry(record: WeighingRecord, worth: Worth, wording: Wording) -> dict[str, Any]:
    tally = worth.tally
    counts = {"offered": tally.offered, "taken": tally.taken, "forced": tally.forced}
    return {
        **_names(record, worth.subject, wording),
        **({"dealt": tally.offered} if worth.family.sort == "dealt" else counts),
        "trials": tally.edges.trials,
        **_estimate("worth", worth.estimate),
        **({} if worth.family.sort == "dealt" else _estimate("worth_when_taken", worth.when_taken)),
        "verdicts": [verdict.value for verdict in record.verdicts[worth]],
    }


def _estimate(name: str, estimate: Estimate | None) -> dict[str, Any]:
    return {name: estimate and estimate.value, f"{name}_interval": estimate and list(estimate.interval)}
