"""The clock, the inputs and the tables that the benchmarks share."""

import itertools
import re
import shutil
import statistics
import subprocess
import sysconfig
import time
from pathlib import Path
from typing import NamedTuple

from m2_metric import METRIC_PATH, Gold
from m2_metric.inputs.files import lines_of, read_text

_SECONDS_PER_FIGURE = 1.0
_copies_made = itertools.count(1)


class Corpus(NamedTuple):
    gold_file: Path
    system_file: Path
    gold: Gold
    predictions: list[str]

    @property
    def name(self):
        return f"{self.gold_file.parent.name} {self.system_file.stem}"

    @property
    def gold_name(self):
        return f"{self.gold_file.parent.name}/{self.gold_file.name}"

    @classmethod
    def read(cls, gold_file, system_file):
        gold = Gold.from_file(gold_file)
        predictions = lines_of(read_text(system_file), len(gold))
        return cls(Path(gold_file), Path(system_file), gold, predictions)


def load_metric():
    import evaluate  # only here, to keep it out of the processes whose memory is measured

    return evaluate.load(METRIC_PATH)


def seconds(work, prepare=lambda: ()):
    """The median time of `work(*prepare())`, over as many calls as fit in about a second."""
    times, deadline = [], time.perf_counter() + _SECONDS_PER_FIGURE
    while time.perf_counter() < deadline or (len(times) < 3 and sum(times) < 3):
        arguments = prepare()
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def copied(texts):
    """Equal strings in new objects, as a dataset hands them over at each validation."""
    return [text.encode().decode() for text in texts]


def unseen(blocks):
    """The same gold in strings that no cache holds."""
    return [*copied(blocks[:-1]), blocks[-1] + " " * next(_copies_made)]


def ordinary(text):
    """Tokenized text as a chat model would write it."""
    return re.sub(r" ([.,;:!?)]|n't|'s)", r"\1", text).replace("( ", "(")


def block(source, *annotations):
    """An M2 block from tokens, and for each annotator a list of (start, end, correction)."""
    lines = [
        f"A {start} {end}|||X|||{correction}|||REQUIRED|||-NONE-|||{annotator}"
        for annotator, edits in enumerate(annotations)
        for start, end, correction in sorted(edits)
    ]
    return "\n".join([f"S {' '.join(source)}", *lines])


def run_command(name, *arguments, env=None):
    program = shutil.which(name, path=sysconfig.get_path("scripts"))
    subprocess.run([program, *map(str, arguments)], env=env, capture_output=True, check=True)


def duration(value):
    return f"{figure(value)} s" if value >= 1 else f"{figure(value * 1000)} ms"


def figure(value):
    return f"{float(f'{value:.2g}'):,.10g}"


class Report:
    """Prints each row as soon as it is measured."""

    peer_seconds = None  # the first peer's, on the first system

    def table(self, title, *columns):
        print(f"\n### {title}\n")
        self.row(*columns)
        self.row(*["---"] * len(columns))

    def row(self, *cells):
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    def time(self, value):
        if self.peer_seconds is None:
            return duration(value)
        return f"{duration(value)} ({figure(self.peer_seconds / value)}×)"
