"""Both commands, as whole processes."""

import gzip
import json
import os
import signal
import subprocess
import sys

import pytest
from generate import block

import m2_metric

SUMMARY = "Precision   : 0.8824\nRecall      : 0.7895\nF_0.5       : 0.8621\n"


def test_the_three_lines(command, system_file, gold_file):
    run = command("m2scorer", system_file, gold_file)
    assert (run.returncode, run.stdout, run.stderr) == (0, SUMMARY, "")
    assert "F_1.0       : 0.8333" in command("m2scorer", "--beta", 1, system_file, gold_file).stdout


def test_verbose(command, system_file, gold_file):
    report = command("m2scorer", "--very_verbose", system_file, gold_file).stdout
    assert "EDIT SEQ      : [(3, 4, 'at', 'on'), (4, 4, '', 'the')]\n" in report
    assert report.endswith(SUMMARY)


def test_gzip_standard_input_and_saved_forms(command, system_file, gold_file, tmp_path):
    (tmp_path / "gold.m2.gz").write_bytes(gzip.compress(gold_file.read_bytes()))
    text = system_file.read_text("utf-8").replace(" .", "\u2028.").replace("the ", "the\x85\t")
    text = "\ufeff" + text.replace("\n", " \r\n") + "\r\n  \n"
    assert command("m2scorer", "-", tmp_path / "gold.m2.gz", input=text).stdout == SUMMARY


def test_a_locale_that_is_not_utf8(command, system_file, gold_file):
    locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    run = command("m2-metric", "score", gold_file, system_file, "--edits", env=os.environ | locale)
    assert "[✓ go > goes]" in run.stdout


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
        ("m2-metric text gold.m2 -o gold.m2", "will not be overwritten"),
        ("m2-metric text gold.m2 --annotator 9 -o short.txt", "no annotator 9"),
        ("m2-metric text gold.m2 -o absent/out.txt", "absent/out.txt: No such file"),
        ("m2-metric make system.txt short.txt -o out.m2", "1 in short.txt, 12 in system.txt"),
        ("m2-metric space .", "not empty"),
    ],
)
def test_a_failure_is_one_line_and_touches_no_file(
    command, gold_file, system_file, tmp_path, arguments, message
):
    files = {
        "gold.m2": gold_file.read_bytes(),
        "system.txt": system_file.read_bytes(),
        "short.txt": b"a\n",
        "fake.gz": b"a\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    run = command(*arguments.split(), cwd=tmp_path)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert message in run.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_closed_pipe_is_quiet(command, system_file, gold_file):
    reader, writer = os.pipe()
    os.close(reader)
    run = command("m2scorer", "-v", system_file, gold_file, stdout=writer)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, "")


def test_long_work_shows_progress_and_stops_on_ctrl_c(system_file, gold_file):
    terminal, stderr = pytest.importorskip("pty").openpty()
    program = "from m2_metric.commands.main import main; main()"
    arguments = ["score", gold_file, system_file, system_file, "--trials", "500000000"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stderr=stderr) as run:
        os.close(stderr)
        shown = os.read(terminal, 100)
        run.send_signal(signal.SIGINT)
    os.close(terminal)
    assert b"testing" in shown
    assert run.returncode == 130


def test_untidy_gold_warns_once_for_all_systems(command, tmp_path):
    (tmp_path / "gold.m2").write_text(block("a b", [(1, 2, "d"), (0, 1, "c")]))
    (tmp_path / "out.txt").write_text("c d")
    run = command("m2-metric", "score", "gold.m2", "out.txt", "out.txt", cwd=tmp_path)
    assert run.stderr.count("were tidied") == 1


def test_json(command, system_file, gold_file, predictions, gold):
    run = command(
        "m2-metric", "score", gold_file, system_file, system_file, "--json", "--breakdown"
    )
    first, second = json.loads(run.stdout)["systems"]
    assert first.items() >= m2_metric.score(predictions, gold).as_dict().items()
    assert (first["by_type"]["Article"]["gold"], second["p_value"]) == (4, 1)


def test_text_make_and_sentences(command, gold_file, tmp_path):
    for arguments in (
        ["text", gold_file, "-o", "source.txt"],
        ["text", gold_file, "--annotator", 0, "-o", "first.txt"],
        ["text", gold_file, "--annotator", 1, "-o", "second.txt.gz"],
        ["make", "source.txt", "first.txt", "second.txt.gz", "-o", "made.m2"],
    ):
        assert command("m2-metric", *arguments, cwd=tmp_path).returncode == 0
    corrected = (tmp_path / "first.txt").read_text("utf-8").splitlines()
    assert corrected[0] == "The cat sat on the mat ."
    candidates = "".join(f"{line}\n{line} nonsense\n" for line in corrected)
    run = command(
        "m2-metric", "sentences", "made.m2", "-", "--candidates", 2, cwd=tmp_path, input=candidates
    )
    heading, *rows = (line.split("\t") for line in run.stdout.splitlines())
    columns = dict(zip(heading, zip(*rows, strict=True), strict=True))
    assert columns["f_score"][::2] == ("1.0000",) * 12
    assert columns["correct"][1::2] == columns["correct"][::2]
    assert [int(count) - 1 for count in columns["proposed"][1::2]] == [
        int(count) for count in columns["proposed"][::2]
    ]
