"""The waiting line. Owners take turns, so one who queues many jobs delays another by one job at most."""

from collections.abc import Callable, Iterable, Sequence

from django.db.models import Max, Min, Q, QuerySet

from leitai.site.jobs.models import Job, Worker

BACKGROUND_TURN = 1_000_000_000

Argument = int | float | str | bool | None


def enqueue(
    function: Callable[..., object],
    *arguments: Argument,
    owner: str = "",
    subject: str = "",
    gpu: bool = False,
    lengthy: bool = False,
) -> None:
    """Have a worker call a module-level function, once the current transaction has committed.

    It is called again if it raises or its worker dies, so it must be safe to repeat. A job with no `owner`
    runs only when nobody's job is waiting. `subject` names the job to `place_of` and `withdraw`.
    The `lengthy` jobs together leave one worker to the others.
    """
    turn = _next_turn(owner, gpu, lengthy) if owner else BACKGROUND_TURN
    Job.objects.create(
        function=_path_of(function),
        arguments=list(arguments),
        owner=owner,
        subject=subject,
        turn=turn,
        gpu=gpu,
        lengthy=lengthy,
        parked=lengthy,
    )


def enqueue_many(
    function: Callable[..., object],
    calls: Iterable[Sequence[Argument]],
    subject: str,
    *,
    gpu: bool = False,
    lengthy: bool = False,
) -> None:
    """Background jobs in bulk."""
    Job.objects.bulk_create(
        Job(
            function=_path_of(function),
            arguments=list(arguments),
            subject=subject,
            turn=BACKGROUND_TURN,
            gpu=gpu,
            lengthy=lengthy,
            parked=lengthy,
        )
        for arguments in calls
    )


def withdraw(subject: str) -> None:
    Job.objects.filter(subject=subject).delete()


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(worker="").order_by("turn", "id")


def place_of(subject: str) -> int | None:
    """1 for the job that starts next; None for one that is not waiting."""
    columns = ("turn", "id", "worker", "gpu", "lengthy")
    job = Job.objects.filter(subject=subject).values_list(*columns, named=True).first()
    if job is None or job.worker:
        return None
    ahead = Q(turn__lt=job.turn) | Q(turn=job.turn, id__lte=job.id)
    return waiting().filter(ahead, gpu=job.gpu, lengthy=job.lengthy).count()


def any_worker_alive(*, gpu: bool = False) -> bool:
    return Worker.objects.alive().filter(gpu__gte=gpu).exists()


def _next_turn(owner: str, gpu: bool, lengthy: bool) -> int:
    alike = Q(gpu=gpu, lengthy=lengthy)
    current = waiting().filter(alike, turn__lt=BACKGROUND_TURN).aggregate(turn=Min("turn"))["turn"]
    own = Job.objects.filter(alike, owner=owner).aggregate(turn=Max("turn"))["turn"]
    return max(current or 0, own or 0) + 1


def _path_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__name__}"
