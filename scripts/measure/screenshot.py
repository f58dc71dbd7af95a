"""Save docs/page.png from the real service. Needs Playwright, and `chromium` on PATH."""

import argparse
import shutil
import socket
import sys
import tempfile
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import sync_playwright

from nounsense.api.app import create_app
from nounsense.settings import Settings

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "docs/page.png")
    parser.add_argument("--text", help="in place of the page's own example")
    parser.add_argument("--choose", help="the compound whose reading is shown")
    parser.add_argument("--height", type=int, default=980, help="of the window, in pixels")
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on PATH.")

    with (
        tempfile.TemporaryDirectory() as folder,  # an empty glossary, not the user's
        socket.create_server(("127.0.0.1", 0)) as listener,
        sync_playwright() as driver,
    ):
        app = create_app(Settings(database_url=f"sqlite:///{folder}/page.db", edit=True))
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
        serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(
            viewport={"width": 1200, "height": arguments.height}, device_scale_factor=1.25
        )
        page.set_default_timeout(120_000)
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}/#text")
        if arguments.text:
            page.get_by_role("textbox", name="Text").fill(arguments.text)
        page.get_by_role("button", name="Find" if arguments.text else "a short passage").click()
        page.locator(".passage button", has_text=arguments.choose).first.click()
        page.locator(".senses", has_text="…").wait_for(state="detached")
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=arguments.output)
        browser.close()
        server.should_exit = True
        serving.join()


if __name__ == "__main__":
    main()
