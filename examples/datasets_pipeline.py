"""Score a system in a `datasets` pipeline: the corpus, a slice of it, and each sentence.

python examples/datasets_pipeline.py [--gold GOLD.m2 --system OUTPUT.txt]
"""

import argparse
from pathlib import Path

import evaluate

import m2_metric

DATA = Path(__file__).parent / "data"


def add_sentence_scores(rows):
    return {"f0.5": m2_metric.sentence_scores(rows["prediction"], rows["m2"]).f_score}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gold", default=DATA / "gold.m2")
    parser.add_argument("--system", type=Path, default=DATA / "system.txt")
    arguments = parser.parse_args()

    data = m2_metric.load_m2_dataset(arguments.gold)
    with arguments.system.open(encoding="utf-8-sig") as lines:
        data = data.add_column("prediction", [line.strip() for line in lines])

    metric = evaluate.load(m2_metric.METRIC_PATH)
    longer = data.filter(lambda row: len(row["source"].split()) > 7)
    for name, rows in {"all": data, "over 7 tokens": longer}.items():
        if len(rows):
            print(name, metric.compute(predictions=rows["prediction"], references=rows["m2"]))

    worst = data.map(add_sentence_scores, batched=True, num_proc=2).sort("f0.5")[0]
    print(f"worst: {worst['prediction']}\nwanted: {worst['target']}")


if __name__ == "__main__":
    main()
