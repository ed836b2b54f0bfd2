"""An entry's requirements.txt, which is checked against the runtime and never installed."""

import re

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from leitai.judge.catalogue import agents
from leitai.judge.submission import Submission, refusal
from leitai.sandbox import Runtime
from leitai.text import CHINESE, WESTERN, decode

REQUIREMENTS_FILE = "requirements.txt"
LONGEST_LINE = 500
# Comments, and pip's options on where and how to install, which mean nothing when nothing is installed.
IRRELEVANT = re.compile(r"(^|\s)(#|-[if]|--(?!requirement|editable)).*|\\$")


def requirements_of(submission: Submission) -> list[Requirement]:
    if REQUIREMENTS_FILE not in submission.files:
        return []
    text = decode(submission.read(REQUIREMENTS_FILE), CHINESE, WESTERN) or ""
    requirements = []
    for number, line in enumerate(text.splitlines(), start=1):
        if line := IRRELEVANT.sub("", line[:LONGEST_LINE]).strip():
            try:
                requirement = Requirement(line)
                if requirement.marker is None or requirement.marker.evaluate():
                    requirements.append(requirement)
            except (ValueError, KeyError, RecursionError):
                raise refusal(agents.BAD_REQUIREMENT, line=number) from None
    return requirements


def check_requirements(submission: Submission, runtime: Runtime | None) -> str:
    """Refuse an entry that needs a package which is absent, and return a note on each version that differs.

    A different version is no refusal, since entries often pin whatever was on the author's machine.
    """
    if runtime is None:  # an image, whose packages are unknown
        return ""
    notes = []
    for requirement in requirements_of(submission):
        version = runtime.versions.get(canonicalize_name(requirement.name))
        if version is None:
            raise refusal(agents.MISSING_PACKAGE, package=requirement.name)
        if not runtime.has(requirement):
            notes.append(f"{REQUIREMENTS_FILE} asks for {requirement}, and the runtime has {version}.\n")
    return "".join(notes)
