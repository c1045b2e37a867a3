"""Compare systems: bootstrap intervals and paired approximate randomization."""

import dataclasses
import numbers
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..engine.annotators import choose_annotators
from ..engine.base.jit import Array
from ..engine.base.threads import map_on_threads
from ..engine.batches import AnnotatorCounts
from ..errors import M2Error, error_prefix, excerpt
from ..inputs.rows import Sentences, as_list
from ..options import Options
from ..scoring.corpus import Counts
from ..scoring.gold import References, as_gold
from ..scoring.result import Result
from ..scoring.scorer import score
from ..text import table

_SENTENCES_PER_TASK = 300_000
_ROUNDING = 1e-12


class SystemScore(NamedTuple):
    name: str
    result: Result
    interval: tuple[float, float] | None  # 95%, for the F-score
    p_value: float | None  # against the first system


@dataclasses.dataclass(frozen=True)
class Comparison:
    """What `compare` returns. It prints as a table."""

    systems: tuple[SystemScore, ...]
    resamples: int
    trials: int
    seed: int

    @property
    def signature(self) -> str:
        sampling = f"resamples:{self.resamples}|trials:{self.trials}|seed:{self.seed}"
        return f"{self.systems[0].result.signature}|{sampling}"

    def as_dict(self) -> dict[str, Any]:
        systems = [
            {
                "name": name,
                **result.as_dict(),
                "interval": interval and list(interval),
                "p_value": p_value,
            }
            for name, result, interval, p_value in self.systems
        ]
        return {"signature": self.signature, "systems": systems}

    def rows(self) -> list[list[object]]:
        """The table, with its heading first."""
        f_name = f"F{self.systems[0].result.options.beta:g}"
        rows: list[list[object]] = [["system", "P", "R", f_name, "95% interval", "p-value"]]
        for name, result, interval, p_value in self.systems:
            span = "{:.4f} to {:.4f}".format(*interval) if interval else "-"
            significance = (
                "-" if p_value is None else f"{p_value:.4f}{'*' if p_value < 0.05 else ' '}"
            )
            rows.append([name, result.precision, result.recall, result.f_score, span, significance])
        return rows

    def __str__(self) -> str:
        tested = any(system.p_value is not None for system in self.systems)
        note = "* differs from the first system at p < 0.05\n" if tested else ""
        return f"{table(self.rows())}\n{note}{self.signature}"


def compare(
    systems: Mapping[str, Sentences] | Sequence[Sentences],
    references: References,
    *,
    resamples: int = 1000,
    trials: int = 10_000,
    seed: int = 0,
    **options: Any,
) -> Comparison:
    """Score several systems, and test each against the first.

    `systems` maps names to predictions. `resamples=0` skips the intervals, and `trials=0` the
    tests. The options are those of `score`.
    """
    for name, value in (("resamples", resamples), ("trials", trials), ("seed", seed)):
        if not isinstance(value, numbers.Integral) or value < 0:
            raise M2Error(f"{name} must be a whole number, 0 or more, not {excerpt(value)}")
    if not isinstance(systems, Mapping):
        systems = {f"system {n}": rows for n, rows in enumerate(as_list(systems, "systems"), 1)}
    if not systems:
        raise M2Error("systems: empty, there is nothing to compare")
    Options.of(options)
    gold = as_gold(references)
    results = []
    for name, predictions in systems.items():
        with error_prefix(str(name)):
            results.append(score(predictions, gold, **options))

    intervals = _bootstrap(results, resamples, seed) if resamples else [None] * len(results)
    p_values = (
        _randomize(results, trials, seed) if trials and results[1:] else [None] * (len(results) - 1)
    )
    scores = map(SystemScore, map(str, systems), results, intervals, [None, *p_values])
    return Comparison(tuple(scores), resamples, trials, seed)


def _bootstrap(results: list[Result], resamples: int, seed: int) -> list[tuple[float, float]]:
    sentences, beta = len(results[0].gold), results[0].options.beta

    def resample(rng: np.random.Generator, count: int) -> list[Array]:
        corpora = rng.integers(sentences, size=(sentences, count))
        return [_f_scores(result._counts, corpora, beta) for result in results]

    f_scores = _repeat(resample, resamples, sentences, seed, "resampling")
    return [(low, high) for low, high in np.percentile(f_scores, [2.5, 97.5], axis=1).T.tolist()]


def _randomize(results: list[Result], trials: int, seed: int) -> list[float]:
    """How often swapping outputs at random parts two systems as far as they really are."""
    first, *others = results
    sentences, beta = len(first.gold), first.options.beta
    pairs = [_end_to_end(first._counts, other._counts) for other in others]

    def shuffle(rng: np.random.Generator, count: int) -> list[Array]:
        rows = np.arange(sentences).reshape(-1, 1)
        swaps = sentences * rng.integers(2, size=(sentences, count), dtype=bool)
        one, other = rows + swaps, rows + sentences - swaps
        return [abs(_f_scores(pair, one, beta) - _f_scores(pair, other, beta)) for pair in pairs]

    gaps = _repeat(shuffle, trials, sentences, seed, "testing")
    observed = np.array([[abs(other.f_score - first.f_score)] for other in others])
    p_values: list[float] = (
        ((gaps >= observed - _ROUNDING).sum(axis=1) + 1) / (trials + 1)
    ).tolist()
    return p_values


def _repeat(
    draw: Callable[[np.random.Generator, int], list[Array]],
    total: int,
    sentences: int,
    seed: int,
    label: str,
) -> Array:
    """Make `total` draws for each system. Each task has its own seed, so threads change nothing."""
    step = max(4, _SENTENCES_PER_TASK // sentences)

    def task(done: int) -> list[Array]:
        return draw(np.random.default_rng([seed, done]), min(step, total - done))

    return np.hstack(map_on_threads(task, range(0, total, step), label))


def _f_scores(outcomes: AnnotatorCounts, corpora: Array, beta: float) -> Array:
    totals, _ = choose_annotators(outcomes, corpora, beta)
    return np.asarray(Counts(*totals.T).f_score(beta))


def _end_to_end(first: AnnotatorCounts, second: AnnotatorCounts) -> AnnotatorCounts:
    starts = np.append(first.starts, second.starts[1:] + first.starts[-1])
    return first._replace(records=np.append(first.records, second.records), starts=starts)
