"""The tagger in PyTorch, and its training on a stream of invented instructions."""

import string
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from sklearn.decomposition import PCA
from torch import Tensor, nn

from leitai.webnav.planner.encoder import Encoder, Floats
from leitai.webnav.planner.glyphs import ECHOES, PAIRS, PLACES_IN_A_WORD, WORD_CLASSES, Echoes, glyphs_of
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.tagger import ALPHABET_KEY, CHOSEN, CLOSES, OPENS, OUTSIDE, TAGS, TYPED
from scripts.planner.examples import Example, invent
from scripts.planner.exporting import export
from scripts.planner.lessons import SIMULATED_SHARE
from scripts.planner.material import forms
from scripts.planner.simulated import example_of, training_sites

CHARACTERS = 4200
CHARACTER_WIDTH, PAIR_WIDTH, WIDTH, MEMORY = 96, 16, 192, 160
BATCH, USUAL_LENGTH = 48, 35
RATE = 3e-3
DECAY = 0.05
DROPOUT = 0.15
# Most pairs of a new site's wording will be strange, and some characters.
PAIR_DROPOUT, CHARACTER_DROPOUT = 0.4, 0.04
_OWN_WIDTH = CHARACTER_WIDTH + PAIR_WIDTH
_OTHER_CHARACTERS = string.ascii_lowercase + string.digits + string.punctuation + " 。、“”‘’「」《》【】〔〕"


class Model(nn.Module):
    def __init__(self, words: Sequence[str], taught: Floats, dimensions: int) -> None:
        """A character starts from its pretrained vector."""
        super().__init__()
        rows = [row for row, word in enumerate(words) if len(word) == 1][:CHARACTERS]
        characters = [*(words[row] for row in rows), *_OTHER_CHARACTERS]
        self.alphabet = {character: row for row, character in enumerate(characters, 1)}
        self.characters = nn.Embedding(1 + len(characters), CHARACTER_WIDTH)
        self.pairs = nn.Embedding(PAIRS, PAIR_WIDTH)
        self.places = nn.Embedding(PLACES_IN_A_WORD * len(WORD_CLASSES), WIDTH)
        self.echoes = nn.Embedding(ECHOES, WIDTH)
        start = PCA(CHARACTER_WIDTH, random_state=0).fit_transform(taught[rows])
        with torch.no_grad():
            self.characters.weight[1 : 1 + len(rows)] = torch.tensor(start / start.std())
            for table in (self.pairs, self.places, self.echoes):
                table.weight *= 0.1
        self.mix = nn.Linear(_OWN_WIDTH + dimensions, WIDTH)
        self.dropout = nn.Dropout(DROPOUT)
        self.both_ways = nn.LSTM(WIDTH, MEMORY, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.tags = nn.Linear(2 * MEMORY, TAGS)

    def forward(self, glyphs: Tensor, words: Tensor) -> Tensor:
        characters, pairs, places, echoes = glyphs.unbind(2)
        own = [
            self._thinned(self.characters(characters), CHARACTER_DROPOUT),
            self._thinned(self.pairs(pairs), PAIR_DROPOUT),
            6 * words,
        ]
        mixed = self.mix(torch.cat(own, dim=2)) + self.places(places) + self.echoes(echoes)
        states = self.both_ways(self.dropout(mixed))[0]
        return self.tags(self.dropout(states)).log_softmax(dim=2)

    def _thinned(self, vectors: Tensor, chance: float) -> Tensor:
        return vectors * (torch.rand(*vectors.shape[:2], 1) >= chance) if self.training else vectors


def fit_tagger(words: Sequence[str], taught: Floats, general: Encoder, batches: int) -> Model:
    torch.manual_seed(0)
    model = Model(words, taught, general.embed([""]).shape[1])
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, batches, pct_start=0.05, anneal_strategy="linear", cycle_momentum=False
    )
    stream = _batches(model.alphabet, general)
    for _ in track(range(batches), "Tagging"):
        glyphs, vectors, tags = next(stream)
        with torch.autocast("cpu", enabled=torch.ops.mkldnn._is_mkldnn_bf16_supported()):
            guessed = model(glyphs, vectors)
        loss = nn.functional.nll_loss(guessed.float().flatten(0, 1), tags.flatten(), reduction="sum")
        (loss / (BATCH * USUAL_LENGTH)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
    return model.eval()


def save_tagger(model: Model, path: Path) -> None:
    sample = torch.zeros(1, 3, 4, dtype=torch.int32), torch.zeros(1, 3, model.mix.in_features - _OWN_WIDTH)
    axes = {"glyphs": {1: "characters"}, "words": {1: "characters"}}
    export(model, sample, axes, path, {ALPHABET_KEY: "".join(model.alphabet)})


def _batches(alphabet: Mapping[str, int], general: Encoder) -> Iterator[list[Tensor]]:
    """Instructions of one length need no padding."""
    random, waiting = Random(0), defaultdict(list)
    while True:
        if random.random() < SIMULATED_SHARE:
            example = example_of(random.choice(training_sites()), random.getrandbits(32))
        else:
            example = invent(random.choice(forms()), random)
        if text := fold(example.instruction):
            own = waiting[len(text)]
            own.append((*glyphs_of(text, Echoes(example.controls), alphabet, general), _tags(example)))
            if len(own) == BATCH:
                yield [torch.from_numpy(np.stack(part)) for part in zip(*waiting.pop(len(text)), strict=True)]


def _tags(example: Example) -> NDArray[np.int64]:
    tags = np.full(len(example.instruction), OUTSIDE)
    for start, value in example.values:
        if value.words:
            end = start + len(value.words)
            tags[start:end] = TYPED if value.typed else CHOSEN
            tags[start] += OPENS
            tags[end - 1] += CLOSES
    return tags
