"""One clause of an invented instruction, with what each of its values should set."""

from leitai.webnav.controls import Control
from scripts.planner.clauses.choices import choice, flag
from scripts.planner.clauses.quantities import amount, period
from scripts.planner.clauses.speaker import Clause, Speaker
from scripts.planner.clauses.texts import text
from scripts.planner.material import FieldSpec


def say(speaker: Speaker, spec: FieldSpec, controls: list[Control], named: bool) -> Clause:
    if spec.kind in ("text", "search"):
        return text(speaker, spec, controls[0], named)
    if spec.kind in ("number", "span"):
        return amount(speaker, spec, controls, named)
    if spec.kind == "flag":
        return flag(speaker, spec, controls)
    if spec.kind in ("one", "many", "tree", "tabs"):
        return choice(speaker, spec, controls, named)
    return period(speaker, spec, controls, named)
