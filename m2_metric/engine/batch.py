"""What a kernel is given to work through."""

from typing import NamedTuple

from .base.jit import Array, compiled
from .base.ragged import Ragged
from .rules.sentence import Letters
from .text.scanner import GoldArrays

WORK_PER_CALL = 1 << 23  # cells and arcs; Python can act on Ctrl-C only between calls


class Batch(NamedTuple):
    sentences: Array  # the gold sentence of each hypothesis
    hypotheses: Ragged
    letters: Letters  # of all the batch's tokens
    source_token_starts: Array  # where each hypothesis's source begins in `letters.source`
    counts: Ragged  # for each hypothesis, a record for each annotator
    edits: Array  # empty unless they are wanted
    progress: Array


class Task(NamedTuple):
    """One hypothesis of a batch, and where its results go."""

    source: Array
    hypothesis: Array
    letters: Letters
    edit_starts: Array  # where each annotator's gold edits begin
    counts: Array
    edits: Array


@compiled
def next_task(gold: GoldArrays, batch: Batch) -> Task:
    progress = batch.progress[0]
    index, sentence = progress.hypotheses, batch.sentences[progress.hypotheses]
    first, end = batch.hypotheses.starts[index], batch.hypotheses.starts[index + 1]
    source_first, source_end = (
        batch.source_token_starts[index],
        batch.source_token_starts[index + 1],
    )
    source, hypothesis = batch.letters
    return Task(
        gold.sources.values[gold.sources.starts[sentence] : gold.sources.starts[sentence + 1]],
        batch.hypotheses.values[first:end],
        Letters(
            Ragged(source.values, source.starts[source_first : source_end + 1]),
            Ragged(hypothesis.values, hypothesis.starts[first : end + 1]),
        ),
        gold.edit_starts[gold.annotation_starts[sentence] :],
        batch.counts.values[batch.counts.starts[index] : batch.counts.starts[index + 1]],
        batch.edits[progress.edits :],
    )
