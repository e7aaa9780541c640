"""Which colour each group has, in the pictures and on the page."""

from collections import Counter
from collections.abc import Iterable

from pipeline.cluster.tree import Tree

# Paul Tol's "muted" scheme and three more of his, which suit the common kinds of colour blindness.
GROUP_COLOURS = ("#332288", "#cc6677", "#117733", "#88ccee", "#882255", "#ddcc77", "#44aa99",
                 "#aa4499", "#999933", "#0077bb", "#ee7733", "#661100")  # fmt: skip
ALONE = "alone"
COLOURS = {
    "paper": "#ffffff",
    "ink": "#1d2329",
    "muted": "#5b6570",
    "grid": "#e2e5e9",
    ALONE: "#7d858e",
    **{f"g{number}": colour for number, colour in enumerate(GROUP_COLOURS)},
}
_NAMES = [f"g{number}" for number in range(len(GROUP_COLOURS))]


def choose(wanted: str, neighbours: Iterable[str | None], in_use: Counter[str]) -> str:
    """Never a neighbour's, and none twice while another is free; otherwise the wanted one."""
    taken = set(neighbours)
    return min(_NAMES, key=lambda name: (name in taken, in_use[name], name != wanted))


def group_colours(tree: Tree, alone: bool = True) -> dict[int, str]:
    """By the group's id. Older groups choose first, so a group keeps its colour from day to day."""
    place = {leaf: place for place, leaf in enumerate(tree.order)}
    coloured = (group for group in tree.groups if len(group.members) > 1 or not alone)
    in_order = [group.id for group in sorted(coloured, key=lambda g: place.get(g.members[0], 0))]
    colours: dict[int, str] = {}
    in_use: Counter[str] = Counter()
    for row, group in sorted(enumerate(in_order), key=lambda entry: entry[1]):
        beside = map(colours.get, in_order[max(row - 1, 0) : row + 2])
        colours[group] = choose(_NAMES[(group - 1) % len(_NAMES)], beside, in_use)
        in_use[colours[group]] += 1
    return {group.id: colours.get(group.id, ALONE) for group in tree.groups}
