"""A comparison as two tables, with notes that say what was tested and what came of it."""

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .tables import Table

if TYPE_CHECKING:
    from .comparison import Comparison, PairTest

_SIGNIFICANT = 0.05
_MOST_PAIRS_PRINTED = 15
_ONLY_NEIGHBOURS = "These pairs are neighbours in rank. The JSON and the HTML report have all."


def printed_tables(comparison: "Comparison") -> list[Table]:
    tables = [system_table(comparison)]
    if len(comparison.pairs) > _MOST_PAIRS_PRINTED:
        tables.append(pair_table(comparison, _neighbours(comparison)).with_note(_ONLY_NEIGHBOURS))
    elif comparison.pairs:
        tables.append(pair_table(comparison, comparison.pairs))
    return [*tables[:-1], tables[-1].with_note(comparison.signature)]


def system_table(comparison: "Comparison") -> Table:
    against_best = p_values_against_best(comparison)
    f_scores = [system.result.f_score for system in comparison.systems]
    best = [row for row, f_score in enumerate(f_scores) if f_score == max(f_scores)]
    rows = [
        [
            name,
            result.precision,
            result.recall,
            result.f_score,
            interval and "{:.4f} to {:.4f}".format(*interval),
            _p_text(against_best.get(name)),
        ]
        for name, result, interval, _ in comparison.systems
    ]
    heading = ["system", "P", "R", f_name(comparison), "95% interval", "p vs best"]
    table = Table(heading, rows, _verdict(comparison), best if comparison.pairs else ())
    return table.without_empty_columns()


def pair_table(comparison: "Comparison", pairs: Sequence["PairTest"]) -> Table:
    rows = [
        [
            f"{pair.second} vs {pair.first}",
            f"{pair.difference:+.4f}",
            pair.interval and "{:+.4f} to {:+.4f}".format(*pair.interval),
            _p_text(pair.p_value),
            _p_text(pair.holm_p_value) if len(comparison.pairs) > 1 else None,
        ]
        for pair in map(_with_winner_second, pairs)
    ]
    heading = ["pair", f"{f_name(comparison)} difference", "95% interval", "p", "Holm p"]
    return Table(heading, rows, _method(comparison)).without_empty_columns()


def f_name(comparison: "Comparison") -> str:
    return f"F{comparison.best.result.options.beta:g}"


def p_values_against_best(comparison: "Comparison") -> dict[str, float]:
    """Each other system's Holm p, if the pairs were tested."""
    best = comparison.best.name
    return {
        pair.first if pair.second == best else pair.second: pair.holm_p_value
        for pair in comparison.pairs
        if best in (pair.first, pair.second) and pair.holm_p_value is not None
    }


def _neighbours(comparison: "Comparison") -> list["PairTest"]:
    ranking = sorted(comparison.systems, key=lambda system: -system.result.f_score)
    by_names = {frozenset((pair.first, pair.second)): pair for pair in comparison.pairs}
    neighbours = itertools.pairwise(system.name for system in ranking)
    return [by_names[frozenset(names)] for names in neighbours]


def _with_winner_second(pair: "PairTest") -> "PairTest":
    if pair.difference >= 0:
        return pair
    interval = pair.interval and (0 - pair.interval[1], 0 - pair.interval[0])  # never -0.0
    return pair._replace(
        first=pair.second, second=pair.first, difference=-pair.difference, interval=interval
    )


def _verdict(comparison: "Comparison") -> list[str]:
    p_values = p_values_against_best(comparison)
    if not p_values:
        return []
    best, p_name = comparison.best.name, "Holm p" if len(comparison.pairs) > 1 else "p"
    if close := [name for name, p_value in p_values.items() if p_value >= _SIGNIFICANT]:
        others = " or ".join(close)
        return [f"{best} is not significantly better than {others} ({p_name} 0.05 or more)."]
    others = "every other system" if len(p_values) > 1 else next(iter(p_values))
    return [f"{best} is significantly better than {others} ({p_name} below 0.05)."]


def _method(comparison: "Comparison") -> list[str]:
    pairs, trials = len(comparison.pairs), comparison.trials
    if not trials:
        return []
    notes = ["p: the chance of so large a gap between equally good systems (paired randomization)."]
    if pairs > 1:
        notes.append(f"Holm p, and p vs best: corrected for testing {pairs} pairs.")
    if pairs / (trials + 1) >= _SIGNIFICANT:
        notes.append(f"{trials:,} trials are too few for any pair to be significant.")
    return notes


def _p_text(p_value: float | None) -> str | None:
    """Rounded, but never to zero."""
    if p_value is None:
        return None
    return f"{p_value:.4f}" if p_value >= 0.00005 else "<0.0001"
