"""Take addresses apart without letting their secrets out."""

import ipaddress
import re
from urllib.parse import urljoin, urlsplit, urlunsplit

DEFAULT_PORTS = {"http": 80, "https": 443}
MAX_LINK_LENGTH = 2000
_LOGIN = re.compile(r"^((?:[a-z]+:)*//)?[^/?#]*@", re.IGNORECASE)
_PLAIN_LINK = re.compile(r"https?://[a-z0-9.-]{1,200}(/[\w/%~+,=.-]{0,1000})")


def is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in DEFAULT_PORTS and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def without_login(address: str) -> str:
    return _LOGIN.sub(r"\1", address)


def is_local_or_numeric(host: str) -> bool:
    try:
        return host == "localhost" or bool(ipaddress.ip_address(host))
    except ValueError:
        return False


def has_ambiguous_login(entry: str) -> bool:
    """Whether an @ further on may end a password that holds a space, #, / or ?."""
    authority, rest = re.split(r"(?=[/?#\s]|$)", entry.partition("://")[2] or entry, maxsplit=1)
    if authority.endswith("]") or not re.search(r"@[^@\s]", rest):
        return False
    login, _, server = authority.rpartition("@")
    host, colon, port = server.rpartition(":") if ":" in server else (server, "", "")
    if colon and not port.isdecimal():
        return True
    if is_local_or_numeric(host.strip("[]")):
        return False
    if "." not in host:  # As likely a user name as a machine on the local network.
        return bool(colon or login or "://" in entry) and not re.match(r"/[^@\s]*\s+#", rest)
    # A profile, as in /@name, is not a login.
    return bool(colon or login) and bool(re.match(r"\S*[^/\s]@[\w-]+\.", rest))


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


def place(address: str) -> str:
    """What is left of an address when its spelling is set aside: scheme, `www.`, final slash."""
    parts = urlsplit(address)
    query = f"?{parts.query}" if parts.query else ""
    return server(address).removeprefix("www.") + parts.path.rstrip("/") + query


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


class LinkBase:
    """Resolves a feed's links, never to the feed's own address nor against it."""

    def __init__(self, site: str, feed_addresses: tuple[str, ...]) -> None:
        self._own = {place(address) for address in feed_addresses}
        self._own_paths = {urlsplit(address).path.rstrip("/") for address in feed_addresses}
        # Of the feed's address only the host is lent: its path can be a secret too.
        self._base = root = join(feed_addresses[-1], "/") if feed_addresses else ""
        self.site = self.resolve(site)
        self._base = self.site.partition("?")[0] or root

    def resolve(self, link: str) -> str:
        if (plain := _PLAIN_LINK.fullmatch(link)) and plain[1].rstrip("/") not in self._own_paths:
            return link  # As nearly all are, which saves taking it apart.
        address = join(self._base, link) if 0 < len(link) <= MAX_LINK_LENGTH else ""
        is_own = address and place(address) in self._own
        # A home page that was listed is no feed's address, and holds nothing to hide.
        return "" if is_own and urlsplit(address)[2:4] not in (("", ""), ("/", "")) else address

    def without_own_address(self, title: str) -> str:
        """Some feeds put their own address in a title. Leave only its host."""
        for own in self._own:
            host, slash, _ = own.partition("/")
            if slash and own in title:
                title = " ".join(host if own in word else word for word in title.split())
        return title
