"""The encoder's vectors: each made once, and then read from the store."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pipeline._util.arrays import Flags, Vectors
from pipeline._util.progress import Progress
from pipeline._util.table import Table
from pipeline.cluster.distances import to_unit_length
from pipeline.store.connection import Store
from pipeline.text.encoder import Encoder, NoEncoderError, find_encoder

if TYPE_CHECKING:
    from pipeline.text.corpus import BlogWords, Corpus
    from pipeline.text.meaning import Embeddings

_BATCH = 200  # Each is saved, so that an interrupted run loses a second's work at most.


class Encodings:
    def __init__(self, store: Store, model: Path | str | None, progress: Progress) -> None:
        self._store, self._model, self._progress = store, model, progress
        self.why_none = ""
        self.was_sought = False

    @property
    def name(self) -> str:
        return self.encoder.name if self.encoder else ""

    @cached_property
    def encoder(self) -> Encoder | None:
        self.was_sought = True
        try:
            return find_encoder(self._model, self._progress, may_download=self._store.writable)
        except NoEncoderError as error:
            self.why_none = str(error)
            return None

    def of_blogs(self, corpus: Corpus, usual: Sequence[Flags], table: Table) -> Embeddings:
        from pipeline.text.meaning import embeddings_of_posts, with_encoded
        from pipeline.text.names import glosses

        found = embeddings_of_posts(corpus, usual, table)
        if not found.is_english.any() or not self.encoder:
            return with_encoded(found, None, None)
        wanted = [
            [(blog, place) for place in np.flatnonzero(posts & is_known).tolist()]
            for blog, posts, is_known in zip(corpus.blogs, usual, found.is_readable, strict=True)
        ]
        vectors = self.of_posts(corpus, [post for own in wanted for post in own])
        by_blog = np.split(vectors, np.cumsum([len(own) for own in wanted[:-1]], dtype=np.intp))
        sums = np.array([own.sum(axis=0) for own in by_blog], dtype=np.float64)
        return with_encoded(found, sums if sums.any() else None, self.of_texts(glosses()))

    def of_texts(self, texts: Sequence[str]) -> Vectors:
        return self._vectors(texts, texts.__getitem__)

    def of_posts(self, corpus: Corpus, posts: Sequence[tuple[BlogWords, int]]) -> Vectors:
        """Each is a blog and a place in it. The encoder reads its words less any boilerplate."""

        def text_of(number: int) -> str:
            blog, place = posts[number]
            return " ".join(corpus.words[word] for word in blog.opening(place).tolist())

        keys = [blog.posts[place].id for blog, place in posts]
        return self._vectors(keys, text_of, may_make=self._store.writable)

    def _vectors(
        self, keys: Sequence[int | str], text_of: Callable[[int], str], may_make: bool = True
    ) -> Vectors:
        """Of unit length, or zero for a text with no words and for one that is not to be made."""
        assert self.encoder
        stored, name = self._store.vectors, self.encoder.name
        known = stored.read(keys, name)
        lacking = [n for n, key in enumerate(keys) if key not in known and may_make and text_of(n)]
        batches = [lacking[start : start + _BATCH] for start in range(0, len(lacking), _BATCH)]
        for batch in self._progress(batches, len(batches), "Encoding") if batches else ():
            made = [row.tobytes() for row in self.encoder.encode([text_of(n) for n in batch])]
            known.update(zip((keys[n] for n in batch), made, strict=True))
            if self._store.writable:
                with self._store.transaction():
                    stored.save([keys[n] for n in batch], name, made)
        blank = bytes(len(next(iter(known.values()), b"0")))
        rows = np.frombuffer(b"".join(known.get(key, blank) for key in keys), np.int8)
        return to_unit_length(rows.reshape(len(keys), len(blank)).astype(np.float32))
