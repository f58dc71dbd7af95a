"""Playwright needs a Firefox build of its own, so this speaks Marionette to an ordinary one."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import suppress

import pytest

from .steps import NAMES, TEXT

PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}


class Marionette:
    """Each message is JSON, after its length and a colon."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # the greeting
        self.send("NewSession", timeouts={"implicit": 120_000})

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert not error, error["message"]
        return result.get("value") if isinstance(result, dict) else result

    def find(self, path):
        """Wait for the element at an XPath, and give its id."""
        (found,) = self.send("FindElement", using="xpath", value=path).values()
        return found

    def press(self, name, within=""):
        self.send("ElementClick", id=self.find(f'{within}//button[.="{name}"]'))

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@pytest.fixture
def firefox(tmp_path, eventually):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs firefox-esr or firefox on PATH")
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(it)});" for name, it in PREFERENCES.items()
    )
    (tmp_path / "user.js").write_text("\n".join(lines))

    def port():
        assert process.poll() is None
        with suppress(FileNotFoundError, ValueError):
            return int((tmp_path / "MarionetteActivePort").read_text())

    command = [program, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            with (
                socket.create_connection(("127.0.0.1", eventually(port, 240)), 240) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Marionette(stream)
        finally:
            process.terminate()


def test_a_text_is_reviewed_in_firefox(firefox, address, service):
    firefox.send("Navigate", url=address)
    firefox.press("Text")
    firefox.send("ElementSendKeys", id=firefox.find("//*[@id='text']"), text=TEXT)
    firefox.press("Find compounds")
    firefox.press("history book", within="//tbody")
    paraphrase = service.post("/extract", json={"text": TEXT}).json()["compounds"][2]["paraphrase"]
    assert firefox.send("GetElementText", id=firefox.find("//article//h2")) == paraphrase
    firefox.press("That's right")
    firefox.find("//tr[contains(., 'history book') and contains(., 'In your glossary')]")
    firefox.send("Refresh")
    firefox.find("//article//strong[.='history book']")
    script = """return [
        document.getElementById("text").value,
        [...document.querySelectorAll("tbody button")].map((it) => it.textContent),
        document.querySelectorAll(".graph .link").length,
    ]"""
    assert firefox.send("ExecuteScript", script=script, args=[]) == [TEXT, NAMES, len(NAMES)]
