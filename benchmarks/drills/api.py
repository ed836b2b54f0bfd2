"""Has Schemathesis send the API what its schema allows and forbids, as an entrant and as an organiser.

python -m benchmarks.drills.api [EXAMPLES]
"""

import subprocess
import sys
from pathlib import Path

from benchmarks.drills.stage import copying, require, staged
from tests.site.live import LEITAI

CONTEST = """
title = "Cup"
timezone = "UTC"
phase = [{ name = "A", problems = ["round"], start = 2020-01-01T00:00:00 }]
"""
REQUEST_SECONDS = 20


def main(examples: str) -> None:
    with staged() as stage:
        stage.add_problem()
        stage.add_problem("round")
        (stage.home / "round.toml").write_text(CONTEST)
        subprocess.run(
            [LEITAI, "admin", "add-contest", stage.home / "round.toml"], check=True, capture_output=True
        )
        stage.add_workers(1)
        # Once with slugs of its own choosing, and then with ones that exist.
        for role, slug in (("author", None), ("entrant", "round"), ("organiser", "echo")):
            (user,) = stage.add_users(1, role)
            stage.upload(user, copying()).raise_for_status()
            known = f'slug = "{slug}"\nproblem = "{slug}"\ncontest = "round"' if slug else ""
            (stage.home / "schemathesis.toml").write_text(f"[parameters]\n{known}\n")
            options = (
                f"--checks not_a_server_error --max-examples {examples} --request-timeout {REQUEST_SECONDS}"
            )
            command = [
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{stage.url}/api/v1/openapi.json",
            ]
            command += [
                *options.split(),
                "--seed",
                "0",
                "--header",
                f"Authorization: {user['Authorization']}",
            ]
            done = subprocess.run(command, cwd=stage.home, capture_output=True, text=True)
            counts = [line.strip() for line in done.stdout.splitlines() if "generated" in line]
            require(done.returncode == 0, f"as an {role}: {done.stdout if done.returncode else counts[-1]}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else "50")
