import re

from .steps import card, expect, interpret, press, subject, visit


def test_an_error_is_in_the_pages_words_and_the_next_answer_replaces_it(page, address):
    alert = page.get_by_role("alert")
    visit(page, address, compound="car window")
    for typed, sentences, message in [
        ("carpet", "", "Type two to six nouns"),
        ("?!", "", "The compound has no words"),
        ("cat dog bird fish cow pig hen goat", "", "the limit is 6. Try it on the Query tab"),
        ("car window", "A car.\n" + "door " * 500, "Sentence 2 has 2,499 characters"),
    ]:
        interpret(page, typed, sentences)
        expect(alert).to_contain_text(message)
        expect(alert).not_to_contain_text(re.compile("`|modifier|extract|contexts"))
        expect(card(page)).to_have_count(0)
    interpret(page, "car window")
    expect(alert).to_have_count(0)
    visit(page, address, compound="car window", model="gone")
    expect(alert).to_have_text("The service has no model of that name. Choose another above.")


def test_a_hung_request_shows_and_can_be_stopped_and_tried_again(page, address):
    held = []
    page.route("**/classify", lambda route: held.append(route), times=1)
    page.clock.install()
    visit(page, address, compound="car window")
    expect(page.get_by_text("Waiting for the service")).to_be_visible()
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("Still waiting")).to_be_visible()
    press(page, "Stop")
    page.context.set_offline(True)
    press(page, "Try again")
    expect(page.get_by_role("alert")).to_contain_text("didn't answer")
    page.context.set_offline(False)
    press(page, "Try again")
    expect(subject(page)).to_have_text("car window")
    assert len(held) == 1


def test_the_key_form_closes_only_when_the_service_accepts_the_key(page, locked, screen):
    address, key = locked
    field, hint = page.get_by_label("API key"), page.locator("#key-hint")
    visit(page, address, compound="car window")
    expect(page.get_by_role("alert")).to_have_text("This service needs a key. Enter it above.")
    expect(field).to_be_focused()
    field.fill("wrong")
    field.press("Enter")
    expect(hint).to_contain_text("refused")
    page.context.set_offline(True)
    field.fill(key)
    field.press("Enter")
    expect(hint).to_contain_text("couldn't be checked")
    expect(field).to_be_visible()
    page.context.set_offline(False)
    field.press("Enter")
    expect(subject(page)).to_have_text("car window")
    expect(field).to_be_hidden()
    expect(page.locator(".corrections")).to_have_count(0)
    assert key not in page.url + page.evaluate("JSON.stringify(history.state)")
