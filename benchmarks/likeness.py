"""Whether human-likeness tells people from agents.

Usage: python benchmarks/likeness.py RECORDINGS [--games N]

Each recording of a person is scored against a reference built, as the shipped one is, from the other
recordings. Agents are scored against that same reference, and against the shipped one.
"""

import argparse
from pathlib import Path

import numpy as np

from leitai.hoops.agents import BUILT_IN, load_policy
from leitai.hoops.kit.court import ACTIONS, LAST_MOVE
from leitai.hoops.likeness.comparison import compare
from leitai.hoops.likeness.reference import build_reference, load_reference, with_league_figures
from leitai.hoops.likeness.sources import tally_policy, tally_recordings
from leitai.hoops.likeness.tally import Tally
from leitai.hoops.recordings import find_recordings, read_recording

LOW = 35


def blind_policies(files):
    """Two agents that have people's action frequencies and never look at the game."""
    random = np.random.default_rng(0)
    actions = np.array([moment.action for file in files for moment in read_recording(file)])
    follows = np.zeros((ACTIONS, ACTIONS))
    np.add.at(follows, (actions[:-1], actions[1:]), 1)
    follows += 1e-3 * np.bincount(actions, minlength=ACTIONS)
    thresholds = follows.cumsum(axis=1) / follows.sum(axis=1, keepdims=True)

    def independent(rows, masks, previous):
        return random.choice(actions, len(rows))

    def chained(rows, masks, previous):
        """It also has people's transitions, and swaps a button for one that is legal."""
        chosen = (thresholds[previous] > random.random((len(rows), 1))).argmax(axis=1)
        legal = LAST_MOVE + 1 + (random.random(masks.shape) * masks)[:, LAST_MOVE + 1 :].argmax(axis=1)
        return np.where(chosen > LAST_MOVE, legal, chosen)

    return {"blind": independent, "blind chain": chained}


def summed(tallies):
    tables = {name: sum(tally.tables[name] for tally in tallies) for name in tallies[0].tables}
    return Tally(tables, sum(tally.frames for tally in tallies), len(tallies))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--games", type=int, default=48)
    options = parser.parse_args()
    files = find_recordings(options.recordings)
    policies = {name: load_policy(name) for name in BUILT_IN} | blind_policies(files)
    agents = {name: tally_policy(policy, options.games, seed=0) for name, policy in policies.items()}
    courts = [tally_recordings(file, everyone=True) for file in files]

    def row(title, reference, person=None):
        scores = {name: compare(tally, reference).score for name, tally in agents.items()}
        theirs = compare(person, reference).score if person else None
        print(
            f"{title:28}{f'{theirs:.1f}' if person else '':>8}",
            *(f"{score:11.1f}" for score in scores.values()),
        )
        return theirs, scores

    print(f"{'Reference':28}{'person':>8}", *(f"{name:>11}" for name in agents))
    _, shipped = row("shipped", load_reference())
    people_win = True
    for number, file in enumerate(files):
        person = tally_recordings(file)
        others = with_league_figures(build_reference(summed(courts[:number] + courts[number + 1 :])))
        theirs, scores = row(f"without {person.frames:.0f} frames", others, person)
        people_win &= theirs > max(scores["ppo"], scores["random"])
    for target, met in (
        ("Unseen people outscore ppo and random", people_win),
        ("bc outscores ppo", shipped["bc"] > shipped["ppo"]),
        (f"Blind agents score under {LOW}", max(shipped["blind"], shipped["blind chain"]) < LOW),
    ):
        print(f"{target}: {'met' if met else 'missed'}")


if __name__ == "__main__":
    main()
