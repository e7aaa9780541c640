import os
import runpy
import shutil
import time
from datetime import timedelta
from pathlib import Path

import pytest
from huggingface_hub import constants, try_to_load_from_cache
from hypothesis import settings

from pipeline.text import hub
from tests.support.folder import ROOT, Folder
from tests.support.samples import LAST_DAY
from tests.support.server import Server

GUARD = Path(__file__).parent / "support/guard"
runpy.run_path(str(GUARD / "sitecustomize.py"))
os.environ["PYTHONPATH"] = os.pathsep.join([str(GUARD), str(ROOT)])
for name in [name for name in os.environ if name.lower().endswith(("_proxy", "_notify"))]:
    del os.environ[name]

# No test finds the encoder unless it asks for the fixture.
HUB_CACHE = os.environ.setdefault("REAL_HUB_CACHE", constants.HF_HUB_CACHE)
constants.HF_HUB_CACHE = os.environ["HF_HUB_CACHE"] = str(GUARD / "no-models")
constants.HF_HUB_OFFLINE, os.environ["HF_HUB_OFFLINE"] = True, "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


os.environ["TZ"] = "UTC"
time.tzset()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        if "browser" in test.fixturenames:
            test.add_marker("browser")
        if {"browser", "shared", "demo", "model"} & set(
            test.fixturenames
        ) or "end_to_end" in test.nodeid:
            test.add_marker("slow")


def require(present, reason):
    if not present:
        (pytest.fail if os.environ.get("REQUIRE_EVERY_TEST") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    require((folder / "data").is_dir(), "the real data in ../shared is absent")
    return folder


@pytest.fixture(scope="session")
def model():
    """The encoder's folder."""
    found = try_to_load_from_cache(hub.REPOSITORY, "tokenizer.json", HUB_CACHE, hub.REVISION)
    require(found, "the encoder is absent; run `python -m pipeline.text.hub`")
    return Path(found).parent


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    require(program, "Chromium is not installed")
    from playwright.sync_api import sync_playwright

    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=offline)


@pytest.fixture
def project(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The folder that the demo writes."""
    project = Folder(tmp_path_factory.mktemp("demo"))
    project.run("demo")
    return project.output / "demo"


@pytest.fixture
def serve():
    servers = []

    def start(**options):
        servers.append(Server(**options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def clock(monkeypatch, wait):
    """As `wait`, but from the day of the sample blogs' last posts."""
    real, offset = time.time, LAST_DAY.timestamp() + 60 - time.time()
    monkeypatch.setattr(time, "time", lambda: real() + offset)
    return wait


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""

    def move_on(**span):
        before = time.time
        monkeypatch.setattr(time, "time", lambda: before() + timedelta(**span).total_seconds())

    return move_on
