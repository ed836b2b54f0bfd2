"""`leitai judge` and `leitai doctor`."""

import atexit
import gc
import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import JsonOption, UnsandboxedOption, root


@root.command("judge")
def judge_command(
    problem: Annotated[Path, typer.Argument(help="The problem's folder.")],
    submission: Annotated[Path, typer.Argument(help="A ZIP, a folder, or a bare result file.")],
    as_json: JsonOption = False,
    trial: Annotated[bool, typer.Option("--trial", help="Use the public samples, not the test set.")] = False,
    every_part: Annotated[bool, typer.Option("--all", help="List every file, not just the lowest.")] = False,
    unsandboxed: UnsandboxedOption = False,
) -> None:
    """Judge a submission on this machine.

    The exit code is 0 for OK, 1 for any other verdict, and 2 for misuse.
    """
    from leitai.judge import Verdict, judge

    atexit.register(gc.freeze)  # or a fifth of a small judgement goes on collecting objects at the exit
    result = judge(problem, submission, trial=trial, unsandboxed=unsandboxed)
    if as_json:
        print(json.dumps(result.summary()))
    else:
        from leitai.judge.report import show_result

        show_result(result, every_part=every_part)
    raise typer.Exit(0 if result.verdict is Verdict.OK else 1)


@root.command()
def doctor(as_json: JsonOption = False) -> None:
    """Check that this machine can run submissions safely."""
    from leitai.sandbox.doctor import Health, examine

    colours = {Health.GOOD: "green", Health.WEAK: "yellow", Health.BROKEN: "red"}
    findings = []
    for finding in examine():
        findings.append(finding)
        if not as_json:
            health = typer.style(f"{finding.health:8}", fg=colours[finding.health])
            typer.echo(f"{health} {finding.subject:8} {finding.detail}")
    if as_json:
        print(json.dumps([asdict(finding) for finding in findings]))
    raise typer.Exit(int(any(finding.health is Health.BROKEN for finding in findings)))
