"""Leitai hosts and judges AI competitions."""
