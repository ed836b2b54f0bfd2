"""Question and answer with a program that stays running in a sandbox: an agent, or an environment."""

from leitai.judge.dialogue.partner import REPEATABLE, Breakdown, Partner, install, partner_command
from leitai.judge.dialogue.seeds import agent_seed, derived_seed, seed_of

__all__ = [
    "REPEATABLE",
    "Breakdown",
    "Partner",
    "agent_seed",
    "derived_seed",
    "install",
    "partner_command",
    "seed_of",
]
