"""Chooses the kind of sandbox for a job."""

import sys

from leitai.sandbox.box import Box
from leitai.sandbox.terms import Job, SandboxError


def open_box(job: Job, *, unsandboxed: bool = False) -> Box:
    if unsandboxed and job.alias:
        raise SandboxError(f"This problem's programs expect {job.alias}, which only a sandbox can give them.")
    if unsandboxed:
        from leitai.sandbox.unconfined import Unconfined

        return Unconfined(job)
    if sys.platform != "linux":
        raise SandboxError("The sandbox needs Linux. To run code that you trust here, add --unsandboxed.")
    if job.image:
        from leitai.sandbox.container import Container

        return Container(job)
    from leitai.sandbox.bubblewrap import Bubblewrap

    return Bubblewrap(job)
