"""Input that is not what its owner thinks gets one message that names the cause."""

import itertools
import json
import pickle

import pytest

from m2_metric import Gold, M2Warning, make_reward, score, sentence_scores


def lines(path):
    return path.read_text("utf-8").splitlines()


@pytest.fixture
def corpus(inputs):
    folder = inputs / "wrapped-lines"
    return lines(folder / "system.txt"), Gold.from_file(folder / "gold.m2")


def assert_one_warning(cause, predictions, references, **keywords):
    with pytest.warns(M2Warning, match=cause) as caught:
        result = score(predictions, references, **keywords)
    assert result.warnings == tuple(str(one.message) for one in caught)
    assert len(caught) == 1
    assert pickle.loads(pickle.dumps(result)).warnings == result.warnings
    with pytest.warns(M2Warning, match=cause):
        sentence_scores(predictions, references, **keywords)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("wrapped-lines/numbered.txt", "start with a number"),
        ("wrapped-lines/ids.txt", "start with an id"),
        ("wrapped-lines/prefixed.txt", "start with a preamble.*'S The baker"),
        ("wrapped-lines/quoted.txt", "are in quotes"),
        ("wrapped-lines/rows.jsonl", "look like JSON"),
        ("wrapped-lines/columns.tsv", "have the source as well"),
        ("wrong-file/other.txt", "do not resemble their sources.*need not be near zero"),
        ("wrong-file/reordered.txt", "do not resemble their sources"),
    ],
)
def test_files_that_users_bring(inputs, corpus, name, cause):
    assert_one_warning(cause, lines(inputs / name), corpus[1])


@pytest.mark.parametrize("matching", ["maxmatch", "span"])
@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("- {text}", "start with a bullet"),
        ("<s> {text} </s>", "start with a tag"),
        ("{text}<|im_end|>", "end with a tag"),
        ("Here is the corrected sentence: {text}", "start with a preamble"),
        ("{text}\t0.93", "end with a number"),
        ("{text} Done!", "end with the same extra text"),
        ("{text} I changed the verb so that it agrees.", "go on after the sentence"),
        ("{source} => {text}", "have the source as well"),
        ("**{text}**", "are in Markdown"),
        ("{text} {text}", "most predictions loop"),
        ("“{text}”", "are in quotes"),
        ("", "are empty"),
        ("{text}" + " and so on" * 30, "most predictions loop"),
    ],
)
def test_what_models_write(corpus, form, cause, matching):
    texts, gold = corpus
    pairs = zip(texts, gold.sources, strict=True)
    outputs = [form.format(text=text, source=source) for text, source in pairs]
    assert_one_warning(cause, [*texts[:3], *outputs[3:]], gold, matching=matching)


def test_a_mix_of_wrappings(corpus):
    forms = itertools.cycle(['"{}"', "- {}", "Corrected: {}"])
    assert_one_warning("of various kinds", list(map(str.format, forms, corpus[0])), corpus[1])


@pytest.mark.parametrize(
    ("old", "new", "cause"), [("s ", "@@ s ", "subword marks"), (" b", " “b", "curly quotes")]
)
def test_notation_that_the_gold_lacks(corpus, old, new, cause):
    assert_one_warning(cause, [text.replace(old, new) for text in corpus[0]], corpus[1])


@pytest.mark.parametrize(
    ("forms", "cause"),
    [
        (["Fix this: {}", "Make it grammatical: {}"], "most sources start with text such as"),
        (["{}\nCorrected:"], "most sources end with text such as 'Corrected :'"),
    ],
)
def test_other_instructions(corpus, forms, cause):
    sources = list(map(str.format, itertools.cycle(forms), corpus[1].sources))
    assert_one_warning(cause, corpus[0], corpus[0], sources=sources)


def test_references_that_are_not_the_sources_corrections(corpus):
    texts, sources = corpus[0], corpus[1].sources
    assert_one_warning("references do not resemble", texts, texts[::-1], sources=sources)
    tagged = [f"{text}</s>" for text in texts]
    assert_one_warning("references end with a tag", texts, tagged, sources=sources)


def test_a_few_odd_lines_are_the_systems_own(corpus):
    texts, gold = corpus
    assert score(["", "", f"1. {texts[2]}", "banana", *texts[4:]], gold).warnings == ()


def test_a_start_that_the_gold_wants_is_no_wrapping(corpus):
    texts = [f"Well , {text}" for text in corpus[0]]
    assert score(texts, texts, sources=corpus[1].sources).warnings == ()


def test_an_instruction_in_every_source(inputs):
    rows = list(map(json.loads, lines(inputs / "instruction-in-source" / "rows.jsonl")))
    sources, targets = ([row[key] for row in rows] for key in ("src", "tgt"))
    cause = "every source starts with 'Fix the grammar :', which the corrections drop"
    assert_one_warning(cause, targets, targets, sources=sources)
    with pytest.warns(M2Warning, match=cause):
        Gold.from_parallel(sources, targets)
    bare = [source.removeprefix("Fix the grammar: ") for source in sources]
    assert score(targets, targets, sources=bare).warnings == ()


def test_tidying_that_changes_no_count_is_not_mentioned(inputs):
    gold = Gold.from_file(inputs / "needless-tidy-warning" / "gold.m2")
    assert score(lines(inputs / "needless-tidy-warning" / "system.txt"), gold).warnings == ()
    assert_one_warning("were tidied", ["Two dogs run fast ."], gold)


def test_a_reward_names_a_cause_once(corpus):
    reward = make_reward()
    with pytest.warns(M2Warning, match="start with a number") as caught:
        for step in range(3):
            reward(completions=[f"{step}. {text}" for text in corpus[0]], m2=list(corpus[1]))
    assert len(caught) == 1
