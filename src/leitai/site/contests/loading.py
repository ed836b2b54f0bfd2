"""Adding a contest from its file, with the problem folders beside it, whole or not at all."""

import filecmp
from contextlib import ExitStack
from datetime import date, datetime
from pathlib import Path

from django.utils.translation import gettext_noop

from leitai.judge import load_problem
from leitai.judge.archive import WORKSHOP_FOLDERS
from leitai.judge.problem import SEED_FILE, SETTINGS_FILE, files_under
from leitai.site.accounts.audit import record
from leitai.site.contests import editing
from leitai.site.contests.contest_file import ContestFile, PhaseTable, read_contest_file, sections
from leitai.site.contests.files import Kept
from leitai.site.contests.models import Contest, Phase, Track
from leitai.site.locks import locked
from leitai.site.problems.cache import folder_of
from leitai.site.problems.loading import SLUG, add_problem, remove_problem
from leitai.site.problems.models import Problem
from leitai.site.problems.versions import rules_of
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard, store

CONTEST_FILE = "contest.toml"
# These folders of a problem cannot change a score.
UNJUDGED_FOLDERS = ("public", "solutions", *WORKSHOP_FOLDERS)


def add_contest(
    path: Path, *, slug: str = "", publish: bool = True, update: bool = False, first_day: date | None = None
) -> Contest:
    """`path` is the file, or a folder with a contest.toml. `update` changes the contest of that slug."""
    path = path.absolute() / CONTEST_FILE if path.is_dir() else path.absolute()
    file = read_contest_file(path, first_day=first_day)
    slug = slug or (path.parent.resolve().name if path.name.lower() == CONTEST_FILE else path.stem)
    contest = _contest_named(slug, publish, update)
    with ExitStack() as undo:
        names = dict.fromkeys(track.problem for phase in file.phase for track in phase.problems)
        problems = {name: _problem(contest, name, path.parent, undo) for name in names}
        downloads = [[_download(path.parent / name, undo) for name in one.downloads] for one in file.phase]
        with locked(contest.scope):
            _save(contest, file, problems, downloads)
            for key, section in sections.items():
                section.apply(contest, getattr(file, key), path.parent)
            record(None, gettext_noop("Loaded the contest from %(file)s"), contest.scope, file=path.name)
        undo.pop_all()
    return contest


def _contest_named(slug: str, publish: bool, update: bool) -> Contest:
    if not SLUG.fullmatch(slug):
        raise RefusalError(f"“{slug}” cannot name a contest. Rename the file, or give --slug.")
    existing = Contest.objects.filter(slug=slug).first()
    if existing and not update:
        raise RefusalError(
            f"There is already a contest named {slug}. Change it with --update, or give another --slug."
        )
    return existing or Contest(slug=slug, published=publish)


def _problem(contest: Contest, name: str, beside: Path, undo: ExitStack) -> Problem:
    folder = beside / name
    slug = folder.resolve().name
    if contest.pk and (own := Track.objects.filter(phase__contest=contest, name=slug).first()):
        return own.problem  # its data changes only through a correction, which rejudges
    if not (folder / SETTINGS_FILE).is_file():
        if problem := Problem.objects.filter(slug=name).first():
            return problem
        raise RefusalError(
            f"There is no problem named {name}, and no {name}/{SETTINGS_FILE} beside the file. "
            "Add it with `leitai admin add-problem`, or correct the name."
        )
    # Every Codabench import has a task-0, so a name that is taken does not make it the same problem.
    for candidate in (slug, f"{contest.slug}-{slug}"):
        namesake = Problem.objects.filter(slug=candidate).first()
        if namesake is None or _judges_alike(namesake, folder):
            break
    if namesake and _judges_alike(namesake, folder):
        return namesake
    problem = add_problem(folder, slug=candidate, publish=False)
    undo.callback(remove_problem, problem, None)
    return problem


def _judges_alike(problem: Problem, folder: Path) -> bool:
    if problem.version is None or rules_of(load_problem(folder).settings) != problem.rules:
        return False
    stored = folder_of(problem.version)
    names = _judged_files(folder)
    return names == _judged_files(stored) and all(
        filecmp.cmp(folder / one, stored / one, False) for one in names
    )


def _judged_files(folder: Path) -> list[str]:
    inner = (name for name in files_under(folder) if "/" in name and name != SEED_FILE)
    return [
        name
        for name in inner
        if not set(name.split("/")[:-1]) & set(WORKSHOP_FOLDERS)
        and name.split("/")[0] not in UNJUDGED_FOLDERS
    ]


def _download(path: Path, undo: ExitStack) -> Kept:
    if not path.is_file():
        raise RefusalError(
            f"The download {path} is not a file. Correct its name, or zip it if it is a folder."
        )
    stored = store("downloads", path)
    undo.callback(discard, stored)
    return Kept(stored, path.name, path.stat().st_size)


def _save(
    contest: Contest, file: ContestFile, problems: dict[str, Problem], downloads: list[list[Kept]]
) -> None:
    for key, value in file.model_dump(include=ContestFile.model_fields.keys() - {"phase"}).items():
        setattr(contest, key, value)
    editing.save_contest(contest)
    names = [table.name for table in file.phase]
    if twice := {name for name in names if names.count(name) > 1}:
        raise RefusalError(f"Two phases are named {min(twice)}. Give each its own name.")
    for dropped in contest.phases.exclude(name__in=names):
        editing.remove_phase(dropped)
    for table, files in sorted(zip(file.phase, downloads, strict=True), key=lambda pair: pair[0].start):
        next_start = min((other.start for other in file.phase if other.start > table.start), default=None)
        phase = _phase(contest, table, table.end or next_start or file.end)
        tracks = [
            Track(
                problem=problems[one.problem],
                name=_track_name(one.problem, problems),
                **one.model_dump(exclude={"problem"}),
            )
            for one in table.problems
        ]
        editing.save_phase(phase, tracks)
        for kept in files:
            editing.add_download(phase, kept)


def _track_name(written: str, problems: dict[str, Problem]) -> str:
    name = Path(written).name
    return name if SLUG.fullmatch(name) else problems[written].slug


def _phase(contest: Contest, table: PhaseTable, end: datetime | None) -> Phase:
    phase = contest.phases.filter(name=table.name).first() or Phase(contest=contest)
    for key, value in table.model_dump(exclude={"problems", "downloads", "requires"}).items():
        setattr(phase, key, value)
    phase.end = end
    phase.requires = contest.phases.filter(name=table.requires).first() if table.requires else None
    if table.requires and phase.requires is None:
        raise RefusalError(
            f"Phase {table.name} requires {table.requires}, but no earlier phase has that name."
        )
    return phase
