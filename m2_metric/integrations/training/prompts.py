"""Turn the rows of a validation set into a model's input."""

from collections.abc import Callable, Mapping
from typing import Any

from ...errors import M2Error, excerpt, warn
from .answers import Messages, is_chat
from .validation_set import Row, ValidationSet, decode, encode

MakePrompt = Callable[[Row], str | Messages]


def prompts_for(
    dev: ValidationSet, prompt: MakePrompt | None, eval_dataset: Any, tokenizer: Any
) -> list[Any]:
    if prompt is not None:
        pairs = zip(dev.sources, dev.rows, strict=True)
        return [prompt({"source": source, **row}) for source, row in pairs]
    for column in ("prompt", "messages"):
        if column in dev.rows[0]:
            return [row[column] for row in dev.rows]
    # Beside M2, which is tokenized, a row may have the source as it was written.
    has_own = {"m2", "source"} <= dev.rows[0].keys()
    sources = [row["source"] for row in dev.rows] if has_own else dev.sources
    _warn_if_trained_with_a_prompt(sources[0], eval_dataset, tokenizer)
    return sources


def encode_prompts(
    prompts: list[Any], rows: list[Row], tokenizer: Any, is_encoder_decoder: bool
) -> list[list[int]]:
    """Each prompt whole, and tokenized as for training."""
    encoded = []
    for index, given in enumerate(prompts):
        if isinstance(given, str):
            # Text that came from a chat template has its start token already.
            is_framed = bool(tokenizer.bos_token) and given.startswith(tokenizer.bos_token)
            [ids] = encode(tokenizer, [given], add_special_tokens=not is_framed)
            if not is_encoder_decoder and ids[-1:] == [tokenizer.eos_token_id]:
                ids.pop()  # It would tell the model that the text is over.
        elif is_chat(given):
            text = _chat_text(given, rows[index], tokenizer)
            [ids] = encode(tokenizer, [text], add_special_tokens=False)
        else:
            raise M2Error(
                f"row {index}: a prompt is text or a list of chat messages, not {excerpt(given)}"
            )
        if not ids:
            raise M2Error(f"row {index}: the prompt is empty")
        encoded.append(ids)
    return encoded


def _warn_if_trained_with_a_prompt(source: str, eval_dataset: Any, tokenizer: Any) -> None:
    first = next(iter(eval_dataset or ()), None)
    if isinstance(first, Mapping) and "input_ids" in first:
        [shown] = decode(tokenizer, [first["input_ids"]])
        if shown.strip().find(source) > 0:
            warn(
                f"the model will be given bare sources, but the Trainer shows it {excerpt(shown)}. "
                "Pass prompt=, a function from a row to the prompt that you train with"
            )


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
