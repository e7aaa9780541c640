"""One TLS context for all requests, since loading the authorities takes longer than a request."""

import os
import ssl
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from requests.utils import DEFAULT_CA_BUNDLE_PATH
from urllib3.util import create_urllib3_context

from pipeline.errors import UnreachableError

_LOADING = threading.Lock()


def authorities() -> str:
    """The file or folder of those that are trusted."""
    given = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    return given or DEFAULT_CA_BUNDLE_PATH


def shared_context() -> ssl.SSLContext:
    path = Path(authorities())
    try:
        with _LOADING:
            return _context(path, path.stat().st_mtime_ns)
    except OSError as error:
        cause = "it holds none" if isinstance(error, ssl.SSLError) else error.strerror
        raise UnreachableError(f"cannot read certificates from {path}: {cause}") from error


@lru_cache(maxsize=1)
def _context(path: Path, changed: int) -> ssl.SSLContext:
    context: Any = create_urllib3_context()
    context.load_verify_locations(**{"capath" if path.is_dir() else "cafile": path})
    context.set_alpn_protocols(["http/1.1"])
    # urllib3 would repeat both for each request, and OpenSSL may crash if a context in use changes.
    context.load_verify_locations = context.set_alpn_protocols = lambda *_, **__: None
    return context  # type: ignore[no-any-return]
