"""Finding uploads that several teams have in common."""

import hashlib
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.core.files import File
from django.db.models import Count, Min

from leitai.judge.problem import is_clutter
from leitai.site.contests.models import Contest, Entry

GROUPS_SHOWN = 200
TEAMS_SHOWN = 20
# Reading a larger bare file would keep other uploads waiting.
MOST_BYTES_READ = 16 * 2**20


def fingerprint(upload: "File[Any]", sha256: str) -> str:
    """The same for the same files, whether bare, zipped, zipped again or renamed.

    Give it an upload that has passed the archive check, which bounds a ZIP's list of files.
    """
    try:
        with zipfile.ZipFile(upload) as archive:
            files = [
                (entry.CRC, entry.file_size)
                for entry in archive.infolist()
                if entry.file_size and not any(map(is_clutter, entry.filename.split("/")))
            ]
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        if upload.size > MOST_BYTES_READ:
            return sha256
        files = [(zlib.crc32(b"".join(upload.chunks())), upload.size)]
    return hashlib.sha256(repr(sorted(files)).encode()).hexdigest()


@dataclass(frozen=True)
class Twins:
    teams: int
    entries: list[Entry]  # the first of each of the earliest teams


def identical_uploads(contest: Contest) -> list[Twins]:
    """Those shared by the fewest teams come first: what many teams sent is usually the starter kit."""
    entries = Entry.objects.filter(track__phase__contest=contest)
    shared = entries.values("fingerprint").annotate(teams=Count("team", distinct=True)).filter(teams__gt=1)
    wanted = shared.order_by("teams", "fingerprint").values_list("fingerprint", flat=True)[:GROUPS_SHOWN]
    firsts = (
        entries.filter(fingerprint__in=list(wanted))
        .values_list("fingerprint", "team")
        .annotate(first=Min("pk"))
    )
    groups = defaultdict(list)
    for content, _, pk in firsts.order_by("first"):
        groups[content].append(pk)
    shown = [pk for group in groups.values() for pk in group[:TEAMS_SHOWN]]
    found = Entry.objects.select_related("team", "submission", "track__phase").in_bulk(shown)
    return [
        Twins(len(group), [found[pk] for pk in group[:TEAMS_SHOWN]])
        for group in sorted(groups.values(), key=len)
    ]
