import pytest

from tests.support.samples import PASSWORD, blog_items, blogs, item, rss


@pytest.fixture
def hook(server):
    server.add(f"/hook/{PASSWORD}", "")
    return f"json://me:{PASSWORD}@127.0.0.1:{server.server_port}/hook/{PASSWORD}"


@pytest.fixture
def post(project, clock):
    """Adds a post to a blog, and runs."""
    items = blog_items("ice0", "ice")

    def post_and_run(title=None, *flags, status=0):
        if title:
            items.append(item(title, link=f"https://ice0.example/p({len(items)})"))
        project.follow_files(blogs(ice=3, fire=3) | {"ice0.xml": rss("ice0", *items)})
        return project.run("run", "--words", 10, *flags, status=status)

    return post_and_run
