"""How time and memory grow with the corpus and with one sentence."""

import itertools
import multiprocessing
import re
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from timing import block, figure, seconds

from m2_metric import Gold, M2Warning, score

_SOURCE = "People get certain disease because of the genetic changes in their body ."


def repeated(corpus, size):
    rows = [row % len(corpus.gold) for row in range(size)]
    # Each row gets strings of its own, as if read from a file.
    return [f"{corpus.predictions[row]} " for row in rows], [f"{corpus.gold[row]} " for row in rows]


def loop(tokens):
    edits = [(3, 4, "diseases"), (6, 7, ""), (6, 6, "of the"), (9, 9, "the")]
    prediction = ["People", "get", "certain", "diseases", *["because", "of", "the"] * tokens]
    return [" ".join(prediction[:tokens])], [block(_SOURCE.split(), edits)]


def unrelated(tokens):
    source, prediction = ([f"{side}{number}" for number in range(tokens)] for side in "sh")
    places = range(tokens // 10, tokens, tokens // 5)
    edits = [edit for at in places for edit in ((at, at + 1, ""), (at + 5, at + 5, f"h{at}"))]
    return [" ".join(prediction)], [block(source, edits)]


def insertions(count):
    return [f"a {'x ' * count}b"], [block(["a", "b"], [(1, 1, "x")] * count)]


def essay(corpus, tokens):
    """The corpus's own text as one sentence, with every 25th token corrected."""
    source = list(itertools.islice(itertools.cycle(" ".join(corpus.gold.sources).split()), tokens))
    prediction, edits = list(source), []
    for number, place in enumerate(range(10, tokens, 25)):
        inserts, correction = [(False, "has"), (False, ""), (True, "the")][number % 3]
        edits.append((place, place + (not inserts), correction))
        prediction[place] = f"{correction} {source[place]}" if inserts else correction
    return [" ".join(prediction)], [block(source, edits)]


def measure(corpora, report):
    corpus = corpora[0]
    size = len(corpus.gold)
    series = [
        ("corpus of {:,} sentences", repeated, [corpus], [size, 10 * size, 100 * size, 1_000_000]),
        ("loop of {:,} tokens", loop, [], [256, 2560, 25_600]),
        ("unrelated pair, {0:,} x {0:,}", unrelated, [], [500, 2000, 5000]),
        ("{:,} gold insertions at one place", insertions, [], [250, 1000, 4000]),
        ("essay of {:,} tokens", essay, [corpus], [5000]),
    ]
    report.table("Growth", "input", "`score`", "size ratio", "time ratio", "peak memory")
    for label, make, arguments, sizes in series:
        first = None
        for size in sizes:
            # A process for each, so that the peak is its own.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                taken, cells, megabytes = pool.submit(_run, make, *arguments, size).result()
            first = first or (cells, taken)
            ratios = figure(cells / first[0]), figure(taken / first[1])
            report.row(label.format(size), report.time(taken), *ratios, f"{megabytes:,} MB")


def _run(make, *arguments):
    warnings.simplefilter("ignore", M2Warning)
    predictions, blocks = make(*arguments)
    gold = Gold.from_blocks(blocks)
    score(["a"], ["S b"])
    taken = seconds(lambda: score(predictions, gold))
    megabytes = _peak_kilobytes() >> 10
    pairs = zip(gold.sources, predictions, strict=True)
    return taken, sum(len(one.split()) * len(other.split()) for one, other in pairs), megabytes


def _peak_kilobytes():
    """Needs Linux. `getrusage` would report the parent's peak too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
