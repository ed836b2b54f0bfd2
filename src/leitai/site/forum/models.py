"""Threads and their posts."""

from django.db import models
from django.utils import timezone

from leitai.site.accounts.models import User
from leitai.site.problems.models import Problem

TITLE_LENGTH = 200


class Thread(models.Model):
    title = models.CharField(max_length=TITLE_LENGTH)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    problem = models.ForeignKey(Problem, models.CASCADE, null=True, related_name="threads")
    scope = models.CharField(max_length=100, blank=True, db_index=True)  # such as "contest:spring"
    scope_title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    announcement = models.BooleanField(default=False)
    pinned = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    replies = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["-pinned", "-active_at"]),
            models.Index(fields=["id"], condition=models.Q(announcement=True), name="announcements"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/discussions/{self.pk}/"


class Post(models.Model):
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts")
    author = models.ForeignKey(User, models.CASCADE, db_index=False, related_name="posts")
    text = models.TextField()
    html = models.TextField()  # the text, rendered and sanitised once
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["author", "created_at"])]

    def __str__(self) -> str:
        return self.text[:TITLE_LENGTH]
