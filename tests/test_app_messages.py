"""The app rewords the library's messages, so a change to one of them shows here."""

import pytest

from m2_metric import M2Error
from m2_metric.integrations.space_files.app_scoring import Columns, compare_files, explain, files_of


@pytest.mark.parametrize(
    ("predictions", "gold", "expected"),
    [
        ('{"prediction": null}', "S a", "but this is empty"),
        ("a", '{"source": "a", "target": null}', "Gold: the corrections are all empty"),
        ("a", '{"source": "a b", "x": "c d", "y": "e f"}', "which column has the corrections?"),
        ("a", '{"source": "a b", "target": ["a", "b"]}', "Join the tokens with spaces"),
        ("a", '{"source": "a", "target": "[\'a\']"}', "Corrections, sentence 1:"),
        ("a", "a ||| b", "are Predictions and Gold swapped?"),
    ],
)
def test_messages_have_no_words_from_python(predictions, gold, expected):
    files = files_of("Predictions", predictions, None), files_of("Gold", gold, None), []
    with pytest.raises(M2Error) as caught:
        compare_files(*files, Columns(None, None, []), {})
    message = explain(caught.value)
    assert expected in message
    assert not any(word in message for word in ("None", "references", "arguments", "literal_eval"))
