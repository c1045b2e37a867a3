"""`make_reward`, which adapts `sentence_scores` to GRPOTrainer."""

import pickle

import pytest
from generate import block

from m2_metric import M2Error, load_m2_dataset, make_reward, sentence_scores

SOURCE, TARGET = "We discussed about the plan .", "We discussed the plan ."
M2 = block(SOURCE, [(2, 3, "")])


def chat(content):
    return [{"role": "assistant", "content": content}]


@pytest.mark.parametrize(
    "columns",
    [
        {"m2": [M2]},
        {"source": [SOURCE], "target": [TARGET]},
        {"source": ["lang8"], "input": [SOURCE], "output": [TARGET]},
        {"source": [SOURCE], "ref0": ["We talked about the plan ."], "ref1": [TARGET]},
        {"source": [SOURCE], "target": ["We talked ."], "targets": [["We talked .", TARGET]]},
        {"src": ["We discussed about the plan."], "references": [["We discussed the plan."]]},
    ],
)
@pytest.mark.parametrize("form", [str, chat, lambda text: chat([{"type": "text", "text": text}])])
def test_a_correction_beats_a_copy_and_a_copy_beats_nonsense(columns, form):
    texts = [TARGET, "We discussed the plan.", SOURCE, "", "banana"]
    right, raw, copy, empty, unrelated = make_reward()(
        prompts=["Fix it."] * 5,
        completions=list(map(form, texts)),
        trainer_state=None,
        **{name: column * 5 for name, column in columns.items()},
    )
    assert (right, raw, copy) == (1, 1, 0)
    assert -1 <= empty < 0
    assert -1 <= unrelated < 0


def test_thinking_is_removed_and_postprocess_applied():
    reward = make_reward(postprocess=lambda text: text.removeprefix("Sure:"))
    texts = [
        f"<think>Hm.</think>\n\nSure: {TARGET}",
        f"Hm.</think>{TARGET}",
        f"<think>{TARGET}",
        "",
    ]
    closed, opened_by_the_prompt, unfinished, empty = reward(completions=texts, m2=[M2] * 4)
    assert (closed, opened_by_the_prompt, unfinished) == (1, 1, empty)


def test_options_and_column_names_survive_pickling():
    reward = make_reward(
        source_column="bad", reference_column="good", ignore_whitespace_casing=True
    )
    columns = {"completions": [TARGET.lower()], "bad": [SOURCE], "good": [chat(TARGET)]}
    heeding_case = make_reward(source_column="bad", reference_column="good")
    assert heeding_case(**columns) < pickle.loads(pickle.dumps(reward))(**columns)


def test_errors_name_the_cause():
    with pytest.raises(M2Error, match="unknown option 'betta'"):
        make_reward(betta=1)
    with pytest.raises(M2Error, match=r"the columns are prompts, answer\. .*reference_column="):
        make_reward()(prompts=[SOURCE], completions=[TARGET], answer=[TARGET])
    with pytest.raises(M2Error, match="row 0: expected text or chat messages"):
        make_reward()(completions=[[5, 6]], m2=[M2])
    with pytest.raises(M2Error, match="postprocess must return a string, not None"):
        make_reward(postprocess=lambda text: None)(completions=[TARGET], m2=[M2])


@pytest.mark.filterwarnings("ignore:most predictions")  # The model is untrained.
@pytest.mark.parametrize("as_prompt", [str, lambda text: [{"role": "user", "content": text}]])
def test_real_grpo_steps(gold_file, tmp_path, as_prompt):
    trl = pytest.importorskip("trl")
    tiny = pytest.importorskip("tiny_model", exc_type=ImportError)
    tokenizer, seen = tiny.make_tokenizer(chat=True), []

    def spy(completions, m2, **_):
        texts = [text if isinstance(text, str) else text[0]["content"] for text in completions]
        seen.append(sentence_scores([half_right(text.strip()) for text in texts], m2).reward.mean())
        return [0.0] * len(texts)

    def half_right(text):
        return TARGET if len(text) % 2 else text

    data = load_m2_dataset(gold_file).select([2] * 4)
    model = tiny.make_decoder(tokenizer)
    before = model.lm_head.weight.clone()
    trainer = trl.GRPOTrainer(
        model=model,
        reward_funcs=[make_reward(postprocess=half_right), spy],
        args=trl.GRPOConfig(
            str(tmp_path), max_steps=3, num_generations=4, max_completion_length=8,
            logging_steps=1, learning_rate=0.01, bf16=False, **tiny.QUIET,
        ),
        train_dataset=data.map(lambda row: {"prompt": as_prompt(row["source"])}),
        processing_class=tokenizer,
    )  # fmt: skip
    trainer.train()
    logged = [entry["rewards/m2_reward/mean"] for entry in trainer.state.log_history[:3]]
    assert logged == pytest.approx(seen, abs=1e-6)
    assert not before.equal(model.lm_head.weight)
