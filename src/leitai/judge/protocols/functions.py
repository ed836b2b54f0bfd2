"""The `functions` protocol: calls the functions that the problem lists, in order, each in a fresh sandbox."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from leitai.judge.catalogue import functions as rules
from leitai.judge.catalogue import runs
from leitai.judge.judgement import Judgement
from leitai.judge.problem import Dataset, files_under, validated
from leitai.judge.protocol import Protocol
from leitai.judge.protocols.functions_manifest import keep_model
from leitai.judge.protocols.functions_settings import Call, FunctionsSettings, ReturnsManifest, ReturnsTable
from leitai.judge.protocols.functions_table import given_ids, keep_table
from leitai.judge.scorers.npy import read_npy
from leitai.judge.settings import Settings
from leitai.judge.submission import Submission
from leitai.judge.verdict import JudgementError, Reason
from leitai.metrics.arrays import PredictionError
from leitai.sandbox import MB, Box, Mount
from leitai.sandbox.outputs import OutputError

HARNESS = Path(__file__).with_name("functions_harness.py")
HOME = "_judge"  # the harness's folder, beside the entry's own files
REPORT = f"{HOME}/report"
ARGUMENTS = f"{HOME}/arguments"
LARGEST_OUTCOME_BYTES = MB

WRONG_TYPE = {
    "manifest": rules.NOT_A_PATH,
    "table": rules.NOT_A_TABLE,
    "array": rules.NOT_AN_ARRAY,
    "json": rules.NOT_JSON,
}


class Outcome(BaseModel):
    """The harness's account of a call. The entry could have written it, so each claim is checked."""

    status: Literal["returned", "wrong type", "no function", "wrong parameters"]
    function: str = ""
    type: str = ""
    path: str = ""
    columns: list[str] = Field(default=[], fail_fast=True)


class Functions(Protocol):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        table = validated(FunctionsSettings, settings.functions, "functions")
        self.module, self.calls = table.module, table.calls

    def check_upload(self, submission: Submission) -> None:
        submission.require(self.module)

    def check_data(self, dataset: Dataset) -> None:
        for call in self.calls:
            for argument in call.arguments.values():
                if argument.input and not (dataset.inputs / argument.input).exists():
                    raise JudgementError(
                        runs.BAD_DATA, f"There is no {argument.input} in {dataset.folder.name}/input."
                    )
            if isinstance(call.returns, ReturnsTable) and call.returns.ids:
                given_ids(dataset, call.returns.ids)
        if not files_under(dataset.answers):
            raise JudgementError(runs.BAD_DATA, f"There is no answer in {dataset.folder.name}/output.")

    def predict(self, judgement: Judgement) -> Path:
        results: dict[str, Path] = {}
        for call in self.calls:
            box = self._run(judgement, call, results)
            kept = judgement.scratch() / "result"
            kept.mkdir()
            self._keep(judgement.dataset, call, box, kept)
            results[call.name] = (
                kept if isinstance(call.returns, ReturnsManifest) else kept / call.returns.file
            )
        return kept

    def _run(self, judgement: Judgement, call: Call, results: Mapping[str, Path]) -> Box:
        """Make one call, in a sandbox that shows the entry and that call's arguments, and nothing else."""
        sources = {
            name: results[argument.result]
            if argument.result
            else judgement.dataset.inputs / str(argument.input)
            for name, argument in call.arguments.items()
            if argument.result or argument.input
        }
        mounts = {
            name: Mount(source, f"{ARGUMENTS}/{name}/{source.name}") for name, source in sources.items()
        }
        folders = {
            name: f"{ARGUMENTS}/{name}" for name, argument in call.arguments.items() if argument.folder
        }
        seconds_left = judgement.caps.seconds - sum(usage.seconds for usage in judgement.usages)
        box = judgement.box(
            ["python", f"{HOME}/harness.py"],
            [Mount(HARNESS, f"{HOME}/harness.py"), *mounts.values()],
            caps=replace(judgement.caps, seconds=seconds_left),
        )
        judgement.submission.extract(box.work, replaced=(HOME,))
        for folder in (REPORT, *folders.values()):
            (box.work / folder).mkdir(parents=True)
        request = self._request(call, folders | {name: mount.target for name, mount in mounts.items()})
        (box.work / HOME / "request.json").write_text(json.dumps(request), encoding="utf-8")
        try:
            judgement.account(box.run())
        except JudgementError as error:
            raise JudgementError(error.reason, f"The call was {call.name}. {error.detail}") from None
        return box

    def _request(self, call: Call, paths: Mapping[str, str]) -> dict[str, object]:
        return {
            "module": self.module,
            "signatures": [(each.name, list(each.arguments)) for each in self.calls],
            "function": call.name,
            "paths": paths,
            "values": {name: given.value for name, given in call.arguments.items() if name not in paths},
            "returns": call.returns.model_dump(include={"kind", "inside"}),
        }

    def _keep(self, dataset: Dataset, call: Call, box: Box, kept: Path) -> None:
        """Check what the call returned against the problem's terms, and put it in the folder `kept`."""
        terms, no_return = call.returns, rules.NO_RETURN.naming(function=call.name)
        report = _collected(box, REPORT, no_return)
        outcome = self._outcome(call, report / "outcome.json")
        if isinstance(terms, ReturnsManifest):
            unusable = rules.FOLDER_UNUSABLE.naming(folder=terms.inside)
            folder = _collected(box, f"{ARGUMENTS}/{terms.inside}", unusable)
            keep_model(call.name, terms, folder, outcome.path, kept)
            return
        value = report / "value"
        if not value.is_file():
            raise JudgementError(no_return)
        if value.stat().st_size > terms.max_mb * MB:
            raise JudgementError(rules.VALUE_TOO_LARGE.naming(function=call.name, limit=terms.max_mb))
        if isinstance(terms, ReturnsTable):
            keep_table(call.name, terms, dataset, outcome.columns, value, kept)
        else:
            _check_format(call, value)
            shutil.copyfile(value, kept / terms.file)

    def _outcome(self, call: Call, file: Path) -> Outcome:
        """The outcome, if it says that the function returned the right kind of value."""
        no_return = JudgementError(rules.NO_RETURN.naming(function=call.name))
        if not file.is_file() or file.stat().st_size > LARGEST_OUTCOME_BYTES:
            raise no_return
        try:
            outcome = Outcome.model_validate_json(file.read_bytes())
        except ValidationError:
            raise no_return from None
        if outcome.status == "returned":
            return outcome
        if outcome.status == "wrong type":
            rule = WRONG_TYPE[call.returns.kind].naming(function=call.name)
            raise JudgementError(rule, f"It returned a value of type {outcome.type!r:.200}.")
        meant = next((each for each in self.calls if each.name == outcome.function), call)
        rule = rules.NO_FUNCTION if outcome.status == "no function" else rules.WRONG_PARAMETERS
        parameters = ", ".join(f"{name}=..." for name in meant.arguments)
        raise JudgementError(rule.naming(module=self.module, function=meant.name, parameters=parameters))


def _check_format(call: Call, value: Path) -> None:
    """Or a forged file could crash the scorer, which would count as the problem's fault and cost nothing."""
    try:
        if call.returns.kind == "array":
            read_npy(value, PredictionError)
        else:
            from_json(value.read_bytes(), allow_inf_nan=False)
    except (PredictionError, ValueError) as error:
        rule = WRONG_TYPE[call.returns.kind].naming(function=call.name)
        raise JudgementError(rule, f"Its file was refused: {error}.") from None


def _collected(box: Box, folder: str, rule: Reason) -> Path:
    try:
        return box.collect(folder)
    except OutputError as error:
        raise JudgementError(rule, f"The folder {folder} {error}.") from None
