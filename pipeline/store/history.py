"""Each list's own record: its settings, its editions and how far its digests have come."""

import sqlite3
from dataclasses import fields
from datetime import date
from typing import NamedTuple

import msgspec

from pipeline.store.past import Cursor, Edition, Mark

_FOUND = (
    "next_ids",
    "groups",
    "group_blogs",
    "stories",
    "story_posts",
    "subjects",
    "subject_posts",
)
_BY_LIST = (*_FOUND, "editions", "deliveries")


class StoredList(NamedTuple):
    id: int
    path: str
    stop_words: str | None  # These three are None until they are known.
    days: int | None
    output: str | None


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def lists(self) -> list[StoredList]:
        """The one with the latest groups first."""
        rows = self._db.execute(
            "SELECT id, path, stop_words, days, output FROM lists "
            "ORDER BY (SELECT max(day) FROM groups WHERE list = lists.id) DESC, id DESC"
        )
        return list(map(StoredList._make, rows))

    def claim(self, path: str, stop_words: str, moved: int | None, copied: int | None) -> int:
        """The id under which a list records, after it has taken over or copied another's past."""
        self._db.execute("UPDATE lists SET path = ? WHERE id = ?", [path, moved])
        self._db.execute(
            "INSERT INTO lists (path, stop_words) VALUES (?, ?) "
            "ON CONFLICT (path) DO UPDATE SET stop_words = ifnull(stop_words, excluded.stop_words)",
            [path, stop_words],
        )
        (own,) = self._db.execute("SELECT id FROM lists WHERE path = ?", [path]).fetchone()
        for table in _BY_LIST if copied else ():
            _, *columns = (row[1] for row in self._db.execute(f"PRAGMA table_info({table})"))
            self._db.execute(
                f"INSERT INTO {table} SELECT ?, {', '.join(columns)} FROM {table} WHERE list = ?",
                [own, copied],
            )
        return int(own)

    def save_settings(self, list_id: int, stop_words: str, days: int) -> None:
        query = "UPDATE lists SET stop_words = ?, days = ? WHERE id = ?"
        self._db.execute(query, [stop_words, days, list_id])

    def save_output(self, list_id: int, output: str) -> None:
        """A folder holds one list's archive."""
        self._db.execute("UPDATE lists SET output = '' WHERE output = ?", [output])
        self._db.execute("UPDATE lists SET output = ? WHERE id = ?", [output, list_id])

    def next_id(self, list_id: int | None, kind: str) -> int:
        query = "SELECT ifnull(max(id), 1) FROM next_ids WHERE list = ? AND kind = ?"
        return int(self._db.execute(query, [list_id, kind]).fetchone()[0])

    def use_ids(self, list_id: int, kind: str, ids: list[int]) -> None:
        free = max(max(ids, default=0) + 1, self.next_id(list_id, kind))
        self._db.execute("INSERT OR REPLACE INTO next_ids VALUES (?, ?, ?)", [list_id, kind, free])

    def editions(self, list_id: int | None, most: int, until: date = date.max) -> list[Edition]:
        """Newest first."""
        rows = self._db.execute(
            "SELECT json_object('day', day, 'ends', ends, 'since', json(since), 'reached', "
            "json(reached), 'resume', json(resume), 'digest', json(digest)) "
            "FROM editions WHERE list = ? AND day <= ? ORDER BY day DESC LIMIT ?",
            [list_id, str(until), most],
        )
        return [msgspec.json.decode(row[0], type=Edition) for row in rows]

    def headlines(self, list_id: int | None) -> dict[date, str]:
        query = (
            "SELECT day, ifnull(json_extract(digest, '$.sections[0].lines[0].title'), '') "
            "FROM editions WHERE list = ?"
        )
        return {date.fromisoformat(day): line for day, line in self._db.execute(query, [list_id])}

    def save_edition(self, list_id: int, edition: Edition) -> None:
        """Any that is dated later was made under a wrong clock, and goes."""
        key = (list_id, str(edition.day))
        parts = (_json(getattr(edition, part.name)) for part in fields(edition)[2:])
        self._db.execute("DELETE FROM editions WHERE list = ? AND day >= ?", key)
        query = "INSERT INTO editions VALUES (?, ?, ?, ?, ?, ?, ?)"
        self._db.execute(query, (*key, edition.ends, *parts))

    def save_resume(self, list_id: int, day: date, cursor: Cursor) -> None:
        query = "UPDATE editions SET resume = ? WHERE list = ? AND day = ?"
        self._db.execute(query, [_json(cursor), list_id, str(day)])

    def marks(self, list_id: int) -> dict[str, Mark]:
        rows = self._db.execute("SELECT address, mark FROM deliveries WHERE list = ?", [list_id])
        return {key: msgspec.json.decode(mark, type=Mark) for key, mark in rows}

    def save_marks(self, list_id: int, marks: dict[str, Mark]) -> None:
        self._db.execute("DELETE FROM deliveries WHERE list = ?", [list_id])
        rows = [(list_id, key, _json(mark)) for key, mark in marks.items()]
        self._db.executemany("INSERT INTO deliveries VALUES (?, ?, ?)", rows)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
