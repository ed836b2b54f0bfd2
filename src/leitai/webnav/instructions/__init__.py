"""Generates Chinese instructions for the simulated sites, each with its label."""

from leitai.webnav.instructions.generator import Example, generate
from leitai.webnav.instructions.voice import Phrasing

__all__ = ["Example", "Phrasing", "generate"]
