"""Breakdowns, tables and the text report."""

import random

import numpy as np
import pytest
from generate import EASY, block, random_case

from m2_metric import M2Error, breakdown, compare, html_report, score, text_report
from m2_metric.analysis.names import short_names


def test_breakdown(predictions, gold):
    parts = breakdown(score(predictions, gold))
    assert parts.by_operation == {"insert": (2, 3, 4), "replace": (12, 13, 13), "delete": (1, 1, 2)}
    assert parts.by_type["Article"].recall == 1 / 4
    assert "cannot give precision" in str(parts)
    assert repr(parts) == "<Breakdown by operation and by 8 error types>"
    frame = parts.to_pandas().set_index(["by", "name"])
    assert frame.loc[("type", "Article"), ["recall", "correct", "gold"]].tolist() == [0.25, 1, 4]
    assert frame.loc["operation", "proposed"].tolist() == [3, 13, 1]


def test_a_score_of_no_edits_is_not_shown_as_one():
    lines = str(breakdown(score(["a b"], [EASY]))).split("\n")
    assert lines[1].split() == ["insert", "-", "-", "-", "0", "0", "0"]
    assert lines[2].split() == ["replace", "-", "0.0000", "0.0000", "0", "0", "1"]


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


@pytest.mark.parametrize("view", [breakdown, text_report, html_report])
def test_the_metrics_dict_is_not_a_result(view):
    with pytest.raises(M2Error, match=r"expected the result of m2_metric\.score, not \{'precision"):
        view(score(["x b"], [EASY]).as_dict())


@pytest.fixture
def oddly_named():
    systems = {"[a_1]|<b>&50%--$x$\\": ["x b"], "模型\n": ["a b"]}
    return compare(systems, [EASY], resamples=0, trials=0)


def test_text_table(oddly_named):
    assert str(oddly_named).split("\n")[:3] == [
        "system                    P       R    F0.5",
        "[a_1]|<b>&50%--$x$\\  1.0000  1.0000  1.0000  best",
        "模型\\n               1.0000  0.0000  0.0000",
    ]


def test_markdown_table(oddly_named):
    assert oddly_named.to_markdown().split("\n")[:4] == [
        "| system | P | R | F0.5 |",
        "| :-- | --: | --: | --: |",
        r"| **\[a\_1\]\|\<b\>\&50%--\$x\$\\** | **1.0000** | **1.0000** | **1.0000** |",
        r"| 模型\\n | 1.0000 | 0.0000 | 0.0000 |",
    ]


def test_latex_table(oddly_named):
    lines = oddly_named.to_latex().split("\n")
    assert lines[:3] == [r"\begin{tabular}{lrrr}", r"\hline", r"system & P & R & F0.5 \\"]
    assert lines[4].split(" & ")[0] == (
        r"\textbf{{[}a\_1]\textbar{}\textless{}b\textgreater{}\&50\%-{}-\$x\$\textbackslash{}}"
    )
    assert lines[-1] == f"% {oddly_named.signature}"


def test_a_notebook_gets_a_table_and_a_prompt_one_line(oddly_named, predictions, gold):
    assert "<b>[a_1]|&lt;b&gt;&amp;50%" in oddly_named._repr_html_()
    comparison = compare({"idle": gold.sources, "ours": predictions}, gold)
    assert repr(comparison) == "<Comparison of 2: best 'ours', F0.5 0.8621>"


def test_comparison_as_a_data_frame(predictions, gold):
    comparison = compare({"idle": gold.sources, "ours": predictions}, gold)
    idle, ours = comparison.to_pandas().to_dict("records")
    assert (ours["name"], ours["correct"], ours["best"], idle["best"]) == ("ours", 15, True, False)
    assert (ours["low"], ours["high"]) == comparison.systems[1].interval
    assert idle["p_against_best"] == comparison.pairs[0].holm_p_value


def test_of_many_pairs_the_neighbours_in_rank_are_printed():
    systems = {f"s{n}": ["x b"] * n + ["a b"] * (7 - n) for n in (3, 0, 6, 1, 5, 2, 4)}
    comparison = compare(systems, [EASY] * 7)
    pairs = [line[:8] for line in str(comparison).split("\n") if line[2:6] == " vs "]
    assert pairs == [f"s{n} vs s{n - 1}" for n in range(6, 0, -1)]
    assert len(comparison.as_dict()["pairs"]) == 21


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        ("out/AMU.txt", "AMU"),
        ("out/AMU.txt ./out/CAMB.txt", "AMU|CAMB"),
        ("/runs/step-1/dev/out.txt /runs/step-2/dev/out.txt", "step-1|step-2"),
        ("a/x/out.txt a/y/out.txt b/x/out.txt", "a/x|a/y|b/x"),
        ("base.txt runs/a/out.txt runs/b/out.txt", "base|a/out|b/out"),
        ("out.txt out.csv", "out.txt|out.csv"),
        ("GPT-3.5 GPT-4.5", "GPT-3.5|GPT-4.5"),
        ("a.txt b.txt ./a.txt", "a|b|a (3)"),
        ("out.txt old/out.txt", "out|old/out"),
    ],
)
def test_short_names(paths, names):
    assert short_names(paths.split()) == names.split("|")


def test_terminal_view():
    m2 = block("a b c d e f \x1b[2J", [(0, 1, "x"), (1, 2, ["", "y"])])
    report = text_report(
        score(["x b c d e z \x1b[2J", "我 们"], [m2, block("我 们", [(2, 2, "好 的")])])
    )
    assert report.split("\n")[1:] == [
        "1  [✓ a > x] [○ b > ∅ | y] c d e [✗ f > z] \\x1b[2J",
        "2  我们 [○ ∅ > 好的]",
    ]


def test_terminal_view_of_a_comparison_and_its_differences():
    comparison = compare({"old": ["a b", "x b"], "新\x1b": ["x b", "x b"]}, [EASY, EASY])
    report = text_report(comparison)
    assert "== old\n\n✓ right  ✗ wrong  ○ missed\n1  [○ a > x] b\n" in report
    assert "== 新\\x1b\n" in report
    assert report.endswith(str(comparison))
    assert text_report(comparison.differences()).split("\n") == [
        "新\\x1b vs old: 1 better, 0 worse, 1 stayed (1 with the same output)",
        "✓ right  ✗ wrong  ○ missed  counts: correct/proposed/gold",
        "",
        "line 1: F0.5 +0.17",
        "  source         a b",
        "  old     0/0/1  [○ a > x] b",
        "  新\\x1b  1/1/1  [✓ a > x] b",
    ]
    assert "\x1b[32m[✓ a > x]\x1b[0m" in text_report(comparison.differences(), colour=True)


def test_character_gold_is_shown_without_spaces():
    gold = [block("我 的 i P h o n e 4 坏", [(10, 10, "了")])]
    report = text_report(score(["我 的 i P h o n e 4 坏 了"], gold))
    assert report.endswith("1  我的iPhone4坏 [✓ ∅ > 了]")


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
def test_a_loop_is_folded():
    report = text_report(score(["a b" + " to" * 200], ["S a b"]))
    assert report.endswith(f"a b [✗ ∅ > {'to ' * 15}… 185 more tokens]")
