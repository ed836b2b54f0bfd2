"""Keeping replays, only so many of them, and sending them to a viewer."""

import gzip
import json
import re

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import Http404, HttpRequest, HttpResponse

from leitai.judge.replay import Replay, encode
from leitai.site.ladders.models import Contender, Game, Ladder, Purpose
from leitai.site.storage import discard, scratch, store

COMPRESSION = 6


def compressed(content: bytes) -> bytes:
    """Without the time in its header, which would tell a blind reviewer the order of the games."""
    return gzip.compress(content, COMPRESSION, mtime=0)


def store_replay(replay: Replay) -> str:
    with scratch() as folder:
        (folder / "replay").write_bytes(compressed(encode(replay)))
        return store("replays", folder / "replay")


def stored_replay(game: Game) -> bytes:
    """Gzipped. Raises Http404 for one that is no longer kept."""
    if not game.replay:
        raise Http404
    try:
        with default_storage.open(game.replay) as stored:
            return bytes(stored.read())
    except FileNotFoundError:
        raise Http404 from None


def read_replay(game: Game) -> Replay:
    replay: Replay = json.loads(gzip.decompress(stored_replay(game)))
    return replay


def send_json(request: HttpRequest, gzipped: bytes) -> HttpResponse:
    headers = {"Vary": "Accept-Encoding"}
    if re.search(r"\bgzip\b", request.headers.get("Accept-Encoding", "")):
        return HttpResponse(gzipped, "application/json", headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(gzipped), "application/json", headers=headers)


def drop_old_replays(ladder: Ladder) -> None:
    """Each period keeps its own, so that secret games do not push out those that people can watch."""
    for purpose in (Purpose.LIVE, Purpose.FINAL):
        kept = Game.objects.filter(track=ladder.pk, purpose=purpose, replay__gt="").order_by("-pk")
        for pk, name in kept.values_list("pk", "replay")[ladder.replays :]:
            Game.objects.filter(pk=pk).update(replay="")
            _discard_later(name)


@receiver(post_delete, sender=Game)
def discard_replay(instance: Game, **_: object) -> None:
    _discard_later(instance.replay)


@receiver(post_delete, sender=Contender)
def discard_house_agent(instance: Contender, **_: object) -> None:
    _discard_later(instance.stored)


def _discard_later(name: str) -> None:
    if name:
        transaction.on_commit(lambda: discard(name))
