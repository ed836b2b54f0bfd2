"""For the access test: `past` has finals under review, with the entrant in them and the author reviewing."""

from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from leitai.site.finals import reviewing, stages
from leitai.site.finals.models import Finals
from leitai.site.finals.table import save_finals


def extend(world, request):
    finals = Finals(contest=world.past, phase=world.past.phases.get(), deadline=timezone.now() + timedelta(1))
    save_finals(finals, [world.author.username])
    stages.invite(finals, world.organiser)
    world.candidate = finals.candidates.get()
    reviewing.hand_in(world.candidate, "code", SimpleUploadedFile("code.zip", b"code"))
