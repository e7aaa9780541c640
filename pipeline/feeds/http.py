"""Download one feed over HTTP, within one deadline and the rules for redirects."""

import http
import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import SplitResult, quote, unquote_to_bytes, urlsplit

import requests
import urllib3

from pipeline.errors import FeedError, GoneError, UnreachableError
from pipeline.feeds import addresses, body, destinations, network, tls
from pipeline.feeds.hosts import Hosts
from pipeline.feeds.network import Dial
from pipeline.feeds.proxies import PROXY_PORTS, Proxies
from pipeline.version import VERSION

MAX_REDIRECTS = 10
HEADERS = {
    "User-Agent": f"blog-pipeline/{VERSION} (personal feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, "
    "application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}
PROXIED_LOOKUP = 1.0  # Seconds. Behind a proxy, this machine may have no resolver that answers.
_PERMANENT = (301, 308)
_REDIRECTS = (*_PERMANENT, 302, 303, 307)
_SENDABLE = re.compile(r"[!-~\x80-\xff][\t -~\x80-\xff]*")


@dataclass(frozen=True)
class Download:
    content: body.Body | None  # None when the feed has not changed.
    content_type: str | None
    etag: str | None
    last_modified: str | None


@dataclass(frozen=True)
class _Redirect:
    location: str
    permanent: bool


class _Refusal(NamedTuple):
    """A 429, or a 503 with a time to come back."""

    error: FeedError
    retry_after: str


class Downloader:
    """The requests made for one feed. They share its deadline and its count of redirects."""

    def __init__(
        self, hosts: Hosts, proxies: Proxies, timeout: float, listed: str, been_public: bool
    ) -> None:
        self.listed = listed
        self.visited: list[str] = []
        self.lasting_address = ""  # Where permanent redirects alone have led.
        self.been_public = been_public
        self.check: Callable[[str], None] = lambda address: None  # Of each, before it is asked.
        self._hosts = hosts
        self._proxies = proxies
        self._timeout = timeout
        self._seconds_left = timeout
        self._connected = False
        self._last_proxied_host = ""

    def get(self, address: str, etag: str | None = None, modified: str | None = None) -> Download:
        validators = {"If-None-Match": etag, "If-Modified-Since": modified}
        conditions = {name: v for name, v in validators.items() if v and _SENDABLE.fullmatch(v)}
        address = self.lasting_address = addresses.without_login(address)
        while True:
            if not addresses.is_web_address(address):
                raise FeedError("it leads to an address that is not http or https")
            if len(self.visited) > MAX_REDIRECTS:
                raise FeedError(f"it passed the limit of {MAX_REDIRECTS} redirects")
            self.check(address)
            self.visited.append(address)
            answer = self._request_politely(address, conditions)
            if isinstance(answer, Download):
                return answer
            target = addresses.join(address, answer.location)
            if answer.permanent and self.lasting_address == address:
                self.lasting_address = target
            address = target

    @property
    def may_be_public(self) -> bool:
        """Behind a proxy there is no telling."""
        return self.been_public or bool(self._last_proxied_host)

    def get_advertised(self, address: str) -> Download:
        try:
            return self.get(address)
        except GoneError as error:  # The listed page is still there.
            raise FeedError(f"for the feed that it advertises, {error}") from error

    def _request_politely(self, address: str, conditions: dict[str, str]) -> Download | _Redirect:
        refusals = 0
        while True:
            with self._hosts.turn(address):  # Waiting for a turn is not the feed's time.
                answer = self._request(address, conditions)
                if not isinstance(answer, _Refusal):
                    self._hosts.answered(address)
                    return answer
                refusals += 1
                if not self._hosts.refused(address, answer.retry_after, refusals):
                    raise answer.error

    def _request(self, address: str, conditions: dict[str, str]) -> Download | _Redirect | _Refusal:
        try:
            request = requests.Request(
                "GET", address, HEADERS | conditions, auth=self._login(address)
            ).prepare()
        except (requests.RequestException, ValueError) as error:
            raise FeedError("its address is not valid") from error
        url = urlsplit(request.url or address)
        proxy = self._proxies.of(url.geturl())
        targets, dial = self._route(url, proxy)
        proxies = {url.scheme: proxy.geturl()} if proxy and "socks" not in proxy.scheme else {}
        trusted = tls.authorities()
        with closing(network.Connection(self._seconds_left, targets, dial)) as line:
            try:
                # An adapter used directly sends no cookies or .netrc and follows no redirect.
                with line.send(request, True, self._timeout, trusted, None, proxies) as response:
                    answer = self._read(response, address, bool(conditions))
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                raise self._explain(error, line, proxy is not None) from error
            except FeedError:
                if line.seconds_left > 0:
                    raise
            self._connected = True
            self._seconds_left = line.seconds_left
            if self._seconds_left <= 0:  # Hanging up looks like the end of a body.
                raise FeedError(self._too_slow())
            return answer

    def _route(self, url: SplitResult, proxy: SplitResult | None) -> tuple[list[str], Dial]:
        """The addresses that may be tried, and how to reach them."""
        host, port = url.hostname or "", url.port or addresses.DEFAULT_PORTS[url.scheme]
        if proxy is None:
            return self._allowed(host), network.direct(port)
        if proxy.scheme in ("socks4", "socks5"):
            return self._allowed(host), network.through_socks(proxy, port)
        is_socks = "socks" in proxy.scheme
        self._check_proxied(host, may_look_up=not is_socks)  # A look-up would give the name away.
        if is_socks:
            return [host], network.through_socks(proxy, port)
        found = self._resolve(proxy.hostname or "")
        return found, network.direct(proxy.port or PROXY_PORTS[proxy.scheme])

    def _resolve(self, host: str) -> list[str]:
        started = time.monotonic()
        found = destinations.resolve(host, self._seconds_left)
        self._seconds_left -= time.monotonic() - started
        return found

    def _allowed(self, host: str) -> list[str]:
        found = self._resolve(host)
        if not found:
            kind = FeedError if self._connected else UnreachableError
            raise kind("the host's name was not found")
        if self.been_public:
            return destinations.only_public(found, host)
        self.been_public = any(destinations.is_public(address, host) for address in found)
        return found

    def _check_proxied(self, host: str, may_look_up: bool) -> None:
        """The proxy chooses the address, so a name is looked up only when the host changes."""

        def known(name: str) -> list[str]:
            found = destinations.spelled_out(name)
            return found or (destinations.resolve(name, PROXIED_LOOKUP) if may_look_up else [])

        before, self._last_proxied_host = self._last_proxied_host, host
        if before not in ("", host) and not self.been_public:
            # A name that only the proxy can resolve counts as public.
            found = known(before)
            self.been_public = not found or any(destinations.is_public(a, before) for a in found)
        if before != host and self.been_public:
            destinations.only_public(known(host), host)

    def _login(self, address: str) -> tuple[bytes, bytes] | None:
        parts = urlsplit(self.listed)
        if parts.username is None or not addresses.may_receive_login(self.listed, address):
            return None
        return unquote_to_bytes(parts.username), unquote_to_bytes(parts.password or "")

    def _read(
        self, response: requests.Response, address: str, conditional: bool
    ) -> Download | _Redirect | _Refusal:
        status, headers = response.status_code, response.headers
        if status in _REDIRECTS and "Location" in headers:
            # Headers arrive as Latin-1; this sends the server's own bytes back to it.
            location = quote(headers["Location"].strip(), "%/:?#[]@!$&'()*+,;=~", "latin-1")
            return _Redirect(location, status in _PERMANENT)
        if status == 304 and conditional:
            content = None
        elif status in (200, 203):
            content = body.collect(response.raw.stream(body.CHUNK, decode_content=False))
        else:
            phrase = next((known.phrase for known in http.HTTPStatus if known == status), "")
            # What lies behind a temporary redirect says nothing of the feed itself.
            kind = GoneError if status == 410 and address == self.lasting_address else FeedError
            error = kind(f"the server answered HTTP {status} {phrase}".strip())
            error.status = status
            if status == 429 or (status == 503 and "Retry-After" in headers):
                return _Refusal(error, headers.get("Retry-After", ""))
            raise error
        return Download(
            content, headers.get("Content-Type"), headers.get("ETag"), headers.get("Last-Modified")
        )

    def _too_slow(self) -> str:
        return f"it timed out at the limit of {self._timeout:g} s (--timeout)"

    def _explain(self, error: Exception, line: network.Connection, proxied: bool) -> FeedError:
        """In our own words, because the libraries' messages quote the address."""
        timed_out = line.seconds_left <= 0.01 or isinstance(error, requests.Timeout)
        if not line.connected:
            kind = FeedError if self._connected else UnreachableError
            peer = "proxy" if proxied else "server"
            return kind(self._too_slow() if timed_out else f"could not connect to the {peer}")
        if timed_out:
            return FeedError(self._too_slow())
        if isinstance(error, requests.exceptions.SSLError):
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                return FeedError("the server's certificate could not be verified")
            return FeedError("a secure connection could not be set up")
        if isinstance(error, requests.exceptions.ProxyError):
            return UnreachableError("the proxy refused the connection")
        return FeedError("the answer was cut off or was not HTTP")
