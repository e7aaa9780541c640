"""The product on real feeds, lists and tables, which are read in place from ../shared."""

import csv
import random
import runpy
import socket
from collections import Counter
from statistics import mean

import numpy as np
import pytest

from pipeline.feeds.lists import read_list
from pipeline.tables.read import read_table
from pipeline.text import stopwords
from tests.support.folder import Folder, branches, groups_of


def feed_files(shared, name):
    return [source.path for source in read_list(shared / "data" / name / "feeds.txt").sources]


def test_80_blogs_over_http_beside_a_dead_address(project, server, shared):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{closed.getsockname()[1]}/feed"
        files = feed_files(shared, "blogs-2008")
        project.follow(dead, *(server.add(f"/{path.name}", path.read_bytes()) for path in files))
        assert dead in project.run("run").err
    assert len(project.result("blogs")["labels"]) == 80
    debris = stopwords.english() | {
        "http",
        "www",
        "com",
        "href",
        "nbsp",
        "amp",
        "div",
        "img",
        "src",
    }
    assert not debris & set(project.result("words")["labels"])
    assert (project.output / "index.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("name", "purity", "agreement"),
    [
        ("blogs-2008", 0.93, 0.85),
        ("blogs-recent", 0.9, 0.7),
        ("english-french", 0.95, 0.7),
        ("forums", 0.72, 0.6),
    ],
)
def test_the_groups_match_the_labels(project, shared, model, name, purity, agreement):
    score = runpy.run_path(str(shared / "tools/score"))["score"]
    project.write("pipeline.toml", f'model = "{model}"')
    project.run("run", "--feeds", shared / "data" / name / "feeds.txt")
    found = score(project.output / "blogs.json", shared / "data" / name / "topics.tsv")
    assert found["purity"] >= purity
    assert found["ari_auto"] >= agreement


def test_a_list_that_is_mostly_one_subject_keeps_the_rest_apart(project, shared):
    folder = shared / "data/blogs-recent"
    rows = [line.split("\t") for line in (folder / "topics.tsv").read_text().splitlines()]
    large, small = ([folder / r[0] for r in rows if r[1] == t] for t in ("programming", "music"))
    project.follow(*map(str, large + small[:3]))
    project.open().fetch()
    groups = [set(group.members) for group in project.open().cluster().blog_tree.groups]
    (music,) = (group for group in groups if max(group) >= len(large))
    assert len(music) <= 4


def test_the_word_tree_holds_subjects_and_no_filler_in_either_language(project, shared):
    news = project.open(feeds=shared / "data/english-french/feeds.txt")
    news.fetch()
    words = set(news.cluster_words().word_tree.labels)
    assert {"planète", "mercato", "nasa", "nintendo"} <= words
    assert not {"faire", "ans", "année", "nouvelle", "petit", "juillet", "said", "week"} & words


def test_ordinary_blogs_have_stories(project, shared):
    project.run("run", "--feeds", shared / "data/blogs-2008/feeds.txt")
    stories = [story for story in project.result("topics")["topics"] if story["blogs"] >= 3]
    assert len(stories) >= 15
    assert any("activation" in story["headline"].lower() for story in stories[:5])


def test_ids_survive_a_shuffle_and_four_swapped_blogs(project, shared):
    rng, files = random.Random(0), feed_files(shared, "blogs-2008")
    ids = []
    for listed in (
        files,
        rng.sample(files, 76) + rng.sample(feed_files(shared, "blogs-recent"), 4),
    ):
        project.follow(*listed)
        project.run("run")
        ids.append(
            {
                blog: n
                for n, members in groups_of(project.result("blogs")).items()
                for blog in members
            }
        )
    assert mean(ids[0][blog] == ids[1][blog] for blog in ids[0].keys() & ids[1].keys()) >= 0.9


def test_wild_feeds_give_their_posts_and_words(project, shared):
    with (shared / "data/wild/expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    expected = {
        str(shared / "data/wild" / row[0]): dict(zip(rows[0], row, strict=True)) for row in rows[1:]
    }
    project.follow(*expected)
    project.run("run")
    assert len(project.result("blogs")["labels"]) == len(expected) == 64
    for source, row in expected.items():
        project.follow(source)
        shown = project.show(source)
        assert len(shown["posts"]) == int(row["posts"]), source
        assert row["word"] in shown["words"], source


@pytest.fixture(scope="module")
def news(tmp_path_factory, shared):
    project = Folder(tmp_path_factory.mktemp("news"))
    project.follow(*feed_files(shared, "news-2023"))
    return project


@pytest.mark.parametrize(
    ("day", "words"),
    [
        ("2023-02-10", {"earthquake", "quake", "turkey", "syria"}),
        ("2023-03-11", {"svb", "silicon", "bank"}),
        ("2023-03-15", {"svb", "silicon", "bank"}),
    ],
)
def test_the_weeks_great_story_is_one_topic_near_the_top(news, day, words):
    news.run("run", "--as-of", day)
    assert (
        sum(
            bool(words & set(" ".join(story["words"]).lower().split()))
            for story in news.result("topics")["topics"][:3]
        )
        == 1
    )


def test_real_exports(shared):
    expected = {"feedly": 87, "google-reader": 97, "inoreader": 1813, "netnewswire": 207,
                "newsboat": 35, "thunderbird": 12}  # fmt: skip
    folder = shared / "data/lists"
    assert {name: len(read_list(folder / f"{name}.opml").sources) for name in expected} == expected
    assert sum("exec:" in line for line in read_list(folder / "newsboat-urls").skipped) == 2


@pytest.mark.parametrize(("stem", "flags"), [("blogdata", []), ("blogdata-rotated", ["--rotate"])])
def test_the_textbooks_method_exactly(project, shared, stem, flags):
    tables = shared / "data/tables"
    project.run(
        "cluster",
        "--matrix",
        tables / "blogdata.txt",
        "--weighting",
        "none",
        "--linkage",
        "midpoint",
        *flags,
    )
    expected = np.loadtxt(tables / f"{stem}.merges.tsv", skiprows=1)
    assert branches(project.result(stem)["merges"]) == pytest.approx(branches(expected), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "linkage", "sizes"),
    [
        ("oldfaithful.csv", "average", [172, 100]),
        ("oldfaithful-header.csv", "single", [271, 1]),
        ("faithful.dat", "average", [172, 100]),
        ("finland.txt", "average", [11_607, 1140, 601, 119]),
    ],
)
def test_the_lecture_examples(project, shared, name, linkage, sizes):
    path = shared / "data/tables" / name
    project.run(
        "cluster",
        "--matrix",
        path,
        "--metric",
        "sqeuclidean",
        "--linkage",
        linkage,
        "--groups",
        len(sizes),
    )
    assert Counter(len(g["members"]) for g in project.result(path.stem)["groups"]) == Counter(sizes)


@pytest.mark.parametrize(
    ("name", "shape", "left_out"),
    [
        ("zebo.txt", (35, 500), 0),
        ("wild/preyta-no-header.txt", (99, 706), 0),
        ("wild/chimerast-japanese.txt", (260, 490), 1),
        ("wild/kyri33-zero-rows.txt", (72, 522), 2),
        ("wild/frank5433-commas.txt", (23, 1429), 0),
        ("wild/ryanallen82-narrow.txt", (85, 22), 1),
    ],
)
def test_tables_that_learners_saved(project, shared, name, shape, left_out):
    path = shared / "data/tables" / name
    assert read_table(path).table.values.shape == shape
    project.run("cluster", "--matrix", path)
    assert len(project.result(path.stem)["labels"]) == shape[0] - left_out
