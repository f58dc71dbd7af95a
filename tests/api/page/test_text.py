import io
import json
import zipfile

import pytest

from .steps import (
    MARKUP,
    NAMES,
    TEXT,
    card,
    doubt,
    download,
    download_table,
    expect,
    extract,
    press,
    rows,
    subject,
    visit,
)


def test_highlights_count_code_points_and_markup_stays_text(page, address):
    text = f"\U0001f600\U0001f600 {MARKUP}\nHe had a leather jacket. "
    text += "\U0001d11e She shut the car window."
    page.goto(address)
    spans = [text[it["start"] : it["end"]] for it in extract(page, text)]
    assert {"leather jacket", "car window"} <= set(spans)
    expect(page.locator(".passage button")).to_have_text(spans)
    assert page.locator(".passage").text_content() == text
    assert page.locator("main img").count() == 0


def test_doubt_shows_in_the_text_the_table_and_the_graph(page, address):
    doubt(page, "history book")
    visit(page, address, text=TEXT)
    expect(page.get_by_role("heading", name="3 compounds, 1 unsure")).to_be_visible()
    marks = page.locator(".passage button")
    expect(marks.nth(2)).to_have_css("border-top-style", "dashed")
    expect(marks.nth(0)).to_have_css("border-top-style", "solid")
    expect(page.locator(".passage")).to_match_aria_snapshot('- button "history book about?"')
    expect(page.locator(".results .chip")).to_have_text(["Likely 97%", "Likely 97%", "Unsure 41%"])
    expect(page.locator(".graph .link")).to_have_count(3)
    expect(page.get_by_role("img", name="book about history (unsure)")).to_be_visible()


def test_the_table_is_searched_filtered_and_sorted(page, address, screen):
    doubt(page, "history book")
    visit(page, address, text=TEXT)
    expect(rows(page)).to_have_text(NAMES)
    press(page, "Compound")
    expect(rows(page)).to_have_text(sorted(NAMES))
    press(page, "Confidence")
    expect(rows(page).first).to_have_text("history book")
    page.get_by_role("searchbox").fill("Windows")
    expect(rows(page)).to_have_text(["car window"])
    expect(page.locator(".graph .link")).to_have_count(1)
    page.get_by_role("searchbox").clear()
    page.get_by_label("Meaning to show").select_option("made of")
    expect(rows(page)).to_have_text(["leather jacket"])
    page.get_by_label("Confidence to show").select_option("unsure")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_label("Meaning to show").select_option("")
    expect(subject(page)).to_have_text("history book")


def test_the_chosen_reading_stays_in_view_down_a_long_list_and_with_another_model(
    page, address, screen
):
    pairs = [
        f"{modifier} {head}"
        for modifier in ("steel", "glass", "wood", "iron", "silk", "paper")
        for head in ("knife", "box", "cup", "door", "table")
    ]
    visit(page, address, text=" ".join(f"He had a {pair}." for pair in pairs))
    page.get_by_role("button", name="more", exact=False).first.click()
    chosen = rows(page).last.text_content()
    assert rows(page).count() > 20
    rows(page).last.click()
    for model in ("default", "fine", "mine"):
        page.get_by_label("Model", exact=True).select_option(model)
        expect(card(page)).to_contain_text(f"by the model “{model}”")
        expect(subject(page)).to_have_text(chosen)
        expect(card(page).locator("h2")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="CSV").scroll_into_view_if_needed()
        expect(card(page).locator("h2")).to_be_in_viewport(ratio=1)
        page.evaluate("scrollTo(0, 0)")
        expect(card(page).locator("h2")).to_be_in_viewport(ratio=1)


def test_the_rows_shown_are_downloaded_and_no_cell_is_a_formula(page, address):
    sentence = '=1+1, said the "café" by the leather jacket.'
    visit(page, address, text=f"{sentence}\n\n{TEXT}")
    found = {row["compound"]: row for row in download_table(page)}
    assert list(found) == NAMES
    jacket = found["leather jacket"]
    assert (jacket["predicate"], jacket["count"], jacket["sentence"]) == (
        "made_of",
        "2",
        f"'{sentence}",
    )
    page.get_by_role("searchbox").fill("window")
    compounds = json.loads(download(page, "JSON"))["compounds"]
    assert [it["compound"] for it in compounds] == ["car window", "car windows"]


def test_the_graph_is_downloaded_in_each_format(page, address):
    networkx, rdflib = pytest.importorskip("networkx"), pytest.importorskip("rdflib")
    visit(page, address, text=TEXT)
    assert networkx.parse_graphml(download(page, "GraphML")).has_edge("jacket", "leather")
    for name, syntax in (("Turtle", "turtle"), ("JSON-LD", "json-ld")):
        graph = rdflib.Graph().parse(data=download(page, name), format=syntax)
        assert "leather jacket" in map(str, graph.objects())
    page.get_by_label("with unsure links").check()
    with page.expect_request("**/graph") as sent:
        archive = zipfile.ZipFile(io.BytesIO(download(page, "Neo4j")))
    assert "nodes.csv" in archive.namelist() and sent.value.post_data_json["unclear"]


def test_terms_are_ranked_and_downloaded(page, address):
    page.goto(f"{address}/#text")
    page.get_by_role("textbox", name="Text").fill(f"{TEXT} She has muscular dystrophy.")
    with page.expect_response("**/terms") as answer:
        press(page, "Rank terms")
    terms = [it["term"] for it in answer.value.json()["terms"]]
    assert {"muscular dystrophy", "car window"} <= set(terms)
    expect(rows(page)).to_have_text(terms)
    press(page, "car window")
    page.reload()
    expect(card(page)).to_contain_text("Also written: car windows.")
    assert [row["term"] for row in download_table(page)] == terms
