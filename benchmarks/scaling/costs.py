"""What a command or a request costs, and the table that compares two sizes."""

import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tests.site.live import LEITAI

MB = 2**20
# A child starts with its parent's peak of memory, so a small process stands between this one and the command.
METER = """
import resource, subprocess, sys
status = subprocess.run(sys.argv[1:], stdout=sys.stderr).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status)
"""
SUPERLINEAR = 13  # ten times the input, with room for a sort and for noise
HEADER = f"{'':72}{'ms at 1x':>9}{'at 10x':>8}{'ratio':>6}{'MB at 1x':>10}{'at 10x':>7}  queries; KB sent"


@dataclass(frozen=True)
class Cost:
    seconds: float  # of processor time
    megabytes: float | None
    queries: int | None = None
    kilobytes: float = 0


def command_cost(arguments: Sequence[object], environment: Mapping[str, str] | None = None) -> Cost:
    """The time of `leitai` and the children that it waits for, and the memory of the largest."""
    command = [sys.executable, "-Sc", METER, LEITAI, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"leitai {' '.join(command[4:])} failed:\n{done.stderr[-2000:]}")
    return Cost(*map(float, done.stdout.split()))


def line(name: str, small: Cost, large: Cost) -> str:
    ratio = large.seconds / small.seconds
    memory = ["" if cost.megabytes is None else f"{cost.megabytes:.0f}" for cost in (small, large)]
    text = f"{name:72}{small.seconds * 1000:9.0f}{large.seconds * 1000:8.0f}{ratio:6.1f}"
    text += f"{memory[0]:>10}{memory[1]:>7}"
    if small.queries is not None:
        text += f"  {small.queries} → {large.queries}; {small.kilobytes:.0f} → {large.kilobytes:.0f}"
    return text + "  SUPERLINEAR" * (ratio > SUPERLINEAR)
