"""How far chance could move F-scores. Annotators are chosen anew in every draw."""

from collections.abc import Callable, Sequence

import numpy as np

from ..engine.annotators import choose_annotators, mixed_totals
from ..engine.base.jit import Array
from ..engine.base.threads import map_on_threads
from ..scoring.corpus import Counts
from ..scoring.result import Result

Interval = tuple[float, float]

_SENTENCES_PER_TASK = 300_000
_FEWEST_RESAMPLES_PER_TASK = 4
_FEWEST_TRIALS_PER_TASK = 64  # Fewer would leave SIMD little to do.
_ROUNDING = 1e-12


def bootstrap(results: Sequence[Result], resamples: int, seed: int) -> Array:
    """A row of F-scores for each system. A column is one resample, the same for all systems."""
    sentences, beta = len(results[0].gold), results[0].options.beta

    def resample(rng: np.random.Generator, count: int) -> list[Array]:
        corpora = rng.integers(sentences, size=(sentences, count))
        return [
            _f_scores(choose_annotators(result._counts, corpora, beta)[0], beta)
            for result in results
        ]

    per_task = max(_FEWEST_RESAMPLES_PER_TASK, _SENTENCES_PER_TASK // sentences)
    return _repeat(resample, resamples, per_task, seed, "resampling")


def middle_95_percent(values: Array) -> Interval:
    low, high = np.percentile(values, [2.5, 97.5]).tolist()
    return low, high


def randomization_p_values(pairs: Sequence[tuple[Result, Result]], trials: int, seed: int) -> Array:
    """How often swapping outputs at random parts two systems as far as they really are."""
    sentences, beta = len(pairs[0][0].gold), pairs[0][0].options.beta

    def shuffle(rng: np.random.Generator, count: int) -> list[Array]:
        swaps = rng.integers(2, size=(sentences, count), dtype=bool)
        both_sides = np.hstack([swaps, ~swaps])
        gaps = []
        for first, second in pairs:
            totals = mixed_totals(first._counts, second._counts, both_sides, beta)
            f_scores = _f_scores(totals, beta)
            gaps.append(abs(f_scores[:count] - f_scores[count:]))
        return gaps

    per_task = max(_FEWEST_TRIALS_PER_TASK, _SENTENCES_PER_TASK // sentences)
    gaps = _repeat(shuffle, trials, per_task, seed, "testing")
    observed = np.array([[abs(second.f_score - first.f_score)] for first, second in pairs])
    return ((gaps >= observed - _ROUNDING).sum(axis=1) + 1) / (trials + 1)


def holm(p_values: Array) -> Array:
    """Raise p-values so that the 5% risk of a false find holds for all the tests together."""
    rising = np.argsort(p_values)
    tests_left = np.arange(len(p_values), 0, -1)
    corrected = np.empty_like(p_values)
    corrected[rising] = np.maximum.accumulate(p_values[rising] * tests_left)
    return np.minimum(corrected, 1)


def _repeat(
    draw: Callable[[np.random.Generator, int], list[Array]],
    total: int,
    per_task: int,
    seed: int,
    label: str,
) -> Array:
    """Make `total` draws. Each task has its own seed, so the number of threads changes nothing."""

    def task(done: int) -> list[Array]:
        return draw(np.random.default_rng([seed, done]), min(per_task, total - done))

    return np.hstack(map_on_threads(task, range(0, total, per_task), label))


def _f_scores(totals: Array, beta: float) -> Array:
    return np.asarray(Counts(*totals.T).f_score(beta))
