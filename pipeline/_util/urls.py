"""Tell when two links lead to one page."""

import re
from functools import lru_cache

_SCHEME_AND_HOST = re.compile(r"https?://(?:www\.)?([^/?#]*)", re.IGNORECASE)
_TRACKING = re.compile(
    r"(?:(?:utm|mc|at|ns|pk|mtm)_\w+|fbclid|gclid|dclid|msclkid|yclid|igshid"
    r"|ref|ref_src|cmp|cmpid|ocid|ncid|smid|phpsessid|jsessionid)=",
    re.IGNORECASE,
)


@lru_cache(maxsize=10_000)
def canonical_link(link: str) -> str:
    """The link less its scheme, `www.`, final slash and tracking parameters."""
    found = _SCHEME_AND_HOST.match(link)
    if not found:
        return link
    rest, mark, fragment = link[found.end() :].partition("#")
    path, _, query = rest.partition("?")
    query = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    # A fragment can be all that tells two posts on one page apart.
    anchor = "" if _TRACKING.match(fragment) else mark + fragment
    return found[1].lower() + path.rstrip("/") + (f"?{query}" if query else "") + anchor


def canonical_page(link: str) -> str:
    """The same for every link to one page, whichever part of it they point to."""
    return canonical_link(link).partition("#")[0]
