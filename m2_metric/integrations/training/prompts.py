"""Turn the rows of a validation set into a model's input."""

from collections.abc import Callable
from typing import Any

from ...errors import M2Error, excerpt, warn
from .answers import Messages, is_chat
from .validation_set import Row, ValidationSet, decode, encode

MakePrompt = Callable[[Row], str | Messages]


def encoded_prompts(
    dev: ValidationSet, prompt: MakePrompt | None, tokenizer: Any, is_encoder_decoder: bool
) -> list[list[int]]:
    """Each row's prompt, whole, and tokenized as TRL tokenizes it for training."""
    encoded = []
    for index, given in enumerate(_prompts(dev, prompt, tokenizer)):
        if isinstance(given, str):
            # Text that came from a chat template has its start token already.
            is_framed = bool(tokenizer.bos_token) and given.startswith(tokenizer.bos_token)
            [ids] = encode(tokenizer, [given], add_special_tokens=not is_framed)
            if not is_encoder_decoder and ids[-1:] == [tokenizer.eos_token_id]:
                ids.pop()  # It would tell the model that the text is over.
        elif is_chat(given):
            text = _chat_text(given, dev.rows[index], tokenizer)
            [ids] = encode(tokenizer, [text], add_special_tokens=False)
        else:
            raise M2Error(
                f"row {index}: a prompt is text or a list of chat messages, not {excerpt(given)}"
            )
        if not ids:
            raise M2Error(f"row {index}: the prompt is empty")
        encoded.append(ids)
    return encoded


def _prompts(dev: ValidationSet, prompt: MakePrompt | None, tokenizer: Any) -> list[Any]:
    if prompt is not None:
        pairs = zip(dev.sources, dev.rows, strict=True)
        return [prompt({"source": source, **row}) for source, row in pairs]
    first = dev.rows[0]
    for column in ("prompt", "messages"):
        if column in first:
            return [row[column] for row in dev.rows]
    trained_on = decode(tokenizer, [first["input_ids"]])[0] if "input_ids" in first else None
    trained_on = first.get("text", trained_on)
    if isinstance(trained_on, str) and trained_on.find(dev.sources[0]) > 0:
        warn(
            f"the model will be given bare sources, but its rows begin {excerpt(trained_on)}. "
            "Pass prompt=, a function from a row to the prompt that you train with"
        )
    # Beside M2, which is tokenized, a row may have the source as it was written.
    return [row["source"] for row in dev.rows] if {"m2", "source"} <= set(first) else dev.sources


def _chat_text(messages: Any, row: Row, tokenizer: Any) -> str:
    if not tokenizer.chat_template:
        raise M2Error("the tokenizer has no chat template: let prompt= return text")
    if messages[-1].get("role") == "assistant":  # the answer
        messages = messages[:-1]
    return tokenizer.apply_chat_template(
        list(messages),
        tokenize=False,
        add_generation_prompt=True,
        **(row.get("chat_template_kwargs") or {}),
    )
