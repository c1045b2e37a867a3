"""The Space's page: paste or upload predictions and M2, and see the score and the edits."""

import html
import warnings

import gradio as gr

from m2_metric import Gold, M2Error, M2Warning, html_report, score
from m2_metric.inputs.files import lines_of, read_text, with_line_feeds
from m2_metric.options import TOKENIZERS, VARIANTS
from m2_metric.reports.nus import summary

FRAME_STYLE = 'style="width:100%;height:50rem;border:0"'
EXAMPLE = [
    "The cat sat on the mat .",
    "S The cat sat at mat .\n"
    "A 3 4|||Prep|||on|||REQUIRED|||-NONE-|||0\n"
    "A 4 4|||ArtOrDet|||the||a|||REQUIRED|||-NONE-|||0",
]


def text_of(pasted: str, upload: str | None, name: str) -> str:
    if upload and pasted.strip():
        raise M2Error(f"{name}: there is both pasted text and a file; clear one of them")
    try:
        return read_text(upload) if upload else with_line_feeds(pasted)
    except M2Error as error:
        raise M2Error(str(error).replace(str(upload), name)) from None


def run(
    pasted_predictions: str,
    predictions_file: str | None,
    pasted_m2: str,
    m2_file: str | None,
    beta: float,
    variant: str,
    tokenize: str,
) -> tuple[str, str]:
    try:
        with warnings.catch_warnings(record=True) as caught:  # Gradio runs one call at a time.
            warnings.simplefilter("always", M2Warning)
            gold = Gold.from_text(text_of(pasted_m2, m2_file, "M2"), "M2")
            predictions = lines_of(
                text_of(pasted_predictions, predictions_file, "Predictions"), len(gold)
            )
            how = tokenize if tokenize in TOKENIZERS else None
            result = score(predictions, gold, beta=beta, variant=variant, tokenize=how)
    except M2Error as error:
        return f"Error: {error}", ""
    page = html.escape(html_report(result))
    frame = (
        f'<iframe title="Report" sandbox="allow-scripts" srcdoc="{page}" {FRAME_STYLE}></iframe>'
    )
    notes = [f"Warning: {one.message}" for one in caught if one.category is M2Warning]
    return summary(result) + "\n".join(notes), frame


with gr.Blocks(title="M2 (MaxMatch)", analytics_enabled=False) as demo:
    gr.Markdown(
        "# M2 (MaxMatch)\nScore a grammatical error correction system. Paste or upload each input."
    )
    with gr.Row():
        with gr.Column():
            predictions_box = gr.Textbox(
                label="Predictions", info="One sentence to a line", lines=5
            )
            predictions_upload = gr.File(label="Predictions file", height=130)
        with gr.Column():
            m2_box = gr.Textbox(label="M2", info="The sources with their gold edits", lines=5)
            m2_upload = gr.File(label="M2 file", height=130)
    with gr.Row():
        settings = [
            gr.Number(0.5, label="Beta", step=0.5),
            gr.Radio(list(VARIANTS), value=VARIANTS[0], label="Variant"),
            gr.Radio(["no", *TOKENIZERS], value="no", label="Tokenize"),
        ]
    gr.Examples([EXAMPLE], [predictions_box, m2_box])
    button = gr.Button("Score", variant="primary")
    outputs = [gr.Textbox(label="Result", lines=3, interactive=False), gr.HTML()]
    button.click(run, [predictions_box, predictions_upload, m2_box, m2_upload, *settings], outputs)

if __name__ == "__main__":
    demo.launch(max_file_size="20mb")
