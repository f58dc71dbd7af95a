"""The real service on loopback, and the Chromium that is on PATH."""

import shutil
import socket
import threading
from contextlib import contextmanager

import pytest
import uvicorn

from nounsense.api.app import create_app
from nounsense.settings import Settings

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def served(**settings):
    config = uvicorn.Config(create_app(Settings(**settings)), log_config=None, ws="none")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def address():
    with served() as address:
        yield address


@pytest.fixture(scope="module")
def locked():
    """A service that needs a key, and the key."""
    key = "a-key-for-the-page-tests"
    with served(api_key=key) as address:
        yield address, key


# Playwright runs an event loop in this thread, so it mustn't outlive the module.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a blocked resource, or a request to another host."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(request.url)

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", on_request)
        page.on("console", on_console)
        yield page
    assert not faults
