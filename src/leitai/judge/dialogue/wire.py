"""Bytes out and lines in, over a process's pipes, without ever blocking on a process that does not listen."""

import os
import selectors
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from typing import IO, cast

CHUNK_BYTES = 65_536
PIPES_CAN_BE_POLLED = sys.platform != "win32"


class LineTooLongError(Exception):
    pass


class Wire:
    def __init__(self, stdin: IO[bytes], stdout: IO[bytes], longest_line: int, cleanup: ExitStack) -> None:
        if PIPES_CAN_BE_POLLED:
            os.set_blocking(stdin.fileno(), False)
        else:
            stdin, stdout = _bridged(stdin, stdout, cleanup)
        self._stdin, self._stdout, self._longest_line = stdin, stdout, longest_line
        self._selector = cleanup.enter_context(selectors.DefaultSelector())
        self._selector.register(stdout, selectors.EVENT_READ)
        self._unsent = memoryview(b"")
        self._received = bytearray()

    def send(self, message: bytes) -> None:
        """What does not fit in the pipe goes out during `receive`. Call it again only after a reply."""
        self._unsent = memoryview(message)
        self._write()
        if self._unsent:
            self._selector.register(self._stdin, selectors.EVENT_WRITE)

    def receive(self, seconds: float) -> bytes | None:
        """The next line, or None when it has not come in time. Raises EOFError when it never will."""
        deadline = time.monotonic() + seconds
        while self._unsent or b"\n" not in self._received:
            ready = self._selector.select(max(0, deadline - time.monotonic()))
            if not ready:
                return None
            for key, _ in ready:
                if key.fileobj is self._stdout:
                    self._read()
                else:
                    self._write()
                    if not self._unsent:
                        self._selector.unregister(self._stdin)
        line, _, self._received = self._received.partition(b"\n")
        return bytes(line)

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[self._stdin.write(self._unsent) or 0 :]
        except ConnectionError:
            raise EOFError from None

    def _read(self) -> None:
        chunk = self._stdout.read(CHUNK_BYTES)
        if not chunk:
            raise EOFError
        self._received += chunk
        if len(self._received) > self._longest_line:
            raise LineTooLongError


def _bridged(stdin: IO[bytes], stdout: IO[bytes], cleanup: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    """Windows can wait on sockets but not on pipes, so there a thread joins each pipe to a socket."""

    def carry(source: IO[bytes], target: IO[bytes]) -> None:
        with suppress(OSError, ValueError), source, target:
            while chunk := source.read(CHUNK_BYTES):
                while chunk:
                    chunk = chunk[target.write(chunk) :]

    def ends() -> tuple[IO[bytes], IO[bytes]]:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.setblocking(False)
            files = [cast(IO[bytes], end.makefile("rwb", buffering=0)) for end in (ours, theirs)]
        return cleanup.enter_context(files[0]), files[1]

    (requests, to_stdin), (replies, from_stdout) = ends(), ends()
    threading.Thread(target=carry, args=(to_stdin, stdin), daemon=True).start()
    threading.Thread(target=carry, args=(stdout, from_stdout), daemon=True).start()
    return requests, replies
