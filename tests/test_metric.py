"""The metric behind `evaluate.load`, and the datasets that feed it."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import datasets
import evaluate
import pytest
from generate import EASY, TORN, block

import m2_metric
from m2_metric import METRIC_PATH, M2Error, M2Warning, load_m2_dataset, score

# Two right edits of three, against three in the gold.
PLAIN = {
    "sources": ["She go home.", "I has two cat.", "It is fine."],
    "predictions": ["She went home.", "I have two cat.", "It's fine."],
    "references": [["She goes home.", "She went home."], "I have two cats.", ["It is fine."]],
}


def counts(scores):
    return scores["correct"], scores["proposed"], scores["gold"]


def part(inputs, rows):
    return {name: column[rows] for name, column in inputs.items()}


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


def test_plain_references(metric):
    assert counts(metric.compute(**PLAIN)) == (2, 3, 3)
    metric.add(prediction="She went home.", reference=PLAIN["references"][0], source="She go home.")
    metric.add_batch(**part(PLAIN, slice(1, 2)))
    with pytest.raises(M2Error, match="M2 blocks for every row, or sources"):
        metric.add(prediction="a b", reference=EASY)
    with pytest.raises(M2Error, match="sources"):
        metric.add(prediction="a b", reference="a b")
    with pytest.raises(M2Error, match="M2 cannot hold"):
        metric.add(prediction="a b", reference="a -NONE-", source="a b")
    assert counts(metric.compute(**part(PLAIN, slice(2, 3)))) == (2, 3, 3)


def test_blocks_in_lists_of_one(metric, predictions, gold, expected):
    wrapped = [[block] for block in gold]
    assert metric.compute(predictions=predictions, references=wrapped) == expected
    metric.add_batch(predictions=predictions, references=wrapped)
    assert metric.compute() == expected


class ExactMatch(evaluate.Metric):
    """A text metric with the inputs of sacrebleu or, if its config is "sari", of SARI."""

    def _info(self):
        text = datasets.Value("string")
        features = {"predictions": text, "references": datasets.Sequence(text)}
        features |= {"sources": text} if self.config_name == "sari" else {}
        return evaluate.MetricInfo("", "", datasets.Features(features))

    def _compute(self, predictions, references, **_):
        return {"exact": sum(map(list.__contains__, references, predictions))}


@pytest.mark.parametrize("kind", ["sacrebleu", "sari"])
def test_combine_with_a_text_metric(metric, kind):
    inputs = PLAIN | {"references": [["She went home."], ["I have two cats."], ["It is fine."]]}
    both = evaluate.combine([metric, ExactMatch(kind)])
    at_once = both.compute(**inputs)
    assert (counts(at_once), at_once["exact"]) == ((2, 3, 3), 1)
    both.add(inputs["predictions"][0], inputs["references"][0], sources=inputs["sources"][0])
    both.add_batch(**part(inputs, slice(1, 3)))
    assert both.compute() == at_once


def test_combine_keeps_the_indices(metric, predictions, gold, expected):
    both = evaluate.combine([metric])
    both.add(predictions[3], gold[3], indices=3)
    both.add_batch(predictions, gold, indices=range(12))
    assert both.compute() == expected


def test_a_config_name_is_a_variant():
    # The NUS scorer counts a repeated gold edit twice.
    inputs = {"predictions": ["a"], "references": [block("a", [(0, 1, "b"), (0, 1, "b")])]}
    assert evaluate.load(METRIC_PATH, "nus-3.2").compute(**inputs)["gold"] == 2
    with pytest.warns(M2Warning):
        assert evaluate.load(METRIC_PATH, "standard").compute(**inputs)["gold"] == 1
    with pytest.raises(M2Error, match=r"must be a variant.*not 'conll'"):
        evaluate.load(METRIC_PATH, "conll")
    with pytest.raises(M2Error, match="disagree"):
        evaluate.load(METRIC_PATH, "nus-3.2", variant="standard")


def test_the_class_is_imported_on_first_use(predictions, gold, expected):
    assert m2_metric.M2().compute(predictions=predictions, references=gold) == expected
    program = "import sys; from m2_metric import *; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"evaluate", "datasets", "torch", "transformers"}.isdisjoint(imported)


def test_an_index_belongs_to_one_reference(metric, predictions, gold, expected):
    with pytest.raises(M2Error, match="index 0 came with two different references"):
        metric.compute(predictions=["a", "b"], references=gold[:2], indices=[0, 0])
    metric.add_batch(predictions=predictions, references=gold, indices=range(12))
    with pytest.raises(M2Error, match="index 0 came with two different references"):
        metric.add_batch(predictions=["a", "b"], references=gold[:2], indices=[12, 0])
    assert metric.compute() == expected


def test_a_second_prediction_for_an_index_warns_once(metric, predictions, gold, expected):
    inputs = {"references": [*gold, gold[4]], "indices": [*range(12), 4]}
    assert metric.compute(predictions=[*predictions, predictions[4]], **inputs) == expected
    with pytest.warns(M2Warning, match="index 4 came with different predictions"):
        assert metric.compute(predictions=[*predictions, "other"], **inputs) == expected
    assert metric.compute(predictions=[*predictions, "other"], **inputs) == expected


@pytest.mark.parametrize("early", [0, 1])
def test_processes_recover_from_a_time_out(tmp_path, early):
    def miss_a_round(inputs):
        metrics[early].timeout = 0.1
        with pytest.raises(M2Error, match="did not meet"):
            metrics[early].compute(**inputs)
        metrics[early].timeout = 60

    def meet(all_inputs):
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda own, inputs: own.compute(**inputs), metrics, all_inputs))

    metrics = [m2_metric.M2(num_process=2, process_id=rank, cache_dir=tmp_path) for rank in (0, 1)]
    shards = [part(PLAIN | {"indices": [0, 1, 2]}, slice(rank, 3, 2)) for rank in (0, 1)]
    miss_a_round(shards[early] | {"predictions": shards[early]["sources"]})
    scores, nothing = meet(shards)
    assert (counts(scores), nothing) == ((2, 3, 3), None)
    miss_a_round(shards[early])
    shards[early] = {}
    assert meet(shards) == [scores, None]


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
