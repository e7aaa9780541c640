"""The sentence encoder: its download, from a hub on loopback, and its stored vectors."""

import hashlib
import sqlite3
from contextlib import closing

import pytest

from pipeline import PipelineError
from pipeline.blogs import vectors
from pipeline.text import hub
from pipeline.text.encoder import Encoder
from tests.support.folder import ROOT
from tests.support.samples import item, rss
from tests.support.server import reply

pytestmark = pytest.mark.slow
DEMO = ROOT / "pipeline/demo/feeds.txt"


@pytest.fixture
def run(project, server, monkeypatch):
    """In a process of its own, since the hub's client reads its settings once."""
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_ENDPOINT", server.base)
    monkeypatch.setenv("HF_HUB_CACHE", str(project.folder / "cache"))
    project.open(feeds=DEMO).fetch()

    def cluster():
        process = project.start("cluster", "--feeds", DEMO)
        errors = process.communicate(timeout=60)[1]
        assert process.returncode == 0, errors
        return errors

    return cluster


def offer(server, answer_for):
    for name in hub.FILES:
        server.add(f"/{hub.REPOSITORY}/resolve/{hub.REVISION}/{name}", answer_for(name))


def as_the_hub(content):
    return reply(content, ETag=hashlib.sha256(content).hexdigest(), X_Repo_Commit=hub.REVISION)


def stored(project):
    with closing(sqlite3.connect(project.folder / "data/posts.sqlite")) as db:
        return db.execute("SELECT count(*) FROM vectors").fetchone()[0]


def test_it_is_done_without_until_it_appears_and_then_downloaded_once(project, server, run, model):
    assert "without the sentence encoder" in run()
    assert (run(), stored(project)) == ("", 0)
    offer(server, lambda name: as_the_hub(b"not a model"))
    assert "wrong hash" in run()
    offer(server, lambda name: as_the_hub((model / name).read_bytes()))
    assert run() == ""
    asked = len(server.requests)
    run()
    assert stored(project) > 100
    assert len(server.requests) == asked


def test_a_hub_that_hangs_is_given_up(server, run):
    offer(server, lambda name: lambda request: server.stopping.wait(100))
    assert "could not be downloaded" in run()


def test_the_demo_asks_no_hub(project, server, run):
    assert project.start("demo", "--quiet").communicate() == ("", "")
    assert not server.requests


def test_a_post_is_encoded_once_until_it_is_edited(project, model, monkeypatch):
    encoded, encode = [], Encoder.encode

    def counting(self, texts):
        if len(encoded) == 40 and not project.output.exists():
            project.output.mkdir()
            raise KeyboardInterrupt
        encoded.extend(texts)
        return encode(self, texts)

    monkeypatch.setattr(Encoder, "encode", counting)
    monkeypatch.setattr(vectors, "_BATCH", 20)
    project.follow(*sorted(DEMO.parent.glob("*.xml")), "own.xml")
    project.write("own.xml", rss("Own", item("The harbour wall", "It is made of stone.", guid="1")))
    opened = project.open(model=model)
    opened.fetch()
    with pytest.raises(KeyboardInterrupt):
        opened.cluster()
    assert stored(project) == 40
    opened.cluster()
    assert len(encoded) == stored(project) + 200  # With the subjects' glosses.
    encoded.clear()
    project.write(
        "own.xml", rss("Own", item("The harbour wall", "It is made of stone blocks.", guid="1"))
    )
    opened.fetch()
    opened.cluster()
    assert len(encoded) == 1
    assert "blocks" in encoded[0]


def test_a_language_that_it_does_not_know_is_grouped_as_without_it(project, model):
    subjects = ("футбол матч гол тренер", "ракета орбита спутник космос", "суп рецепт лук соль")
    feeds = {}
    for n in range(9):
        words = subjects[n % 3].split()
        titles = (f"Это не {a}, а {b} и {words[n % 4]}" for a in words for b in words)
        feeds[f"{n}.xml"] = rss(f"blog{n}", *map(item, titles))
    project.follow_files(feeds)
    project.open().fetch()
    trees = [project.open(model=m).cluster(as_of="2100-01-01").blog_tree for m in (model, "none")]
    assert trees[0] == trees[1]
    assert sorted(group.members for group in trees[0].groups) == [(0, 3, 6), (1, 4, 7), (2, 5, 8)]


@pytest.mark.parametrize("has_model", [True, False])
def test_groups_are_named_by_subject(project, request, has_model):
    opened = project.open(
        feeds=DEMO, model=request.getfixturevalue("model") if has_model else "none"
    )
    opened.fetch()
    groups = opened.cluster().blog_tree.groups
    assert {"Astronomy", "Baking", "Birds", "Gardening"} <= {group.name for group in groups}
    assert all(group.phrases for group in groups)


def test_a_folder_without_a_model_is_named(project):
    opened = project.open(feeds=DEMO, model="empty")
    opened.fetch()
    with pytest.raises(PipelineError, match=r"empty must hold onnx/model_quantized\.onnx"):
        opened.cluster()
