"""Where a feed's requests may go: once on the public internet, never back to a private network."""

import ipaddress
import socket
import threading
from concurrent.futures import Future

from pipeline.errors import FeedError

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# A VPN answers for public names with addresses from these, and carries the traffic on.
_VPN_RANGES = (ipaddress.ip_network("100.64.0.0/10"), ipaddress.ip_network("198.18.0.0/15"))
_SERVICES_IN_VPN_RANGES = ipaddress.ip_network("100.100.100.0/24")  # Cloud metadata and the like.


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


def spelled_out(host: str) -> list[str]:
    """The address that a host stands for with no look-up, if it is a number or `localhost`."""
    if host == "localhost" or host.endswith(".localhost"):
        return ["127.0.0.1"]
    try:
        return [host if ":" in host else socket.inet_ntoa(socket.inet_aton(host))]
    except (OSError, ValueError):
        return []


def is_public(address: str, host: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    if any(ip in network for network in _VPN_RANGES):
        return not spelled_out(host) and ip not in _SERVICES_IN_VPN_RANGES
    return ip.is_global and not ip.is_multicast


def only_public(found: list[str], host: str) -> list[str]:
    public = [address for address in found if is_public(address, host)]
    if found and not public:
        raise FeedError("it leads from a public address to a private one, which is refused")
    return public
