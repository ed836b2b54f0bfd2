"""Language model: spoken requests to a home assistant, and the function call that each one means."""

import json
import tomllib
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from leitai.examples.assembly import Case, assemble_script_problem

TESTS, CASES = 150, 660


def _request(random: Random, grammar: dict[str, Any]) -> Case:
    function, skill = random.choice(list(grammar["functions"].items()))
    words, arguments = {}, {}
    for argument in skill["arguments"]:
        words[argument], arguments[argument] = random.choice(list(grammar["values"][argument].items()))
    sentence = random.choice(grammar["frames"]).format(random.choice(skill["sentences"]).format(**words))
    call = json.dumps({"function": function, "args": arguments})
    return np.array(sentence[0].upper() + sentence[1:]), np.array(call)


def build(folder: Path, seed: int) -> None:
    grammar = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    random = Random(seed)
    assemble_script_problem(
        "smart_home", folder, seed, [_request(random, grammar) for _ in range(CASES)], TESTS
    )
