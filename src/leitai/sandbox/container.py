"""The sandbox for a problem that names an image: a Podman or Docker container.

The container's first process only waits for the judge to close its input, so the container ends with the
judge. The command runs beside it, which leaves the cgroup there to be read once the command has ended.
"""

import os
import resource
import secrets
import subprocess
from collections.abc import Iterator
from contextlib import suppress

from leitai.sandbox.cgroups import JUDGE_LEAF, cgroup_maker, cgroup_paths, container_cgroup
from leitai.sandbox.cores import reserve_gpu
from leitai.sandbox.engine import Engine, container_engine
from leitai.sandbox.isolated import Isolated
from leitai.sandbox.mounts import readable
from leitai.sandbox.scratch import scratch_folder
from leitai.sandbox.seccomp import seccomp_profile
from leitai.sandbox.terms import MB, NOBODY, SHARED_MEMORY_MB, SandboxError

DISK = "/tmp"  # one capped file system holds the working folder too
WORK = f"{DISK}/work"
LOG = f"{DISK}/log"
MOUNTS = "/leitai"
HOLD = f"mkdir {WORK} && echo && read -r _"
OWN_PROCESSES = 1
ENGINE_THREADS = 16  # the engine's runtime starts these inside the cgroup, on its way to the command
HIGHEST_ULIMIT = 8192
ULIMITS = {"nofile": resource.RLIMIT_NOFILE, "nproc": resource.RLIMIT_NPROC}

CONFINEMENT = (
    "--rm --interactive --network none --read-only --cap-drop ALL --security-opt no-new-privileges "
    "--log-driver none --hostname sandbox --no-healthcheck "
    f"--shm-size {SHARED_MEMORY_MB}m --entrypoint sh"
)
# Podman would otherwise add uncapped writable folders, and pass on the host's proxy settings.
PODMAN_CONFINEMENT = "--read-only-tmpfs=false --image-volume ignore --http-proxy=false --systemd false"


class Container(Isolated):
    def _prepare(self) -> None:
        engine, name = container_engine(), f"leitai-{secrets.token_hex(8)}"
        self._notes = self._cleanup.enter_context(scratch_folder())
        image = engine.pulled(str(self.job.image))
        holder = subprocess.Popen(
            [*engine.command, "run", "--name", name, *self._options(engine), image, "-c", HOLD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._cleanup.enter_context((self._notes / "complaints").open("wb")),
            start_new_session=True,
            cwd=self._notes,  # Podman leaves a file named oom wherever it was started
        )
        self._cleanup.enter_context(holder)
        assert holder.stdout
        if not holder.stdout.read(1):
            holder.wait()
            raise self._refusal((self._notes / "complaints").read_bytes())
        identity, init = engine.ask("inspect", "--format", "{{.Id}} {{.State.Pid}}", name).split()
        self._look_into(int(init), WORK)
        self._root = self._opened(f"/proc/{init}/root")
        self._cgroup = container_cgroup(int(init), identity)
        if self._cgroup is None:
            raise SandboxError(f"{engine.name} cannot cap a container's memory here. Use cgroup v2, or root.")
        self._run_with_own_log([*engine.command, "exec", "--interactive", "--workdir", WORK, name])
        if self._cgroup.adjustable:
            self._cgroup.limit_processes(self.job.caps.processes + OWN_PROCESSES)
        for process in self._cgroup.processes():
            with suppress(ProcessLookupError):
                os.sched_setaffinity(process, self.job.cores)

    def _run_with_own_log(self, entry: list[str]) -> None:
        """The log bypasses the engine, which would add its own complaints when a run is killed."""
        pipe = self._root / LOG.lstrip("/")
        os.mkfifo(pipe)
        pipe.chmod(0o666)
        descriptor = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        log = self._cleanup.enter_context(os.fdopen(descriptor, "rb", buffering=0))
        gate = f"exec 2>{LOG} && {self._gate}"
        self._run_to_gate([*entry, "sh", "-c", gate, "sh", *self.job.command], self._notes)
        pipe.unlink()
        os.set_blocking(descriptor, True)
        self._log_source = log

    def _cure(self, complaint: str) -> str:
        return f"Check that the image {self.job.image} has sh and mkdir."

    def _release(self) -> float:
        # Links, because an engine makes the folders above a mount for root, and then nobody could use them.
        for number, mount in enumerate(self.job.mounts):
            (self.work / mount.target).parent.mkdir(parents=True, exist_ok=True)
            (self.work / mount.target).symlink_to(f"{MOUNTS}/{number}")
        if self.job.alias:
            for path in self.work.iterdir():
                (self._root / self.job.alias.lstrip("/") / path.name).symlink_to(f"{WORK}/{path.name}")
        return super()._release()

    def _options(self, engine: Engine) -> Iterator[str]:
        caps, root = self.job.caps, os.geteuid() == 0
        yield from CONFINEMENT.split()
        for name, kind in ULIMITS.items():  # the engines' defaults are higher than some hosts allow
            allowed = resource.getrlimit(kind)[0]
            yield from ("--ulimit", f"{name}={allowed if 0 < allowed < HIGHEST_ULIMIT else HIGHEST_ULIMIT}")
        # The judge can look only into the processes of its own user, unless it is root.
        yield from ("--user", f"{NOBODY}:{NOBODY}" if root else f"{os.geteuid()}:{os.getegid()}")
        if engine.is_podman:
            yield from PODMAN_CONFINEMENT.split()
            yield from _placement() if root else ("--userns", "keep-id")
        # Where the judge can adjust the cgroup, it lets the limit follow the files written, and forbids swap.
        ceiling_mb = caps.memory_mb + (caps.disk_mb if root or engine.is_podman else 0)
        yield from ("--memory", f"{caps.memory_mb}m", "--memory-swap", f"{ceiling_mb}m")
        yield from ("--pids-limit", str(caps.processes + ENGINE_THREADS))
        yield from ("--tmpfs", f"{DISK}:rw,exec,mode=1777,size={caps.disk_mb * MB}")
        if self.job.alias:
            yield from ("--tmpfs", f"{self.job.alias}:rw,mode=1777,size={MB}")
        profile = self._notes / "seccomp.json"
        profile.write_text(seccomp_profile())
        yield from ("--security-opt", f"seccomp={profile}")
        for name, value in {"HOME": DISK, "USER": "nobody", **self.job.variables}.items():
            yield from ("--env", f"{name}={value}")
        for number, mount in enumerate(self.job.mounts):
            source = str(readable(mount.source, self._cleanup)).replace('"', '""')
            yield from ("--mount", f'type=bind,"source={source}",target={MOUNTS}/{number},readonly')
        if self.job.gpu:
            yield from engine.gpu_options(self._cleanup.enter_context(reserve_gpu()))


def _placement() -> tuple[str, ...]:
    """Keeps root's containers beneath the judge's own cgroup, so that limits on the judge cover them."""
    maker = cgroup_maker()
    if maker is None:
        return ()
    own = cgroup_paths()["memory" if maker.version == 1 else ""]
    parent = own.parent if own.name == JUDGE_LEAF else own
    return ("--cgroup-manager", "cgroupfs", "--cgroups", "no-conmon", "--cgroup-parent", str(parent))
