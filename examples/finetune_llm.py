"""Fine-tune a chat model on raw sentence pairs, and keep the checkpoint with the best F0.5.

python examples/finetune_llm.py [--train TRAIN.jsonl --validation DEV.jsonl]

Each line of the two files is like {"source": "She go home.", "target": "She goes home."}.
"""

import argparse
from pathlib import Path

import torch
from datasets import load_dataset
from trl import SFTConfig, SFTTrainer

import m2_metric

DATA = Path(__file__).parent / "data"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--train", default=str(DATA / "train_pairs.jsonl"))
parser.add_argument("--validation", default=str(DATA / "dev_pairs.jsonl"))
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
parser.add_argument("--epochs", type=int, default=3)
parser.add_argument("--output", default="finetuned")
arguments = parser.parse_args()


def as_chat(row):
    return {
        "prompt": [{"role": "user", "content": f"Fix the grammar: {row['source']}"}],
        "completion": [{"role": "assistant", "content": row["target"]}],
    }


files = {"train": arguments.train, "validation": arguments.validation}
data = load_dataset("json", data_files=files).map(as_chat)  # `source` and `target` stay.

trainer = SFTTrainer(
    model=arguments.model,
    args=SFTConfig(
        output_dir=arguments.output,
        num_train_epochs=arguments.epochs,
        learning_rate=1e-4,
        per_device_eval_batch_size=16,
        bf16=torch.cuda.is_available(),
        eval_on_start=True,
        eval_strategy="epoch",
        save_strategy="epoch",
        save_total_limit=1,
        metric_for_best_model="f0.5",
        load_best_model_at_end=True,
        report_to="none",
    ),
    train_dataset=data["train"],
    eval_dataset=data["validation"],
)
trainer.add_callback(
    m2_metric.M2Callback(trainer, data["validation"], save_outputs=f"{arguments.output}/outputs")
)
trainer.train()
print(f"Best F0.5: {trainer.state.best_metric:.4f}, in {trainer.state.best_model_checkpoint}")
