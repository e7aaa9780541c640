"""Words, stop words and the matrix."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.store.records import Post
from pipeline.text.corpus import read_corpus
from pipeline.text.matrix import VOCABULARY_SIZE, count_matrix
from pipeline.text.query import index_tokens
from pipeline.text.stopwords import stop_words_in, with_plurals
from pipeline.text.tokenize import split, split_post
from tests.support.samples import blogs, item, posts, rss


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L'università dell’arte", "università arte"),
        ("Straße STRASSE", "straße strasse"),
        ("cafe\u0301 soft\xadware", "café software"),
        ("See https://a.example/x?y=z or me@a.example now", "see or now"),
        ("NASA's Wi-Fi, C++ and 3D in 2024", "nasa wi-fi c++ and 3d in"),
        ("東京の天気", "東京 天気"),
        ("İSTANBUL İçin", "istanbul için"),
        (r"$\alpha + \mathbb{RR}$ in \emph{ice} at C:\temp\Logs", "in ice at temp logs"),
        ('[gallery ids="1"] [embed]Ice[/embed] [sic] [vc_row]', "ice sic"),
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


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("我們 這個 因為 沒有 但是 冰河", "冰河"),
        ("și totuși această pentru sunt ghețar", "ghețar"),
        ("그리고 하지만 있습니다 녹았다 빙하", "빙하"),
        ("el que de los trabajo para empleo", "trabajo empleo"),
        ("il che della città sono governo", "città governo"),
        ("não que uma sistema para trabalho", "sistema trabalho"),
        ("İÇİN AYRICA ve bir buzul", "buzul"),
    ],
)
def test_function_words_stop_and_subjects_stay(text, kept):
    words = dict.fromkeys(split(text).split(), 1)
    assert words.keys() - stop_words_in(words) == set(kept.split())


def test_a_users_stop_word_covers_its_plural_and_no_other_word():
    stopped = with_plurals(frozenset({"glacier", "city", "box", "rat"}))
    assert {"glaciers", "cities", "boxes", "rats"} <= stopped
    assert "rates" not in stopped


def test_users_add_stop_words_in_a_file(project):
    project.follow_files({"a.xml": rss("a", item("Glacier volcano harbour"))})
    project.write("stopwords.txt", "\ufeffGlacier, VOLCANO # too common\r\n".encode("utf-16-le"))
    project.run("fetch")
    assert project.show("a.xml")["words"] == {"harbour": 1}
    assert (project.output / "blogdata.txt").read_text() == "Source\tharbour\na\t1\n"


def counts(*blogs):
    table = count_matrix(read_corpus(blogs), [str(n) for n in range(len(blogs))])
    return [dict(zip(table.columns, row, strict=True)) for row in table.values.tolist()]


def test_boilerplate_does_not_count_and_plurals_fold():
    texts = ["glacier melts", "big glaciers", "glacier song", "stories", "story"]
    (row,) = counts(posts(*(f"{text} subscribe newsletter today" for text in texts)))
    assert (row["glacier"], row["story"], row.get("newsletter")) == (3, 2, None)


@pytest.mark.parametrize(
    "footer",
    [
        "The post {title} appeared first on Cold Weekly.",
        "► Tickets on sale: https://a.example/t ► Watch {title}",
        "https://a.example/ Tickets on sale https://a.example/t {title}",
    ],
)
def test_a_footer_does_not_count_though_it_runs_into_other_words(footer):
    titles = [f"{a} {b}" for a in ("glacier", "frost", "snow", "sleet") for b in "xyz"]
    titles = [title + title[:4] for title in titles]
    texts = [f"{t[::-1]} " + (footer.format(title=t) if "post" in footer or n % 4 == 0 else "")
             for n, t in enumerate(titles)]  # fmt: skip
    blog = [Post(n, "", "", 0, words=split_post(t, texts[n])) for n, t in enumerate(titles)]
    (row,) = counts(blog)
    assert "glacier" in row
    assert not {"post", "appeared", "tickets", "sale"} & row.keys()


def test_what_a_blogs_titles_keep_saying_counts_once():
    titles = [f"Glacier survey report {word}" for word in ("snow", "frost", "sleet", "hail")]
    (row,) = counts([Post(n, t, "", 0, words=split_post(t, "")) for n, t in enumerate(titles)])
    assert (row["glacier"], row["snow"]) == (1, 1)


def test_a_small_language_keeps_words_beside_a_large_one():
    large = posts(" ".join(f"w{n}" for n in range(VOCABULARY_SIZE + 100)))
    rows = counts(*[large] * 250, *[posts("eisberg gletscher")] * 2, *[posts("x1 x2")] * 800)
    assert rows[250]["eisberg"] == rows[251]["gletscher"] == 1


def test_blogs_with_one_title_get_distinct_labels(project):
    feeds = {name: feed.replace(f">{name[:-4]}<", ">Blog<") for name, feed in blogs(ice=3).items()}
    project.follow_files(feeds)
    assert project.open().fetch().read == 3
    assert project.open().count().counts.labels == [f"Blog (ice{n}.xml)" for n in range(3)]


CHUNKS = [
    "a",
    "ice",
    "Þórs",
    "мой",
    "Ελλάδα",
    "x" * 41,
    "end.",
    "so,",
    "(it)",
    "Wi-Fi",
    "3×4",
    "東京",
]


@given(st.lists(st.sampled_from(CHUNKS), max_size=12))
def test_the_kind_of_space_changes_no_token(chunks):
    """Only words with a plain space after them are passed in runs."""
    spaced, tabbed = " ".join(chunks), "\t".join(chunks)
    assert split_post("", spaced) == split_post("", tabbed)
    first, second = (re.findall(r"[^\s,]+", index_tokens(text)) for text in (spaced, tabbed))
    assert first == second
