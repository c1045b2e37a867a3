"""Long, looping and many sentences; threads, processes and the size limit."""

import multiprocessing
import random
import signal
import subprocess
import sys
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


def test_a_long_correction_that_loops():
    m2 = block(" ".join(words("s", 1000)), [(0, 1000, " ".join(["x"] * 1000))])
    assert score(["x " * 2000], [m2]).counts == (1, 2, 1)


def test_a_thousand_gold_insertions_at_one_place():
    m2 = block("a b", [(1, 1, "x")] * 1000)
    assert score(["a" + " x" * 1000 + " b"], [m2]).counts == (1000, 1000, 1000)


UNRELATED = """
import resource, sys, m2_metric
def score(tokens, annotators=1):
    lines = [f"A {n} {n + 1}|||X|||-NONE-|||REQUIRED|||-NONE-|||{n}" for n in range(annotators)]
    m2 = "\\n".join(["S" + " a" * tokens, *lines])
    return m2_metric.score(["a", "b " * tokens], ["S a", m2]).counts
score(1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_reserved_memory_follows_use_and_running_out_names_the_row():
    program = UNRELATED + "resource.setrlimit(resource.RLIMIT_AS, [3 << 30] * 2)\n"
    program += "print(score(5000)); score(10_000)"
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "Counts(correct=1, proposed=2, gold=1)\n"
    assert "M2Error: sentence 2 (row 1): not enough memory" in run.stderr


def test_ctrl_c_reaches_the_caller_and_stops_the_kernel():
    """Left alone, the 3,000 passes would outlast the time-out many times over."""
    program = (
        UNRELATED
        + """
import signal, threading
threading.Timer(1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
try:
    score(3000, annotators=3000)
finally:
    [thread.join() for thread in threading.enumerate() if thread.daemon]
"""
    )
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert run.returncode == -signal.SIGINT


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
    splits = []

    def map_and_count(function, tasks, label):
        splits.append(len(tasks))
        return threads.map_on_threads(function, tasks, label)

    monkeypatch.setattr(driver, "_BATCH_WORK", 10**9)
    monkeypatch.setattr(driver, "map_on_threads", map_and_count)
    for module in (driver, threads):
        monkeypatch.setattr(module, "core_count", lambda: cores)
    assert details(*corpus) == small_batches
    assert splits[0] == cores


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
