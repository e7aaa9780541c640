"""The commands from end to end, and what they say about bad input."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from pipeline.cli.arguments import ARGUMENTS, COMMANDS
from tests.support.folder import ROOT, Folder, groups_of
from tests.support.samples import blogs, item, rss


@pytest.fixture
def fetched(project):
    project.follow_files(blogs(ice=4, fire=3, wind=3))
    project.run("fetch")
    return project


def test_three_commands_give_two_trees(fetched):
    assert "Open output/blogs.png" in fetched.run("cluster").out
    assert "Open output/words.png" in fetched.run("cluster", "--rotate", "--words", 50).out
    assert sorted(map(len, groups_of(fetched.result("blogs")).values())) == [3, 3, 4]
    assert len(fetched.result("words")["labels"]) == 50


def test_the_matrix_is_the_interface(fetched):
    fetched.follow(*list(blogs(ice=4, fire=3)))
    fetched.run("cluster", "--weighting", "tfidf")
    fetched.run("cluster", "--matrix", "output/blogdata.txt")
    from_store, from_file = fetched.result("blogs"), fetched.result("blogdata")
    assert len(from_store["labels"]) == 7
    assert (from_store["labels"], from_store["merges"]) == (
        from_file["labels"],
        from_file["merges"],
    )
    assert groups_of(from_store) == groups_of(from_file)


def test_the_same_posts_give_the_same_bytes(fetched, monkeypatch):
    results = []
    fetched.run("cluster")
    for number in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", number)
        monkeypatch.setenv("OPENBLAS_NUM_THREADS", number)
        assert fetched.start("run").communicate()[1] == ""
        results.append(fetched.published())
    assert results[0] == results[1]


@pytest.mark.parametrize("count", [1, 2, 10])
def test_groups_gives_exactly_that_many(fetched, count):
    fetched.run("cluster", "--groups", count)
    assert len(fetched.result("blogs")["groups"]) == count


@pytest.mark.parametrize("sizes", [{"ice": 1, "fire": 1}, {"ice": 2}, {"ice": 2, "fire": 1}])
def test_two_or_three_blogs_are_enough(project, sizes):
    project.follow_files(blogs(**sizes))
    project.run("run")
    merges = project.result("blogs")["merges"]
    assert merges[0][:2] == [0, 1]
    assert merges[0][2] < 2


def test_a_blog_with_no_words_is_left_out_and_named(project):
    project.follow_files(blogs(ice=3) | {"mute.xml": rss("Mute", item("the", "and"))})
    assert "Left out Mute" in project.run("run").err
    assert [row["label"] for row in project.result("blogs")["left_out"]] == ["Mute"]


def test_feeds_with_no_posts_give_no_tree(project):
    project.follow_files({"a.xml": rss("A"), "b.xml": rss("B")})
    assert "no usable blog (A is left out: it has no words" in project.run("run").err
    assert "no usable blog" in project.run("cluster", status=1).err


def test_an_earlier_word_tree_does_not_pass_for_todays(fetched):
    fetched.run("run")
    alike = item("glacier glacier moraine", "glacier moraine crevasse", days_ago=1)
    fetched.follow_files({f"{name}.xml": rss(name, alike) for name in "ab"})
    assert "There is no word tree" in fetched.run("run").err
    fetched.run("render")
    assert not list(fetched.output.glob("words.*"))
    assert b'<section id="words"' not in fetched.published()["index.html"]


def test_render_needs_only_the_saved_trees(fetched):
    fetched.run("run")
    before = fetched.published()
    for path in [fetched.folder / "feeds.txt", *fetched.output.glob("[!d]*.[psh]*")]:
        if path.name != "week.html":
            path.unlink()
    fetched.run("render")
    assert fetched.published() == before
    fetched.run("render", "--format", "jpeg")
    assert Image.open(fetched.output / "blogs.jpeg").format == "JPEG"


def test_show_gives_posts_words_and_nearest_blogs(fetched):
    nearest = fetched.show("ice0.xml")["nearest"]
    assert {blog["blog"] for blog in nearest[:3]} == {"ice1", "ice2", "ice3"}
    assert any(word.endswith("ice") for word in nearest[0]["words"])
    assert "https://ice0.example/7" in fetched.run("show", "ice0.xml").out


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("finished"))
    project.follow_files(blogs(ice=3))
    project.run("run")
    for name, text in {
        "empty.txt": "# none\n",
        "dead.txt": "lost.xml",
        "one.txt": "ice0.xml",
    }.items():
        project.write(name, text)
    with closing(sqlite3.connect(project.folder / "other.db")) as db:
        db.execute("CREATE TABLE recipes (name)")
    return project


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run --feeds absent.txt", "absent.txt: No such file"),
        ("run --feeds empty.txt", "empty.txt lists no feeds"),
        ("run --feeds dead.txt", "every feed in dead.txt failed"),
        ("cluster --feeds one.txt", "only 1 usable blog"),
        ("cluster --rotate --feeds one.txt", "only 1 usable blog"),
        ("cluster --store new.sqlite", "fetch` first"),
        ("cluster --groups 4", "3 blogs cannot make 4 groups"),
        ("cluster --as-of 2001-01-01", "as of 2001-01-01"),
        ("run --output feeds.txt/out", "cannot write to the folder feeds.txt/out"),
        ("run --store feeds.txt", "feeds.txt is not a blog-pipeline store"),
        ("run --store other.db", "other.db is not a blog-pipeline store"),
        ("run --stop-words absent.txt", "absent.txt"),
        ("render --output nowhere", "nowhere has no saved tree"),
        ("show fire.xml", "does not list fire.xml"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(finished, command, cause):
    before = finished.published()
    last_line = finished.run(*command.split(), status=1).err.splitlines()[-1]
    assert last_line.startswith("error: ")
    assert cause in last_line
    assert finished.published() == before


@pytest.mark.parametrize(
    "command",
    ["", "cluster --groups 0", "cluster --linkage ward", "cluster --by post", "fetch --timeout nan",
     "run --as-of 03/04/2024", "run --as-of 2024-02-30", "cluster --matrix a --as-of 2024-01-01",
     "fetch --feeds a --feeds b"],
)  # fmt: skip
def test_a_wrong_call_exits_2(project, command):
    assert "usage:" in project.run(*command.split(), status=2).err


@pytest.mark.parametrize(
    "damage",
    [
        {"merges": [[0, 0, 1, 2]]},
        {"groups": []},
        {"format": 2},
        {"as_of": 7},
        {"heatmap": {"words": ["a"], "groups": [99], "shades": []}},
    ],
)
def test_a_damaged_tree_is_named(project, demo, damage):
    project.write(
        "output/blogs.json", json.dumps(json.loads((demo / "blogs.json").read_text()) | damage)
    )
    assert "output/blogs.json" in project.run("render", status=1).err


def test_the_demo_finds_its_subjects_and_its_story(demo):
    tree, topics = (json.loads((demo / name).read_text()) for name in ("blogs.json", "topics.json"))
    assert [len(group["members"]) for group in tree["groups"]] == [5] * 6
    told = {story["words"][0]: (story["state"], story["blogs"]) for story in topics["topics"]}
    assert (told["comet Halcyon"], told["aurora"][0]) == (("new", 5), "continuing")
    days = sorted(path.stem for path in (demo / "archive").iterdir())
    assert days == ["2026-12-20", "2026-12-21", "index"]
    assert [path.name for path in demo.parent.parent.iterdir()] == ["output"]


def test_help_loads_no_numeric_or_network_library():
    command = [sys.executable, "-X", "importtime", "-m", "pipeline", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "pipeline.cli" in imports
    assert not re.search("numpy|scipy|requests|feedparser|PIL", imports)


def test_the_manual_has_every_command_and_flag():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    assert set(re.findall(r"`(--[a-z-]+)", manual)) == {a for a in ARGUMENTS if a.startswith("--")}
    assert all(f"| `{command}" in manual for command in COMMANDS)
