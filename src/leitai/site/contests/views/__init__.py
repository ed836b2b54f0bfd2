"""Contests' pages. The modules named desk_ are the organiser's."""
