"""Stored posts by what they mean."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline._util.arrays import Vectors
from pipeline.blogs.posts import read_posts
from pipeline.blogs.vectors import Encodings
from pipeline.cluster.distances import squared_norms
from pipeline.errors import PipelineError
from pipeline.questions.posts import Asked
from pipeline.text import stopwords, tokenize
from pipeline.text.corpus import Corpus
from pipeline.text.encoder import as_bytes

MOST_FOUND = 20
_STATIC = "static"  # In place of an encoder's name, for sums of word vectors.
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
    if encodings.encoder:
        direction = encodings.encoder.encode([wanted])[0]
        make = partial(_encoded, encodings) if asked.store.writable else None
    else:
        from pipeline.text.names import static_vectors

        direction, make = static_vectors([wanted])[0], partial(_static, asked)
    if not (blocks := list(_scores(asked, encodings.name or _STATIC, direction, make))):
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


def _scores(
    asked: Asked, model: str, direction: NDArray[Any], make: Callable[[Corpus], Vectors] | None
) -> Iterator[tuple[list[int], Vectors]]:
    """By the stored vectors, and then by those that `make` gives for the other posts."""
    direction, known = direction.astype(np.float32), []

    def cosines(vectors: Vectors) -> Vectors:
        return np.asarray(vectors @ direction / np.sqrt(np.maximum(squared_norms(vectors), 1e-9)))

    for posts, joined in asked.store.vectors.of_all_posts(model):
        yield posts, cosines(np.frombuffer(joined, np.int8).reshape(len(posts), -1).astype("f"))
        known += posts
    if make and len(known) < asked.store.posts.count():
        lacking = np.setdiff1d(asked.store.posts.all_ids(), known, assume_unique=True).tolist()
        for corpus in _corpora(asked, asked.within_limits(lacking)):
            if (vectors := make(corpus)).any():
                yield _ids(corpus), cosines(vectors)


def _encoded(encodings: Encodings, corpus: Corpus) -> Vectors:
    places = [(blog, n) for blog in corpus.blogs for n in range(len(blog.posts))]
    return encodings.of_posts(corpus, places)


def _static(asked: Asked, corpus: Corpus) -> Vectors:
    from pipeline.text.post_rows import post_weights

    ids, store = _ids(corpus), asked.store
    vectors = as_bytes(corpus.lexicon.sums(post_weights(corpus, 0.3, set(ids))[0]))
    if store.writable:
        with store.transaction():  # The encoder's are dear, and it may be back tomorrow.
            store.vectors.save(ids, _STATIC, (row.tobytes() for row in vectors), replace=False)
    return vectors.astype(np.float32)


def _ids(corpus: Corpus) -> list[int]:
    return [post.id for blog in corpus.blogs for post in blog.posts]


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
