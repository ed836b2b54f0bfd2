"""The `script` protocol: start.sh reads ./data/input and writes ./data/output."""

import codecs
from pathlib import Path

from leitai.judge.catalogue import runs
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, files_under
from leitai.judge.protocol import Protocol
from leitai.judge.submission import Submission
from leitai.judge.verdict import JudgementError
from leitai.sandbox import MB, Mount
from leitai.text import CHINESE, encoding_of

ENTRY_POINT = "start.sh"
INPUT = "data/input"
OUTPUT = "data/output"
LARGEST_SCRIPT_BYTES = MB


class Script(Protocol):
    def check_upload(self, submission: Submission) -> None:
        submission.require(ENTRY_POINT)

    def check_data(self, dataset: Dataset) -> None:
        for kind, folder in (("input", dataset.inputs), ("answer", dataset.answers)):
            if not files_under(folder):
                raise JudgementError(
                    runs.BAD_DATA, f"There is no {kind} in {dataset.folder.name}/{folder.name}."
                )

    def predict(self, judgement: Judgement) -> Path:
        box = judgement.box(["bash", ENTRY_POINT], [Mount(judgement.dataset.inputs, INPUT)])
        for program in judgement.submission.extract(box.work, replaced=(INPUT, OUTPUT)):
            _make_runnable(program)
        (box.work / OUTPUT).mkdir(parents=True)
        judgement.account(box.run())
        return judgement.collect(box, OUTPUT)


def _make_runnable(file: Path) -> None:
    """Undo what Windows does to scripts: no execute bit, its own encodings, and CRLF line ends."""
    file.chmod(0o755)
    if file.suffix not in (".sh", ".py") or file.stat().st_size > LARGEST_SCRIPT_BYTES:
        return
    script = file.read_bytes()
    # A Python file names its own encoding.
    if file.suffix == ".sh" and not script.isascii() and (encoding := encoding_of(script, CHINESE)):
        script = script if "\0" in (text := script.decode(encoding)) else text.encode()
    if b"\0" not in script:  # a script may carry a binary payload
        file.write_bytes(script.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n"))
