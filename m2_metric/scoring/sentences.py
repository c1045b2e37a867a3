"""The details behind a corpus score, sentence by sentence."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np

from ..engine.base.jit import Array
from ..engine.driver import WantedEdits, count_edits
from ..engine.records import AnnotatorCounts
from ..errors import M2Error
from ..inputs.m2_format import UNCORRECTED, Block, parse_block, tidied
from ..options import Options
from .corpus import Counts
from .edits import Edit, GoldEdit, edits_from
from .gold import Gold

if TYPE_CHECKING:
    import pandas as pd

    from .result import Result

_PAGE_SIZE = 512


class ScoredRows(NamedTuple):
    gold: Gold
    hypotheses: list[str]
    options: Options
    counts: AnnotatorCounts
    chosen: Array  # each row's record in `counts`


class _Page:
    """Rows whose edits are found together, which spreads the cost of a call to the kernel."""

    def __init__(self, scored: ScoredRows, rows: Sequence[int], wanted: WantedEdits) -> None:
        self.scored, self._rows, self._wanted = scored, rows, wanted

    @functools.cached_property
    def edit_records(self) -> dict[int, list[list[list[int]]]]:
        """By row, and then for each of its annotators."""
        gold, hypotheses, options, _, _ = self.scored
        found = count_edits(
            gold._encoded(tidy=options.tidies_gold),
            np.array(self._rows),
            [hypotheses[row] for row in self._rows],
            options,
            edits=self._wanted,
        )
        if self._wanted == "any":  # Rule 9's spans would show an edit in the wrong place.
            found.edits[["start", "end"]] = found.edits[["row", "last_row"]]
        records = iter(found.edits.tolist())
        paths = [list(itertools.islice(records, n)) for n in found.records["edits"].tolist()]
        bounds = itertools.pairwise(found.starts.tolist())
        return {row: paths[a:b] for row, (a, b) in zip(self._rows, bounds, strict=True)}


class SentenceResult:
    """One sentence of a Result."""

    def __init__(self, page: _Page, index: int) -> None:
        self._page, self._scored, self.index = page, page.scored, index

    @property
    def source(self) -> list[str]:
        return self._block.tokens

    @property
    def hypothesis(self) -> list[str]:
        """The prediction's tokens, as they were scored."""
        return self._scored.hypotheses[self.index].split()

    @property
    def annotator(self) -> int:
        """The annotator chosen for the corpus score."""
        return int(self._scored.gold._encoded().annotators[self._scored.chosen[self.index]])

    @property
    def by_annotator(self) -> dict[int, Counts]:
        gold, _, options, counts, _ = self._scored
        own = slice(*counts.starts[self.index : self.index + 2].tolist())
        annotators, records = gold._encoded().annotators[own], counts.records[own]
        return {
            annotator: Counts(*record[:3])._with_beta(options.beta)
            for annotator, record in zip(annotators.tolist(), records.tolist(), strict=True)
        }

    @property
    def counts(self) -> Counts:
        return self.by_annotator[self.annotator]

    @property
    def edits(self) -> list[Edit]:
        """The system's edits, as matched against the chosen annotator."""
        return self.edits_for(self.annotator)

    @property
    def gold_edits(self) -> list[GoldEdit]:
        return self.gold_edits_for(self.annotator)

    def edits_for(self, annotator: int) -> list[Edit]:
        self._check(annotator)
        records = self._page.edit_records[self.index][list(self._block.edits).index(annotator)]
        merge = not self._scored.options.matches_spans
        return edits_from(records, self.source, self.hypothesis, merge=merge) if records else []

    def gold_edits_for(self, annotator: int) -> list[GoldEdit]:
        self._check(annotator)
        edits, options = self._block.edits[annotator], self._scored.options
        if options.matches_spans:
            edits = [edit for edit in edits if edit[3] != UNCORRECTED]
        elif options.tidies_gold:
            edits = tidied(edits)
        return [
            GoldEdit(start, end, " ".join(self.source[start:end]), corrections, error_type)
            for start, end, corrections, error_type in edits
        ]

    def _check(self, annotator: int) -> None:
        if annotator not in self._block.edits:
            raise M2Error(
                f"sentence {self.index + 1} (row {self.index}) has no annotator {annotator!r}; "
                f"there are {list(self._block.edits)}"
            )

    @functools.cached_property
    def _block(self) -> Block:
        return parse_block(self._scored.gold[self.index])

    def __repr__(self) -> str:
        return f"<SentenceResult {self.index}: annotator {self.annotator}, {self.counts}>"


class SentenceResults(Sequence[SentenceResult]):
    """Iterating or slicing is quicker than asking for rows one by one."""

    def __init__(self, scored: ScoredRows, wanted: WantedEdits) -> None:
        self._scored, self._wanted = scored, wanted

    def __len__(self) -> int:
        return len(self._scored.hypotheses)

    def __iter__(self) -> Iterator[SentenceResult]:
        return self.select(range(len(self)))

    @overload
    def __getitem__(self, index: int) -> SentenceResult: ...
    @overload
    def __getitem__(self, index: slice) -> list[SentenceResult]: ...
    def __getitem__(self, index: int | slice) -> SentenceResult | list[SentenceResult]:
        rows = range(len(self))
        if isinstance(index, slice):
            return list(self.select(rows[index]))
        return next(self.select([rows[index]]))

    def select(self, rows: Sequence[int]) -> Iterator[SentenceResult]:
        """The sentences in these rows."""
        for first in range(0, len(rows), _PAGE_SIZE):
            page_rows = rows[first : first + _PAGE_SIZE]
            page = _Page(self._scored, page_rows, self._wanted)
            yield from (SentenceResult(page, row) for row in page_rows)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each sentence, with its counts against the chosen annotator."""
        import pandas as pd  # slow to import

        gold, hypotheses, options, counts, chosen = self._scored
        columns: Any = [counts.records[name][chosen].astype(np.int64) for name in Counts._fields]
        own = Counts(*columns)
        texts = {"source": gold.sources, "hypothesis": [" ".join(t.split()) for t in hypotheses]}
        annotators = gold._encoded().annotators[chosen]
        return pd.DataFrame({**texts, "annotator": annotators, **own.as_dict(options.beta)})

    def __repr__(self) -> str:
        return f"<{len(self):,} sentence results>"


def quick_sentences(result: "Result") -> SentenceResults:
    """The sentences, with edits that add up to the counts but may break ties unlike NUS's."""
    return SentenceResults(result.sentences._scored, "any")
