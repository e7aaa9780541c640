"""Refuse every address but loopback. On PYTHONPATH, this guards child processes too."""

import ipaddress
import sys


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def refuse_others(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not is_loopback(host):
        raise RuntimeError(f"tests may contact only loopback, not {host}")


sys.addaudithook(refuse_others)
