"""The compiled driver of span matching."""

from typing import Any

from ..base.jit import NONE, Array, compiled, entry_point
from ..batch import WORK_PER_CALL, Batch, Task, next_task
from ..rules.lattice import forced_keeps
from ..rules.sentence import Annotation, spells
from ..text.scanner import GoldArrays
from .alignment import KEEP, SpanWorkspace, align
from .cutting import CUT, cut_edits
from .words import Lexicon, Text, describe


@entry_point
def match_spans(gold: GoldArrays, batch: Batch, lexicon: Lexicon, workspace: SpanWorkspace) -> None:
    """Carry on with the batch, for a bounded time."""
    progress, work = batch.progress[0], 0
    while progress.hypotheses < len(batch.sentences) and work < WORK_PER_CALL:
        task = next_task(gold, batch)
        moves = workspace.moves[_extract(task, lexicon, workspace) :]
        edits = task.edits
        for place in range(len(task.counts)):
            own_edits = gold.edits[task.edit_starts[place] : task.edit_starts[place + 1]]
            annotation = Annotation(own_edits, gold.corrections, task.source, task.hypothesis)
            _count(annotation, moves, task.counts[place], edits)
            edits = edits[task.counts[place].edits :]
            progress.edits += task.counts[place].edits
        progress.hypotheses += 1
        work += len(task.source) * len(task.hypothesis)


@compiled
def _extract(task: Task, lexicon: Lexicon, workspace: SpanWorkspace) -> int:
    """Align what lies between the unchanged ends, and cut it. Return where the moves start."""
    source, hypothesis, letters = task.source, task.hypothesis, task.letters
    n, m = len(source), len(hypothesis)
    while n and m and source[n - 1] == hypothesis[m - 1]:
        n, m = n - 1, m - 1
    # One unchanged word stays, to tell whether a sentence starts after it.
    skipped = max(0, forced_keeps(source[:n], hypothesis[:m]) - 1)
    old = Text(workspace.words[: n - skipped + 1], letters.source.values)
    new = Text(workspace.words[n + 1 : n + m - skipped + 2], letters.hypothesis.values)
    describe(source, letters.source, skipped, lexicon, old.words)
    describe(hypothesis, letters.hypothesis, skipped, lexicon, new.words)

    first = align(old, new, workspace)
    moves = workspace.moves[first:]
    cut_edits(old, new, moves, workspace.places)
    for index in range(len(moves)):
        moves[index].row += skipped
        moves[index].column += skipped
    return first


@compiled
def _count(annotation: Annotation, moves: Array, counts: Any, records: Array) -> None:
    """Like ERRANT, this counts a right edit once for each gold line that it equals."""
    counts.shared_tokens, first = len(annotation.source), moves[0]
    for place in range(len(annotation.edits)):
        counts.gold += not annotation.edits[place].uncorrected
    for index in range(1, len(moves)):
        after = moves[index]
        if after.gap != CUT:
            continue
        if first.kind != KEEP:
            credits = counted = 0  # Gold edits are numbered without the uncorrected ones.
            for place in range(len(annotation.edits)):
                if _equals(annotation, place, first, after):
                    credits += 1
                    counts.edits += _write(first, after, counted, records[counts.edits :])
                counted += not annotation.edits[place].uncorrected
            if credits == 0:
                counts.wrong_tokens += max(after.row - first.row, after.column - first.column)
                counts.edits += _write(first, after, NONE, records[counts.edits :])
            counts.correct += credits
            counts.proposed += max(1, credits)
            counts.shared_tokens -= after.row - first.row
        first = after


@compiled
def _equals(annotation: Annotation, place: int, first: Any, after: Any) -> bool:
    gold = annotation.edits[place]
    if gold.start == first.row and gold.end == after.row and not gold.uncorrected:
        for correction in range(gold.first_correction, gold.end_correction):
            if spells(annotation, correction, first.column, after.column):
                return True
    return False


@compiled
def _write(first: Any, after: Any, gold_edit: int, records: Array) -> int:
    """Return the number of records written."""
    if len(records) == 0:
        return 0
    record = records[0]
    record.start, record.end, record.row, record.last_row = (
        first.row,
        after.row,
        first.row,
        after.row,
    )
    record.column, record.last_column, record.gold_edit = first.column, after.column, gold_edit
    return 1
