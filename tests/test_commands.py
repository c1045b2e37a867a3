"""The flags and the output of both commands."""

import json
import re
import shutil
from pathlib import Path

import pytest
from generate import block
from in_process import cli

import m2_metric
from m2_metric.commands import subcommands
from m2_metric.commands.m2scorer import main as m2scorer
from m2_metric.commands.main import main as m2_metric_command

PROGRAMS = {"m2scorer": m2scorer, "m2-metric": m2_metric_command}
SUMMARY = "Precision   : 0.8824\nRecall      : 0.7895\nF_0.5       : 0.8621\n"


@pytest.fixture(autouse=True)
def example_files(tmp_path, monkeypatch, gold_file, system_file, gold):
    monkeypatch.chdir(tmp_path)
    shutil.copy(gold_file, "gold.m2")
    shutil.copy(system_file, "system.txt")
    Path("copy_1.txt").write_text("\n".join(gold.sources), "utf-8")
    Path("raw.txt").write_text(system_file.read_text("utf-8").replace(" .", "."), "utf-8")


def test_the_three_lines():
    assert cli("system.txt gold.m2", m2scorer) == (0, SUMMARY, "")
    assert "F_1.0       : 0.8333" in cli("--beta 1 system.txt gold.m2", m2scorer).output


@pytest.mark.parametrize("flag", ["-v", "--very_verbose"])
def test_a_whole_verbose_report(monkeypatch, flag):
    """The NUS scorer prints the same, but for its `u` prefixes and shorter floats."""
    monkeypatch.chdir(Path(__file__).parent / "inputs" / "verbose-report")
    assert cli(f"{flag} system.txt gold.m2", m2scorer).output == Path("report.txt").read_text()


@pytest.mark.parametrize(
    "flags",
    [
        "--max_unchanged_words 3 --ignore_whitespace_casing",
        "--max-unchanged-words=3 --ignore-whitespace-casing",
        "--max 3 --ignore",
        "--m 3 --i",
    ],
)
def test_flags_as_nus_takes_them(flags):
    Path("gold.m2").write_text(block("a b c d e f g", [(0, 5, "x b c d y")]))
    Path("out.txt").write_text("x b c d y f G")
    assert "F_0.5       : 0.0000" in cli("out.txt gold.m2", m2scorer).output
    assert "F_0.5       : 1.0000" in cli(f"{flags} out.txt gold.m2", m2scorer).output


def test_only_m2_metric_tokenizes_unasked():
    nus = cli("raw.txt gold.m2", m2scorer)
    assert ("0.8621" in nus.output, "untokenized" in nus.messages) == (False, True)
    assert nus.output.split()[-1] in cli("score gold.m2 raw.txt --tokenize none").output
    assert "0.8621" in cli("score gold.m2 raw.txt").output


def test_span_matching(predictions, gold):
    report = json.loads(cli("score gold.m2 system.txt --matching span --json").output)
    result = m2_metric.score(predictions, gold, matching="span")
    assert report["signature"].startswith(result.signature)
    assert report["systems"][0]["f0.5"] == result.f_score


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("m2scorer gold.m2 system.txt", "system.txt, line 1: expected an M2 block"),
        ("m2scorer gold.m2 gold.m2", "gold.m2: expected plain text"),
        ("m2scorer short.txt gold.m2", "1 in short.txt, 12 in gold.m2"),
        ("m2scorer absent.txt gold.m2", "absent.txt: No such file"),
        ("m2scorer fake.gz gold.m2", "fake.gz: not a whole gzip file"),
        ("m2scorer --beta -1 system.txt gold.m2", "beta must be"),
        ("m2scorer - -", "only one file"),
        ("m2-metric score gold.m2 system.txt --html ./system.txt", "will not be overwritten"),
        ("m2-metric score gold.m2 system.txt --matching span --variant nus-3.2", "variant"),
        ("m2-metric score gold.m2 system.txt --diff", "two systems"),
        ("m2-metric score gold.m2 system.txt --edits --json", "--edits prints text"),
        ("m2-metric text gold.m2 -o gold.m2", "will not be overwritten"),
        ("m2-metric text gold.m2 --annotator 9 -o short.txt", "no annotator 9"),
        ("m2-metric text gold.m2 -o absent/out.txt", "absent/out.txt: No such file"),
        ("m2-metric make system.txt short.txt -o out.m2", "1 in short.txt, 12 in system.txt"),
        ("m2-metric space .", "not empty"),
    ],
)
def test_a_failure_is_one_line_and_touches_no_file(tmp_path, arguments, message):
    for name in ("short.txt", "fake.gz"):
        Path(name).write_text("a\n")
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    program, rest = arguments.split(maxsplit=1)
    run = cli(rest, PROGRAMS[program])
    assert (run.status, run.output, run.messages.count("\n")) == (1, "", 1)
    assert message in run.messages
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_out_of_memory_is_one_line(monkeypatch):
    monkeypatch.setattr(subcommands, "corrected", lambda *_: bytes(1 << 62))
    assert cli("text gold.m2") == (1, "", "m2-metric: error: out of memory\n")


def test_untidy_gold_warns_once_for_all_systems():
    Path("gold.m2").write_text(block("a b", [(1, 2, "d"), (0, 1, "c")]))
    Path("out.txt").write_text("c d")
    assert cli("score gold.m2 out.txt out.txt").messages.count("were tidied") == 1


def test_json(predictions, gold):
    output = cli("score gold.m2 system.txt --json system.txt --breakdown").output
    first, second = json.loads(output)["systems"]
    assert first.items() >= m2_metric.score(predictions, gold).as_dict().items()
    assert (first["by_type"]["Article"]["gold"], second["p_value"]) == (4, 1)


def test_systems_get_short_names():
    for run in ("a", "b"):
        Path("runs", run).mkdir(parents=True)
        shutil.copy("system.txt", f"runs/{run}/out.txt")
    systems = json.loads(cli("score gold.m2 runs/a/out.txt runs/b/out.txt --json").output)[
        "systems"
    ]
    assert [(one["name"], one["path"]) for one in systems] == [
        ("a", "runs/a/out.txt"),
        ("b", "runs/b/out.txt"),
    ]


def test_differences_and_tables_are_the_library_s(predictions, gold):
    comparison = m2_metric.compare({"copy_1": gold.sources, "system": predictions}, gold)
    differences, scoring = comparison.differences(), "score gold.m2 copy_1.txt system.txt"
    assert cli(f"{scoring} --diff").output.startswith(m2_metric.text_report(differences))
    as_json = json.loads(json.dumps(differences.as_dict()))
    assert json.loads(cli(f"{scoring} --diff --json").output)["differences"] == [as_json]
    assert cli(f"{scoring} --format markdown").output == comparison.to_markdown() + "\n"
    latex = cli(f"{scoring} --format latex --breakdown").output
    assert f"% system\n\n{m2_metric.breakdown(comparison.systems[1].result).to_latex()}" in latex
    assert latex.endswith(comparison.to_latex() + "\n")


def test_text_make_and_sentences():
    for arguments in (
        "text gold.m2 -o source.txt",
        "text gold.m2 --annotator 0 -o first.txt",
        "text gold.m2 --annotator 1 -o second.txt.gz",
        "make source.txt first.txt second.txt.gz -o made.m2",
    ):
        assert cli(arguments).status == 0
    corrected = Path("first.txt").read_text("utf-8").splitlines()
    assert corrected[0] == "The cat sat on the mat ."
    candidates = [line + end for line in corrected for end in ("", " nonsense")]
    Path("candidates.txt").write_text("\n".join(candidates), "utf-8")
    output = cli("sentences made.m2 candidates.txt --candidates 2").output
    heading, *rows = (line.split("\t") for line in output.splitlines())
    columns = dict(zip(heading, zip(*rows, strict=True), strict=True))
    assert columns["f_score"][::2] == ("1.0000",) * 12
    assert columns["correct"][1::2] == columns["correct"][::2]
    assert [int(count) - 1 for count in columns["proposed"][1::2]] == [
        int(count) for count in columns["proposed"][::2]
    ]
    indices = [line // 2 for line in range(24)]
    scores = m2_metric.sentence_scores(candidates, m2_metric.Gold.from_file("made.m2"), indices)
    assert list(map(float, columns["reward"])) == pytest.approx(scores.reward, abs=1e-4)


def test_the_manual_shows_what_the_commands_print(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    manual = Path("docs/commands.md").read_text("utf-8")
    examples = re.findall(r"^\$ (\S+) ([^\n]*)\n(.*?)(?:\.\.\.\n)?```", manual, re.M | re.S)
    assert len(examples) == manual.count("```console")
    for program, arguments, shown in examples:
        assert cli(arguments, PROGRAMS[program]).output.startswith(shown)
