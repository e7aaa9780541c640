"""The full-text index. It is brought up to date by each report, so that fetching stays quick."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

TOKENIZER = "unicode61 remove_diacritics 2"


class Hit(NamedTuple):
    blog: int
    date: int
    title: str
    link: str
    opening: str


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def catch_up(self) -> None:
        self._add_the_rest_to("post_index")
        self._db.execute("UPDATE indexed SET last_post = (SELECT ifnull(max(id), 0) FROM posts)")

    def find(self, terms: Sequence[Sequence[str]], literals: Sequence[str]) -> list[Hit]:
        """Newest first: the posts that hold some spelling of each term, and each literal."""
        conditions = ["instr(lower(title || ' ' || text), ?)"] * len(literals)
        values = list(literals)
        if terms:
            self._db.execute(
                "CREATE VIRTUAL TABLE temp.rest "
                f"USING fts5(title, text, content='', tokenize='{TOKENIZER}')"
            )
            self._add_the_rest_to("temp.rest")
            conditions += [
                "id IN (SELECT rowid FROM post_index(?) UNION SELECT rowid FROM rest(?))"
            ]
            values += [" AND ".join(f"({' OR '.join(map(_quoted, term))})" for term in terms)] * 2
        query = (
            "SELECT blog, date, title, link, iif(title = '', substr(text, 1, 400), '') FROM posts "
            f"WHERE {' AND '.join(['blog > 0', *conditions])} ORDER BY date DESC, id DESC"
        )
        return list(map(Hit._make, self._db.execute(query, values)))

    def _add_the_rest_to(self, table: str) -> None:
        self._db.execute(
            f"INSERT INTO {table} (rowid, title, text) "
            "SELECT id, title, text FROM posts WHERE id > (SELECT last_post FROM indexed)"
        )


def _quoted(phrase: str) -> str:
    return '"' + phrase.replace('"', '""') + '"'
