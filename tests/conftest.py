import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "leitai", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("leitai")


@pytest.fixture(scope="session")
def leitai():
    """Runs the installed command, as a user would."""

    def run(*arguments, **options):
        program = Path(sys.executable).with_name("leitai")
        return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, **options)

    return run
