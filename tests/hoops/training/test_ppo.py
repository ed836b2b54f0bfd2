import csv
from xml.etree import ElementTree

import numpy as np
import pytest
import torch

from leitai.errors import LeitaiError
from leitai.hoops import Courts
from leitai.hoops.kit.network import Network
from leitai.hoops.training.inputs import game_inputs
from leitai.hoops.training.model import Model
from leitai.hoops.training.ppo import train_ppo
from leitai.hoops.training.rollout import Rollout, SelfPlay, draw
from leitai.hoops.training.update import DISCOUNT, TRACE_DECAY, advantages, update


def test_the_exported_network_gives_the_models_logits(tmp_path):
    model = Model(game_inputs(), (32, 16))
    torch.nn.init.normal_(model.layers[-1].weight)
    rows = Courts(4, 0).reset()[0].reshape(-1, 273)
    model.export().save(tmp_path / "weights.npz")
    exported = Network.load(tmp_path / "weights.npz").logits(rows, np.zeros(24, int))
    np.testing.assert_allclose(exported, model(model.encode(torch.from_numpy(rows)))[0].detach(), atol=0.02)


def test_actions_are_drawn_by_their_chances_and_never_against_the_mask():
    torch.manual_seed(0)
    logits, masks = torch.zeros(20_000, 52), torch.zeros(20_000, 52, dtype=torch.bool)
    logits[:, 7], logits[:, 51], masks[:, [3, 7]] = np.log(3), 9.0, True
    actions, log_chances = draw(logits, masks)
    assert set(actions.tolist()) == {3, 7}
    assert (actions == 7).float().mean() == pytest.approx(0.75, abs=0.01)
    assert log_chances.exp().numpy() == pytest.approx(np.where(actions == 7, 0.75, 0.25))


def test_advantages_follow_gae_and_stop_at_the_end_of_a_game():
    rewards, values, done = [1.0, 2.0, 3.0], [0.5, 0.6, 0.7, 0.8], [False, True, False]
    rollout = Rollout(
        None, None, None, None, *(torch.tensor(each)[:, None] for each in (values, rewards, done))
    )
    second, third = 2.0 - 0.6, 3.0 + DISCOUNT * 0.8 - 0.7
    first = 1.0 + DISCOUNT * 0.6 - 0.5 + DISCOUNT * TRACE_DECAY * second
    assert advantages(rollout)[:, 0].tolist() == pytest.approx([first, second, third])


def test_updates_make_a_rewarded_action_likelier():
    torch.manual_seed(0)
    model = Model(game_inputs(), (32,))
    optimiser, games = torch.optim.Adam(model.parameters(), 3e-3), SelfPlay(32, 16, 0, model, threads=1)
    shares = []
    for _ in range(12):
        rollout = games.play(model, model)
        rollout.rewards[:] = rollout.actions == 3
        shares.append(float(rollout.rewards.mean()))
        update(model, optimiser, rollout, batches=4, entropy_weight=0.0)
    assert shares[0] < 0.12
    assert shares[-1] > 0.4


def test_an_interrupted_run_resumes_to_its_own_budget(tmp_path):
    def interrupt(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train_ppo(tmp_path, 60_000, device="cpu", trial_games=0, show=interrupt)
    with pytest.raises(LeitaiError, match="--resume"):
        train_ppo(tmp_path, 60_000)
    progress = []
    run = train_ppo(tmp_path, resume=True, device="cpu", trial_games=2, show=progress.append)
    per_update = 32 * (128 * 6 - 32 * 3)
    assert [(each.done, each.total) for each in progress] == [
        (2 * per_update, 60_000),
        (3 * per_update, 60_000),
    ]
    assert "Wins against scripted" in ElementTree.parse(run.curves).getroot().itertext()
    assert next(csv.DictReader((tmp_path / "curves.csv").read_text().splitlines()))["samples"] == str(
        3 * per_update
    )
    assert (run.entry / "submission.py").exists()
    with pytest.raises(LeitaiError, match="Raise --samples"):
        train_ppo(tmp_path, resume=True)


def test_mistakes_are_named(tmp_path):
    with pytest.raises(LeitaiError, match="no run to resume"):
        train_ppo(tmp_path, resume=True)
    with pytest.raises(LeitaiError, match="--device cpu"):
        train_ppo(tmp_path, 1, device="abacus")
    (tmp_path / "checkpoint.pt").write_text("not a checkpoint")
    with pytest.raises(LeitaiError, match="damaged"):
        train_ppo(tmp_path, resume=True)
