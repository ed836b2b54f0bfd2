"""The built-in agents, as policies in this process or as entries in the competition's format."""

import shutil
from pathlib import Path

from leitai.errors import LeitaiError
from leitai.hoops.kit.agent import Agent, Policy, RandomPolicy
from leitai.hoops.kit.network import Network, NetworkPolicy
from leitai.hoops.kit.scripted import ScriptedPolicy

BUILT_IN = ("random", "scripted", "bc", "ppo")
WEIGHTS_FILE = "weights.npz"

_UNTRAINED = {"random": RandomPolicy, "scripted": ScriptedPolicy}
_PACKAGE = Path(__file__).parent


def load_policy(name: str, seed: int = 0) -> Policy:
    if name in _UNTRAINED:
        policy: Policy = _UNTRAINED[name](seed)
        return policy
    return NetworkPolicy(_shipped_network(name), seed)


def load_agent(name: str, seed: int = 0) -> Agent:
    return Agent(load_policy(name, seed))


def write_entry(name: str, folder: Path) -> Path:
    """Fill a folder with a built-in agent's entry, which needs only NumPy."""
    if name in _UNTRAINED:
        return _write_code(name, folder)
    return write_network_entry(_shipped_network(name), folder)


def write_network_entry(network: Network, folder: Path) -> Path:
    _write_code("network", folder)
    network.save(folder / WEIGHTS_FILE)
    return folder


def _shipped_network(name: str) -> Network:
    if name not in BUILT_IN:
        raise LeitaiError(f"There is no built-in agent called {name!r}. Choose from {', '.join(BUILT_IN)}.")
    return Network.load(_PACKAGE / "entries" / f"{name}.npz")


def _write_code(template: str, folder: Path) -> Path:
    bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(_PACKAGE / "kit", folder / "hoops_kit", ignore=bytecode, dirs_exist_ok=True)
    shutil.copyfile(_PACKAGE / "entries" / f"{template}.py.txt", folder / "submission.py")
    (folder / "requirements.txt").write_text("numpy\n", encoding="utf-8")
    return folder
