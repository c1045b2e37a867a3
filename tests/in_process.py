"""Run a command without the cost of a new process."""

import contextlib
import io
import shlex
import tempfile
from typing import NamedTuple

from m2_metric.commands.main import main


class Run(NamedTuple):
    status: int
    output: str
    messages: str


def cli(arguments, program=main):
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as output,
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(io.StringIO()) as messages,
    ):
        try:
            status = program(shlex.split(arguments))
        except SystemExit as usage_error:
            status = usage_error.code
        output.seek(0)
        return Run(status, output.read(), messages.getvalue())
