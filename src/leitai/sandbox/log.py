"""Keeps the two ends of a program's output, however much it prints."""

import os

CHUNK_BYTES = 65_536


class CappedLog:
    def __init__(self, limit_bytes: int) -> None:
        self._half = limit_bytes // 2
        self._head = bytearray()
        self._tail = bytearray()
        self._dropped = 0

    def drain(self, descriptor: int) -> None:
        """Read a pipe to its end, so that the writer never blocks."""
        while chunk := os.read(descriptor, CHUNK_BYTES):
            room = self._half - len(self._head)
            self._head += chunk[:room]
            self._tail += chunk[room:]
            excess = max(0, len(self._tail) - self._half)
            self._dropped += excess
            del self._tail[:excess]

    def text(self) -> str:
        gap = f"\n[{self._dropped:,} bytes left out]\n".encode() if self._dropped else b""
        # PostgreSQL cannot store a NUL in text.
        return (self._head + gap + self._tail).decode(errors="replace").replace("\0", "\ufffd")
