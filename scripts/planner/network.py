"""The planner's network in PyTorch, and its training as a semi-Markov conditional random field."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from scipy.sparse import csr_array
from torch import Tensor, nn

from leitai.webnav.planner.context import WORD_FEATURE
from leitai.webnav.planner.encoder import Floats
from leitai.webnav.planner.scorer import Encoded
from leitai.webnav.planner.training import errors_of
from scripts.planner.lessons import Lesson, Rows

WIDTH = 128
MEMORY = 104
BATCH = 32
RATE, FURTHER_RATE = 3e-3, 1.5e-3
# Weights between the start and the end of a further course do better on new sites than either.
KEPT_OF_THE_START = 0.4
DECAY = 0.05
LARGEST_GRADIENT = 64
FEATURE_DROPOUT = 0.05
# A word's own feature is hidden more often, since most words of a new site will have none.
WORD_DROPOUT = 0.4
TOKEN_DROPOUT = 0.15
# This share of lessons is scored unread, so that the features can do by themselves on an unusual sentence.
CONTEXT_DROPOUT = 0.12
INSIDE_WEIGHT = 0.3
ANCHOR = 2e-4
NEGLIGIBLE_ERROR = 1e-4

Context = tuple[Tensor, Tensor]
"""For each token, what it adds to a candidate that starts with it, and to one that ends with it."""


class Reader(nn.Module):
    """All of the network after the sums of the features' weights. A sum's first column is a score already."""

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.word, self.token = nn.Linear(dimensions, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.dropout, self.blindfold = nn.Dropout(TOKEN_DROPOUT), nn.Dropout2d(CONTEXT_DROPOUT)
        self.both_ways = nn.LSTM(WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.edges = nn.Linear(2 * MEMORY, 2 * WIDTH)
        self.inside = nn.Linear(2 * MEMORY + WIDTH, WIDTH)
        self.weigh = nn.Sequential(
            nn.ReLU(), nn.Linear(WIDTH, WIDTH // 2), nn.ReLU(), nn.Linear(WIDTH // 2, 1)
        )

    def read(self, fillers: Tensor, words: Tensor) -> Context:
        own = self.token(fillers[:, 1:].relu()).reshape(words.shape[0], -1, WIDTH)
        tokens = own + self.word(words)
        states = self.dropout(self.both_ways(self.dropout(tokens))[0])
        states = self.blindfold(states[None])[0]
        first, last = self.edges(states).chunk(2, dim=2)
        # A candidate also gets the sum over the tokens that it covers, as a difference of running totals.
        inside = INSIDE_WEIGHT * self.inside(torch.cat([states, own.tanh()], dim=2))
        totals = inside.cumsum(dim=1)
        return (first + inside - totals).flatten(0, 1), (last + totals).flatten(0, 1)

    def score(self, sums: Tensor, context: Context, firsts: Tensor, lasts: Tensor) -> Tensor:
        hidden = sums[:, 1:] + context[0].index_select(0, firsts) + context[1].index_select(0, lasts)
        return sums[:, 0] + self.weigh(hidden)[:, 0]


class Model(nn.Module):
    def __init__(self, features: Sequence[str], dimensions: int) -> None:
        super().__init__()
        words = np.array([name.startswith(WORD_FEATURE) for name in features])
        self.dropout = np.where(words, WORD_DROPOUT, FEATURE_DROPOUT).astype(np.float32)
        self.weights = nn.Parameter(0.02 * torch.randn(len(features), 1 + WIDTH))
        self.reader = Reader(dimensions)

    def learn(self, batch: Sequence[Lesson], random: np.random.Generator) -> None:
        """Work out the gradients of some lessons of one length."""
        encoded = self._thinned(batch, random)
        sums = torch.from_numpy(encoded.times(self.weights.detach().numpy()))
        length, offsets = len(batch[0].words), np.cumsum([0, *(lesson.spans.shape[1] for lesson in batch)])
        fillers = (offsets[:-1, None] + np.arange(length)).ravel()
        spans = np.hstack([lesson.spans.astype(int) + length * place for place, lesson in enumerate(batch)])
        firsts, lasts = torch.from_numpy(spans[0]), torch.from_numpy(spans[1] - 1)

        read = sums[fillers].requires_grad_()
        context = self.reader.read(read, torch.tensor(np.stack([lesson.words for lesson in batch])).float())
        with torch.no_grad():
            scores: list[Floats] = np.split(
                self.reader.score(sums, context, firsts, lasts).numpy(), offsets[1:-1]
            )
        errors = np.concatenate(
            [errors_of(one.spans, own, one.right) for one, own in zip(batch, scores, strict=True)]
        )

        # Every path covers every token, so nothing else would keep all the scores from drifting together.
        errors[fillers] += ANCHOR * np.concatenate([own[:length] for own in scores])

        # Nearly every candidate is rightly hopeless, and has no gradient to work out.
        wrong = np.flatnonzero(np.abs(errors) > NEGLIGIBLE_ERROR)
        scored = sums[wrong].requires_grad_()
        self.reader.score(scored, context, firsts[wrong], lasts[wrong]).backward(
            torch.from_numpy(errors[wrong])
        )
        gradients = encoded.candidates[np.r_[wrong, fillers]].T @ torch.cat([scored.grad, read.grad]).numpy()
        self.weights.grad = torch.from_numpy(encoded.parts.T @ gradients)

    def _thinned(self, batch: Sequence[Lesson], random: np.random.Generator) -> Encoded:
        """The lessons' features together, less a random share."""
        parts = _stacked(
            [lesson.parts for lesson in batch], np.zeros(len(batch), np.int32), len(self.dropout)
        )
        chances = self.dropout[parts.indices]
        parts.data = (random.random(len(chances), np.float32) >= chances) / (1 - chances)
        firsts = np.cumsum([0, *(len(lesson.parts.lengths) for lesson in batch)], dtype=np.int32)
        return Encoded(_stacked([lesson.candidates for lesson in batch], firsts[:-1], firsts[-1]), parts)


def _stacked(matrices: Sequence[Rows], shifts: NDArray[np.int32], width: int) -> csr_array:
    """One matrix under another, each moved to the right by its shift."""
    columns = np.concatenate([own.columns + shift for own, shift in zip(matrices, shifts, strict=True)])
    offsets = np.cumsum(np.concatenate([[0], *(own.lengths for own in matrices)]), dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(offsets) - 1, width))


def fit_network(
    features: Sequence[str], lessons: Sequence[Lesson], epochs: int, seed: int, start: Model | None = None
) -> Model:
    """With `start`, training goes on from a model of the first features."""
    torch.manual_seed(seed)
    model, rate = Model(features, lessons[0].words.shape[1]), FURTHER_RATE if start else RATE
    random, order = np.random.default_rng(seed), Random(seed)
    if start:
        model.reader.load_state_dict(start.reader.state_dict())
        new = len(features) - len(start.weights)
        model.weights = nn.Parameter(nn.functional.pad(start.weights.detach(), (0, 0, 0, new)))
    batches = [batch for _ in range(epochs) for batch in _batches(lessons, order)]
    optimiser = torch.optim.AdamW(model.parameters(), rate, weight_decay=DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, len(batches), pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    for batch in track(batches, "Training"):
        model.learn(batch, random)
        nn.utils.clip_grad_norm_(model.parameters(), LARGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
    if start:
        with torch.no_grad():
            for learned, earlier in zip(model.parameters(), start.parameters(), strict=True):
                learned[: len(earlier)].lerp_(earlier, KEPT_OF_THE_START)
    return model


def _batches(lessons: Sequence[Lesson], random: Random) -> list[list[Lesson]]:
    """Lessons of one length need no padding."""
    by_length = defaultdict(list)
    for lesson in random.sample(lessons, len(lessons)):
        by_length[len(lesson.words)].append(lesson)
    batches = [own[at : at + BATCH] for own in by_length.values() for at in range(0, len(own), BATCH)]
    return random.sample(batches, len(batches))
