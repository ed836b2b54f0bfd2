"""Starts Django on a data folder of the tests' own, and gives the fixtures that the site's tests share."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from leitai.site.startup import configure
from tests.site.live import browser, page, site  # noqa: F401
from tests.site.samples import predictions, write_problem

DATA = Path(tempfile.mkdtemp(prefix="leitai-tests-"))
atexit.register(shutil.rmtree, DATA, ignore_errors=True)
ELSEWHERE = {name: value for name, value in os.environ.items() if not name.startswith("LEITAI_")}
POSTGRESQL = os.environ.get("TEST_DATABASE_URL", "")
OWN = {"LEITAI_DATA": str(DATA), "LEITAI_DATABASE_URL": POSTGRESQL}
with mock.patch.dict(os.environ, ELSEWHERE | OWN, clear=True):
    configure()
if not POSTGRESQL:
    # A file and not memory, so that threads lock each other out as they do in earnest.
    settings.DATABASES["default"].setdefault("TEST", {})["NAME"] = DATA / "test.sqlite3"
    settings.DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"


@pytest.fixture(autouse=True)
def fresh_process():
    """Forgets what a request leaves behind in the process."""
    from leitai.site.pages.models import forget_options

    forget_options()
    yield
    translation.deactivate()
    timezone.deactivate()


@pytest.fixture
def make_user(db):
    from leitai.site.accounts.models import User

    return lambda name, role="entrant": User.objects.create(username=name, role=role)


@pytest.fixture
def entrant(make_user):
    return make_user("erin")


@pytest.fixture
def author(make_user):
    return make_user("arlo", "author")


@pytest.fixture
def organiser(make_user):
    return make_user("olga", "organiser")


@pytest.fixture
def as_user(db):
    """A client that is signed in to the pages, and holds an API token. None gives a stranger."""
    from leitai.site.accounts.tokens import issue_token

    def client_of(user, **headers):
        if user is None:
            return Client(headers=headers)
        client = Client(headers={"Authorization": f"Bearer {issue_token(user, 'tests')}", **headers})
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def make_problem(author, tmp_path):
    """Adds a `predictions` problem of 20 rows, scored by accuracy. Keywords go into its problem.toml."""
    from leitai.site.problems.loading import add_problem

    def make(slug="parity", publish=True, **table):
        return add_problem(write_problem(tmp_path / slug, **table), author=author, publish=publish)

    return make


@pytest.fixture
def problem(make_problem):
    return make_problem()


@pytest.fixture
def run_jobs(db):
    """Does here, and in the line's order, what workers would."""
    from leitai.site.jobs.line import waiting

    def run(most=1000):
        for _ in range(most):
            if (job := waiting().first()) is None:
                break
            import_string(job.function)(*job.arguments)
            job.delete()

    return run


@pytest.fixture
def upload(run_jobs):
    """Uploads predictions that score `score` on the whole set, and by default has them judged."""
    from leitai.site.submissions.intake import accept_upload

    def send(user, problem, score=100, judged=True, **options):
        file = SimpleUploadedFile("predictions.csv", predictions(score))
        submission = accept_upload(user, problem, file, **options)
        if judged:
            run_jobs()
            submission.refresh_from_db()
        return submission

    return send


@pytest.fixture
def set_options(db):
    from leitai.site.pages.models import Options, forget_options

    def change(**values):
        Options.objects.update_or_create(pk=1, defaults=values)
        forget_options()

    return change
