"""Combine several systems' tokenized outputs, by voting on edits and by minimum Bayes risk.

python examples/combine_systems.py [GOLD.m2 OUTPUT.txt OUTPUT.txt ...]
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

import m2_metric

DATA = Path(__file__).parent / "data"


def vote(sources, systems):
    """Apply the edits that more than half of the systems make. No two of those can overlap."""
    by_system = [m2_metric.extract_edits(sources, outputs) for outputs in systems]
    for source, *edit_lists in zip(sources, *by_system, strict=True):
        votes = Counter(edit for edits in edit_lists for edit in edits)
        tokens = source.split()
        for edit in sorted(votes, reverse=True):  # from the right, so that offsets stay true
            if 2 * votes[edit] > len(systems):
                tokens[edit.start : edit.end] = edit.correction.split()
        yield " ".join(tokens)


def minimum_bayes_risk(sources, systems):
    """Pick for each sentence the output that scores best when the others are its references."""
    golds = [m2_metric.Gold.from_parallel(sources, outputs) for outputs in systems]
    agreement = [
        sum(m2_metric.sentence_scores(outputs, gold, beta=1).f_score for gold in golds)
        for outputs in systems
    ]
    return [systems[best][row] for row, best in enumerate(np.argmax(agreement, axis=0))]


def main():
    gold_file, *files = sys.argv[1:] or [DATA / "gold.m2", DATA / "system.txt", DATA / "other.txt"]
    gold = m2_metric.Gold.from_file(gold_file)
    systems = [Path(file).read_text("utf-8-sig").splitlines() for file in files]
    best = max(m2_metric.score(outputs, gold).f_score for outputs in systems)
    print(f"best single system: {best:.4f}")
    for combine in (vote, minimum_bayes_risk):
        result = m2_metric.score(combine(gold.sources, systems), gold)
        print(f"{combine.__name__}: {result.f_score:.4f}")


if __name__ == "__main__":
    main()
