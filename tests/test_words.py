"""Words, stop words and the matrix."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.analysis.corpus import read_corpus
from pipeline.analysis.matrix import SHARED_WORDS, count_matrix
from pipeline.analysis.stopwords import stop_words_in
from pipeline.analysis.words import split
from tests.samples import blogs, item, posts, rss


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L'università dell’arte", "università arte"),
        ("Straße STRASSE", "straße strasse"),
        ("cafe\u0301 soft\xadware", "café software"),
        ("See https://a.example/x?y=z or me@a.example now", "see or now"),
        ("NASA's Wi-Fi, C++ and 3D in 2024", "nasa wi-fi c++ and 3d in"),
        ("東京の天気", "東京 天気"),
    ],
)
def test_split(text, expected):
    assert split(text) == expected


@given(st.text())
def test_words_are_printable_and_in_one_form(text):
    for word in split(text).split():
        assert word == unicodedata.normalize("NFC", word).lower()
        assert not set(word) & set('<>"\t\x1b')


def test_each_blogs_own_language_decides_its_stop_words(project):
    german = "Der Hut ist nicht hier, und die Katze war auch nicht mit dem Hund im Garten."
    english = "The war will die down, and then the hat goes to the man who is in the garden."
    project.follow_files(
        {"de.xml": rss("de", item("", german)), "en.xml": rss("en", item("", english))}
    )
    project.run("fetch")
    assert project.show("de.xml")["words"].keys() == {"hut", "katze", "hund", "garten"}
    assert {"war", "die", "hat", "man"} <= project.show("en.xml")["words"].keys()


def test_greek_stop_words_match_with_their_accents():
    assert stop_words_in(dict.fromkeys(["είναι", "αυτό", "και", "παγετώνας"], 1)) == {
        "είναι",
        "αυτό",
        "και",
    }


def test_users_add_stop_words_in_a_file(project):
    project.follow_files({"a.xml": rss("a", item("Glacier volcano harbour"))})
    project.write("stopwords.txt", "\ufeffGlacier, VOLCANO # too common\r\n".encode("utf-16-le"))
    project.run("fetch")
    assert project.show("a.xml")["words"] == {"harbour": 1}
    assert (project.output / "blogdata.txt").read_text() == "Source\tharbour\na\t1\n"


def counts(*blogs):
    table = count_matrix(read_corpus(blogs), [str(n) for n in range(len(blogs))])
    return [dict(zip(table.columns, row, strict=True)) for row in table.values.tolist()]


def test_boilerplate_counts_once_and_plurals_fold():
    texts = ["glacier melts", "big glaciers", "glacier song", "stories", "story"]
    (row,) = counts(posts(*(f"{text} subscribe newsletter today" for text in texts)))
    assert (row["glacier"], row["story"], row["newsletter"]) == (3, 2, 1)


def test_a_small_language_keeps_words_beside_a_large_one():
    large = posts(" ".join(f"w{n}" for n in range(SHARED_WORDS + 100)))
    rows = counts(*[large] * 250, *[posts("eisberg gletscher")] * 2, *[posts("x1 x2")] * 800)
    assert rows[250]["eisberg"] == rows[251]["gletscher"] == 1


def test_blogs_with_one_title_get_distinct_labels(project):
    feeds = {name: feed.replace(f">{name[:-4]}<", ">Blog<") for name, feed in blogs(ice=3).items()}
    project.follow_files(feeds)
    project.run("run")
    assert project.result("blogs")["labels"] == [f"Blog (ice{n}.xml)" for n in range(3)]
