"""The SQLite file that keeps feeds, posts and the history of the groups. All the SQL is here."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import astuple, fields
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import PipelineError
from pipeline.models import Feed, Item, ItemKeys, Post, Snapshot, SnapshotGroup
from pipeline.text import shorten

APPLICATION_ID = int.from_bytes(b"blgp")
SCHEMA_VERSION = 1
END_OF_TIME = 2**62

_SCHEMA = f"""
BEGIN;
CREATE TABLE feeds (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    moved_to TEXT,
    moved_from_public INTEGER NOT NULL,
    etag TEXT,
    last_modified TEXT,
    body_digest TEXT,
    last_attempt INTEGER,
    first_success INTEGER,
    last_success INTEGER,
    last_unconditional INTEGER,
    failures INTEGER NOT NULL,
    error TEXT,
    gone INTEGER NOT NULL,
    undecodable INTEGER NOT NULL
);
CREATE TABLE posts (
    id INTEGER PRIMARY KEY,
    feed INTEGER NOT NULL REFERENCES feeds,
    date INTEGER NOT NULL,       -- the feed's, or when the post was first seen
    dated INTEGER NOT NULL,      -- whether the feed gave the date
    archive INTEGER NOT NULL,    -- whether it came with the feed's first posts
    guid_key INTEGER,
    link_key INTEGER,
    content_key INTEGER NOT NULL,
    guid TEXT NOT NULL,
    link TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX posts_by_date ON posts (feed, date, dated);
CREATE INDEX posts_by_guid ON posts (feed, guid_key);
CREATE INDEX posts_by_link ON posts (feed, link_key);
CREATE INDEX posts_by_content ON posts (feed, content_key);
CREATE TABLE post_words (        -- a cache, valid while `rules` is the current word rules
    post INTEGER PRIMARY KEY REFERENCES posts,
    rules TEXT NOT NULL,
    words TEXT NOT NULL
);
CREATE TABLE pauses (server TEXT PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE notices (text TEXT PRIMARY KEY);
CREATE TABLE snapshots (
    list TEXT NOT NULL,
    day TEXT NOT NULL,
    next_id INTEGER NOT NULL,
    groups TEXT NOT NULL,        -- JSON: [[id, name, [feed key, ...]], ...]
    PRIMARY KEY (list, day)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_FEED_COLUMNS = [field.name for field in fields(Feed)]
_FEED_ID = "(SELECT id FROM feeds WHERE key = :key)"


class WordRules(NamedTuple):
    version: str
    split: Callable[[str, str], str]


class Change(NamedTuple):
    """An item to store: a new post, or the new state of the post `replaces`."""

    item: Item
    keys: ItemKeys
    replaces: int | None


class Tally(NamedTuple):
    posts: int
    newest: int | None
    newest_given: int | None


class Store:
    def __init__(self, connection: sqlite3.Connection, rules: WordRules, locked: bool) -> None:
        self._db = connection
        self._rules = rules
        self._locked = locked

    def feed(self, key: str) -> Feed:
        query = f"SELECT {', '.join(_FEED_COLUMNS)} FROM feeds WHERE key = ?"
        row = self._db.execute(query, [key]).fetchone()
        return Feed(*row) if row else Feed(key)

    def pauses(self) -> dict[str, int]:
        return dict(self._db.execute("SELECT server, until FROM pauses"))

    def save_pauses(self, pauses: dict[str, int]) -> None:
        with self._db:
            self._db.execute("DELETE FROM pauses")
            self._db.executemany("INSERT INTO pauses VALUES (?, ?)", pauses.items())

    def candidates(self, key: str, wanted: Sequence[ItemKeys]) -> dict[int, Item]:
        """The feed's posts that share a guid, a link or their content with any wanted item."""
        lookups = " UNION ".join(
            f"SELECT id FROM posts WHERE feed = {_FEED_ID} "
            f"AND {name}_key IN (SELECT value FROM json_each(:{name}))"
            for name in ItemKeys._fields
        )
        values = {
            name: json.dumps([getattr(keys, name) for keys in wanted]) for name in ItemKeys._fields
        }
        rows = self._db.execute(
            "SELECT id, guid, link, title, text, CASE WHEN dated THEN date END "
            f"FROM posts WHERE id IN ({lookups}) ORDER BY id",
            {"key": key, **values},
        )
        return {post_id: Item(*item) for post_id, *item in rows}

    def save(self, feed: Feed, changes: Sequence[Change], now: int) -> None:
        """One transaction, so that validators are never ahead of the posts that they stand for."""
        updates = ", ".join(f"{name} = excluded.{name}" for name in _FEED_COLUMNS[1:])
        with self._db:
            self._db.execute(
                f"INSERT INTO feeds ({', '.join(_FEED_COLUMNS)}) "
                f"VALUES ({', '.join('?' * len(_FEED_COLUMNS))}) "
                f"ON CONFLICT (key) DO UPDATE SET {updates}",
                astuple(feed),
            )
            feed_id, first_posts = self._db.execute(
                "SELECT id, NOT EXISTS (SELECT 1 FROM posts WHERE feed = feeds.id) "
                "FROM feeds WHERE key = ?",
                [feed.key],
            ).fetchone()
            # Feeds put their newest first; reversed, a higher id means a newer post.
            for item, keys, replaces in reversed(changes):
                date = now if item.date is None else item.date
                row = (
                    replaces,
                    feed_id,
                    date,
                    item.date is not None,
                    first_posts,
                    *keys,
                    *item[:4],
                )
                cursor = self._db.execute(
                    """INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                    ON CONFLICT (id) DO UPDATE SET
                        date = CASE WHEN excluded.dated > dated THEN excluded.date ELSE date END,
                        dated = max(dated, excluded.dated),
                        guid_key = excluded.guid_key, link_key = excluded.link_key,
                        content_key = excluded.content_key, guid = excluded.guid,
                        link = excluded.link, title = excluded.title, text = excluded.text""",
                    row,
                )
                self._split(replaces or cursor.lastrowid, item.title, item.text)

    def _split(self, post_id: int | None, title: str, text: str) -> str:
        words = self._rules.split(title, text)
        if self._locked:
            row = (post_id, self._rules.version, words)
            self._db.execute("INSERT OR REPLACE INTO post_words VALUES (?, ?, ?)", row)
        return words

    def posts(
        self, key: str, *, since: int = 0, until: int | None = None, limit: int = -1
    ) -> list[Post]:
        """Newest first, from `since` up to but not including `until`."""
        rows = self._db.execute(
            f"""SELECT id, title, link, date, archive AND NOT dated, words,
                CASE WHEN title = '' THEN substr(text, 1, 120) ELSE '' END,
                CASE WHEN words IS NULL THEN text END
            FROM posts LEFT JOIN post_words ON post = id AND rules = :rules
            WHERE feed = {_FEED_ID} AND date >= :since AND date < :until
            ORDER BY date DESC, dated DESC, id DESC LIMIT :limit""",
            {
                "key": key,
                "rules": self._rules.version,
                "since": since,
                "until": END_OF_TIME if until is None else until,
                "limit": limit,
            },
        ).fetchall()
        with self._db:
            return [
                Post(
                    title,
                    link,
                    date,
                    bool(archive),
                    words or self._split(post_id, title, text),
                    shorten(opening, 100),
                )
                for post_id, title, link, date, archive, words, opening, text in rows
            ]

    def tally(self, key: str) -> Tally:
        query = (
            "SELECT count(*), max(date), max(CASE WHEN dated THEN date END) "
            f"FROM posts WHERE feed = {_FEED_ID}"
        )
        return Tally(*self._db.execute(query, {"key": key}).fetchone())

    def is_new_notice(self, text: str) -> bool:
        with self._db:
            return self._db.execute("INSERT OR IGNORE INTO notices VALUES (?)", [text]).rowcount > 0

    def snapshot(self, list_key: str, before: str = "9999") -> Snapshot | None:
        """The list's latest groups from a day before `before`."""
        row = self._db.execute(
            "SELECT day, next_id, groups FROM snapshots WHERE list = ? AND day < ? "
            "ORDER BY day DESC LIMIT 1",
            [list_key, before],
        ).fetchone()
        if row is None:
            return None
        return Snapshot(row[0], row[1], [SnapshotGroup(*group) for group in json.loads(row[2])])

    def save_snapshot(self, list_key: str, snapshot: Snapshot) -> None:
        row = (list_key, snapshot.day, snapshot.next_id, json.dumps(snapshot.groups))
        with self._db:
            self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)


@contextmanager
def open_store(
    path: Path, rules: WordRules, *, lock: bool, on_create: Callable[[], None] | None = None
) -> Iterator[Store]:
    """Without `on_create`, a store that does not exist yet reads as empty and is not made."""
    try:
        with ExitStack() as stack:
            if on_create:
                _create_file(path)
            exists = path.exists()
            db = stack.enter_context(
                closing(sqlite3.connect(path if exists else ":memory:", timeout=30))
            )
            _is_blank(db, path)  # Refuses another program's file before a lock is left beside it.
            if lock and exists:
                stack.enter_context(_only_run(path))
            if _is_blank(db, path):
                if on_create:
                    on_create()
                else:
                    db = stack.enter_context(closing(sqlite3.connect(":memory:")))
                db.execute("PRAGMA journal_mode = WAL")
                db.executescript(_SCHEMA)
            # In WAL mode a power cut can then cost the last few feeds, but never the file.
            db.execute("PRAGMA synchronous = NORMAL")
            yield Store(db, rules, lock)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise PipelineError(f"cannot use the store {path}: {error}") from error


def _create_file(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # It holds the addresses of private feeds.
    except OSError as error:
        raise PipelineError(f"cannot create the store {path}: {error.strerror}") from error


def _foreign(path: Path) -> PipelineError:
    return PipelineError(f"{path} is not a blog-pipeline store; name another file with --store")


def _is_blank(db: sqlite3.Connection, path: Path) -> bool:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if not owner and not version and not tables:
        return True
    if owner != APPLICATION_ID:
        raise _foreign(path)
    if version != SCHEMA_VERSION:
        raise PipelineError(f"{path} has store format {version}; upgrade blog-pipeline to open it")
    return False


@contextmanager
def _only_run(path: Path) -> Iterator[None]:
    import filelock

    lock = filelock.FileLock(f"{path.resolve()}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout as error:
        raise PipelineError(f"another run is already using {path}; this one is leaving") from error
    try:
        yield
    finally:
        lock.release()
