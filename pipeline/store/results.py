"""What each step of a list's last analysis gave. Any change to a post empties the table."""

import sqlite3
from typing import NamedTuple


class Result(NamedTuple):
    basis: str  # A hash of what it rests on, but for the posts and the encoder.
    encoder: str | None  # Empty if there was none, and None if none was needed.
    content: bytes


class Results:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def read(self, list_id: int | None, step: str) -> Result | None:
        query = "SELECT basis, encoder, content FROM results WHERE list = ? AND step = ?"
        return next(map(Result._make, self._db.execute(query, [list_id, step])), None)

    def drop(self, list_id: int | None, step: str) -> None:
        self._db.execute("DELETE FROM results WHERE list = ? AND step = ?", [list_id, step])

    def save(self, list_id: int, step: str, result: Result) -> None:
        self._db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?)", [list_id, step, *result])
