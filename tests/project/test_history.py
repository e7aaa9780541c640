"""A blog's posts and its place in the groups follow it, and nothing else rewrites them."""

import shutil

import pytest

from pipeline import Method
from pipeline.feeds.lists import read_list
from tests.support.folder import Folder
from tests.support.samples import blog_items, blogs, item, rss
from tests.support.server import advertise, redirect, reply

ITEMS = blog_items("mover", "ice")


def unchanged(folder):
    changes = folder.open().cluster().summary.changes
    return changes is not None and not (changes.moved or changes.added or changes.appeared)


@pytest.fixture
def others(project):
    project.follow_files(blogs(ice=2, fire=3))
    return list(blogs(ice=2, fire=3))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/moved", "/target"),
        ("/feed", "/feed/"),
        ("/feed?token=first-one", "/feed?token=second-one"),
        ("/f/k9Xq27vTz41LmB8w/rss", "/f/Zb3Yw81nRc56PdQ2/rss"),
    ],
)
def test_an_edited_address_keeps_its_posts_and_its_group(project, server, wait, others, old, new):
    server.add("/target", rss("Mover", *ITEMS))
    moved = redirect("/target", 301) if old == "/moved" else rss("Mover", *ITEMS)
    project.follow(*others, server.add(old, moved))
    project.open().fetch()
    project.open().cluster()
    wait(days=1)
    project.follow(
        *others, server.add(new, rss("Mover", item("aaice baice", guid="new"), ITEMS[0]))
    )
    assert len(project.open().show("Mover").posts) == 8
    assert project.open().fetch().new_posts == 1
    assert len(project.open().show("Mover").posts) == 9
    assert unchanged(project)


def test_http_to_https_is_the_same_feed(project, server):
    project.follow(address := server.add("/feed", rss("Mover", *ITEMS)))
    project.open().fetch()
    project.follow(address.replace("http:", "https:"))
    assert project.open().status()[0].posts == 8


def test_another_feed_with_another_token_starts_afresh(project, server):
    for name in ("ice", "fire"):
        project.follow(server.add(f"/feed?token={name}-token", rss(name, *blog_items(name, name))))
        assert project.open().fetch().new_posts == 8
    assert project.open().status()[0].posts == 8


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("fetched", [False, True])
def test_the_history_follows_a_folder(tmp_path, wait, carry, fetched):
    old, new = Folder(tmp_path / "old"), Folder(tmp_path / "deeper/new")
    old.follow_files(blogs(ice=3, fire=3))
    old.open().fetch()
    old.open().cluster()
    carry(old.folder, new.folder)
    wait(days=1)
    if fetched:
        new.write("ice0.xml", rss("ice0", item("aaice baice", guid="new")))
        assert new.open().fetch().new_posts == 1
    assert unchanged(new)
    assert len(new.open().show("ice0").posts) == 8 + fetched


def test_files_of_one_name_in_two_folders_are_two_blogs(project):
    for name in ("ice", "fire"):
        project.write(f"{name}/feed.xml", rss("Notes", *blog_items(name, name)))
        project.write(f"{name}/feeds.txt", "feed.xml")
        project.open(feeds=f"{name}/feeds.txt").fetch()
    assert project.open(feeds="fire/feeds.txt").status()[0].posts == 8


@pytest.mark.parametrize(
    "second", [redirect("/feed"), redirect("/feed", 301), advertise("/feed"), rss("Mover", *ITEMS)],
    ids=["302", "301", "home page", "mirror"],
)  # fmt: skip
def test_one_feed_under_two_addresses_counts_once(project, server, others, second):
    category = server.add("/category", rss("Mover", *ITEMS[:4]))
    project.follow(
        *others, server.add("/feed", rss("Mover", *ITEMS)), server.add("/b", second), category
    )
    (notice,) = project.open().fetch().notices
    assert "/b is the same feed as Mover" in notice
    labels = project.open().count().counts.labels
    assert [label for label in labels if "Mover" in label] == ["Mover", "Mover (2)"]


def test_a_mirror_still_counts_once_while_it_fails(project, server, others, wait):
    feeds = {"/feed": ITEMS, "/mirror": ITEMS, "/category": ITEMS[:4]}
    project.follow(*others, *(server.add(p, rss("Mover", *items)) for p, items in feeds.items()))
    project.open().fetch()
    wait(hours=24)
    server.add("/feed", rss("Mover", item("A thaw", "The ice has gone."), *ITEMS))
    for path in "/mirror", "/category":
        server.add(path, reply(status=500))
    (notice,) = project.open().fetch().notices
    assert "/mirror is the same feed as Mover" in notice
    labels = project.open().count().counts.labels
    assert [label for label in labels if "Mover" in label] == ["Mover", "Mover (2)"]


def test_when_one_of_two_addresses_goes_the_other_keeps_all_posts(project, server):
    first = server.add("/feed", rss("Mover", *ITEMS))
    project.follow(first)
    project.open().fetch()
    server.add("/feed", rss("Mover", *ITEMS[:2]))
    second = server.add("/home", advertise("/feed"))
    for listed in ([first, second], [second]):
        project.follow(*listed)
        project.open().fetch(force=True)
    assert project.open().status()[0].posts == 8


def test_an_experiment_leaves_the_history_alone(project, wait):
    project.follow_files(blogs(ice=3, fire=3))
    project.open().fetch()
    project.open().cluster()
    project.write(
        "trial.txt", " ".join(w for w in project.open().count().counts.columns if "comm" not in w)
    )
    trials = [
        project.open(stop_words="trial.txt", output="trial").cluster(),
        project.open().cluster(Method(groups=5)),
        project.open().cluster(as_of="2024-02-20"),
    ]
    assert all(trial.summary.experiment for trial in trials)
    wait(days=1)
    assert unchanged(project)


def test_stop_words_that_are_always_given_are_no_experiment(project, wait):
    project.follow_files(blogs(ice=3, fire=3))
    project.write("mine.txt", "aaice")
    project.open().fetch()
    project.open(stop_words="mine.txt").cluster()
    wait(days=1)
    assert project.open(stop_words="mine.txt").cluster().summary.changes


@pytest.mark.slow
def test_export_has_this_lists_groups_titles_and_sites(project, server):
    feeds = blogs(ice=3, fire=3, wind=1)
    sited = {
        name: feed.replace("<link></link>", f"<link>https://{name}/</link>")
        for name, feed in feeds.items()
    }
    outlines = [
        f'<outline text="My {name}" xmlUrl="{server.add(f"/{name}?a=1&b=2", feed)}"/>'
        for name, feed in sited.items()
    ]
    dead = f'<outline text="Dead" xmlUrl="{server.base}/dead"/>'
    project.write("all.opml", f"<opml>{''.join(outlines)}{dead}</opml>")
    project.write("some.opml", f"<opml>{''.join(outlines[2:4])}</opml>")
    assert "Left out Dead" in project.run("run", "--feeds", "all.opml").err
    project.run("cluster", "--feeds", "some.opml")
    project.run("export", "groups.opml", "--feeds", "all.opml")
    exported = {
        source.title: source for source in read_list(project.folder / "groups.opml").sources
    }
    assert len(exported) == 8
    assert exported["My ice0.xml"].site == "https://ice0.xml/"
    assert (
        exported["My ice0.xml"].folder
        == exported["My ice2.xml"].folder
        != exported["My fire0.xml"].folder
    )
    assert exported["My wind0.xml"].folder == exported["Dead"].folder == ""
    for target, cause in ("output/list.opml", "may be published"), ("all.opml", "feed list"):
        assert cause in project.run("export", target, "--feeds", "all.opml", status=1).err
