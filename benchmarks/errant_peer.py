"""Span matching beside ERRANT."""

import re
import subprocess
import tempfile
import time
from pathlib import Path

from timing import copied, duration, figure, seconds

from m2_metric import score


def measure(corpora, folder, report):
    """`folder` holds `errant_parallel` and `errant_compare`."""
    report.table("Span matching", "system", "F0.5", "ERRANT's", "`score`", "ERRANT", "ratio")
    for corpus in corpora:
        their_score, their_time = _run_errant(corpus, Path(folder))
        our_score = score(corpus.predictions, corpus.gold, matching="span").f_score
        our_time = seconds(
            lambda texts, gold: score(texts, gold, matching="span"),
            lambda corpus=corpus: (copied(corpus.predictions), corpus.gold),
        )
        times = duration(our_time), duration(their_time), f"{figure(their_time / our_time)}×"
        report.row(corpus.name, f"{our_score:.4f}", their_score, *times)


def _run_errant(corpus, folder):
    with tempfile.TemporaryDirectory() as scratch:
        sources, edits = Path(scratch, "sources.txt"), Path(scratch, "system.m2")
        sources.write_text("\n".join([*corpus.gold.sources, ""]), "utf-8")
        annotate = ["-orig", sources, "-cor", corpus.system_file, "-out", edits]
        compare = ["-hyp", edits, "-ref", corpus.gold_file]
        start = time.perf_counter()
        subprocess.run([folder / "errant_parallel", *annotate], capture_output=True, check=True)
        table = subprocess.check_output([folder / "errant_compare", *compare], text=True)
        return re.findall(r"\d\.\d+", table)[-1], time.perf_counter() - start
