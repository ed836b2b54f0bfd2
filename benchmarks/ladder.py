"""How many games a ladder of 100 entries needs before its order matches their true strengths.

Usage: python benchmarks/ladder.py [--fields N] [--spread POINTS]...

Strengths are normal, and wins follow Elo's own model. A method has arrived when its Spearman correlation
with the truth, averaged over the simulated fields, reaches 0.95. Both methods get the same fields, and the
same kind of games: first with a bare winner, then with basketball's scores and draws.
"""

import argparse

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri
from scipy.stats import rankdata

from leitai.ranking.bradley_terry import fit
from leitai.ranking.elo import POINTS_PER_LOGIT, Played
from leitai.ranking.ladder import Entry, next_games
from leitai.ranking.logits import win_chances

ENTRIES = 100
CORRELATION = 0.95
TARGET_RATIO = 0.5
GAMES_PER_ROUND = 20
K_FACTORS = np.array([6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128], dtype=float)
# Both as ladder_scores.py measures them.
SCORE_DEVIATION = 6.7  # of one pair's difference in points, from game to game
STYLE_DEVIATION = 30  # in rating points, between an entry's strength and what its gaps suggest


def bare_games(leads, styles, random):
    """The home sides' results, and the gaps."""
    return (random.random(len(leads)) < win_chances(leads / POINTS_PER_LOGIT)) * 1.0, np.zeros(len(leads))


def scored_games(leads, styles, random):
    """Differences in points are normal, and rounded. Style changes the size of a win, never who gets it."""
    means, styled = (ndtri(win_chances(each / POINTS_PER_LOGIT)) for each in (leads, leads + styles))
    signs = np.sign(np.rint(SCORE_DEVIATION * random.normal(means)))
    beyond_a_draw = ndtr(signs * styled - 0.5 / SCORE_DEVIATION)
    gaps = SCORE_DEVIATION * (signs * styled - ndtri(beyond_a_draw * random.random(len(leads))))
    return (1 + signs) / 2, np.rint(gaps) * np.abs(signs)


def spearman(estimates, truths):
    """Along the last axis."""
    first, second = (rankdata(values, axis=-1) - (ENTRIES + 1) / 2 for values in (estimates, truths))
    return (first * second).sum(-1) / np.sqrt((first**2).sum(-1) * (second**2).sum(-1))


def random_pairing_with_elo(truths, play, random):
    """Every K at once, on the same games. Returns the games that the best K needed, and that K."""
    ratings = np.zeros((len(K_FACTORS), *truths.shape))
    fields = np.arange(len(truths))
    games = 0
    while True:
        for _ in range(GAMES_PER_ROUND):
            home = random.integers(ENTRIES, size=len(truths))
            away = (home + random.integers(1, ENTRIES, size=len(truths))) % ENTRIES
            won, _ = play(truths[fields, home] - truths[fields, away], 0, random)
            expected = win_chances((ratings[:, fields, home] - ratings[:, fields, away]) / POINTS_PER_LOGIT)
            ratings[:, fields, home] += K_FACTORS[:, None] * (won - expected)
            ratings[:, fields, away] -= K_FACTORS[:, None] * (won - expected)
        games += GAMES_PER_ROUND
        correlations = spearman(ratings, truths).mean(axis=-1)
        if correlations.max() >= CORRELATION:
            return games, K_FACTORS[correlations.argmax()]


def scheduler_with_fit(truths, play, random):
    names = [str(number) for number in range(ENTRIES)]
    entries = [Entry(name) for name in names]
    styles = random.normal(0, STYLE_DEVIATION, truths.shape)
    fields = [[] for _ in truths]
    while True:
        for truth, style, played in zip(truths, styles, fields, strict=True):
            games = next_games(entries, played, count=GAMES_PER_ROUND, seed=int(random.integers(2**31)))
            home, away = np.array([(int(game.home), int(game.away)) for game in games]).T
            results = np.transpose(play(truth[home] - truth[away], style[home] - style[away], random))
            played += (Played(g.home, g.away, *row) for g, row in zip(games, results.tolist(), strict=True))
        if spearman([fit(names, played).strengths for played in fields], truths).mean() >= CORRELATION:
            return len(fields[0])


def ideal_games(spread):
    """About what bare wins would need if every game were dead even, against an exactly known opponent.

    Each would then tell 1/4 about both sides. Sharing them out by how crowded the table is, rather than
    evenly, saves a factor of sqrt(3) / 2 in a normal field.
    """

    def mean_spearman(pearson):  # Moran's formula
        return 6 / np.pi / (ENTRIES + 1) * (np.arcsin(pearson) + (ENTRIES - 2) * np.arcsin(pearson / 2))

    pearson = brentq(lambda value: mean_spearman(value) - CORRELATION, 0, 1)
    information = (np.sqrt(3) / 2 / (1 - pearson**2) - 1) / (spread / POINTS_PER_LOGIT) ** 2
    return ENTRIES * information / (2 * 1 / 4)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fields", type=int, default=100, help="simulated ladders per spread")
    parser.add_argument("--spread", type=float, action="append", help="deviation of the true ratings")
    options = parser.parse_args()
    print("games   spread  random pairing, Elo (best K)  scheduler, Bradley-Terry  ratio  target")
    for kind, play in (("scored", scored_games), ("bare", bare_games)):
        for spread in options.spread or (200, 300, 400):
            random = np.random.default_rng(0)
            truths = random.normal(0, spread, (options.fields, ENTRIES))
            theirs, k = random_pairing_with_elo(truths, play, random)
            ours = scheduler_with_fit(truths, play, random)
            games = f"{theirs:21} (K={k:2.0f})  {ours:24}"
            verdict = f"{TARGET_RATIO} {'met' if ours / theirs <= TARGET_RATIO else 'missed'}"
            ideal = f"; an ideal would be {ideal_games(spread) / theirs:.2f}" if play is bare_games else ""
            print(f"{kind:6}  {spread:6.0f}  {games}  {ours / theirs:5.2f}  {verdict}{ideal}", flush=True)


if __name__ == "__main__":
    main()
