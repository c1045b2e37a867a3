"""The Gradio app of an exported Space, in a browser."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from m2_metric.integrations.space import write_space

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)

INPUTS = ["Predictions", "Second predictions", "Gold", "Sources"]
FIRST_RUN = 240_000  # milliseconds, in which the Space compiles its own copy of the scorer


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    pytest.importorskip("gradio")
    space = tmp_path_factory.mktemp("export") / "space"
    write_space(space)
    with subprocess.Popen(
        [sys.executable, "-u", "app.py"],
        cwd=space,
        env=os.environ | {"GRADIO_SERVER_NAME": "127.0.0.1"},
        stdout=subprocess.PIPE,
        text=True,
    ) as run:
        try:
            yield next(
                found[0] for line in run.stdout if (found := re.search(r"http://127\S+", line))
            )
        finally:
            run.kill()


class App:
    def __init__(self, page):
        self.page, self.result = page, page.locator("#result")
        self.report = page.frame_locator("iframe[title=Report]")

    def box(self, label):
        return self.page.get_by_role("textbox", name=re.compile(f"^{label} (?!column)"))

    def upload(self, label, *paths):
        group = self.page.locator(".column", has=self.box(label)).last
        group.locator("input[type=file]").first.set_input_files(paths)
        expect(group.get_by_label(paths[-1].name, exact=True)).to_be_visible()
        expect(self.box(label)).to_have_value("")

    def click(self, name):
        # By keyboard, since a click can miss while the page scrolls to a result.
        self.page.get_by_role("button", name=name).press("Enter")

    def score(self):
        self.click("Score")
        expect(self.result.locator("p")).to_be_visible(timeout=FIRST_RUN)
        return self.result.locator("p").inner_text()

    def f_scores(self):
        cells = self.report.locator("#scores td:nth-of-type(3)")
        cells.first.wait_for()
        return cells.all_inner_texts()


@pytest.fixture
def app(page, address):
    page.goto(address)
    return App(page)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_the_example_comes_into_view_with_a_wrong_and_a_missed_edit(page, address, width, scheme):
    page.set_viewport_size({"width": width, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.goto(address)
    app = App(page)
    app.click("Fill in an example")
    expect(app.box("Sources")).not_to_be_empty()
    app.score()
    expect(app.report.locator("#scores")).to_be_in_viewport()
    expect(app.report.locator("mark.wrong")).to_have_count(1)
    expect(app.report.locator("mark.missed")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_files_after_the_example_and_then_a_change(app, gold_file, system_file):
    app.click("Fill in an example")
    expect(app.box("Sources")).not_to_be_empty()
    app.upload("Predictions", system_file)
    app.upload("Gold", gold_file)
    app.click("Settings")
    assert app.score().startswith("Scored system.txt against gold.m2.")
    assert app.f_scores() == ["0.8621"]
    assert "-" not in app.report.locator("#scores td").all_inner_texts()

    with app.page.expect_download() as download:
        app.page.get_by_text("Download the report").click()
    assert download.value.suggested_filename == "m2-report.html"
    assert "<td>0.8621</td>" in download.value.path().read_text("utf-8")

    app.page.get_by_label("Beta").fill("0.25")
    expect(app.result.locator("iframe")).to_have_count(0)
    app.score()
    expect(app.report.locator("#scores thead")).to_contain_text("F0.25")

    app.box("Predictions").fill("Pasted text takes the place of the file .")
    expect(app.result.locator("iframe")).to_have_count(0)
    assert "1 in Predictions, 12 in gold.m2" in app.score()


def test_two_systems_under_span_matching(app, gold_file, system_file):
    app.upload("Predictions", system_file)
    app.upload("Second predictions", system_file.with_name("other.txt"))
    app.upload("Gold", gold_file)
    app.click("Settings")
    app.page.get_by_label("nus-3.2").check()
    app.page.get_by_label("span", exact=True).check()
    expect(app.page.get_by_label("nus-3.2")).to_be_hidden()
    assert app.score().startswith("Scored system.txt and other.txt against gold.m2.")
    expect(app.report.locator(".signature")).to_contain_text("matching:span")
    expect(app.report.locator("#tally")).to_contain_text("system vs other")


def test_tables_of_raw_text(app, tmp_path):
    gold, outputs = tmp_path / "dev.jsonl", tmp_path / "out.csv"
    gold.write_text(json.dumps({"source": "He go home.", "target": ["He goes home."]}))
    outputs.write_text("small,large\nHe go home.,He goes home.\n")
    app.upload("Predictions", outputs)
    app.upload("Gold", gold)
    assert re.search("'small', 'large'.*“Predictions column”", app.score())
    app.click("Settings")
    app.page.get_by_label("Predictions column").fill("large")
    app.score()
    assert app.f_scores() == ["1.0000"]


def test_errors_and_warnings_use_the_words_of_the_page(app, tmp_path, gold_file, predictions):
    assert app.score() == "Error: Predictions: paste some text or upload a file"
    app.box("Predictions").fill(gold_file.read_text("utf-8"))
    app.box("Gold").fill("He goes home.")
    assert "Gold is not M2. If it holds corrected sentences, fill in Sources" in app.score()
    app.box("Gold").fill("S a\nA <b>x</b>|||")
    assert re.search("Gold, line 2: .*<b>x</b>", app.score())
    app.upload("Gold", gold_file)
    assert "Predictions: expected plain text, but this is M2" in app.score()
    app.box("Sources").fill("He go home.")
    assert "gold.m2 is M2, which has its own sources" in app.score()
    app.box("Sources").clear()

    with zipfile.ZipFile(tmp_path / "essay.docx", "w") as archive:
        archive.writestr("word/document.xml", "")
    app.upload("Predictions", tmp_path / "essay.docx")
    assert re.search(r"essay\.docx: .*zip.*docx", app.score())
    expect(app.result.get_by_role("alert")).to_have_css("border-left-color", "rgb(217, 48, 37)")

    app.box("Predictions").fill("\n".join(predictions).replace(" .", "."))
    app.click("Settings")
    app.page.get_by_label("Beta").clear()
    assert re.fullmatch("Error: Beta must be .*, but this is empty", app.score())
    app.page.get_by_label("Beta").fill("1")
    app.page.get_by_label("no", exact=True).check()
    app.score()
    expect(app.report.get_by_role("alert")).to_contain_text("set Tokenize to “automatic”")
