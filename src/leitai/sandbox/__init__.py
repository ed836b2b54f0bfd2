"""Runs a command under limits and reports what it used. It knows nothing of contests."""

from leitai.sandbox.box import Box
from leitai.sandbox.cores import reserve_cores
from leitai.sandbox.opening import open_box
from leitai.sandbox.runtime import Runtime, runtime_for
from leitai.sandbox.terms import MB, Caps, Ending, Job, Mount, SandboxError, Usage

__all__ = [
    "MB",
    "Box",
    "Caps",
    "Ending",
    "Job",
    "Mount",
    "Runtime",
    "SandboxError",
    "Usage",
    "open_box",
    "reserve_cores",
    "runtime_for",
]
