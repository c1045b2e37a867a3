"""Several systems on one gold: their scores, and a test of each pair."""

import dataclasses
import itertools
import numbers
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from typing_extensions import Unpack

from ..errors import M2Error, error_prefix, excerpt
from ..inputs.rows import Sentences, as_list
from ..options import Options, ScoringOptions
from ..scoring.gold import Gold, References, as_gold
from ..scoring.result import Result
from ..scoring.scorer import score
from .comparison_tables import f_name, p_values_against_best, printed_tables
from .differences import Differences
from .significance import Interval, bootstrap, holm, middle_95_percent, randomization_p_values
from .tables import Table, Tabular

if TYPE_CHECKING:
    import pandas

_LIKE_SOURCE: ScoringOptions = {"tokenize": "source"}


class SystemScore(NamedTuple):
    name: str
    result: Result
    interval: Interval | None  # 95%, for the F-score
    p_value: float | None  # against the first system, with no correction


class PairTest(NamedTuple):
    first: str
    second: str
    difference: float  # the second's F-score minus the first's
    interval: Interval | None  # 95%, for the difference
    p_value: float | None
    holm_p_value: float | None  # corrected for the number of pairs


@dataclasses.dataclass(frozen=True, repr=False)
class Comparison(Tabular):
    """What `compare` returns. It prints as a table of the systems and one of the pairs."""

    systems: tuple[SystemScore, ...]
    resamples: int
    trials: int
    seed: int
    pairs: tuple[PairTest, ...] = ()

    @property
    def best(self) -> SystemScore:
        """The system with the highest F-score, or the first of several."""
        return max(self.systems, key=lambda system: system.result.f_score)

    @property
    def signature(self) -> str:
        """A setting that came out differently among the systems has a value for each, in order."""
        signatures = (system.result.signature.split("|") for system in self.systems)
        settings = [_merged(fields) for fields in zip(*signatures, strict=True)]
        sampling = f"resamples:{self.resamples}|trials:{self.trials}|seed:{self.seed}"
        return "|".join([*settings, sampling])

    def differences(self, first: str | int = 0, second: str | int = 1) -> Differences:
        """The sentences on which two systems differ. Give their names or positions."""
        return Differences.between(self._find(first)[:2], self._find(second)[:2])

    def as_dict(self) -> dict[str, Any]:
        systems = [
            {
                "name": name,
                **result.as_dict(),
                "interval": interval and list(interval),
                "p_value": p_value,
                "warnings": list(result.warnings),
            }
            for name, result, interval, p_value in self.systems
        ]
        pairs = [
            pair._asdict() | {"interval": pair.interval and list(pair.interval)}
            for pair in self.pairs
        ]
        return {
            "signature": self.signature,
            "best": self.best.name,
            "systems": systems,
            "pairs": pairs,
        }

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each system. For the pairs, there is `pandas.DataFrame(comparison.pairs)`."""
        import pandas

        against_best = p_values_against_best(self)
        return pandas.DataFrame(
            {
                "name": name,
                **result.as_dict(),
                **dict(zip(["low", "high"], interval or [None, None], strict=True)),
                "best": result.f_score == self.best.result.f_score,
                "p_against_best": against_best.get(name),
            }
            for name, result, interval, _ in self.systems
        )

    def __repr__(self) -> str:
        best = f"{self.best.name!r}, {f_name(self)} {self.best.result.f_score:.4f}"
        return f"<Comparison of {len(self.systems)}: best {best}>"

    def _tables(self) -> list[Table]:
        return printed_tables(self)

    def _find(self, system: str | int) -> SystemScore:
        names = [one.name for one in self.systems]
        if isinstance(system, numbers.Integral) and -len(names) <= system < len(names):
            return self.systems[system]
        if system in names:
            return self.systems[names.index(system)]
        if len(names) == 1:
            raise M2Error("differences need two systems, and this comparison has one")
        raise M2Error(f"no system {excerpt(system)}; there are {', '.join(map(excerpt, names))}")


def _merged(fields: Sequence[str]) -> str:
    """`tokenize:none` and `tokenize:source` give `tokenize:none,source`."""
    first, *others = fields
    if len(set(fields)) == 1:
        return first
    return ",".join([first, *(field.partition(":")[2] for field in others)])


def compare(
    systems: Mapping[str, Sentences] | Sequence[Sentences],
    references: References,
    *,
    sources: Sentences | None = None,
    resamples: int = 1000,
    trials: int = 10_000,
    seed: int = 0,
    **options: Unpack[ScoringOptions],
) -> Comparison:
    """Score several systems, and test each pair.

    `systems` maps names to predictions. `resamples=0` skips the intervals, and `trials=0` the
    tests. The references, sources and options are those of `score`.
    """
    for name, value in (("resamples", resamples), ("trials", trials), ("seed", seed)):
        if not isinstance(value, numbers.Integral) or value < 0:
            raise M2Error(f"{name} must be a whole number, 0 or more, not {excerpt(value)}")
    if not isinstance(systems, Mapping):
        systems = {f"system {n}": rows for n, rows in enumerate(as_list(systems, "systems"), 1)}
    if not systems:
        raise M2Error("systems: empty, there is nothing to compare")
    Options.of(options)
    results = _scored(systems, as_gold(references, sources), options)
    return _tested(results, resamples, trials, seed)


def _scored(
    systems: Mapping[str, Sentences], gold: Gold, options: ScoringOptions
) -> dict[str, Result]:
    results = {}
    for key, predictions in systems.items():
        if (name := str(key)) in results:
            raise M2Error(f"systems: two are named {excerpt(name)}")
        with error_prefix(name):
            results[name] = score(predictions, gold, **options)

    # Plain references are tokenized to suit the predictions, but all systems must meet one gold.
    if len({id(result.gold) for result in results.values()}) > 1:
        for name, result in results.items():
            if result.options.tokenize is None:
                with error_prefix(name):
                    results[name] = score(result.hypotheses, gold, **options | _LIKE_SOURCE)
    return results


def _tested(results: dict[str, Result], resamples: int, trials: int, seed: int) -> Comparison:
    pairs = list(itertools.combinations(results, 2))
    intervals, pair_intervals, p_values, holm_p_values = {}, {}, {}, {}
    if resamples:
        draws = dict(zip(results, bootstrap(list(results.values()), resamples, seed), strict=True))
        intervals = {name: middle_95_percent(f_scores) for name, f_scores in draws.items()}
        pair_intervals = {(a, b): middle_95_percent(draws[b] - draws[a]) for a, b in pairs}
    if trials and pairs:
        found = randomization_p_values([(results[a], results[b]) for a, b in pairs], trials, seed)
        p_values = dict(zip(pairs, found.tolist(), strict=True))
        holm_p_values = dict(zip(pairs, holm(found).tolist(), strict=True))

    baseline = next(iter(results))
    systems = tuple(
        SystemScore(name, result, intervals.get(name), p_values.get((baseline, name)))
        for name, result in results.items()
    )
    tests = tuple(
        PairTest(
            first,
            second,
            results[second].f_score - results[first].f_score,
            pair_intervals.get((first, second)),
            p_values.get((first, second)),
            holm_p_values.get((first, second)),
        )
        for first, second in pairs
    )
    return Comparison(systems, resamples, trials, seed, tests)
