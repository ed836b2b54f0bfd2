"""Jobs that have not finished, and the workers that are alive to run them."""

import uuid
from datetime import timedelta

from django.db import models
from django.db.models.functions import Now

SILENCE_BEFORE_DEATH = timedelta(seconds=15)


class Job(models.Model):
    """Written in the same transaction as whatever needs it, so neither can exist without the other."""

    identity = models.UUIDField(default=uuid.uuid4)  # unlike the id, never reused after a restore
    function = models.CharField(max_length=200)
    arguments = models.JSONField(default=list)
    subject = models.CharField(max_length=100, blank=True, db_index=True)
    owner = models.CharField(max_length=100, blank=True)
    turn = models.PositiveIntegerField()
    gpu = models.BooleanField(default=False)  # whether only a worker that has one can run it
    lengthy = models.BooleanField(db_default=False)
    parked = models.BooleanField(db_default=False)  # a lengthy job for which there is no room yet
    worker = models.CharField(max_length=100, blank=True)  # empty while the job waits
    failures = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(db_default=Now())

    class Meta:
        indexes = [
            models.Index(fields=["worker", "turn", "id"]),
            models.Index(fields=["gpu", "worker", "turn", "id"]),
            models.Index(fields=["owner", "turn"]),
            models.Index(fields=["turn", "id"], condition=models.Q(parked=True), name="parked_jobs"),
        ]

    def __str__(self) -> str:
        return f"{self.function}{tuple(self.arguments)}"

    @property
    def workflow_id(self) -> str:
        return f"{self.identity}-{self.failures}"


class WorkerQuery(models.QuerySet["Worker"]):
    # Both sides of the comparison come from the database's clock, since machines' clocks differ.
    def alive(self) -> "WorkerQuery":
        return self.filter(seen_at__gte=Now() - SILENCE_BEFORE_DEATH)

    def dead(self) -> "WorkerQuery":
        return self.filter(seen_at__lt=Now() - SILENCE_BEFORE_DEATH)


class Worker(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    host = models.CharField(max_length=255)
    pid = models.PositiveIntegerField()
    gpu = models.BooleanField(default=False)
    started_at = models.DateTimeField(db_default=Now())
    seen_at = models.DateTimeField(db_default=Now())

    objects = WorkerQuery.as_manager()

    def __str__(self) -> str:
        return self.name
