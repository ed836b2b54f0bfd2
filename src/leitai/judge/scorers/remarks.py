"""What a problem's author should know about the public part that the answers allow."""

from leitai.judge.catalogue.runs import BAD_DATA
from leitai.judge.problem import Dataset
from leitai.judge.verdict import JudgementError

FEW_SAMPLES = 10


def split_remarks(dataset: Dataset, samples: int) -> list[str]:
    fraction = dataset.problem.settings.public_fraction
    if not dataset.hidden or fraction is None or fraction == 1 or samples >= FEW_SAMPLES:
        return []
    if samples == 1:
        raise JudgementError(
            BAD_DATA,
            "One sample cannot be split, so the public score would be the private one. "
            "Spread the answers over more files, or drop public_fraction.",
        )
    return [
        f"The public part is drawn from only {samples} samples, so the public score gives much of the "
        "private one away. Spread the answers over more files or rows."
    ]
