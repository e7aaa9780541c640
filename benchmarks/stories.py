"""Stories beside scikit-learn at its best single threshold, by the shared scorer.

python -m benchmarks.stories [--shared ../shared]
"""

import argparse
import json
import runpy
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.common import print_table
from pipeline.feeds.lists import read_list
from pipeline.feeds.parse import parse
from tests.support.folder import Folder

SETS = ("stories-allsides", "stories-titles")
THRESHOLDS = np.arange(0.6, 0.99, 0.02)


def ours(folder):
    with tempfile.TemporaryDirectory() as scratch:
        project = Folder(Path(scratch))
        project.run("run", "--feeds", folder.resolve() / "feeds.txt", "--days", 100)
        return project.result("topics")["topics"]


def scikit_learn(folder):
    """The stories at each threshold: TF-IDF of title and text, cosine, average linkage."""
    posts = [
        (source.written, item)
        for source in read_list(folder / "feeds.txt").sources
        for item in parse(source.path.read_bytes(), None, (), int(time.time())).items
    ]
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    rows = vectorizer.fit_transform(f"{item.title} {item.text}" for _, item in posts)
    distances = 1 - (rows @ rows.T).toarray()
    for threshold in THRESHOLDS:
        model = AgglomerativeClustering(
            None, metric="precomputed", linkage="average", distance_threshold=threshold
        )
        clusters = {}
        for label, (blog, item) in zip(model.fit_predict(distances), posts, strict=True):
            clusters.setdefault(label, []).append({"blog": blog, "link": item.link})
        yield [{"posts": own} for own in clusters.values() if len({p["blog"] for p in own}) > 1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    shared = parser.parse_args().shared
    scorer = runpy.run_path(str(shared / "tools/score-stories"))["score"]

    def score(name, stories):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "topics.json")
            path.write_text(json.dumps({"topics": stories}))
            return scorer(path, shared / "data" / name / "stories.tsv")

    peer = {n: [score(n, found) for found in scikit_learn(shared / "data" / n)] for n in SETS}
    best = max(range(len(THRESHOLDS)), key=lambda k: sum(peer[name][k]["f1"] for name in SETS))
    rows = []
    for name in SETS:
        results = {
            "Ours": score(name, ours(shared / "data" / name)),
            f"scikit-learn at {THRESHOLDS[best]:.2f}": peer[name][best],
        }
        for method, found in results.items():
            figures = (f"{found[key]:.3f}" for key in ("precision", "recall", "f1"))
            rows.append([f"`{name}`", method, *figures, str(found["false"])])
    print_table(["Set", "Method", "Precision", "Recall", "F1", "False stories"], rows)


if __name__ == "__main__":
    main()
