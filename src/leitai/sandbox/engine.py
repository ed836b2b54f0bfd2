"""Finds Podman or Docker, and asks it things."""

import logging
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from leitai.sandbox.terms import SandboxError

NO_ENGINE = (
    "This problem names a container image, and neither Podman nor Docker is installed. "
    "Install one: sudo apt-get install podman"
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Engine:
    command: tuple[str, ...]

    @property
    def name(self) -> str:
        return Path(self.command[0]).name

    @property
    def is_podman(self) -> bool:
        return "podman" in self.name

    def ask(self, *words: str) -> str:
        done = subprocess.run([*self.command, *words], capture_output=True, text=True, errors="replace")
        if done.returncode:
            complaint = done.stderr.strip().rpartition("\n")[2]
            raise SandboxError(f"`{self.name} {words[0]}` failed: {complaint}")
        return done.stdout

    def pulled(self, image: str) -> str:
        """A sure name for the image, once it is on this machine."""
        try:
            return self.ask("image", "inspect", "--format", "{{.Id}}", image).strip()
        except SandboxError:
            logger.info("Pulling the image %s. This happens once.", image)
        # Docker assumes its own registry for a name that gives none, but Podman must be told.
        named = image if re.match(r"(localhost|[^/]*[.:][^/]*)/", image) else f"docker.io/{image}"
        self.ask("pull", "--quiet", named)
        return named

    def gpu_options(self, gpu: int) -> tuple[str, str]:
        return ("--device", f"nvidia.com/gpu={gpu}") if self.is_podman else ("--gpus", f"device={gpu}")


def container_engine() -> Engine:
    if chosen := os.environ.get("LEITAI_CONTAINER_ENGINE"):
        return Engine(tuple(shlex.split(chosen)))
    if shutil.which("podman"):
        # Podman's usual runtime, crun, refuses a host that mounts both versions of cgroups.
        hybrid = Path("/sys/fs/cgroup/unified").exists() and shutil.which("runc")
        return Engine(("podman", "--runtime", "runc") if hybrid else ("podman",))
    if shutil.which("docker"):
        return Engine(("docker",))
    raise SandboxError(NO_ENGINE)
