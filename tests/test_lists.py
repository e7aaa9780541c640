"""Feed lists as people type and export them."""

import pytest

from pipeline.errors import PipelineError
from pipeline.feeds.sources import MAX_FEEDS, read_list
from tests.samples import blogs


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


def test_export_reads_back_as_the_same_feeds_in_folders(project, server):
    feeds = blogs(ice=3, fire=3).items()
    listed = [server.add(f"/{name}?a=1&b=2", feed) for name, feed in feeds] + [
        server.base + "/dead"
    ]
    project.follow(*listed)
    project.run("run")
    project.run("export", "groups.opml")
    exported = project.folder / "groups.opml"
    assert sorted(source.address for source in read_list(exported).sources) == sorted(listed)
    for group in project.result("blogs")["groups"]:
        assert f'<outline text="{group["name"]}"' in exported.read_text()
    assert "may be published" in project.run("export", "output/list.opml", status=1).err
    assert "feed list" in project.run("export", "feeds.txt", status=1).err
