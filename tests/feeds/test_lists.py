"""Feed lists as people type and export them."""

import re

import pytest

from pipeline.errors import PipelineError
from pipeline.feeds.lists import MAX_FEEDS, read_list
from tests.support.samples import CASES, blogs


def addresses(project, text):
    return [source.address for source in read_list(project.write("feeds.txt", text)).sources]


@pytest.mark.parametrize(
    "line",
    [
        "\ufeffhttps://a.example/feed\r\n\r\n",
        "  https://a.example/feed   # mine",
        'https://a.example/feed "~A blog" tech',
        "a.example/feed",
        "feed:https://a.example/feed",
        "https://a.example/feed\nHTTPS://A.example:443/feed\nhttps://a.example/feed#top",
        "My feeds\nhttps://a.example/feed,A blog",
    ],
)
def test_one_feed_however_it_is_typed(project, line):
    assert addresses(project, line) == ["https://a.example/feed"]


def test_commas_inside_an_address_stay(project):
    assert addresses(project, "https://a.example/0,1,2.xml?t=a,b") == [
        "https://a.example/0,1,2.xml?t=a,b"
    ]


def test_the_feed_scheme_means_http(project):
    assert addresses(project, "feed://a.example/rss") == ["http://a.example/rss"]


def test_a_line_that_is_no_feed_is_named_once_under_quiet(project):
    project.follow_files(blogs(ice=2))
    project.follow("exec:~/bin/script", "ice0.xml")
    assert "exec:~/bin/script" in project.run("fetch", "--quiet").err
    assert project.run("fetch", "--quiet").text == ""


def test_a_mistyped_file_name_is_not_a_host(project):
    project.follow_files(blogs(ice=2))
    project.follow("ice0.xml", "ice9.xml", "ice1.xlm")
    assert project.run("fetch").err.count("no such file") == 2


def test_opml_never_names_a_local_file(project):
    local = project.write("local.xml", "")
    urls = ["local.xml", local, local.as_uri(), "https://a.example/feed"]
    outlines = "".join(f'<outline type="rss" xmlUrl="{url}"/>' for url in urls)
    found = read_list(project.write("list.opml", f"<opml><body>{outlines}</body></opml>"))
    assert [source.address for source in found.sources] == ["https://a.example/feed"]
    assert len(found.skipped) == 3


def test_too_long_a_list_is_refused(project):
    with pytest.raises(PipelineError, match="limit of 10,000 feeds"):
        addresses(project, "\n".join(f"https://a.example/{n}" for n in range(MAX_FEEDS + 1)))


@pytest.mark.parametrize(
    "entry",
    [
        "https://me:2024#Secret@a.example/feed",
        "https://me:2024/Secret@a.example/feed",
        "https://me:Secret?x@a.example/feed",
        "https://j.doe:2024/Secret@a.example/feed",
        "https://me:p@ss/Secret@a.example/feed",
        "https://me:2024 Secret@a.example/feed",
        "https://me:2024 #Secret@a.example/feed",
        "me:2024#Secret@a.example/feed",
    ],
)
@pytest.mark.parametrize("wrapping", ["{}", '<opml><outline xmlUrl="{}"/></opml>'])
def test_an_ambiguous_login_is_refused_without_an_echo(project, entry, wrapping):
    with pytest.raises(PipelineError, match=r"a\.example/feed.*%23") as refusal:
        addresses(project, wrapping.format(entry))
    assert not re.search("Secret|2024|me:", str(refusal.value).partition("feeds.txt")[2])


@pytest.mark.parametrize(
    "address",
    [
        "https://a.example/feed/@me",
        "http://127.0.0.1:8080/@me.rss",
        "http://a.example:8080/@me.rss",
        "https://me:p%23w@a.example/@me.rss",
        "https://me@mail.example:pw@a.example/feed",
        "https://a.example/feed?user=me@mail.example",
    ],
)
def test_an_at_sign_is_not_always_a_login(project, address):
    assert addresses(project, f"{address}  # from me@mail.example") == [address]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("bare-ampersand", "https://ice.example/feed?format=rss&section=science"),
        ("html-in-description", "https://ice.example/feed"),
    ],
)
def test_ill_formed_opml(name, first):
    found = [(s.title, s.address) for s in read_list(CASES / f"files/{name}.opml").sources]
    assert found == [("Ice", first), ("Lava", "https://lava.example/feed")]


def test_opml_keeps_titles_and_folders_and_names_what_it_cannot_use(project):
    opml = """<opml><body><outline text="Cold &amp; wet">
        <outline text="Ice" xmlUrl="https://a.example/1" htmlUrl="https://a.example/"></outline>
        <outline text="Lost" type="rss"/><outline text="Snow" xmlUrl='https://a.example/2'/>
        </outline><!-- <outline xmlUrl="https://old.example/"/> -->
        <outline title="Lava" XMLURL="https://a.example/3"/></body></opml>"""
    found = read_list(project.write("list.opml", opml))
    assert [(source.title, source.folder, source.site) for source in found.sources] == [
        ("Ice", "Cold & wet", "https://a.example/"), ("Snow", "Cold & wet", ""), ("Lava", "", ""),
    ]  # fmt: skip
    assert ["'Lost'" in problem for problem in found.skipped] == [True]


def test_add_and_remove_leave_the_rest_of_the_list_alone(project):
    text = "# Cold\r\nhttps://a.example/ice  # mine\r\n\r\nhttps://b.example/lava"
    path = project.write("feeds.txt", text)
    printed = project.run("add", "http://a.example/ice/", "c.example/rss?token=s3cret99").out
    assert "already has" in printed
    assert "s3cret99" not in printed
    assert path.read_bytes().decode() == text + "\r\nc.example/rss?token=s3cret99\r\n"
    project.run("remove", "c.example", "https://b.example/lava")
    assert path.read_bytes().decode() == text.removesuffix("https://b.example/lava")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["add", "https://c.example/", "exec:x"], "not a feed's address"),
        (["add", "https://c.example/\nhttps://d.example/"], "not a feed's address"),
        (["add", "saved/lost.xml"], "no such file"),
        (["add", "https://c.example/", "--feeds", "list.opml"], "is OPML"),
        (["remove", "example"], "fits 2 blogs"),
        (["remove", "a.example", "lava"], "does not list lava"),
    ],
)
def test_a_refused_edit_changes_nothing(project, command, cause):
    path = project.write("feeds.txt", "https://a.example/\nhttps://b.example/\n")
    project.write("list.opml", '<opml><outline xmlUrl="https://a.example/"/></opml>')
    assert cause in project.run(*command, status=1).err
    assert path.read_text() == "https://a.example/\nhttps://b.example/\n"
