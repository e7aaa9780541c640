"""Word vectors: WordLlama's table of token vectors, by Lee Miller (MIT licence).

Its two data files are read straight from its package. Importing it would set up logging, and its
own loader would go to the network.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file
from scipy import sparse
from tokenizers import CompiledTokenizer, Tokenizer

from pipeline.errors import PipelineError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Vectors = NDArray[np.float32]

# A word that falls into shorter pieces than this is only being spelled out, in a script that the
# vectors do not know. The vectors of letters would make all of that script's words alike.
MIN_LETTERS_PER_TOKEN = 1.6
_BATCH = 20_000


@cache
def _model() -> tuple[CompiledTokenizer, NDArray[np.float16]]:
    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise PipelineError("the package wordllama is missing; install blog-pipeline again")
    folder = Path(spec.origin).parent
    tokenizer = Tokenizer.from_file(folder / "tokenizers/l2_supercat_tokenizer_config.json")
    weights = load_file(folder / "weights/l2_supercat_256.safetensors")
    return tokenizer.compile(), weights["embedding.weight"]


def weighted_sums(
    weights: sparse.csr_array[np.float32], words: Sequence[str]
) -> tuple[Vectors, Vectors]:
    """For each row, the sum of its words' vectors, and the share of its weight that is known."""
    pieces, table = _pieces(words)
    known = weights @ (pieces.sum(axis=1) > 0).astype(np.float32)
    known /= np.maximum(weights.sum(axis=1), 1e-9)
    return (weights @ pieces) @ table, known


def trust(known: Vectors) -> Vectors:
    """From 0 to 1, by the share of a text that is known. A few foreign names are not enough."""
    return ((known - 0.4) / 0.4).clip(0, 1).astype(np.float32)


def word_vectors(words: Sequence[str]) -> Vectors:
    """A row for each word, the sum of its tokens'. It is zero for a word that is not known."""
    pieces, table = _pieces(words)
    return pieces @ table


def _pieces(words: Sequence[str]) -> tuple[sparse.csr_array[np.float32], Vectors]:
    """Words by the tokens that they use, and those tokens' vectors."""
    tokenizer, table = _model()
    sizes, ids = [], []
    for start in range(0, len(words), _BATCH):
        batch = words[start : start + _BATCH]
        for word, found in zip(
            batch, tokenizer.encode_batch(batch, add_special_tokens=False), strict=True
        ):
            tokens = found.ids
            is_known = len(word) >= MIN_LETTERS_PER_TOKEN * len(tokens) or word.isascii()
            sizes.append(len(tokens) * is_known)
            ids += tokens * is_known
    used, columns = np.unique(np.array(ids, dtype=np.intp), return_inverse=True)
    parts = (np.ones(len(ids), np.float32), columns, np.cumsum([0, *sizes]))
    return sparse.csr_array(parts, (len(words), len(used))), table[used].astype(np.float32)
