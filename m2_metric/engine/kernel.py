"""The compiled driver: from token ids to counts for each hypothesis and annotator."""

from typing import NamedTuple

from .base.jit import NONE, Array, compiled, entry_point
from .base.ragged import Ragged
from .base.workspace import Lattice, Workspace
from .encoded_gold import GoldArrays
from .rules.counts import credit_path
from .rules.fits import find_fits, forget_fits
from .rules.lattice import build_lattice, narrowed
from .rules.sentence import Annotation, Letters, same
from .search.path import find_path
from .search.replay import list_arcs, replay_bellman_ford
from .search.ties import tally_fits

_WORK_PER_CALL = 1 << 23  # cells and arcs; Python can act on Ctrl-C only between calls


class Rules(NamedTuple):
    max_keeps: int
    shifted_spans: bool  # rule 9
    credit_once: bool
    nus_edits: bool
    replay_limit: int  # up to this many vertices, ties go as in the NUS scorer


class Batch(NamedTuple):
    sentences: Array  # the gold sentence of each hypothesis
    hypotheses: Ragged
    letters: Letters  # of all the batch's tokens
    source_token_starts: Array  # where each hypothesis's source begins in `letters.source`
    outcome_starts: Array
    outcomes: Array
    proposals: Array  # empty unless edits are wanted
    progress: Array  # hypotheses done, proposals written


@entry_point
def score_batch(gold: GoldArrays, batch: Batch, rules: Rules, space: Workspace) -> None:
    """Carry on with the batch, for a bounded time."""
    work = 0
    while batch.progress[0] < len(batch.sentences) and work < _WORK_PER_CALL:
        index, written = batch.progress[0], batch.progress[1]
        sentence = batch.sentences[index]
        tokens, starts = gold.sources
        source = tokens[starts[sentence] : starts[sentence + 1]]
        tokens, starts = batch.hypotheses
        hypothesis = tokens[starts[index] : starts[index + 1]]
        outcomes = batch.outcomes[batch.outcome_starts[index] : batch.outcome_starts[index + 1]]
        edit_starts = gold.edit_starts[gold.annotation_starts[sentence] :]

        shared_tokens = len(source)
        if len(source) != len(hypothesis) or not same(source, 0, hypothesis, 0, len(source)):
            end, vertices, shared_tokens = build_lattice(source, hypothesis, space)
            lattice = Lattice(
                space.rows, space.steps, space.cells, space.reach, space.heads,
                0, len(source), end,
                rules.max_keeps, rules.shifted_spans, vertices <= rules.replay_limit,
            )  # fmt: skip
            letters, wants_edits = _letters_of(batch, index), len(batch.proposals) > 0
            list_length = 0  # The arc list is built at most once, when an annotator needs it.
            unfitted = NONE  # Annotators whom no arc fits share one path.
            for place in range(len(outcomes)):
                edits = gold.edits[edit_starts[place] : edit_starts[place + 1]]
                annotation = Annotation(edits, gold.corrections, hypothesis)
                fits = space.fits[: find_fits(lattice, annotation, space)]
                if len(fits) == 0 and not wants_edits:
                    if unfitted != NONE:
                        outcomes[place].proposed = outcomes[unfitted].proposed
                        outcomes[place].wrong_tokens = outcomes[unfitted].wrong_tokens
                        continue
                    unfitted = place

                part = narrowed(lattice, fits) if lattice.replayable else lattice
                tally_fits(lattice, fits, edits, letters)
                wants_nus_edits = rules.nus_edits and lattice.replayable
                if wants_nus_edits or not find_path(part, fits, letters, space):
                    part, list_length = lattice, list_length or list_arcs(lattice, space)
                    replay_bellman_ford(lattice, fits, letters, space, list_length)

                proposals = batch.proposals[written:]
                credit_path(part, fits, letters, rules.credit_once, outcomes[place], proposals)
                forget_fits(lattice, fits)
                written += outcomes[place].edits
                work += end + list_length

        for place in range(len(outcomes)):
            outcomes[place].gold = edit_starts[place + 1] - edit_starts[place]
            outcomes[place].shared_tokens = shared_tokens
        batch.progress[0], batch.progress[1] = index + 1, written


@compiled
def _letters_of(batch: Batch, index: int) -> Letters:
    source, hypothesis = batch.letters
    if len(source.starts) == 0:
        return batch.letters
    first, last = batch.source_token_starts[index], batch.source_token_starts[index + 1]
    source = Ragged(source.values, source.starts[first : last + 1])
    first, last = batch.hypotheses.starts[index], batch.hypotheses.starts[index + 1]
    return Letters(source, Ragged(hypothesis.values, hypothesis.starts[first : last + 1]))
