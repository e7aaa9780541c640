"""Carry the ids of clusters from run to run, by the members that they share."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

MIN_OVERLAP = 0.3  # Jaccard.


def lasting_ids(
    clusters: Sequence[Collection[int]], earlier: Sequence[Mapping[int, int]], next_id: int
) -> list[int]:
    """`earlier` maps members to ids, newest first. A new cluster's id is `next_id` or above."""
    ids: dict[int, int] = {}
    taken = set()
    for id_of in earlier:
        for *_, old, place in sorted(_claims(clusters, id_of)):
            if place not in ids and old not in taken:
                ids[place] = old
                taken.add(old)
    fresh = count(next_id)
    return [ids.get(place) or next(fresh) for place in range(len(clusters))]


def _claims(
    clusters: Sequence[Collection[int]], id_of: Mapping[int, int]
) -> Iterator[tuple[int, float, int, int]]:
    old_size = Counter(id_of.values())
    remaining = Counter(id_of[m] for members in clusters for m in members if m in id_of)
    for place, members in enumerate(clusters):
        known = Counter(id_of[member] for member in members if member in id_of)
        for old, shared in known.items():
            # Members that came or went are no evidence that a cluster changed.
            overlap = shared / (known.total() + remaining[old] - shared)
            is_more_than_chance = shared > 1 or len(members) + old_size[old] <= 4
            if overlap >= MIN_OVERLAP and is_more_than_chance:
                yield -shared, -overlap, old, place
