"""Carry the groups' ids from run to run, and say what changed."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from pipeline.store.past import Grouping, StoredGroup
from pipeline.types import Changes, Move

MIN_OVERLAP = 0.3


def with_lasting_ids(
    groups: Sequence[StoredGroup], earlier: Sequence[Grouping], day: date
) -> Grouping:
    """`earlier` is newest first. A group that none of them had gets an id that was never used."""
    ids: dict[int, int] = {}
    for grouping in earlier:
        for place, old_id in _matches(groups, grouping):
            if place not in ids and old_id not in ids.values():
                ids[place] = old_id
    next_id = max((grouping.next_id for grouping in earlier), default=1)
    for place in range(len(groups)):
        if place not in ids:
            ids[place], next_id = next_id, next_id + 1
    return Grouping(day, next_id, tuple(g._replace(id=ids[n]) for n, g in enumerate(groups)))


def _matches(groups: Sequence[StoredGroup], grouping: Grouping) -> list[tuple[int, int]]:
    """Pairs of a group's place and an old id, the largest overlap first."""
    old_id = {key: group.id for group in grouping.groups for key in group.members}
    old_size = Counter(old_id.values())
    still_listed = Counter(
        old_id[key] for group in groups for key in group.members if key in old_id
    )
    found = []
    for place, group in enumerate(groups):
        known = Counter(old_id[key] for key in group.members if key in old_id)
        for old, shared in known.items():
            # Blogs that joined or left the list are no evidence that a group changed.
            overlap = shared / (known.total() + still_listed[old] - shared)
            more_than_chance = shared > 1 or len(group.members) + old_size[old] <= 4
            if overlap >= MIN_OVERLAP and more_than_chance:
                found.append((-shared, -overlap, old, place))
    return [(place, old) for *_, old, place in sorted(found)]


def changes(before: Grouping, now: Grouping, labels: dict[int, str]) -> Changes:
    old_group = {key: group for group in before.groups for key in group.members}
    old_ids, new_ids = ({g.id for g in s.groups if len(g.members) > 1} for s in (before, now))
    moved, added = [], []
    for group in now.groups:
        for key in group.members:
            old = old_group.get(key)
            move = Move(labels[key], _name(old), _name(group))
            if old is None:
                added.append(move)
            elif old.id != group.id and (move.old or move.new):
                moved.append(move)
    appeared = tuple(g.name for g in now.groups if g.id in new_ids - old_ids)
    dissolved = tuple(g.name for g in before.groups if g.id in old_ids - new_ids)
    return Changes(before.day, appeared, dissolved, tuple(moved), tuple(added))


def _name(group: StoredGroup | None) -> str:
    """Empty for a blog that stands alone."""
    return group.name if group and len(group.members) > 1 else ""
