"""`make_compute_metrics` on arrays like the Trainer's, with a stub tokenizer and no torch."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from generate import block

from m2_metric import M2Error, M2Warning, load_m2_dataset, make_compute_metrics, score

PAD, END, START, FILLER = 0, 1, 2, -100


class Tokenizer:
    """One id for each word, made up on first sight."""

    pad_token_id, eos_token_id, all_special_ids = PAD, END, (PAD, END, START)

    def __init__(self, unknown=()):
        self.words, self.unknown = ["", "", ""], unknown

    def ids(self, text):
        words = [word for word in text.split() if word not in self.unknown]
        self.words += [word for word in dict.fromkeys(words) if word not in self.words]
        return [*map(self.words.index, words), END]

    def __call__(self, texts, verbose):
        return {"input_ids": list(map(self.ids, texts))}

    def batch_decode(self, rows, skip_special_tokens, clean_up_tokenization_spaces):
        return [" ".join(self.words[id] for id in row if id > START) for row in rows]


@pytest.fixture
def tokenizer():
    return Tokenizer()


def tokenized(rows, tokenizer):
    return [
        {
            **row,
            "input_ids": tokenizer.ids(f"Fix: {row['source']}"),
            "labels": tokenizer.ids(row["target"]),
        }
        for row in rows
    ]


@pytest.fixture
def rows(gold_file, tokenizer):
    return tokenized(load_m2_dataset(gold_file), tokenizer)


@pytest.fixture
def outputs(predictions, tokenizer):
    """As T5 writes them."""
    return [[PAD, *tokenizer.ids(text)] for text in predictions]


def array(rows, width=20):
    width = max(width, *map(len, rows))
    return np.array([row + [FILLER] * (width - len(row)) for row in rows])


def arrive(rows, outputs, order=None, inputs=False, width=20):
    order = range(len(rows)) if order is None else order
    return SimpleNamespace(
        predictions=array([outputs[row] for row in order], width),
        label_ids=array([rows[row]["labels"] for row in order], width),
        inputs=array([rows[row]["input_ids"] for row in order]) if inputs else None,
    )


def counts(metrics):
    return metrics["correct"], metrics["proposed"], metrics["gold"]


@pytest.mark.parametrize("inputs", [False, True])
def test_shuffled_and_padded_rows(tokenizer, rows, outputs, inputs):
    order = random.Random(0).sample(range(12), 12)
    metrics = make_compute_metrics(tokenizer, rows)(
        arrive(rows, outputs, order + order[:4], inputs)
    )
    assert counts(metrics) == (15, 17, 19)
    assert [metrics[f"{key}_share"] for key in ("unchanged", "empty", "cut")] == [1 / 12, 0, 0]


def test_batches_whose_inputs_are_only_this_process_s(tokenizer, rows, outputs):
    compute = make_compute_metrics(tokenizer, rows)
    for first in (0, 4, 8):
        batch = arrive(rows, outputs, range(first, first + 4), inputs=True)
        batch.inputs = {"input_ids": batch.inputs[:2]}
        metrics = compute(batch, compute_result=first == 8)
    assert counts(metrics) == (15, 17, 19)


def test_the_first_of_several_sequences_counts(tokenizer, rows, outputs):
    batch = arrive(rows, outputs)
    batch.predictions = array([ids for best in outputs for ids in (best, [PAD, END])])
    assert counts(make_compute_metrics(tokenizer, rows)(batch)) == (15, 17, 19)


def test_sets_are_told_apart(tokenizer, rows, outputs, predictions, gold):
    compute = make_compute_metrics(tokenizer, {"all": rows, "some": rows[:5]})
    assert counts(compute(arrive(rows, outputs))) == (15, 17, 19)
    some = score(predictions[:5], gold[:5]).as_dict()
    assert compute(arrive(rows, outputs, range(5))).items() >= some.items()
    with pytest.raises(M2Error, match=r"only 8 of the 12 rows of all .*dataloader_drop_last"):
        compute(arrive(rows, outputs, range(8)))
    with pytest.raises(M2Error, match="not those of all or some"):
        compute(arrive([{"labels": [9, 9]}], outputs))


def test_twins_need_their_inputs_once_shuffled(tokenizer, rows, outputs):
    target = rows[0]["target"]
    twin = {"source": "x", "target": target, "m2": block("x", [(0, 1, target)])}
    rows, outputs = rows + tokenized([twin], tokenizer), [*outputs, [PAD, *tokenizer.ids("x")]]
    compute, backwards = make_compute_metrics(tokenizer, rows), range(12, -1, -1)
    assert counts(compute(arrive(rows, outputs))) == (15, 17, 20)
    assert counts(compute(arrive(rows, outputs, backwards, inputs=True))) == (15, 17, 20)
    with pytest.raises(M2Error, match=r"rows 0 and 12 .*include_for_metrics"):
        compute(arrive(rows, outputs, backwards))


def test_plain_references_and_postprocess(tokenizer):
    pairs = [("She go home.", "She goes home."), ("I has two cat.", "I have two cats.")]
    rows = tokenized([{"source": source, "target": target} for source, target in pairs], tokenizer)
    outputs = [[PAD, *tokenizer.ids(f"Sure: {t}")] for t in ("She goes home.", "I have two cat.")]
    named = [{"bad": row.pop("source"), "good": [row.pop("target")], **row} for row in rows]
    compute = make_compute_metrics(
        tokenizer, named, source_column="bad", reference_column="good",
        postprocess=lambda text: text.removeprefix("Sure:"),
    )  # fmt: skip
    assert counts(compute(arrive(named, outputs))) == (2, 2, 3)
    with pytest.raises(M2Error, match=r"columns are bad, good, .*source_column="):
        make_compute_metrics(tokenizer, named)


def like_t5(output, limit):
    return output[:limit]


def like_bart(output, limit):
    return [*[END, START, *output[1:-1]][: limit - 1], END]


@pytest.mark.parametrize("model", [like_t5, like_bart])
def test_a_short_limit_is_refused(tokenizer, rows, outputs, model):
    compute = make_compute_metrics(tokenizer, rows)
    with pytest.raises(M2Error, match=r"8 tokens, .* 10 of the 12 .*generation_max_length=24"):
        compute(arrive(rows, [model(output, 8) for output in outputs]))
    whole = compute(arrive(rows, [model(output, 20) for output in outputs]))
    assert (counts(whole), whole["cut_share"]) == ((15, 17, 19), 0)


@pytest.mark.parametrize("model", [like_t5, like_bart])
def test_loops_are_in_every_log(tokenizer, rows, outputs, model):
    compute = make_compute_metrics(tokenizer, rows)
    outputs[:3] = [output[:-1] + output[1:-1] * 9 + [END] for output in outputs[:3]]
    batch = arrive(rows, [model(output, 32) for output in outputs])
    assert [compute(batch)["cut_share"] for _ in range(2)] == [3 / 12] * 2


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
@pytest.mark.parametrize(("text", "empty"), [("", 1), ("The .", 0)])
def test_a_collapsed_model_is_not_taken_for_a_limit(tokenizer, rows, text, empty):
    outputs = [[PAD, *tokenizer.ids(text)]] * 12
    metrics = make_compute_metrics(tokenizer, rows)(arrive(rows, outputs))
    assert (metrics["empty_share"], metrics["cut_share"]) == (empty, 0)


def test_truncated_inputs_are_counted_before_training(tokenizer, rows):
    for row in rows:
        row["input_ids"] = [*row["input_ids"][:-1][:10], END]
    with pytest.warns(M2Warning, match="1 of 12 inputs were truncated to 11 tokens"):
        make_compute_metrics(tokenizer, rows)


def test_a_lossy_tokenizer_is_named_before_training(gold_file):
    tokenizer = Tokenizer(unknown=["cat", "library"])
    with pytest.warns(M2Warning, match="cannot round-trip 2 of 12 sources, such as 'The cat"):
        make_compute_metrics(tokenizer, tokenized(load_m2_dataset(gold_file), tokenizer))


@pytest.mark.parametrize("start", [[], [START]], ids=["T5", "BART"])
def test_teacher_forcing_is_refused(tokenizer, rows, start):
    rows = [row | {"labels": start + row["labels"]} for row in rows]
    guesses = [[*row["labels"][:2], 5, *row["labels"][3:]] for row in rows]
    with pytest.raises(M2Error, match=r"teacher forcing.*M2Callback"):
        make_compute_metrics(tokenizer, rows)(arrive(rows, guesses))


def test_a_decoder_only_model_is_refused(tokenizer, rows, outputs):
    rows = [row | {"input_ids": row["input_ids"][:-1]} for row in rows]
    echoes = [[PAD, *row["input_ids"], *ids[1:]] for row, ids in zip(rows, outputs, strict=True)]
    with pytest.raises(M2Error, match=r"begins with its prompt.*M2Callback"):
        make_compute_metrics(tokenizer, rows)(arrive(rows, echoes))
    for row in rows:
        prompt, answer = row["input_ids"], row["labels"]
        row.update(input_ids=prompt + answer, labels=[FILLER] * len(prompt) + answer)
    with pytest.raises(M2Error, match=r"hold the answers.*M2Callback"):
        make_compute_metrics(tokenizer, rows)


def test_a_set_without_labels_is_told_so(tokenizer, rows):
    for row in rows:
        del row["labels"]
    with pytest.raises(M2Error, match=r"no `labels` column: .*text_target"):
        make_compute_metrics(tokenizer, rows)
