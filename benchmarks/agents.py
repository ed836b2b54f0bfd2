"""How long a refereed, sandboxed game takes, and whether an entry in the original's manner plays unchanged.

Usage: python benchmarks/agents.py [--torch]

--torch builds a runtime with PyTorch the first time, which is a large download.
"""

import argparse
import json
import runpy
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from leitai.hoops.series import Hall

TARGET_SECONDS = 3
RUNS = 3
PAIRS = (("scripted", "random"), ("ppo", "bc"), ("scripted", "scripted"))
TORCH_PACKAGES = ("torch==2.13.0", "gymnasium")


def timed(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def command(home, away, games):
    leitai = Path(sys.executable).with_name("leitai")
    arguments = [leitai, "hoops", "match", home, away, "--games", str(games), "--seed", "1", "--json"]
    totals = json.loads(subprocess.run(arguments, capture_output=True, check=True).stdout)
    assert totals["faults"] == 0


def shipped_agents():
    command("random", "random", 1)  # compiles the rules and builds the runtime, if this is the first time
    print(f"{'Seconds, median of ' + str(RUNS):24} {'one game':>9} {'whole command':>14}  target")
    for home, away in PAIRS:
        with Hall([home, away]) as hall:
            game = statistics.median(timed(list, hall.series(home, away, 1, seed)) for seed in range(RUNS))
        whole = statistics.median(timed(command, home, away, 1) for _ in range(RUNS))
        verdict = "met" if whole <= TARGET_SECONDS else "missed"
        print(f"{home + ' v ' + away:24} {game:9.2f} {whole:14.2f}  {TARGET_SECONDS} {verdict}")
    print(f"12 games of ppo v bc, on every core: {timed(command, 'ppo', 'bc', 12):.1f} s")


def original_entry():
    import torch

    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(Path(__file__).with_name("torch_entry"), Path(scratch, "entry"))
        torch.save(runpy.run_path(folder / "submission.py")["Model"]().state_dict(), folder / "model.pt")
        (folder / "requirements.txt").write_text("torch==1.11.0\nnumpy==1.22.0\ngymnasium==0.26.3\n")
        entry = shutil.make_archive(folder, "zip", folder)
        with Hall([entry, "random"], TORCH_PACKAGES) as hall:
            began = time.perf_counter()
            first = next(hall.series(entry, "random", 1, seed=1)).outcome
            seconds = time.perf_counter() - began
            again = next(hall.series(entry, "random", 1, seed=1)).outcome
        print(
            f"PyTorch entry of {(folder / 'model.pt').stat().st_size / 2**20:.1f} MB: {seconds:.1f} s a game"
        )
        print(f"Fault: {first.home.fault}. Late: {first.home.timeouts} times.")
        print(f"The same replay twice: {first.replay == again.replay}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--torch", action="store_true", help="try the PyTorch entry instead")
    (original_entry if parser.parse_args().torch else shipped_agents)()
