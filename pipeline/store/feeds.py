"""The state of each feed, and what servers and users have been told."""

import sqlite3
from dataclasses import fields

from pipeline.store.records import Feed

_COLUMNS = [field.name for field in fields(Feed)]
_SAVE = (
    f"INSERT INTO feeds ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) "
    f"ON CONFLICT (key) DO UPDATE SET {', '.join(f'{n} = excluded.{n}' for n in _COLUMNS[1:])}"
)


class Feeds:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> dict[str, Feed]:
        rows = self._db.execute(f"SELECT {', '.join(_COLUMNS)} FROM feeds ORDER BY key")
        return {row[0]: Feed(*row) for row in rows}

    def save(self, feed: Feed) -> None:
        self._db.execute(_SAVE, [getattr(feed, name) for name in _COLUMNS])

    def start_blog(self, key: str) -> int:
        """Make a saved feed the first of a blog, and return the blog's id."""
        self._db.execute("UPDATE feeds SET blog = id WHERE key = ?", [key])
        return int(self._db.execute("SELECT id FROM feeds WHERE key = ?", [key]).fetchone()[0])

    def redirect_blog(self, absorbed: int, kept: int) -> None:
        self._db.execute("UPDATE feeds SET blog = ? WHERE blog = ?", [kept, absorbed])

    def pauses(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT server, until FROM pauses"))

    def save_pauses(self, pauses: dict[str, int]) -> None:
        self._db.execute("DELETE FROM pauses")
        self._db.executemany("INSERT INTO pauses VALUES (?, ?)", pauses.items())

    def is_new_notice(self, text: str) -> bool:
        return self._db.execute("INSERT OR IGNORE INTO notices VALUES (?)", [text]).rowcount > 0
