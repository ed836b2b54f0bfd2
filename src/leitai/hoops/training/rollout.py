"""Self-play: the learner plays both sides of most games, and a past version of itself in the rest."""

from dataclasses import dataclass

import torch
from torch import Tensor

from leitai.hoops.courts import Courts
from leitai.hoops.kit.court import ACTIONS, PLAYERS, TEAM_SIZE
from leitai.hoops.kit.fields import FEATURES, column
from leitai.hoops.kit.network import ILLEGAL
from leitai.hoops.training.model import Model

PAST_SHARE = 0.25  # of the games

# Left to the score alone, self-play settles on a scrum round the ball. A small wage for spacing stops that.
SPACING_WAGE = 0.008  # points a tick, from crowded to spread out, while the team has the ball
CROWDED, FAIR, SPREAD_OUT = 1.0, 3.6, 4.5  # m to the nearest teammate
_OUR_BALL = column("team_own_ball")
_ALLY_0, _ALLY_1 = (column("polar_to_me_r", f"ally_{index}_state") for index in range(2))


@dataclass(frozen=True)
class Rollout:
    """Tensors of shape [ticks, seats, ...], where a seat is one player whom the learner controls."""

    inputs: Tensor
    masks: Tensor
    actions: Tensor
    log_chances: Tensor
    values: Tensor  # one tick longer, for the position that the rollout ends in
    rewards: Tensor
    done: Tensor


def draw(logits: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """A legal action for each row, and the logarithm of its chance."""
    log_chances = logits.masked_fill(~masks, ILLEGAL).log_softmax(-1)
    cumulative = log_chances.exp().cumsum(-1)
    drawn = torch.rand_like(cumulative[:, :1]) * cumulative[:, -1:]
    actions = (cumulative <= drawn).sum(-1, keepdim=True).clamp_(max=ACTIONS - 1)
    return actions[:, 0], log_chances.gather(-1, actions)[:, 0]


def spacing_wage(rows: Tensor) -> Tensor:
    room = torch.minimum(rows[:, _ALLY_0], rows[:, _ALLY_1]).clamp_(CROWDED, SPREAD_OUT)
    return (room - FAIR) * rows[:, _OUR_BALL] * (SPACING_WAGE / (SPREAD_OUT - CROWDED))


class SelfPlay:
    """Holds the games between rollouts. The past version takes the away side of the last games."""

    def __init__(self, games: int, ticks: int, seed: int, model: Model, threads: int) -> None:
        self._device = device = model.scale.device
        self._courts = Courts(games, seed, threads=threads)
        observations, masks = self._courts.reset()
        # Cut the first games short by different amounts, so that the batch is not all at one stage of a game.
        length = int(self._courts.state["length"][0])
        self._courts.state["tick"] = torch.randint(length - 1, (games,)).numpy()
        self._observations = torch.empty((games, PLAYERS, FEATURES), pin_memory=device.type == "cuda")
        self._observations.copy_(torch.from_numpy(observations))
        self._masks = masks

        past = torch.zeros((games, PLAYERS), dtype=torch.bool)
        past[games - int(games * PAST_SHARE) :, TEAM_SIZE:] = True
        self._past = past.flatten().nonzero()[:, 0].to(device)
        self._seats = (~past).flatten().nonzero()[:, 0].to(device)
        self._seat_game = self._seats // PLAYERS
        self._seat_sign = torch.where(self._seats % PLAYERS < TEAM_SIZE, 1.0, -1.0)

        def buffer(*shape: int, dtype: torch.dtype = torch.float32, extra: int = 0) -> Tensor:
            return torch.empty((ticks + extra, len(self._seats), *shape), dtype=dtype, device=device)

        self._rollout = Rollout(
            inputs=buffer(len(model.columns)),
            masks=buffer(ACTIONS, dtype=torch.bool),
            actions=buffer(dtype=torch.int64),
            log_chances=buffer(),
            values=buffer(extra=1),
            rewards=buffer(),
            done=buffer(dtype=torch.bool),
        )

    def _look(self) -> tuple[Tensor, Tensor]:
        rows = self._observations.to(self._device, non_blocking=True).view(-1, FEATURES)
        return rows, torch.from_numpy(self._masks).to(self._device).view(-1, ACTIONS)

    @torch.no_grad()
    def play(self, learner: Model, past: Model) -> Rollout:
        """The next stretch of play. Its tensors are overwritten by the one after."""
        rollout, courts = self._rollout, self._courts
        actions = torch.empty(courts.games * PLAYERS, dtype=torch.int64, device=self._device)
        gains = torch.empty((len(rollout.rewards), courts.games))
        ended = torch.empty_like(gains, dtype=torch.bool)
        for tick in range(len(rollout.rewards)):
            rows, masks = self._look()
            inputs = learner.encode(rows)
            rollout.rewards[tick] = spacing_wage(rows)[self._seats]
            torch.index_select(inputs, 0, self._seats, out=rollout.inputs[tick])
            torch.index_select(masks, 0, self._seats, out=rollout.masks[tick])
            logits, rollout.values[tick] = learner(rollout.inputs[tick])
            rollout.actions[tick], rollout.log_chances[tick] = draw(logits, rollout.masks[tick])
            actions[self._seats] = rollout.actions[tick]
            actions[self._past] = draw(past(inputs[self._past])[0], masks[self._past])[0]
            chosen = actions.view(-1, PLAYERS).cpu().numpy()
            _, self._masks, _, done = courts.step(chosen, out=self._observations.numpy())
            # Paying for a shot's chance instead of its outcome has the same mean and far less noise.
            gains[tick] = torch.from_numpy(courts.state["expected_gain"].copy())
            ended[tick] = torch.from_numpy(done)
        rollout.values[-1] = learner(learner.encode(self._look()[0])[self._seats])[1]
        rollout.rewards.add_(gains.to(self._device)[:, self._seat_game] * self._seat_sign)
        rollout.done[:] = ended.to(self._device)[:, self._seat_game]
        return rollout
