"""Connections that end at a deadline and go only to addresses that were checked."""

import ipaddress
import socket
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool
from urllib3.connection import HTTPConnection

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


def resolve(host: str, seconds: float) -> list[str]:
    """The system's resolver cannot be interrupted, so it runs in a thread that can be left."""
    answer: Future[list[str]] = Future()

    def look_up() -> None:
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            answer.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except (OSError, ValueError):
            answer.set_result([])

    threading.Thread(target=look_up, daemon=True).start()
    try:
        return answer.result(max(seconds, 0))
    except TimeoutError:
        return []


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not ip.is_multicast


class Line(HTTPAdapter):
    """Carries one request, and hangs up at the deadline.

    The timeout of requests is for each read, so a server that drips bytes would never meet it.
    """

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.connected = False
        self.addresses: list[str] | None = None  # The host's, once checked; None for a proxy.
        self._deadline = time.monotonic() + seconds
        self._handles: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._hang_up)
        self._timer.daemon = True
        self._timer.start()

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool = super().get_connection_with_tls_context(*args, **kwargs)
        assert isinstance(pool, HTTPConnectionPool)

        def open_socket(connection: HTTPConnection) -> socket.socket:
            return self._connect(connection.host, connection.port)

        base: Any = pool.ConnectionCls
        pool.ConnectionCls = type(base.__name__, (base,), {"_new_conn": open_socket})
        return pool

    def _connect(self, host: str, port: int) -> socket.socket:
        addresses = self.addresses or resolve(host, self.seconds_left)
        failure: OSError = socket.gaierror("the host was not found")
        for tried, address in enumerate(addresses):
            # A dead address must leave time for the next, as where IPv6 is broken.
            share = self.seconds_left / min(len(addresses) - tried, 3)
            try:
                connection = socket.create_connection((address, port), max(share, 0.001))
            except OSError as error:
                failure = error
                continue
            self.connected = True
            connection.settimeout(max(self.seconds_left, 0.001))
            self._handles.append(connection.dup())  # TLS takes over the original.
            if self.seconds_left <= 0:
                self._hang_up()
            return connection
        raise failure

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
