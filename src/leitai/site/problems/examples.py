"""Loading the example problems, and removing them."""

import logging

from leitai.errors import missing_extra
from leitai.examples import build_example, example_names
from leitai.site.problems.loading import add_problem, remove_problem
from leitai.site.problems.models import LoadedExample, Problem
from leitai.site.problems.signals import examples_loaded, examples_removing
from leitai.site.storage import scratch

logger = logging.getLogger(__name__)

FIRST = "digits"  # the one that the manual and the README send newcomers to


def add_examples(names: list[str], *, once: bool) -> list[str]:
    """Load those named, or all, and return the names that failed. With `once`, removed ones stay away."""
    skipped = set(Problem.objects.values_list("slug", flat=True))
    if once:
        skipped.update(LoadedExample.objects.values_list("name", flat=True))
    failed = []
    for name in names or sorted(example_names(), key=lambda name: name != FIRST):
        if name in skipped:
            continue
        try:
            with scratch() as folder:
                add_problem(build_example(name, folder / name))
        except Exception as error:  # one plugin's fault must not keep the others out
            logger.error("The example %s was not loaded: %s", name, missing_extra(error) or error)
            failed.append(name)
        else:
            LoadedExample.objects.get_or_create(name=name)
            logger.info("Loaded the example %s.", name)
    if not names:
        examples_loaded.send(None, once=once)
    return failed


def remove_examples() -> list[str]:
    examples_removing.send(None)
    problems = list(Problem.objects.filter(demonstration=True).order_by("slug"))
    for problem in problems:
        remove_problem(problem, None)
    return [problem.slug for problem in problems]
