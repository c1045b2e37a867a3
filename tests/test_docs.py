"""The Python in the README and the API page, and the datasets example, as they stand."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def snippets(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_snippets_print_what_their_comments_say(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    program = "\n".join(snippet for snippet in snippets(page) if "Seq2SeqTrainer" not in snippet)
    exec(program, {})
    promised = re.findall(r"^print\(.*\)  # (.*)", program, re.MULTILINE)
    assert promised
    assert set(promised) <= set(capsys.readouterr().out.splitlines())


def test_the_datasets_example():
    output = subprocess.check_output(
        [sys.executable, ROOT / "examples/datasets_pipeline.py"], text=True
    )
    assert "'correct': 15, 'proposed': 17, 'gold': 19" in output
    assert "worst: My brother is a engineer" in output
