"""The full-text index of our own tokens. Each report brings it up to date; a fetch seldom does.

FTS5 cannot take a post out unless it is given the old tokens. So an edited post gets a new entry,
and `indexed` says which entries are current.
"""

import re
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice

from pipeline.store.migrations import INDEX
from pipeline.store.posts import Posts

_BATCH = 400


class Index:
    def __init__(self, db: sqlite3.Connection, writable: bool) -> None:
        self._db, self._writable = db, writable
        self._schemas = ["main"]

    def update(self, rules: Mapping[int, str], tokens_of: Callable[[int, str, str], str]) -> None:
        """Index the posts that have no entry under their blog's rules, by blog, title and text."""
        done = set(self._db.execute("SELECT blog, rules FROM indexed_blogs"))
        due = [pair for pair in rules.items() if pair not in done]
        if not due:
            return
        from concurrent.futures import ThreadPoolExecutor

        lacking = chain.from_iterable(self._lacking(*pair) for pair in due)
        ready: list[tuple[int, str, str]] = []
        # SQLite lets go of the lock while it adds a batch, so the next is tokenized meanwhile.
        with ThreadPoolExecutor(1) as pool:
            while (rows := list(islice(lacking, _BATCH))) or ready:
                coming = pool.submit(list, ((r[0], rules[r[1]], tokens_of(*r[1:])) for r in rows))
                if ready:
                    self._add(ready)
                ready = coming.result()
        if self._writable:
            self._db.executemany("INSERT OR REPLACE INTO indexed_blogs VALUES (?, ?)", due)

    def _lacking(self, blog: int, rules: str) -> Iterator[tuple[int, int, str, str]]:
        return self._db.execute(
            "SELECT id, blog, title, ifnull(article, text) FROM posts "
            "LEFT JOIN articles ON post = id WHERE id IN (SELECT id FROM posts WHERE blog = ? "
            "AND NOT EXISTS (SELECT 1 FROM main.indexed WHERE post = id AND rules = ?))",
            [blog, rules],
        )

    def _add(self, posts: list[tuple[int, str, str]]) -> None:
        """Each with its rules and its tokens. A reader keeps them in a temporary index."""
        if not self._writable and "temp" not in self._schemas:
            self._schemas.append("temp")
            for statement in re.sub("TABLE |INTO ", r"\g<0>temp.", INDEX).split(";"):
                self._db.execute(statement)
        schema, pairs = self._schemas[-1], ", ".join(["(?, ?)"] * len(posts))
        self._db.execute(
            f"INSERT OR REPLACE INTO {schema}.indexed (post, rules) VALUES {pairs}",
            [value for post, rules, _ in posts for value in (post, rules)],
        )
        self._db.execute(
            f"INSERT INTO {schema}.post_index (rowid, tokens) SELECT entry, column2 "
            f"FROM (VALUES {pairs}) CROSS JOIN {schema}.indexed ON post = column1",
            [value for post, _, tokens in posts for value in (post, tokens)],
        )

    def unindexed(self) -> int:
        """About how many posts have been stored since it was last brought up to date."""
        (last,) = self._db.execute("SELECT ifnull(max(post), 0) FROM indexed").fetchone()
        return Posts(self._db).last_id() - int(last)

    def drop_if_mostly_stale(self) -> None:
        query = "SELECT ifnull(max(entry), 0) > 2 * count(*) FROM indexed"
        if self._writable and self._db.execute(query).fetchone()[0]:
            self._db.execute("INSERT INTO post_index (post_index) VALUES ('delete-all')")
            self._db.execute("DELETE FROM indexed")
            self._db.execute("DELETE FROM sqlite_sequence WHERE name = 'indexed'")

    def matching(self, wanted: str, unwanted: str) -> set[int]:
        """The posts that match one FTS5 expression and not the other."""
        found = self._matching(wanted) if wanted else set(Posts(self._db).all_ids())
        return found - self._matching(unwanted) if unwanted else found

    def _matching(self, expression: str) -> set[int]:
        query = "SELECT post FROM {0}.post_index(?) JOIN {0}.indexed ON entry = post_index.rowid"
        found = (self._db.execute(query.format(schema), [expression]) for schema in self._schemas)
        return {row[0] for rows in found for row in rows}
