"""Evaluate a model in a hand-written loop, on any number of processes.

python examples/accelerate_loop.py [--gold DEV.m2 --model CHECKPOINT]
torchrun --nproc-per-node 2 examples/accelerate_loop.py --cpu
"""

import argparse
import uuid
from pathlib import Path

import evaluate
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list
from torch.utils.data import DataLoader
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

import m2_metric

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--gold", default=Path(__file__).parent / "data" / "gold.m2")
parser.add_argument("--model", default="google/flan-t5-small")
parser.add_argument("--batch-size", type=int, default=5)
parser.add_argument("--cpu", action="store_true", help="needed for several processes without GPUs")
arguments = parser.parse_args()

accelerator = Accelerator(cpu=arguments.cpu)
tokenizer = AutoTokenizer.from_pretrained(arguments.model)
model = AutoModelForSeq2SeqLM.from_pretrained(arguments.model).to(accelerator.device).eval()
data = m2_metric.load_m2_dataset(arguments.gold)
metric = evaluate.load(
    m2_metric.METRIC_PATH,
    num_process=accelerator.num_processes,
    process_id=accelerator.process_index,
    experiment_id=broadcast_object_list([uuid.uuid4().hex])[0],
)

for indices in accelerator.prepare(DataLoader(range(len(data)), arguments.batch_size)):
    rows = data[indices.tolist()]
    prompts = [f"Fix the grammar: {source}" for source in rows["source"]]
    inputs = tokenizer(prompts, padding=True, return_tensors="pt").to(accelerator.device)
    outputs = model.generate(**inputs, max_new_tokens=128)
    predictions = tokenizer.batch_decode(
        outputs, skip_special_tokens=True, clean_up_tokenization_spaces=False
    )
    # The indices restore the corpus order, and drop the rows that even out the shards.
    metric.add_batch(predictions=predictions, references=rows["m2"], indices=indices)

accelerator.print(metric.compute())
accelerator.end_training()
