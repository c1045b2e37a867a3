"""Sources and corrections in place of M2, raw or tokenized."""

import itertools
import json
import pickle
import re

import pandas as pd
import pytest
from generate import block

from m2_metric import Gold, M2Error, compare, score, sentence_scores

TOKENIZERS = {
    "raw": lambda text: text,
    "every mark": lambda text: " ".join(re.findall(r"\w+|\S", text)),
    "treebank": lambda text: " ".join(re.sub(r"""(n't|[,?()$"]|\.$)""", r" \1 ", text).split()),
}


@pytest.fixture
def rows(inputs):
    lines = (inputs / "plain-references" / "rows.jsonl").read_text("utf-8").splitlines()
    return zip(*(json.loads(line).values() for line in lines), strict=True)


@pytest.mark.parametrize("matching", ["maxmatch", "span"])
def test_each_correction_scores_one_in_every_mix(rows, matching):
    sources, references = rows
    for one, two, three in itertools.product(TOKENIZERS.values(), repeat=3):
        if TOKENIZERS["raw"] not in (one, two, three) and len({one, two, three}) > 1:
            continue
        given = [list(map(two, row)) for row in references]
        for pick in (0, -1):
            outputs = [three(row[pick]) for row in references]
            result = score(outputs, given, sources=map(one, sources), matching=matching)
            assert (result.f_score, result.counts.correct >= 4) == (1, True)


def test_every_route_gives_one_number(rows):
    sources, references = rows
    outputs = [references[0][0], sources[1], "The ticket costs $3.50 (each).", *sources[3:]]
    gold = Gold.from_parallel(sources, references)
    results = [
        score(outputs, references, sources=sources),
        score(outputs, gold),
        score(outputs, list(gold)),
        score(outputs, pickle.loads(pickle.dumps(gold))),
        pickle.loads(pickle.dumps(score(outputs, gold))),
        compare([outputs], references, sources=sources).systems[0].result,
    ]
    assert {(result.counts, result.signature) for result in results} == {
        ((1, 2, 4), results[0].signature)
    }
    assert sentence_scores(outputs, references, sources=sources).correct.tolist() == [1, 0, 0, 0, 0]


def test_tokenized_pairs_stay_as_they_are_until_a_raw_output_comes():
    gold = Gold.from_parallel(["It cost 3.50 , e.g. here ."], ["It costs 3.50 , e.g. here ."])
    assert gold.sources == ["It cost 3.50 , e.g. here ."]
    assert score(["It costs 3.50 , e.g. here ."], gold).options.tokenize is None
    for stored in (gold, pickle.loads(pickle.dumps(gold))):
        assert score(["It costs 3.50, e.g. here."], stored).counts == (1, 1, 1)


def test_two_tokenizers_that_differ_on_hyphens():
    result = score(
        ["a well - known one ."], ["a well-known one ."], sources=["an well-known one ."]
    )
    assert result.counts == (1, 1, 1)


def test_unspaced_text_gets_small_edits_however_it_was_segmented(inputs):
    sources, corrections = (
        (inputs / "make-unspaced" / name).read_text("utf-8").splitlines()
        for name in ("source.txt", "correction.txt")
    )
    result = score(corrections, list(Gold.from_parallel(sources, corrections)))
    assert result.counts == (3, 3, 3)
    assert result.sentences[0].gold_edits[0][:4] == (4, 4, "", ("一 起 去",))
    by_words = score(["我们 去 了"], ["我们 去了"], sources=["我们 去"])
    assert by_words.counts == (1, 1, 1)
    with_digits = score(
        ["2013年最后一夜。"], ["2 0 1 3 年 最 后 一 夜 。"], sources=["2013 年 最后 一夜"]
    )
    assert with_digits.counts == (1, 1, 1)


def test_apostrophes_and_accents_have_one_spelling():
    result = score(
        ["I don\u2019t like cafe\u0301s."], ["I don't like cafés."], sources=["I don't like café."]
    )
    assert result.counts == (1, 1, 1)


@pytest.mark.parametrize("missing", ["", " ", None, float("nan"), pd.NA])
def test_a_missing_correction_takes_no_part(missing):
    gold = Gold.from_parallel(["a b c", "a b c"], [[missing, "a x c"], ["", ""]])
    first, second = score(["", ""], gold).sentences
    assert (first.by_annotator, second.counts) == ({1: (0, 1, 1)}, (1, 1, 1))


def test_dropping_an_annotator_of_raw_pairs():
    gold = Gold.from_parallel(["He go."], [["He goes.", "He went."]])
    for matching in ("maxmatch", "span"):
        assert score(["He goes."], gold.without_annotators([0]), matching=matching).f_score == 0
        assert score(["He went."], gold.without_annotators([0]), matching=matching).f_score == 1


def test_a_repeated_validation_reuses_its_gold(rows):
    sources, references = rows
    first, second = (score(sources, map(list, references), sources=sources) for _ in range(2))
    assert first.gold is second.gold


def test_m2_in_sacrebleus_shape_or_beside_sources():
    m2 = block("a b", [(0, 1, "x")])
    assert score(["x b"], [[m2]]).counts == (1, 1, 1)
    assert score(["x b", "c"], [[m2], ["S c"]], sources=["a b", "c"]).counts == (1, 1, 1)
    assert score(["S is a letter ."], ["S is a letter ."], sources=["S is letter ."]).f_score == 1


@pytest.mark.parametrize(
    ("references", "sources", "message"),
    [
        (["He goes ."], None, "pass sources="),
        ([["He goes .", "He went ."]], None, "pass sources="),
        ([["He", "goes", "."]], [["He", "go", "."]], "row 0.*is a list of tokens"),
        ([["He", "goes", "."]], ["He go."], "row 0.*is a list of tokens"),
        (["['He goes.', 'He went.']"], ["He go."], "row 0.*a list written as a string"),
        (['["He goes."]'], ["He go."], "row 0.*a list written as a string"),
        ([[]], ["He go."], "row 0.*at least one correction"),
        ([None], ["He go."], "row 0.*at least one correction"),
        (["He goes."], ["He go.", "More."], "2 in sources, 1 in references"),
        (pd.DataFrame({"ref": ["He goes."]}), ["He go."], "not a whole table"),
        ([["He goes.", "More."]], ["He go.", "More."], "a list for each sentence"),
        (["He goes."], "He go.", "sources must be a list"),
    ],
)
def test_bad_references(references, sources, message):
    with pytest.raises(M2Error, match=message):
        score(["He goes ."], references, sources=sources)
