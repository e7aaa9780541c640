"""Subjects are found across blogs, last from day to day, and reach the page and the digest."""

import csv
import json
import random
import runpy
import sqlite3
import stat
from contextlib import closing

import pandas as pd
import pytest

from tests.support.folder import ROOT
from tests.support.samples import item, prose, rss

pytestmark = pytest.mark.slow
DEMO = ROOT / "pipeline/demo/feeds.txt"


@pytest.fixture
def feeds():
    """Eight blogs that each write on three subjects."""
    found = {f"blog{n}": [] for n in range(8)}
    for blog in found:
        for day in range(2, 56, 2):
            write(found, blog, ("ice", "fire", "wind")[(day // 2 + len(found[blog]) // 9) % 3], day)
    return found


def write(feeds, blog, subject, days_ago):
    rng, link = random.Random(f"{blog}{len(feeds[blog])}"), f"https://{blog}.example/{subject}/"
    words = (prose(rng, subject, 6), prose(rng, subject, 60))
    feeds[blog].append(item(*words, days_ago, link=f"{link}{len(feeds[blog])}"))


def run(project, feeds):
    project.follow_files({f"{name}.xml": rss(name, *items) for name, items in feeds.items()})
    project.run("run", "--words", 10)
    return project.result("subjects")


def about(subject):
    return {post["link"].split("/")[3] for post in subject["posts"]}


def test_posts_go_by_their_subject_and_one_blogs_series_is_none(project, feeds, clock):
    for day in range(1, 40, 2):
        write(feeds, "blog0", "series", day)
    found = run(project, feeds)
    assert sorted(map(sorted, map(about, found["subjects"]))) == [["fire"], ["ice"], ["wind"]]
    assert (found["as_of"], found["weeks"][0], len(found["weeks"])) == (
        "2024-03-09",
        "2024-01-14",
        8,
    )
    for subject in found["subjects"]:
        assert (subject["blogs"], subject["trend"]) == (8, "steady")
        assert sum(subject["counts"]) == len(subject["posts"]) > 60


def test_ids_and_names_last_and_a_new_subject_is_announced(project, feeds, clock):
    def filed(found):
        return {p["id"]: (s["id"], s["name"]) for s in found["subjects"] for p in s["posts"]}

    before = filed(run(project, feeds))
    clock(days=1)
    write(feeds, "blog1", "ice", -0.9)
    for blog in [*feeds] * 2:
        write(feeds, blog, "rain", random.Random(len(feeds[blog])).uniform(0, 9))
    found = run(project, feeds)
    after = filed(found)
    assert all(after[post] == before[post] for post in after.keys() & before.keys())
    assert (about(found["subjects"][0]), found["subjects"][0]["trend"]) == ({"rain"}, "new")
    (ice,) = (subject for subject in found["subjects"] if about(subject) == {"ice"})
    assert (
        f"## {ice['name']}: 1 new post from 1 blog\n" in (project.output / "digest.md").read_text()
    )


def test_the_users_own_subject_comes_and_goes(project):
    project.open(feeds=DEMO).fetch()
    named = (
        project.open(feeds=DEMO, subjects={"Lights": "the aurora, solar storms"}).report().subjects
    )
    (lights,) = (subject for subject in named if subject.name == "Lights")
    assert sum("aurora" in post.title.lower() for post in lights.posts) >= 6
    assert not any("bread" in post.title.lower() for post in lights.posts)
    later = {s.name: s for s in project.open(feeds=DEMO).report().subjects}
    assert "Lights" not in later
    assert any("aurora" in post.title for post in later["Astronomy"].posts)


def test_posts_beyond_the_sample_are_filed_in_batches_and_stay(project, feeds, clock, monkeypatch):
    monkeypatch.setattr("pipeline.subjects.update.SAMPLED_POSTS", 120)
    monkeypatch.setattr("pipeline.subjects.update.BATCH", 50)
    project.write("pipeline.toml", 'model = "none"\n[subjects]\nComets = "comet"')
    # On this date it is not sampled, so the second day looks at none of its subject's posts.
    feeds["blog0"].append(item("A comet", "", 43, link="https://blog0.example/comet/1"))
    for day in range(2):
        clock(days=day)
        write(feeds, "blog1", "ice", 0.1 - day)
        sizes = {about(one).pop(): len(one["posts"]) for one in run(project, feeds)["subjects"]}
        assert sizes.pop("comet") == 1
        assert len(sizes) == 3 and min(sizes.values()) > 60


def test_a_dealt_set_is_found_again(project, shared, model):
    runpy.run_path(str(shared / "tools/mix"))["mix"](shared / "data/blogs-2008", project.folder, 3)
    project.write("pipeline.toml", f'model = "{model}"')
    project.run("run")
    score = runpy.run_path(str(shared / "tools/score-subjects"))["score"]
    found = score(project.output / "subjects.json", project.folder / "subjects.tsv")
    assert found["f1"] > 0.6
    assert (found["rise_found"], found["false_rises"]) == (True, 0)


def test_search_by_blog_and_date_with_snippets_and_subjects(project):
    opened = project.open(feeds=DEMO)
    opened.fetch()
    opened.report()
    limits = ["--blog", "dark sky", "--since", "2026-12-20", "--until", "2026-12-20"]
    (post,) = json.loads(project.run("search", "rays", "--feeds", DEMO, *limits, "--json").out)
    assert (post["title"], post["subject"]) == (
        "The aurora came back for a second night",
        "Astronomy",
    )
    assert "red rays" in post["snippet"]
    frame = pd.DataFrame(opened.posts(query="aurora", until="2026-12-19"))
    assert list(frame) == [
        "id",
        "blog",
        "group",
        "date",
        "title",
        "link",
        "subject",
        "story",
        "text",
    ]
    assert 0 < len(frame) < len(opened.search("aurora"))


@pytest.mark.parametrize("has_model", [True, False])
def test_similar_posts_need_not_share_a_word(project, request, has_model):
    opened = project.open(
        feeds=DEMO, model=request.getfixturevalue("model") if has_model else "none"
    )
    opened.fetch()
    opened.report()
    assert opened.search("feathered OR creatures") == []
    assert [post.subject for post in opened.similar("feathered creatures")[:2]] == ["Birds"] * 2
    comet = opened.search("halcyon")[0]
    near = opened.similar(comet.link)
    assert "comet" in near[0].title.lower()
    assert comet.id not in [post.id for post in near]
    assert opened.similar(comet.link) == near  # Now from the stored vectors.


def test_a_search_without_the_encoder_leaves_its_vectors(project, model):
    opened = project.open(feeds=DEMO, model=model)
    opened.fetch()
    opened.similar("birds")
    with closing(sqlite3.connect(opened.config.store)) as db:
        before = db.execute("SELECT * FROM vectors").fetchall()
        assert project.open(feeds=DEMO, model="none").similar("birds")
        assert db.execute("SELECT * FROM vectors").fetchall() == before


def test_trend_counts_posts_and_blogs_by_week(project):
    posts = [
        item("Owls", "", 0, guid="a"),
        item("An owl", "", 1, guid="b"),
        item("Owl", "", 7, guid="c"),
    ]
    project.follow_files({"a.xml": rss("A", *posts), "b.xml": rss("B", posts[0])})
    project.run("fetch")
    found = json.loads(project.run("trend", "owl", "=lark", "--json").out)
    owl, lark = found["series"]
    assert (found["weeks"][-2:], owl["posts"][-2:], owl["blogs"][-2:]) == (
        ["2024-02-26", "2024-03-04"],
        [1, 3],
        [1, 2],
    )
    assert (owl["first"]["title"], lark["first"], sum(lark["posts"])) == ("Owl", None, 0)
    files = project.published()
    assert b"owl,2024-03-04,3,2" in files["trend.csv"] and b"\n'=lark" in files["trend.csv"]
    assert files["trend.png"].startswith(b"\x89PNG") and b"owl: 4 posts" in files["trend.svg"]


def test_export_keeps_text_as_text_and_is_private(project):
    project.follow_files({"a.xml": rss("A", item("=1+1", 'Café, "au lait" ' + "long " * 9000, 1))})
    project.run("fetch")
    project.run("export", "posts.csv")
    path = project.folder / "posts.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["title"], row["text"][:15], row["date"]) == (
        "'=1+1",
        'Café, "au lait"',
        "2024-03-09T12:00:00Z",
    )
    assert len(row["text"]) < 32_767
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert "may be published" in project.run("export", "output/posts.csv", status=1).err
