import pytest
from generate import block

from m2_metric import M2Warning, score


def tokenized(prediction, source, *other_sources, how="source"):
    blocks = [f"S {text}" for text in (source, *other_sources)]
    return " ".join(
        score([prediction, *other_sources], blocks, tokenize=how).sentences[0].hypothesis
    )


@pytest.mark.parametrize(
    ("source", "prediction", "expected"),
    [
        ("He say hi .", 'He said, "Hi!" (twice)...', 'He said , " Hi ! " ( twice ) ...'),
        ("I dont no", "I don't know; it's John's.", "I do n't know ; it 's John 's ."),
        ("risk,the end etc. .", "risk,the ends etc..", "risk,the ends etc. ."),
        ("risk,the end", "risk, the end", "risk , the end"),
        ("alot every day ,", "a lot everyday,", "a lot everyday ,"),
        ("I can not", "I cannot", "I can not"),
        ("x", "e.g. 1,000.50 at 9:30, 5%", "e.g. 1,000.50 at 9:30 , 5 %"),
        (
            "etc. and so on and on etc .",
            "etc. and so on and on etc.",
            "etc. and so on and on etc .",
        ),
        ("x", "do n't say 's or ``", "do n't say 's or ``"),
        ("Wie gehts ?", "„Wie geht es?“", "„ Wie geht es ? “"),
        ("مرحبا", "مرحبًا، كيف حالك؟", "مرحبًا ، كيف حالك ؟"),
        ("我 喜欢 吃 平果 。", "我喜欢吃水果。", "我 喜欢 吃 水果 。"),
        ("我 喜 欢 平 果", "我很喜欢苹果。", "我 很 喜 欢 苹 果 。"),
    ],
)
def test_tokenizing_like_the_source(source, prediction, expected):
    assert tokenized(prediction, source) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [("a well - known one", "ill - fated"), ("a well-known one", "ill-fated")],
)
def test_conventions_come_from_the_other_sources(other, expected):
    assert tokenized("ill-fated", "x", other) == expected


def test_corrections_are_never_consulted():
    for correction in ("ill-fated", "ill - fated"):
        result = score(["ill-fated"], [block("x", [(0, 1, correction)])], tokenize="source")
        assert result.sentences[0].hypothesis == ["ill-fated"]


def test_characters():
    assert tokenized("我 喜欢ab。", "我", how="char") == "我 喜 欢 a b 。"


@pytest.mark.parametrize(
    ("prediction", "source"), [("It works.", "It work ."), ("我喜欢苹果。", "我 喜 欢 平 果 。")]
)
def test_untokenized_predictions_get_one_warning(prediction, source):
    with pytest.warns(M2Warning, match='tokenize="source"') as caught:
        score([prediction] * 50, [f"S {source}"] * 50, tokenize=None)
    assert len(caught) == 1
