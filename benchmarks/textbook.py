"""The textbook's method in plain Python, as a peer: Pearson distance, midpoints, cached pairs."""

from itertools import combinations
from math import sqrt


def pearson_distance(first, second):
    count, first_sum, second_sum = len(first), sum(first), sum(second)
    first_spread = sum(x * x for x in first) - first_sum**2 / count
    second_spread = sum(y * y for y in second) - second_sum**2 / count
    together = sum(x * y for x, y in zip(first, second, strict=True))
    return 1 - (together - first_sum * second_sum / count) / sqrt(first_spread * second_spread)


def midpoint_merges(rows):
    vectors = dict(enumerate(rows))
    sizes = dict.fromkeys(vectors, 1)
    known, merges = {}, []
    for node in range(len(rows), 2 * len(rows) - 1):
        closest, lowest = None, float("inf")
        for pair in combinations(vectors, 2):
            if pair not in known:
                known[pair] = pearson_distance(vectors[pair[0]], vectors[pair[1]])
            if known[pair] < lowest:
                closest, lowest = pair, known[pair]
        a, b = closest
        vectors[node] = [(x + y) / 2 for x, y in zip(vectors.pop(a), vectors.pop(b), strict=True)]
        sizes[node] = sizes[a] + sizes[b]
        merges.append([a, b, lowest, sizes[node]])
    return merges
