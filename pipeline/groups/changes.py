"""Say how the groups have changed since the last day."""

from pipeline.store.past import Grouping, StoredGroup
from pipeline.types import Changes, Move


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
