import re

from .steps import TEXT, card, expect, extract, interpret, press, rows, subject, visit


def test_a_result_has_an_address_that_another_window_opens(page, address):
    page.goto(address)
    page.get_by_label("Model").select_option("fine")
    interpret(page, "R&D budget", "A budget for R&D = 5% + #1.")
    expect(subject(page)).to_have_text("R&D budget")
    other = page.context.new_page()
    other.goto(page.url)
    expect(card(other)).to_contain_text("by the model “fine”")
    expect(other.get_by_label("Sentences")).to_have_value("A budget for R&D = 5% + #1.")


def test_back_and_reload_keep_what_was_asked_and_what_was_only_typed(page, address):
    box = page.get_by_role("textbox", name="Compound")
    page.goto(address)
    interpret(page, "car window")
    interpret(page, "leather jacket")
    box.fill("half typed")
    press(page, "hot dog")
    expect(subject(page)).to_have_text("hot dog")
    page.go_back()
    expect(box).to_have_value("half typed")
    box.fill("typed again")
    page.reload()
    expect(box).to_have_value("typed again")
    expect(subject(page)).to_have_text("leather jacket")
    page.go_back()
    expect(box).to_have_value("car window")
    expect(subject(page)).to_have_text("car window")


def test_the_chosen_compound_is_in_the_address(page, address):
    visit(page, address, text=TEXT)
    rows(page).last.click()
    expect(page).to_have_url(re.compile(f"chosen={TEXT.index('history')}$"))
    page.reload()
    expect(subject(page)).to_have_text("history book")


def test_a_text_too_long_for_a_link_survives_a_reload(page, address):
    text = TEXT + " …" * 3_100
    page.goto(address)
    extract(page, text)
    expect(page.get_by_text("too long for a link")).to_be_visible()
    page.reload()
    expect(rows(page)).to_have_count(3)
    assert page.url == f"{address}/#text"
    assert page.get_by_role("textbox", name="Text").input_value() == text


def test_with_the_box_empty_another_model_answers_the_same_question(page, address):
    visit(page, address, compound="car window")
    expect(card(page)).to_contain_text("by the model “default”")
    page.get_by_role("textbox", name="Compound").clear()
    page.get_by_label("Model", exact=True).select_option("fine")
    expect(card(page)).to_contain_text("by the model “fine”")
    expect(page.locator(".scores li")).to_have_count(37)
