"""A word-level tokenizer, a tiny T5 and a Seq2SeqTrainer over the example data.

As a script it evaluates a checkpoint with each of a JSON list of settings, into an output file.
"""

import json
import sys
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import (
    DataCollatorForSeq2Seq,
    PreTrainedTokenizerFast,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
    T5Config,
    T5ForConditionalGeneration,
)

from m2_metric import load_m2_dataset, make_compute_metrics

GOLD = Path(__file__).parents[1] / "examples" / "data" / "gold.m2"


def make_tokenizer(without=()):
    data = load_m2_dataset(GOLD)
    words = {
        word for row in data for text in (row["source"], row["target"]) for word in text.split()
    }
    vocabulary = ["<pad>", "</s>", "<unk>", *sorted(words - set(without))]
    core = Tokenizer(models.WordLevel({word: n for n, word in enumerate(vocabulary)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    core.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    return PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="<pad>", eos_token="</s>", unk_token="<unk>",
        model_input_names=["input_ids", "attention_mask"], clean_up_tokenization_spaces=True,
    )  # fmt: skip


def make_model(tokenizer):
    torch.manual_seed(0)
    config = T5Config(
        vocab_size=len(tokenizer), d_model=48, d_ff=64, d_kv=12, num_heads=4, num_layers=1,
        dropout_rate=0.0, decoder_start_token_id=0,
    )  # fmt: skip
    return T5ForConditionalGeneration(config)


def tokenized(data, tokenizer):
    return data.map(lambda row: tokenizer(row["source"], text_target=row["target"]))


def make_trainer(model, tokenizer, data, folder, **settings):
    defaults = {
        "predict_with_generate": True, "generation_max_length": 20, "per_device_eval_batch_size": 4,
        "report_to": "none", "use_cpu": True, "disable_tqdm": True, "save_strategy": "no",
    }  # fmt: skip
    return Seq2SeqTrainer(
        model=model,
        args=Seq2SeqTrainingArguments(str(folder), **defaults | settings),
        train_dataset=None if isinstance(data, dict) else data,
        eval_dataset=data,
        data_collator=DataCollatorForSeq2Seq(tokenizer, model),
        processing_class=tokenizer,
        compute_metrics=make_compute_metrics(tokenizer, data),
    )


if __name__ == "__main__":
    checkpoint, output = Path(sys.argv[1]), Path(sys.argv[2])
    tokenizer, model = make_tokenizer(), T5ForConditionalGeneration.from_pretrained(checkpoint)
    data = tokenized(load_m2_dataset(GOLD).select(range(11)), tokenizer)
    results = []
    for settings in json.loads(sys.argv[3]):
        trainer = make_trainer(
            model, tokenizer, data, output.parent, ddp_backend="gloo", **settings
        )
        results.append(trainer.evaluate())
    if trainer.is_world_process_zero():
        output.write_text(json.dumps(results))
    torch.distributed.destroy_process_group()
