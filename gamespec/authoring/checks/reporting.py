"""Telling findings: as text, and as JSON-ready data."""

import shlex
from pathlib import Path
from typing import Any

from gamespec.authoring.checks.findings import Finding
from gamespec.authoring.testing.reporting import place_data
from gamespec.notes import failing_move
from gamespec.presentation.prose.english import counted
from gamespec_compiler.diagnostics import printable


def tell_finding(finding: Finding, saved: Path | None) -> str:
    lines = [str(finding.diagnostic)]
    if finding.players:
        lines.append(f"  found with {_count(finding.players, 'player')}{_moment(finding)}")
    if saved:
        lines.append(printable(f"  see it: gamespec replay {shlex.quote(str(saved))}"))
    return "\n".join(lines)


def tell_tally(name: str, findings: list[Finding], matches: int) -> str:
    severities = [finding.diagnostic.severity for finding in findings]
    counts = [
        _count(severities.count(severity), severity) for severity in ("error", "warning") if severity in severities
    ]
    played = _count(matches, "random match")
    return printable(f"{name}: {' and '.join(counts) or f'no mistakes found, in {played}'}")


def finding_data(game: str, finding: Finding, saved: Path | None) -> dict[str, Any]:
    diagnostic = finding.diagnostic
    return {
        "game": game,
        "check": finding.check,
        "severity": diagnostic.severity,
        **place_data(diagnostic.span),
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "notes": [{**place_data(note.span), "message": note.message} for note in diagnostic.notes],
        "players": finding.players,
        "seed": finding.seed,
        "match": saved and str(saved),
    }


def _moment(finding: Finding) -> str:
    if finding.seed is None:
        return ""
    if not finding.match:
        return f" and seed {finding.seed}, before any move"
    if failing := failing_move(finding.match):
        return printable(f" and seed {finding.seed}, at move {finding.match.position.length + 1}: `{failing}`")
    return f" and seed {finding.seed}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {counted(noun, number)}"
