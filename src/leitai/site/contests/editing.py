"""Changing a contest's programme. The forms and contest.toml both go through these rules."""

from dataclasses import dataclass
from http import HTTPStatus
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import Count, Max, RestrictedError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.bulk import prune
from leitai.site.contests.board.counting import rankings
from leitai.site.contests.board.ledger import rebuild
from leitai.site.contests.eligibility import reassess_all
from leitai.site.contests.files import Kept
from leitai.site.contests.models import Contest, Download, Entry, Phase, Track
from leitai.site.contests.schedule import is_over, settle
from leitai.site.contests.signals import contest_removing
from leitai.site.locks import locked
from leitai.site.problems.loading import SLUG
from leitai.site.problems.models import Problem
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard

NAMES_TOLD = 30


@dataclass(frozen=True)
class Exposure:
    """Who has had a head start on a problem, outside this contest."""

    problem: Problem
    names: list[str]

    def __str__(self) -> str:
        if not self.names:
            return _("%(problem)s has been public, but nobody has submitted to it.") % {
                "problem": self.problem.slug
            }
        names = ", ".join(self.names[:NAMES_TOLD]) + (", …" if len(self.names) > NAMES_TOLD else "")
        text = _("%(problem)s is not new. These users (%(count)s) have submitted to it: %(names)s.")
        return text % {"problem": self.problem.slug, "count": len(self.names), "names": names}


def exposures_of(contest: Contest) -> list[Exposure]:
    found = []
    for problem in Problem.objects.filter(tracks__phase__contest=contest).distinct().order_by("slug"):
        outside = problem.submissions.exclude(scope=contest.scope).filter(trial=False)
        names = sorted(outside.values_list("user__username", flat=True).distinct())
        if names or problem.published:
            found.append(Exposure(problem, names))
    return found


def save_contest(contest: Contest) -> None:
    if not SLUG.fullmatch(contest.slug):
        reason = _(
            "“%(slug)s” cannot name a contest. Use up to 80 letters, digits, dots, hyphens and underscores."
        )
        raise RefusalError(reason % {"slug": contest.slug})
    if contest.timezone not in available_timezones():
        reason = _("There is no time zone named %(zone)s. Use a name such as Asia/Shanghai or UTC.")
        raise RefusalError(reason % {"zone": contest.timezone})
    with locked(contest.scope):
        before = Contest.objects.filter(slug=contest.slug).first()
        if before and before.pk != contest.pk:
            raise RefusalError(_("There is already a contest named %(slug)s.") % {"slug": contest.slug})
        sizes = contest.teams.annotate(size=Count("members")) if before else None
        if (
            sizes is not None
            and (largest := sizes.aggregate(most=Max("size"))["most"] or 0) > contest.team_size
        ):
            raise RefusalError(_("A team has %(size)s members already.") % {"size": largest})
        contest.save()
        settle(contest)
        if before and before.approve_entrants and not contest.approve_entrants:
            contest.entrants.update(admitted=True)
        if before and (before.verify_identity, before.questions) != (
            contest.verify_identity,
            contest.questions,
        ):
            reassess_all(contest)
        if before and before.counts != contest.counts:
            for phase in contest.phases.all():
                rebuild(phase)


def save_phase(phase: Phase, tracks: list[Track]) -> None:
    """`tracks` are all that it is to have. They are matched to those it has by their problem."""
    with locked(phase.contest.scope):
        before = Phase.objects.filter(pk=phase.pk).first()
        phase.released = bool(before and before.released)
        _check_phase(phase)
        _check_tracks(phase, tracks)
        phase.save()
        if phase.released and not is_over(phase):
            raise RefusalError(_("%(phase)s: hide its final scores before you reopen it.") % {"phase": phase})
        if _set_tracks(phase, tracks) or (before and before.freeze != phase.freeze):
            rebuild(phase)
        settle(phase.contest)


def _check_phase(phase: Phase) -> None:
    others = phase.contest.phases.exclude(pk=phase.pk)
    end, earlier = phase.end, phase.requires
    for fault, holds in (
        (_("another phase has this name"), others.filter(name=phase.name).exists()),
        (_("it must end after it starts"), end and end <= phase.start),
        (
            _("the freeze must lie inside it"),
            phase.freeze and not phase.start < phase.freeze <= (end or phase.freeze),
        ),
        (
            _("the release must not come before its end"),
            phase.release and (end is None or phase.release < end),
        ),
        (
            _("it can need a score only in a phase that starts earlier"),
            earlier and earlier.start >= phase.start,
        ),
        (_("say in which phase that score is needed"), phase.requires_score is not None and not earlier),
    ):
        if holds:
            raise RefusalError(_("%(phase)s: %(fault)s.") % {"phase": phase, "fault": fault})


def _check_tracks(phase: Phase, tracks: list[Track]) -> None:
    if len({track.problem_id for track in tracks}) < len(tracks):
        raise RefusalError(_("%(phase)s names a problem twice.") % {"phase": phase})
    for track in tracks:
        if track.problem.version_id is None:
            raise RefusalError(_("%(problem)s has no test data yet.") % {"problem": track.problem.slug})
        if track.ranking not in rankings:
            raise RefusalError(
                f"There is no ranking named {track.ranking}. Choose from: {', '.join(rankings)}."
            )


def _set_tracks(phase: Phase, tracks: list[Track]) -> bool:
    """Whether the board has to be built anew."""
    existing = {track.problem_id: track for track in phase.tracks.all()}
    changed = existing.keys() != {track.problem_id for track in tracks}
    for track in tracks:
        if old := existing.pop(track.problem_id, None):
            changed |= (old.weight, old.ranking) != (track.weight, track.ranking)
            track.pk, track.higher_is_better, track.percentage = old.pk, old.higher_is_better, old.percentage
        track.phase = phase
        track.save()
    for dropped in existing.values():
        if dropped.entries.exists():
            reason = _("%(problem)s has entries in this phase, so it must stay.")
            raise RefusalError(reason % {"problem": dropped.problem.slug}, HTTPStatus.CONFLICT)
        dropped.delete()
    return changed


def end_now(phase: Phase, actor: User) -> None:
    with locked(phase.contest.scope):
        phase.refresh_from_db()
        if not phase.is_open:
            raise RefusalError(_("Only a phase that is open can be ended."), HTTPStatus.CONFLICT)
        phase.end = timezone.now()
        phase.freeze = phase.freeze if phase.is_frozen else None
        save_phase(phase, list(phase.tracks.all()))
        record(actor, gettext_noop("Ended the phase %(phase)s"), phase.contest.scope, phase=phase.name)


def remove_phase(phase: Phase) -> None:
    with locked(phase.contest.scope):
        if phase.tracks.filter(entries__isnull=False).exists():
            raise RefusalError(
                _("%(phase)s has entries, so it must stay.") % {"phase": phase}, HTTPStatus.CONFLICT
            )
        for download in phase.downloads.all():
            remove_download(download)
        try:
            phase.delete()
        except RestrictedError:
            reason = _("The finals go by %(phase)s, so it must stay.") % {"phase": phase}
            raise RefusalError(reason, HTTPStatus.CONFLICT) from None
        settle(phase.contest)


def add_download(phase: Phase, file: Kept) -> None:
    """In place of any that has its name."""
    with transaction.atomic():
        for old in phase.downloads.filter(name=file.name):
            remove_download(old)
        phase.downloads.create(name=file.name, stored=file.stored, size=file.size)


def remove_download(download: Download) -> None:
    download.delete()
    transaction.on_commit(lambda: discard(download.stored))


def set_published(contest: Contest, published: bool, actor: User) -> None:
    if published and not contest.phases.exists():
        raise RefusalError(_("Add a phase before you publish the contest."))
    Contest.objects.filter(pk=contest.pk).update(published=published)
    action = gettext_noop("Published %(contest)s") if published else gettext_noop("Unpublished %(contest)s")
    record(actor, action, contest.scope, contest=contest.slug)


def remove_contest(contest: Contest, actor: User | None) -> None:
    """Its teams, boards and certificates go. Its problems stay, and so do people's submissions."""
    with locked(contest.scope), locked("results"):
        files = [
            *Download.objects.filter(phase__contest=contest).values_list("stored", flat=True),
            *contest.entrants.values_list("evidence", flat=True),
        ]
        contest_removing.send(Contest, contest=contest, files=files)
        record(actor, gettext_noop("Deleted the contest %(contest)s"), contest=contest.slug)
        prune(Entry.objects.filter(track__phase__contest=contest))
        contest.delete()
        transaction.on_commit(lambda: discard(*files))
