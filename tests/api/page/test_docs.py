from .steps import expect


def test_the_docs_work_behind_a_path_prefix(page, address):
    def proxy(route):
        inside, prefix, path = route.request.url.partition("/team/nouns/")
        if prefix:
            route.fulfill(response=route.fetch(url=f"{inside}/{path}"))
        else:
            route.fulfill(status=404)

    page.route(f"{address}/**", proxy)
    page.goto(f"{address}/team/nouns/docs")
    page.locator("#operations-Interpret-classify").click()
    with page.expect_response(lambda reply: reply.request.method == "POST") as sent:
        page.get_by_role("button", name="Execute").click()
    assert (sent.value.url, sent.value.status) == (f"{address}/team/nouns/classify", 200)


def test_the_api_reference_runs_an_example_offline(page, address):
    page.goto(f"{address}/docs")
    page.locator('.opblock-summary-path[data-path="/classify"]').click()
    with page.expect_response("**/classify") as answer:
        page.get_by_role("button", name="Execute").click()
    assert answer.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text(answer.value.json()["relation"])
