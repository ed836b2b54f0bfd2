"""Ladders: a contest's agents play each other, with live ratings, a closed period and replays."""
