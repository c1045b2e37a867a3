"""The Space's page: paste or upload predictions and gold, and see the score and the edits."""

from html import escape
from typing import Any

import gradio as gr
from app_scoring import Columns, compare_files, explain, files_of  # type: ignore[import-not-found]

from m2_metric import M2Error, html_report
from m2_metric.options import VARIANTS, ScoringOptions

HELP = {
    "Predictions": "Your system's output, one sentence to a line. Ordinary text is fine.",
    "Second predictions": "Optional: another system's output, to compare the two.",
    "Gold": "M2, a table of sources and corrections, or one corrected sentence to a line.",
    "Sources": "The uncorrected sentences. Needed only if Gold does not have them.",
}
EXAMPLE = {
    "Predictions": "She goes to school by the bus.\nWe discussed the plans yesterday.",
    "Second predictions": "She goes to school by bus.\nWe discussed the plan yesterday.",
    "Gold": "She goes to school by bus.\nWe discussed the plan yesterday.",
    "Sources": "She go to school by the bus.\nWe discussed about the plan yesterday.",
}
TOKENIZE = {"automatic": "auto", "like the sources": "source", "characters": "char", "no": None}

STYLE = """
.block { --block-info-text-color: var(--body-text-color) }
#result .error { padding: .6rem .9rem; border-left: .3rem solid #d93025; background: #d9302526 }
#result.stale { display: none }
#result p { overflow-wrap: anywhere }
#result a { color: var(--link-text-color); text-decoration: underline }
#result iframe { width: 100%; height: 85vh; border: 1px solid var(--border-color-primary) }
@media (max-width: 42rem) {
  #result { margin: 0 -2rem; width: calc(100% + 4rem); max-width: none }
}
"""
# These run in the browser, since an answer from the server could come after the next result.
# "stale" also hides a result that was still on its way when an input changed.
ON_CHANGE = "() => { document.getElementById('result').classList.add('stale'); return '' }"
ON_CLICK = "() => document.getElementById('result').classList.remove('stale')"
ON_RESULT = "() => document.getElementById('result').scrollIntoView()"
# The page is in the browser already, so the server need not keep a file for the download.
DOWNLOAD = (
    "this.href = window.URL.createObjectURL("
    "new Blob([document.querySelector('#result iframe').srcdoc], {type: 'text/html'}))"
)


def run(form: dict[Any, Any]) -> str:
    """The report or the error, as HTML."""
    files = {label: files_of(label, form[boxes[label]], form[uploads[label]]) for label in HELP}
    systems = files["Predictions"] + files["Second predictions"]
    columns = Columns(
        form[predictions_column].strip() or None,
        form[sources_column].strip() or None,
        [name.strip() for name in form[corrections_column].split(",") if name.strip()],
    )
    try:
        comparison = compare_files(systems, files["Gold"], files["Sources"], columns, options(form))
    except M2Error as error:
        return f'<p class="error" role="alert"><b>Error:</b> {escape(explain(error))}</p>'
    scored = " and ".join(file.name for file in systems)
    against = " and ".join(file.name for file in files["Gold"] + files["Sources"])
    return (
        f"<p>Scored <b>{escape(scored)}</b> against <b>{escape(against)}</b>. "
        f'<a href="#" download="m2-report.html" onclick="{DOWNLOAD}">Download the report</a></p>'
        '<iframe title="Report" sandbox="allow-scripts" '
        f'srcdoc="{escape(html_report(comparison))}"></iframe>'
    )


def options(form: dict[Any, Any]) -> ScoringOptions:
    chosen: Any = {
        "matching": form[matching],
        "beta": form[beta],
        "tokenize": TOKENIZE[form[tokenize]],
    }
    if form[matching] == "maxmatch":
        chosen["variant"] = form[variant]
        chosen["max_unchanged_words"] = form[unchanged_words]
        chosen["ignore_whitespace_casing"] = form[ignore_case]
    return chosen


def drop_example(form: dict[Any, Any]) -> dict[Any, Any]:
    """What is left of the example would not go with the user's own file."""
    return {box: "" if form[box] == EXAMPLE[label] else gr.skip() for label, box in boxes.items()}


with gr.Blocks(title="M2 (MaxMatch)", analytics_enabled=False) as demo:
    gr.Markdown(
        "# M2 (MaxMatch)\nScore a grammatical error correction system, or compare two. Paste each "
        "input, or upload text, M2, JSONL, JSON, CSV, TSV or Parquet."
    )
    example = gr.Button("Fill in an example", size="sm")
    boxes, uploads = {}, {}
    for labels in (("Predictions", "Second predictions"), ("Gold", "Sources")):
        with gr.Row():
            for label in labels:
                with gr.Column():
                    boxes[label] = gr.Textbox(
                        "", label=label, info=HELP[label], lines=3, max_lines=6
                    )
                    uploads[label] = gr.File(
                        label=f"{label} file", file_count="multiple", height=120
                    )

    with gr.Accordion("Settings", open=False):
        with gr.Row():
            matching = gr.Radio(
                [("MaxMatch", "maxmatch"), ("span", "span")],
                value="maxmatch",
                label="Matching",
                info="MaxMatch is the M2 score. Span comes close to ERRANT's.",
            )
            tokenize = gr.Radio(
                list(TOKENIZE),
                value="automatic",
                label="Tokenize",
                info="Automatic splits the predictions only if they look like ordinary text.",
            )
            beta = gr.Number(
                0.5, step=0.25, label="Beta", info="The weight of recall. 0.5 favours precision."
            )
        with gr.Row() as maxmatch_settings:
            variant = gr.Radio(
                list(VARIANTS),
                value=VARIANTS[0],
                label="Variant",
                info="The two nus variants repeat the original scorer's faults too.",
            )
            unchanged_words = gr.Number(
                2, precision=0, label="Unchanged words", info="How many one edit may include."
            )
            ignore_case = gr.Checkbox(
                label="Ignore spacing and case", info="Leave out edits that change nothing else."
            )
        with gr.Row():
            predictions_column = gr.Textbox(
                "", label="Predictions column", info="Its name or number, if a table leaves doubt."
            )
            sources_column = gr.Textbox(
                "", label="Sources column", info="Its name or number, if a table leaves doubt."
            )
            corrections_column = gr.Textbox(
                "", label="Corrections column", info="One for each annotator, with commas between."
            )

    button = gr.Button("Score", variant="primary")
    result = gr.HTML(elem_id="result", padding=False)

    inputs = {
        *boxes.values(), *uploads.values(), matching, tokenize, beta, variant, unchanged_words,
        ignore_case, predictions_column, sources_column, corrections_column,
    }  # fmt: skip
    gr.on([one.change for one in inputs], outputs=result, js=ON_CHANGE)
    button.click(js=ON_CLICK)
    button.click(run, inputs, result).then(js=ON_RESULT)

    example.click(lambda: [EXAMPLE[label] for label in boxes], outputs=list(boxes.values()))
    matching.change(lambda chosen: gr.Row(visible=chosen != "span"), matching, maxmatch_settings)
    for box, upload in zip(boxes.values(), uploads.values(), strict=True):
        # An input holds pasted text or files, whichever came last.
        box.change(None, [box, upload], upload, js="(text, files) => [text ? null : files]")
        upload.upload(None, outputs=box, js="() => ''")
        upload.upload(drop_example, set(boxes.values()), list(boxes.values()))

if __name__ == "__main__":
    demo.launch(css=STYLE, footer_links=[], max_file_size="20mb")
