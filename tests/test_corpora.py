"""Public corpora with recorded answers."""

import ast
import csv
import functools
import gzip
import re
import warnings

import numpy as np
import pytest

from m2_metric import Gold, M2Warning, breakdown, score, sentence_scores
from m2_metric.inputs.files import lines_of, read_text

gold_of = functools.cache(Gold.from_file)


def lines(path):
    return lines_of(read_text(path), expected=10**9)


def scored(predictions, gold, **options):
    """The result and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", M2Warning)
        return score(predictions, gold, **options), [str(one.message) for one in caught]


def assert_counts(result, counts_file):
    for sentence, line in zip(result.sentences, lines(counts_file), strict=True):
        found = " ".join("{}:{}/{}/{}".format(a, *c) for a, c in sentence.by_annotator.items())
        assert line in (found, "?"), (counts_file, sentence.index)


def test_every_recorded_total(data):
    rows = list(csv.DictReader(lines(data / "scores.tsv"), delimiter="\t"))
    assert rows
    for row in rows:
        gold, predictions = gold_of(data / row["gold"]), lines(data / row["system"])
        is_raw = "nelb" in row["system"]  # It was published so, and is recorded as it is.
        as_it_is = {"tokenize": None} if is_raw else {}
        result, messages = scored(predictions, gold, variant=row["variant"], **as_it_is)
        assert "tokenize:none" in result.signature
        assert result.counts == tuple(
            int(row[key]) for key in ("correct", "proposed", "gold_edits")
        )
        for key in ("precision", "recall", "f0.5"):
            assert f"{result.as_dict()[key]:.4f}" == row[key]
        about_predictions = [message for message in messages if "nus-master" not in message]
        assert ["untokenized" in message for message in about_predictions] == [True] * is_raw, row


def test_every_recorded_sentence(data):
    files = sorted(data.glob("*/counts/*.counts"))
    assert files
    for path in files:
        corpus, (gold, system) = path.parents[1], path.stem.split(".", 1)
        predictions = lines(corpus / "systems" / f"{system}.txt")
        assert_counts(
            scored(
                predictions, gold_of(corpus / f"{gold}.m2"), variant="nus-master", tokenize=None
            )[0],
            path,
        )


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ngram-loop", "most predictions loop"),
        ("noise", "do not resemble their sources"),
        ("one-word", "most predictions loop"),
        ("sentence-loop", "most predictions loop"),
        ("shifted", "shifted against the gold from line 1 "),
    ],
)
def test_degenerate_output(data, name, cause):
    path = data / "conll14" / "degenerate" / f"{name}.txt"
    result, [message] = scored(lines(path), gold_of(data / "conll14" / "gold.m2"))
    assert_counts(result, path.with_suffix(".counts"))
    assert cause in message


def test_verbose_report(data, command):
    def values(report):
        for line in report.split("\n"):
            label, value = re.fullmatch(r"([^:=]*)[:=]?(.*)", line).groups()
            if label.strip() in ("EDIT SEQ", "GOLD EDITS", "CORRECT EDITS"):
                yield label, ast.literal_eval(value.strip())
            elif re.fullmatch(r" \d\.\d+", value):
                yield label, pytest.approx(float(value), abs=1e-11)
            elif not line.startswith(("!", "&", "*")):
                yield label, value.rstrip()

    corpus = data / "conll14"
    run = command(
        "m2scorer", "-v", "--variant", "nus-3.2", corpus / "systems/AMU.txt", corpus / "gold.m2"
    )
    expected = gzip.decompress((corpus / "AMU.verbose.txt.gz").read_bytes()).decode()
    found = [(label, getattr(value, "expected", value)) for label, value in values(run.stdout)]
    assert found == list(values(expected))


@pytest.mark.parametrize(
    ("name", "size"),
    [("nlpcc18-cherrant-char", 2000), ("estgec-l2-dev", 1692), ("tartu-l1-test", 1453)],
)
def test_unusual_gold_files_load(data, name, size):
    assert len(Gold.from_file(data / "formats" / f"{name}.m2")) == size


@pytest.mark.parametrize(("corpus", "floor"), [("conll14", 0.672), ("bea19-dev", 0.665)])
def test_untokenized_english(data, corpus, floor):
    gold, text = gold_of(data / corpus / "gold.m2"), lines(data / corpus / "untokenized/T5-11B.txt")
    assert score(text, gold).counts == score(text, gold, tokenize="source").counts
    assert score(text, gold).f_score >= floor
    with pytest.warns(M2Warning, match="untokenized"):
        score(text, gold, tokenize=None)


@pytest.mark.parametrize(
    "system", ["falko-merlin-dev/systems/magec.txt", "zaebuc-dev/systems/bart.txt"]
)
def test_untokenized_german_and_arabic(data, system):
    gold, tokenized = gold_of((data / system).parents[1] / "gold.m2"), lines(data / system)
    text = [re.sub(r" ([.,!?:;)،؛؟])", r"\1", line).replace("( ", "(") for line in tokenized]
    assert score(text, gold).f_score > score(tokenized, gold).f_score - 0.005


@pytest.mark.parametrize(
    "system", ["bea19-dev/systems/T5-11B.txt", "estgec-l2-test/systems/nelb.txt"]
)
def test_parallel_text_and_breakdown(data, system):
    gold, predictions = gold_of((data / system).parents[1] / "gold.m2"), lines(data / system)
    assert scored(predictions, Gold.from_parallel(gold.sources, predictions))[0].f_score == 1
    result, _ = scored(predictions, gold, variant="nus-3.2")
    parts = breakdown(result).by_operation.values()
    assert tuple(map(sum, zip(*parts, strict=True))) == result.counts


def test_span_matching_is_close_to_errant(data):
    rows = list(csv.DictReader(lines(data / "errant.tsv"), delimiter="\t"))
    assert rows
    for row in rows:
        gold, predictions = gold_of(data / row["gold"]), lines(data / row["system"])
        allowed = 0.005 if "bea19" in row["gold"] else 0.015
        result = score(predictions, gold, matching="span")
        assert result.f_score == pytest.approx(float(row["f0.5"]), abs=allowed), row
    gold = gold_of(data / rows[0]["gold"])
    result = score(lines(data / rows[0]["system"]), gold, matching="span")
    parts = breakdown(result).by_operation.values()
    assert tuple(map(sum, zip(*parts, strict=True))) == result.counts


@pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")
@pytest.mark.parametrize("corpus", ["conll14", "bea19-dev", "falko-merlin-dev"])
def test_the_reward_ranks_destruction_below_a_copy(data, corpus):
    gold = gold_of(data / corpus / "gold.m2")
    sources = gold.sources
    is_long = np.array([len(source.split()) >= 8 for source in sources])
    copies = sentence_scores(sources, gold).reward
    for outputs in ([""] * len(gold), sources[7:] + sources[:7], [f"{s} " * 3 for s in sources]):
        assert (sentence_scores(outputs, gold).reward < copies)[is_long].mean() >= 0.99


def test_picking_by_the_reward(data):
    names = ["T5-11B", "GECToR-2024", "Chat-LLaMa-2-13B-FT", "GPT-3.5", "mlconv"]
    gold = gold_of(data / "conll14" / "gold.m2")
    systems = [lines(data / "conll14" / "systems" / f"{name}.txt") for name in names]
    best = np.argmax([sentence_scores(system, gold).reward for system in systems], axis=0)
    assert score([systems[pick][row] for row, pick in enumerate(best)], gold).f_score >= 0.82
