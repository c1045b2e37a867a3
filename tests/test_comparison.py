"""Intervals, tests of each pair, and the sentences on which two systems differ."""

import itertools
import json
import random

import numpy as np
import pytest
from generate import EASY, TORN, block, random_case

from m2_metric import Gold, M2Error, M2Warning, compare, score
from m2_metric.analysis.significance import holm
from m2_metric.engine.base import threads

TORN_OUTPUT = "x b c d e f g h i j"


def random_systems(count, sentences=60):
    rng = random.Random(3)
    cases = [random_case(rng) for _ in range(sentences)]
    blocks = [block(" ".join(source), *edits) for source, _, edits in cases]
    systems = [
        [rng.choice([source, output, output[1:]]) for source, output, _ in cases]
        for _ in range(count)
    ]
    return systems, Gold.from_blocks(blocks)


def test_comparison_is_seeded_and_identical_systems_give_one(predictions, gold, monkeypatch):
    systems = {"a": predictions, "same": predictions, "idle": gold.sources}
    monkeypatch.setattr(threads, "core_count", lambda: 3)
    comparison = compare(systems, gold, trials=60_000)  # three tasks
    first, same, idle = comparison.systems
    assert (first.p_value, same.p_value, same.interval) == (None, 1, first.interval)
    assert first.interval[0] < first.result.f_score < first.interval[1]
    assert idle.p_value < 0.01
    assert comparison.pairs[0] == ("a", "same", 0, (0, 0), 1, 1)
    assert (
        compare(systems, gold, trials=60_000, seed=1).as_dict()["systems"]
        != comparison.as_dict()["systems"]
    )
    monkeypatch.setattr(threads, "core_count", lambda: 1)
    assert compare(systems, gold, trials=60_000).as_dict() == comparison.as_dict()


def test_each_resample_chooses_its_annotators_again():
    systems = [[TORN_OUTPUT] + ["x b"] * 9, [TORN_OUTPUT] + ["x b", "a b", "q b"] * 3]
    blocks = [TORN] + [EASY] * 9
    corpora = np.random.default_rng([0, 0]).integers(10, size=(10, 200)).T
    first, second = np.array(
        [
            [score([one[i] for i in rows], [blocks[i] for i in rows]).f_score for rows in corpora]
            for one in systems
        ]
    )
    comparison = compare(systems, blocks, resamples=200)
    assert comparison.systems[0].interval == tuple(np.percentile(first, [2.5, 97.5]))
    assert comparison.pairs[0].interval == tuple(np.percentile(second - first, [2.5, 97.5]))


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
@pytest.mark.parametrize("options", [{}, {"beta": 0.3}, {"beta": 2}, {"matching": "span"}])
def test_each_pair_is_tested_as_if_every_shuffle_were_scored_afresh(options):
    systems, gold = random_systems(3)
    swaps = np.random.default_rng([0, 0]).integers(2, size=(len(gold), 70), dtype=bool).T

    def gap(pair, swapped):
        sides = (
            [pair[side ^ int(swap)][row] for row, swap in enumerate(swapped)] for side in (0, 1)
        )
        one, other = (score(side, gold, **options).f_score for side in sides)
        return abs(one - other)

    expected = [
        (1 + sum(gap(pair, row) >= gap(pair, [0] * len(gold)) - 1e-12 for row in swaps)) / 71
        for pair in itertools.combinations(systems, 2)
    ]
    comparison = compare(systems, gold, resamples=0, trials=70, **options)
    assert [pair.p_value for pair in comparison.pairs] == expected
    assert [pair.holm_p_value for pair in comparison.pairs] == holm(np.array(expected)).tolist()
    assert [system.p_value for system in comparison.systems] == [None, *expected[:2]]


def test_holm():
    assert holm(np.array([0.04, 0.01, 0.6, 0.03, 0.7])) == pytest.approx([0.12, 0.05, 1, 0.12, 1])


def test_about_one_null_comparison_in_twenty_is_significant():
    rng = random.Random(0)
    gold = Gold.from_blocks([block("a b c d e", [(0, 1, "x"), (4, 5, "y")], [(0, 1, "z")])] * 80)

    def system():
        return [f"{rng.choice('axzq')} b c d {rng.choice('eyq')}" for _ in gold]

    p_values = [
        compare([system(), system()], gold, resamples=0, trials=300, seed=n).systems[1].p_value
        for n in range(600)
    ]
    assert 0.025 < np.mean(np.array(p_values) < 0.05) < 0.075


def test_the_winner_is_judged_against_the_runner_up_and_not_only_the_first(predictions, gold):
    close = [gold.sources[0], *predictions[1:]]
    systems = {"idle": gold.sources, "winner": predictions, "close": close}
    comparison = compare(systems, gold)
    lines = str(comparison).split("\n")
    assert comparison.best.name == "winner"
    assert [line.split()[0] for line in lines if line.endswith("  best")] == ["winner"]
    assert "winner is not significantly better than close (Holm p 0.05 or more)." in lines
    assert any(line.startswith("winner vs close") and " +0.0" in line for line in lines)
    del systems["close"]
    assert "winner is significantly better than idle (p below" in str(compare(systems, gold))
    assert "too few" in str(compare(systems, gold, trials=10))
    assert "<0.0001" in str(compare([["x b"] * 40, ["a b"] * 40], [EASY] * 40, trials=30_000))


def test_an_error_names_the_system(predictions, gold):
    with pytest.raises(M2Error, match=r"short: .*11 in predictions, 12 in references"):
        compare({"whole": predictions, "short": predictions[1:]}, gold)
    with pytest.raises(M2Error, match="two are named '1'"):
        compare({1: predictions, "1": predictions}, gold)


def test_differences():
    two_errors = block("a b c d e f", [(0, 1, "x"), (5, 6, "y")])
    blocks = [EASY, EASY, two_errors, EASY, EASY]
    old = ["x b", "x b", "a b c d e f", "q b", "a b"]
    new = ["x  b", "a b", "x b c d e y", "r b", "q b"]
    comparison = compare({"old": old, "new": new}, blocks)
    differences = comparison.differences()
    assert [sentence.row for sentence in differences.sentences] == [2, 1, 4, 3]
    assert repr(differences) == "<Differences from 'old' to 'new': 1 better, 2 worse, 2 stayed>"
    assert differences == comparison.differences("old", -1)
    stored = json.loads(json.dumps(differences.as_dict()))
    assert (stored["identical"], stored["sentences"][1]["source"]) == (1, "a b")
    assert stored["sentences"][1]["second"] == {
        "output": "a b",
        "annotator": 0,
        "correct": 0,
        "proposed": 0,
        "gold": 1,
        "edits": [
            {
                "start": 0,
                "end": 1,
                "source": "a",
                "corrections": ["x"],
                "verdict": "missed",
                "error_types": ["X"],
            }
        ],
    }


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
@pytest.mark.parametrize("beta", [0.5, 0, 2])
def test_the_gains_add_up_to_the_difference_in_f(beta):
    (first, second), gold = random_systems(2)
    second = [
        new if new != old else [*new, "extra"] for old, new in zip(first, second, strict=True)
    ]
    comparison = compare([first, second], gold, trials=0, beta=beta)
    gains = [sentence.gain for sentence in comparison.differences().sentences]
    assert sum(gains) == pytest.approx(comparison.pairs[0].difference, abs=1e-12)
    assert [-sentence.gain for sentence in comparison.differences(1, 0).sentences] == gains


def test_differences_when_nobody_makes_an_edit():
    differences = compare([["a"], ["a"]], ["S a"]).differences()
    assert (differences.sentences, differences.stayed) == ((), 1)


def test_differences_name_the_systems_there_are(predictions, gold):
    with pytest.raises(M2Error, match="no system 'c'; there are 'a', 'b'"):
        compare({"a": predictions, "b": predictions}, gold).differences("a", "c")
    with pytest.raises(M2Error, match="need two systems"):
        compare([predictions], gold).differences()


def test_the_signature_says_how_each_system_was_tokenized(predictions, gold):
    ordinary = [text.replace(" .", ".") for text in predictions]
    comparison = compare([predictions, ordinary, predictions], gold)
    assert "|tokenize:none,source,none|" in comparison.signature
    assert "|tokenize:source|" in compare([ordinary, ordinary], gold).signature


def test_all_systems_meet_the_same_gold_from_plain_references():
    sources = ["A well-known man , he go home ."] * 4
    references = ["A well known man , he goes home ."] * 4
    systems = [references, ["A well known man, he goes home."] * 4]
    comparison = compare(systems, references, sources=sources)
    first, second = (system.result for system in comparison.systems)
    assert first.signature == second.signature
    assert (first.f_score, second.f_score, comparison.differences().identical) == (1, 1, 4)


def test_warnings_are_kept_with_their_system(predictions, gold):
    with pytest.warns(M2Warning, match="mute: most predictions are empty"):
        comparison = compare({"ours": predictions, "mute": [""] * 12}, gold)
    ours, mute = comparison.as_dict()["systems"]
    assert ours["warnings"] == []
    assert mute["warnings"][0].startswith("most predictions are empty")
