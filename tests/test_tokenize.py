import pytest
from generate import block

from m2_metric import Gold, M2Warning, score, sentence_scores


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
        ("I do n't no", "I don\u2019t know\u2019", "I do n't know \u2019"),
        ("Il dit que l' eau", "L'homme dit qu'il a l'eau.", "L' homme dit qu' il a l' eau ."),
        ("ฉัน ไป ค่ะ", "ฉันไปดี", "ฉัน ไป ดี"),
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


def ordinary(text):
    return text.replace(" .", ".").replace(" ,", ",").replace(" n't", "n't")


def test_ordinary_text_is_split_by_default_and_the_signature_says_so(predictions, gold):
    raw, clean = score(map(ordinary, predictions), gold), score(predictions, gold)
    assert raw.counts == clean.counts == (15, 17, 19)
    assert "|tokenize:source|" in raw.signature
    assert "|tokenize:none|" in clean.signature


@pytest.mark.parametrize(
    "is_raw", [lambda row: row % 4 == 1, lambda row: row < 300, lambda row: row % 40 >= 30]
)
def test_a_corpus_that_is_a_quarter_raw_counts_as_raw(is_raw):
    texts = ["It works." if is_raw(row) else "It works ." for row in range(1200)]
    assert score(texts, [block("It work .", [(1, 2, "works")])] * 1200).f_score == 1


@pytest.mark.parametrize(
    "tokenized_text",
    [
        "वह स्कूल जाता है ।",
        "সে স্কুলে যায় ।",
        "அவன் சென்றான் .",
        "እሱ ቤት ሄደ ።",
        "یہ اچھا ہے ۔",
        "هذا جيد جداً .",
    ],
)
def test_raw_text_is_noticed_in_any_script(tokenized_text):
    raw = tokenized_text[:-2] + tokenized_text[-1]
    assert score([raw], [f"S {tokenized_text}"]).counts == (0, 0, 0)
    assert sentence_scores([raw], [f"S {tokenized_text}"]).proposed == [0]
    assert score([raw], [raw], sources=[tokenized_text]).counts == (0, 0, 0)


def test_a_stray_raw_line_moves_no_tokenized_score(predictions, gold):
    texts = [ordinary(predictions[0]), *predictions[1:], *predictions * 9]
    result = score(texts, list(gold) * 10)
    assert result.hypotheses == texts


def test_a_sentence_score_depends_on_nothing_else_in_its_batch(predictions, gold):
    texts = [ordinary(predictions[0]), *predictions[1:], "an ill-fated one."]
    blocks = [*gold, block("a ill fated one .", [(0, 1, "an"), (1, 3, "ill-fated")])]
    together = sentence_scores([*texts, "a - b"], [*blocks, "S a - b"])
    alone = [sentence_scores([t], [b]).f_score[0] for t, b in zip(texts, blocks, strict=True)]
    assert together.f_score.tolist()[:-1] == alone
    assert alone == [*sentence_scores(predictions, gold).f_score, 1]


@pytest.mark.parametrize(
    ("system", "m2", "done"),
    [
        ("chinese-granularity/words.txt", "chars.m2", "char"),
        ("chinese-granularity/chars.txt", "words.m2", "source"),
        ("chinese-granularity/words.txt", "words.m2", None),
        ("chinese-granularity/chars.txt", "chars.m2", None),
        ("chinese-new-words/raw.txt", "words.m2", "source"),
        ("chinese-new-words/raw.txt", "chars.m2", "char"),
    ],
)
def test_granularity_follows_the_gold(inputs, system, m2, done):
    texts = (inputs / system).read_text("utf-8").splitlines()
    gold = Gold.from_file(inputs / "chinese-granularity" / m2)
    result = score(texts, gold)
    assert (result.f_score, result.options.tokenize) == (1, done)
    assert sentence_scores(texts, gold).f_score.tolist() == [1, 1, 1]


def test_new_unspaced_text_is_cut_into_the_words_of_other_sources():
    others = ["博物馆 很 大", "我 也 去"]
    assert tokenized("我们也去博物馆。", "我们 。", *others) == "我们 也 去 博物馆 。"
