"""The compiled driver of MaxMatch: from token ids to counts for each hypothesis and annotator."""

from typing import Any, NamedTuple

from .base.jit import NONE, compiled, entry_point
from .base.ragged import same
from .base.workspace import Lattice, Workspace
from .batch import WORK_PER_CALL, Batch, Task, next_task
from .rules.counts import count_path
from .rules.fits import find_fits, forget_fits
from .rules.lattice import Window, build_lattice, changed_part
from .rules.sentence import Annotation
from .search.large import find_large_path
from .search.path import find_path
from .search.replay import list_arcs, replay_bellman_ford
from .text.scanner import GoldArrays


class Rules(NamedTuple):
    max_keeps: int
    shifted_spans: bool  # rule 9
    credit_once: bool
    nus_edits: bool  # not just any lightest path that has the NUS scorer's counts
    replay_limit: int  # up to this many vertices, all goes as in the NUS scorer


@entry_point
def score_batch(gold: GoldArrays, batch: Batch, rules: Rules, workspace: Workspace) -> None:
    """Carry on with the batch, for a bounded time."""
    progress, work = batch.progress[0], 0
    while progress.hypotheses < len(batch.sentences) and work < WORK_PER_CALL:
        task = next_task(gold, batch)
        source, hypothesis, _, edit_starts, counts, _ = task
        shared_tokens = vertices = len(source)
        if len(source) != len(hypothesis) or not same(source, 0, hypothesis, 0, len(source)):
            end, vertices, shared_tokens = build_lattice(source, hypothesis, workspace)
            lattice = Lattice(
                workspace.rows,
                workspace.steps,
                workspace.cells,
                workspace.reach,
                workspace.heads,
                last_row=len(source),
                end=end,
                max_keeps=rules.max_keeps,
                shifted_spans=rules.shifted_spans,
                replayable=vertices <= rules.replay_limit,
            )
            work += _score_annotators(gold, task, rules, workspace, lattice, progress)

        for place in range(len(counts)):
            counts[place].gold = edit_starts[place + 1] - edit_starts[place]
            counts[place].shared_tokens, counts[place].vertices = shared_tokens, vertices
            progress.edits += counts[place].edits
        progress.hypotheses += 1


@compiled
def _score_annotators(
    gold: GoldArrays,
    task: Task,
    rules: Rules,
    workspace: Workspace,
    lattice: Lattice,
    progress: Any,
) -> int:
    """Return the number of cells and arcs visited."""
    source, hypothesis, letters, edit_starts, counts, edits = task
    whole, routes = Window(0, lattice.end), workspace.open_routes
    entries = list_length = 0  # The arc list is built at most once, when an annotator needs it.
    unfitted = NONE  # Annotators whom no arc fits share one path.
    for place in range(len(counts)):
        if progress.abandoned:
            break
        own_edits = gold.edits[edit_starts[place] : edit_starts[place + 1]]
        annotation = Annotation(own_edits, gold.corrections, source, hypothesis)
        fits = workspace.fits[: find_fits(lattice, annotation, workspace)]
        if len(fits) == 0 and len(edits) == 0:
            if unfitted != NONE:
                counts[place] = counts[unfitted]
                continue
            unfitted = place

        window = changed_part(lattice, fits)
        if not lattice.replayable:
            find_large_path(lattice, fits)
            window = whole
        elif rules.nus_edits or not find_path(lattice, window, own_edits, fits, letters, routes):
            if entries == 0:
                entries, list_length = list_arcs(lattice, workspace.arc_list, workspace.capacity)
            replay_bellman_ford(lattice, fits, workspace.arc_list, entries, list_length)
            window = whole

        own = counts[place]
        count_path(lattice, window, annotation, fits, letters, rules.credit_once, own, edits)
        forget_fits(lattice.cells, fits)
        edits = edits[own.edits :]
    return (lattice.end + entries) * len(counts)
