"""Find the words that set each branch apart."""

from collections.abc import Sequence

import numpy as np

from pipeline._util.arrays import Floats
from pipeline.cluster.tree import Merge

WORDS_PER_BRANCH = 8
FILLER_POWER = 4  # Of the length of a word's vector, as a share of the typical.
FILLER = 0.3  # Below this, a word does not come first, however well it tells a group apart.
_SHARED_STEM = 5  # Words that begin with this many of the same letters say the same thing.


def distinctive_words(
    merges: Sequence[Merge], weights: Floats, words: list[str], substance: Floats | float = 1
) -> list[list[str]]:
    """For each node, first the words that most of its leaves use and most others do not."""
    leaves = len(weights)
    everyone = tally_of(weights)
    open_branches: dict[int, Floats] = {}

    def tally(node: int) -> Floats:
        return (
            np.stack([weights[node], weights[node] > 0])
            if node < leaves
            else open_branches.pop(node)
        )

    named = [
        best_words(tally(leaf), 1, everyone, leaves, words, substance) for leaf in range(leaves)
    ]
    for node, (first, second, _, size) in enumerate(merges, leaves):
        open_branches[node] = tally(first) + tally(second)
        named.append(best_words(open_branches[node], size, everyone, leaves, words, substance))
    return named


def tally_of(weights: Floats) -> Floats:
    """For each word, its total weight in some rows, and how many of them use it."""
    return np.stack([weights.sum(axis=0), np.count_nonzero(weights, axis=0)])


def best_words(
    tally: Floats,
    size: int,
    everyone: Floats,
    leaves: int,
    words: list[str],
    substance: Floats | float,
    most: int = WORDS_PER_BRANCH,
) -> list[str]:
    # One leaf's private words never speak for a branch.
    used = np.flatnonzero(tally[1] >= min(size, 2))
    weight, share = tally[:, used] / size
    outside_weight, outside_share = (everyone[:, used] - tally[:, used]) / max(leaves - size, 1)
    scores = np.maximum(weight - outside_weight, 0) * np.maximum(share - outside_share, 1e-3)
    carries = substance if isinstance(substance, float | int) else substance[used]
    scores *= carries
    scores = (scores / (scores.max(initial=0) or 1)).round(9)
    scores += (scores > 0) & (share > 0.5) & (outside_share < share / 2) & (carries > FILLER)
    candidates = np.flatnonzero(scores)
    if len(candidates) > 3 * most:
        lowest = np.partition(scores, -3 * most)[-3 * most]
        candidates = np.flatnonzero(scores >= lowest)
    ranked = used[candidates[np.argsort(-scores[candidates], kind="stable")]]
    return without_variants([words[column] for column in ranked[: 3 * most]], most)


def without_variants(ranked: list[str], most: int = WORDS_PER_BRANCH) -> list[str]:
    stems: dict[str, str] = {}
    for word in ranked:
        stems.setdefault(word[:_SHARED_STEM] if word.isalpha() else word, word)
    distinct = list(stems.values())
    return (distinct if len(distinct) >= 3 else ranked)[:most]


def heaviest_leaves(merges: Sequence[Merge], weight: Floats, words: list[str]) -> list[list[str]]:
    """Where the leaves are words, a branch is named by its heaviest ones."""
    best = [[leaf] for leaf in range(len(words))]
    for first, second, *_ in merges:
        both = sorted(
            best[first] + best[second], key=lambda leaf: (-round(weight.item(leaf), 9), leaf)
        )
        best.append(both[:WORDS_PER_BRANCH])
    return [without_variants([words[leaf] for leaf in leaves]) for leaves in best]
