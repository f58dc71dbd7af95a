"""What a user does on the page."""

import csv
import io
from urllib.parse import urlencode

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

# The shipped models have labels for these compounds, so their meanings don't hang on a network.
TEXT = (
    "He had a leather jacket. She shut the car window. We read a history book. "
    "The car windows shook."
)
NAMES = ["leather jacket", "car window", "history book"]
MARKUP = "<img src=x onerror=\"throw Error('ran')\">"


def visit(page, address, **asked):
    page.goto(f"{address}/#{urlencode(asked)}")


def interpret(page, compound, sentences=""):
    page.get_by_label("Sentences").fill(sentences)
    page.get_by_role("textbox", name="Compound").fill(compound)
    with page.expect_response("**/classify") as answer:
        page.keyboard.press("Enter")
    return answer.value.json()


def extract(page, text):
    page.get_by_role("tab", name="Text").click()
    page.get_by_role("textbox", name="Text").fill(text)
    with page.expect_response("**/extract") as answer:
        page.keyboard.press("Control+Enter")
    return answer.value.json()["compounds"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def card(page):
    return page.locator("article:visible")


def subject(page):
    """The compound that the card is about."""
    return card(page).locator("strong").first


def rows(page):
    return page.locator(".results tbody button")


def download(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return saved.value.path().read_bytes()


def download_table(page, name="CSV"):
    return list(csv.DictReader(io.StringIO(download(page, name).decode("utf-8-sig"))))


def doubt(page, *compounds):
    """Make the model unclear about these compounds and no others, whatever it really thinks."""

    def set_flags(result):
        if result.get("source") == "model":
            unclear = f"{result['modifier']} {result['head']}" in compounds
            result["flags"] = ["unclear"] if unclear else []
            result["meaning"]["confidence"] = 0.41 if unclear else 0.97
        for part in result.get("parts", ()):
            set_flags(part)

    def answer(route):
        response = route.fetch(timeout=0)
        reply = response.json()
        for result in reply.get("compounds", [reply]):
            set_flags(result)
        route.fulfill(response=response, json=reply)

    page.route("**/classify", answer)
    page.route("**/extract", answer)
