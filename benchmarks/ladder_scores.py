"""How basketball's scores follow from strength: the figures on which ladder.py's scored games rest.

Usage: python benchmarks/ladder_scores.py [--rounds N]

Twelve agents of six styles play each other on every line-up. Some are weakened by lapses, ticks in which a
player does nothing.
"""

import argparse
from itertools import combinations

import numpy as np
from scipy.special import ndtri
from scipy.stats import kurtosis

from leitai.hoops.agents import load_policy
from leitai.hoops.kit.court import IDLE, TEAM_SIZE
from leitai.hoops.kit.roster import LINEUPS
from leitai.hoops.kit.scripted import ScriptedPolicy
from leitai.hoops.scrimmage import every_lineup, play_out
from leitai.hoops.tricks import TRICKS
from leitai.ranking.bradley_terry import fit
from leitai.ranking.elo import POINTS_PER_LOGIT, Played
from leitai.ranking.logits import win_chances

POLICIES = [
    *map(load_policy, ("scripted", "ppo", "bc")),
    *(ScriptedPolicy(0, one) for one in TRICKS.values()),
]
LAPSES = [(0, 0.15, 0.3), (0, 0.3, 0.5), (0, 0.15), (0,), (0,), (0, 0.15)]
AGENTS = np.array([(style, lapse) for style, lapses in enumerate(LAPSES) for lapse in lapses])
CLOSE_LOGITS = 1.5
NO_PRIOR = 2000  # rating points


def side_of(agents, random):
    """One policy that plays each game of a batch as that game's agent."""
    styles, lapses = np.repeat(AGENTS[agents], TEAM_SIZE, axis=0).T

    def policy(rows, masks, previous):
        actions = np.zeros(len(rows), np.int64)
        for style, own in enumerate(POLICIES):
            if len(players := np.flatnonzero(styles == style)):
                actions[players] = own(rows[players], masks[players], previous[players])
        return np.where(random.random(len(rows)) < lapses, IDLE, actions)

    return policy


def play(rounds):
    """Each game's home agent, away agent and difference in points."""
    pairs = np.repeat(list(combinations(range(len(AGENTS)), 2)), len(LINEUPS), axis=0)
    random, differences = np.random.default_rng(0), []
    for seed in range(rounds):
        courts = every_lineup(len(pairs), seed)
        for _ in play_out(courts, *(side_of(agents, random) for agents in pairs.T)):
            pass
        differences.append(courts.state["score"] @ [1, -1])
    return *np.tile(pairs, (rounds, 1)).T, np.concatenate(differences)


def style_deviation(ratings, home, away, differences):
    """In rating points: how far what agents' gaps suggest strays from their wins, beyond chance."""
    agents = np.eye(len(AGENTS))
    winners = np.sign(differences)[:, None] * (agents[home] - agents[away])
    slope, height = np.polyfit(winners @ ratings.strengths, np.abs(differences), 1)
    surprises = np.abs(differences) - height - slope * winners @ ratings.strengths
    inverse = np.linalg.pinv(winners.T @ winners)
    strays = inverse @ winners.T @ surprises / slope
    chance = np.diag(inverse * surprises.var() / slope**2 + ratings.covariance)
    excess = ((strays**2 / chance).sum() - (len(AGENTS) - 1)) / (1 / chance).sum()
    return POINTS_PER_LOGIT * np.sqrt(max(excess, 0))


def report(home, away, differences):
    results = zip(map(str, home), map(str, away), (1 + np.sign(differences)) / 2, strict=True)
    ratings = fit([str(number) for number in range(len(AGENTS))], [Played(*row) for row in results], NO_PRIOR)
    leads = ratings.strengths[home] - ratings.strengths[away]
    means, close = ndtri(win_chances(leads)), np.abs(leads) < CLOSE_LOGITS
    scale = means @ differences / (means @ means)
    noise = differences - scale * means
    print(f"{len(leads):,} games. The mean difference is {scale:.1f} times the probit of the chance to win.")
    print(f"About that mean: deviation {noise.std():.1f}, excess kurtosis {kurtosis(noise):.2f}.")
    print(f"Draws in close games: {np.mean(differences[close] == 0):.1%}.")
    decided = close & (differences != 0)
    style = style_deviation(ratings, home[decided], away[decided], differences[decided])
    print(f"Style: {style:.0f} rating points.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=6, help="games of each pair on each line-up")
    report(*play(parser.parse_args().rounds))
