"""The metric behind `evaluate.load`, and the datasets that feed it."""

import json
import subprocess
import sys
from pathlib import Path

import datasets
import evaluate
import pytest
from generate import EASY, TORN, block

from m2_metric import METRIC_PATH, M2Error, load_m2_dataset, score


@pytest.fixture
def expected(predictions, gold):
    return score(predictions, gold).as_dict()


def test_compute_gives_plain_numbers(metric, predictions, gold, expected):
    result = metric.compute(predictions=predictions, references=list(gold))
    assert result == expected == json.loads(json.dumps(result))
    assert list(result) == ["precision", "recall", "f0.5", "correct", "proposed", "gold"]


def test_loading_from_a_clone(monkeypatch, predictions, gold, expected):
    monkeypatch.chdir(Path(__file__).parents[1])
    assert (
        evaluate.load("./m2_metric").compute(predictions=predictions, references=gold) == expected
    )


def test_options_at_load_and_at_compute(predictions, gold):
    metric = evaluate.load(METRIC_PATH, beta=1, max_unchanged_words=0)
    inputs = {"predictions": predictions, "references": gold}
    assert metric.compute(**inputs)["f1"] == score(predictions, gold, 1, 0).f_score
    assert metric.compute(**inputs, beta=2)["f2"] == score(predictions, gold, 2, 0).f_score
    with pytest.raises(M2Error, match="unknown option 'betta'"):
        evaluate.load(METRIC_PATH, betta=1)


def test_nothing_is_lost_to_an_error(metric, predictions, gold, expected):
    metric.add(prediction=predictions[0].split(), reference=gold[0])
    metric.add_batch(predictions=predictions[1:5], references=gold[1:5])
    for attempt in (
        lambda: metric.add(prediction=None, reference=gold[5]),
        lambda: metric.add(prediction="a", reference=gold[5], indices=5),
        lambda: metric.add(prediction="a " * 20_000, reference="S" + " a" * 20_000),
        lambda: metric.add_batch(predictions=["a", "b"], references=[gold[5], "plain"]),
        lambda: metric.compute(predictions=["a"], references=gold[5:]),
        lambda: metric.compute(predictions=["a"]),
        lambda: metric.compute(variant="other"),
    ):
        with pytest.raises(M2Error):
            attempt()
    assert metric.compute(predictions=predictions[5:], references=gold[5:]) == expected
    with pytest.raises(M2Error, match="nothing to score"):
        metric.compute()


def test_combine(metric, predictions, gold, expected):
    both = evaluate.combine({"half": metric, "one": evaluate.load(METRIC_PATH, beta=1)})
    both.add(predictions[0], gold[0])
    both.add_batch(predictions[1:], gold[1:])
    result = both.compute()
    assert {expected["f0.5"], score(predictions, gold, beta=1).f_score} <= set(result.values())


def test_an_index_belongs_to_one_reference(metric, gold):
    with pytest.raises(M2Error, match="index 0 came with two different references"):
        metric.compute(predictions=["a", "b"], references=gold[:2], indices=[0, 0])


SHARD = """
import json, sys, evaluate, m2_metric
rank, (predictions, references) = int(sys.argv[1]), json.loads(sys.argv[3])
metric = evaluate.load(m2_metric.METRIC_PATH, num_process=2, process_id=rank, cache_dir=sys.argv[2])
for _ in range(2):
    for index in [*range(len(predictions)), 0][rank::2]:
        metric.add(prediction=predictions[index], reference=references[index], indices=index)
    print(json.dumps(metric.compute()))
"""


def test_interleaved_and_padded_shards(tmp_path):
    # Row 1 gets another annotator if it is scored after the even rows.
    rows = ["a b", "x b c d e f g h i j"] + ["x b"] * 39, [EASY, TORN] + [EASY] * 39
    grouped = [side[::2] + side[1::2] for side in rows]
    assert score(*grouped).counts != score(*rows).counts
    runs = [
        subprocess.Popen(
            [sys.executable, "-c", SHARD, rank, tmp_path, json.dumps(rows)], stdout=subprocess.PIPE
        )
        for rank in "01"
    ]
    outputs = [list(map(json.loads, run.communicate(timeout=300)[0].splitlines())) for run in runs]
    assert outputs == [[score(*rows).as_dict()] * 2, [None] * 2]


def test_dataset_columns(tmp_path):
    overlapping = [(2, 3, "z"), (0, 2, ["x", "y"]), (1, 2, "lost"), (3, 3, "!"), (3, 3, "?")]
    m2 = block("a b c", overlapping, [(0, 1, "")], [])
    (tmp_path / "a.m2").write_text(m2)
    data = load_m2_dataset({"dev": tmp_path / "a.m2"})
    assert isinstance(data, datasets.DatasetDict)
    targets = ["x z ! ?", "b c", "a b c"]
    assert data["dev"][0] == {"source": "a b c", "target": targets[0], "targets": targets, "m2": m2}


def test_the_m2_column_goes_straight_in(metric, gold_file, predictions, tmp_path):
    data = load_m2_dataset(gold_file).add_column("prediction", predictions)
    data = data.map(lambda row: {"size": len(row["source"])}).filter(lambda row: row["size"] > 25)
    data.shuffle(seed=0).select(range(8)).save_to_disk(tmp_path / "saved")
    data = datasets.load_from_disk(tmp_path / "saved")
    expected = score([row["prediction"] for row in data], [row["m2"] for row in data]).as_dict()
    forms = [data, data.with_format("numpy")]
    if hasattr(datasets, "IterableColumn"):  # since datasets 4
        forms.append(data.to_iterable_dataset())
    for rows in forms:
        assert metric.compute(predictions=rows["prediction"], references=rows["m2"]) == expected
