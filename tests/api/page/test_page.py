import json
import os
import re
import shutil
import subprocess

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=\"throw Error('ran')\">"
needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="needs curl on PATH")


def interpret(page, compound, sentences=""):
    page.get_by_label("Sentences").fill(sentences)
    page.get_by_role("textbox", name="Compound").fill(compound)
    with page.expect_response("**/classify") as answer:
        page.keyboard.press("Enter")
    return answer.value.json()


def extract(page, text):
    page.get_by_role("tab", name="A text").click()
    page.get_by_role("textbox", name="Text").fill(text)
    with page.expect_response("**/extract") as answer:
        page.keyboard.press("Control+Enter")
    return answer.value.json()["compounds"]


def run_command(page, folder, **variables):
    command = page.locator("#curl").text_content()
    environment = os.environ | {"no_proxy": "127.0.0.1"} | variables
    done = subprocess.run(["sh", "-c", command], cwd=folder, env=environment, capture_output=True)
    return json.loads(done.stdout)


def test_a_compound_shows_the_services_answer(page, address):
    page.goto(address)
    reply = interpret(page, "steel knives", "The knife is made of steel.")
    expect(page.locator(".paraphrase")).to_have_text(reply["paraphrase"])
    expect(page.locator("#curl")).to_contain_text('"contexts":["The knife is made of steel."]')
    expect(page.locator(".scores li > :first-child")).to_have_text(list(reply["scores"]))
    shares = page.locator(".bar > span").evaluate_all(
        "bars => bars.map(bar => bar.offsetWidth / bar.parentNode.offsetWidth)"
    )
    assert shares == pytest.approx(list(reply["scores"].values()), abs=0.01)
    expect(page.locator(".senses dd").last).to_contain_text(re.compile(r"a kind of .*knife%1"))


def test_the_bracketing_follows_the_split_on_either_side(page, address):
    page.goto(address)
    for compound in ("olive oil bottle", "glass water bottle"):
        reply = interpret(page, compound)
        sides = [
            f"[{side}]" if " " in side else side for side in (reply["modifier"], reply["head"])
        ]
        expect(page.locator(".bracketing")).to_have_text(f"[{' '.join(sides)}]")
        expect(page.locator(".parts li")).to_have_count(1)


def test_an_error_replaces_the_result_and_the_next_answer_replaces_it(page, address):
    page.goto(address)
    interpret(page, "car door")
    reply = interpret(page, "carpet")
    expect(page.get_by_role("alert")).to_have_text(reply["detail"])
    expect(page.locator("article")).to_have_count(0)
    interpret(page, "car door")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("didn't answer")


def test_another_model_answers_as_soon_as_it_is_chosen(page, address):
    page.goto(address)
    interpret(page, "car door")
    page.get_by_label("Model").select_option("fine")
    expect(page.locator(".scores li")).to_have_count(37)
    expect(page.locator("#curl")).to_contain_text('"model":"fine"')


def test_highlights_count_code_points_and_markup_stays_text(page, address):
    text = f"\U0001f600\U0001f600 {MARKUP}\nHe had a steel knife. \U0001d11e She shut the car door."
    page.goto(address)
    compounds = extract(page, text)
    spans = [text[it["start"] : it["end"]] for it in compounds]
    assert {"steel knife", "car door"} <= set(spans)
    expect(page.locator(".passage button")).to_have_text(spans)
    assert page.locator(".passage").text_content() == text
    assert page.locator("main img").count() == 0


def test_the_keyboard_alone_reaches_a_highlighted_compound(page, address):
    page.goto(address)
    for key in ("Tab", "Tab", "ArrowRight", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text("He had a steel knife. She shut the car door.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".passage button")).to_have_count(2)
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".passage button").last).to_be_focused()
    expect(page.locator("article .hint").first).to_contain_text("car door")


@needs_curl
@pytest.mark.parametrize("repeats", [1, 60])
def test_the_curl_command_gives_the_same_reply_and_runs_nothing(page, address, tmp_path, repeats):
    page.goto(address)
    text = "It's a steel knife. '; touch a; ' $(touch b) `touch c` \\ \"!!\" é \u202e\nJSON\n"
    compounds = extract(page, text * repeats)
    assert run_command(page, tmp_path)["compounds"] == compounds != []
    assert not list(tmp_path.iterdir())


@needs_curl
def test_a_key_is_asked_for_and_sent_but_not_shown(page, locked, tmp_path):
    address, key = locked
    page.goto(address)
    assert interpret(page, "car door")["status"] == 401
    field = page.get_by_label("API key")
    expect(field).to_be_focused()
    field.fill("wrong")
    field.press("Enter")
    expect(page.locator("#key-hint")).to_contain_text("refused")
    field.fill(key)
    field.press("Enter")
    expect(page.locator(".paraphrase")).to_contain_text("door")
    assert key not in page.locator("#curl").text_content()
    assert run_command(page, tmp_path, NOUNSENSE_API_KEY=key)["head"] == "door"


def test_nothing_spills_over_on_a_small_phone(page, address):
    page.set_viewport_size({"width": 320, "height": 600})
    page.goto(address)
    page.get_by_label("Model").select_option("fine")
    interpret(page, "university hospital emergency department waiting room")
    expect(page.locator(".paraphrase")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_api_reference_runs_an_example_offline(page, address):
    page.goto(f"{address}/docs")
    page.locator('.opblock-summary-path[data-path="/classify"]').click()
    with page.expect_response("**/classify") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text(answer.value.json()["relation"])
