from tests.site.contests.fixtures import clock, make_cup, parity, write_contest  # noqa: F401
from tests.site.ladders.fixtures import arena, make_arena, tally  # noqa: F401
