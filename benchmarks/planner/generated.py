"""Success on simulated sites that exist only for measuring."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from leitai.webnav.boards import site_labels
from leitai.webnav.controls import Plan, Purpose
from leitai.webnav.formats import COMPETITION_DAY
from leitai.webnav.instructions import Phrasing, generate
from leitai.webnav.instructions.plans import controls_for, plan_for
from leitai.webnav.planner import LearnedPlanner
from leitai.webnav.planner.habits.demonstrations import by_site
from leitai.webnav.planner.habits.learning import learn
from leitai.webnav.sites import Site, load_sites

DEMONSTRATIONS = 120
TEST_SEED = 2023


def kept_out(name: str) -> Mapping[str, Site]:
    return load_sites(Path(__file__).with_name(name))


def with_habits(site: Site, base: LearnedPlanner) -> LearnedPlanner:
    labels = site_labels(site, generate(site, DEMONSTRATIONS, 0, Phrasing.TRAINING))
    return LearnedPlanner(base.network, base.knowledge, learn(by_site([labels], COMPETITION_DAY), base))


def on_the_page(site: Site, planner: LearnedPlanner, count: int) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for example in generate(site, count, TEST_SEED, Phrasing.HELD_OUT):
        plan = planner.plan(example.instruction, controls_for(site, example), COMPETITION_DAY)
        right, warned = (
            _changes(plan, site) == _changes(plan_for(site, example), site),
            bool(plan.leftover or plan.doubts),
        )
        outcomes.update(all=1, right=right, sent=right and not warned, silent=not (right or warned))
    return outcomes


def _changes(plan: Plan, site: Site) -> set[tuple[object, ...]]:
    """The controls are those of the example's tab, but the page opens on its first."""
    return {
        (step.control.id, step.text, frozenset(step.options))
        for step in plan.steps
        if step.checked
        != (
            step.control.id == site.first_tab if step.control.purpose is Purpose.TAB else step.control.checked
        )
    }
