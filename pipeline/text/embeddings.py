"""Word vectors: WordLlama's table of token vectors, by Lee Miller (MIT licence).

Its two data files are read straight from its package. Importing it would set up logging, and its
own loader would go to the network.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from pipeline._util.arrays import Vectors
from pipeline.cluster.distances import in_halves
from pipeline.errors import PipelineError

Rows: TypeAlias = "sparse.csr_array[np.float32]"  # Older SciPy takes no subscript.
Numbers = NDArray[np.int32]

# A word that falls into short pieces is only being spelled out, in a language that the vectors do
# not know. Between these letters per piece it goes from unknown to known.
LETTERS_PER_PIECE = (1.6, 3.2)
KNOWN_SHARE = (0.62, 0.78)  # Of a text's words, between which its vector comes to be trusted.
TYPICAL_LENGTH = 14.5  # Of the vector of a word that names something. Filler has about half.
_BATCH = 20_000
_CELLS = 150_000  # Words that are summed at a time.
_SEPARATOR = "<s>"  # One of the tokenizer's special tokens, which no piece reaches across.


@cache
def _model() -> tuple[Any, NDArray[np.float16]]:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    spec = find_spec("wordllama")
    if spec is None or spec.origin is None:
        raise PipelineError("the package wordllama is missing; install blog-pipeline again")
    folder = Path(spec.origin).parent
    tokenizer = Tokenizer.from_file(folder / "tokenizers/l2_supercat_tokenizer_config.json")
    weights = load_file(folder / "weights/l2_supercat_256.safetensors")
    return tokenizer.compile(), weights["embedding.weight"]


class Lexicon:
    """The vectors of some words.

    The pieces of a rare word point every way, which blurs a subject, so their sum is scaled as
    noise would be. With `rare_in_full` it is not: a rare name is what tells one event from another.
    """

    def __init__(self, words: Sequence[str]) -> None:
        batches = [_tokens(words[start : start + _BATCH]) for start in range(0, len(words), _BATCH)]
        sizes, tokens = map(np.concatenate, zip(_tokens([]), *batches, strict=True))
        is_used = np.bincount(tokens) > 0
        used, columns = np.flatnonzero(is_used), (is_used.cumsum(dtype=np.int32) - 1)[tokens]
        letters = np.fromiter(map(len, words), np.intp, len(words))
        known = np.interp(letters / np.maximum(sizes, 1), LETTERS_PER_PIECE, [0, 1])
        self.known = np.where((sizes == 1) & (letters > 1), 1, known).astype(np.float32)
        self._scale = np.sqrt(self.known / np.maximum(sizes, 1), dtype=np.float32)
        starts = np.append(0, sizes.cumsum()).astype(np.int32)
        ones = np.ones(len(columns), np.float32)
        self._pieces = sparse.csr_array((ones, columns, starts), (len(words), len(used)))
        self._table = _model()[1][used].astype(np.float32)

    def vectors(self, words: NDArray[np.intp]) -> Vectors:
        return np.asarray(self._pieces[words] @ self._table * self._scale[words, None])

    def substance(self, words: NDArray[np.intp]) -> Vectors:
        """For each: 1, or less for filler, whose vector is short."""
        lengths = np.linalg.norm(self.vectors(words), axis=1)
        return np.asarray(1 - self.known[words] * np.maximum(1 - lengths / TYPICAL_LENGTH, 0))

    def sums(self, rows: Rows, rare_in_full: bool = False) -> Vectors:
        """For each row of weighted words, the sum of their vectors."""
        sums = np.empty((rows.shape[0], self._table.shape[1]), np.float32)
        step = max(_CELLS * len(sums) // max(rows.nnz, 1), 1)

        def add_up(blocks: range) -> None:
            for own in (slice(n * step, (n + 1) * step) for n in blocks):
                block = rows[own]
                block.data = block.data if rare_in_full else block.data * self._scale[block.indices]
                sums[own] = (block @ self._pieces) @ self._table

        in_halves(add_up, -(-len(sums) // step), _CELLS)
        return sums

    def known_shares(self, rows: Rows) -> Vectors:
        return np.asarray(rows @ self.known / np.maximum(rows.sum(axis=1), 1e-9))


def trust_in(known: NDArray[np.floating]) -> Vectors:
    """From 0 to 1, by the share of a text that is known. A few foreign names are not enough."""
    return np.asarray(np.interp(known, KNOWN_SHARE, [0, 1]), dtype=np.float32)


def _tokens(words: Sequence[str]) -> tuple[Numbers, Numbers]:
    """How many each word has, and all of them in order.

    Words come in lower case, but the vectors know "NBA" and "Toyota" only with capitals.
    """
    sizes, tokens = _encoded(words)
    starts, letters = sizes.cumsum() - sizes, np.fromiter(map(len, words), np.intp, len(words))
    for respelled, longest in (str.capitalize, 40), (str.upper, 5):
        split = np.flatnonzero((sizes > 1) & (letters <= longest))
        counts, others = _encoded([respelled(words[n]) for n in split.tolist()])
        fewer = counts < sizes[split]
        starts[split[fewer]] = (len(tokens) + counts.cumsum() - counts)[fewer]
        sizes[split[fewer]] = counts[fewer]
        tokens = np.append(tokens, others)
    return sizes, tokens[np.repeat(starts - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())]


def _encoded(words: Sequence[str]) -> tuple[Numbers, Numbers]:
    """As one text, which is quicker than a batch."""
    tokenizer = _model()[0]
    text = _SEPARATOR.join([*(word.replace("<", " ") for word in words), ""])
    encoding = tokenizer.encode(text, add_special_tokens=False)
    tokens = np.from_dlpack(encoding.ids_dlpack).astype(np.int32)
    is_end = tokens == tokenizer.token_to_id(_SEPARATOR)
    return np.diff(np.flatnonzero(is_end), prepend=-1).astype(np.int32) - 1, tokens[~is_end]
