"""An extra that is not installed is named, and before anything depends on it."""

import sys

import pytest

from leitai.errors import missing_extra
from leitai.site import environment
from leitai.site.problems.examples import add_examples
from leitai.site.problems.models import Problem
from leitai.site.submissions import judging


@pytest.fixture(autouse=True)
def bare_installation(monkeypatch):
    for module in ("numba", "storages"):
        monkeypatch.setitem(sys.modules, module, None)


def test_a_site_on_s3_does_not_start_without_the_cluster_extra(monkeypatch, tmp_path):
    monkeypatch.setenv("LEITAI_STORAGE_URL", "s3://key:secret@bucket")
    with pytest.raises(ModuleNotFoundError) as raised:
        environment.storage(tmp_path)
    assert "cluster extra" in missing_extra(raised.value)


def test_basketball_is_not_published_where_it_cannot_be_played(db):
    assert add_examples(["basketball"], once=False) == ["basketball"]
    assert not Problem.objects.exists()


def test_a_worker_tells_the_organiser_which_extra_it_lacks(entrant, problem, upload, monkeypatch):
    monkeypatch.setattr(judging, "judge", lambda *_, **__: __import__("numba"))
    judgement = upload(entrant, problem).judgement
    assert (judgement.verdict, "hoops extra" in judgement.detail) == ("IE", True)
