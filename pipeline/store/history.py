"""What each list's earlier days showed."""

import json
import sqlite3
from datetime import date
from typing import NamedTuple

import msgspec

from pipeline.store.past import Edition, Grouping, Mark, StoredGroup

EDITIONS_KEPT = 30


class StoredList(NamedTuple):
    id: int
    path: str
    stop_words: str | None


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def lists(self) -> list[StoredList]:
        """The one with the latest groups first."""
        rows = self._db.execute(
            "SELECT id, path, stop_words FROM lists "
            "ORDER BY (SELECT max(day) FROM groupings WHERE list = id) DESC, id DESC"
        )
        return list(map(StoredList._make, rows))

    def claim(self, path: str, stop_words: str, moved: int | None, copied: int | None) -> int:
        """The id under which a list records, after it has taken over or copied another's past."""
        self._db.execute("UPDATE lists SET path = ? WHERE id = ?", [path, moved])
        self._db.execute(
            "INSERT INTO lists (path, stop_words) VALUES (?, ?) "
            "ON CONFLICT (path) DO UPDATE SET stop_words = excluded.stop_words",
            [path, stop_words],
        )
        (own,) = self._db.execute("SELECT id FROM lists WHERE path = ?", [path]).fetchone()
        for table in ("groupings", "editions", "deliveries") if copied else ():
            _, *columns = (row[1] for row in self._db.execute(f"PRAGMA table_info({table})"))
            self._db.execute(
                f"INSERT INTO {table} SELECT ?, {', '.join(columns)} FROM {table} WHERE list = ?",
                [own, copied],
            )
        return int(own)

    def grouping(self, list_id: int | None, before: date = date.max) -> Grouping | None:
        """The list's latest groups from a day before `before`."""
        row = self._db.execute(
            "SELECT day, next_id, groups, doubts FROM groupings WHERE list = ? AND day < ? "
            "ORDER BY day DESC LIMIT 1",
            [list_id, str(before)],
        ).fetchone()
        if row is None:
            return None
        now = dict(self._db.execute("SELECT id, blog FROM feeds"))  # Blogs may have been merged.
        groups = (
            StoredGroup(group_id, name, tuple(dict.fromkeys(now[blog] for blog in blogs)))
            for group_id, name, blogs in json.loads(row[2])
        )
        doubts = msgspec.json.decode(row[3], type=list[dict[int, date]])
        return Grouping(date.fromisoformat(row[0]), row[1], tuple(groups), *doubts)

    def save_grouping(self, list_id: int, grouping: Grouping) -> None:
        doubts = msgspec.json.encode([grouping.doubted_blogs, grouping.doubted_names]).decode()
        row = (list_id, str(grouping.day), grouping.next_id, json.dumps(grouping.groups), doubts)
        self._db.execute("INSERT OR REPLACE INTO groupings VALUES (?, ?, ?, ?, ?)", row)

    def editions(self, list_id: int | None, most: int = EDITIONS_KEPT) -> list[Edition]:
        """Newest first."""
        query = "SELECT content FROM editions WHERE list = ? ORDER BY day DESC LIMIT ?"
        return [
            msgspec.json.decode(row[0], type=Edition)
            for row in self._db.execute(query, [list_id, most])
        ]

    def save_edition(self, list_id: int, edition: Edition) -> None:
        """Any that is dated later was made under a wrong clock, and goes."""
        row = (list_id, str(edition.day), msgspec.json.encode(edition).decode())
        self._db.execute("DELETE FROM editions WHERE list = ? AND day > ?", row[:2])
        self._db.execute("INSERT OR REPLACE INTO editions VALUES (?, ?, ?)", row)
        self._db.execute(
            "DELETE FROM editions WHERE list = :list AND day NOT IN "
            "(SELECT day FROM editions WHERE list = :list ORDER BY day DESC LIMIT :most)",
            {"list": list_id, "most": EDITIONS_KEPT},
        )

    def marks(self, list_id: int) -> dict[str, Mark]:
        rows = self._db.execute("SELECT address, mark FROM deliveries WHERE list = ?", [list_id])
        return {key: msgspec.json.decode(mark, type=Mark) for key, mark in rows}

    def save_mark(self, list_id: int, key: str, mark: Mark) -> None:
        row = (list_id, key, msgspec.json.encode(mark).decode())
        self._db.execute("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?)", row)

    def drop_marks(self, list_id: int, keys: list[str]) -> None:
        query = "DELETE FROM deliveries WHERE list = ? AND address = ?"
        self._db.executemany(query, [(list_id, key) for key in keys])
