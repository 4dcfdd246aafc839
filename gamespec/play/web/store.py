"""The server's database. A move counts once it is in here.

Users keep it across releases. A match is a saved match of `saves.py` in three parts, so that a move adds only a row:
its opening, its moves and its notes. Whatever an older release would misread needs a new `VERSION`, and a migration.
"""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from gamespec.errors import FileError
from gamespec.match import Match
from gamespec.play.web import limits
from gamespec.saves import dump_match, dump_moves, with_moves
from gamespec_compiler.diagnostics import printable

VERSION = 1
FILE_NAME = "tables.sqlite"
_APPLICATION = int.from_bytes(b"gspc")
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE keys (digest TEXT PRIMARY KEY, made REAL NOT NULL);  -- the host's. Times are Unix seconds
    CREATE TABLE matches (
        id TEXT PRIMARY KEY,
        deal TEXT NOT NULL,  -- the same for a match and its replays under other rules
        title TEXT NOT NULL,
        started REAL NOT NULL,
        is_over INTEGER NOT NULL,
        notes TEXT NOT NULL  -- JSON: seats, names, undos and remarks
    );
    CREATE TABLE openings (match TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE, saved TEXT NOT NULL);
    CREATE TABLE moves (
        match TEXT REFERENCES matches ON DELETE CASCADE,
        number INTEGER,  -- from 0
        move TEXT NOT NULL,  -- JSON, with its picks of chance
        PRIMARY KEY (match, number)
    ) WITHOUT ROWID;
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,  -- as in the invitation
        match TEXT NOT NULL REFERENCES matches,
        state TEXT NOT NULL  -- JSON, of room_state.py
    );
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""
# While a deal is being played, its matches would show the host everybody's cards.
_FINISHED = "deal NOT IN (SELECT deal FROM tables JOIN matches ON matches.id = tables.match WHERE NOT is_over)"
_FAILURES = (sqlite3.Error, UnicodeDecodeError)  # the second where SQLite's message quotes damaged bytes
_AT_A_TABLE = "matches.id IN (SELECT match FROM tables)"


class StoreError(FileError):
    """Nothing of the change was stored."""


class Listing(NamedTuple):
    """A table or a finished match, in the lobby."""

    id: str
    title: str
    started: float
    is_over: bool
    is_at_a_table: bool
    notes: dict[str, Any]


class Kept(NamedTuple):
    """What the store has of a table."""

    state: str
    name: str  # of its match
    deal: str
    is_over: bool
    notes: str
    turns: int  # that are as the match has them
    rows: int  # of moves, with the answers that wait for others


class Store:
    """Any thread may use it. No other process can, until it is closed."""

    def __init__(self, folder: Path) -> None:
        self.path, self._lock = folder / FILE_NAME, Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.path.touch(0o600) if not self.path.exists() else None  # it holds everybody's cards
            is_new = _is_new(self.path)
            self._database = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
            for pragma in (
                "locking_mode = EXCLUSIVE",
                "journal_mode = WAL",
                "synchronous = NORMAL",
                "foreign_keys = 1",
            ):
                self._database.execute(f"PRAGMA {pragma}")
            self._database.executescript(_SCHEMA if is_new else "BEGIN EXCLUSIVE; COMMIT;")
        except OSError as problem:
            raise FileError(f"Cannot keep the tables in {folder}: {problem.strerror}.") from None
        except _FAILURES as problem:
            if getattr(problem, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise FileError(f"Another server is using {folder}. Stop it, or give another `--data`.") from None
            raise FileError(f"Cannot open {self.path}: {problem}. It is left as it is.") from None

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def add_key(self, digest: str, drops_others: bool = False) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM keys WHERE made < ? OR ?", [_oldest_key(), drops_others])
            database.execute("INSERT INTO keys VALUES (?, ?)", [digest, time.time()])

    def keys(self) -> set[str]:
        """Those of earlier runs too, so that the host's open pages carry on after a restart."""
        return {digest for (digest,) in self._rows("SELECT digest FROM keys WHERE made >= ?", _oldest_key())}

    def keep(self, table: str, match: Match, now: Kept, before: Kept | None) -> None:
        """All or nothing. It writes only what differs from `before`, which is None for a new opening."""
        start, name = before.turns if before else 0, now.name
        moves = [(name, number, move) for number, move in enumerate(dump_moves(match, start), start)]
        opening = None if before else dump_match(match.rewound(0))
        with self._transaction() as database:
            if not before:
                database.execute(
                    "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (id) DO UPDATE SET title = excluded.title",
                    [name, now.deal, match.game.title, time.time(), now.is_over, now.notes],
                )
                database.execute("REPLACE INTO openings VALUES (?, ?)", [name, opening])
            if not before or (before.is_over, before.notes) != (now.is_over, now.notes):
                database.execute(
                    "UPDATE matches SET is_over = ?, notes = ? WHERE id = ?", [now.is_over, now.notes, name]
                )
            if not before or before.rows > start:
                database.execute("DELETE FROM moves WHERE match = ? AND number >= ?", [name, start])
            database.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
            if not before or before.state != now.state:
                database.execute(
                    "INSERT INTO tables VALUES (?, ?, ?)"
                    " ON CONFLICT (id) DO UPDATE SET match = excluded.match, state = excluded.state",
                    [table, name, now.state],
                )

    def table(self, table: str) -> tuple[str, str, str] | None:
        """Its state, and the name and the deal of its match."""
        query = "SELECT state, match, deal FROM tables JOIN matches ON matches.id = match WHERE tables.id = ?"
        return next(iter(self._rows(query, table)), None)

    def saved_match(self, name: str) -> str:
        """Raises `FileError` if its rows are damaged, or some are missing."""
        found = self._rows("SELECT saved, notes FROM openings JOIN matches ON id = match WHERE id = ?", name)
        moves = dict(self._rows("SELECT number, move FROM moves WHERE match = ?", name))
        try:
            ((opening, notes),) = found
            return with_moves(opening, [moves[number] for number in range(len(moves))], json.loads(notes))
        except (ValueError, TypeError, KeyError):
            raise FileError("The stored match is damaged.") from None

    def tables(self) -> list[Listing]:
        return self._listed("tables.id", "tables JOIN matches ON matches.id = match")

    def finished_matches(self) -> list[Listing]:
        """Also those that were broken off, unless nothing had happened."""
        has_begun = "(EXISTS (SELECT 1 FROM moves WHERE match = id) OR notes LIKE '%\"remarks\": [{%')"
        return self._listed("id", f"matches WHERE {_FINISHED} AND {has_begun}")

    def is_finished(self, name: str) -> bool:
        return bool(self._rows(f"SELECT 1 FROM matches WHERE id = ? AND {_FINISHED}", name))

    def close_table(self, table: str) -> None:
        """Its matches stay."""
        with self._transaction() as database:
            database.execute("DELETE FROM tables WHERE id = ?", [table])

    def delete_match(self, name: str) -> None:
        """Unless a table shows it."""
        with self._transaction() as database:
            database.execute(f"DELETE FROM matches WHERE id = ? AND NOT {_AT_A_TABLE}", [name])

    def _listed(self, key: str, source: str) -> list[Listing]:
        """One that is damaged is listed too, so that the host can get rid of it."""
        facts = f"CAST({key} AS TEXT), title, max(0, min(CAST(started AS REAL), 1e10)), is_over, {_AT_A_TABLE}"
        rows = self._rows(f"SELECT {facts}, notes FROM {source} ORDER BY started DESC")
        return [Listing._make([*facts, _names_and_remarks(notes)]) for *facts, notes in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._transaction() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except _FAILURES as problem:
            raise StoreError(f"Cannot use {self.path}: {problem}.") from None


def _names_and_remarks(notes: str) -> dict[str, Any]:
    try:
        noted = json.loads(notes)
        return {"names": [*map(printable, noted["names"])], "remarks": [*noted.get("remarks", ())]}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {"names": []}


def _oldest_key() -> float:
    return time.time() - limits.KEY_DAYS * 24 * 3600


def _is_new(path: Path) -> bool:
    """Raises `FileError` for a database that is not ours to change. Looking does not write a byte of it."""
    how = "mode=ro" if path.with_name(f"{path.name}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, timeout=1, isolation_level=None)) as it:
        (application,), (version,), (tables,) = (
            it.execute(query).fetchone()
            for query in ("PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_master")
        )
    if application == _APPLICATION and version > VERSION:
        raise FileError(f"{path} was made by a newer release (version {version}). Upgrade gamespec to open it.")
    if tables and (application, version) != (_APPLICATION, VERSION):
        raise FileError(f"{path} is not a database of gamespec, and is left as it is. Give another `--data`.")
    return not tables
