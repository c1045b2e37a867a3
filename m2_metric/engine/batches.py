"""Run the kernel over any number of hypotheses, in batches of bounded size."""

import itertools
import threading
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..errors import M2Error
from ..options import Options
from .base.cores import core_count
from .base.jit import Array, OutOfCapacityError
from .base.ragged import Ragged, lengths_of, starts_of, take
from .base.threads import map_on_threads
from .base.workspace import allocate
from .encoded_gold import EncodedGold
from .kernel import Batch, Rules, score_batch
from .rules.counts import COUNTS_RECORD, EDIT_RECORD
from .rules.sentence import Letters
from .vocabulary import lowered_letters, token_ids

WantedEdits = Literal["nus", "any"]

REPLAY_LIMIT = 3000
MAX_TOKENS = 1_000_000
MAX_CELLS = 100_000_000

# Work is estimated as source tokens times prediction characters. CoNLL-2014 comes to 5 million.
_BATCH_WORK = 4_000_000
_SERIAL_WORK = 3_000_000
_REPLAY_FACTOR = 4  # Finding the edits takes about this much more than the counts.
_FIRST_ROOM = 1 << 22

_NO_LETTERS = Letters(*[Ragged(lowered_letters([]).values, np.empty(0, np.int64))] * 2)


class AnnotatorCounts(NamedTuple):
    """Hypothesis i has `records[starts[i] : starts[i + 1]]`, one for each of its annotators."""

    records: Array
    starts: Array
    edits: Array  # in the records' order; empty unless edits were asked for


def check_size(source_tokens: int, hypothesis: str, row: int) -> None:
    tokens = len(hypothesis.split(maxsplit=MAX_TOKENS))
    if max(source_tokens, tokens) > MAX_TOKENS or source_tokens * tokens > MAX_CELLS:
        count = f"{tokens:,}" if tokens <= MAX_TOKENS else f"over {MAX_TOKENS:,}"
        raise M2Error(
            f"sentence {row + 1} (row {row}): too long to score, with {source_tokens:,} source "
            f"tokens and {count} predicted. The limit is {MAX_TOKENS:,} for each, and "
            f"{MAX_CELLS:,} for their product"
        )


def count_edits(
    gold: EncodedGold,
    sentences: Array,
    hypotheses: Sequence[str],
    options: Options,
    *,
    edits: WantedEdits | None = None,
    replay_limit: int = REPLAY_LIMIT,
) -> AnnotatorCounts:
    """Score each hypothesis against every annotator of the gold sentence with its number."""
    characters = np.fromiter(map(len, hypotheses), np.int64, len(hypotheses))
    work = (lengths_of(gold.arrays.sources.starts, sentences) + 1) * (characters + 1)
    for row in (work > MAX_TOKENS).nonzero()[0]:
        check_size(len(gold.source(sentences[row])), hypotheses[row], row)

    with_edits = edits is not None
    rules = Rules(
        max_keeps=int(min(options.max_unchanged_words, MAX_TOKENS)),
        shifted_spans=options.variant == "nus-3.2",
        credit_once=options.variant == "standard",
        nus_edits=edits == "nus",
        replay_limit=replay_limit,
    )
    starts = starts_of(lengths_of(gold.arrays.annotation_starts, sentences))
    records = np.zeros(starts[-1], COUNTS_RECORD)
    abandoned = threading.Event()

    def run(rows: tuple[int, int]) -> Array:
        first, end = rows
        batch = _make_batch(
            gold, sentences[first:end], hypotheses[first:end], starts[first : end + 1], records,
            with_letters=options.ignore_whitespace_casing, with_edits=with_edits,
        )  # fmt: skip
        _finish(gold, batch, rules, abandoned)
        return batch.proposals[: batch.progress[1]].copy()

    if with_edits:
        work *= _REPLAY_FACTOR
    total = work.sum()
    if total <= _SERIAL_WORK:
        return AnnotatorCounts(records, starts, run((0, len(hypotheses))))
    batch_work = np.clip(total // core_count(), _SERIAL_WORK // 2, _BATCH_WORK) + 1
    cuts = np.flatnonzero(np.diff(np.cumsum(work) // batch_work)) + 1
    try:
        proposals = map_on_threads(run, list(itertools.pairwise([0, *cuts, len(work)])), "scoring")
    finally:
        abandoned.set()
    return AnnotatorCounts(records, starts, np.concatenate(proposals))


def _make_batch(
    gold: EncodedGold,
    sentences: Array,
    hypotheses: Sequence[str],
    starts: Array,
    records: Array,
    *,
    with_letters: bool,
    with_edits: bool,
) -> Batch:
    ids = token_ids(gold.vocabulary, hypotheses)
    source_lengths = lengths_of(gold.arrays.sources.starts, sentences)
    letters = _NO_LETTERS
    if with_letters:
        source_ids = take(gold.arrays.sources, sentences).values
        letters = Letters(take(gold.word_letters, source_ids), lowered_letters(hypotheses))
    proposals = 0
    if with_edits:  # A path has at most an edit for each token, and a credit for each gold edit.
        first_edits = gold.arrays.edit_starts[
            gold.arrays.annotation_starts[[sentences, sentences + 1]]
        ]
        tokens = source_lengths + np.diff(ids.starts)
        proposals = tokens @ np.diff(starts) + np.diff(first_edits, axis=0).sum()
    return Batch(
        sentences, ids, letters, starts_of(source_lengths), starts, records,
        np.empty(proposals, EDIT_RECORD), np.zeros(2, np.int64),
    )  # fmt: skip


def _finish(gold: EncodedGold, batch: Batch, rules: Rules, abandoned: threading.Event) -> None:
    rows = lengths_of(batch.source_token_starts) + 1
    columns = lengths_of(batch.hypotheses.starts) + 1
    side, cells = int((rows + columns).max()), int((rows * columns).max())
    room = min(cells + 1000, _FIRST_ROOM)
    space = allocate(side, cells, room)
    while batch.progress[0] < len(rows) and not abandoned.is_set():
        try:
            score_batch(gold.arrays, batch, rules, space)
        except OutOfCapacityError:
            room *= 4
            space = allocate(side, cells, room)
