import pytest

from .steps import TEXT, card, doubt, expect, press, rows, subject, visit

Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def audit(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    found = Axe().run(page, options={"runOnly": RULES, "resultTypes": ["violations"]})
    assert found.violations_count == 0, found.generate_report()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault_in_a_review(page, address, service, screen, scheme):
    service.put("/glossary/car window", json={"predicate": "part_of"})
    page.emulate_media(color_scheme=scheme)
    doubt(page, "leather jacket")
    visit(page, address, text=TEXT)
    expect(rows(page)).to_have_count(3)
    audit(page)


def test_axe_finds_no_fault_in_the_other_tabs(page, address, locked, service):
    doubt(page, "olive oil")
    visit(page, address, compound="olive oil bottle")
    press(page, "That's right")
    expect(card(page).locator(".chip").first).to_have_text("In your glossary")
    press(page, "Correct…")
    expect(page.get_by_label("Note")).to_be_visible()
    page.get_by_text("Scores of all").click()
    page.get_by_text("The same request").click()
    audit(page)
    page.get_by_role("tab", name="Glossary").click()
    expect(page.get_by_role("table")).to_be_visible()
    audit(page)
    visit(page, address, phrase="leather shoes for men")
    expect(page.locator("mark.head")).to_be_visible()
    audit(page)
    visit(page, locked[0], compound="car window")
    expect(page.get_by_role("alert")).to_be_visible()
    audit(page)


def test_the_keyboard_alone_reaches_each_compound(page, address):
    page.goto(address)
    for key in ("Tab", "Tab", "ArrowRight", "ArrowRight", "Tab", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(3)
    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".passage button").nth(1)).to_be_focused()
    expect(subject(page)).to_have_text("car window")
    rows(page).nth(1).press("ArrowDown")
    expect(subject(page)).to_have_text("history book")
