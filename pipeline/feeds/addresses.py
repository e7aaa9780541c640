"""Take addresses apart without letting their secrets out."""

import re
from urllib.parse import parse_qsl, unquote_plus, urljoin, urlsplit, urlunsplit

DEFAULT_PORTS = {"http": 80, "https": 443}
MAX_LINK_LENGTH = 2000
_LOGIN = re.compile(r"^((?:[a-z]+:)*//)?[^/?#]*@", re.IGNORECASE)
_SECRET_NAME = re.compile("token|key|auth|secret|pass|sig", re.IGNORECASE)
_SECRET_LENGTH = 16


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in DEFAULT_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def without_login(address: str) -> str:
    return _LOGIN.sub(r"\1", address)


def hostname(address: str) -> str:
    return (urlsplit(address).hostname or "").rstrip(".")


def server(address: str) -> str:
    """The host, with its port only where that is not the usual one."""
    parts = urlsplit(address)
    host = hostname(address)
    host = f"[{host}]" if ":" in host else host
    return host if parts.port in (None, DEFAULT_PORTS[parts.scheme]) else f"{host}:{parts.port}"


def store_key(address: str) -> str:
    """One spelling for each feed. The user name can tell feeds apart; the password cannot."""
    parts = urlsplit(address)
    user = f"{parts.username}@" if parts.username and parts.password is not None else ""
    return urlunsplit((parts.scheme, user + server(address), parts.path, parts.query, ""))


def may_receive_login(listed: str, target: str) -> bool:
    downgraded = urlsplit(listed).scheme == "https" and urlsplit(target).scheme == "http"
    return server(listed) == server(target) and not downgraded


def join(base: str, link: str) -> str:
    """An absolute http(s) address with no login, or nothing."""
    try:
        joined = urljoin(base, link.strip())
    except ValueError:
        return ""
    return without_login(joined) if is_web_address(joined) else ""


class PublicLinks:
    """Turns a feed's links into ones that can be published beside its posts."""

    def __init__(self, site: str, feed_addresses: tuple[str, ...]) -> None:
        self._own = {self._place(address) for address in feed_addresses}
        self._secrets = {
            f"{name}={value}"
            for address in feed_addresses
            for name, value in parse_qsl(urlsplit(address).query)
            if _SECRET_NAME.search(name) or len(value) >= _SECRET_LENGTH
        }
        # Of the feed's address only the host is lent: its path can be a secret too.
        root = join(feed_addresses[-1], "/") if feed_addresses else ""
        self._base = root
        self._base = self.resolve(site).partition("?")[0] or root

    @staticmethod
    def _place(address: str) -> str:
        parts = urlsplit(address)
        return server(address) + parts.path.rstrip("/") + (f"?{parts.query}" if parts.query else "")

    def resolve(self, link: str) -> str:
        address = join(self._base, link) if 0 < len(link) <= MAX_LINK_LENGTH else ""
        if not address or self._place(address) in self._own:
            return ""
        if not self._secrets:
            return address
        parts = urlsplit(address)
        kept = [pair for pair in parts.query.split("&") if unquote_plus(pair) not in self._secrets]
        return urlunsplit(parts._replace(query="&".join(kept)))

    def scrub(self, title: str) -> str:
        """Some feeds put their own address in a title. Leave only its host."""
        for place in self._own:
            host, slash, _ = place.partition("/")
            if slash and place in title:
                title = " ".join(host if place in word else word for word in title.split())
        return title
