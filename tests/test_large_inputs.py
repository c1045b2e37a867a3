"""Long, looping and many sentences; threads, processes and the size limit."""

import multiprocessing
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from generate import block, random_case

from m2_metric import Gold, M2Error, score
from m2_metric.engine import driver
from m2_metric.engine.base import threads

pytestmark = pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")


def words(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def test_a_long_loop():
    source = "People get certain disease because of genetic changes ."
    m2 = block(source, [(3, 4, "diseases"), (6, 6, "of")])
    prediction = "People get certain diseases because" + " of" * 25_600
    assert score([prediction], [m2]).counts == (2, 3, 2)


def test_an_unrelated_pair_with_gold_edits_in_the_dense_region():
    m2 = block(" ".join(words("s", 600)), [(200, 201, ""), (400, 400, "h390")])
    assert score([words("h", 600)], [m2]).counts == (2, 5, 2)


def test_an_essay():
    source = words("w", 5000)
    edits = [(place, place + 1, f"new{place}") for place in range(10, 5000, 25)]
    prediction = [f"new{place}" if place % 25 == 10 else word for place, word in enumerate(source)]
    [sentence] = score([prediction], [block(" ".join(source), edits)]).sentences
    assert sentence.counts == (200, 200, 200)
    assert [(e.start, e.end, e.correction) for e in sentence.edits] == edits


@pytest.mark.parametrize(("source", "prediction"), [(10_001, 10_001), (1, 1_000_001)])
def test_past_the_limit_the_sentence_is_named(source, prediction):
    with pytest.raises(M2Error, match=r"sentence 2 \(row 1\): too long"):
        score(["a", "b " * prediction], ["S a", "S" + " a" * source])


@pytest.fixture(scope="module")
def corpus():
    rng = random.Random(0)
    cases = [random_case(rng) for _ in range(3000)]
    gold = Gold.from_blocks([block(" ".join(source), *edits) for source, _, edits in cases])
    return [" ".join(hypothesis) for _, hypothesis, _ in cases], gold


def details(predictions, gold):
    result = score(predictions, gold, ignore_whitespace_casing=True)
    return result.counts, [(one.by_annotator, one.edits) for one in result.sentences[::40]]


@pytest.fixture
def small_batches(monkeypatch, corpus):
    """Make the corpus count as large. Return what one serial pass gives."""
    serial = details(*corpus)
    monkeypatch.setattr(driver, "_SERIAL_WORK", 1000)
    monkeypatch.setattr(driver, "_BATCH_WORK", 5000)
    return serial


@pytest.mark.parametrize("cores", [1, 2, 7])
def test_any_number_of_threads_gives_one_result(corpus, small_batches, monkeypatch, cores):
    monkeypatch.setattr(threads, "core_count", lambda: cores)
    assert details(*corpus) == small_batches


def test_several_threads_score_at_once(corpus, small_batches):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: details(*corpus), range(4))) == [small_batches] * 4


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_workers_score_after_their_parent(corpus, small_batches, method):
    details(*corpus)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(details, [corpus] * 2).get(300) == [small_batches] * 2
