import json
import os
import shutil
import subprocess

import pytest

from .steps import card, expect, extract, visit

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="needs curl on PATH")


def run_command(page, folder, **variables):
    command = page.locator("#curl").text_content()
    environment = os.environ | {"no_proxy": "127.0.0.1"} | variables
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=environment, capture_output=True)
    return json.loads(done.stdout)


@pytest.mark.parametrize("repeats", [1, 60])
def test_the_command_gives_the_same_reply_and_runs_nothing(page, address, tmp_path, repeats):
    page.goto(address)
    text = "It's a leather jacket. '; touch a; ' $(touch b) `touch c` \\ \"!!\" é \u202e\nJSON\n"
    compounds = extract(page, text * repeats)
    assert run_command(page, tmp_path)["compounds"] == compounds != []
    assert not list(tmp_path.iterdir())


def test_the_command_names_the_key_but_does_not_show_it(page, locked, tmp_path):
    address, key = locked
    visit(page, address, compound="car window")
    page.get_by_label("API key").fill(key)
    page.keyboard.press("Enter")
    expect(card(page)).to_be_visible()
    assert key not in page.locator("#curl").text_content()
    assert run_command(page, tmp_path, NOUNSENSE_API_KEY=key)["head"] == "window"
