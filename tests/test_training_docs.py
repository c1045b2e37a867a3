"""The manual's training examples as they stand, with tiny models in place of the named ones."""

import re
from pathlib import Path

import pytest
from generate import block

ROOT = Path(__file__).parents[1]

# Until it is steered, a tiny model writes nonsense.
pytestmark = pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")


@pytest.fixture
def tiny():
    pytest.importorskip("trl")
    return pytest.importorskip("tiny_model", exc_type=ImportError)


@pytest.fixture
def run(monkeypatch, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)

    def run(page, marker, **names):
        snippets = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
        exec(next(snippet for snippet in snippets if marker in snippet), names)
        return names

    return run


@pytest.fixture
def stand_ins(tiny, run):
    """A folder with a model's name is loaded in place of that model."""
    for name, make_model, chat in [
        ("google/flan-t5-small", tiny.make_model, False),
        ("HuggingFaceTB/SmolLM2-135M-Instruct", tiny.make_decoder, True),
    ]:
        tokenizer = tiny.make_tokenizer(chat=chat)
        tokenizer.save_pretrained(name)
        make_model(tokenizer).save_pretrained(name)


def steered_counts(tiny, trainer, tokenizer):
    tiny.steer(trainer.model, tokenizer, tiny.system_output)
    metrics = trainer.evaluate()
    return metrics["eval_correct"], metrics["eval_proposed"], metrics["eval_gold"]


def test_the_trainer_snippet(tiny, run, stand_ins):
    names = run("docs/validate-seq2seq.md", "Seq2SeqTrainer(")
    assert steered_counts(tiny, names["trainer"], names["tokenizer"]) == (15, 17, 19)


def test_the_hand_written_loop(tiny, run):
    names = run(
        "docs/validate-seq2seq.md", "DataLoader(", correct=lambda s: map(tiny.SYSTEM.get, s)
    )
    assert [names["scores"][key] for key in ("correct", "proposed", "gold")] == [15, 17, 19]


def test_the_llm_snippet(tiny, run, stand_ins):
    names = run("docs/validate-llm.md", "SFTTrainer(")
    trainer, dev = names["trainer"], names["data"]["dev"]
    assert trainer.state.best_model_checkpoint.startswith("finetuned")
    answers = list(map(tiny.system_output, dev["source"]))
    expected = names["m2_metric"].score(answers, dev["target"], sources=dev["source"]).counts
    assert steered_counts(tiny, trainer, trainer.processing_class) == expected
    assert 0 < expected.correct < expected.gold


def test_the_llm_example(tiny, stand_ins):
    output = tiny.python(ROOT / "examples/finetune_llm.py", "--epochs", 1)
    assert re.search(r"Best F0.5: 0\.\d+, in finetuned/checkpoint-2", output)
    assert len(Path("finetuned/outputs/eval-2.txt").read_text().splitlines()) == 12


def test_the_grpo_snippet(run, stand_ins):
    history = run("docs/reward.md", "GRPOTrainer(")["trainer"].state.log_history
    assert [-1 <= entry["rewards/m2_reward/mean"] < 0 for entry in history[:2]] == [True, True]


def test_the_verl_snippet(run):
    compute_score = run("docs/reward.md", "def compute_score")["compute_score"]
    gold = block("She go home .", [(1, 2, "goes")])
    answers = ["She goes home.", "She go home."]
    assert [compute_score("gec", answer, gold, extra_info={}) for answer in answers] == [1, 0]
