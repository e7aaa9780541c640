"""`hcluster` as someone with a DataFrame uses it."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import sparse
from scipy.cluster.hierarchy import fcluster

from pipeline import hcluster
from pipeline.cluster import methods
from tests.support.folder import branches


@pytest.fixture
def frame():
    rng = np.random.default_rng(0)
    counts = rng.poisson(np.repeat(rng.gamma(0.4, 4, (3, 60)), 6, axis=0))
    return pd.DataFrame(counts, [f"row {n}" for n in range(18)], [f"w{n}" for n in range(60)])


def parts(groups):
    return {frozenset(np.flatnonzero(groups == group)) for group in set(groups)}


def test_a_frame_keeps_its_labels_and_cuts_as_scipy_does(frame):
    tree = hcluster(frame)
    assert tree.labels == list(frame.index)
    assert (tree.merges == hcluster(frame.to_numpy().tolist()).merges).all()
    assert parts(tree.cut(k=4)) == parts(fcluster(tree.merges, 4, "maxclust"))
    assert parts(tree.cut(height=0.1)) == parts(fcluster(tree.merges, 0.1, "distance"))
    assert tree.cut()[tree.order].tolist() == [1] * 6 + [2] * 6 + [3] * 6


@pytest.mark.parametrize("weighting", ["none", "tfidf", "meaning"])
def test_the_command_line_gives_the_same_tree_and_groups(project, frame, weighting):
    frame.to_csv(project.folder / "t.csv")
    project.run("cluster", "--matrix", "t.csv", "--weighting", weighting)
    tree = hcluster(sparse.csr_array(frame.to_numpy()), weighting=weighting, labels=frame.index)
    if weighting == "meaning":  # Which reads the columns' names.
        tree = hcluster(frame, weighting=weighting)
    assert branches(tree.merges) == pytest.approx(branches(project.result("t")["merges"]), abs=1e-9)
    saved = pd.read_csv(project.output / "t-groups.csv")
    assert (saved["label"].tolist(), saved["group"].tolist()) == (tree.labels, tree.cut().tolist())


@pytest.mark.parametrize("metric", ["pearson", "cosine", "jaccard"])
def test_sparse_rows_may_be_wider_than_dense_ones(monkeypatch, metric):
    rows = sparse.random_array((30, 400), density=0.3, format="coo", rng=0)
    expected = hcluster(rows.toarray(), metric).merges
    monkeypatch.setattr(methods, "MAX_CELLS", 1000)
    assert branches(hcluster(rows, metric).merges) == pytest.approx(branches(expected))


def test_newick_quotes_labels_and_gives_steps_in_height():
    tree = hcluster([[0], [1], [5]], "euclidean", "single", labels=["it's (a):b", "a_b", "c"])
    assert tree.newick() in (
        "(('it''s (a):b':1,'a_b':1):3,c:4);",
        "(c:4,('a_b':1,'it''s (a):b':1):3);",
    )
    chain = hcluster(np.arange(3000.0)[:, None] ** 2, "euclidean", "single")
    assert len(re.findall(r"[(,]\d+:", chain.newick())) == 3000


def test_it_draws_itself_and_saves_pictures(frame, tmp_path):
    tree = hcluster(frame.rename(index={"row 0": "<b>&"}))
    assert "<b>&" in ElementTree.fromstring(tree._repr_svg_()).itertext()
    tree.save(tmp_path / "tree.PNG", k=2)
    tree.save(tmp_path / "map.svg", heatmap=True)
    assert Image.open(tmp_path / "tree.PNG").format == "PNG"
    assert "w59" in ElementTree.parse(tmp_path / "map.svg").getroot().itertext()


def test_mistakes_are_named(frame):
    for cause, attempt in {
        "column kind": lambda: hcluster(frame.assign(kind="fruit")),
        "row row 3 holds NaN": lambda: hcluster(frame.drop("row 3").reindex(frame.index)),
        "2 labels for 18 rows": lambda: hcluster(frame, labels="ab"),
        "needs counts": lambda: hcluster(frame / 7, weighting="tfidf"),
        "from 1 to 18": lambda: hcluster(frame).cut(k=0),
        "give one of them": lambda: hcluster(frame).cut(2, 0.5),
        r"end its name in \.png": lambda: hcluster(frame).save("tree.docx"),
    }.items():
        with pytest.raises(ValueError, match=cause):
            attempt()


def test_pandas_is_not_needed():
    code = (
        "import sys, pipeline; pipeline.hcluster([[1, 2, 4], [3, 1, 2]]).cut(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"pandas" not in loaded
