"""The PPO update: advantages by GAE, then clipped policy-gradient steps."""

import torch
from torch import Tensor

from leitai.hoops.kit.network import ILLEGAL
from leitai.hoops.training.model import Model
from leitai.hoops.training.rollout import Rollout

DISCOUNT = 0.996  # a tick; a stronger discount teaches hurried shots
TRACE_DECAY = 0.9
CLIP = 0.2
VALUE_WEIGHT = 1.0
MAX_GRADIENT = 1.0


def advantages(rollout: Rollout) -> Tensor:
    carried = DISCOUNT * ~rollout.done
    result = rollout.rewards + carried * rollout.values[1:] - rollout.values[:-1]
    for tick in reversed(range(len(result) - 1)):
        result[tick] += TRACE_DECAY * carried[tick] * result[tick + 1]
    return result


def update(
    model: Model, optimiser: torch.optim.Optimizer, rollout: Rollout, batches: int, entropy_weight: float
) -> tuple[float, float]:
    """One pass over the rollout: new samples cost less than a second pass. Gives entropy and value error."""
    gains = advantages(rollout)
    returns = (gains + rollout.values[:-1]).flatten()
    gains = ((gains - gains.mean()) / (gains.std() + 1e-8)).flatten()
    inputs, masks = rollout.inputs.flatten(0, 1), rollout.masks.flatten(0, 1)
    actions, old_log_chances = rollout.actions.flatten(), rollout.log_chances.flatten()
    totals = torch.zeros(2, device=gains.device)
    for batch in torch.randperm(len(gains), device=gains.device).chunk(batches):
        logits, values = model(inputs.index_select(0, batch))
        log_chances = torch.where(masks.index_select(0, batch), logits, ILLEGAL).log_softmax(-1)
        ratio = (log_chances.gather(-1, actions[batch, None])[:, 0] - old_log_chances[batch]).exp()
        gain = gains[batch]
        surrogate = torch.minimum(ratio * gain, ratio.clamp(1.0 - CLIP, 1.0 + CLIP) * gain).mean()
        entropy = -(log_chances.exp() * log_chances).sum(-1).mean()
        value_error = (values - returns[batch]).square().mean()
        optimiser.zero_grad()
        torch.autograd.backward(VALUE_WEIGHT * value_error - surrogate - entropy_weight * entropy)
        torch.nn.utils.clip_grad_norm_(model.parameters(), MAX_GRADIENT)
        optimiser.step()
        totals += torch.stack([entropy, value_error]).detach()
    mean_entropy, mean_value_error = (totals / batches).tolist()
    return mean_entropy, mean_value_error
