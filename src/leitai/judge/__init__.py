"""A problem folder and a submission go in, and a Result comes out."""

from leitai.judge.authoring.maltium import import_maltium
from leitai.judge.checking import Report, check_problem, prepare
from leitai.judge.judging import check_submission, judge, upload_limits
from leitai.judge.problem import Dataset, Problem, ProblemError, load_problem
from leitai.judge.result import Part, Result
from leitai.judge.scorer import Measurement, Scorer
from leitai.judge.settings import Settings
from leitai.judge.submission import UploadLimits
from leitai.judge.verdict import JudgementError, Reason, Tier, Verdict

__all__ = [
    "Dataset",
    "JudgementError",
    "Measurement",
    "Part",
    "Problem",
    "ProblemError",
    "Reason",
    "Report",
    "Result",
    "Scorer",
    "Settings",
    "Tier",
    "UploadLimits",
    "Verdict",
    "check_problem",
    "check_submission",
    "import_maltium",
    "judge",
    "load_problem",
    "prepare",
    "upload_limits",
]
