"""The files that users bring, through `m2-metric`."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from in_process import cli

from m2_metric.commands.m2scorer import main as m2scorer

INPUTS = Path(__file__).parent / "inputs"
ROWS = pd.DataFrame(
    {
        "source": ["She go to school by the bus.", "Fine, thanks."],
        "ref1": ["She goes to school by bus.", "Fine, thanks."],
        "ref2": ["She went to school by bus.", ""],
        "prediction": ["She goes to school by the bus.", "Fine, thank you."],
    }
)


@pytest.fixture
def inside(tmp_path, monkeypatch):
    """Work in a copy of a folder of inputs."""
    return lambda folder: monkeypatch.chdir(shutil.copytree(INPUTS / folder, tmp_path / folder))


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, cells in ROWS.items():
        Path(f"{name}.txt").write_text("".join(f"{cell}\n" for cell in cells))
    ROWS.to_json("rows.jsonl", orient="records", lines=True)
    ROWS.to_parquet("rows.parquet")
    ROWS.to_csv("bare.tsv", sep="\t", header=False, index=False)
    ROWS.set_axis(["a", "b", "c", "d"], axis=1).to_csv("odd.csv")
    ROWS[["source", "ref1"]].set_axis(["input", "output"], axis=1).to_csv("pairs.csv")
    ROWS[["source", "prediction"]].to_json("saved.jsonl", orient="records", lines=True)


def scored(arguments):
    """The first system's JSON entry, and what went to standard error."""
    status, output, messages = cli(f"score --json --resamples 0 {arguments}")
    assert status == 0, messages
    return json.loads(output)["systems"][0], messages


def counts(entry):
    return entry["correct"], entry["proposed"], entry["gold"]


@pytest.mark.parametrize(
    "arguments",
    [
        "rows.jsonl",
        "rows.parquet",
        "rows.jsonl prediction.txt",
        "rows.parquet --beta 1 saved.jsonl",
        "prediction.txt --references rows.jsonl",
        "prediction.txt --sources source.txt --references ref1.txt ref2.txt",
        "--sources source.txt --references ref1.txt ref2.txt -- prediction.txt",
        "--sources rows.jsonl --references ref1.txt --references ref2.txt --predictions rows.jsonl",
        "--sources saved.jsonl rows.parquet saved.jsonl",
        "odd.csv --source-column a --reference-column b --reference-column c --column D",
        "odd.csv --source-column a --reference-column b --reference-column c",
        "pairs.csv saved.jsonl",
        "bare.tsv --source-column 1 --reference-column 2 --column 4",
    ],
)
def test_every_way_to_name_the_same_text(rows, arguments):
    entry, messages = scored(arguments)
    assert (counts(entry), messages) == ((1, 2, 2), "")


def test_columns_as_systems(rows):
    output = cli("score rows.jsonl --column prediction --column ref1 --json").output
    systems = json.loads(output)["systems"]
    assert [(one["name"], one["recall"]) for one in systems] == [("prediction", 0.5), ("ref1", 1)]


def test_a_table_on_standard_input(rows, command):
    run = command("m2-metric", "sentences", "-", input=Path("rows.jsonl").read_text())
    assert run.stdout.splitlines()[1].startswith("1\t1.0000\t0.5000\t0.8333\t1\t1\t2\t0\t")


def test_make_gives_one_m2_from_every_form(rows):
    forms = [
        "rows.parquet",
        "source.txt ref1.txt ref2.txt",
        "--sources source.txt --references ref1.txt ref2.txt",
    ]
    [made] = {cli(f"make {form}").output for form in forms}
    assert made.startswith("S She go to school by the bus .\n")
    pd.DataFrame({"m2": made.strip().split("\n\n")}).to_csv("blocks.csv")
    assert counts(scored("blocks.csv prediction.txt")[0]) == (1, 2, 2)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("score odd.csv", 1, "'a', 'b', 'c', 'd'. Choose with --source-column."),
        ("make odd.csv --source-column a", 1, "Choose with --reference-column."),
        ("score rows.jsonl --column typo", 1, "no column is called 'typo'"),
        ("score pairs.csv", 1, "which column has the predictions?"),
        ("score saved.jsonl", 1, "which column has the references?"),
        ("score source.txt ref1.txt prediction.txt", 1, "after --sources and --references"),
        ("score prediction.txt --references ref1.txt ref2.txt", 1, "need a file of sources"),
        ("score --sources source.txt --references ref1.txt prediction.txt", 2, "--predictions"),
        ("score prediction.txt", 2, "no SYSTEM"),
        ("score rows.jsonl --colour", 2, "unrecognized arguments: --colour"),
        ("sentences rows.jsonl ref1.txt ref2.txt", 2, "one SYSTEM"),
        ("make source.txt", 1, "CORRECTION"),
        ("make --sources source.txt ref1.txt -o source.txt", 1, "will not be overwritten"),
    ],
)
def test_what_is_missing_is_named(rows, arguments, status, message):
    run = cli(arguments)
    assert (run.status, run.output) == (status, "")
    assert message in run.messages


@pytest.mark.parametrize(
    ("folder", "arguments"),
    [
        ("wrapped-lines", "gold.m2 system.txt"),
        ("wrapped-lines", "gold.m2 rows.jsonl"),
        ("wrapped-lines", "gold.m2 columns.tsv --column 3"),
        ("wrong-file", "gold.m2 system.txt"),
        ("chinese-granularity", "chars.m2 words.txt"),
        ("chinese-granularity", "words.m2 chars.txt"),
        ("chinese-new-words", "words.m2 words.txt"),
        ("make-unspaced", "correction.txt --sources source.txt --references correction.txt"),
        (
            "make-missing-reference",
            "first.txt --sources source.txt --references first.txt second.txt",
        ),
    ],
)
def test_a_perfect_output(inside, folder, arguments):
    inside(folder)
    entry, messages = scored(arguments)
    assert (entry["f0.5"], entry["warnings"], messages) == (1, [], "")


@pytest.mark.parametrize(
    ("folder", "arguments", "cause"),
    [
        ("wrapped-lines", "gold.m2 ids.txt", "an id"),
        ("wrapped-lines", "gold.m2 numbered.txt", "number"),
        ("wrapped-lines", "gold.m2 prefixed.txt", "preamble"),
        ("wrapped-lines", "gold.m2 quoted.txt", "quot"),
        ("wrong-file", "gold.m2 other.txt", "resemble"),
        ("wrong-file", "gold.m2 reordered.txt", "resemble"),
        ("instruction-in-source", "rows.jsonl --column src", "Fix the grammar"),
    ],
)
def test_a_suspect_input_is_named_once(inside, folder, arguments, cause):
    inside(folder)
    entry, messages = scored(arguments)
    [warning] = entry["warnings"]
    assert cause in warning
    assert (warning in messages, messages.count("\n")) == (True, 1)


def test_a_table_without_a_header_lists_its_columns(inside):
    inside("wrapped-lines")
    messages = cli("score gold.m2 columns.tsv").messages
    assert "3 (starting 'The baker opens the shop early .'). Choose with --column." in messages


def test_m2scorer_says_that_it_reads_no_tables(inside):
    inside("wrapped-lines")
    assert "rows.jsonl: its lines are scored whole" in cli("rows.jsonl gold.m2", m2scorer).messages


@pytest.mark.parametrize("annotator", [0, -1])
def test_plain_references(inside, annotator):
    inside("plain-references")
    corrections = pd.read_json("rows.jsonl", lines=True).corrections.str[annotator]
    for lines in (corrections, corrections.str.replace(r"([,?]|\.$)", r" \1", regex=True)):
        Path("out.txt").write_text("\n".join(lines))
        assert scored("rows.jsonl out.txt")[0]["f0.5"] == 1


def test_new_words_in_an_unspaced_script(inside):
    inside("chinese-new-words")
    assert counts(scored("words.m2 raw.txt")[0]) == (3, 3, 3)


def test_make_from_unspaced_text(inside):
    inside("make-unspaced")
    cli("make source.txt correction.txt -o made.m2")
    assert "A 4 4|||M|||一 起 去|||" in Path("made.m2").read_text("utf-8")
    assert scored("made.m2 correction.txt")[0]["f0.5"] == 1


def test_a_blank_correction_is_not_a_deletion(inside):
    inside("make-missing-reference")
    cli("make source.txt first.txt second.txt -o made.m2")
    assert scored("made.m2 dropped.txt")[0]["f0.5"] < 1


def test_alternative_cuts_are_applied_once(inside):
    inside("cherrant-alternatives")
    assert cli("text gold.m2 --annotator 0").output == Path("system.txt").read_text("utf-8")
    assert counts(scored("gold.m2 system.txt")[0]) == (2, 2, 2)


def test_unclear_text_is_kept(inside):
    inside("unclear-meaning")
    output = cli("text gold.m2 --annotator 0").output
    assert output == "Clouds told nothing .\nHe walks to the thing of it .\n"


def test_tidying_that_changes_no_count_is_quiet(inside):
    inside("needless-tidy-warning")
    assert scored("gold.m2 system.txt")[1] == ""
