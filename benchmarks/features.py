"""Every public function and command, at three sizes, against the cost of its own input and output.

That *floor* is what plain Python needs to split the input into tokens and fields, and to do the
same with the output. A command's floor also has the time to start Python and import Numba.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from growth import repeated
from timing import Corpus, duration, figure, load_metric, ordinary, run_command, seconds, unseen

import m2_metric
from m2_metric.reports.nus import verbose_report

_LARGE = 100_000
_LARGE_TOKENS = 3_000_000  # Corpora of essays reach this first.


def measure(corpora, report):
    corpus = corpora[:2][-1]
    tokens = sum(len(text.split()) for text in corpus.predictions) / len(corpus.gold)
    sizes = [1, 1312, min(_LARGE, int(_LARGE_TOKENS / tokens))]
    columns = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            sized = _saved(*repeated(corpus, size), Path(folder))
            columns.append(dict([*_functions(sized), *_commands(sized, Path(folder))]))
    report.table("Features: time, and its ratio to the floor", "call", *map("{:,}".format, sizes))
    for name in columns[0]:
        cells = [column[name] for column in columns]
        report.row(
            name, *(f"{duration(taken)} ({figure(taken / floor)})" for taken, floor in cells)
        )


def _saved(predictions, blocks, folder):
    (folder / "gold.m2").write_text("\n\n".join(blocks), "utf-8")
    (folder / "system.txt").write_text("\n".join([*predictions, ""]), "utf-8")
    return Corpus.read(folder / "gold.m2", folder / "system.txt")


def _floor(text):
    def split(content):
        for line in content.decode().split("\n"):
            line.split("|||" if line.startswith("A ") else None)

    return seconds(split, lambda: [text.encode()])


def _functions(corpus):
    gold, predictions, blocks = corpus.gold, corpus.predictions, corpus.gold[:]
    text, m2 = _floor("\n".join(predictions)), _floor("\n\n".join(blocks))
    metric, result = load_metric(), m2_metric.score(predictions, gold)
    raw, raw_sources = list(map(ordinary, predictions)), list(map(ordinary, gold.sources))
    targets = list(map(ordinary, m2_metric.load_m2_dataset(corpus.gold_file)["target"][:]))
    reward, pair = m2_metric.make_reward(), [predictions, gold.sources]

    def compute_on_pairs(references):
        metric.compute(predictions=raw, references=references, sources=raw_sources)

    def add_row_by_row():
        for prediction, reference in zip(predictions, blocks, strict=True):
            metric.add(prediction=prediction, reference=reference)
        metric.compute()

    def on_a_new_result(function):
        return lambda: function(m2_metric.score(predictions, gold))

    page = m2_metric.html_report(result)
    compute_on_pairs(targets)
    calls = {
        "`Gold.from_file`": (lambda: m2_metric.Gold.from_file(corpus.gold_file), m2),
        "`score`": (lambda: m2_metric.score(predictions, gold), text),
        "`score`, `ignore_whitespace_casing`": (
            lambda: m2_metric.score(predictions, gold, ignore_whitespace_casing=True),
            text,
        ),
        "`score`, ordinary text": (lambda: m2_metric.score(raw, gold), 2 * text),
        "`score`, span": (lambda: m2_metric.score(predictions, gold, matching="span"), text),
        "`compute`, raw pairs seen before": (lambda: compute_on_pairs(targets), 3 * text),
        "`compute`, raw pairs never seen": (
            lambda: compute_on_pairs(unseen(targets)),
            3 * text + m2,
        ),
        "`extract_edits`": (lambda: m2_metric.extract_edits(gold.sources, predictions), 2 * text),
        "`make_reward`, ordinary text": (lambda: reward(completions=raw, m2=blocks), 2 * text),
        "`sentence_scores`": (lambda: m2_metric.sentence_scores(predictions, gold), text),
        "`add` row by row, then `compute`": (add_row_by_row, text + m2),
        "`Gold.from_parallel`": (
            lambda: m2_metric.Gold.from_parallel(gold.sources, predictions),
            2 * text + m2,
        ),
        "`load_m2_dataset`": (lambda: m2_metric.load_m2_dataset(corpus.gold_file), m2 + 2 * text),
        "`breakdown`": (on_a_new_result(m2_metric.breakdown), text + m2),
        "`text_report`": (on_a_new_result(m2_metric.text_report), 2 * text + m2),
        "`html_report`": (on_a_new_result(m2_metric.html_report), text + m2 + _floor(page)),
        "`compare`, two systems": (lambda: m2_metric.compare(pair, gold), 2 * text),
        "`differences`, printed": (
            lambda: m2_metric.text_report(
                m2_metric.compare(pair, gold, resamples=0, trials=0).differences()
            ),
            4 * text + m2,
        ),
    }
    return [(name, (seconds(call), floor)) for name, (call, floor) in calls.items()]


def _commands(corpus, folder):
    start = seconds(lambda: subprocess.run([sys.executable, "-c", "import numba"], check=True))
    gold, system, sources = corpus.gold_file, corpus.system_file, folder / "sources.txt"
    floor = start + _floor(gold.read_text("utf-8") + system.read_text("utf-8"))
    table, targets = folder / "rows.jsonl", m2_metric.load_m2_dataset(gold)["target"][:]
    rows = zip(corpus.gold.sources, targets, corpus.predictions, strict=True)
    keys = "source", "target", "prediction"
    lines = [json.dumps(dict(zip(keys, map(ordinary, row), strict=True))) for row in rows]
    table.write_text("\n".join(lines), "utf-8")
    verbose = "".join(verbose_report(m2_metric.score(corpus.predictions, corpus.gold)))
    commands = {
        "`m2scorer`": (["m2scorer", system, gold], floor),
        "`m2scorer -v`": (["m2scorer", "-v", system, gold], floor + _floor(verbose)),
        "`m2-metric score`": (["m2-metric", "score", gold, system], floor),
        "`m2-metric score --html`": (
            ["m2-metric", "score", gold, system, "--html", folder / "page.html"],
            floor,
        ),
        "`m2-metric score`, JSONL pairs": (["m2-metric", "score", table], floor),
        "`m2-metric sentences`": (["m2-metric", "sentences", gold, system], floor),
        "`m2-metric text`": (["m2-metric", "text", gold, "-o", sources], floor),
        "`m2-metric make`": (["m2-metric", "make", sources, system], floor),
    }
    return [
        (name, (seconds(run_command, lambda words=words: words), floor))
        for name, (words, floor) in commands.items()
    ]
