"""The basketball simulator against VMAS, PPO's throughput, the agents' win rates, and the calibration.

Usage: python benchmarks/hoops.py [speed] [ppo] [wins] [calibration] [--games N]

Without a name it runs speed, ppo and wins. `speed` needs the `bench` dependency group.
"""

import argparse
import os
import subprocess
import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

VMAS_MULTIPLE, PPO_SAMPLES_PER_SECOND = 4, 50_000
TIMED_SECONDS = 2.0
PPO_UPDATES = 25


def verdict(met):
    return "met" if met else "MISSED"


def timed_rate(games, choose, step):
    """Game steps a second of CPU time, leaving out the choice of actions."""
    step(choose())
    spent, steps = 0.0, 0
    while spent < TIMED_SECONDS:
        actions = choose()
        began = time.process_time()
        step(actions)
        spent += time.process_time() - began
        steps += games
    return steps / spent


def courts_rate(games):
    from leitai.hoops import Courts
    from leitai.hoops.agents import load_policy

    courts, policy = Courts(games=games, seed=0), load_policy("random")
    seen = list(courts.reset())

    def choose():
        return policy(seen[0].reshape(games * 6, -1), seen[1].reshape(games * 6, -1), None).reshape(games, 6)

    def step(actions):
        seen[:] = courts.step(actions)[:2]

    return timed_rate(games, choose, step)


def vmas_rate(games):
    import torch
    import vmas

    torch.set_num_threads(1)
    teams = {"n_blue_agents": 3, "n_red_agents": 3, "ai_blue_agents": False, "ai_red_agents": False}
    env = vmas.make_env("football", num_envs=games, device="cpu", continuous_actions=False, seed=0, **teams)
    env.reset()
    return timed_rate(games, env.get_random_actions, env.step)


def speed(_):
    rates = {games: (courts_rate(games), vmas_rate(games)) for games in (16, 256, 4096)}
    print(f"{'Game steps a second, one core':30} {'Courts':>10} {'VMAS football':>14}")
    for games, (ours, theirs) in rates.items():
        print(f"{f'batch of {games}':30} {ours:10,.0f} {theirs:14,.0f}  {ours / theirs:6.1f}x")
    multiple = rates[256][0] / max(theirs for _, theirs in rates.values())
    print(
        f"Courts at 256 against VMAS at its best: {multiple:.1f}x; target {VMAS_MULTIPLE}x",
        verdict(multiple >= VMAS_MULTIPLE),
    )


def ppo(_):
    from leitai.hoops.training.ppo import DEFAULT_BUDGET, Learner, PpoSettings

    learner = Learner(PpoSettings(DEFAULT_BUDGET, device="cpu"))
    learner.improve()
    began, cpu_began, before = time.perf_counter(), time.process_time(), learner.samples
    for _ in range(PPO_UPDATES):
        learner.improve()
    samples = learner.samples - before
    rate = samples / (time.perf_counter() - began)
    print(f"PPO: {samples / (time.process_time() - cpu_began):,.0f} samples a second of CPU time")
    cores = len(os.sched_getaffinity(0))
    print(
        f"PPO on {cores} cores: {rate:,.0f} samples a second; target {PPO_SAMPLES_PER_SECOND:,}",
        verdict(rate >= PPO_SAMPLES_PER_SECOND),
    )


def wins(games):
    from leitai.hoops.agents import load_policy
    from leitai.hoops.kit.scripted import ScriptedPolicy
    from leitai.hoops.scrimmage import scrimmage
    from leitai.hoops.tricks import TRICKS

    pairs = [
        ("scripted", "random", 0.95),
        ("ppo", "scripted", 0.8),
        ("scripted", "bc", None),
        ("bc", "random", None),
    ]
    print(f"{f'Wins in {games} games':32} {'all':>6} {'worst line-up':>14} {'mean score':>12}  target")
    for first, second, target in [*pairs, *(("scripted", trick, 0.5) for trick in TRICKS)]:
        rival = ScriptedPolicy(2, TRICKS[second]) if second in TRICKS else load_policy(second, 2)
        result = scrimmage(load_policy(first, 1), rival, games, seed=2023)
        rate, worst = result.win_rate(), min(result.win_rate(lineup) for lineup in range(6))
        score = "{:.1f}-{:.1f}".format(*result.points.mean(axis=0))
        goal = f"{target:.0%} {verdict(rate >= target and worst > 0.5)}" if target else ""
        print(f"{first + ' v ' + second:32} {rate:6.1%} {worst:14.1%} {score:>12}  {goal}")


def calibration(games):
    from leitai.hoops.agents import load_policy
    from leitai.hoops.box_score import box_score
    from leitai.hoops.demonstrations import Demonstrator

    policies = {"scripted": load_policy("scripted"), "demonstrator": Demonstrator()}
    for name, policy in (policies | {name: load_policy(name) for name in ("bc", "ppo")}).items():
        score = box_score(policy, games, seed=2023)
        print(f"\n{name} against itself, {games} games")
        for field, value in vars(score).items():
            if field not in ("shooting", "by_player", "per_game"):
                print(f"  {field:26}", np.round(value, 3))
        for player, shooting in ({"all": score.shooting} | score.by_player).items():
            print(
                f"  {player:10}", ", ".join(f"{field} {value:.4g}" for field, value in vars(shooting).items())
            )


PARTS = {"speed": speed, "ppo": ppo, "wins": wins, "calibration": calibration}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["speed", "ppo", "wins"])
    parser.add_argument("--games", type=int, default=240)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if len(arguments.parts) > 1:
        # A process each, since each part sets its own cores and threads.
        for part in arguments.parts:
            subprocess.run([sys.executable, __file__, part, "--games", str(arguments.games)], check=True)
        return
    cores = 2 if arguments.parts == ["ppo"] else 1
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    os.environ.update(OMP_NUM_THREADS=str(cores), OMP_WAIT_POLICY="PASSIVE")  # as `leitai hoops train` waits
    with threadpool_limits(cores):
        PARTS[arguments.parts[0]](arguments.games)


if __name__ == "__main__":
    main()
