"""For the access test: submissions of the entrant's and of a rival's, a rejudge and a fault."""

from leitai.site.submissions.models import Fault, Rejudge


def extend(world, request):
    upload = request.getfixturevalue("upload")
    world.own = upload(world.entrant, world.problem)
    world.rivals = upload(world.rival, world.problem)
    world.elsewhere = upload(world.rival, world.foreign)
    world.queued = upload(world.entrant, world.foreign, judged=False)
    world.rejudge = Rejudge.objects.create(version=world.problem.version, automatic=False)
    world.foreign_rejudge = Rejudge.objects.create(version=world.foreign.version, automatic=False)
    world.fault = Fault.objects.create(user=world.rival, problem=world.problem, latest=world.rivals)
    world.foreign_fault = Fault.objects.create(
        user=world.rival, problem=world.foreign, latest=world.elsewhere
    )
