"""For the access test: the entrant has a prize in `past`."""

from leitai.site.prizes.awarding import give


def extend(world, request):
    world.award = give(world.past.prizes.create(name="Jury's prize"), world.past.teams.get(), world.organiser)
