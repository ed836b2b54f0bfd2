"""A real PostgreSQL and a real S3 server, each on loopback with its data in a temporary folder."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg

from tests.site.live import eventually

NOBODY = 65534


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


class Postgres:
    def __init__(self, folder, durable):
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self.folder, self.durable, (self.port,) = folder, durable, free_ports(1)
        # PostgreSQL refuses to run as root.
        self.options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
            self.options |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        making = [self.programs / "initdb", "--no-sync", "-A", "trust", "-U", "leitai", "-E", "UTF8", "data"]
        subprocess.run(making, check=True, **self.options)
        self.start()

    def start(self):
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", f"fsync={int(self.durable)}"]
        command = [
            self.programs / "postgres",
            "-D",
            "data",
            "-p",
            str(self.port),
            *(f"--{s}" for s in settings),
        ]
        self.process = subprocess.Popen(command, **self.options)

        def answers():
            if self.process.poll() is not None:  # the last one's children had not gone yet
                self.process = subprocess.Popen(command, **self.options)
            with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
                return True

        eventually(answers)

    def stop(self, how=signal.SIGQUIT):
        self.process.send_signal(how)
        self.process.wait()

    def url(self, name):
        return f"postgresql://leitai@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_postgres(durable=False):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder), durable)
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def running_s3():
    """SeaweedFS with one bucket. Yields the value for LEITAI_STORAGE_URL."""
    import boto3
    from botocore.config import Config

    parts = ["master.port", "volume.port", "filer.port", "s3.port"]
    ports = dict(zip([*parts, *(f"{part}.grpc" for part in parts)], free_ports(2 * len(parts)), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        command = [
            shutil.which("weed"),
            "server",
            "-s3",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            f"-dir={folder}",
        ]
        command += ["-master.volumeSizeLimitMB=64", "-master.telemetry=false", "-s3.port.iceberg=0"]
        command += [f"-{name}={port}" for name, port in ports.items()]
        keys = {"AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "secret"}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=folder, env=keys, **quiet) as server:
            try:
                address = f"http://127.0.0.1:{ports['s3.port']}"
                once = Config(retries={"total_max_attempts": 1})
                client = boto3.client(
                    "s3", endpoint_url=address, config=once, **{k.lower(): v for k, v in keys.items()}
                )

                def has_bucket():
                    assert server.poll() is None, "SeaweedFS did not start"
                    with suppress(Exception):
                        return client.create_bucket(Bucket="leitai")

                eventually(has_bucket)
                yield f"s3://key:secret@leitai/site?endpoint_url={address}"
            finally:
                server.kill()
