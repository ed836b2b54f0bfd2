"""Makes every request that the access test allows, on the site in LEITAI_DATA, which it fills if need be.

python -m benchmarks.scaling.routes SCALE PATTERN prints the costs of those that match, as JSON.
"""

import json
import pickle
import re
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from django.conf import settings
from django.db import connection
from django.test import Client

from benchmarks.scaling.costs import MB, Cost
from leitai.site.startup import start

TALLY = Path(__file__).parents[2] / "tests/judge/agents/tally"  # the ladder's game
ROUNDS = 3
SLOW_SECONDS = 0.5  # a slower request is made once, and its memory is not traced


def open_world(scale: int) -> SimpleNamespace:
    from benchmarks.scaling.population import populate

    kept = settings.DATA_FOLDER / "world.pickle"
    if not kept.exists():
        with TemporaryDirectory() as folder:
            kept.write_bytes(pickle.dumps(populate(Path(folder), scale)))
    return pickle.loads(kept.read_bytes())


def requests(world: SimpleNamespace) -> Iterator[tuple[str, Callable[[], int]]]:
    """Each case that succeeds, in the lowest role that may. An organiser also gets each page."""
    from leitai.site.accounts.tokens import issue_token
    from tests.site.test_access import ROLES, TABLES, address, send

    names, clients = vars(world), {"stranger": Client(headers={"Host": "localhost"})}
    for role in ROLES[1:]:
        token = issue_token(names[role], "benchmark")
        clients[role] = Client(headers={"Host": "localhost", "Authorization": f"Bearer {token}"})
        clients[role].force_login(names[role])

    def size_of_answer(role: str, status: str, *request: object) -> int:
        response = send(clients[role], *request, names)
        assert str(response.status_code) == status, (role, request, response.status_code)
        return len(response.getvalue())

    for name, cases in (route for table in TABLES.values() for route in table.items()):
        for case, method in (
            (case, method) for case in cases for method in ("get", "post") if method in case
        ):
            statuses, url = dict(zip(ROLES, case[method].split(), strict=True)), address(name, case, names)
            fine = ("200", "201", "302") if method == "post" else ("200",)
            roles = [role for role in (*ROLES[1:], ROLES[0]) if statuses[role] in fine]
            also = [role for role in roles if role == "organiser" and method == "get"]
            for role in dict.fromkeys(roles[:1] + also):
                label = f"{method.upper()} {re.sub('[0-9a-f]{16,}', 'CODE', url)} as {role}"
                yield label, partial(size_of_answer, role, statuses[role], method, url, case)


def cost_of(request: Callable[[], int]) -> Cost:
    times: list[float] = []
    queries: list[str] = []
    with connection.execute_wrapper(lambda execute, sql, *rest: queries.append(sql) or execute(sql, *rest)):
        while len(times) < ROUNDS and min(times, default=0) < SLOW_SECONDS:
            queries.clear()
            began = time.process_time()
            size = request()
            times.append(time.process_time() - began)
    peak = None
    if min(times) < SLOW_SECONDS:
        tracemalloc.start()
        request()
        peak = tracemalloc.get_traced_memory()[1] / MB
        tracemalloc.stop()
    return Cost(min(times), peak, len(queries), size / 1024)


def main(scale: int, pattern: str) -> None:
    sys.path.append(str(TALLY))
    start()
    chosen = (pair for pair in requests(open_world(scale)) if re.search(pattern, pair[0]))
    print(json.dumps({name: asdict(cost_of(request)) for name, request in chosen}))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
