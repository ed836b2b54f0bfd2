"""For the access test: `duels` has closed, and the entrant has had a live game and a secret one."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from leitai.judge.plugins import plugins
from leitai.site.contests import entries, registration
from leitai.site.contests.loading import add_contest
from leitai.site.contests.models import Track
from leitai.site.ladders.games import finish, new_game
from leitai.site.ladders.models import Purpose
from tests.site.contests.fixtures import write_contest_file
from tests.site.ladders.fixtures import TALLY, player, report_of, validate, write_duel


def extend(world, request):
    request.getfixturevalue("monkeypatch").syspath_prepend(TALLY)
    plugins.cache_clear()
    request.addfinalizer(plugins.cache_clear)
    folder = request.getfixturevalue("tmp_path") / "ladders"
    write_duel(folder / "duel")
    now, day = timezone.now(), timedelta(days=1)
    phases = [{"name": name, "problems": ["duel"], "start": now - day, "end": now + day} for name in "AB"]
    phases.append({"name": "C", "problems": ["duel"], "start": now + 2 * day})
    ladders = [{"phase": "A", "house": ["ones"]}, {"phase": "C"}]
    world.duels = add_contest(write_contest_file(folder, *phases, slug="duels", ladder=ladders))
    world.rung, world.likeness, world.next_rung = Track.objects.filter(phase__contest=world.duels)
    for user, phase in ((world.entrant, "A"), (world.entrant, "B"), (world.rival, "B")):
        registration.join(world.duels, user)
        validate(entries.submit(world.duels, user, "duel", SimpleUploadedFile("entry.zip", player(1)), phase))
    world.duels.phases.exclude(name="C").update(end=timezone.now())
    world.house, world.contender = world.rung.contenders.order_by("pk")
    for purpose in (Purpose.LIVE, Purpose.FINAL):
        game = new_game(world.rung, purpose, world.house.pk, world.contender.pk, seed=1)
        game.save()
        finish(game, report_of(1, 2))
        setattr(world, f"{purpose}_game", game)
