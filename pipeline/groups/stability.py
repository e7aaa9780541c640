"""Hold groups still from day to day, and keep the user's own groups together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pipeline._util.arrays import Flags, Floats, Ints
from pipeline.cluster.distances import standardised
from pipeline.cluster.tree import Merge, leaves_under

FREE = -1


@dataclass(frozen=True)
class Constraints:
    """For each row of a table."""

    earlier: Ints  # The id of its group on the last day, or FREE.
    may_move: Flags  # The evidence for a move, if it is still there today, has lasted.
    pinned: Ints  # The number of the user's group that holds it, or FREE.

    def of_rows(self, rows: Ints) -> "Constraints":
        return Constraints(self.earlier[rows], self.may_move[rows], self.pinned[rows])


def with_group_columns(points: Floats, groups: Ints, share: float) -> Floats:
    """A column for each group marks its members, and carries `share` of their rows."""
    numbers = np.unique(groups[groups != FREE])
    rows = np.zeros((len(points), points.shape[1] + len(numbers)), points.dtype)
    rows[:, : points.shape[1]] = points
    standardised(rows[:, : points.shape[1]], in_place=True)
    rows[:, points.shape[1] :] = (groups[:, None] == numbers) * np.sqrt(share / (1 - share))
    return rows


def group_numbers(merges: Sequence[Merge], branches: Sequence[int]) -> Ints:
    groups = np.empty(len(merges) + 1, dtype=np.intp)
    for number, node in enumerate(branches):
        groups[list(leaves_under(merges, node))] = number
    return groups


def settled(proposed: Ints, constraints: Constraints) -> tuple[Ints, Flags]:
    """Each row's group, and whether it stays there against today's evidence."""
    earlier = constraints.earlier
    pairs = Counter(
        pair for pair in zip(proposed.tolist(), earlier.tolist(), strict=True) if pair[1] != FREE
    )
    heir_of: dict[int, int] = {}
    likeliest: dict[int, int] = {}
    for (new, old), _ in sorted(pairs.items(), key=lambda entry: (-entry[1], entry[0])):
        likeliest.setdefault(new, old)
        if new not in heir_of and old not in heir_of.values():
            heir_of[new] = old
    fresh = int(earlier.max()) + 1
    wanted = np.array([heir_of.get(new, fresh + new) for new in proposed.tolist()], dtype=np.intp)
    doubted = (earlier != FREE) & (wanted != earlier)
    # Blogs that would leave together do so as soon as most of them may.
    for pair in {(new, old) for new, old in zip(wanted[doubted], earlier[doubted], strict=True)}:
        party = doubted & (wanted == pair[0]) & (earlier == pair[1])
        doubted[party] = (
            ~constraints.may_move[party] if constraints.may_move[party].mean() <= 0.5 else False
        )
    groups = np.where(doubted, earlier, wanted)
    for row in np.flatnonzero(earlier == FREE).tolist():  # A new blog stays with those it is like.
        mates = (proposed == proposed[row]) & (earlier != FREE)
        if mates.any() and doubted[mates].all():
            groups[row] = likeliest[proposed[row]]
    return _with_pins(groups, constraints.pinned), doubted & (constraints.pinned == FREE)


def _with_pins(groups: Ints, pinned: Ints) -> Ints:
    """A user's group takes in the other blogs of the group that most of its own are in."""
    result, taken = groups.copy(), set()
    for pin in np.unique(pinned[pinned != FREE]).tolist():
        own = pinned == pin
        home, count = Counter(groups[own].tolist()).most_common(1)[0]
        is_home = home not in taken and 2 * count > own.sum()
        taken |= {home} if is_home else set()
        result[own] = home if is_home else int(groups.max()) + 1 + pin
    return result


def branches_of(merges: Sequence[Merge], groups: Ints) -> list[int] | None:
    """The branch that each group is, or None unless each is one."""
    owner = groups.tolist()
    top = {group: leaf for leaf, group in enumerate(owner)}
    inner_merges = 0
    for node, (first, second, *_) in enumerate(merges, len(groups)):
        owner.append(owner[first] if owner[first] == owner[second] else FREE)
        if owner[node] != FREE:
            top[owner[node]] = node
            inner_merges += 1
    return list(top.values()) if inner_merges == len(groups) - len(top) else None
