"""Which proxy, if any, the user's settings name for an address."""

from contextlib import suppress
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies

from requests import utils

from pipeline.errors import UnreachableError

PROXY_PORTS = {"http": 80, "https": 443, "socks4": 1080, "socks4a": 1080, "socks5": 1080,
               "socks5h": 1080}  # fmt: skip


class Proxies:
    """The settings are read once for a run, since that costs as much as a request."""

    def __init__(self) -> None:
        self._given = getproxies()

    def of(self, url: str) -> SplitResult | None:
        given = utils.select_proxy(url, self._given)
        if not given or utils.should_bypass_proxies(url, no_proxy=None):
            return None
        with suppress(ValueError):
            proxy = urlsplit(given if "://" in given else f"http://{given}")
            if proxy.scheme in PROXY_PORTS and proxy.hostname and proxy.port != 0:
                return proxy
        raise UnreachableError("the proxy is not written as an http, https or socks address")
