"""The names of subjects, and how well each fits a text."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse

from pipeline._util.arrays import Floats, Vectors
from pipeline.cluster.distances import to_unit_length
from pipeline.text import stopwords, tokenize
from pipeline.text.embeddings import Lexicon

LEAST_FIT = 0.215
BROAD_FIT = 0.16  # Blogs write on several things, so a broad name fits each less well.
STATIC_ALONE = 0.8  # Without the encoder a name is less sure, so its fit counts for less.
NEAR_THE_BEST = 0.8  # A second choice must fit at least this share as well.
HISTORY_BONUS = 1.25


@cache
def _lines() -> tuple[str, ...]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


@cache
def glosses() -> tuple[str, ...]:
    """Each is a name, a colon and its description."""
    return tuple(line.removeprefix("* ") for line in _lines())


def all_names() -> list[str]:
    return [gloss.partition(":")[0] for gloss in glosses()]


def static_vectors(texts: Sequence[str]) -> Floats:
    split = [tokenize.split_post("", text).split() for text in texts]
    kept = [
        [w for w in one if tokenize.is_word(w) and w not in stopwords.english()] for one in split
    ]
    words = [word for one in kept for word in one]
    starts = np.cumsum([0, *map(len, kept)])
    rows = sparse.csr_array(
        (np.ones(len(words), np.float32), np.arange(len(words)), starts), (len(texts), len(words))
    )
    sums = Lexicon(words).sums(rows)
    return to_unit_length(sums.astype(np.float64))


def fits(blocks: Sequence[Floats | Vectors], of_glosses: Sequence[Floats]) -> Floats:
    """For each row and each name: the mean over the blocks of the cosine with its centred gloss."""
    total = sum(
        rows @ to_unit_length(vectors - vectors[: len(glosses())].mean(axis=0)).T.astype(rows.dtype)
        for rows, vectors in zip(blocks, of_glosses, strict=True)
    )
    return np.asarray(total * (0.5 if len(blocks) > 1 else STATIC_ALONE))


def distinct_names(
    fit: Floats,
    sizes: Sequence[int],
    given: Sequence[str],
    earlier: Sequence[str],
    broad_fit: float = BROAD_FIT,
) -> list[str]:
    """For each row of `fit` that is given none, the best name that no other has, or ''."""
    listed, chosen = all_names(), list(given)
    fit = fit * np.where(np.array(earlier)[:, None] == np.array(listed), HISTORY_BONUS, 1)
    least = [broad_fit if line[0] == "*" else LEAST_FIT for line in _lines()]
    is_fit = fit >= np.maximum(least, NEAR_THE_BEST * fit.max(axis=1, keepdims=True))
    taken = {name.casefold() for name in given}
    # Where two want one name, the larger has more right to it.
    claims = sorted((-fit[r, c] * np.log(1 + sizes[r]), r, c) for r, c in np.argwhere(is_fit))
    for _, row, column in claims:
        if not chosen[row] and listed[column].casefold() not in taken:
            chosen[row] = listed[column]
            taken.add(listed[column].casefold())
    return chosen
