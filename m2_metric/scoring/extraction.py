"""The edits of corrections, for people who vote, filter or build preference pairs."""

import numpy as np

from ..inputs.rows import Sentences, as_texts, check_counts
from ..options import Options, Tokenize
from .edits import Edit
from .from_parallel.changes import Pair, extract
from .from_parallel.pairs import tokenized
from .gold import Gold
from .hypotheses import tokenize_corpus
from .tokenizing.detection import is_raw


def extract_edits(
    sources: Sentences, corrections: Sentences, *, tokenize: Tokenize | None = "auto"
) -> list[list[Edit]]:
    """Each pair's edits from left to right, as span matching cuts them.

    Offsets count the source's tokens. Raw sources are first split as `Gold.from_parallel` does it,
    and raw corrections like their sources. `tokenize=None` splits at spaces alone.
    """
    options = Options(tokenize=tokenize)
    texts, targets = as_texts(sources, "sources"), as_texts(corrections, "corrections")
    check_counts(len(texts), len(targets), ("sources", "corrections"))
    if not texts:
        return []
    if tokenize == "char" or (tokenize and is_raw(texts)):
        texts, targets = tokenized(texts, texts, tokenize), tokenized(targets, texts, tokenize)
    elif tokenize == "source" or (tokenize and is_raw(targets, texts)):
        gold = Gold([" ".join(["S", *text.split()]) for text in texts])
        targets = tokenize_corpus(targets, gold, np.arange(len(texts)), options).hypotheses
    return list(map(_spelled_out, extract(texts, range(len(texts)), targets)))


def _spelled_out(pair: Pair) -> list[Edit]:
    source = pair.source.split() if pair.changes else []
    return [
        Edit(start, end, " ".join(source[start:end]), correction, ())
        for start, end, (correction,), _ in pair.edits()
    ]
