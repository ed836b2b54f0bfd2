"""Runs in the scorer's sandbox, without Leitai: calls score() and writes down its answer."""

import json
import runpy
import sys
from pathlib import Path


def main() -> None:
    work = Path.cwd()
    sys.path.insert(0, str(work / "scorer"))
    score = runpy.run_path("scorer/score.py")["score"]
    report: dict[str, object]
    try:
        values = score(work / "answers", work / "predictions")
        report = {"values": values if isinstance(values, dict) else {"score": values}}
    except Exception as error:
        # The script defines this class itself, so that it needs no import and runs anywhere.
        if type(error).__name__ != "InvalidOutput":
            raise
        report = {"invalid": str(error)}
    (work / "report/report.json").write_text(json.dumps(report, default=lambda array: array.tolist()))


if __name__ == "__main__":
    main()
