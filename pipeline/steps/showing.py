"""Print one feed's posts, words and nearest blogs."""

from collections import Counter
from pathlib import Path

from pipeline.analysis import stopwords
from pipeline.analysis.portraits import nearest_blogs
from pipeline.errors import PipelineError
from pipeline.feeds import addresses
from pipeline.feeds.sources import parse_line
from pipeline.steps.library import read_library
from pipeline.steps.workspace import ListedBlog, Workspace
from pipeline.text import counted, day_of, shorten, timestamp

_POSTS_PRINTED = 20
_WORDS_PRINTED = 30


def print_feed(workspace: Workspace) -> None:
    console, blog = workspace.console, _find(workspace)
    posts = workspace.store.posts(blog.source.key, until=workspace.until)
    uses = Counter(word for post in posts for word in post.words.split())
    stopped = stopwords.stop_words_in(uses) | workspace.unwanted
    words = {
        word: uses[word] for word in sorted(uses.keys() - stopped, key=lambda w: (-uses[w], w))
    }
    nearest = []
    if blog.feed.last_success:
        library = read_library(workspace)
        nearest = nearest_blogs(library.table, library.table.labels.index(blog.label))
    if workspace.settings.json:
        console.answer_json(
            {
                "posts": [
                    {"title": p.title, "link": p.link, "date": timestamp(p.date)} for p in posts
                ],
                "words": words,
                "nearest": [
                    {"blog": label, "distance": round(distance, 3), "words": shared}
                    for label, distance, shared in nearest
                ],
            }
        )
        return
    newest = (
        f", the newest {_POSTS_PRINTED} here and all with --json" if posts[_POSTS_PRINTED:] else ""
    )
    console.answer(f"{blog.label}: {counted(len(posts), 'post')}{newest}")
    for post in posts[:_POSTS_PRINTED]:
        console.answer(
            f"  {day_of(post.date)}  {shorten(post.headline, 100)}  {post.link}".rstrip()
        )
    if not blog.feed.last_success:
        console.answer(
            f"It has never been read: {blog.feed.error or 'run `python -m pipeline fetch`'}."
        )
    if words:
        commonest = ", ".join(f"{word} {words[word]}" for word in list(words)[:_WORDS_PRINTED])
        console.answer(f"\nCommonest words: {commonest}")
    if nearest:
        console.answer("\nNearest blogs, with their distance and the words that they share:")
    for label, distance, shared in nearest:
        console.answer(f"  {distance:.2f}  {shorten(label, 60)}: {', '.join(shared)}")


def _find(workspace: Workspace) -> ListedBlog:
    settings, blogs = workspace.settings, workspace.blogs()
    wanted = settings.source.strip()
    keys = [
        s.key for folder in (settings.feeds.parent, Path()) if (s := parse_line(wanted, folder))
    ]
    matches = (
        [blog for key in keys for blog in blogs if blog.source.key == key]
        or [blog for blog in blogs if blog.source.written == wanted]
        or [blog for blog in blogs if blog.label.lower() == wanted.lower()]
    )
    if not matches:
        raise PipelineError(
            f"{settings.feeds} does not list {addresses.without_login(wanted)}; "
            "`python -m pipeline status` shows what it lists"
        )
    return matches[0]
