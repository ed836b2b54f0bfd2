"""Success on the simulated sites that the shipped scorer was not trained on."""

from collections import Counter

from leitai.webnav.boards import board_b, site_labels
from leitai.webnav.controls import Plan
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.planner import LearnedPlanner
from leitai.webnav.planner.boards import answer
from leitai.webnav.planner.habits.demonstrations import by_site
from leitai.webnav.planner.habits.learning import learn
from leitai.webnav.reward import succeeds
from leitai.webnav.sites import Site, load_sites
from scripts.planner.simulated import training_sites

DEMONSTRATIONS = 120
TEST_SEED = 2023


def kept_out() -> list[Site]:
    return [site for slug, site in load_sites().items() if slug not in training_sites()]


def with_habits(site: Site, base: LearnedPlanner) -> LearnedPlanner:
    labels = site_labels(site, generate(site, DEMONSTRATIONS, 0, Phrasing.TRAINING))
    return LearnedPlanner(base.scorer, base.encoder, learn(by_site([labels], COMPETITION_DAY), base))


def on_the_page(site: Site, planner: LearnedPlanner, count: int) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for example in generate(site, count, TEST_SEED, Phrasing.MIXED):
        plan = planner.plan(example.instruction, controls_for(site, example), COMPETITION_DAY)
        right, warned = (
            _changes(plan) == _changes(plan_for(site, example)),
            bool(plan.leftover or plan.doubts),
        )
        outcomes.update(all=1, right=right, warned=warned, silent=not (right or warned))
    return outcomes


def on_board_b(site: Site, planner: LearnedPlanner, count: int) -> list[bool]:
    examples = generate(site, count, TEST_SEED, Phrasing.MIXED)
    answers = answer(board_b(site, examples), planner, COMPETITION_DAY).labels
    return [succeeds(one, example.label) for one, example in zip(answers, examples, strict=True)]


def _changes(plan: Plan) -> set[tuple[object, ...]]:
    steps = (step for step in plan.steps if step.checked != step.control.checked)
    return {(step.control.id, step.text, frozenset(step.options)) for step in steps}
