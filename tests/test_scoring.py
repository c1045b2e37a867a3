"""The Python API."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from generate import EASY, TORN, block

from m2_metric import Counts, Edit, Gold, M2Error, M2Warning, __version__, score, sentence_scores

CAT = block("The cat sat at mat .", [(3, 4, "on"), (4, 4, ["the", "a"])])


def test_scores_and_details():
    result = score(["The cat sits on the mat ."], [CAT], beta=1)
    assert result.counts == Counts(correct=2, proposed=3, gold=2)
    assert (result.precision, result.recall, result.f_score) == (2 / 3, 1, 0.8)
    [sentence] = result.sentences
    assert (sentence.annotator, sentence.by_annotator) == (0, {0: (2, 3, 2)})
    assert [edit.trimmed() for edit in sentence.edits] == [
        Edit(2, 3, "sat", "sits", ()),
        Edit(3, 4, "at", "on", (0,)),
        Edit(4, 4, "", "the", (1,)),
    ]


def test_empty_predictions_and_sources_are_valid():
    result = score(["", "a", []], [block("a b", [(0, 2, "")]), block("", [(0, 0, "a")]), "S"])
    assert result.counts == (2, 2, 2)


def test_the_annotator_depends_on_the_running_totals():
    predictions = ["x b c d e f g h i j"] + ["a b"] * 20
    result = score(predictions, [TORN] + [EASY] * 20)
    assert result.sentences[0].annotator == 0
    late = score(["x b"] * 20 + predictions[:1], [EASY] * 20 + [TORN])
    assert late.sentences[-1].annotator == 1


@pytest.mark.parametrize(
    "form", [list, tuple, np.array, iter, lambda rows: [row.split() for row in rows]]
)
def test_predictions_in_any_sequence(form, predictions, gold):
    assert score(form(predictions), gold).counts == (15, 17, 19)


def test_changing_the_list_afterwards_changes_no_detail(predictions, gold):
    result = score(predictions, gold)
    predictions[0] = "other"
    assert len(result.sentences[0].edits) == 2


def test_gold_and_result_survive_pickling(predictions, gold):
    result = pickle.loads(
        pickle.dumps(score(predictions, pickle.loads(pickle.dumps(gold)), beta=2))
    )
    assert result.as_dict() == score(predictions, gold, beta=2).as_dict()


def test_what_the_first_format_stored_still_opens(predictions, gold):
    folder = Path(__file__).parent / "stored" / "c2a0809"
    stored_gold = pickle.loads((folder / "gold.pickle").read_bytes())
    result = pickle.loads((folder / "result.pickle").read_bytes())
    assert list(stored_gold) == list(result.gold) == list(gold)
    assert result.counts == score(predictions, stored_gold).counts == (15, 17, 19)
    fresh = score(predictions, gold)
    assert [one.edits for one in result.sentences] == [one.edits for one in fresh.sentences]
    assert (result.signature, result.warnings) == (fresh.signature, ())


def test_counts_know_the_beta_of_their_result(predictions, gold):
    result = pickle.loads(pickle.dumps(score(predictions, gold, beta=2)))
    assert result.counts.f_score() == result.f_score != result.counts.f_score(0.5)
    assert list(result.sentences[1].counts.as_dict().items())[2] == ("f2", 5 / 9)


def test_a_gold_keeps_its_own_blocks(predictions, gold):
    blocks = list(gold)
    result = score(predictions, Gold(blocks))
    blocks[0] = "S other"
    result.gold.sources.clear()
    assert result.sentences[0].source == result.gold.sources[0].split() == CAT.split()[1:7]


def test_an_absent_annotator_is_named(predictions, gold):
    sentence = score(predictions, gold).sentences[3]
    for ask in (sentence.edits_for, sentence.gold_edits_for):
        with pytest.raises(M2Error, match=r"row 3\) has no annotator 3; there are \[0, 1\]"):
            ask(3)


def test_keeping_and_dropping_annotators():
    gold = Gold([block("a b", [(0, 1, "x")], [(1, 2, "y")], []), block("c", [(0, 1, "z")])])
    assert gold.annotators == [0, 1, 2]
    first, second = score(["x b", "z"], gold.without_annotators([0])).sentences
    assert first.by_annotator == {1: (0, 1, 1), 2: (0, 1, 0)}
    assert second.by_annotator == {1: (0, 1, 0)}
    assert score(["x b", "z"], gold.with_annotators([0])).counts == (2, 2, 2)
    with pytest.raises(M2Error, match="no annotator 7"):
        gold.with_annotators([7])
    with pytest.raises(M2Error, match="no annotator would be left"):
        gold.without_annotators([0, 1, 2])


def test_sentences_as_a_table(predictions, gold):
    result = score(predictions, gold)
    table = result.sentences.to_pandas()
    assert tuple(table[["correct", "proposed", "gold"]].sum()) == result.counts
    assert table.loc[3, ["hypothesis", "annotator"]].tolist() == [predictions[3], 1]


def test_signature(predictions, gold):
    signature = score(predictions, gold, variant="nus-3.2", tokenize="source").signature
    assert signature == (
        "variant:nus-3.2|beta:0.5|max_unchanged_words:2|ignore_whitespace_casing:no"
        f"|tokenize:source|gold:{gold.digest}|version:{__version__}"
    )
    assert Gold.from_blocks([b.replace("\n", " \r\n") for b in gold]).digest == gold.digest
    assert Gold.from_blocks([b.replace("|goes|", "|went|") for b in gold]).digest != gold.digest


@pytest.mark.parametrize(
    ("edits", "prediction", "standard", "nus"),
    [
        ([(0, 1, "x"), (0, 1, "x")], "x b c", (1, 1, 1), (2, 1, 2)),
        ([(2, 3, "y"), (0, 1, "x")], "x b y", (2, 2, 2), (1, 2, 2)),
        ([(0, 1, "x  y")], "x y b c", (1, 1, 1), (0, 1, 1)),
        ([(0, 1, "x"), (0, 1, ["x", "z"])], "x b c", (1, 1, 2), (2, 1, 2)),
    ],
    ids=["repeated", "out of order", "spacing", "double credit"],
)
def test_standard_says_once_where_it_parts_from_nus(edits, prediction, standard, nus):
    inputs = ["q", prediction, prediction], ["S q", block("a b c", edits), block("a b c", edits)]
    with pytest.warns(M2Warning, match="row 1 .*annotator 0.*nus-master") as caught:
        assert score(*inputs).sentences[1].counts == standard
    assert [one.filename for one in caught] == [__file__]
    assert score(*inputs, variant="nus-master").sentences[1].counts == nus


@pytest.mark.parametrize(
    ("predictions", "references", "message"),
    [
        (["a", "b"], [CAT], "2 in predictions, 1 in references"),
        ([], [], "empty"),
        (None, [CAT], "predictions must be a list.*None"),
        (["a"], None, "references must be a list.*None"),
        ("a", [CAT], "bare string"),
        (["a"], CAT, "bare string"),
        ({"a"}, [CAT], "must be a list"),
        (["a", None], [CAT, CAT], "predictions, row 1.*None"),
        ([[5, 6]], [CAT], "row 0.*token ids"),
        (np.array([[5, 6]]), [CAT], "row 0.*token ids"),
        ([["one candidate", "and another"]], [CAT], "list of sentences"),
        (["a", "b"], [CAT, "The cat ."], "references, row 1.*M2 block"),
        ([CAT], ["The cat ."], "swapped"),
        (["a"], [[CAT, CAT]], "references, row 0.*as a string"),
        (["a"], [f"{CAT}\n\n{CAT}"], "row 0, line 5.*second S line"),
    ],
)
def test_bad_input(predictions, references, message):
    with pytest.raises(M2Error, match=message):
        score(predictions, references)


@pytest.mark.parametrize(
    "option",
    [
        {"beta": -1}, {"beta": float("nan")}, {"beta": "1"}, {"max_unchanged_words": -1},
        {"max_unchanged_words": 1.5}, {"ignore_whitespace_casing": "no"}, {"variant": "nus"},
        {"tokenize": True}, {"matching": "errant"},
    ],
)  # fmt: skip
def test_bad_options(option):
    with pytest.raises(M2Error, match=f"{next(iter(option))} must be"):
        score(["a"], [CAT], **option)


def test_sentence_scores_do_not_depend_on_order(predictions, gold):
    indices = [6, 7, 6, 0, *range(len(gold))]
    candidates = [
        "Last week , they bought a new fridge .",
        "",
        *[predictions[i] for i in indices[2:]],
    ]
    scores = sentence_scores(candidates, gold, indices, beta=1)
    for row, (candidate, index) in enumerate(zip(candidates, indices, strict=True)):
        alone = score([candidate], [gold[index]], beta=1)
        assert [column[row] for column in scores] == [
            *alone.as_dict().values(),
            alone.sentences[0].annotator,
            sentence_scores([candidate], [gold[index]]).reward[0],
        ]
    assert scores.annotator[[0, 2]].tolist() == [1, 0]


@pytest.mark.parametrize("indices", [[1], [-1], [0.0], [0, 0]])
def test_sentence_scores_refuse_bad_indices(indices):
    with pytest.raises(M2Error, match="indices"):
        sentence_scores(["a"], [CAT], indices)


def test_shifted_predictions_are_noticed(predictions, gold):
    with pytest.warns(M2Warning, match="shifted against the gold from line 4 "):
        score([*predictions[:3], *predictions[4:], ""], gold)


def test_importing_leaves_the_heavy_libraries_alone():
    heavy = "{'evaluate', 'datasets', 'torch', 'transformers'}"
    program = f"import sys, m2_metric.commands.main; sys.exit(len({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize("matching", ["maxmatch", "span"])
def test_the_reward(matching):
    m2 = block(
        "We discuss about the new plan .", [(1, 2, "discussed"), (2, 3, ""), (5, 6, "plan", "UNK")]
    )
    expected = {
        "We discussed the new plan .": 1,
        "We discuss the new plan .": 1 / 2,
        "We discuss about the new plan .": 0,
        "We discuss about the new plan . Yes": -1 / 3,
        "We discuss about the new plan . Yes we did": -3 / 5,
    }
    outputs = [*expected, "", "banana"]
    rewards = sentence_scores(outputs, [m2], [0] * 7, matching=matching).reward.tolist()
    assert rewards[:5] == pytest.approx(list(expected.values()))
    assert all(-1 < reward < -1 / 2 for reward in rewards[5:])
    assert sentence_scores(["a", "b"], ["S a"] * 2, matching=matching).reward.tolist() == [1, -0.5]
