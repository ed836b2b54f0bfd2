"""How many games a ladder of 100 entries needs before its order matches their true strengths.

Usage: python benchmarks/ladder.py [--fields N] [--spread POINTS]...

Strengths are normal, and games follow Elo's own model. A method has arrived when its Spearman correlation
with the truth, averaged over the simulated fields, reaches 0.95. Both methods get the same fields.
"""

import argparse

import numpy as np
from scipy.stats import rankdata

from leitai.ranking.bradley_terry import fit, win_chances
from leitai.ranking.elo import POINTS_PER_LOGIT, Played, expected_score
from leitai.ranking.ladder import Entry, next_games

ENTRIES = 100
CORRELATION = 0.95
TARGET_RATIO = 0.5
GAMES_PER_ROUND = 20
K_FACTORS = np.array([6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128], dtype=float)


def spearman(estimates, truths):
    """Along the last axis."""
    first, second = (rankdata(values, axis=-1) - (ENTRIES + 1) / 2 for values in (estimates, truths))
    return (first * second).sum(-1) / np.sqrt((first**2).sum(-1) * (second**2).sum(-1))


def random_pairing_with_elo(truths, random):
    """Every K at once, on the same games. Returns the games that the best K needed, and that K."""
    ratings = np.zeros((len(K_FACTORS), *truths.shape))
    fields = np.arange(len(truths))
    games = 0
    while True:
        for _ in range(GAMES_PER_ROUND):
            home = random.integers(ENTRIES, size=len(truths))
            away = (home + random.integers(1, ENTRIES, size=len(truths))) % ENTRIES
            lead = truths[fields, home] - truths[fields, away]
            won = random.random(len(truths)) < win_chances(lead / POINTS_PER_LOGIT)
            expected = win_chances((ratings[:, fields, home] - ratings[:, fields, away]) / POINTS_PER_LOGIT)
            ratings[:, fields, home] += K_FACTORS[:, None] * (won - expected)
            ratings[:, fields, away] -= K_FACTORS[:, None] * (won - expected)
        games += GAMES_PER_ROUND
        correlations = spearman(ratings, truths).mean(axis=-1)
        if correlations.max() >= CORRELATION:
            return games, K_FACTORS[correlations.argmax()]


def scheduler_with_fit(truths, random):
    names = [str(number) for number in range(ENTRIES)]
    entries = [Entry(name) for name in names]
    fields = [[] for _ in truths]
    while True:
        for truth, played in zip(truths, fields, strict=True):
            for game in next_games(entries, played, count=GAMES_PER_ROUND, seed=int(random.integers(2**31))):
                chance = expected_score(truth[int(game.home)], truth[int(game.away)])
                played.append(Played(game.home, game.away, float(random.random() < chance)))
        if spearman([fit(names, played).strengths for played in fields], truths).mean() >= CORRELATION:
            return len(fields[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fields", type=int, default=30, help="simulated ladders per spread")
    parser.add_argument("--spread", type=float, action="append", help="deviation of the true ratings")
    options = parser.parse_args()
    print("spread  random pairing, Elo (best K)  scheduler, Bradley-Terry  ratio  target")
    for spread in options.spread or (200, 300, 400):
        random = np.random.default_rng(0)
        truths = random.normal(0, spread, (options.fields, ENTRIES))
        theirs, k = random_pairing_with_elo(truths, random)
        ours = scheduler_with_fit(truths, random)
        games = f"{theirs:21} (K={k:2.0f})  {ours:24}"
        verdict = "met" if ours / theirs <= TARGET_RATIO else "missed"
        print(f"{spread:6.0f}  {games}  {ours / theirs:5.2f}  {TARGET_RATIO} {verdict}")


if __name__ == "__main__":
    main()
