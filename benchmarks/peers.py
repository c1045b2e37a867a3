"""Our interfaces beside other scorers' commands."""

import itertools
import os
import shlex
import subprocess
import tempfile
import time

from timing import copied, duration, figure, load_metric, ordinary, run_command, seconds, unseen

from m2_metric import compare, score, sentence_scores
from m2_metric.reports.nus import summary


def measure(corpora, peers, timeout, report):
    report.table("Systems", "system", "F0.5", "`score`", "span", *peers)
    for corpus in corpora:
        f_score = score(corpus.predictions, corpus.gold).f_score
        theirs = [_time_peer(command, corpus, timeout) for command in peers.values()]
        if corpus is corpora[0] and theirs:
            report.peer_seconds = theirs[0]
        ours = seconds(score, lambda corpus=corpus: (copied(corpus.predictions), corpus.gold))
        spans = seconds(lambda c=corpus: score(c.predictions, c.gold, matching="span"))
        cells = [
            f"{duration(taken)} ({figure(taken / ours)}×)" if taken else f"over {timeout:g} s"
            for taken in theirs
        ]
        report.row(
            corpus.system_file.stem, f"{f_score:.4f}", report.time(ours), report.time(spans), *cells
        )

    report.table(f"Interfaces, on {corpora[0].system_file.stem}", "call", "time")
    for name, taken in _interfaces(corpora[0]):
        report.row(name, report.time(taken))
    systems, gold = [corpus.predictions for corpus in corpora], corpora[0].gold
    taken = seconds(lambda: compare(systems, gold))
    report.row(f"`compare`, {len(systems)} systems", report.time(taken))


def _time_peer(command, corpus, timeout):
    """The peer's time, or None if it ran out. Stops the benchmark if the scores differ."""
    arguments = [*shlex.split(command), corpus.system_file, corpus.gold_file]
    start = time.perf_counter()
    try:
        output = subprocess.check_output(arguments, text=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return None
    taken = time.perf_counter() - start
    ours = [
        summary(score(corpus.predictions, corpus.gold, variant=variant))
        for variant in ("nus-master", "nus-3.2")
    ]
    if not output.endswith(tuple(ours)):
        raise SystemExit(f"{command} disagrees on {corpus.system_file}:\n{output}\n{ours[0]}")
    return taken


def _interfaces(corpus):
    metric, blocks, predictions = load_metric(), corpus.gold[:], corpus.predictions

    def compute(texts, references):
        metric.compute(predictions=texts, references=references)

    compute(predictions, blocks)
    yield "`compute`, M2 seen before", seconds(compute, lambda: (predictions, copied(blocks)))
    yield "`compute`, M2 never seen", seconds(compute, lambda: (predictions, unseen(blocks)))

    raw = list(map(ordinary, predictions))
    yield "`score`, ordinary text", seconds(score, lambda: (copied(raw), corpus.gold))
    yield "`compute`, ordinary text, M2 never seen", seconds(compute, lambda: (raw, unseen(blocks)))

    short = [row for row, text in enumerate(predictions) if len(text.split()) <= 15] or [0]
    for name, call in (("`score`", score), ("`compute`", compute)):
        singles = (([predictions[row]], [blocks[row]]) for row in itertools.cycle(short))
        yield f"{name}, one short sentence with its M2", seconds(call, singles.__next__)

    for count in (1, 100):
        rows = [row for row in range(len(blocks)) for _ in range(count)]
        arguments = copied(predictions[row] for row in rows), corpus.gold, rows
        taken = seconds(sentence_scores, lambda arguments=arguments: arguments)
        yield f"`sentence_scores`, {count} for each source", taken

    files = corpus.system_file, corpus.gold_file
    yield "`m2scorer`, whole process", seconds(lambda: run_command("m2scorer", *files))
    with tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        run_command("m2scorer", *files, env=os.environ | {"NUMBA_CACHE_DIR": empty})
        yield "`m2scorer`, first run, compiling included", time.perf_counter() - start
