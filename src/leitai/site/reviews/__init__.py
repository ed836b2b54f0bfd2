"""Judging by people: an agent's likeness to them, blind crowd review of replays, and juries' votes."""
