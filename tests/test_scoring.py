"""The Python API."""

import pickle
import subprocess
import sys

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
        {"tokenize": True},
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
