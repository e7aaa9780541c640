"""One request's connection, which ends at a deadline and goes only where it is told."""

import http.client
import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, zip_longest
from typing import Any
from urllib.parse import SplitResult, unquote

from requests.adapters import HTTPAdapter

from pipeline.errors import PipelineError
from pipeline.feeds import tls

HEAD_START = 0.25  # Seconds that each address has before the next is tried too, as in RFC 8305.
_MOST_ADDRESSES = 16

Dial = Callable[[str, float], socket.socket]  # From an address and a timeout.


def direct(port: int) -> Dial:
    return lambda address, seconds: socket.create_connection((address, port), seconds)


def through_socks(proxy: SplitResult, port: int) -> Dial:
    import socks

    def dial(address: str, seconds: float) -> socket.socket:
        connection: socket.socket = socks.create_connection(
            (address, port),
            seconds,
            proxy_type=socks.SOCKS4 if proxy.scheme.startswith("socks4") else socks.SOCKS5,
            proxy_addr=proxy.hostname,
            proxy_port=proxy.port,
            proxy_username=unquote(proxy.username or "") or None,
            proxy_password=unquote(proxy.password or "") or None,
        )
        return connection

    return dial


class _FinalResponse(http.client.HTTPResponse):
    """http.client skips `100 Continue`, but takes `103 Early Hints` for the answer."""

    def begin(self) -> None:
        super().begin()
        while 101 < self.status < 200:
            self.headers = None  # type: ignore[assignment]
            super().begin()


class Connection(HTTPAdapter):
    """The timeout of requests is for each read, so a server that drips bytes never meets it."""

    def __init__(self, seconds: float, addresses: list[str], dial: Dial) -> None:
        super().__init__()
        self.connected = False
        self._is_hooked = False
        self._addresses = addresses
        self._dial = dial
        self._deadline = time.monotonic() + seconds
        self._handles: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._hang_up)
        self._timer.daemon = True
        self._timer.start()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        if host["scheme"] == "https":
            pool["ssl_context"] = tls.shared_context()
        return host, pool

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        base: Any = pool.ConnectionCls

        def connect(connection: Any) -> None:
            base.connect(connection)
            self._require_own_socket()

        # `_new_conn` is private to urllib3. Should it go, no request is sent unchecked.
        members = {"_new_conn": lambda _: self._open(), "connect": connect}
        pool.ConnectionCls = type(
            base.__name__, (base,), members | {"response_class": _FinalResponse}
        )
        self._is_hooked = True
        return pool

    def add_headers(self, request: Any, **kwargs: Any) -> None:
        """requests calls this last before it sends."""
        if not self._is_hooked:
            self._require_own_socket()

    def _require_own_socket(self) -> None:
        if not self.connected:
            raise PipelineError(
                "this version of requests or urllib3 goes round the check of addresses, so no "
                "feed is fetched; upgrade blog-pipeline"
            )

    def _open(self) -> socket.socket:
        connection = _first_to_answer(self._addresses, self._dial, self._deadline)
        self.connected = True
        connection.settimeout(max(self.seconds_left, 0.001))
        # TLS takes over the original.
        self._handles.append(socket.fromfd(connection.fileno(), connection.family, connection.type))
        if self.seconds_left <= 0:
            self._hang_up()
        return connection

    def _hang_up(self) -> None:
        for handle in self._handles:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._timer.cancel()
        self._hang_up()
        for handle in self._handles:
            handle.close()
        super().close()


def _first_to_answer(addresses: list[str], dial: Dial, deadline: float) -> socket.socket:
    """IPv6 and IPv4 take turns, so a network where one is dead costs a quarter of a second."""

    def seconds_left() -> float:
        return max(deadline - time.monotonic(), 0.001)

    if len(addresses) == 1:
        return dial(addresses[0], seconds_left())
    answers: queue.Queue[socket.socket | OSError] = queue.Queue()
    first = threading.Lock()

    def attempt(address: str) -> None:
        try:
            connection = dial(address, seconds_left())
        except OSError as error:
            answers.put(error)
        else:
            if first.acquire(blocking=False):
                answers.put(connection)
            else:
                connection.close()

    kinds = ([a for a in addresses if (":" in a) == is_ipv6] for is_ipv6 in (True, False))
    waiting = list(filter(None, chain(*zip_longest(*kinds))))[:_MOST_ADDRESSES]
    answer: socket.socket | OSError = socket.gaierror("the host was not found")
    unanswered = len(waiting)
    while unanswered:  # Each attempt ends by the deadline.
        if waiting:
            threading.Thread(target=attempt, args=[waiting.pop(0)], daemon=True).start()
        with suppress(queue.Empty):
            answer = answers.get(timeout=HEAD_START)
            if not isinstance(answer, OSError):
                return answer
            unanswered -= 1
    assert isinstance(answer, OSError)
    raise answer
