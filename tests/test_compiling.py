"""The compile cache and its mishaps, on a copy of the package and its smallest kernel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import m2_metric

LOOK_UP = """
from m2_metric.engine.text.vocabulary import index_words, token_ids
def look_up():
    return token_ids(index_words(["a", "b"]), ["b"]).values[0]
"""


@pytest.fixture
def package(tmp_path):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(Path(m2_metric.__file__).parent, tmp_path / "m2_metric", ignore=ignored)


@pytest.fixture
def run(package):
    """What a program prints, and whether it compiled."""

    def run(program="print(look_up())", **variables):
        environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
        done = subprocess.run(
            [sys.executable, "-c", LOOK_UP + program],
            cwd=package.parent,
            env=environment | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )
        return done.stdout.strip() or done.stderr.splitlines()[-1], "compiling" in done.stderr

    return run


def test_a_damaged_cache_is_compiled_again(package, run):
    assert [run(), run()] == [("1", True), ("1", False)]
    [index], [code] = package.rglob("*.nbi"), package.rglob("*.nbc")
    content = code.read_bytes()
    code.write_bytes(content[:1000] + bytes(2000) + content[3000:])
    assert run() == ("1", True)
    index.write_bytes(b"")
    assert [run(), run()] == [("1", True), ("1", False)]


def test_an_upgrade_recompiles_even_where_nothing_is_writable(package, run):
    assert run() == ("1", True)
    other = package / "engine" / "base" / "jit.py"  # not the file of the function that is cached
    other.write_text(other.read_text("utf-8") + "\n", "utf-8")
    assert run() == ("1", True)

    # A file in each cache folder's place stops even root from writing there.
    shutil.rmtree(package / "engine" / "text" / "__pycache__")
    (package / "engine" / "text" / "__pycache__").touch()
    assert run(XDG_CACHE_HOME=str(other), HOME=str(other)) == ("1", True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_fork_while_another_thread_compiles(run):
    program = """
import os, threading
from numba.core import event

class Started(event.Listener):
    def on_start(self, _): started.set()
    def on_end(self, _): pass

started = threading.Event()
event.register("numba:compile", Started())
threading.Thread(target=look_up).start()
started.wait()
if os.fork() == 0:
    os._exit(40 + look_up())
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert run(program) == ("41", True)


def test_an_untested_numba_gets_no_private_classes(package):
    pretend = "import numba; numba.__version__ = '9.9.0'\n"
    program = "import sys; print(look_up(), any('quick_compile' in name for name in sys.modules))"
    code = pretend + LOOK_UP + program
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=package.parent, capture_output=True, text=True
    )
    assert done.stdout == "1 False\n"


def test_without_the_compiler_there_is_one_clear_error(run):
    message, _ = run(NUMBA_DISABLE_JIT="1")
    assert message.endswith("M2Error: the scorer cannot run uncompiled: unset NUMBA_DISABLE_JIT")
