"""Run a kernel over any number of hypotheses, in batches of bounded size."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from ..errors import M2Error
from ..options import Options
from .base.cores import core_count
from .base.jit import Array
from .base.ragged import Ragged, lengths_of, starts_of, take
from .base.threads import map_on_threads
from .base.workspace import OutOfCapacityError, allocate, first_capacity
from .batch import Batch
from .kernel import Rules, score_batch
from .records import COUNTS_RECORD, EDIT_RECORD, PROGRESS, AnnotatorCounts
from .rules.sentence import Letters
from .spans.alignment import allocate_for_spans
from .spans.kernel import match_spans
from .spans.words import lexicon
from .text.encoded_gold import EncodedGold
from .text.vocabulary import lowered_letters, token_ids

WantedEdits = Literal["nus", "any"]  # "any" add up to the counts, and need no replay
# A kernel, its settings, and what makes its workspace.
_Method = tuple[Callable[..., None], Any, Callable[[int, Array], Any]]

REPLAY_LIMIT = 3000
MAX_TOKENS = 1_000_000
MAX_CELLS = 100_000_000

# Work is estimated as source tokens times prediction characters. CoNLL-2014 comes to 5 million.
_BATCH_WORK = 4_000_000
_SERIAL_WORK = 3_000_000
_USUAL_ANNOTATORS = 2
_REPLAY_FACTOR = 4  # Finding the NUS scorer's edits takes about this much more than the counts.

_NO_LETTERS = Letters(*[Ragged(lowered_letters([]).values, np.empty(0, np.int64))] * 2)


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

    rules = Rules(
        max_keeps=int(min(options.max_unchanged_words, MAX_TOKENS)),
        shifted_spans=options.variant == "nus-3.2",
        credit_once=options.variant == "standard",
        nus_edits=edits == "nus" and not options.matches_spans,
        replay_limit=replay_limit,
    )
    method: _Method = score_batch, rules, allocate
    if options.matches_spans:
        method = match_spans, lexicon(), allocate_for_spans
    starts = starts_of(lengths_of(gold.arrays.annotation_starts, sentences))
    records = np.zeros(starts[-1], COUNTS_RECORD)
    factor = max(1, len(records) // (_USUAL_ANNOTATORS * len(hypotheses)))
    factor *= _REPLAY_FACTOR if rules.nus_edits else 1
    is_short = factor * int(work.sum()) <= _SERIAL_WORK
    cuts = [(0, len(work))] if is_short else _batch_bounds(factor * work)
    progress = np.zeros(len(cuts), PROGRESS)

    def run(number: int) -> Array:
        first, end = cuts[number]
        batch = _make_batch(
            gold,
            sentences[first:end],
            hypotheses[first:end],
            Ragged(records, starts[first : end + 1]),
            progress[number : number + 1],
            with_letters=options.ignore_whitespace_casing or options.matches_spans,
            with_edits=edits is not None,
        )
        try:
            _finish(gold, batch, method)
        except MemoryError:
            row = first + progress["hypotheses"][number]
            raise M2Error(
                f"sentence {row + 1} (row {row}): not enough memory to align its "
                f"{len(gold.source(sentences[row])):,} source tokens with "
                f"{len(hypotheses[row].split()):,} predicted"
            ) from None
        return batch.edits[: progress["edits"][number]].copy()

    if is_short:  # Anything longer leaves the caller free for Ctrl-C.
        return AnnotatorCounts(records, starts, run(0), options.matches_spans)
    try:
        found = map_on_threads(run, range(len(cuts)), "scoring")
    finally:
        progress["abandoned"] = True
    return AnnotatorCounts(records, starts, np.concatenate(found), options.matches_spans)


def _batch_bounds(work: Array) -> list[tuple[int, int]]:
    batch_work = np.clip(work.sum() // core_count(), _SERIAL_WORK // 2, _BATCH_WORK) + 1
    cuts = np.flatnonzero(np.diff(np.cumsum(work) // batch_work)) + 1
    return list(itertools.pairwise([0, *cuts.tolist(), len(work)]))


def _make_batch(
    gold: EncodedGold,
    sentences: Array,
    hypotheses: Sequence[str],
    counts: Ragged,
    progress: Array,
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
    most_edits = 0
    if with_edits:  # A path has at most an edit for each token, and a credit for each gold edit.
        annotation_bounds = gold.arrays.annotation_starts[[sentences, sentences + 1]]
        gold_edits = np.diff(gold.arrays.edit_starts[annotation_bounds], axis=0).sum()
        tokens = source_lengths + lengths_of(ids.starts)
        most_edits = tokens @ lengths_of(counts.starts) + gold_edits + 1
    edits = np.empty(most_edits, EDIT_RECORD)
    return Batch(sentences, ids, letters, starts_of(source_lengths), counts, edits, progress)


def _finish(gold: EncodedGold, batch: Batch, method: _Method) -> None:
    kernel, settings, make_workspace = method
    # The longest source and the longest hypothesis need not meet, but they bound all who do.
    rows = int(lengths_of(batch.source_token_starts).max()) + 1
    columns = int(lengths_of(batch.hypotheses.starts).max()) + 1
    tokens, capacity = rows + columns, first_capacity(rows + columns, rows * columns)
    workspace, progress = None, batch.progress[0]
    while progress["hypotheses"] < len(batch.sentences) and not progress["abandoned"]:
        workspace = workspace or make_workspace(tokens, capacity)
        try:
            kernel(gold.arrays, batch, settings, workspace)
        except OutOfCapacityError:
            workspace = None  # freed before the larger one is made
