"""The HTML report, in a browser."""

import pytest
from generate import EASY, block

from m2_metric import M2Warning, compare, html_report, score


@pytest.fixture
def two_systems(predictions, gold, system_file):
    other = system_file.with_name("other.txt").read_text("utf-8").splitlines()
    return compare({"other": other, "ours": predictions}, gold)


def shown(page):
    return page.locator("li").evaluate_all("items => items.map(li => Number(li.dataset.line))")


def test_text_stays_text_and_nothing_is_fetched(page):
    tag = "</script><script>document.title='taken'</script>"
    blocks = [block(f"a {tag}", [(0, 1, "b", "<img/src=x>")]), block("fine")]
    requests = []
    page.on("request", requests.append)
    page.set_content(html_report(compare({tag: [f"b {tag}", "fine"], "$x": ["a", "no"]}, blocks)))
    assert (page.title(), requests, page.locator("img").count()) == ("M2 report", [], 0)
    for place in ("#scores", "#pairs", "#system", "#breakdowns", "#tally", "li .source"):
        assert tag in page.locator(place).first.text_content()
    page.select_option("#type", label="<img/src=x>")
    assert shown(page) == [1]


def test_the_page_opens_on_the_differences_that_python_finds(page, two_systems):
    page.set_content(html_report(two_systems))
    differences = two_systems.differences("other", "ours")
    lines = [sentence.row + 1 for sentence in differences.sentences]
    assert shown(page) == lines
    assert page.inner_text("#tally").startswith(
        f"ours vs other: {differences.better} better, {differences.worse} worse, "
        f"{differences.stayed} stayed ({differences.identical} with"
    )
    assert f"{differences.sentences[0].gain:+.2g}" in page.locator("li").first.inner_text()
    assert page.locator("#scores tr:has(small) th").inner_text() == "ours best"

    page.select_option("#change", label="Worse")
    losses = [sentence.row + 1 for sentence in differences.sentences if sentence.gain < 0]
    assert shown(page) == losses
    page.select_option("#system", label="other")
    page.select_option("#rival", label="ours")
    page.select_option("#change", label="Better")
    assert shown(page) == losses


def test_filters_say_why_they_leave_nothing(page, predictions, gold):
    page.set_content(html_report(score(predictions, gold)))
    assert (page.is_visible("#chooser"), 5 in shown(page)) == (False, False)
    page.check("#plain")
    assert shown(page) == list(range(1, 13))
    page.uncheck("#plain")
    page.uncheck("#right")
    page.uncheck("#missed")
    assert (shown(page), page.is_visible("#nothing")) == ([6, 8], False)
    page.select_option("#type", label="Article")
    assert page.inner_text("#nothing").endswith("“Article”. A wrong edit has no type.")
    page.uncheck("#wrong")
    assert page.inner_text("#nothing").startswith("Tick right, wrong or missed")
    page.fill("#search", "absent")
    assert page.inner_text("#nothing") == "No source or output contains “absent”."


def test_search_reads_sources_and_outputs_and_not_the_marks(page, predictions, gold):
    page.set_content(html_report(score(predictions, gold)))
    for line, texts in enumerate(zip(gold.sources, predictions, strict=True), 1):
        for text in texts:
            page.fill("#search", text)
            assert shown(page) == [line]
    for query, lines in [("i DIDN'T receive your letter.", [11]), ("prep", [])]:
        page.fill("#search", query)
        assert shown(page) == lines


def test_after_back_the_chooser_and_the_data_agree(page, two_systems, tmp_path):
    (tmp_path / "report.html").write_text(html_report(two_systems), "utf-8")
    page.goto((tmp_path / "report.html").as_uri())
    page.select_option("#rival", "")
    page.select_option("#system", label="other")
    before = shown(page)
    page.goto("about:blank")
    page.go_back()
    assert page.locator("#system option:checked").inner_text() == "other"
    assert page.locator(".breakdown:visible h2").first.inner_text().startswith("other")
    assert shown(page) == before


def test_warnings_are_on_the_page(page, predictions, gold):
    with pytest.warns(M2Warning):
        page.set_content(html_report(compare({"ours": predictions, "mute": [""] * 12}, gold)))
    warning = page.get_by_role("alert").inner_text()
    assert warning.startswith("Warning for mute: most predictions are empty")


@pytest.mark.parametrize("width", [1280, 360])
def test_layout_in_light_and_dark(page, predictions, gold, width):
    systems = {"runs/a-long-name-of-a-model/checkpoint-12000": predictions, "idle": gold.sources}
    page.set_viewport_size({"width": width, "height": 600})
    page.set_content(html_report(compare(systems | {"again": predictions}, gold)))
    page.select_option("#rival", label="idle")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    table = page.locator(".breakdown:visible table").first.bounding_box()
    assert table["x"] + table["width"] <= width - 16
    assert page.locator("#scores tbody th").first.bounding_box()["height"] < 60
    page.locator("li").last.scroll_into_view_if_needed()
    assert page.locator("#chooser").bounding_box()["y"] == 0
    for scheme, background in [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 24, 29)")]:
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == background


def test_the_chart_says_how_many_types_it_holds_back(page):
    blocks = [block("a b", [(0, 1, "x", f"type {n}")]) for n in range(26)]
    page.set_content(html_report(score(["x b"] * 26, blocks)))
    assert page.locator(".type:visible").count() == 10
    page.get_by_text("16 more types").click()
    assert page.locator(".type:visible").count() == 26
    assert page.locator(".breakdown tbody tr").first.inner_text().split()[:4] == ["insert", *"---"]


def test_direction_goes_by_most_of_the_words(page):
    playwright = pytest.importorskip("playwright.sync_api")
    sources = ["iPhone هاتف جيد جدا", "قال is Arabic for said", "我 的 i P h o n e"]
    page.set_content(html_report(score(sources, list(map(block, sources)))))
    page.check("#plain")
    directions = page.locator("li p").evaluate_all("ps => ps.map(p => p.dir)")
    assert directions == ["rtl", "ltr", "ltr"]
    page.fill("#search", "的iphone")
    playwright.expect(page.locator("li p").first).to_have_text("我的iPhone")


def test_a_loop_is_folded_until_it_is_asked_for(page):
    page.set_content(html_report(score(["a b" + " to" * 200], ["S a b"])))
    assert page.inner_text("mark").split().count("to") == 15
    page.get_by_role("button", name="185 more tokens").click()
    assert page.inner_text("mark").split().count("to") == 200


def test_a_long_corpus_comes_in_pages_and_is_searched_whole(page):
    page.set_content(html_report(score(["x b"] * 599 + ["x last"], [EASY] * 600)))
    assert len(shown(page)) == 500
    page.get_by_role("button", name="Show more (100 left)").click()
    assert (shown(page), page.is_visible("#more")) == (list(range(1, 601)), False)
    page.fill("#search", "last")
    assert shown(page) == [600]
