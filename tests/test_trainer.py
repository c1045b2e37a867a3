"""`make_compute_metrics` under the real Seq2SeqTrainer, and the examples."""

import ast
import json
from pathlib import Path

import datasets
import pytest
from generate import block

from m2_metric import M2Error, M2Warning, load_m2_dataset, make_compute_metrics, score

transformers = pytest.importorskip("transformers")
tiny = pytest.importorskip("tiny_model", exc_type=ImportError)

EXAMPLES = Path(__file__).parents[1] / "examples"
INPUTS = {"include_for_metrics": ["inputs"]}
BY_LENGTH = (
    {"train_sampling_strategy": "group_by_length"}
    if hasattr(transformers.TrainingArguments, "train_sampling_strategy")
    else {"group_by_length": True}
)


@pytest.fixture(scope="module")
def tokenizer():
    return tiny.make_tokenizer()


@pytest.fixture(scope="module")
def rows(tokenizer):
    return tiny.tokenized(load_m2_dataset(tiny.GOLD).select(range(11)), tokenizer)


@pytest.fixture(scope="module")
def checkpoint(tokenizer, rows, tmp_path_factory):
    """A model trained just long enough to be partly right."""
    folder, model = tmp_path_factory.mktemp("model"), tiny.make_model(tokenizer)
    trainer = tiny.make_trainer(
        model, tokenizer, rows.select(range(9)), folder, max_steps=120, learning_rate=0.01
    )
    trainer.train()
    trainer.save_model()
    return folder


@pytest.fixture(scope="module")
def model(checkpoint):
    return transformers.T5ForConditionalGeneration.from_pretrained(checkpoint).eval()


@pytest.fixture(scope="module")
def expected(model, tokenizer):
    """What `score` gives on generations made one by one, in dataset order."""

    def metrics(data, prefix="eval"):
        outputs = [
            model.generate(**tokenizer(source, return_tensors="pt"), max_length=20)[0]
            for source in data["source"]
        ]
        words = [tokenizer.convert_ids_to_tokens(ids, skip_special_tokens=True) for ids in outputs]
        result = score(words, data["m2"])
        assert result.f_score > 0
        return {f"{prefix}_{key}": value for key, value in result.as_dict().items()}.items()

    return metrics


@pytest.mark.parametrize(
    "settings",
    [
        {},
        BY_LENGTH,
        INPUTS,
        {"batch_eval_metrics": True},
        {"batch_eval_metrics": True, **INPUTS, **BY_LENGTH},
        {"eval_do_concat_batches": False},
        {"eval_do_concat_batches": False, **INPUTS},
    ],
    ids=str,
)
def test_the_score_is_that_of_dataset_order(model, tokenizer, rows, expected, tmp_path, settings):
    trainer = tiny.make_trainer(model, tokenizer, rows, tmp_path, **settings)
    for _ in range(2):
        assert trainer.evaluate().items() >= expected(rows)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"predict_with_generate": False}, "predict_with_generate=True"),
        (
            {"predict_with_generate": False, "eval_do_concat_batches": False},
            "predict_with_generate=True",
        ),
        ({"dataloader_drop_last": True}, "8 of the 11 .*dataloader_drop_last=False"),
    ],
)
def test_an_error_names_the_setting(model, tokenizer, rows, tmp_path, settings, remedy):
    with pytest.raises(M2Error, match=remedy):
        tiny.make_trainer(model, tokenizer, rows, tmp_path, **settings).evaluate()


def test_several_sets_and_a_foreign_one(model, tokenizer, rows, expected, tmp_path):
    sets = {"all": rows, "some": rows.select(range(5))}
    trainer = tiny.make_trainer(model, tokenizer, sets, tmp_path)
    metrics = trainer.evaluate().items()
    assert all(metrics >= expected(data, f"eval_{name}") for name, data in sets.items())
    with pytest.raises(M2Error, match="not those of all or some"):
        trainer.predict(tiny.tokenized(load_m2_dataset(tiny.GOLD).select(range(1, 12)), tokenizer))


def test_rows_with_the_same_labels(model, tokenizer, rows, expected, tmp_path):
    source, target = rows[3]["source"], rows[0]["target"]
    twin = {
        "source": [source],
        "target": [target],
        "targets": [[target]],
        "m2": [block(source, [(0, 7, target)])],
    }
    data = datasets.concatenate_datasets(
        [rows, rows.select([1]), tiny.tokenized(datasets.Dataset.from_dict(twin), tokenizer)]
    )
    for settings in ({}, BY_LENGTH | INPUTS):
        assert tiny.make_trainer(
            model, tokenizer, data, tmp_path, **settings
        ).evaluate().items() >= expected(data)
    with pytest.raises(M2Error, match=r"rows 0 and 12 .*include_for_metrics"):
        tiny.make_trainer(model, tokenizer, data, tmp_path, **BY_LENGTH).evaluate()


@pytest.mark.parametrize("make_model", [tiny.make_model, tiny.make_bart])
def test_the_length_limit(tokenizer, tmp_path, make_model):
    model, rows = make_model(tokenizer), tiny.tokenized(load_m2_dataset(tiny.GOLD), tokenizer)
    tiny.steer(model, tokenizer, tiny.system_output)
    trainer = tiny.make_trainer(model, tokenizer, rows, tmp_path)
    assert trainer.evaluate().items() >= {"eval_correct": 15, "eval_cut_share": 0}.items()
    with pytest.raises(M2Error, match=r"stops at 7 tokens.*generation_max_length"):
        trainer.evaluate(max_length=7)


def test_several_sequences_for_a_row(model, tokenizer, rows, tmp_path):
    trainer = tiny.make_trainer(model, tokenizer, rows, tmp_path, generation_num_beams=2)
    best = trainer.evaluate()["eval_f0.5"]
    assert trainer.evaluate(num_return_sequences=2)["eval_f0.5"] == best > 0


def test_teacher_forcing_is_refused(model, tokenizer, rows, tmp_path):
    trainer = tiny.make_trainer(model, tokenizer, rows, tmp_path, predict_with_generate=False)
    trainer.preprocess_logits_for_metrics = lambda logits, labels: logits[0].argmax(-1)
    with pytest.raises(M2Error, match=r"teacher forcing.*M2Callback"):
        trainer.evaluate()


def test_a_decoder_only_model_is_refused(tokenizer, tmp_path):
    def encode(row):
        padded = {"padding": "max_length", "max_length": 12, "padding_side": "left"}
        labels = tokenizer(row["target"], **padded)["input_ids"]
        return {**tokenizer(row["source"], add_special_tokens=False, **padded), "labels": labels}

    model, rows = tiny.make_decoder(tokenizer), load_m2_dataset(tiny.GOLD).map(encode)
    tiny.steer(model, tokenizer, tiny.system_output)
    trainer = tiny.make_trainer(model, tokenizer, rows, tmp_path, generation_max_length=40)
    with pytest.raises(M2Error, match=r"decoder-only.*M2Callback"):
        trainer.evaluate()


def test_a_lossy_tokenizer_warns(rows):
    lossy = tiny.make_tokenizer(without=["cat", "library"])
    with pytest.warns(M2Warning, match="cannot round-trip 2 of 11"):
        make_compute_metrics(lossy, tiny.tokenized(rows, lossy))


def test_references_are_required(tokenizer, rows):
    with pytest.raises(M2Error, match="`m2` column"):
        make_compute_metrics(tokenizer, rows.select_columns(["input_ids", "labels"]))


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
def test_the_best_checkpoint_is_loaded(tokenizer, rows, tmp_path):
    trainer = tiny.make_trainer(
        tiny.make_model(tokenizer), tokenizer, rows, tmp_path, max_steps=60, learning_rate=0.01,
        eval_strategy="steps", save_strategy="steps", eval_steps=15, save_steps=15,
        metric_for_best_model="f0.5", load_best_model_at_end=True,
    )  # fmt: skip
    trainer.train()
    history = [entry["eval_f0.5"] for entry in trainer.state.log_history if "eval_f0.5" in entry]
    assert trainer.evaluate()["eval_f0.5"] == max(history) > min(history)


def test_two_processes_give_the_one_process_score(checkpoint, rows, expected, tmp_path):
    settings = [
        {},
        BY_LENGTH,
        {"batch_eval_metrics": True},
        {"eval_do_concat_batches": False},
        INPUTS,
        {"batch_eval_metrics": True, **INPUTS},
    ]
    tiny.python(tiny.__file__, "seq2seq", tmp_path, checkpoint, json.dumps(settings), processes=2)
    results = json.loads((tmp_path / "0.json").read_text())
    assert [metrics.items() >= expected(rows) for metrics in results] == [True] * len(settings)


def test_the_accelerate_example_on_one_and_two_processes(checkpoint):
    script = EXAMPLES / "accelerate_loop.py"
    one, two = (
        tiny.python(script, "--model", checkpoint, "--cpu", processes=count) for count in (1, 2)
    )
    assert ast.literal_eval(one.splitlines()[-1])["gold"] > 0
    assert one.splitlines()[-1] == two.splitlines()[-1]


def test_the_finetuning_example(checkpoint, tmp_path):
    assert "Best F0.5: 0." in tiny.python(
        EXAMPLES / "finetune.py", "--model", checkpoint, "--epochs", 1, "--output", tmp_path
    )
