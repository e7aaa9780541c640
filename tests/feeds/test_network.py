"""Where requests go. A stand-in resolves the names, and every connection ends on loopback."""

import socket
import threading

import pytest
import urllib3
from requests.adapters import HTTPAdapter

from pipeline.errors import PipelineError
from pipeline.feeds import destinations
from pipeline.feeds.network import Connection
from tests.support.samples import GLACIER
from tests.support.server import SocksProxy, advertise, redirect, reply

DEAD_IPV6 = [f"2606:4700::{n}" for n in range(1, 9)]
NAMES = {
    "public.example": ["8.8.8.8"],
    "other.example": ["9.9.9.9"],
    "lan.example": ["10.0.0.7"],
    "vpn.example": ["100.64.0.9"],
    "tunnel.example": ["198.18.0.9"],
    "stray.example": ["fe80::1", "169.254.0.1", "9.9.9.9"],
    "dual.example": [*DEAD_IPV6, "9.9.9.9"],
}


class Network:
    def __init__(self):
        self.looked_up, self.dialled = [], []
        self.ended = threading.Event()

    def resolve(self, host, seconds):
        self.looked_up.append(host)
        if host.startswith("slow"):
            self.ended.wait(seconds)
        return NAMES.get(host) or destinations.spelled_out(host)

    def connect(self, to, seconds):
        self.dialled.append(to[0])
        if to[0] in DEAD_IPV6:
            self.ended.wait(seconds)
            raise TimeoutError
        line = socket.socket()
        line.connect(("127.0.0.1", to[1]))
        return line


@pytest.fixture
def network(monkeypatch):
    stand_in = Network()
    monkeypatch.setattr(destinations, "resolve", stand_in.resolve)
    monkeypatch.setattr(socket, "create_connection", stand_in.connect)
    yield stand_in
    stand_in.ended.set()


def errors(project, address, **settings):
    project.follow(address)
    return [failure.error for failure in project.open(**settings).fetch().failures]


@pytest.mark.parametrize("lead", [redirect, advertise])
@pytest.mark.parametrize(
    ("start", "end", "reached"),
    [
        ("public.example", "other.example", "9.9.9.9"),
        ("public.example", "vpn.example", "100.64.0.9"),
        ("tunnel.example", "tunnel.example", "198.18.0.9"),
        ("public.example", "stray.example", "9.9.9.9"),
        ("lan.example", "127.0.0.1", "127.0.0.1"),
        ("public.example", "lan.example", None),
        ("public.example", "127.0.0.1", None),
        ("public.example", "100.64.0.9", None),
        ("tunnel.example", "lan.example", None),
    ],
)
def test_a_public_address_cannot_lead_to_a_private_one(
    project, server, network, lead, start, end, reached
):
    server.add("/feed", GLACIER)
    server.add("/start", lead(f"http://{end}:{server.server_port}/feed"))
    found = errors(project, f"http://{start}:{server.server_port}/start")
    assert network.dialled[1:] == [reached] * bool(reached)
    assert ["private" in error for error in found] == [True] * (not reached)


@pytest.mark.parametrize(
    "address", ["::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "100.100.100.1", "fd00::1"]
)
def test_private_addresses_in_other_spellings(address):
    assert not destinations.is_public(address, "a.example")


def test_dead_ipv6_addresses_leave_time_for_ipv4(project, server, network):
    server.add("/feed", GLACIER)
    assert not errors(project, f"http://dual.example:{server.server_port}/feed", timeout=2)
    assert network.dialled[:2] == [DEAD_IPV6[0], "9.9.9.9"]


def test_early_hints_are_passed_over(project, server):
    def hinting(request):
        request.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" * 2)
        reply(GLACIER)(request)

    assert not errors(project, server.add("/feed", hinting))


def test_behind_a_proxy_a_slow_look_up_fails_no_feed(project, server, network, monkeypatch):
    monkeypatch.setenv("http_proxy", server.base)
    monkeypatch.setattr("pipeline.feeds.http.PROXIED_LOOKUP", 0.3)
    server.add("http://slow.example/a", redirect("http://slow2.example/b"))
    server.add("http://slow2.example/b", GLACIER)
    assert not errors(project, "http://slow.example/a", timeout=0.5)
    server.add("http://public.example/a", redirect("http://lan.example/b"))
    assert "private" in errors(project, "http://public.example/a")[0]


@pytest.mark.parametrize(
    ("scheme", "asked"), [("socks5h", "public.example"), ("socks5", "8.8.8.8")]
)
def test_socks_carries_the_request(project, server, network, monkeypatch, scheme, asked):
    server.add("/feed", GLACIER)
    server.add("/lan", redirect(f"http://127.0.0.1:{server.server_port}/feed"))
    base = f"http://public.example:{server.server_port}"
    with SocksProxy() as proxy:
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        assert not errors(project, f"{base}/feed")
        assert "private" in errors(project, f"{base}/lan")[0]
    assert (proxy.asked, network.dialled) == ([asked] * 2, [])
    assert ("public.example" in network.looked_up) == (scheme == "socks5")
    assert "proxy" in errors(project, f"{base}/other")[0]  # Never direct, when it is down.


@pytest.mark.parametrize("gone", ["urllib3's hook", "requests' hook"])
def test_no_request_is_sent_past_the_address_check(project, server, monkeypatch, gone):
    def connect_unchecked(line):
        line.sock = socket.create_connection((line.host, line.port))

    if gone == "urllib3's hook":
        monkeypatch.setattr(urllib3.connection.HTTPConnection, "connect", connect_unchecked)
    else:
        unhooked = HTTPAdapter.get_connection_with_tls_context
        monkeypatch.setattr(Connection, "get_connection_with_tls_context", unhooked)
    with pytest.raises(PipelineError, match="goes round the check"):
        errors(project, server.add("/feed", GLACIER))
    assert not server.requests
