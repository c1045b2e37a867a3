"""Both commands as whole processes: full disks, closed streams, signals and locales."""

import gzip
import os
import signal
import subprocess
import sys
import sysconfig

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices and limits")


@pytest.fixture
def shell(tmp_path, gold_file, system_file):
    def run(line):
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        names = {"PATH": path, "GOLD": str(gold_file), "SYSTEM": str(system_file)}
        return subprocess.run(
            ["sh", "-c", line],
            cwd=tmp_path,
            env=os.environ | names,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            'ulimit -f 1; PYTHONUNBUFFERED=1 m2-metric make "$SYSTEM" "$SYSTEM" > cut.m2',
            "standard output: File too large",
        ),
        ('m2-metric text "$GOLD" > /dev/full', "standard output: No space left on device"),
        ('m2-metric text "$GOLD" >&-', "standard output is closed"),
        ("m2-metric text - <&-", "standard input is closed"),
        (
            "truncate -s 4G big; m2-metric text big",
            "big: too large; the limit is 1024 MiB, unpacked",
        ),
    ],
)
def test_a_failed_stream_is_one_line(shell, line, message):
    run = shell(line)
    assert (run.returncode, run.stderr) == (1, f"m2-metric: error: {message}\n")


def test_messages_never_go_to_standard_output(shell):
    run = shell("m2-metric text absent.m2 2>&-")
    assert (run.returncode, run.stdout) == (1, "")


@pytest.mark.parametrize("target", ["/dev/stdout >> log", "/dev/fd/3 3>> log"])
def test_a_log_is_added_to(shell, target):
    run = shell(f'echo earlier > log; m2-metric text "$GOLD" -o {target}; cat log')
    assert run.stdout.startswith("earlier\nThe cat sat at mat .\n")


def test_a_locale_that_is_not_utf8(shell):
    locale = "LC_ALL=C PYTHONCOERCECLOCALE=0 PYTHONUTF8=0"
    assert "[✓ go > goes]" in shell(f'{locale} m2-metric score "$GOLD" "$SYSTEM" --edits').stdout


def test_gzip_standard_input_and_saved_forms(command, system_file, gold_file, tmp_path):
    (tmp_path / "gold.m2.gz").write_bytes(gzip.compress(gold_file.read_bytes()))
    text = system_file.read_text("utf-8").replace(" .", "\u2028.").replace("the ", "the\x85\t")
    text = "\ufeff" + text.replace("\n", " \r\n") + "\r\n  \n"
    run = command("m2scorer", "-", tmp_path / "gold.m2.gz", input=text)
    assert run.stdout == "Precision   : 0.8824\nRecall      : 0.7895\nF_0.5       : 0.8621\n"


def test_text_files_import_no_table_library(shell):
    imports = shell('PYTHONPROFILEIMPORTTIME=1 m2-metric score "$GOLD" "$SYSTEM"').stderr.split()
    assert "numpy" in imports
    assert not {"pyarrow", "pandas", "datasets"} & set(imports)


def test_a_closed_pipe_is_quiet(command, system_file, gold_file):
    reader, writer = os.pipe()
    os.close(reader)
    run = command("m2scorer", "-v", system_file, gold_file, stdout=writer)
    os.close(writer)
    assert (run.returncode, run.stderr) == (141, "")


def test_long_work_shows_progress_and_dies_of_ctrl_c(system_file, gold_file):
    terminal, stderr = os.openpty()
    program = "from m2_metric.commands.main import main; main()"
    arguments = ["score", gold_file, system_file, system_file, "--trials", "500000000"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments], stderr=stderr) as run:
        os.close(stderr)
        shown = b""
        while b"testing" not in shown:
            shown += os.read(terminal, 100)
        run.send_signal(signal.SIGINT)
    os.close(terminal)
    assert run.returncode == -signal.SIGINT
