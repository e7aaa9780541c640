"""How well the groups match known topics, on sets that the constants were not chosen on.

python -m benchmarks.groups [--shared ../shared] [--subsets 30] [--seed 0]
"""

import argparse
import re
import runpy
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import print_table
from benchmarks.lists import SETS, UNEVEN_FAMILIES, corpus_of, labelled_lists
from pipeline import hcluster
from pipeline._util.progress import unseen
from pipeline.blogs.vectors import Encodings
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import leaves_under
from pipeline.groups import trees
from pipeline.groups.features import weighted_rows
from pipeline.groups.recipe import USUAL
from pipeline.store.connection import open_for_writing
from pipeline.text.matrix import count_matrix

# Those that hold groups from day to day are measured by ../shared/tools/mornings.
OTHER_VALUES = {
    "words": (1, 3),
    "names": (0, 0.6),
    "whitening": (0.25, 1),
    "pilot_neighbours": (2, 4),
    "neighbour_share": (0, 1.2),
    "rounds": (0, 1, 3),
    "scale_neighbours": (1, 4),
    "threshold": (0.55, 0.7),
    "slope": (0, 0.3),
    "apart": (0, 0.6),
    "stray": (0,),
    "same_name": (0.7, 1, 2),
}


def prepared(blogs, encodings):
    corpus = corpus_of(blogs)
    table = count_matrix(corpus, [str(n) for n in range(len(blogs))])
    embeddings = encodings.of_blogs(corpus, [np.ones(len(blog), bool) for blog in blogs], table)
    placed = trees.placeable(table.values, table.labels, Method(), "blog")[0]
    return placed, table.values[placed], embeddings.of_rows(placed)


def ours(features, recipe, _):
    placed, counts, embeddings = features
    rows = weighted_rows(counts, "meaning", "pearson", embeddings, recipe)
    merges = trees.merges_of(rows.points, Method())
    branches = trees.branches_for(merges, rows, Method(), are_counts=True)
    return placed, merges, [list(leaves_under(merges, node)) for node in branches]


def texts(blogs):
    return [" ".join(f"{entry.title} {entry.text}" for entry in blog) for blog in blogs]


def textbook(blogs):
    """Raw counts of the words that 10% to 50% of the blogs repeat, with midpoint linkage."""
    counts = [Counter(re.findall("[a-z]+", text.lower())) for text in texts(blogs)]
    users = Counter(word for count in counts for word in count if count[word] > 1)
    words = [word for word in users if 0.1 < users[word] / len(blogs) < 0.5]
    rows = np.array([[count[word] for word in words] for count in counts])
    placed = np.flatnonzero(rows.std(axis=1) > 0)
    return placed, hcluster(rows[placed], "pearson", "midpoint").merges, None


def scikit_learn(blogs):
    """At its best: full text, stop words and logarithmic counts; cosine, average linkage."""
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    rows = vectorizer.fit_transform(texts(blogs)).toarray()
    placed = np.flatnonzero(rows.any(axis=1))
    return placed, linkage(rows[placed], "average", "cosine"), None


def judge(scorer, method, subset):
    """As the shared scorer does: a blog that is left out is a branch of its own at the top."""
    placed, merges, groups = method([blog for _, blog in subset])
    absent = sorted(set(range(len(subset))) - set(placed))
    topics = [subset[row][0] for row in [*placed, *absent]]
    pairs = [(int(a), int(b)) for a, b, *_ in merges]
    whole = [tuple(n if n < len(placed) else n + len(absent) for n in pair) for pair in pairs]
    for leaf in range(len(placed), len(topics)):
        whole.append((len(topics) + len(whole) - 1, leaf))
    groups = groups or scorer["cut"](pairs, len(placed), len(set(topics)))
    return scorer["purity"](whole, topics), scorer["adjusted_rand"](groups, topics)


def chosen_on(places, lists, score):
    """Each constant's best value in turn, with each set counting alike."""
    sizes = Counter(name for place in places for name in lists[place][1])
    weights = [sum(1 / sizes[name] for name in lists[place][1]) for place in places]

    def merit(recipe):
        return np.dot(weights, [sum(score(place, recipe)) for place in places])

    best = USUAL
    for name, values in OTHER_VALUES.items():
        best = max((best, *(replace(best, **{name: value}) for value in values)), key=merit)
    return best


def shown(scores):
    return "{:.3f} / {:.3f}".format(*np.mean(scores, axis=0))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--subsets", type=int, default=30, help="of each family")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    scorer = runpy.run_path(str(args.shared / "tools/score"))
    lists = list(labelled_lists(args.shared, args.subsets, args.seed))
    with (
        tempfile.TemporaryDirectory() as folder,
        open_for_writing(Path(folder, "vectors.sqlite"), create=True) as store,
    ):
        features = {
            model: [prepared([blog for _, blog in one], encodings) for *_, one in lists]
            for model in (None, "none")
            for encodings in [Encodings(store, model, unseen)]
        }

    @cache
    def score(place, recipe, model=None):
        return judge(scorer, partial(ours, features[model][place], recipe), lists[place][2])

    uneven = [place for place, one in enumerate(lists) if one[0] in UNEVEN_FAMILIES]
    tuning = [place for place in range(len(lists)) if place not in uneven]

    @cache
    def without(sets):
        return chosen_on([place for place in tuning if not lists[place][1] & sets], lists, score)

    rows = defaultdict(list)
    for place, (family, sets, blogs) in enumerate(lists):
        left_out = score(place, without(frozenset(sets)))
        peers = (judge(scorer, peer, blogs) for peer in (scikit_learn, textbook))
        row = [left_out, score(place, USUAL), score(place, USUAL, "none"), *peers]
        rows[family].append(row)
        if place in tuning:
            rows["**All subsets**" if place >= len(SETS) else "**The four sets**"].append(row)
    print_table(
        ["Input", "Set left out", "As shipped", "No encoder", "scikit-learn", "Textbook"],
        [
            [family, *map(shown, zip(*rows[family], strict=True))]
            for family in sorted(rows, key=lambda name: (name in UNEVEN_FAMILIES, name[0] == "*"))
        ],
    )

    def gains(places, name):
        recipes = (USUAL, *(replace(USUAL, **{name: value}) for value in OTHER_VALUES[name]))
        usual, *others = (np.mean([score(p, recipe)[1] for p in places]) for recipe in recipes)
        pairs = zip(OTHER_VALUES[name], others, strict=True)
        return "; ".join(f"{value}: {ari - usual:+.3f}" for value, ari in pairs)

    print()
    print_table(
        ["Constant", "Value", "ARI with another value", "The same on uneven lists"],
        [
            [f"`{name}`", str(getattr(USUAL, name)), gains(tuning, name), gains(uneven, name)]
            for name in OTHER_VALUES
        ],
    )


if __name__ == "__main__":
    main()
