"""For the access test: a general thread of the entrant's, one on each kind of problem, and a hidden one."""

from leitai.site.forum.posting import mark, start_thread


def extend(world, request):
    world.thread = start_thread(world.entrant, "General", "Hello")
    world.post = world.thread.posts.get()
    world.problem_thread = start_thread(world.rival, "Parity", "Hello", problem=world.problem)
    world.problem_post = world.problem_thread.posts.get()
    world.secret_thread = start_thread(world.organiser, "Secret", "Hello", problem=world.secret)
    world.hidden_thread = start_thread(world.rival, "Spam", "Hello")
    mark(world.hidden_thread, "hidden", True, world.organiser)
