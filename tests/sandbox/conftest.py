import ctypes
import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor

import pytest

from leitai.sandbox import Caps, Job, bubblewrap, open_box, reserve_cores
from leitai.sandbox.cgroups import cgroup_maker
from leitai.sandbox.seccomp import seccomp_program

ORDINARY_USER = 60123
PR_SET_DUMPABLE = 4


def run_job(script, caps, options):
    with reserve_cores() as cores, open_box(Job(["bash", "-c", script], cores, caps, **options)) as box:
        return box.run()


def become_ordinary_user(home):
    seccomp_program(cgroup=False)  # imports a library that the user may not be able to read
    os.chown(home, ORDINARY_USER, ORDINARY_USER)
    os.environ["LEITAI_CACHE"] = home
    os.setgroups([])
    os.setgid(ORDINARY_USER)
    os.setuid(ORDINARY_USER)
    os.chdir("/")
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 1)
    cgroup_maker.cache_clear()


@pytest.fixture(params=["as started", "without a cgroup", "as an ordinary user", "in a container"])
def run(request, monkeypatch):
    """Runs a shell script in each of the ways in which a host can provide the sandbox."""
    fixed = {"image": request.getfixturevalue("shell_image")} if request.param == "in a container" else {}
    if request.param == "without a cgroup":
        monkeypatch.setattr(bubblewrap, "cgroup_maker", lambda: None)
    if request.param != "as an ordinary user":
        yield lambda script, caps=None, **options: run_job(script, caps or Caps(), options | fixed)
        return
    if os.geteuid():
        pytest.skip("the other ways already run as an ordinary user")
    fork = multiprocessing.get_context("fork")
    with (
        tempfile.TemporaryDirectory() as home,
        ProcessPoolExecutor(1, fork, become_ordinary_user, (home,)) as user,
    ):
        yield lambda script, caps=None, **options: user.submit(
            run_job, script, caps or Caps(), options
        ).result()
