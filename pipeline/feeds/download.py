"""One feed's journey over HTTP, within one deadline and the rules for redirects."""

import http
import os
import re
from contextlib import closing
from dataclasses import dataclass
from urllib.parse import quote, unquote_to_bytes, urlsplit

import requests
import urllib3

from pipeline import __version__
from pipeline.errors import FeedError
from pipeline.feeds import addresses, body, network
from pipeline.feeds.hosts import Hosts

MAX_REDIRECTS = 10
HEADERS = {
    "User-Agent": f"blog-pipeline/{__version__} (personal feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, "
    "application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip",
    "Connection": "close",
}
_PERMANENT = (301, 308)
_REDIRECTS = (*_PERMANENT, 302, 303, 307)
_SENDABLE = re.compile(r"[!-~\x80-\xff][\t -~\x80-\xff]*")


class GoneError(FeedError):
    """The server says that the feed will not come back."""


class UnreachableError(FeedError):
    """No server was reached, so the fault may be with our own network."""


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


class Journey:
    """The requests made for one feed. They share its deadline and its count of redirects."""

    def __init__(self, listed: str, hosts: Hosts, timeout: float, been_public: bool) -> None:
        self.listed = listed
        self.visited: list[str] = []
        self.lasting_address = ""  # Where permanent redirects alone have led.
        self.been_public = been_public
        self._hosts = hosts
        self._timeout = timeout
        self._seconds_left = timeout
        self._connected = False

    def get(self, address: str, etag: str | None = None, modified: str | None = None) -> Download:
        validators = {"If-None-Match": etag, "If-Modified-Since": modified}
        conditions = {name: v for name, v in validators.items() if v and _SENDABLE.fullmatch(v)}
        address = self.lasting_address = addresses.without_login(address)
        while True:
            if not addresses.is_web_address(address):
                raise FeedError("it leads to an address that is not http or https")
            if len(self.visited) > MAX_REDIRECTS:
                raise FeedError(f"it passed the limit of {MAX_REDIRECTS} redirects")
            self.visited.append(address)
            with self._hosts.turn(address):  # Waiting for a turn is not the feed's time.
                answer = self._request(address, conditions)
            if isinstance(answer, Download):
                return answer
            target = addresses.join(address, answer.location)
            if answer.permanent and self.lasting_address == address:
                self.lasting_address = target
            address = target

    def _request(self, address: str, conditions: dict[str, str]) -> Download | _Redirect:
        try:
            request = requests.Request(
                "GET", address, HEADERS | conditions, auth=self._login(address)
            ).prepare()
        except (requests.RequestException, ValueError) as error:
            raise FeedError("its address is not valid") from error
        url = request.url or address
        proxies = requests.utils.get_environ_proxies(url)
        proxied = bool(requests.utils.select_proxy(url, proxies))
        with closing(network.Line(self._seconds_left)) as line:
            found = network.resolve(urlsplit(url).hostname or "", line.seconds_left)
            self._check_destination(found, proxied)
            line.addresses = None if proxied else found
            trusted = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
            try:
                # An adapter used directly sends no cookies or .netrc and follows no redirect.
                with line.send(
                    request, True, self._timeout, trusted or True, None, proxies
                ) as response:
                    answer = self._read(response, address, bool(conditions))
            except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
                raise self._explain(error, line, proxied) from error
            except FeedError:
                if line.seconds_left > 0:
                    raise
            self._connected = True
            self._seconds_left = line.seconds_left
            if self._seconds_left <= 0:  # Hanging up looks like the end of a body.
                raise FeedError(self._too_slow())
            return answer

    def _login(self, address: str) -> tuple[bytes, bytes] | None:
        parts = urlsplit(self.listed)
        if parts.username is None or not addresses.may_receive_login(self.listed, address):
            return None
        return unquote_to_bytes(parts.username), unquote_to_bytes(parts.password or "")

    def _check_destination(self, found: list[str], proxied: bool) -> None:
        if not found and not proxied:
            kind = FeedError if self._connected else UnreachableError
            raise kind("the host's name was not found")
        public = [network.is_public(address) for address in found]
        if self.been_public and not all(public):
            raise FeedError("it leads from a public address to a private one, which is refused")
        # A name that only the proxy can resolve counts as public.
        self.been_public = self.been_public or all(public)

    def _read(
        self, response: requests.Response, address: str, conditional: bool
    ) -> Download | _Redirect:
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
            if status in (429, 503):
                self._hosts.pause(address, headers.get("Retry-After", ""))
            phrase = next((known.phrase for known in http.HTTPStatus if known == status), "")
            kind = GoneError if status == 410 else FeedError
            raise kind(f"the server answered HTTP {status} {phrase}".strip())
        return Download(
            content, headers.get("Content-Type"), headers.get("ETag"), headers.get("Last-Modified")
        )

    def _too_slow(self) -> str:
        return f"it timed out at the limit of {self._timeout:g} s (--timeout)"

    def _explain(self, error: Exception, line: network.Line, proxied: bool) -> FeedError:
        """In our own words, because the libraries' messages quote the address."""
        timed_out = line.seconds_left <= 0.01 or isinstance(error, requests.Timeout)
        if isinstance(error, requests.exceptions.InvalidSchema):
            return UnreachableError("the proxy is of a kind that is not supported")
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
