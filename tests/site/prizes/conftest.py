from tests.site.contests.fixtures import clock, cup, make_cup, parity, write_contest  # noqa: F401
