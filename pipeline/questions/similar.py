"""Stored posts by what they mean."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from pipeline.blogs.posts import read_posts
from pipeline.blogs.vectors import Encodings
from pipeline.cluster.distances import squared_norms, to_unit_length
from pipeline.errors import PipelineError
from pipeline.questions.posts import Asked
from pipeline.text import stopwords, tokenize

if TYPE_CHECKING:
    from collections.abc import Iterator

    from pipeline.text.corpus import Corpus
    from pipeline.text.embeddings import Vectors

MOST_FOUND = 20
_BATCH = 20_000
_RANKED = 2000  # Posts that are checked against the limits at a time.


def similar_posts(asked: Asked, encodings: Encodings, text: str) -> list[int]:
    """The nearest first. `text` may be the link of a stored post, which is then left out."""
    own = asked.store.posts.with_link(text.strip()) if "/" in text else None
    if own:
        item = asked.store.posts.items([own])[own]
        text = f"{item.title} {item.text[:1000]}"
    elif text.strip().lower().startswith(("http://", "https://")):
        raise PipelineError("no stored post has that link; give some words of it instead")
    words = [w for w in tokenize.split_post("", text).split() if tokenize.is_word(w)]
    wanted = " ".join([word for word in words if word not in stopwords.english()] or words)
    if not wanted:
        raise PipelineError("give some words, or a stored post's link")
    blocks = list(
        _encoded(asked, encodings, wanted) if encodings.encoder else _static(asked, wanted)
    )
    if not blocks:
        return []
    posts, scores = map(np.concatenate, zip(*blocks, strict=True))
    order = np.argsort(-scores)[: np.count_nonzero(scores > 0)]
    found: list[int] = []
    for start in range(0, len(order), _RANKED):
        best = order[start : start + _RANKED]
        ranked = posts[best[np.lexsort((posts[best], -scores[best]))]].tolist()
        allowed = set(asked.within_limits(ranked)) - {own}
        if len(found := found + [post for post in ranked if post in allowed]) >= MOST_FOUND:
            break
    return found[:MOST_FOUND]


def _encoded(
    asked: Asked, encodings: Encodings, wanted: str
) -> Iterator[tuple[list[int], Vectors]]:
    assert encodings.encoder
    direction, encoded = encodings.encoder.encode([wanted])[0].astype(np.float32), []
    for posts, joined in asked.store.vectors.of_all_posts(encodings.encoder.name):
        vectors = np.frombuffer(joined, np.int8).reshape(len(posts), -1).astype(np.float32)
        yield posts, vectors @ direction / np.sqrt(squared_norms(vectors))
        encoded += posts
    lacking = np.setdiff1d(asked.store.posts.all_ids(), encoded, assume_unique=True).tolist()
    for corpus in _corpora(asked, asked.within_limits(lacking)) if asked.store.writable else ():
        places = [(blog, n) for blog in corpus.blogs for n in range(len(blog.posts))]
        if (vectors := encodings.of_posts(corpus, places)).any():
            yield [blog.posts[n].id for blog, n in places], vectors @ direction


def _static(asked: Asked, wanted: str) -> Iterator[tuple[list[int], Vectors]]:
    from pipeline.text.names import static_vectors
    from pipeline.text.post_rows import post_weights

    direction = static_vectors([wanted])[0].astype(np.float32)
    for corpus in _corpora(asked, asked.ids()):
        posts = [post.id for blog in corpus.blogs for post in blog.posts]
        sums = corpus.lexicon.sums(post_weights(corpus, 0.3, set(posts))[0])
        yield posts, to_unit_length(sums) @ direction


def _corpora(asked: Asked, ids: list[int]) -> Iterator[Corpus]:
    """A few blogs at a time."""
    from pipeline.text.corpus import read_corpus

    of_blog, waiting = defaultdict(list), []
    for blog, post in asked.store.posts.headed(ids, 0):
        of_blog[blog].append(post.id)
    for blog, own in of_blog.items():
        waiting.append(read_posts(asked.store, asked.blogs[blog], own))
        if sum(map(len, waiting)) >= _BATCH:
            yield read_corpus(waiting)
            waiting = []
    if waiting:
        yield read_corpus(waiting)
