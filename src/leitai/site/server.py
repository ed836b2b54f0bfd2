"""`leitai serve`: the web processes and the workers, on one machine."""

import multiprocessing
import os
import socket
import threading
import time
from contextlib import suppress

from django.db import connection, connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from leitai.errors import LeitaiError
from leitai.site.environment import public_url
from leitai.site.folder import data_folder
from leitai.site.processes import PARENT_VARIABLE, Supervisor, allow_open_files, claim_cgroup
from leitai.site.startup import start

MOST_WEB_PROCESSES = 4
MOST_DEFAULT_WORKERS = 8
# Each slow upload or download holds a thread, and an upload's time is taken only once it has one.
# PostgreSQL allows few connections, and every thread keeps one.
THREADS_PER_PROCESS = {"sqlite": 256, "postgresql": 16}
WAITING_CONNECTIONS = 8192
STOP_SECONDS = 3
PROBE_SECONDS = 0.05


def serve(host: str, port: int, workers: int | None, examples: bool) -> None:
    address, port = _free_address(host, port)
    name = f"[{host}]" if ":" in host else host
    os.environ |= {"LEITAI_HOST": name, "LEITAI_DATA": str(data_folder()), PARENT_VARIABLE: str(os.getpid())}
    claim_cgroup()
    allow_open_files()
    start()
    reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    local_url = f"http://[{reachable}]:{port}" if ":" in reachable else f"http://{reachable}:{port}"
    greeting = _greeting(public_url() or local_url)
    connections.close_all()

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
    # Forking while the supervisor's threads start children could hand the fork their pipes.
    multiprocessing.set_start_method("spawn", force=True)
    server = Granian(
        "leitai.site.wsgi:application",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=min(cores, MOST_WEB_PROCESSES),
        blocking_threads=THREADS_PER_PROCESS[connection.vendor],
        backlog=WAITING_CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
    )
    supervisor = Supervisor()
    threading.Thread(target=_announce, args=[reachable, port, greeting], daemon=True).start()
    try:
        for _ in range(min(cores, MOST_DEFAULT_WORKERS) if workers is None else workers):
            supervisor.run("worker", lasting=True)
        if examples:
            supervisor.run("admin", "add-examples", "--once", lasting=False)
        server.serve()
    finally:
        supervisor.stop()


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian shares ports between processes, so a second site on the same port must be caught here."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            address, port = probe.getsockname()[:2]
    except OSError as error:
        raise LeitaiError(
            f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0).lower()}. "
            "Choose another --host or --port."
        ) from None
    return address, port


def _greeting(url: str) -> str:
    from leitai.site.accounts.invitations import founding_invitation  # models need Django started

    lines = [f"Leitai is at {url}/", f"Its data is in {data_folder()}"]
    if invitation := founding_invitation():
        lines.append(f"Become its organiser (the link works once): {url}{invitation.get_absolute_url()}")
    return "\n".join(lines)


def _announce(address: str, port: int, greeting: str) -> None:
    while True:
        with suppress(OSError), socket.create_connection((address, port)):
            print(greeting, flush=True)
            return
        time.sleep(PROBE_SECONDS)
