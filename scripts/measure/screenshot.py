"""Save docs/page.png from the real service. Needs Playwright, and `chromium` on PATH."""

import argparse
import shutil
import socket
import sys
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import sync_playwright

from nounsense.api.app import create_app

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
COMPOUND = "olive oil bottle"
SENTENCE = "She poured the olive oil back into the bottle."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "docs/page.png")
    parser.add_argument("--port", type=int, default=8000, help="shown in the curl command")
    parser.add_argument("--compound", default=COMPOUND)
    parser.add_argument("--sentence", default=SENTENCE)
    arguments = parser.parse_args()
    chromium = shutil.which("chromium") or sys.exit("Install Chromium, and put it on PATH.")

    server = uvicorn.Server(uvicorn.Config(create_app(), log_config=None, ws="none"))
    with (
        socket.create_server(("127.0.0.1", arguments.port)) as listener,
        sync_playwright() as driver,
    ):
        serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
        serving.start()
        browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1080, "height": 800}, device_scale_factor=1.5)
        page.goto(f"http://127.0.0.1:{listener.getsockname()[1]}")
        page.get_by_role("textbox", name="Compound").fill(arguments.compound)
        page.get_by_label("Sentences").fill(arguments.sentence)
        page.get_by_role("button", name="Interpret").click()
        page.get_by_text("a kind of").first.wait_for()
        page.screenshot(path=arguments.output, full_page=True)
        browser.close()
        server.should_exit = True
        serving.join()


if __name__ == "__main__":
    main()
