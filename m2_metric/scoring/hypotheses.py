"""Settle the `tokenize` option, and bring predictions and gold to the same tokens."""

from typing import NamedTuple

from ..engine.base.jit import Array
from ..options import Options, Tokenize, with_tokenize
from .from_parallel.pairs import Pairs, tokenized
from .gold import Gold, derived
from .tokenizing.detection import first_raw_row, looks_raw, rows_that_may_be_raw


class Tokenized(NamedTuple):
    gold: Gold
    hypotheses: list[str]
    options: Options  # with what was done in place of "auto"


def tokenize_corpus(
    texts: list[str], references: Gold | Pairs, sentences: Array, options: Options
) -> Tokenized:
    """Under "auto", make one choice for all predictions."""
    if options.tokenize == "auto":
        options = with_tokenize(options, _choose(texts, references))
    return _tokenize(texts, references, sentences, options)


def tokenize_lines(
    texts: list[str], references: Gold | Pairs, sentences: Array, options: Options
) -> Tokenized:
    """Under "auto", let nothing but a prediction and its own source decide its tokens."""
    if options.tokenize != "auto":
        return _tokenize(texts, references, sentences, options)
    if isinstance(references, Pairs) or references._is_split_at_marks:
        options = with_tokenize(options, "source")
        return _tokenize(texts, references, sentences, options)
    hypotheses, encoded = list(texts), references._encoded()
    for row in rows_that_may_be_raw(texts):
        if looks_raw(text := texts[row], encoded.source_text(sentences[row])):
            hypotheses[row] = references._tokenizer.tokenize(text, sentences[row], alone=True)
    return Tokenized(references, hypotheses, options)


def _choose(texts: list[str], references: Gold | Pairs) -> Tokenize | None:
    if isinstance(references, Pairs):
        return "source" if references.need_splitting_for(texts) else None
    if references._is_split_at_marks:
        return "source"
    if first_raw_row(texts, references._encoded().source_text) is None:
        return None
    return "char" if references._tokenizer.is_character_level else "source"


def _tokenize(
    texts: list[str], references: Gold | Pairs, sentences: Array, options: Options
) -> Tokenized:
    if isinstance(references, Pairs):
        gold = derived(references, options.tokenize, options.matching)
    else:
        gold = references
    if options.tokenize == "source" and not gold._is_split_at_marks:
        texts = list(map(gold._tokenizer.tokenize, texts, sentences.tolist()))
    elif options.tokenize:
        sources = (gold._sources[sentence] for sentence in sentences.tolist())
        texts = tokenized(texts, sources, options.tokenize)
    return Tokenized(gold, texts, options)
