"""The real service on loopback, and the Chromium that is on PATH."""

import shutil
import socket
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from nounsense.api.app import create_app
from nounsense.cli import main
from nounsense.settings import Settings

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREENS = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 320, "height": 640}}
PATIENCE_MS = 60_000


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


@pytest.fixture(scope="package")
def database(tmp_path_factory, driver):
    """Apart from the session's, since these tests write to the glossary."""
    return f"sqlite:///{tmp_path_factory.mktemp('page') / 'page.db'}"


@pytest.fixture(scope="package")
def address(tmp_path_factory, database):
    """A service that allows edits, and has a model `mine` with the labels stuff and TOPIC."""
    folder = tmp_path_factory.mktemp("models")
    kinds = {
        "stuff": ("steel wood glass iron silk", "knife box cup door"),
        "TOPIC": ("history war art law sport", "book film talk story"),
    }
    rows = [
        f"{modifier} {head},{label}"
        for label, (modifiers, heads) in kinds.items()
        for modifier in modifiers.split()
        for head in heads.split()
    ]
    (labelled := folder / "labelled.csv").write_text("\n".join(["compound,relation", *rows]))
    with pytest.raises(SystemExit, match=r"^0$"):
        main(["train", str(labelled), "--output", str(folder / "mine"), "--views", "lexical"])
    with served(database_url=database, model_dir=folder, edit=True) as address:
        yield address


@pytest.fixture(scope="package")
def locked(database):
    """A read-only service that needs a key, and the key."""
    key = "a-key-for-the-page-tests"
    with served(database_url=database, api_key=key) as address:
        yield address, key


@pytest.fixture
def service(address):
    """A client of the service that allows edits. The glossary is emptied afterwards."""
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
        yield http
        for entry in http.get("/glossary").json()["entries"]:
            http.delete(f"/glossary/{entry['compound']}").raise_for_status()


# Playwright runs an event loop in this thread, so it mustn't outlive the package.
@pytest.fixture(scope="package")
def driver():
    playwright = pytest.importorskip("playwright.sync_api")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="package")
def browser(driver):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    return driver.chromium.launch(executable_path=chromium, args=OFFLINE)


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

    with browser.new_context(viewport=SCREENS["desktop"]) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("request", on_request)
        page.on("console", on_console)
        yield page
    assert not faults


@pytest.fixture(params=SCREENS)
def screen(request, page):
    """Runs a test at both widths, and fails it if anything spills over the side."""
    page.set_viewport_size(SCREENS[request.param])
    yield request.param
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
