"""The encoder's vectors: of posts, until they are edited, and of other texts."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

_BATCH = 1000


class Vectors:
    """A key is a post's id, or a text."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def read(self, keys: Sequence[int | str], model: str) -> dict[int | str, bytes]:
        table, key = _place(keys)
        query = (
            f"SELECT {key}, vector FROM json_each(?) JOIN {table} ON {key} = value AND model = ?"
        )
        return dict(self._db.execute(query, [json.dumps(keys), model]))

    def of_all_posts(self, model: str) -> Iterator[tuple[list[int], bytes]]:
        """Some posts at a time, with their vectors end to end."""
        rows = self._db.execute("SELECT post, vector FROM vectors WHERE model = ?", [model])
        while batch := rows.fetchmany(_BATCH):
            yield [row[0] for row in batch], b"".join([row[1] for row in batch])

    def save(
        self, keys: Sequence[int | str], model: str, vectors: Iterable[bytes], replace: bool = True
    ) -> None:
        rows = ((key, model, vector) for key, vector in zip(keys, vectors, strict=True))
        conflict = "REPLACE" if replace else "IGNORE"
        self._db.executemany(f"INSERT OR {conflict} INTO {_place(keys)[0]} VALUES (?, ?, ?)", rows)


def _place(keys: Sequence[int | str]) -> tuple[str, str]:
    return ("text_vectors", "text") if keys and isinstance(keys[0], str) else ("vectors", "post")
