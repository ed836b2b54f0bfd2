"""Fit word vectors under which each phrase of a group is nearest to the group's first text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from leitai.webnav.planner.answers import sign_of
from leitai.webnav.planner.encoder import Floats, pieces_of
from scripts.planner.wordings import Group

TEMPERATURE = 0.1
# A text that matches nothing competes at this cosine, which gives cosines a meaning by themselves.
NO_MATCH = 0.3
PIECE_DROPOUT = 0.15
FEWEST_USES, FEWEST_LONG_USES = 3, 5
# About three bits a number lose nothing that matters.
STEPS = 6
CLIPPED_QUANTILE = 0.999
SHARPNESS = 6
"""Turns the cosine of an answer into log odds."""


@dataclass(frozen=True)
class Recipe:
    dimensions: int
    epochs: int
    own_rate: float
    """How fast a piece moves away from where the pretrained encoders put it."""
    shuffled: float
    """The share of groups in which another text stands first, since another site may have that one."""
    in_a_batch: int = 12
    signed: bool = False
    """The groups come in pairs, for yes and for no. The second is to lie opposite the head of the first."""


def common_pieces(forms: Sequence[Sequence[Group]]) -> set[str]:
    """The pieces that several groups hold. A rarer phrase is left to the phrasebooks."""
    groups = chain.from_iterable(forms)
    uses = Counter(piece for group in groups for piece in {*chain.from_iterable(map(pieces_of, group))})
    return {piece for piece in uses if uses[piece] >= (FEWEST_USES if len(piece) <= 2 else FEWEST_LONG_USES)}


class _Pieces(nn.Module):
    """One map of the pretrained vectors, which carries over to words that no form holds, plus own parts."""

    def __init__(self, pieces: Sequence[str], taught: Floats, dimensions: int) -> None:
        super().__init__()
        self.taught = functional.pad(torch.tensor(taught), (0, 0, 0, len(pieces) - len(taught)))
        traits = [[len(piece) == 1, len(piece) > 2, np.log1p(rank) / 10] for rank, piece in enumerate(pieces)]
        self.traits = torch.tensor(traits, dtype=torch.float32)
        self.map = nn.Linear(taught.shape[1], dimensions, bias=False)
        self.weight = nn.Sequential(nn.Linear(taught.shape[1] + 3, 16), nn.ReLU(), nn.Linear(16, 1))
        self.own = nn.Embedding(len(pieces), dimensions, sparse=True)
        nn.init.orthogonal_(self.map.weight)
        nn.init.zeros_(self.own.weight)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        taught = self.taught[rows]
        weight = functional.softplus(self.weight(torch.cat([taught, self.traits[rows]], 1)) + 0.5)
        return self.map(taught) * weight + self.own(rows)


def fit_vectors(
    pieces: Sequence[str], taught: Floats, forms: Sequence[Sequence[Group]], recipe: Recipe
) -> NDArray[np.int8]:
    """A vector for each piece. `forms` gives each form's groups, which are each other's hardest rivals."""
    torch.manual_seed(0)
    random, common = Random(0), common_pieces(forms)
    rows = {piece: row for row, piece in enumerate(pieces) if row < len(taught) or piece in common}
    texts = {text for groups in forms for group in groups for text in group}
    bags = {text: [rows[piece] for piece in pieces_of(text) if piece in rows] for text in texts}
    model = _Pieces(pieces, taught, recipe.dimensions)
    optimisers = (
        torch.optim.Adam([*model.map.parameters(), *model.weight.parameters()], lr=2e-3),
        torch.optim.Adagrad(model.own.parameters(), lr=recipe.own_rate),
    )
    for _ in range(recipe.epochs):
        for batch in torch.randperm(len(forms)).split(recipe.in_a_batch):
            groups = [
                tuple(random.sample(group, len(group))) if random.random() < recipe.shuffled else group
                for index in batch
                for group in forms[index]
            ]
            (_signed_loss if recipe.signed else _loss)(model, groups, bags).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()
    with torch.no_grad():
        return quantised(model(torch.arange(len(pieces))).numpy())


def quantised(vectors: Floats, levels: int = STEPS) -> NDArray[np.int8]:
    steps = np.rint(levels * vectors / np.quantile(np.abs(vectors), CLIPPED_QUANTILE))
    return steps.clip(-127, 127).astype(np.int8)


def _embed(model: _Pieces, bags: Sequence[list[int]]) -> torch.Tensor:
    used, places = torch.tensor([*chain.from_iterable(bags)]).unique(return_inverse=True)
    kept = (torch.rand(len(places)) >= PIECE_DROPOUT).float()
    offsets = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    sums = functional.embedding_bag(places, model(used), offsets, mode="sum", per_sample_weights=kept)
    return functional.normalize(sums, eps=1e-3)


def _signed_loss(model: _Pieces, groups: Sequence[Group], bags: dict[str, list[int]]) -> torch.Tensor:
    said = [
        (words, yes[0], answer * sign_of(words, yes[0]))
        for yes, no in zip(groups[::2], groups[1::2], strict=True)
        for answer, group in ((1, yes), (-1, no))
        for words in group
    ]
    vectors = _embed(model, [bags[text] for words, question, _ in said for text in (words, question)])
    cosines = (vectors[::2] * vectors[1::2]).sum(dim=1)
    return functional.softplus(-SHARPNESS * cosines * torch.tensor([sign for *_, sign in said])).mean()


def _loss(model: _Pieces, groups: Sequence[Group], bags: dict[str, list[int]]) -> torch.Tensor:
    heads = {head: column for column, head in enumerate(dict.fromkeys(group[0] for group in groups))}
    said = [(text, heads[group[0]]) for group in groups for text in group[1:]]
    vectors = _embed(model, [bags[text] for text in (*heads, *(text for text, _ in said))])
    cosines = functional.pad(vectors[len(heads) :] @ vectors[: len(heads)].T, (0, 1), value=NO_MATCH)
    return functional.cross_entropy(cosines / TEMPERATURE, torch.tensor([column for _, column in said]))
