"""The manual's Python, its links and the examples, as they stand. Training has its own file."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TASKS = ("api", "score-a-file", "score-raw-pairs", "span-matching", "compare-systems")
PAGES = ["README.md", *(f"docs/{name}.md" for name in TASKS)]


def snippets(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_snippets_print_what_their_comments_say(page, monkeypatch, capsys, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    program = "\n".join(snippets(page))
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


def test_combining_systems():
    files = [
        ROOT / "examples/data" / name for name in ("gold.m2", "other.txt", *["system.txt"] * 2)
    ]
    script = ROOT / "examples/combine_systems.py"
    output = subprocess.check_output([sys.executable, script, *files], text=True)
    assert output.splitlines()[1:] == ["vote: 0.8621", "minimum_bayes_risk: 0.8621"]


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                assert anchor in anchors, (page, name, anchor)
