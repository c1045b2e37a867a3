"""Span matching and its edit extractor."""

import random

import numpy as np
import pytest
from generate import block, random_case

from m2_metric import Gold, M2Error, breakdown, extract_edits, score, sentence_scores

pytestmark = pytest.mark.filterwarnings("ignore::m2_metric.M2Warning")


@pytest.mark.parametrize(
    ("source", "correction", "expected"),
    [
        ("a b", "a b", []),
        ("He go to school", "He goes to the school", [("go", "goes"), ("", "the")]),
        ("I only can run", "I can only run", [("only can", "can only")]),
        ("on the sub - way now", "on the subway now", [("sub - way", "subway")]),
        ("late , we left", "late . We left", [(", we", ". We")]),
        ("Cat sat", "The cat sat", [("Cat", "The cat")]),
        ("on internet", "on the Internet", [("", "the"), ("internet", "Internet")]),
        ("my friends car", "my friend 's car", [("friends", "friend 's")]),
        ("I enjoy to swim", "I enjoy swimming", [("to swim", "swimming")]),
        ("these big dog bark", "these large dogs bark", [("big", "large"), ("dog", "dogs")]),
        ("we saw elefant", "we saw an elephant", [("", "an"), ("elefant", "elephant")]),
        ("so many people came", "so a lot of people came", [("many", "a lot of")]),
        (
            "mit dem Auto farren",
            "mit dem Auto schnell fahren",
            [("", "schnell"), ("farren", "fahren")],
        ),
        ("", "new words", [("", "new words")]),
        ("old words", "", [("old words", "")]),
    ],
)
def test_how_edits_are_cut(source, correction, expected):
    [edits] = extract_edits([source], [correction])
    assert [(edit.source, edit.correction) for edit in edits] == expected


def test_raw_text_is_split_and_offsets_follow_a_tokenized_source():
    assert extract_edits(["Hi there."], ["Hi, there."]) == [[(1, 1, "", ",", ())]]
    assert extract_edits(["a well-known one go ."], ["a well-known one goes."]) == [
        [(3, 4, "go", "goes", ())]
    ]
    assert extract_edits(["Hi there."], ["Hi, there."], tokenize=None)[0][0].correction == "Hi,"


def cases(count, longest):
    rng = random.Random(longest)
    return [random_case(rng, longest) for _ in range(count)]


@pytest.mark.parametrize("longest", [6, 60])
def test_edits_turn_the_source_into_the_correction(longest):
    sources, corrections, _ = zip(*cases(1500, longest), strict=True)
    for source, correction, edits in zip(
        sources, corrections, extract_edits(sources, corrections), strict=True
    ):
        tokens = list(source)
        for start, end, old, new, _ in reversed(edits):
            assert tokens[start:end] == old.split()
            tokens[start:end] = new.split()
        assert tokens == correction
    texts = list(map(" ".join, corrections))
    for matching in ("maxmatch", "span"):
        assert score(texts, texts, sources=sources, matching=matching).f_score == 1


def errant_totals(system_edits, annotations):
    """The counting of docs/span-matching.md, plainly."""

    def merit(totals):
        right, wrong, missed = totals
        precision = right / (right + wrong) if wrong else 1
        recall = right / (right + missed) if missed else 1
        f_score = 1.25 * precision * recall / (0.25 * precision + recall or 1)
        return round(f_score, 4), right, -wrong, -missed

    right = wrong = missed = 0
    for edits, golds in zip(system_edits, annotations, strict=True):
        made, candidates = {(edit.start, edit.end, edit.correction) for edit in edits}, []
        for gold in golds:
            wanted = [{(start, end, text) for text in texts} for start, end, texts in gold]
            hits = sum(bool(made & choices) for choices in wanted)
            false = len(made.difference(*wanted))
            candidates.append((right + hits, wrong + false, missed + len(wanted) - hits))
        right, wrong, missed = max(candidates, key=merit)
    return right, right + wrong, right + missed


def test_the_counting_and_its_breakdown():
    sources, hypotheses, annotations = zip(*cases(6000, 7), strict=True)
    blocks = [block(" ".join(s), *edits) for s, edits in zip(sources, annotations, strict=True)]
    result = score(hypotheses, blocks, matching="span")
    assert result.counts == errant_totals(extract_edits(sources, hypotheses), annotations)
    parts = breakdown(result).by_operation.values()
    assert tuple(np.sum(list(parts), axis=0)) == result.counts


def test_uncorrected_errors_are_left_out_and_the_cut_must_agree():
    m2 = block("a big dog bark", [(0, 1, "a", "UNK"), (1, 3, "large dogs")])
    result = score(["a large dogs bark"], [m2], matching="span")
    assert (result.counts, len(result.sentences[0].gold_edits)) == ((0, 2, 1), 1)
    assert result.signature.startswith("matching:span|beta:0.5|tokenize:none|gold:")
    assert score(["a large dogs bark"], [m2]).counts == (1, 1, 2)


def test_matches_count_the_gold_edits_that_are_shown():
    m2 = block("a b c d", [(0, 1, "a", "UNK"), (1, 2, "B", "made"), (2, 3, "Z", "missed")])
    parts = breakdown(score(["a B c d"], [m2], matching="span"))
    assert parts.by_type == {"made": (1, 1), "missed": (0, 1)}


def test_one_gold_insertion_earns_one_credit():
    for position in (1, 2):
        m2 = block("we of go", [(position, position, ",")])
        result = score(["we , , or , , go"], [m2], matching="span")
        assert result.counts.correct <= result.counts.gold == breakdown(result).by_type["X"].gold


def test_a_long_loop_and_a_long_essay():
    source = [f"w{number}" for number in range(2000)]
    essay = [f"{word}s" if number % 100 == 50 else word for number, word in enumerate(source)]
    gold = Gold.from_parallel([source], [" ".join(essay)])
    assert score([essay], gold, matching="span").counts == (20, 20, 20)
    assert score([essay + ["again"] * 2000], gold, matching="span").counts == (20, 21, 20)


@pytest.mark.parametrize(
    "option",
    [{"max_unchanged_words": 3}, {"variant": "nus-3.2"}, {"ignore_whitespace_casing": True}],
)
def test_options_of_maxmatch_are_refused_by_name(option):
    with pytest.raises(M2Error, match=f"{next(iter(option))} is an option of MaxMatch"):
        sentence_scores(["a"], ["S a"], matching="span", **option)
