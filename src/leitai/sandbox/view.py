"""What a run can see of the file system, as arguments for bubblewrap."""

import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from leitai.sandbox.mounts import readable
from leitai.sandbox.runtime import INTERPRETER
from leitai.sandbox.terms import MB, NOBODY, SHARED_MEMORY_MB, Job

DISK = "/box"  # one capped file system holds both the working folder and /tmp
WORK = f"{DISK}/work"
RUNTIMES = "/runtimes"

PROGRAM_FOLDERS = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share")
SYSTEM_SETTINGS = ("/etc/alternatives", "/etc/fonts", "/etc/ld.so.cache", "/sys/devices/system/cpu")
ETC_FILES = {
    "/etc/passwd": f"nobody:x:{NOBODY}:{NOBODY}::/tmp:/bin/bash\n",
    "/etc/group": f"nogroup:x:{NOBODY}:\n",
    "/etc/hosts": "127.0.0.1 localhost sandbox\n",
}


def search_path(job: Job) -> str:
    layers = job.runtime.layers if job.runtime else ()
    return ":".join([*(f"{RUNTIMES}/{layer.name}/bin" for layer in layers), "/usr/bin", "/bin"])


def view_arguments(job: Job, cleanup: ExitStack) -> Iterator[str]:
    yield from ("--proc", "/proc", "--dev", "/dev")
    yield from ("--perms", "1777", "--size", str(SHARED_MEMORY_MB * MB), "--tmpfs", "/dev/shm")
    yield from ("--size", str(job.caps.disk_mb * MB), "--tmpfs", DISK)
    yield from ("--perms", "0777", "--dir", WORK, "--perms", "1777", "--dir", f"{DISK}/tmp")
    yield from ("--symlink", f"{DISK}/tmp".lstrip("/"), "/tmp")
    if job.alias:
        yield from ("--symlink", WORK, job.alias)
    yield from _system(job)
    for layer in job.runtime.layers if job.runtime else ():
        yield from _bind(layer, Path(RUNTIMES, layer.name))
    for mount in job.mounts:
        yield from _bind(readable(mount.source, cleanup), Path(WORK, mount.target))
    yield from ("--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK)


def _system(job: Job) -> Iterator[str]:
    """The host's programs and libraries, and the Python that runtimes are built on."""
    shown = [Path("/usr", name) for name in PROGRAM_FOLDERS] + [Path(name) for name in SYSTEM_SETTINGS]
    if job.runtime:
        for prefix in {Path(sys.base_prefix), Path(sys.base_prefix).resolve()}:
            shown += [prefix / "lib", prefix / "lib64"]
        shown.append(INTERPRETER.parent)
    for name in PROGRAM_FOLDERS:
        if Path("/", name).is_symlink():
            yield from ("--symlink", str(Path("/", name).readlink()), f"/{name}")
        else:
            shown.append(Path("/", name))
    shown = [path for path in dict.fromkeys(shown) if path.exists()]
    for path in shown:
        yield from _bind(path, path)
    for cover in _covers(shown, [*job.hidden, *_own_folders()]):
        yield from ("--tmpfs", str(cover), "--remount-ro", str(cover))


def _own_folders() -> list[Path]:
    """Where Leitai, with its examples' solutions, and the host's other Python packages may be installed."""
    host_packages = sysconfig.get_path("purelib", vars={"base": sys.base_prefix})
    return [Path(__file__).parents[1], Path(host_packages)]


def _covers(shown: Sequence[Path], hidden: Sequence[Path]) -> list[Path]:
    """Where the hidden folders would appear among the shown ones, less any inside another."""
    sources = {path: path.resolve() for path in shown}
    covers = {
        path / secret.relative_to(source)
        for secret in {folder.resolve() for folder in hidden}
        for path, source in sources.items()
        if secret.is_relative_to(source) and secret.is_dir()
    }
    return [cover for cover in covers if covers.isdisjoint(cover.parents)]


def _bind(source: Path, target: Path) -> tuple[str, ...]:
    # Left to itself, bubblewrap would make parent folders that only their owner can enter.
    return ("--dir", str(target.parent), "--ro-bind", str(source), str(target))
