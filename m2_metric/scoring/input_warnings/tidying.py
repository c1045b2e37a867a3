"""Say where the `standard` variant parts from the NUS scorer."""

import dataclasses

import numpy as np

from ...engine.annotators import choose_annotators
from ...engine.base.ragged import places_of
from ...engine.driver import count_edits
from .scored import Scored

_MOST_VERTICES_RECOUNTED = 1_000_000  # A looping essay is not worth scoring twice.
_TIDIED = "edits are out of order, repeated or oddly spaced, and were tidied"
_CREDITED_ONCE = "edits include two that fit one system edit, which was credited once"


def effect_of_tidying(scored: Scored) -> str | None:
    """Where the `standard` variant first parts from the NUS scorer, if the totals differ."""
    gold, sentences, _, hypotheses, options, counts, corpora = scored
    encoded = gold._encoded()
    withheld = counts.records["credit_withheld"].nonzero()[0]
    if not len(withheld) and not len(encoded.untidy):
        return None
    annotations = places_of(encoded.arrays.annotation_starts, sentences)
    doubtful = np.union1d(withheld, np.isin(annotations, encoded.untidy).nonzero()[0])
    doubtful = doubtful[counts.records["vertices"][doubtful] <= _MOST_VERTICES_RECOUNTED]
    rows = np.unique(np.searchsorted(counts.starts, doubtful, "right") - 1)
    if not len(rows):
        return None

    nus = counts.records.copy()
    nus[places_of(counts.starts, rows)] = count_edits(
        gold._encoded(tidy=False),
        sentences[rows],
        [hypotheses[row] for row in rows.tolist()],
        dataclasses.replace(options, variant="nus-master"),
    ).records
    ours, _ = choose_annotators(counts, corpora, options.beta)
    theirs, _ = choose_annotators(counts._replace(records=nus), corpora, options.beta)
    if np.array_equal(ours, theirs):
        return None
    fields = ["correct", "proposed", "gold"]
    record = np.argmax(nus[fields] != counts.records[fields])
    sentence = sentences[np.searchsorted(counts.starts, record, "right") - 1]
    cause = _TIDIED if annotations[record] in encoded.untidy else _CREDITED_ONCE
    return (
        f"{gold._place(sentence)} (sentence {sentence + 1}): annotator "
        f"{encoded.annotators[annotations[record]]}'s {cause}. "
        "The variant nus-master gives the NUS scorer's number"
    )
