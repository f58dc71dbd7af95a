from .steps import (
    MARKUP,
    NAMES,
    TEXT,
    card,
    doubt,
    download_table,
    expect,
    press,
    rows,
    subject,
    visit,
)


def entries(service):
    return {it.pop("compound"): it for it in service.get("/glossary").json()["entries"]}


def test_a_row_is_corrected_and_the_correction_undone(page, address, service, screen):
    visit(page, address, text=TEXT)
    rows(page).nth(1).click()
    press(page, "Correct…")
    page.get_by_label("Meaning", exact=True).select_option("meant_for")
    expect(page.get_by_role("form", name="Correction")).to_contain_text("window is for car")
    page.get_by_label("In other words").fill(MARKUP)
    press(page, "Save")
    expect(card(page).locator("h2")).to_have_text(MARKUP)
    expect(page.locator(".passage .corrected")).to_have_text(["car window", "car windows"])
    expect(page.get_by_role("button", name="Correct…")).to_be_focused()
    assert entries(service)["car window"]["predicate"] == "meant_for"
    press(page, "Undo")
    expect(page.locator(".passage .corrected")).to_have_count(0)
    assert not entries(service)


def test_confirming_an_unsure_row_brings_up_the_next(page, address, service):
    doubt(page, "leather jacket", "history book")
    visit(page, address, text=TEXT)
    page.get_by_label("Confidence to show").select_option("unsure")
    press(page, "That's right")
    expect(subject(page)).to_have_text("history book")
    expect(page.get_by_role("button", name="That's right")).to_be_focused()
    page.keyboard.press("Enter")
    expect(rows(page)).to_have_count(0)
    saved = {compound: entry["predicate"] for compound, entry in entries(service).items()}
    assert saved == {"leather jacket": "made_of", "history book": "about"}


def test_a_correction_keeps_the_rest_of_an_entry_in_another_spelling(page, address, service):
    service.put("/glossary/Leather-Jackets", json={"predicate": "resembles", "note": "Checked."})
    service.put("/glossary/history book", json={"relation": "TOPIC", "note": "Kept."})
    visit(page, address, compound="leather jacket")
    press(page, "Correct…")
    expect(page.get_by_label("Note")).to_have_value("Checked.")
    visit(page, address, compound="history books")
    expect(subject(page)).to_have_text("history books")
    press(page, "That's right")
    expect(card(page).locator(".chip").first).to_have_text("In your glossary")
    entry = entries(service)["history book"]
    assert (entry["predicate"], entry["relation"], entry["note"]) == ("about", "TOPIC", "Kept.")


def test_a_users_model_is_corrected_in_its_own_labels(page, address, service):
    visit(page, address, compound="history book", model="mine")
    press(page, "Correct…")
    page.get_by_label("Relation", exact=True).select_option("stuff")
    press(page, "Save")
    expect(card(page).locator("h2")).to_have_text("book stuff history")
    assert entries(service)["history book"]["predicate"] is None


def test_an_ignored_compound_leaves_the_text_until_its_entry_is_removed(page, address, service):
    service.put("/glossary/baby oil", json={"predicate": "meant_for", "note": "@SUM(1)"})
    visit(page, address, text=TEXT)
    press(page, "Not a term")
    expect(rows(page)).to_have_text(NAMES[1:])
    page.get_by_role("tab", name="Glossary").click()
    expect(page.get_by_role("row", name="leather jacket")).to_contain_text("not a term")
    saved = [
        (it["compound"], it["note"], it["ignore"]) for it in download_table(page, "Download CSV")
    ]
    assert saved == [("baby oil", "'@SUM(1)", ""), ("leather jacket", "", "true")]
    press(page, "Remove leather jacket")
    expect(page.get_by_role("heading", name="1 entry")).to_be_visible()
    page.get_by_role("tab", name="Text").click()
    expect(rows(page)).to_have_text(NAMES)


def test_a_save_that_fails_says_so_and_keeps_the_form(page, address, service):
    visit(page, address, compound="car window")
    press(page, "Correct…")
    page.get_by_label("Note").fill("Worth keeping.")
    page.context.set_offline(True)
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("didn't answer")
    expect(page.get_by_label("Note")).to_have_value("Worth keeping.")
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.locator("#toast")).to_contain_text("Corrected “car window”")
    assert entries(service)["car window"]["note"] == "Worth keeping."


def test_a_page_that_edits_cannot_be_framed_and_no_file_goes_stale(service):
    assert "frame-ancestors 'self'" in service.get("/").headers["content-security-policy"]
    for path in ("/", "/static/page.js"):
        assert service.get(path).headers["cache-control"] == "no-cache"
