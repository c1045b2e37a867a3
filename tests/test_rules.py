"""The kernel against recorded answers and against the oracle."""

import gzip
import itertools
import json
import os
import random
from pathlib import Path

import numpy as np
import oracle
import pytest
from generate import block, random_case

from m2_metric import Gold, score
from m2_metric.engine import driver
from m2_metric.engine.base import workspace
from m2_metric.engine.driver import count_edits
from m2_metric.options import VARIANTS, Options

pytestmark = pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")

CASES = Path(__file__).parent / "cases"
SEEDS = range(int(os.environ.get("M2_METRIC_SEEDS", "4")))


@pytest.fixture(autouse=True)
def dirty_workspace(monkeypatch):
    """Fresh memory is often zero, which would hide a read of what the kernel never wrote."""
    noise = np.random.default_rng(0).integers(256, size=997, dtype=np.uint8)

    def allocate(*sizes):
        made = workspace.allocate(*sizes)
        clean = made.capacity, made.reach, made.heads, made.arc_list
        for array in (*made, *made.arc_list):
            if not any(array is other for other in clean):
                start = array.view(np.uint8)[:20_000]
                start[:] = np.resize(noise, len(start))
        return made

    monkeypatch.setattr(driver, "allocate", allocate)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", ["random", "ties", "degenerate"])
def test_recorded_cases(name, variant):
    for line in gzip.decompress((CASES / f"{name}.jsonl.gz").read_bytes()).splitlines():
        case = json.loads(line)
        options = {key: case[key] for key in ("max_unchanged_words", "ignore_whitespace_casing")}
        [sentence] = score([case["prediction"]], [case["m2"]], variant=variant, **options).sentences
        expected = {int(annotator): answer for annotator, answer in case[variant].items()}
        assert sentence.by_annotator == {a: tuple(e["counts"]) for a, e in expected.items()}, case
        for annotator, answer in expected.items():
            if "edits" in answer:
                edits = [[e.start, e.end, e.correction] for e in sentence.edits_for(annotator)]
                assert edits == answer["edits"], case


def generated(seed, variant):
    """Each case as the package takes it and as the oracle does."""
    rng = random.Random(f"{seed} {variant}")
    for _ in range(150):
        source, hypothesis, annotations = random_case(rng, longest=rng.choice([5, 9, 14]))
        keeps = rng.choice([0, 1, 2, 2, 2, 3, 5, 50])
        options = {"variant": variant, "max_unchanged_words": keeps}
        golds = [oracle.tidy(edits) if variant == "standard" else edits for edits in annotations]
        reference = oracle.Sentence(source, hypothesis, keeps, variant)
        yield " ".join(hypothesis), block(" ".join(source), *annotations), options, reference, golds


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_edits_follow_the_rules(seed, variant):
    for hypothesis, m2, options, reference, golds in generated(seed, variant):
        for ignore in (False, True):
            [sentence] = score(
                [hypothesis], [m2], ignore_whitespace_casing=ignore, **options
            ).sentences
            for annotator, gold in enumerate(golds):
                found = (
                    sentence.by_annotator[annotator],
                    [e[:4] for e in sentence.edits_for(annotator)],
                )
                assert found == reference.score(gold, ignore), (hypothesis, m2, options, ignore)


def test_rule_9_spans_past_the_end_of_the_source():
    edits = [(1, 1, ["a", "a a"]), (1, 1, ["a"])]
    options = {"variant": "nus-3.2", "max_unchanged_words": 0}
    [sentence] = score(["a a a a"], [block("a", edits)], **options).sentences
    expected = oracle.Sentence(["a"], ["a"] * 4, 0, "nus-3.2").score(edits, False)
    assert (sentence.counts, [edit[:4] for edit in sentence.edits]) == expected


def large_search(hypothesis, m2, options):
    """Each annotator's edit arcs, as found by the search that large lattices get."""
    gold = Gold.from_blocks([m2])._encoded(tidy=options["variant"] == "standard")
    found = count_edits(
        gold, np.arange(1), [hypothesis], Options(**options), edits="any", replay_limit=0
    )
    for path in np.split(found.edits, np.cumsum(found.records["edits"])[:-1]):
        ends = path[["row", "column", "last_row", "last_column"]].tolist()
        yield {(arc[:2], arc[2:]) for arc in ends}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_search_for_large_lattices_is_lightest_when_large(seed, variant):
    for hypothesis, m2, options, reference, golds in generated(seed, variant):
        for edits, arcs in zip(golds, large_search(hypothesis, m2, options), strict=True):
            assert reference.is_lightest_when_large(edits, arcs), (hypothesis, m2, options)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_search_for_large_lattices_where_rule_2_would_lose_arcs(seed):
    """Periodic texts make rule 2's greed bite, which a large lattice must ignore."""
    rng = random.Random(seed)
    for _ in range(8):
        periods = [rng.choices("abc", k=rng.randint(2, 6)) for _ in range(2)]
        source, hypothesis = ((period * 15)[: rng.randint(18, 30)] for period in periods)
        edits = [
            (start, start + 1, [""]) for start in sorted(rng.sample(range(18), rng.randint(0, 2)))
        ]
        options = {"variant": "standard", "max_unchanged_words": rng.choice([1, 2, 3, 5])}
        reference = oracle.Sentence(source, hypothesis, options["max_unchanged_words"], "standard")
        [arcs] = large_search(" ".join(hypothesis), block(" ".join(source), edits), options)
        assert reference.is_lightest_when_large(edits, arcs), (source, hypothesis, edits, options)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", SEEDS)
def test_many_gold_insertions_at_one_place(seed, variant):
    rng = random.Random(seed)
    for _ in range(40):
        hypothesis = ["s", *rng.choices("ab", k=rng.randint(3, 12)), "t"]
        texts = [" ".join(rng.choices("ab", k=rng.choice([1, 1, 2]))) for _ in range(12)]
        edits = [(1, 1, [text]) for text in texts[: rng.randint(2, 12)]]
        [sentence] = score([hypothesis], [block("s t", edits)], variant=variant).sentences
        expected = oracle.Sentence(["s", "t"], hypothesis, 2, variant).score(edits, False)
        assert (sentence.counts, [edit[:4] for edit in sentence.edits]) == expected


@pytest.mark.parametrize("variant", VARIANTS)
def test_arrays_grow_from_nothing(variant, monkeypatch):
    tiny = np.ones(1, workspace.CAPACITY)
    monkeypatch.setattr(driver, "first_capacity", lambda *_: tiny.copy())
    for hypothesis, m2, options, reference, golds in itertools.islice(generated(0, variant), 60):
        [sentence] = score([hypothesis], [m2], **options).sentences
        for annotator, gold in enumerate(golds):
            edits = [edit[:4] for edit in sentence.edits_for(annotator)]
            assert (sentence.by_annotator[annotator], edits) == reference.score(gold, False)
