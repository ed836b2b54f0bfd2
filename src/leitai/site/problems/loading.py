"""Adding a problem from a folder, replacing its data, publishing it and removing it."""

import re
import shutil
from pathlib import Path
from typing import Any

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from leitai.judge import Settings, load_problem
from leitai.judge.archive import WORKSHOP_FOLDERS, unpack
from leitai.judge.authoring.maltium import DATA_LIMITS, unpack_test_data
from leitai.judge.problem import PINS_FILE, SETTINGS_FILE, read_text
from leitai.site.accounts.audit import record
from leitai.site.accounts.models import User
from leitai.site.folder import data_folder
from leitai.site.locks import locked
from leitai.site.problems import cache
from leitai.site.problems.attachments import attach, attachments_in, detach
from leitai.site.problems.models import SLUG_LENGTH, TITLE_LENGTH, Problem, Version
from leitai.site.problems.signals import problem_changed, problem_removing
from leitai.site.problems.versions import draft_version, save_version, stage_copy
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard, scratch
from leitai.text import CHINESE

OPEN_PARTS = {"samples", "public", "scorer"}
PARTS = {"test", *OPEN_PARTS}
SLUG = re.compile(rf"\w[\w.-]{{0,{SLUG_LENGTH - 1}}}")


def check_slug(slug: str) -> None:
    if not SLUG.fullmatch(slug):
        raise RefusalError(
            _("“%(slug)s” cannot name a problem. Use up to 80 letters, digits, dots and hyphens.")
            % {"slug": slug}
        )
    if Problem.objects.filter(slug=slug).exists():
        raise RefusalError(_("There is already a problem named %(slug)s.") % {"slug": slug})


def add_problem(
    folder: Path, *, slug: str | None = None, author: User | None = None, publish: bool = True
) -> Problem:
    """Copy a problem folder into the site, whole or not at all. By default its name is the slug."""
    load_problem(folder)
    problem = Problem(slug=slug or folder.resolve().name, author=author, published=publish)
    check_slug(problem.slug)
    update_problem(problem, folder, author)
    return problem


def update_problem(problem: Problem, folder: Path, user: User | None, *, use: bool = True) -> Version:
    """Take a problem's settings, text, files and data from a folder, which is left as it is."""
    load_problem(folder)
    with scratch() as staging:
        try:
            shutil.copytree(folder.resolve(), staging / "problem", ignore=_foreign)
        except shutil.Error as error:
            path, _copy, cause = error.args[0][0]
            raise RefusalError(f"{path} cannot be copied: {cause}. Mend it or remove it.") from None
        return _take(problem, staging / "problem", user, use=use)


def _foreign(parent: str, names: list[str]) -> list[str]:
    """What is no part of a problem. The site's own data is there when the site was started in its folder."""
    own = data_folder()
    return [*WORKSHOP_FOLDERS, *([own.name] if Path(parent) == own.parent else [])]


def revise(
    problem: Problem, rules: dict[str, Any], archive: Path | None, user: User | None, *, use: bool = True
) -> Version:
    """A new version from changed rules, a ZIP of data, or both.

    The ZIP holds any of test/, samples/, public/ and scorer/. Whatever it lacks is kept. A ZIP with
    a problem.toml is a whole problem, whose own settings win. With `use` off the version only stands by.
    """
    with scratch() as staging:
        staged = staging / "problem"
        uploaded = _unpacked(archive, staging / "upload") if archive else None
        if uploaded and (uploaded / SETTINGS_FILE).exists():
            return _take(problem, uploaded, user, use=use)
        if problem.version:
            stage_copy(problem.version, staged)
            if problem.rules.get("runtime") == rules.get("runtime") and problem.version.pins:
                (staged / PINS_FILE).write_text(problem.version.pins, encoding="utf-8")
        staged.mkdir(exist_ok=True)
        attachments = attachments_in(uploaded, []) if uploaded else []
        if uploaded:
            _replace_parts(uploaded, staged)
        cache.write_rules(staged, rules)
        try:
            version = draft_version(staged, problem.version, same_data=archive is None)
        except BaseException:
            discard(*(attachment.stored for attachment in attachments))
            raise
    with locked("results"):
        for attachment in attachments:
            attach(problem, attachment)
        return save_version(problem, version, user, use=use)


def _replace_parts(uploaded: Path, staged: Path) -> None:
    """What test/ holds goes one by one, so that corrected answers keep their inputs and programs."""
    folders = [path for path in uploaded.iterdir() if path.is_dir() and path.name != "test"]
    for part in [*folders, *uploaded.glob("test/*")]:
        target = staged / part.relative_to(uploaded)
        target.parent.mkdir(exist_ok=True)
        if target.is_dir():
            shutil.rmtree(target)
        target.unlink(missing_ok=True)
        part.rename(target)


def _unpacked(archive: Path, folder: Path) -> Path:
    """The folder of the ZIP that holds the problem's parts, however deep people wrapped it."""
    unpack(archive, folder, DATA_LIMITS)
    root = folder
    while len(inner := list(root.iterdir())) == 1 and _is_wrapping(inner[0]):
        root = inner[0]
    given = {path.name for path in inner if path.is_dir()}
    if _holds_answers(root) or set() < given <= OPEN_PARTS:
        return root
    shutil.rmtree(folder)
    unpack_test_data(archive, folder / "test")
    return folder


def _is_wrapping(path: Path) -> bool:
    return path.is_dir() and (path.name not in PARTS or _holds_answers(path))


def _holds_answers(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).exists() or (folder / "test/output").is_dir()


def _take(problem: Problem, staged: Path, user: User | None, *, use: bool) -> Version:
    settings = load_problem(staged).settings
    statements = _take_statements(staged)
    attachments = attachments_in(staged, list(statements.values()))
    try:
        version = draft_version(staged, problem.version)
    except BaseException:
        discard(*(attachment.stored for attachment in attachments))
        raise
    with locked("results"):
        _present(problem, settings)
        for language, text in statements.items():
            problem.statements.update_or_create(language=language, defaults={"text": text})
        for name in list(
            problem.attachments.filter(name__startswith="public/").values_list("name", flat=True)
        ):
            detach(problem, name)
        for attachment in attachments:
            attach(problem, attachment)
        return save_version(problem, version, user, use=use)


def _take_statements(staged: Path) -> dict[str, str]:
    """They leave the folder, so that mending a typo in one makes no new version of the data."""
    statements = {}
    for path in sorted([*staged.glob("statement.md"), *staged.glob("statement.*.md")]):
        language = path.stem.partition(".")[2].lower()
        language = {"zh": "zh", "en": ""}.get(language[:2], language)
        statements[language] = read_text(path, CHINESE) if language == "zh" else read_text(path)
        path.unlink()
    return statements


def _present(problem: Problem, settings: Settings) -> None:
    chinese = (title for language, title in settings.titles.items() if language.startswith("zh"))
    problem.title, problem.title_zh = settings.title[:TITLE_LENGTH], next(chinese, "")[:TITLE_LENGTH]
    problem.tags, problem.demonstration = list(settings.tags), settings.demonstration
    tiers = settings.tiers
    problem.excellent, problem.expected, problem.passing = tiers.excellent, tiers.expected, tiers.passing
    save_problem(problem)


def save_problem(problem: Problem, fields: list[str] | None = None) -> None:
    with locked("results"):
        problem.save(update_fields=fields)
        problem_changed.send(Problem, problem=problem)


def set_published(problem: Problem, published: bool, actor: User | None) -> None:
    if published and problem.version_id is None:
        raise RefusalError(_("Upload the test data before you publish the problem."))
    problem.published = published
    save_problem(problem, ["published"])
    action = gettext_noop("Published %(problem)s") if published else gettext_noop("Unpublished %(problem)s")
    record(actor, action, problem=problem.slug)


def remove_problem(problem: Problem, actor: User | None) -> None:
    """Delete a problem with its submissions, points, threads and files."""
    with locked("results"):
        files = [
            *problem.versions.values_list("data", flat=True),
            *problem.attachments.values_list("stored", flat=True),
        ]
        problem_removing.send(Problem, problem=problem, files=files)
        record(actor, gettext_noop("Deleted the problem %(problem)s"), problem=problem.slug)
        try:
            problem.delete()
        except ProtectedError:
            reason = _("A contest uses this problem. Take it out of the contest first.")
            raise RefusalError(f"{problem.slug}: {reason}") from None
        transaction.on_commit(lambda: discard(*set(files)))
