import re

import pytest

from .steps import card, doubt, expect, interpret, visit


def test_a_compound_leads_with_its_meaning(page, address, screen):
    page.goto(address)
    reply = interpret(page, "leather jackets", "The jacket is made of leather.")
    expect(card(page).locator("h2")).to_have_text(reply["paraphrase"])
    expect(card(page).locator("h2")).to_be_in_viewport()
    expect(card(page).locator(".triple")).to_have_text("jacket made of leather")
    expect(card(page)).to_contain_text("jacket has leather as material")
    expect(card(page)).to_contain_text("Read with 1 sentence")


def test_senses_are_in_words_and_only_where_they_are_given(page, address):
    def answer(route):
        senses = {"modifier": None, "head": "knife%1:06:00::", "head_confidence": 0.9}
        route.fulfill(json=route.fetch().json() | {"senses": senses})

    page.route("**/classify", answer)
    visit(page, address, compound="steel knife")
    expect(page.locator(".senses dd")).to_have_text(
        ["not clear which sense", "a kind of edge tool 90%"]
    )


def test_the_headline_and_each_part_show_their_own_doubt(page, address):
    doubt(page, "olive oil bottle")
    page.goto(address)
    interpret(page, "olive oil bottle")
    expect(card(page).locator("h2")).to_contain_text("perhaps")
    expect(card(page).locator(".chip").first).to_have_text("Unsure 41%")
    expect(page.locator(".parts .chip")).to_have_text("Likely 97%")
    doubt(page, "olive oil")
    interpret(page, "olive oil bottle")
    expect(page.locator(".parts .chip")).to_have_text("Unsure 41%")
    expect(page.locator(".parts .notes")).to_contain_text("only the best guess")
    expect(card(page).locator("h2")).not_to_contain_text("perhaps")


def test_a_part_keeps_its_flags_and_has_an_address(page, address):
    visit(page, address, compound="hot dog stand")
    expect(page.locator(".bracket .bracket")).to_have_text("hot dog")
    expect(page.locator(".parts li").first).to_contain_text(re.compile("set phrase.*literally"))
    page.get_by_role("link", name="hot dog").click()
    expect(card(page).locator("h2")).to_contain_text("a set phrase")
    expect(page.get_by_role("textbox", name="Compound")).to_have_value("hot dog")


def test_an_unused_sentence_is_named_with_its_reason(page, address):
    page.goto(address)
    interpret(page, "leather jacket", "The jacket is made of leather.\nThe jacket was new.")
    unused = page.locator(".notes li", has_text="Not used")
    expect(unused).to_have_text("Not used: The jacket was new. It doesn't mention “leather”.")


def test_every_label_has_its_own_plain_name_and_a_visible_definition(page, address, screen):
    page.goto(address)
    page.get_by_label("Model").select_option("fine")
    reply = interpret(page, "university hospital emergency department waiting room")
    page.get_by_text("Scores of all 37 relations").click()
    names = page.locator(".scores li > :first-child").all_text_contents()
    assert len(set(names)) == 37 and not set(names) & set(reply["scores"])
    expect(page.locator(".scores .hint:visible:not(:empty)")).to_have_count(37)
    shares = page.locator(".bar > span").evaluate_all(
        "bars => bars.map(bar => bar.offsetWidth / bar.parentNode.offsetWidth)"
    )
    assert shares == pytest.approx(list(reply["scores"].values()), abs=0.02)


def test_a_users_model_answers_in_its_own_labels(page, address):
    visit(page, address, compound="history book", model="mine", sentences="A book on history.")
    expect(card(page).locator("h2")).to_contain_text("book TOPIC")
    expect(page.locator(".scores li > :first-child")).to_have_text(["TOPIC", "stuff"])
    expect(page.locator(".notes")).to_contain_text("trained without sentences")
    expect(page.get_by_label("Model", exact=True)).to_have_value("mine")


def test_a_query_is_taken_apart(page, address, screen):
    page.goto(address)
    page.get_by_role("tab", name="Query").click()
    page.get_by_role("textbox", name="Query or title").fill("\U0001f45f leather shoes for men")
    with page.expect_response("**/parse") as answer:
        page.keyboard.press("Enter")
    reply = answer.value.json()
    expect(page.locator("mark.head")).to_have_text("shoes")
    expect(card(page).locator("h2")).to_have_text(reply["phrase"])
    expect(page.locator("mark:not(.head)")).to_have_text([it["text"] for it in reply["modifiers"]])
    expect(page.locator(".modifiers > li")).to_have_count(len(reply["modifiers"]))
