import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.judge import JudgementError, UploadLimits, Verdict, check_submission, judge, load_problem
from leitai.judge.archive import open_submission, pack, unpack
from tests.judge.making import COPY, link, make_problem, make_zip

LIMITS = UploadLimits(upload_mb=1, unpacked_mb=2, files=20)


@pytest.fixture
def problem(tmp_path):
    return make_problem(tmp_path / "p", "[limits]\nupload_mb = 1\nunpacked_mb = 2\nfiles = 20")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"entry/start.sh": COPY}, "start.sh is inside the folder entry/. Zip the folder's contents"),
        ({"entry/start.sh": COPY, "__MACOSX/entry/._start.sh": ""}, "inside the folder entry/"),
        ({"Start.sh": COPY}, "has Start.sh, but the judge needs start.sh"),
        ({"start.sh.txt": COPY}, "has start.sh.txt"),
        ({"main.py": ""}, "no start.sh"),
        ({".DS_Store": ""}, "is empty"),
        ({"start.sh": COPY, "../x": ""}, "../x leaves"),
        ({"start.sh": COPY, "a\\..\\..\\x": ""}, "leaves"),
        ({"start.sh": COPY, "/etc/x": ""}, "/etc/x leaves"),
        ({"start.sh": COPY, "C:\\x": ""}, "leaves"),
        ({"start.sh": COPY, link("out"): "/etc"}, "out is a link that leaves"),
        ({"start.sh": COPY, link("a/out"): "../../x"}, "a/out is a link that leaves"),
        ({"start.sh": COPY, "./start.sh": ""}, "two things named start.sh"),
        ({"start.sh": COPY, "a": "", "a/b": ""}, "two things named a"),
        ({"start.sh": COPY, "x" * 300: ""}, "too long"),
        (
            {"start.sh": COPY, "zeros": bytes(3 << 20)},
            "Unpacked, the upload is larger than the limit of 2 MB",
        ),
        ({"start.sh": COPY, "zeros": bytes(1 << 20), link("a"): "zeros", link("b"): "a"}, "Unpacked"),
        ({f"{number}": "" for number in range(21)}, "more than the limit of 20 files"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause_at_upload_and_by_the_judge(problem, tmp_path, files, words):
    archive = make_zip(tmp_path / "entry.zip", files)
    with pytest.raises(JudgementError) as refusal:
        check_submission(load_problem(problem).settings, archive)
    assert words in refusal.value.reason.en
    assert "{" not in refusal.value.reason.zh
    assert judge(problem, archive).reason == refusal.value.reason


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"Rar!\x1a\x07" + data, "not a ZIP"),
        (lambda data: data[:-30], "damaged"),
        (lambda data: data.replace(b"cp data", b"rm data"), "damaged"),
        (lambda data: data + bytes(1 << 20), "the limit is 1 MB"),
        (lambda data: data.replace(b"PK\1\2\x14\3\x14\0\0", b"PK\1\2\x14\3\x14\0\1"), "password"),
    ],
)
def test_a_file_that_is_not_a_sound_zip_is_refused(problem, tmp_path, change, words):
    archive = make_zip(tmp_path / "entry.zip", {"start.sh": COPY}, zipfile.ZIP_STORED)
    archive.write_bytes(change(archive.read_bytes()))
    result = judge(problem, archive)
    assert (result.verdict, words in result.message) == (Verdict.FE, True)


def test_a_compression_method_with_no_bound_on_memory_is_refused(problem, tmp_path):
    assert (
        "Deflate"
        in judge(problem, make_zip(tmp_path / "e.zip", {"start.sh": COPY}, zipfile.ZIP_BZIP2)).message
    )


def test_an_enormous_index_is_refused_before_it_is_parsed(tmp_path):
    archive = make_zip(tmp_path / "e.zip", {f"{number:0200}/": "" for number in range(6000)})
    with pytest.raises(JudgementError, match="20 files"):
        unpack(archive, tmp_path / "out", UploadLimits(10, 10, 20))


def test_an_archive_from_windows_scores_like_a_clean_one_and_is_not_changed(problem, tmp_path):
    files = {
        "start.sh": b"\xef\xbb\xbf#!/bin/bash\r\nset -e\r\n./tools/run.sh\r\n",
        "tools\\run.sh": "test -f 模型/乗.txt || exit 1\r\n" + COPY.replace("\n", "\r\n"),
        "XXXX\\YY.txt": "",
        "Thumbs.db": "",
    }
    archive = make_zip(tmp_path / "entry.zip", files)
    # The second byte of 乗 in GBK is a backslash.
    original = archive.read_bytes().replace(b"XXXX\\YY", "模型\\乗".encode("gbk"))
    archive.write_bytes(original)
    assert judge(problem, archive).score == 100
    assert archive.read_bytes() == original


def test_an_archive_from_macos_scores_like_a_clean_one(problem, tmp_path):
    files = {
        "start.sh": f"test -f café && ! test -e __MACOSX && {COPY}",
        "cafeZZ": "",
        "__MACOSX/._start.sh": "",
    }
    archive = make_zip(tmp_path / "entry.zip", files)
    # Finder writes UTF-8 without saying so, with the accent apart from its letter.
    archive.write_bytes(archive.read_bytes().replace(b"cafeZZ", "cafe\u0301".encode()))
    assert judge(problem, archive).score == 100


@pytest.mark.parametrize(
    ("system", "name", "encoding"),
    [(0, "图片", "gbk"), (0, "模型", "gbk"), (0, "图片", "utf-8"), (3, "éé", "utf-8")],
)
def test_a_name_that_reads_as_both_gbk_and_utf8_follows_the_system_that_zipped_it(
    tmp_path, system, name, encoding
):
    entry = zipfile.ZipInfo("X" * len(name.encode(encoding)))
    entry.create_system = system
    archive = make_zip(tmp_path / "e.zip", {entry: ""})
    archive.write_bytes(archive.read_bytes().replace(entry.filename.encode(), name.encode(encoding)))
    unpack(archive, tmp_path / "out", LIMITS)
    assert [path.name for path in (tmp_path / "out").iterdir()] == [name]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_a_start_script_from_notepad_or_powershell_runs(problem, tmp_path, encoding):
    files = {"start.sh": "# 运行预测\r\nbash 预测.sh\r\n".encode(encoding), "预测.sh": COPY}
    assert judge(problem, make_zip(tmp_path / "entry.zip", files)).score == 100


def test_empty_folders_reach_the_run_from_a_zip_a_folder_and_a_packed_folder(problem, tmp_path):
    files = {"./": "", "logs\\": "", "data/output/old/": "", "__MACOSX/logs/": "", "start.sh/": ""}
    script = f"date > logs/run.txt && ! test -e __MACOSX && {COPY}"
    (tmp_path / "entry/logs").mkdir(parents=True)
    (tmp_path / "entry/start.sh").write_text(script)
    pack(tmp_path / "entry", tmp_path / "packed.zip", LIMITS)
    make_zip(tmp_path / "e.zip", {**files, "start.sh": script})
    assert [judge(problem, tmp_path / name).score for name in ("e.zip", "entry", "packed.zip")] == [100] * 3


def test_links_that_stay_inside_become_copies(tmp_path):
    files = {"v2/model": "weights", link("latest"): "v2", link("model"): "v2/model", link("loop"): "loop"}
    unpack(make_zip(tmp_path / "e.zip", files), tmp_path / "out", LIMITS)
    found = {str(path.relative_to(tmp_path / "out")): path for path in (tmp_path / "out").rglob("*")}
    assert sorted(found) == ["latest", "latest/model", "model", "v2", "v2/model"]
    assert not any(path.is_symlink() for path in found.values())
    assert found["latest/model"].read_text() == "weights"


def test_a_folder_is_held_to_the_same_rules_and_packs_to_the_same_files(problem, tmp_path):
    entry = tmp_path / "entry"
    (entry / ".git").mkdir(parents=True)
    (entry / ".git/HEAD").write_text("")
    (entry / "start.sh").write_text(COPY)
    pack(entry, tmp_path / "packed.zip", LIMITS)
    assert zipfile.ZipFile(tmp_path / "packed.zip").namelist() == ["start.sh"]
    (entry / "answers").symlink_to(problem / "test/output")
    assert "answers is a link that leaves" in judge(problem, entry).message


NAMES = st.lists(st.sampled_from(["a", "b", "..", ".", "", "C:", "\\", "中"]), max_size=4).map("/".join)


@given(st.dictionaries(NAMES.filter(bool), st.none() | NAMES, max_size=5))
def test_nothing_is_ever_written_outside_the_folder(tmp_path_factory, entries):
    home = tmp_path_factory.mktemp("zip")
    files = {name if target is None else link(name): target or "" for name, target in entries.items()}
    try:
        unpack(make_zip(home / "e.zip", files), home / "deep/out", LIMITS)
    except JudgementError:
        assert not (home / "deep").exists()
    else:
        assert {path.name for path in [*home.iterdir(), *(home / "deep").iterdir()]} == {
            "e.zip",
            "deep",
            "out",
        }
        assert not any(path.is_symlink() for path in home.rglob("*"))


@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_corrupted_archive_is_refused_or_read_as_it_was(tmp_path_factory, changes):
    archive = make_zip(tmp_path_factory.mktemp("zip") / "e.zip", {"start.sh": COPY * 3, "模型": COPY * 3})
    data = bytearray(archive.read_bytes())
    for position, value in changes:
        data[position % len(data)] = value
    archive.write_bytes(data)
    try:
        with open_submission(archive, LIMITS) as contents:
            outcome = {contents.read(name) for name in contents.files}
    except JudgementError as refusal:
        outcome = refusal.reason.verdict
    assert outcome in (Verdict.FE, {COPY.encode() * 3})
