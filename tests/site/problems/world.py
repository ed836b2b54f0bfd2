"""For the access test: a draft of the author's, and a draft and a problem that are the organiser's."""

from leitai.site.problems.models import Problem


def extend(world, request):
    make_problem = request.getfixturevalue("make_problem")
    world.draft = make_problem("own-draft", publish=False)
    world.foreign, world.secret = make_problem("foreign"), make_problem("secret", publish=False)
    Problem.objects.filter(slug__in=["foreign", "secret"]).update(author=world.organiser)
