"""Let a Trainer's model answer a list of prompts, shared among the processes."""

import math
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import torch
from accelerate.utils import gather_object
from tqdm.auto import tqdm

from ...errors import M2Error
from .answers import THINKING_TAG, opened_thinking, without_thinking
from .validation_set import decode, encode

# A model's own settings are meant for chat or summaries. Its penalties would punish copying.
_GREEDY = {
    "do_sample": False,
    "num_beams": 1,
    "repetition_penalty": 1.0,
    "no_repeat_ngram_size": 0,
    "min_length": 0,
    "forced_eos_token_id": None,  # It would hide that an answer was cut.
    "use_cache": True,
}
# A row that spent its room on thinking is asked again, with this many tokens more.
_THINKING_ROOM = (0, 256, 4096)


class Question(NamedTuple):
    prompt: list[int]
    room: int  # for the answer, in tokens


class Reply(NamedTuple):
    text: str  # with any thinking
    is_cut: bool


def questions_for(
    prompts: list[list[int]], sources: list[list[int]], config: Any
) -> list[Question]:
    for row, prompt in enumerate(prompts):
        if len(prompt) >= _positions(config):
            raise M2Error(
                f"row {row}: the prompt has {len(prompt)} tokens, "
                f"and the model can hold only {_positions(config)}"
            )
    return [
        Question(ids, 2 * len(source) + 32) for ids, source in zip(prompts, sources, strict=True)
    ]


class Generator:
    def __init__(self, trainer: Any, tokenizer: Any, overrides: Mapping[str, Any]) -> None:
        self._args, self._accelerator = trainer.args, trainer.accelerator
        self._model, self._tokenizer = trainer.accelerator.unwrap_model(trainer.model), tokenizer
        overrides = dict(overrides)
        if config := overrides.pop("generation_config", None):  # Any keyword would outrank it.
            overrides = config.to_diff_dict() | overrides
        self._has_own_limit = not overrides.keys().isdisjoint({"max_new_tokens", "max_length"})
        ends = _end_tokens(self._model, tokenizer)
        # Padding is masked before the prompt and dropped after the end, so any token will do.
        padding = next((id for id in (tokenizer.pad_token_id, *ends) if id is not None), 0)
        tokens = {"eos_token_id": ends or None, "pad_token_id": padding}
        self._settings: dict[str, Any] = {**_GREEDY, **tokens, **overrides}
        self._hidden = {
            id
            for id, token in tokenizer.added_tokens_decoder.items()
            if token.special and not THINKING_TAG.fullmatch(token.content)
        }

    def replies(self, questions: list[Question]) -> list[Reply]:
        """Every process gets every reply."""
        replies: dict[int, Reply] = {}
        waiting = sorted(range(len(questions)), key=lambda row: -len(questions[row].prompt))
        for extra in _THINKING_ROOM:
            asked = [
                Question(questions[row].prompt, questions[row].room + extra) for row in waiting
            ]
            replies.update(zip(waiting, self._share(asked), strict=True))
            waiting = [row for row in waiting if self._lacked_room(questions[row], replies[row])]
            if self._has_own_limit or not waiting:
                break
        return [replies[row] for row in range(len(questions))]

    def _lacked_room(self, question: Question, reply: Reply) -> bool:
        if not (reply.is_cut and THINKING_TAG.search(reply.text)):
            return False
        [answer] = encode(self._tokenizer, [without_thinking(reply.text)])
        return len(answer) < question.room

    def _share(self, questions: list[Question]) -> list[Reply]:
        """Deal out whole batches, so that the number of processes changes no reply."""
        size, processes = self._args.per_device_eval_batch_size, self._accelerator.num_processes
        batches = [questions[start : start + size] for start in range(0, len(questions), size)]
        # A sharded model needs every process in every call, so the last round is filled up.
        rounds = math.ceil(len(batches) / processes)
        dealt = (batches + [batches[-1][-1:]] * processes)[: rounds * processes]
        own = tqdm(
            dealt[self._accelerator.process_index :: processes],
            desc="Generating for M2",
            leave=False,
            disable=self._args.disable_tqdm or not self._accelerator.is_main_process,
        )
        by_process = gather_object([[self._generate(batch) for batch in own]])
        in_order = [
            reply for turn in zip(*by_process, strict=True) for batch in turn for reply in batch
        ]
        return in_order[: len(questions)]

    def _generate(self, batch: list[Question]) -> list[Reply]:
        prompts = [question.prompt for question in batch]
        width = max(map(len, prompts))
        start = 1 if self._model.config.is_encoder_decoder else width
        room = min(max(question.room for question in batch), _positions(self._model.config) - start)
        limit = {} if self._has_own_limit else {"max_new_tokens": room, "max_length": None}
        with self._accelerator.autocast():
            output = self._model.generate(**self._padded(prompts, width), **self._settings, **limit)
        # Of several sequences for a prompt, the first is the best.
        sequences = getattr(output, "sequences", output)
        rows = sequences[:: len(sequences) // len(batch), start:].tolist()
        return [self._reply(question, ids) for question, ids in zip(batch, rows, strict=True)]

    def _padded(self, prompts: list[list[int]], width: int) -> dict[str, Any]:
        """A decoder continues from the last place, so its padding goes on the left."""
        ids = torch.full((len(prompts), width), self._settings["pad_token_id"])
        mask = torch.zeros_like(ids)
        for row, prompt in enumerate(prompts):
            first = 0 if self._model.config.is_encoder_decoder else width - len(prompt)
            ids[row, first : first + len(prompt)] = torch.tensor(prompt)
            mask[row, first : first + len(prompt)] = 1
        device = self._model.device
        return {"input_ids": ids.to(device), "attention_mask": mask.to(device)}

    def _reply(self, question: Question, ids: list[int]) -> Reply:
        if not self._has_own_limit:
            ids = ids[: question.room]  # A row does not gain from a longer one in its batch.
        ends = np.isin(ids, self._settings["eos_token_id"]).nonzero()[0]
        written = [id for id in ids[: min(ends, default=None)] if id not in self._hidden]
        prompt_end, text = decode(
            self._tokenizer, [question.prompt[-8:], written], skip_special=False
        )
        return Reply(opened_thinking(prompt_end) + text, is_cut=not len(ends))


def _positions(config: Any) -> int:
    return getattr(config, "max_position_embeddings", None) or sys.maxsize


def _end_tokens(model: Any, tokenizer: Any) -> list[int]:
    """The model's, the tokenizer's, and the one with which the chat template ends a turn."""
    configured = model.generation_config.eos_token_id
    ends = {*(configured if isinstance(configured, list) else [configured]), tokenizer.eos_token_id}
    if tokenizer.chat_template:
        chat = [{"role": "user", "content": "?"}, {"role": "assistant", "content": "Answer"}]
        after = tokenizer.apply_chat_template(chat, tokenize=False).rpartition("Answer")[2]
        [ids] = encode(tokenizer, [after.strip()], add_special_tokens=False)
        ends |= tokenizer.added_tokens_decoder.keys() & ids[:1]
    return sorted(ends - {None})
