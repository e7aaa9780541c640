"""The full-text index of our own tokens. Each report brings it up to date, so fetching stays quick.

FTS5 cannot take a post out unless it is given the old tokens. So an edited post gets a new entry,
and `indexed` says which entries are current.
"""

import re
import sqlite3
from collections.abc import Callable, Iterable

from pipeline.store.migrations import INDEX
from pipeline.store.posts import Posts


class Index:
    def __init__(self, db: sqlite3.Connection, writable: bool) -> None:
        self._db, self._writable = db, writable
        self._schemas = ["main"]

    def update(self, blog: int, rules: str, tokens_of: Callable[[str, str], str]) -> None:
        """Index a blog's posts that have no entry under these rules, by their title and text."""
        query = "SELECT 1 FROM indexed_blogs WHERE blog = ? AND rules = ?"
        if self._db.execute(query, [blog, rules]).fetchone():
            return
        lacking = self._db.execute(
            "SELECT id, title, ifnull(article, text) FROM posts LEFT JOIN articles ON post = id "
            "WHERE id IN (SELECT id FROM posts WHERE blog = ? "
            "AND NOT EXISTS (SELECT 1 FROM main.indexed WHERE post = id AND rules = ?))",
            [blog, rules],
        )
        self._add(((post, tokens_of(title, text)) for post, title, text in lacking), rules)
        if self._writable:
            self._db.execute("INSERT OR REPLACE INTO indexed_blogs VALUES (?, ?)", [blog, rules])

    def _add(self, tokens: Iterable[tuple[int, str]], rules: str) -> None:
        """A reader keeps them in a temporary index."""
        if not self._writable and "temp" not in self._schemas:
            self._schemas.append("temp")
            for statement in re.sub("TABLE |INTO ", r"\g<0>temp.", INDEX).split(";"):
                self._db.execute(statement)
        schema = self._schemas[-1]
        for post, text in tokens:
            query = f"INSERT OR REPLACE INTO {schema}.indexed (post, rules) VALUES (?, ?)"
            entry = self._db.execute(query, [post, rules]).lastrowid
            query = f"INSERT INTO {schema}.post_index (rowid, tokens) VALUES (?, ?)"
            self._db.execute(query, [entry, text])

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
