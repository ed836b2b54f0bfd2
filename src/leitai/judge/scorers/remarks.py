"""What a problem's author should know about the public part that the answers allow."""

from leitai.judge.problem import Dataset

FEW_SAMPLES = 10


def split_remarks(dataset: Dataset, samples: int) -> list[str]:
    fraction = dataset.problem.settings.public_fraction
    if not dataset.hidden or fraction is None or fraction == 1 or samples >= FEW_SAMPLES:
        return []
    return [
        f"The public part is drawn from only {samples} sample(s), so the public score gives much of the "
        "private one away. Spread the answers over more files or rows."
    ]
