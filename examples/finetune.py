"""Fine-tune T5 with M2 validation, and keep the checkpoint with the best F0.5.

python examples/finetune.py [--train TRAIN.m2 --validation DEV.m2]
"""

import argparse
from pathlib import Path

from transformers import (
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    DataCollatorForSeq2Seq,
    Seq2SeqTrainer,
    Seq2SeqTrainingArguments,
)

import m2_metric

DATA = Path(__file__).parent / "data"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--train", default=DATA / "train.m2")
parser.add_argument("--validation", default=DATA / "gold.m2")
parser.add_argument("--model", default="google/flan-t5-small")
parser.add_argument("--epochs", type=int, default=3)
parser.add_argument("--max-length", type=int, default=256, help="of a generation, in tokens")
parser.add_argument("--output", default="finetuned")
arguments = parser.parse_args()

tokenizer = AutoTokenizer.from_pretrained(arguments.model)
model = AutoModelForSeq2SeqLM.from_pretrained(arguments.model)


def tokenize(rows):
    prompts = [f"Fix the grammar: {source}" for source in rows["source"]]
    return tokenizer(prompts, text_target=rows["target"])


data = m2_metric.load_m2_dataset({"train": arguments.train, "validation": arguments.validation})
data = data.map(tokenize, batched=True)  # The `m2` column stays.

trainer = Seq2SeqTrainer(
    model=model,
    args=Seq2SeqTrainingArguments(
        output_dir=arguments.output,
        num_train_epochs=arguments.epochs,
        learning_rate=3e-4,
        per_device_eval_batch_size=32,
        eval_strategy="epoch",
        save_strategy="epoch",
        save_total_limit=1,
        predict_with_generate=True,
        generation_max_length=arguments.max_length,
        metric_for_best_model="f0.5",
        load_best_model_at_end=True,
        report_to="none",
    ),
    train_dataset=data["train"],
    eval_dataset=data["validation"],
    data_collator=DataCollatorForSeq2Seq(tokenizer, model),
    processing_class=tokenizer,
    compute_metrics=m2_metric.make_compute_metrics(tokenizer, data["validation"]),
)
trainer.train()
print(f"Best F0.5: {trainer.state.best_metric:.4f}, in {trainer.state.best_model_checkpoint}")
