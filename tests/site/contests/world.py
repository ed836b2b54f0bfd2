"""For the access test: `cup` is open and has the entrant in it, `past` is over, and `plan` is a draft."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from leitai.site.contests import corrections, discussion, entries, identity, registration
from leitai.site.contests.loading import add_contest
from leitai.site.contests.release import release
from leitai.site.contests.schedule import settle
from leitai.site.problems.loading import add_problem
from leitai.site.submissions.judging import judge_upload
from tests.site.contests.fixtures import write_contest_file
from tests.site.samples import predictions, write_problem


def extend(world, request):
    folder = request.getfixturevalue("tmp_path") / "contests"
    for slug in ("task", "sealed"):
        add_problem(write_problem(folder / slug), publish=False)
    (folder / "data.txt").write_text("for entrants")
    now, day = timezone.now(), timedelta(days=1)
    current = {"name": "A", "problems": ["task"], "start": now - day, "downloads": ["data.txt"]}
    later = {"name": "B", "problems": ["sealed"], "start": now + day, "downloads": ["data.txt"]}
    options = {"team_size": 2, "verify_identity": True, "counts": "chosen"}
    world.cup = add_contest(write_contest_file(folder, current, later, **options))
    world.past = add_contest(write_contest_file(folder, current, slug="past"))
    world.plan = add_contest(write_contest_file(folder, later, slug="plan"), publish=False)
    world.phase, world.next_phase = world.cup.phases.all()
    world.download, world.next_download = world.phase.downloads.get(), world.next_phase.downloads.get()
    for contest in (world.past, world.cup):
        world.member = registration.join(contest, world.entrant)
        file = SimpleUploadedFile("predictions.csv", predictions())
        world.entry = entries.submit(contest, world.entrant, "task", file)
    _judge(world)
    world.past.phases.update(end=timezone.now())
    settle(world.past)
    release(world.past.phases.get(), None)
    identity.send_evidence(world.member, SimpleUploadedFile("card.png", b"a picture"))
    world.question = discussion.ask(world.member, "May we?")
    world.correction = corrections.correct(world.cup, world.entry.problem, None, world.organiser)


def _judge(world):
    """Only these: other apps' worlds keep submissions waiting."""
    for submission in world.entry.problem.submissions.all():
        judge_upload(submission.judgements.get().pk)
