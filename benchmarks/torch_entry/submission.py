"""An entry in the original competition's manner: PyTorch weights, Gymnasium spaces, and no word of Leitai."""

from pathlib import Path

import gymnasium
import numpy as np
import torch
from torch import nn

ACTION_SPACE = gymnasium.spaces.Discrete(52)
WEIGHTS = Path(__file__).parent / "model.pt"


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.character = nn.Embedding(100, 16)
        self.skill_state = nn.Embedding(27, 8)
        self.player = nn.Sequential(nn.Linear(41 + 16 + 8, 128), nn.ReLU())
        self.head = nn.Sequential(
            nn.Linear(27 + 6 * 128, 768),
            nn.ReLU(),
            nn.Linear(768, 512),
            nn.ReLU(),
            nn.Linear(512, ACTION_SPACE.n),
        )

    def forward(self, game, players):
        embedded = [self.character(players[..., 0].long()), self.skill_state(players[..., -1].long())]
        encoded = self.player(torch.cat([players / 100, *embedded], dim=-1))
        return self.head(torch.cat([game / 100, encoded.flatten(-2)], dim=-1))


class CustomedAgent:
    def __init__(self):
        self.model = Model()
        self.model.load_state_dict(torch.load(WEIGHTS))
        print("model loaded")

    def act(self, state_infos):
        actions = {}
        for key, (_infos, state, mask) in state_infos.items():
            game, *players = (list(block.values()) for block in state.values())
            logits = self.model(torch.tensor(game), torch.tensor(np.array(players), dtype=torch.float32))
            actions[key] = torch.distributions.Categorical(logits=logits + torch.tensor(mask).log()).sample()
        return actions
