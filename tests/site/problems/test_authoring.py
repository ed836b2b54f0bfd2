import io
import zipfile

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from leitai.site.problems.cache import folder_of
from leitai.site.problems.loading import add_problem, update_problem
from leitai.site.problems.models import Problem
from leitai.site.refusal import RefusalError
from tests.site.samples import predictions, write_problem, zipped, zipped_folder

TEXT = {"title": "Odd", "excellent": 95, "expected": 80, "passing": 60, "pool_a": 3, "pool_b": 2, "pool_c": 1}
RULES = {"protocol": "predictions", "metric": "accuracy", "seconds": 60, "memory_mb": 1024, "cores": 1}


def npy(array):
    content = io.BytesIO()
    np.save(content, array)
    return content.getvalue()


def give_data(client, files, slug="odd", **rules):
    archive = {"data_zip": SimpleUploadedFile("data.zip", files)} if files else {}
    return client.post(f"/problems/{slug}/edit/judging/", RULES | rules | archive, follow=True)


@pytest.fixture
def client(as_user, author):
    client = as_user(author)
    client.post("/new-problem/", TEXT | {"slug": "odd", "tags": "Toy，数学, toy", "statement": "Is $n$ odd?"})
    return client


def test_a_draft_cannot_be_published_or_submitted_to_without_data(client):
    assert Problem.objects.get().tags == ["toy", "数学"]
    assert client.post("/problems/odd/edit/publish/", {"published": "yes"}).status_code == 400
    file = SimpleUploadedFile("predictions.csv", predictions())
    assert client.post("/api/v1/problems/odd/submissions", {"file": file}).status_code == 409
    tabs = ("", "leaderboard/", "submissions/", "edit/", "edit/judging/", "edit/files/")
    assert {client.get(f"/problems/odd/{tab}").status_code for tab in tabs} == {200}


@pytest.mark.parametrize("prefix", ["test/", "my data/test/", "", "TEST/", "public/test/"])
def test_test_data_is_found_however_it_was_zipped(client, prefix):
    files = {f"{prefix}{side}/{n}.npy": npy(np.arange(3)) for side in ("input", "output") for n in (1, 2)}
    page = give_data(client, zipped(files | {"__MACOSX/._test": "\0"}), metric="classification")
    assert Problem.objects.get().version.files["test/output"] == 2
    assert "no samples/ folder" in page.text


@pytest.mark.parametrize(
    ("files", "rules", "cause"),
    [
        (zipped({"test/input/7.npy": npy([1]), "test/output/7.npy": b"junk"}), {}, "7.npy"),
        (zipped({"readme.txt": "hello"}), {}, "test/input and test/output"),
        (zipped({"../test/output/7.npy": npy([1])}), {}, "../test"),
        (b"not a zip", {}, "ZIP"),
        (
            zipped({"test/input/7.npy": npy([1]), "test/output/7.npy": npy([1])}),
            {"options": "pooled=1"},
            "pooled",
        ),
        (zipped({"test/output/7.npy": npy([1])}), {"options": "not toml"}, "TOML"),
        (zipped({"test/output/7.npy": npy([1])}), {"packages": "--index-url=x"}, "packages"),
    ],
    ids=range(7),
)
def test_bad_data_gets_a_precise_report_and_saves_nothing(client, files, rules, cause):
    page = give_data(client, files, metric="classification", **rules)
    assert cause in str(page.context["form"].errors)
    assert Problem.objects.get().version is None


def test_changed_data_makes_a_version_keeps_the_seed_and_offers_a_rejudge(as_user, author, problem, upload):
    client = as_user(author)
    upload(author, problem)
    assert "no new version" in give_data(client, None, "parity").text
    page = give_data(client, zipped({"test/output/answers.csv": predictions(50)}), "parity")
    assert "1 submission was judged on an earlier version" in page.text
    first, second = problem.versions.order_by("number")
    assert (second.seed, second.has_samples) == (first.seed, True)
    assert second.digest != first.digest


def test_a_zip_of_samples_alone_never_takes_the_place_of_the_hidden_data(as_user, author, problem):
    give_data(as_user(author), zipped({"samples/output/answers.csv": predictions(50)}), "parity")
    folder = folder_of(Problem.objects.get().version)
    stored = [(folder / part / "output/answers.csv").read_bytes() for part in ("test", "samples")]
    assert stored == [predictions(), predictions(50)]


def test_corrected_answers_alone_keep_the_inputs_beside_them(client):
    first = {f"test/{side}/1.npy": npy(np.arange(3)) for side in ("input", "output")}
    give_data(client, zipped(first | {"test/output/stray.npy": npy([1])}), metric="classification")
    give_data(client, zipped({"test/output/1.npy": npy(np.arange(4))}), metric="classification")
    version = Problem.objects.get().version
    assert (version.number, version.files["test/input"], version.files["test/output"]) == (2, 1, 1)


def test_changed_limits_make_a_version_that_shares_the_data(as_user, author, problem, upload):
    give_data(as_user(author), None, "parity", seconds=5, public_percent=35)
    first, second = problem.versions.order_by("number")
    problem.refresh_from_db()
    assert (second.data, problem.settings.limits.seconds) == (first.data, 5)
    assert problem.settings.public_fraction == 0.35
    assert upload(author, problem).verdict == "OK"


def test_a_changed_statement_makes_no_version(problem, tmp_path):
    (tmp_path / "parity/statement.md").write_text("Mended.")
    assert update_problem(problem, tmp_path / "parity", None).number == 1
    assert problem.statement() == "Mended."


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_statement_is_read_as_notepad_saves_it(db, tmp_path, encoding):
    folder = write_problem(tmp_path / "odd")
    (folder / "statement.zh.md").write_bytes("# 奇偶\r\n判断一个数是否为奇数。".encode(encoding))
    assert add_problem(folder).statements.get(language="zh").text == "# 奇偶\n判断一个数是否为奇数。"


def test_a_whole_problem_folder_brings_its_own_settings(client, tmp_path):
    folder = write_problem(tmp_path / "whole", metric="macro-f1", tiers={"pass": 10})
    give_data(client, zipped_folder(folder, "whole/"))
    problem = Problem.objects.get()
    assert (problem.slug, problem.title, problem.metric, problem.passing) == ("odd", "Whole", "macro-f1", 10)


@pytest.mark.parametrize(
    "fault", [{"passing": 99}, {"excellent": 101}, {"expected": "nan"}, {"slug": "odd"}, {"slug": "a/b"}]
)
def test_a_faulty_form_keeps_what_was_typed(client, fault):
    page = client.post("/new-problem/", TEXT | {"slug": "even", "statement": "An hour of work"} | fault)
    assert page.context["form"].errors
    assert "An hour of work" in page.text


def test_new_thresholds_change_tiers_without_a_rejudge(as_user, author, problem, upload):
    submission, client = upload(author, problem, 70), as_user(author)
    client.post("/problems/parity/edit/", TEXT | {"excellent": 70, "expected": 65})
    assert client.get(f"/api/v1/submissions/{submission.pk}").json()["tier"] == "excellent"
    assert client.get("/api/v1/ranking").json()["rows"][0]["points"] == 6


@pytest.mark.parametrize(
    ("name", "kind", "content_type"),
    [("page.html", "public", "application/octet-stream"), ("plot.svg", "images", "image/svg+xml")],
)
def test_an_uploaded_file_is_never_served_as_a_page(client, name, kind, content_type):
    client.post("/problems/odd/edit/files/", {"file": SimpleUploadedFile(name, b"<script>"), "kind": kind})
    served = client.get(f"/problems/odd/files/{kind}/{name}")
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == (content_type, "nosniff")
    assert served["Content-Disposition"].startswith("attachment")
    assert "sandbox" in served["Content-Security-Policy"]
    assert served.getvalue() == b"<script>"


def test_the_download_holds_what_is_public_and_nothing_else(as_user, db, tmp_path):
    folder = write_problem(tmp_path / "full")
    private = ["generate.py", "solutions/best/predictions.csv", "test/key.png"]
    for name in [*private, "public/extra/a.txt", "figures/plot.png"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    (folder / "statement.zh.md").write_text("![](figures/plot.png) ![](test/key.png) ![](../x.png)")
    add_problem(folder)
    stranger = as_user(None, **{"Accept-Language": "zh"})
    kit = zipfile.ZipFile(io.BytesIO(stranger.get("/problems/full/download/").getvalue()))
    assert sorted(kit.namelist()) == [
        "figures/plot.png",
        "problem.toml",
        "public/extra/a.txt",
        "public/train.csv",
        "samples/output/answers.csv",
        "statement.md",
        "statement.zh.md",
    ]
    assert 'src="/problems/full/files/figures/plot.png"' in stranger.get("/problems/full/").text


def test_adding_a_problem_leaves_its_folder_alone_and_refuses_a_taken_name(problem, tmp_path):
    assert not (tmp_path / "parity/test/seed").exists()
    assert (tmp_path / "parity/statement.md").exists()
    with pytest.raises(RefusalError, match="already a problem named parity"):
        add_problem(tmp_path / "parity")
