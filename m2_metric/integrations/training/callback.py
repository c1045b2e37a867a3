"""A callback that adds the M2 score to any Trainer's evaluations."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import torch
from transformers import GenerationConfig, TrainerCallback
from typing_extensions import Unpack

from ...errors import M2Error, error_prefix
from ...inputs.files import FilePath
from ...options import Options, ScoringOptions
from .answers import Postprocess, answers_in
from .generation import Generator, Question, questions_for
from .gold_columns import GoldColumns
from .prompts import MakePrompt, encode_prompts, prompts_for
from .validation_set import ValidationSet, encode


class M2Callback(TrainerCallback):  # type: ignore[misc]
    """Generates for `dev` at each evaluation, and reports `eval_f0.5` and the other keys.

    Args:
        trainer: a Trainer, Seq2SeqTrainer or SFTTrainer.
        dev: rows with an `m2` column, or with sources and plain references. A dict of such sets
            gives `eval_NAME_f0.5`.
        prompt: a function from a row to text or chat messages. By default, the `prompt` or
            `messages` column, less the answer, or else the source.
        source_column, reference_column: where the plain text is, if the names are not usual ones.
        postprocess: cleans each answer, after any thinking block is removed.
        generation_kwargs: for `model.generate`. They override the defaults.
        save_outputs: a folder for each evaluation's answers, one on a line.
        options: those of `score`.
    """

    def __init__(
        self,
        trainer: Any,
        dev: Any,
        prompt: MakePrompt | None = None,
        *,
        source_column: str | None = None,
        reference_column: str | None = None,
        postprocess: Postprocess | None = None,
        generation_kwargs: Mapping[str, Any] | None = None,
        save_outputs: FilePath | None = None,
        **options: Unpack[ScoringOptions],
    ) -> None:
        for name in options.keys() & GenerationConfig().to_dict():
            raise M2Error(f"{name} is for generation: pass it in generation_kwargs={{...}}")
        Options.of(options)
        self._trainer, self._tokenizer = trainer, _tokenizer_of(trainer)
        self._postprocess, self._generation_kwargs = postprocess, generation_kwargs or {}
        self._folder = None if save_outputs is None else Path(save_outputs)
        if self._folder:
            self._folder.mkdir(parents=True, exist_ok=True)
        columns = GoldColumns(source_column, reference_column)
        self._sets: dict[str, tuple[ValidationSet, list[Question]]] = {}
        for name, rows in dev.items() if isinstance(dev, Mapping) else [(None, dev)]:
            checked = ValidationSet("dev" if name is None else name, rows, columns, options)
            checked.check_round_trip(self._tokenizer)
            prefix = "eval" if name is None else f"eval_{name}"
            self._sets[prefix] = checked, self._questions(checked, prompt)

    def evaluate(self) -> dict[str, float]:
        """Generate with the Trainer's model as it is now, and score. Every process must call it."""
        generator = Generator(self._trainer, self._tokenizer, self._generation_kwargs)
        metrics: dict[str, float] = {}
        for prefix, (dev, questions) in self._sets.items():
            with _undisturbed(self._trainer.model):
                replies = generator.replies(questions)
            answers = answers_in([reply.text for reply in replies], self._postprocess)
            self._save(prefix, answers)
            scores = dev.metrics(answers, cut=sum(reply.is_cut for reply in replies))
            metrics |= {f"{prefix}_{key}": value for key, value in scores.items()}
        return metrics

    def on_log(self, *_: Any, **__: Any) -> None:
        """Move to the front, so that early stopping finds the score. A log precedes each use."""
        handler = self._trainer.callback_handler
        handler.callbacks = sorted(handler.callbacks, key=lambda c: not isinstance(c, M2Callback))

    def on_evaluate(self, *_: Any, metrics: dict[str, float], **__: Any) -> None:
        # A Trainer with a dict of sets calls once for each. One score is enough.
        own_sets = self._trainer.eval_dataset
        names = list(own_sets) if isinstance(own_sets, Mapping) else []
        if any(f"eval_{name}_runtime" in metrics for name in names[:-1]):
            return
        scores = self.evaluate()
        metrics.update(scores)  # The Trainer picks checkpoints by this dict, but has logged it.
        self._trainer.log(scores)

    def _questions(self, dev: ValidationSet, prompt: MakePrompt | None) -> list[Question]:
        tokenizer, config = self._tokenizer, self._trainer.model.config
        with error_prefix(dev.name):
            prompts = prompts_for(dev, prompt, self._trainer.eval_dataset, tokenizer)
            encoded = encode_prompts(prompts, dev.rows, tokenizer, config.is_encoder_decoder)
            return questions_for(encoded, encode(tokenizer, dev.sources), config)

    def _save(self, prefix: str, answers: list[str]) -> None:
        if self._folder and self._trainer.is_world_process_zero():
            name = re.sub(r"[\\/:]", "_", f"{prefix}-{self._trainer.state.global_step}.txt")
            lines = [" ".join(answer.split()) + "\n" for answer in answers]
            (self._folder / name).write_text("".join(lines), "utf-8")


def _tokenizer_of(trainer: Any) -> Any:
    holder = trainer.processing_class or getattr(trainer.data_collator, "tokenizer", None)
    if holder is None:
        raise M2Error("the Trainer has no tokenizer: give it processing_class=tokenizer")
    return getattr(holder, "tokenizer", holder)  # A multimodal processor holds one.


@contextlib.contextmanager
def _undisturbed(model: Any) -> Iterator[None]:
    """Evaluation mode, after which the modes and the random state are as they were."""
    modes = {module: module.training for module in model.modules()}
    device = next(model.parameters()).device
    with torch.random.fork_rng([] if device.type == "cpu" else [device], device_type=device.type):
        try:
            model.eval()
            yield
        finally:
            for module, mode in modes.items():
                module.training = mode
