import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from leitai.sandbox.engine import container_engine

settings.register_profile(
    "leitai", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("leitai")

IMAGE_PROGRAMS = (
    "bash cat cp env grep head id ls mkdir nproc rm seq setsid sh sleep tail taskset touch unshare yes"
)


@pytest.fixture(scope="session")
def leitai():
    """Runs the installed command, as a user would."""

    def run(*arguments, **options):
        program = Path(sys.executable).with_name("leitai")
        return subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, **options)

    return run


@pytest.fixture(scope="session")
def shell_image(tmp_path_factory):
    """A container image built here, from a few of the host's programs and their libraries."""
    programs = [shutil.which(name, path="/usr/bin:/bin") for name in IMAGE_PROGRAMS.split()]
    libraries = re.findall(r"(/\S+) \(0x", subprocess.check_output(["ldd", *programs], text=True))
    archive = tmp_path_factory.mktemp("image") / "image.tar"
    with tarfile.open(archive, "w", dereference=True) as image:
        for path in {*programs, *libraries}:
            image.add(path)
    engine = container_engine()
    identity = engine.ask("import", "--change", "ENV PATH=/usr/bin", str(archive)).split()[-1]
    yield identity
    engine.ask("rmi", "--force", identity)
