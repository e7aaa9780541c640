"""Posts, and the cache of their words."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pipeline.store.records import Change, Item, ItemKeys, Post

END_OF_TIME = 2**62
_RIVALS = 4  # Stored posts that are read for each key, beyond the items that bear it.
_ITEM = "id, guid, link, title, text, iif(dated, date, NULL), coalesce(links, ''), opening"
_POST = "posts.id, title, link, date, dated, backlog, coalesce(seen, date)"
_TEXT = "ifnull((SELECT article FROM articles WHERE post = posts.id), text)"
_IN_LIST = "IN (SELECT value FROM json_each(?))"
_KEY_NAMES = tuple(enumerate(ItemKeys._fields))


class Tally(NamedTuple):
    posts: int = 0
    newest: int | None = None
    newest_given: int | None = None
    oldest_given: int | None = None


class Posts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def candidates(self, blog: int, wanted: Sequence[tuple[Item, ItemKeys]]) -> dict[int, Item]:
        """The blog's newest posts that share a guid, a link, a date or their content with any."""
        if self._is_empty(blog):
            return {}
        marks = {f"{name}_key": [keys[n] for _, keys in wanted] for n, name in _KEY_NAMES}
        ids: set[int] = set()
        for column, values in (marks | {"date": [item.date for item, _ in wanted]}).items():
            query = f"SELECT id FROM posts WHERE blog = ? AND {column} = ? ORDER BY id DESC LIMIT ?"
            for value, uses in Counter(values).items():
                ids.update(row[0] for row in self._db.execute(query, (blog, value, uses + _RIVALS)))
        return self.items(ids)

    def _is_empty(self, blog: int) -> bool:
        return not self._db.execute("SELECT 1 FROM posts WHERE blog = ?", [blog]).fetchone()

    def items(self, ids: Iterable[int]) -> dict[int, Item]:
        query = f"SELECT {_ITEM} FROM posts WHERE id {_IN_LIST}"
        return {row[0]: Item(*row[1:]) for row in self._db.execute(query, [json.dumps(list(ids))])}

    def save(self, blog: int, changes: Sequence[Change], now: int) -> list[int]:
        """Returns the id of each change's post. A post keeps the first date that it was given."""
        ids = []
        # Feeds put their newest first; reversed, a higher id means a newer post.
        for item, keys, replaces, backlog in reversed(changes):
            dating = (now if item.date is None else item.date, item.date is not None, backlog, now)
            cursor = self._db.execute(
                """INSERT INTO posts (id, blog, date, dated, backlog, seen, guid_key, link_key,
                    content_key, guid, link, title, text, links, opening)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET
                    date = iif(excluded.dated > (dated AND links NOTNULL), excluded.date, date),
                    dated = max(dated, excluded.dated), links = excluded.links,
                    opening = excluded.opening,
                    guid_key = excluded.guid_key, link_key = excluded.link_key,
                    content_key = excluded.content_key, guid = excluded.guid,
                    link = excluded.link, title = excluded.title, text = excluded.text""",
                (replaces, blog, *dating, *keys, *item[:4], item.links, item.opening),
            )
            ids.append(replaces or cursor.lastrowid or 0)
        return ids[::-1]

    def unread_since_format_1(self, ids: Iterable[int]) -> set[int]:
        """Their dates may have been misread, so the next reading replaces them."""
        query = f"SELECT id FROM posts WHERE id {_IN_LIST} AND links IS NULL"
        return {row[0] for row in self._db.execute(query, [json.dumps(list(ids))])}

    def move(self, absorbed: int, kept: int, doubles: Iterable[int]) -> None:
        dropped = [json.dumps(list(doubles))]
        self._db.execute(f"DELETE FROM post_words WHERE post {_IN_LIST}", dropped)
        # The highest id stays, or it would be used again.
        self._db.execute(f"UPDATE posts SET blog = -1 WHERE id {_IN_LIST}", dropped)
        self._db.execute("DELETE FROM posts WHERE blog = -1 AND id < (SELECT max(id) FROM posts)")
        self._db.execute("UPDATE posts SET blog = ? WHERE blog = ?", [kept, absorbed])

    def save_words(self, words: Iterable[tuple[int, str]], rules: str) -> None:
        rows = [(post, rules, split) for post, split in words]
        self._db.executemany("INSERT OR REPLACE INTO post_words VALUES (?, ?, ?)", rows)

    def newest_ids(
        self, blog: int, *, since: int = 0, until: int | None = None, limit: int = -1
    ) -> list[int]:
        """Newest first, from `since` up to but not including `until`."""
        rows = self._db.execute(
            "SELECT id FROM posts WHERE blog = ? AND date >= ? AND date < ? "
            "ORDER BY date DESC, dated DESC, id DESC LIMIT ?",
            (blog, since, END_OF_TIME if until is None else until, limit),
        )
        return [row[0] for row in rows]

    def times(self, blogs: Iterable[int], since: int, until: int) -> dict[int, tuple[int, int]]:
        """The blog and the date of each post between two times, unless its age is unknown."""
        rows = self._db.execute(
            f"SELECT id, blog, date FROM posts WHERE blog {_IN_LIST} AND date >= ? AND date < ? "
            "AND (dated OR NOT backlog)",
            [json.dumps(list(blogs)), since, until],
        )
        return {post: (blog, date) for post, blog, date in rows}

    def ordered(
        self, ids: Iterable[int] | None, blogs: Iterable[int], since: int, until: int
    ) -> list[int]:
        """Newest first, those of some blogs and times. With no `ids`, all are meant."""
        among = "posts" if ids is None else "json_each(:ids) CROSS JOIN posts ON posts.id = value"
        rows = self._db.execute(
            f"SELECT posts.id FROM {among} WHERE blog IN (SELECT value FROM json_each(:blogs)) "
            "AND date >= :since AND date < :until ORDER BY date DESC, posts.id DESC",
            {"ids": json.dumps(list(ids or ())), "blogs": json.dumps(list(blogs))}
            | {"since": since, "until": until},
        )
        return [row[0] for row in rows]

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM posts").fetchone()[0])

    def all_ids(self) -> list[int]:
        (ids,) = self._db.execute(
            "SELECT json_group_array(id) FROM posts WHERE blog > 0"
        ).fetchone()
        return list(json.loads(ids))

    def with_link(self, link: str) -> int | None:
        query = (
            "SELECT max(id) FROM posts WHERE blog > 0 AND link IN (?1, ?1 || '/', rtrim(?1, '/'))"
        )
        found: int | None = self._db.execute(query, [link]).fetchone()[0]
        return found

    def first_time(self, blog: int) -> int | None:
        """From when a blog's posts are all known: its second, since its first may be pinned."""
        query = (
            "SELECT date FROM posts WHERE blog = ? AND (dated OR NOT backlog) "
            "ORDER BY date LIMIT 1 OFFSET 1"
        )
        return next((int(row[0]) for row in self._db.execute(query, [blog])), None)

    def newest_marks(self, blog: int, last: int, limit: int) -> tuple[tuple[int, str], ...]:
        """The link and title of its newest posts that were published by a time."""
        rows = self._db.execute(
            "SELECT link_key, title FROM posts WHERE blog = ? AND date <= ? "
            "ORDER BY date DESC, link_key, title LIMIT ?",
            (blog, last, limit),
        )
        return tuple(rows)

    def sampled_ids(self, blog: int, days: int, until: int | None, limit: int) -> list[int]:
        """From the blog's last days of posting, by a hash, so that the sample changes slowly."""
        rows = self._db.execute(
            """SELECT id FROM posts WHERE blog = :blog AND date < :until AND date >= (
                SELECT max(date) - :days * 86400 FROM posts WHERE blog = :blog AND date < :until
            ) ORDER BY content_key LIMIT :limit""",
            {"blog": blog, "days": days, "until": until or END_OF_TIME, "limit": limit},
        )
        return [row[0] for row in rows]

    def last_id(self, seen_before: int = END_OF_TIME) -> int:
        query = "SELECT id FROM posts WHERE ifnull(seen, 0) < ? ORDER BY id DESC LIMIT 1"
        return next((int(row[0]) for row in self._db.execute(query, [seen_before])), 0)

    def has_any_dated_after(self, time: int) -> bool:
        query = "SELECT 1 FROM posts WHERE dated AND date > ?"
        return bool(self._db.execute(query, [time]).fetchone())

    def ids_after(self, post: int) -> list[int]:
        """Those stored later, but for any backlog."""
        rows = self._db.execute("SELECT id FROM posts WHERE id > ? AND NOT backlog", [post])
        return [row[0] for row in rows]

    def arrivals(self, seen_since: int) -> dict[int, list[int]]:
        """By blog: the posts stored since a time, but for any backlog."""
        query = "SELECT blog, id FROM posts WHERE seen >= ? AND NOT backlog"
        rows = self._db.execute(query, [seen_since])
        found: dict[int, list[int]] = {}
        for blog, post in rows:
            found.setdefault(blog, []).append(post)
        return found

    def read(self, ids: Sequence[int], rules: str, text_length: int) -> list[Post]:
        """In the order of `ids`. A post with no words cached under `rules` has its whole text."""
        rows = self._db.execute(
            f"""SELECT {_POST},
                coalesce(words, ''), iif(words IS NULL, {_TEXT}, substr(text, 1, :length))
            FROM json_each(:ids) AS wanted CROSS JOIN posts ON posts.id = wanted.value
            LEFT JOIN post_words ON post = posts.id AND rules = :rules""",
            {"ids": json.dumps(ids), "rules": rules, "length": text_length},
        )
        return list(map(Post._make, rows))

    def headed(self, ids: Iterable[int], length: int) -> list[tuple[int, Post]]:
        """Each with its blog. Only one with no title has the start of its text."""
        text = "iif(title = '', substr(text, 1, ?), '')"
        query = f"SELECT blog, {_POST}, '', {text} FROM posts WHERE id {_IN_LIST}"
        rows = self._db.execute(query, [length, json.dumps(list(ids))])
        return [(row[0], Post(*row[1:])) for row in rows]

    def openings(self, ids: Iterable[int]) -> dict[int, str]:
        query = (
            "SELECT id, coalesce(article_opening, opening, substr(text, 1, 700)) "
            f"FROM posts LEFT JOIN articles ON post = id WHERE id {_IN_LIST}"
        )
        return dict(self._db.execute(query, [json.dumps(list(ids))]))

    def texts(self, ids: Iterable[int]) -> dict[int, str]:
        query = f"SELECT id, {_TEXT} FROM posts WHERE id {_IN_LIST}"
        return dict(self._db.execute(query, [json.dumps(list(ids))]))

    def lengths_and_links(self, ids: Iterable[int]) -> dict[int, tuple[int, str]]:
        query = f"SELECT id, length({_TEXT}), ifnull(links, '') FROM posts WHERE id {_IN_LIST}"
        return {row[0]: row[1:] for row in self._db.execute(query, [json.dumps(list(ids))])}

    def tried_articles(self, ids: Iterable[int]) -> set[int]:
        query = f"SELECT post FROM articles WHERE post {_IN_LIST}"
        return {row[0] for row in self._db.execute(query, [json.dumps(list(ids))])}

    def save_article(self, post: int, text: str | None, opening: str | None) -> None:
        self._db.execute("INSERT OR REPLACE INTO articles VALUES (?, ?, ?)", [post, text, opening])
        for table in ("post_words", "indexed", "vectors") if text else ():
            self._db.execute(f"DELETE FROM {table} WHERE post = ?", [post])

    def tally(self, blog: int) -> Tally:
        given = "iif(dated, date, NULL)"
        query = f"SELECT count(*), max(date), max({given}), min({given}) FROM posts WHERE blog = ?"
        return Tally(*self._db.execute(query, [blog]).fetchone())
