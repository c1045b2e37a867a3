"""A word-level tokenizer, tiny models and Trainers over the example data.

As a script it is one of several processes, which write what they found into a folder.
"""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

import m2_metric

DATA = Path(__file__).parents[1] / "examples" / "data"
GOLD = DATA / "gold.m2"
SOURCES = m2_metric.Gold.from_file(GOLD).sources
SYSTEM = dict(zip(SOURCES, (DATA / "system.txt").read_text().splitlines(), strict=True))
QUIET = {"report_to": "none", "use_cpu": True, "disable_tqdm": True, "save_strategy": "no"}
TEMPLATE = (
    "{% for m in messages %}<{{ m.role }}> {{ m.content }} <end> {% endfor %}"
    "{% if add_generation_prompt %}<assistant> {% endif %}"
)


def as_raw(text):
    return re.sub(r" ([.,]|n't)", r"\1", text)


def make_tokenizer(without=(), chat=False):
    texts = [*SOURCES, *SYSTEM.values(), *m2_metric.load_m2_dataset(GOLD)["target"]]
    words = set(" ".join([*texts, *map(as_raw, texts), "Fix: Fix grammar:"]).split())
    vocabulary = ["<pad>", "</s>", "<unk>", *sorted(words - set(without))]
    core = Tokenizer(models.WordLevel({word: n for n, word in enumerate(vocabulary)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    core.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>",
        model_input_names=["input_ids", "attention_mask"], clean_up_tokenization_spaces=True,
    )  # fmt: skip
    if chat:
        marks = ["<user>", "<assistant>", "<end>", "<think>", "</think>"]
        tokenizer.add_special_tokens({"additional_special_tokens": marks})
        tokenizer.chat_template = TEMPLATE
    return tokenizer


def make_model(tokenizer):
    torch.manual_seed(0)
    config = transformers.T5Config(
        vocab_size=len(tokenizer), d_model=48, d_ff=64, d_kv=12, num_heads=4, num_layers=1,
        dropout_rate=0.0, decoder_start_token_id=0,
    )  # fmt: skip
    return transformers.T5ForConditionalGeneration(config)


def make_bart(tokenizer):
    config = transformers.BartConfig(
        vocab_size=len(tokenizer), d_model=16, encoder_layers=1, decoder_layers=1,
        encoder_ffn_dim=16, decoder_ffn_dim=16, pad_token_id=0, eos_token_id=1, bos_token_id=2,
        decoder_start_token_id=1, forced_eos_token_id=1,
    )  # fmt: skip
    return transformers.BartForConditionalGeneration(config)


def make_decoder(tokenizer, positions=512):
    """It has dropout, and absolute positions that show up padding on the wrong side."""
    torch.manual_seed(0)
    config = transformers.GPT2Config(
        vocab_size=len(tokenizer), n_embd=48, n_layer=1, n_head=4, n_positions=positions,
        pad_token_id=0, eos_token_id=1, bos_token_id=None,
    )  # fmt: skip
    return transformers.GPT2LMHeadModel(config)


def source_in(prompt):
    return next(source for source in SOURCES if as_raw(source) in as_raw(prompt))


def system_output(prompt):
    """The line of `system.txt`. Together they have 15 right edits of 17, against 19 in the gold."""
    output = SYSTEM[source_in(prompt)]
    return output if source_in(prompt) in prompt else as_raw(output)


def steer(model, tokenizer, answer):
    """Make the real `generate` write `answer(prompt)` and the end token, if it has the room."""
    generate = model.generate

    def steered(input_ids, attention_mask, **settings):
        rows = [ids[mask == 1] for ids, mask in zip(input_ids, attention_mask, strict=True)]
        prompts = [" ".join(tokenizer.convert_ids_to_tokens(ids)) for ids in rows]
        scripts = tokenizer(list(map(answer, prompts)))["input_ids"]
        start = 1 if model.config.is_encoder_decoder else input_ids.shape[1]

        def next_token(row, written):
            return [scripts[row][min(len(written) - start, len(scripts[row]) - 1)]]

        inputs = {"input_ids": input_ids, "attention_mask": attention_mask}
        return generate(**inputs, **settings, prefix_allowed_tokens_fn=next_token)

    model.generate = steered


def as_chat(row):
    return {
        "prompt": [{"role": "user", "content": row["source"]}],
        "completion": [{"role": "assistant", "content": row["target"]}],
    }


def tokenized(data, tokenizer):
    return data.map(lambda row: tokenizer(row["source"], text_target=row["target"]))


def make_trainer(model, tokenizer, data, folder, **settings):
    defaults = QUIET | {
        "predict_with_generate": True, "generation_max_length": 20, "per_device_eval_batch_size": 4,
    }  # fmt: skip
    return transformers.Seq2SeqTrainer(
        model=model,
        args=transformers.Seq2SeqTrainingArguments(str(folder), **defaults | settings),
        train_dataset=None if isinstance(data, dict) else data,
        eval_dataset=data,
        data_collator=transformers.DataCollatorForSeq2Seq(tokenizer, model),
        processing_class=tokenizer,
        compute_metrics=m2_metric.make_compute_metrics(tokenizer, data),
    )


def make_sft_trainer(model, tokenizer, data, folder, **settings):
    import trl

    config = trl.SFTConfig(str(folder), bf16=False, **QUIET | settings)
    return trl.SFTTrainer(
        model, config, train_dataset=data, eval_dataset=data, processing_class=tokenizer
    )


def python(*arguments, processes=1):
    launcher = []
    if processes > 1:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        launcher = ["-m", "torch.distributed.run", f"--nproc-per-node={processes}"]
        launcher += ["--master-addr=127.0.0.1", f"--master-port={port}"]
    run = subprocess.run(
        [sys.executable, *launcher, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def seq2seq_process(folder, checkpoint, all_settings):
    tokenizer = make_tokenizer()
    model = transformers.T5ForConditionalGeneration.from_pretrained(checkpoint)
    data = tokenized(m2_metric.load_m2_dataset(GOLD).select(range(11)), tokenizer)
    return [
        make_trainer(model, tokenizer, data, folder, ddp_backend="gloo", **settings).evaluate()
        for settings in json.loads(all_settings)
    ]


def callback_process(folder):
    tokenizer, prompts = make_tokenizer(chat=True), []
    model, data = make_decoder(tokenizer), m2_metric.load_m2_dataset(GOLD).map(as_chat)
    steer(model, tokenizer, lambda prompt: prompts.append(prompt) or system_output(prompt))
    trainer = make_sft_trainer(
        model, tokenizer, data, folder, ddp_backend="gloo", per_device_eval_batch_size=5,
        max_steps=2, eval_strategy="steps", eval_steps=2,
    )  # fmt: skip
    trainer.add_callback(m2_metric.M2Callback(trainer, data))
    trainer.train()
    metrics = next(entry for entry in trainer.state.log_history if "eval_f0.5" in entry)
    return {"metrics": metrics, "prompts": len(prompts)}


if __name__ == "__main__":
    kind, folder, *others = sys.argv[1:]
    found = {"seq2seq": seq2seq_process, "callback": callback_process}[kind](folder, *others)
    Path(folder, f"{torch.distributed.get_rank()}.json").write_text(json.dumps(found))
    torch.distributed.destroy_process_group()
