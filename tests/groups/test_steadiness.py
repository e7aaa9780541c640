"""Groups follow subjects, hold still, and obey the user."""

import csv
import random
from pathlib import Path

import pytest

from tests.support.folder import branches, groups_of
from tests.support.samples import blog_items, blogs, item, prose, rss

PLATFORMS = Path(__file__).with_name("platforms")
pytestmark = pytest.mark.slow


def cluster(project, *flags):
    """Each blog's group. Every group must be a branch of the tree."""
    project.run("fetch", *flags)
    project.run("cluster", *flags)
    tree = project.result("blogs")
    several = {frozenset(g["members"]) for g in tree["groups"] if g["members"][1:]}
    assert several <= branches(tree["merges"]).keys()
    return {tree["labels"][m]: (g["id"], g["name"]) for g in tree["groups"] for m in g["members"]}


@pytest.mark.parametrize("platform", sorted(path.name for path in PLATFORMS.iterdir()))
def test_a_platforms_furniture_makes_no_group(project, platform):
    cluster(project, "--feeds", PLATFORMS / platform / "feeds.txt")
    with (PLATFORMS / platform / "topics.tsv").open() as file:
        topic_of = {row["source"]: row["topic"] for row in csv.DictReader(file, delimiter="\t")}
    tree = project.result("blogs")
    topics = [{topic_of[tree["sources"][m]] for m in g["members"]} for g in tree["groups"]]
    assert list(map(len, topics)) == [1, 1, 1]


def mornings(project, clock, subjects, posts_a_day):
    """ice0 writes on each subject for a day. Yields the groups after each."""
    feeds, rng = blogs(ice=4, fire=4, wind=4), random.Random(0)
    items = blog_items("ice0", "ice", posts=80, every=1)
    for day, subject in enumerate([None, *subjects]):
        for n in range(posts_a_day if subject else 0):
            link = f"https://ice0.example/{day}/{n}"
            items.append(item(prose(rng, subject, 4), prose(rng, subject), -day, link=link))
        project.follow_files(feeds | {"ice0.xml": rss("ice0", *items)})
        yield cluster(project)
        clock(days=1)


def test_two_loud_days_move_and_rename_nothing(project, clock):
    first, *later = mornings(project, clock, ["fire", "fire", "ice", "ice"], posts_a_day=30)
    assert all(groups == first for groups in later)


def test_a_blog_that_changes_its_subject_moves_within_two_weeks(project, clock):
    days = list(mornings(project, clock, ["fire"] * 14, posts_a_day=1))
    assert days[2]["ice0"] == days[0]["ice1"]
    assert days[-1]["ice0"] == days[0]["fire1"]


def test_a_new_blog_is_placed_on_its_first_day(project, clock):
    project.follow_files(blogs(ice=4, fire=4))
    before = cluster(project)
    clock(days=1)
    project.follow_files(blogs(ice=4, fire=5))
    assert cluster(project) == before | {"fire4": before["fire0"]}


def test_the_users_group_has_its_name_and_holds_its_blogs(project):
    project.follow_files(blogs(ice=4, fire=4, wind=4))
    project.write(
        "pipeline.toml", '[groups]\n"Cold things" = ["ICE0", "ice1.xml", "fire0", "gone"]'
    )
    assert "gone" in project.run("run").err
    groups = cluster(project)
    cold = {label for label, (_, name) in groups.items() if name == "Cold things"}
    assert cold == {"ice0", "ice1", "ice2", "ice3", "fire0"}


def test_folders_name_groups_and_strays_are_listed(project, server):
    outlines = "".join(
        f'<outline text="{"Cold" if name < "fire1" or "ice" in name else "Hot"}">'
        f'<outline xmlUrl="{server.add("/" + name, feed)}"/></outline>'
        for name, feed in blogs(ice=4, fire=4).items()
    )
    project.write("list.opml", f"<opml><body>{outlines}</body></opml>")
    groups = cluster(project, "--feeds", "list.opml")
    assert (groups["ice0"][1], groups["fire0"][1]) == ("Cold", "Hot")
    assert project.result("index")["refiled"] == [{"blog": "fire0", "old": "Cold", "new": "Hot"}]


def test_around_draws_a_words_neighbours_or_offers_spellings(project):
    project.follow_files(blogs(ice=4, fire=4, wind=4))
    project.run("fetch")
    for table in ([], ["--matrix", "output/blogdata.txt"]):
        project.run("cluster", "--rotate", "--around", "CAICE", *table)
        words = set().union(*groups_of(project.result("around-caice")).values())
        assert len(words) == 40
        assert "caice" in words
        assert sum(word.endswith("ice") for word in words) > 30
        assert (project.output / "around-caice.png").exists()
        refusal = project.run("cluster", "--rotate", "--around", "caicee", *table, status=1)
        assert "nearest spellings are caice" in refusal.err
