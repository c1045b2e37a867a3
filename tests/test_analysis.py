"""Comparisons, breakdowns and reports."""

import random

import numpy as np
import pytest
from generate import EASY, TORN, block, random_case

from m2_metric import Gold, M2Error, breakdown, compare, html_report, score, text_report
from m2_metric.engine.base import threads


def test_comparison_is_seeded_and_identical_systems_give_one(predictions, gold, monkeypatch):
    systems = {"a": predictions, "same": predictions, "idle": gold.sources}
    comparison = compare(systems, gold, trials=60_000)
    first, same, idle = comparison.systems
    assert (first.p_value, same.p_value, same.interval) == (None, 1, first.interval)
    assert first.interval[0] < first.result.f_score < first.interval[1]
    assert idle.p_value < 0.01
    assert (
        compare(systems, gold, trials=60_000, seed=1).as_dict()["systems"]
        != comparison.as_dict()["systems"]
    )
    monkeypatch.setattr(threads, "core_count", lambda: 1)
    assert compare(systems, gold, trials=60_000).as_dict() == comparison.as_dict()


def test_each_resample_chooses_its_annotators_again():
    predictions, blocks = ["x b c d e f g h i j"] + ["x b"] * 9, [TORN] + [EASY] * 9
    corpora = np.random.default_rng([0, 0]).integers(10, size=(10, 200)).T
    f_scores = [
        score([predictions[i] for i in rows], [blocks[i] for i in rows]).f_score for rows in corpora
    ]
    interval = compare([predictions], blocks, resamples=200).systems[0].interval
    assert interval == tuple(np.percentile(f_scores, [2.5, 97.5]))


def test_about_one_null_comparison_in_twenty_is_significant():
    rng = random.Random(0)
    gold = Gold.from_blocks([block("a b c d e", [(0, 1, "x"), (4, 5, "y")], [(0, 1, "z")])] * 80)

    def system():
        return [f"{rng.choice('axzq')} b c d {rng.choice('eyq')}" for _ in gold]

    p_values = [
        compare([system(), system()], gold, resamples=0, trials=300, seed=n).systems[1].p_value
        for n in range(600)
    ]
    assert 0.025 < np.mean(np.array(p_values) < 0.05) < 0.075


def test_an_error_names_the_system(predictions, gold):
    with pytest.raises(M2Error, match=r"short: .*11 in predictions, 12 in references"):
        compare({"whole": predictions, "short": predictions[1:]}, gold)


def test_breakdown(predictions, gold):
    parts = breakdown(score(predictions, gold))
    assert parts.by_operation == {"insert": (2, 3, 4), "replace": (12, 13, 13), "delete": (1, 1, 2)}
    assert parts.by_type["Article"].recall == 1 / 4
    assert "cannot give precision" in str(parts)


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
@pytest.mark.parametrize("variant", ["standard", "nus-master", "nus-3.2"])
def test_the_parts_add_up(variant):
    rng = random.Random(2)
    cases = [random_case(rng) for _ in range(500)]
    blocks = [block(" ".join(source), *edits) for source, _, edits in cases]
    result = score(
        [case[1] for case in cases], blocks, variant=variant, ignore_whitespace_casing=True
    )
    parts = breakdown(result)
    assert tuple(np.sum(list(parts.by_operation.values()), axis=0)) == result.counts
    assert tuple(np.sum(list(parts.by_type.values()), axis=0)) == result.counts[::2]


def test_terminal_view():
    m2 = block("a b c d e f \x1b[2J", [(0, 1, "x"), (1, 2, ["", "y"])])
    report = text_report(
        score(["x b c d e z \x1b[2J", "我 们"], [m2, block("我 们", [(2, 2, "好 的")])])
    )
    assert report.split("\n")[1:] == [
        "1  [✓ a > x] [○ b > ∅ | y] c d e [✗ f > z] \\x1b[2J",
        "2  我们 [○ ∅ > 好的]",
    ]


def test_page_in_a_browser(page):
    attack = "<script>document.title='taken'</script>"
    blocks = [
        block(f"a {attack}", [(0, 1, "b", "<img/src=x>")]),
        block("ذهب الولد الى المدرسة", [(0, 1, "ذهبَ", "Edit")]),
        block("fine"),
    ]
    systems = {
        attack: [f"b {attack}", "ذهب الولد الى المدرسة", "fine"],
        "other": [f"a {attack}", "ذهب الولد الى المدرسة", "wrong"],
    }
    requests = []
    page.on("request", requests.append)
    page.set_content(html_report(compare(systems, blocks)))

    def shown():
        return [item.get_attribute("data-line") for item in page.locator("li:visible").all()]

    assert (page.title(), requests, shown()) == ("M2 report", [], ["1", "2"])
    assert attack in page.locator("li").first.text_content()
    assert page.locator("li p").nth(1).evaluate("p => getComputedStyle(p).direction") == "rtl"
    page.select_option("#type", "<img/src=x>")
    assert shown() == ["1"]
    page.select_option("#type", "")
    page.uncheck("input[value=missed]")
    page.check("#clean")
    assert shown() == ["1", "3"]
    page.select_option("#system", "other")
    assert shown() == ["3"]
    page.fill("#search", "absent")
    assert shown() == []
