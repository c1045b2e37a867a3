"""A seeded search for the slowest sentences of up to 512 x 512 tokens, with ten annotators."""

import random
import statistics
import time

from timing import block, figure

from m2_metric import Gold, score
from m2_metric.options import VARIANTS

_SEEDS = range(5000)
_LONGEST = 512
_GROWN_SEEDS = range(24)


def hostile_case(seed, longest=_LONGEST, annotators=10):
    """A prediction, its M2 block and options, drawn to make many alignments tie."""
    rng = random.Random(seed)
    words = [f"w{number}" for number in range(rng.choice([1, 2, 3, 4, 6, 10, 20, 500]))]

    def text():
        length = rng.choice([longest, longest, rng.randint(1, longest), rng.randint(1, 70)])
        period = length if rng.random() < 0.25 else rng.randint(1, 12)
        tokens = (rng.choices(words, k=period) * length)[:length]
        for _ in range(rng.choice([0, 0, 3, 30])):
            tokens[rng.randrange(length)] = rng.choice(words)
        return tokens

    source = text()
    prediction = rng.choice(
        [text(), text(), text(), rng.sample(source, len(source)), [word.upper() for word in text()]]
    )

    def edit():
        start = rng.randint(0, len(source))
        end = min(len(source), start + rng.choice([0, 0, 1, 1, 2, 5]))
        column, length = rng.randrange(len(prediction)), rng.randint(start == end, 3)
        tokens = source[start:end] if rng.random() < 0.1 else prediction[column : column + length]
        return start, end, " ".join(tokens)

    most_edits = rng.choice([1, 5, 20, 200])
    annotations = [{edit() for _ in range(rng.randint(1, most_edits))} for _ in range(annotators)]
    options = {
        "max_unchanged_words": rng.choice([0, 1, 2, 2, 2, 3, 5, 10, 30, 1000]),
        "ignore_whitespace_casing": rng.random() < 0.25,
        "variant": rng.choice(VARIANTS),
    }
    return " ".join(prediction), block(source, *annotations), options


def time_case(seed, *size):
    """The time in seconds, and per pair of tokens in nanoseconds."""
    prediction, m2, options = hostile_case(seed, *size)
    gold = Gold.from_blocks([m2])
    start = time.perf_counter()
    score([prediction], gold, **options)
    taken = time.perf_counter() - start
    return taken, 1e9 * taken / len(prediction.split()) / len(gold.sources[0].split())


def measure(_, report):
    times = {seed: time_case(seed)[0] for seed in _SEEDS}
    report.table(f"Worst cases, out of {len(times):,}", "case", "`score`")
    percentiles = statistics.quantiles(times.values(), n=100)
    report.row("median", report.time(percentiles[49]))
    report.row("99th percentile", report.time(percentiles[98]))
    for seed in sorted(times, key=times.get, reverse=True)[:3]:
        report.row(f"seed {seed}", report.time(times[seed]))

    report.table("The same kinds, grown", "tokens", "annotators", "slowest", "per pair of tokens")
    for size in ((1000, 10), (2000, 10), (4000, 10), (4000, 1)):
        taken, per_pair = max(time_case(seed, *size) for seed in _GROWN_SEEDS)
        report.row(f"{size[0]:,}", size[1], report.time(taken), f"{figure(per_pair)} ns")
