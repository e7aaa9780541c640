"""A real HTTP server on loopback, whose answers a test chooses."""

import select
import socket
import ssl
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import StreamRequestHandler, ThreadingTCPServer

OK = b"HTTP/1.1 200 OK\r\n"


def reply(body=b"", status=200, **headers):
    body = body.encode() if isinstance(body, str) else body

    def answer(request):
        request.send_response(status)
        for name, value in {"Content_Length": len(body), **headers}.items():
            request.send_header(name.replace("_", "-"), str(value))
        request.end_headers()
        request.wfile.write(b"" if request.command == "HEAD" else body)

    return answer


def redirect(location, status=302):
    return reply(status=status, Location=location)


def endless(start):
    def answer(request):
        request.wfile.write(start)
        while True:
            request.wfile.write(b"a" * 65536)

    return answer


def certified(issuer, name="127.0.0.1"):
    """A server's TLS context, with a certificate from a trustme authority."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    issuer.issue_cert(name).configure_cert(tls)
    return tls


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host="127.0.0.1", tls=None):
        super().__init__((host, 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.base = f"{'https' if tls else 'http'}://{host}:{self.server_port}"
        self.routes = {}
        self.requests = []
        self.stopping = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def server_bind(self):
        self.socket.bind(self.server_address)  # Without the base class's reverse lookup.
        self.server_address = self.socket.getsockname()
        self.server_port = self.server_address[1]

    def add(self, path, answer):
        """`answer` is a body, or a function of the request. Returns the address."""
        self.routes[path] = answer if callable(answer) else reply(answer)
        return self.base + path

    @property
    def paths(self):
        return [request.path for request in self.requests]

    def drip(self, start):
        def answer(request):
            request.wfile.write(start)
            while not self.stopping.wait(0.05):
                request.wfile.write(b"a")

        return answer

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        with suppress(OSError):  # The client may hang up.
            self.server.routes.get(self.path, reply(status=404))(self)

    do_HEAD = do_CONNECT = do_GET

    def do_POST(self):
        self.body = self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *arguments):
        pass


def advertise(address):
    return f'<html><link rel="alternate" type="application/atom+xml" href="{address}"></html>'


def tunnel(request):
    """A proxy's answer to CONNECT. It goes to loopback."""
    with socket.create_connection(("127.0.0.1", int(request.path.rpartition(":")[2]))) as origin:
        request.wfile.write(OK + b"\r\n")
        _relay(origin, request.connection)


def _relay(one, two):
    other = {one: two, two: one}
    with suppress(OSError):
        while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
            other[ready].sendall(data)


class SocksProxy(ThreadingTCPServer):
    """SOCKS 5. It notes where it was asked to go, and goes to loopback."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _SocksHandler)
        self.asked = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class _SocksHandler(StreamRequestHandler):
    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        is_name = self.rfile.read(4)[3] == 3
        host = self.rfile.read(self.rfile.read(1)[0] if is_name else 4)
        self.server.asked.append(host.decode() if is_name else socket.inet_ntoa(host))
        with socket.socket() as origin:
            origin.connect(("127.0.0.1", int.from_bytes(self.rfile.read(2))))
            self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            _relay(origin, self.connection)
