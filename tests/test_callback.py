"""`M2Callback` under real Trainers, with tiny models that are steered to give known answers."""

import json

import datasets
import pytest

import m2_metric
from m2_metric import M2Error, M2Warning, load_m2_dataset, score

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")
trl = pytest.importorskip("trl")
tiny = pytest.importorskip("tiny_model", exc_type=ImportError)

# An unsteered model writes nonsense.
nonsense = pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
RIGHT = {"eval_correct": 15, "eval_proposed": 17, "eval_gold": 19, "eval_cut_share": 0}.items()


@pytest.fixture(scope="module")
def tokenizer():
    return tiny.make_tokenizer(chat=True)


@pytest.fixture(scope="module")
def dev():
    return load_m2_dataset(tiny.GOLD).map(tiny.as_chat)


@pytest.fixture
def make_trainer(tokenizer, dev, tmp_path):
    def make(answer=tiny.system_output, model=None, **settings):
        model = model or tiny.make_decoder(tokenizer)
        trainer = tiny.make_sft_trainer(model, tokenizer, dev, tmp_path, **settings)
        if answer:
            tiny.steer(model, tokenizer, answer)
        return trainer

    return make


def evaluated(trainer, *arguments, **keywords):
    trainer.add_callback(m2_metric.M2Callback(trainer, *arguments, **keywords))
    return trainer.evaluate()


def history(trainer, key):
    return [entry[key] for entry in trainer.state.log_history if key in entry]


def test_the_score_is_returned_logged_and_saved(make_trainer, dev, tmp_path, predictions):
    class Logger(transformers.TrainerCallback):
        def on_log(self, *_, logs, **__):
            logged.update(logs)

    trainer, logged = make_trainer(), {}
    trainer.add_callback(Logger())
    metrics = evaluated(trainer, dev, save_outputs=tmp_path / "outputs")
    assert metrics.items() >= RIGHT
    assert logged.items() >= RIGHT
    assert history(trainer, "eval_f0.5") == [pytest.approx(0.8621, abs=1e-4)]
    assert (metrics["eval_unchanged_share"], metrics["eval_empty_share"]) == (1 / 12, 0)
    assert (tmp_path / "outputs/eval-0.txt").read_text().splitlines() == predictions


@pytest.mark.parametrize(
    ("columns", "prompt", "shown"),
    [
        (["m2", "prompt"], None, "<user> {} <end> <assistant>"),
        (["m2", "messages"], None, "<user> {} <end> <assistant>"),
        (["m2"], None, "{}"),
        (["m2", "prompt"], lambda row: f"Fix: {row['source']}", "Fix: {}"),
        (["m2", "messages"], lambda row: row["messages"], "<user> {} <end> <assistant>"),
    ],
)
def test_prompts(make_trainer, dev, gold, columns, prompt, shown):
    prompts = []
    trainer = make_trainer(lambda text: prompts.append(text) or tiny.system_output(text))
    rows = dev.map(lambda row: {"messages": row["prompt"] + row["completion"]})
    assert evaluated(trainer, rows.select_columns(columns), prompt).items() >= RIGHT
    assert sorted(prompts) == sorted(map(shown.format, gold.sources))


def test_a_forgotten_prompt_is_noticed(tokenizer, dev, tmp_path):
    rows = dev.select_columns(["source", "target"])
    texts = rows.map(lambda row: {"text": f"Fix: {row['source']} {row['target']}"})
    trainer = tiny.make_sft_trainer(tiny.make_decoder(tokenizer), tokenizer, texts, tmp_path)
    with pytest.warns(M2Warning, match=r"bare sources, but .* 'Fix: The cat.*prompt="):
        m2_metric.M2Callback(trainer, rows)


@pytest.mark.parametrize("kind", ["Trainer", "Seq2SeqTrainer"])
@pytest.mark.parametrize("make_model", [tiny.make_model, tiny.make_bart])
def test_encoder_decoder_models(dev, tmp_path, kind, make_model):
    tokenizer = tiny.make_tokenizer()
    model, rows = make_model(tokenizer), dev.remove_columns(["prompt", "completion"])
    tiny.steer(model, tokenizer, tiny.system_output)
    trainer = getattr(transformers, kind)(
        model,
        transformers.Seq2SeqTrainingArguments(str(tmp_path), **tiny.QUIET),
        transformers.DataCollatorForSeq2Seq(tokenizer, model),
        eval_dataset=tiny.tokenized(rows, tokenizer),
    )
    assert evaluated(trainer, rows).items() >= RIGHT


def test_raw_pairs_and_a_dict_of_sets(make_trainer, dev):
    pairs = [
        {"bad": "She go to school by the bus every day.", "good": "She goes to school every day."},
        {"bad": "The library opens at nine.", "good": "The library opens at nine."},
    ]
    answers = ["She goes to school by the bus every day.", "The library opens at nine."]
    trainer = make_trainer(lambda text: answers["library" in text])
    trainer.eval_dataset = {"a": trainer.eval_dataset, "b": trainer.eval_dataset}
    sets = {"both": datasets.Dataset.from_list(pairs), "first": pairs[:1]}
    metrics = evaluated(trainer, sets, source_column="bad", reference_column="good", beta=1)
    assert history(trainer, "eval_both_f1") == [metrics["eval_first_f1"]] == [pytest.approx(2 / 3)]
    assert (metrics["eval_both_unchanged_share"], metrics["eval_first_unchanged_share"]) == (0.5, 0)


@pytest.mark.parametrize(
    "form",
    [
        "{} <end> The cat",  # which only the chat template calls an end
        "{} </s> The cat",
        "<think> The cat </think> {}",
        "<think> " + "cat " * 300 + "</think> {}",
    ],
    ids=["end of turn", "end of text", "thinking", "long thinking"],
)
def test_only_the_answer_is_scored(make_trainer, dev, form):
    trainer = make_trainer(lambda text: form.format(tiny.system_output(text)))
    assert evaluated(trainer, dev).items() >= RIGHT


def test_thinking_that_the_prompt_began(make_trainer, dev):
    trainer = make_trainer(lambda text: "cat " * 80 + "</think> Fix: " + tiny.system_output(text))
    metrics = evaluated(
        trainer, dev, lambda row: row["source"] + " <think>", postprocess=lambda text: text[4:]
    )
    assert metrics.items() >= RIGHT


@nonsense
def test_a_loop_gets_room_by_its_own_source(make_trainer, dev, tmp_path):
    trainer = make_trainer(lambda text: "cat " * 500 if "cat" in text else "")
    metrics = evaluated(trainer, dev, save_outputs=tmp_path)
    assert (metrics["eval_cut_share"], metrics["eval_empty_share"]) == (1 / 12, 11 / 12)
    assert (tmp_path / "eval-0.txt").read_text().split() == ["cat"] * (2 * 7 + 32)
    config = transformers.GenerationConfig(max_new_tokens=60)
    for settings, length in [({"max_new_tokens": 100}, 100), ({"generation_config": config}, 60)]:
        m2_metric.M2Callback(
            trainer, dev, generation_kwargs=settings, save_outputs=tmp_path
        ).evaluate()
        assert (tmp_path / "eval-0.txt").read_text().split() == ["cat"] * length


@nonsense
def test_the_model_s_context_is_respected(make_trainer, tokenizer, dev):
    trainer = make_trainer(lambda text: "cat " * 99, tiny.make_decoder(tokenizer, positions=32))
    assert evaluated(trainer, dev)["eval_cut_share"] == 1
    with pytest.raises(M2Error, match="the prompt has 40 tokens, and the model can hold only 32"):
        m2_metric.M2Callback(trainer, dev, lambda row: "cat " * 40)


@nonsense
def test_a_real_model_answers_as_it_does_one_row_at_a_time(make_trainer, tokenizer, dev):
    trainer = make_trainer(None, max_steps=60, learning_rate=0.01, per_device_eval_batch_size=5)
    trainer.train()
    model, answers = trainer.model.eval(), []
    end = tokenizer.convert_tokens_to_ids("<end>")
    for prompt in dev["prompt"]:
        inputs = tokenizer.apply_chat_template(
            prompt, add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        output = model.generate(**inputs, max_new_tokens=30, eos_token_id=end)
        answer = output[0, inputs["input_ids"].shape[1] :]
        answers.append(tokenizer.convert_ids_to_tokens(answer, skip_special_tokens=True))
    expected = score(answers, dev["m2"]).f_score
    model.generation_config.update(do_sample=True, temperature=9.0, repetition_penalty=9.0)
    assert evaluated(trainer, dev)["eval_f0.5"] == expected > 0.5


def test_a_peft_adapter(tokenizer, dev, tmp_path):
    peft = pytest.importorskip("peft")
    model = tiny.make_decoder(tokenizer)
    tiny.steer(model, tokenizer, tiny.system_output)
    adapted = peft.get_peft_model(
        model, peft.LoraConfig(task_type="CAUSAL_LM", fan_in_fan_out=True)
    )
    trainer = tiny.make_sft_trainer(
        adapted, tokenizer, dev, tmp_path, max_steps=1, eval_strategy="steps", eval_steps=1
    )
    trainer.add_callback(m2_metric.M2Callback(trainer, dev))
    trainer.train()
    assert history(trainer, "eval_correct") == [15]


@nonsense
def test_training_is_left_as_it_was(make_trainer, tokenizer, dev):
    def losses(with_callback):
        trainer = make_trainer(None, max_steps=4, eval_strategy="steps", logging_steps=1)
        if with_callback:
            sampling = {"do_sample": True, "max_new_tokens": 4}
            callback = m2_metric.M2Callback(trainer, dev, generation_kwargs=sampling)
            trainer.add_callback(callback)
            trainer.model.train()
            callback.evaluate()
            assert all(module.training for module in trainer.model.modules())
        trainer.train()
        assert len(history(trainer, "eval_f0.5")) == 4 * with_callback
        return history(trainer, "loss"), history(trainer, "eval_loss")

    assert losses(True) == losses(False)
    assert tokenizer.padding_side == "right"


def test_the_best_checkpoint_early_stopping_and_resuming(make_trainer, dev, tmp_path):
    def train(steps, **keywords):
        def answer(text):
            return (tiny.system_output if trainer.state.global_step == 2 else tiny.source_in)(text)

        trainer = make_trainer(
            answer, max_steps=steps, eval_strategy="steps", eval_steps=1, save_strategy="steps",
            save_steps=1, metric_for_best_model="f0.5", load_best_model_at_end=True,
            restore_callback_states_from_checkpoint=True,
        )  # fmt: skip
        trainer.add_callback(transformers.EarlyStoppingCallback(early_stopping_patience=2))
        trainer.add_callback(m2_metric.M2Callback(trainer, dev))
        trainer.train(**keywords)
        assert history(trainer, "eval_correct") == [0, 15, 0, 0]
        assert trainer.state.best_model_checkpoint.endswith("checkpoint-2")

    train(9)
    train(9, resume_from_checkpoint=str(tmp_path / "checkpoint-3"))


def test_errors_come_before_training(make_trainer, dev):
    trainer = make_trainer()
    for rows, keywords, cause in [
        (dev, {"betta": 1}, "unknown option 'betta'"),
        (dev.select_columns(["prompt", "completion"]), {}, "the columns are prompt, completion"),
        (dev, {"num_beams": 4}, "num_beams is for generation"),
        (dev, {"source_column": "src"}, "no column 'src'"),
        (dev.to_pandas(), {}, "expected a Dataset"),
        ([], {}, "dev: empty"),
        (dev, {"prompt": lambda row: None}, "dev: row 0: a prompt is text or"),
    ]:
        with pytest.raises(M2Error, match=cause):
            m2_metric.M2Callback(trainer, rows, **keywords)


def test_two_processes_share_the_rows(tmp_path):
    tiny.python(tiny.__file__, "callback", tmp_path, processes=2)
    runs = [json.loads((tmp_path / f"{rank}.json").read_text()) for rank in range(2)]
    assert [run["metrics"].items() >= RIGHT for run in runs] == [True, True]
    assert [run["prompts"] for run in runs] == [5 + 2, 5 + 1]
