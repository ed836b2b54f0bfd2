"""The `functions` protocol, on a small problem of its own, in the real sandbox."""

import json
import textwrap

import numpy as np
import pytest

from leitai.judge import ProblemError, Reason, Verdict, check_problem, judge
from leitai.judge.catalogue import functions as rules
from leitai.judge.catalogue import runs, uploads
from tests.judge.making import make_zip

SETTINGS = """
title = "Pets"
protocol = "functions"
metric = "accuracy"

[[functions.calls]]
name = "fit"
arguments = { train = { input = "train.txt" }, out = { folder = true }, seed = 7 }
returns = { kind = "manifest", inside = "out", max_mb = 1, max_files = 3 }

[[functions.calls]]
name = "guess"
arguments = { test = { input = "test.csv" }, model = { result = "fit" } }

[functions.calls.returns]
kind = "table"
max_mb = 2
columns = ["id", "answer"]
ids = { column = "id", input = "test.csv" }
allowed = { answer = [0, 1, 2] }
"""
SECRET = "canary-in-the-test-texts"
ENTRY = """
import json, os, pickle, sys
from pathlib import Path

def listing(out, *names, **fields):
    path = Path(out, "manifest.json")
    path.write_text(json.dumps({{"format_version": 1, "model_files": names, **fields}}))
    return str(path)

def frame(ids="abcd", answers=(0, 1, 2, 2), **more):
    import pandas
    return pandas.DataFrame({{"id": list(ids), "answer": list(answers), **more}})

def forge(outcome, rows=None):
    Path("_judge/report/outcome.json").write_text(json.dumps({{"status": "returned", **outcome}}))
    if rows is not None:
        Path("_judge/report/value").write_text("".join(json.dumps(row) + "\\n" for row in rows))
    os._exit(0)

HEAD = {{"columns": ["id", "answer"]}}
RIGHT = [["a", "0"], ["b", "1"], ["c", "2"], ["d", "2"]]

def fit(train, out, seed):
{fit}

def guess(test, model):
{guess}
"""
OUT = {"function": "fit", "folder": "out"}
ALLOWED = rules.VALUE_NOT_ALLOWED.naming(column="answer", values="0, 1, 2")


@pytest.fixture
def problem(tmp_path):
    folder = tmp_path / "pets"
    for side in ("input", "output"):
        (folder / "test" / side).mkdir(parents=True)
    (folder / "problem.toml").write_text(SETTINGS)
    (folder / "test/input/train.txt").write_text("training data")
    (folder / "test/input/test.csv").write_text(f"id,text\na,{SECRET}\nb,x\nc,y\nd,z\n")
    (folder / "test/output/answers.csv").write_text("id,answer\na,0\nb,1\nc,2\nd,2\n")
    return folder


@pytest.fixture
def enter(problem, tmp_path):
    """Judges these two bodies. The default `guess` writes its own report, to spare pandas."""

    def run(fit="return listing(out)", guess="forge(HEAD, RIGHT)", files=(), **options):
        fit, guess = (textwrap.indent(textwrap.dedent(body), "    ") for body in (fit, guess))
        files = {"solution.py": ENTRY.format(fit=fit, guess=guess), **dict(files)}
        return judge(problem, make_zip(tmp_path / "entry.zip", files), **options)

    return run


def edit(problem, old, new):
    assert old in SETTINGS
    (problem / "problem.toml").write_text(SETTINGS.replace(old, new))


@pytest.mark.parametrize("unsandboxed", [False, True])
def test_a_pickled_object_of_the_entrys_own_class_reaches_the_second_call(enter, unsandboxed):
    result = enter(
        """
        from src.model import Model
        assert (Path(train).read_text(), seed, os.listdir(out)) == ("training data", 7, [])
        Path(out, "deep").mkdir()
        Path(out, "deep/model.pkl").write_bytes(pickle.dumps(Model()))
        os.chdir(out)
        return Path(listing(".", "./deep/model.pkl"))
        """,
        'return frame("dcba", pickle.loads(Path(model, "deep/model.pkl").read_bytes()).answers)',
        {"src/model.py": "class Model:\n    answers = [2, 0, 1, 0]\n"},
        unsandboxed=unsandboxed,
    )
    assert (result.verdict, result.score) == (Verdict.OK, 75), result.log


def test_each_call_sees_its_own_arguments_and_nothing_that_the_other_left(enter):
    look = 'print(json.dumps([str(p) for top in (".", "/tmp", "/dev/shm") for p in Path(top).rglob("*.*")]))'
    result = enter(
        f"""
        {look}
        for folder in (out, ".", "/tmp", "/dev/shm"):
            Path(folder, "unlisted.txt").write_text("x")
        Path(out, "listed.txt").write_text("x")
        Path("solution.py").write_text("raise SystemExit(3)")
        return listing(out, "listed.txt")
        """,
        f"{look}\nforge(HEAD, RIGHT)",
    )
    first, second = (
        {path.rpartition("/")[2] for path in json.loads(line) if not path.endswith(".pyc")}
        - {"solution.py", "harness.py", "request.json"}
        for line in result.log.splitlines()
    )
    assert (first, second, result.score) == ({"train.txt"}, {"test.csv", "listed.txt"}, 100)


def test_an_entrys_pickle_is_never_opened_outside_the_sandbox(enter, tmp_path):
    canary = tmp_path / "opened"
    result = enter(
        f"""
        class Trap:
            def __reduce__(self):
                return os.mkdir, ({str(canary)!r},)
        Path(out, "state.pkl").write_bytes(pickle.dumps(Trap()))
        return listing(out, "state.pkl")
        """
    )
    assert result.verdict is Verdict.OK
    assert not canary.exists()


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("return None", rules.NOT_A_PATH.naming(**OUT)),
        ('return listing(".")', rules.MANIFEST_OUTSIDE.naming(**OUT)),
        ('return listing(out + "/..")', rules.MANIFEST_OUTSIDE.naming(**OUT)),
        ('os.mkdir(out + "2"); return listing(out + "2")', rules.MANIFEST_OUTSIDE.naming(**OUT)),
        ('listing("."); forge({"path": "../../../manifest.json"})', rules.MANIFEST_OUTSIDE.naming(**OUT)),
        ("return out", rules.NO_MANIFEST.naming(**OUT)),
        ('return out + "/" + "long" * 2000', rules.NO_MANIFEST.naming(**OUT)),
        ('os.symlink(listing("/tmp"), out + "/m"); return out + "/m"', rules.NO_MANIFEST.naming(**OUT)),
        ('os.mkfifo(out + "/m"); return out + "/m"', rules.NO_MANIFEST.naming(**OUT)),
        ('os.rmdir(out); os.symlink("/tmp", out); return listing(out)', rules.FOLDER_UNUSABLE.naming(**OUT)),
        ('Path(p := listing(out)).write_bytes(b"\\x80\\x04"); return p', rules.MANIFEST_NOT_JSON),
        ('Path(p := listing(out)).write_text("[" * 100_000); return p', rules.MANIFEST_NOT_JSON),
        ('Path(p := listing(out)).write_text("[]"); return p', rules.MANIFEST_NOT_JSON),
        ('return listing(out, notes="x" * 2**20)', rules.MANIFEST_NOT_JSON),
        ("return listing(out, format_version=2)", rules.MANIFEST_VERSION),
        ("return listing(out, format_version=True)", rules.MANIFEST_VERSION),
        ('return listing(out, model_files="a")', rules.MANIFEST_FILES),
        ("return listing(out, 1)", rules.MANIFEST_FILES),
        ('return listing(out, "../train/train.txt")', rules.MODEL_PATH_LEAVES.naming(**OUT)),
        ("return listing(out, train)", rules.MODEL_PATH_LEAVES.naming(**OUT)),
        ('return listing(out, "absent")', rules.MODEL_FILE_MISSING.naming(**OUT)),
        ('return listing(out, "nul\\0")', rules.MODEL_FILE_MISSING.naming(**OUT)),
        ('os.mkdir(out + "/d"); return listing(out, "d")', rules.MODEL_FILE_MISSING.naming(**OUT)),
        ('return listing(out, *"abcd")', rules.MODEL_TOO_MANY_FILES.naming(limit=3)),
        (
            'open(out + "/a", "w").truncate(2**20 + 1); return listing(out, "a")',
            rules.MODEL_TOO_LARGE.naming(limit=1),
        ),
        ("sys.exit(0)", rules.NO_RETURN.naming(**OUT)),
        ('forge({"status": "excellent"})', rules.NO_RETURN.naming(**OUT)),
        ("raise ValueError", runs.CRASHED),
    ],
)
def test_each_fault_of_the_first_call_has_its_own_sentence(enter, body, reason):
    assert enter(body).reason == reason


def test_a_model_exactly_at_both_limits_is_accepted(enter):
    result = enter(
        """
        for name, size in zip("abc", (2**20 - 2, 1, 1)):
            Path(out, name).write_bytes(bytes(size))
        Path(out, "unlisted").write_bytes(bytes(2**21))
        return listing(out, *"abc")
        """
    )
    assert result.verdict is Verdict.OK


@pytest.mark.parametrize(
    ("target", "name"), [("test/output/answers.csv", "a"), ("test/output", "a/answers.csv")]
)
def test_a_link_in_the_model_cannot_fetch_a_host_file(enter, problem, target, name):
    result = enter(f'os.symlink({str(problem / target)!r}, out + "/a"); return listing(out, {name!r})')
    assert result.reason == rules.MODEL_FILE_MISSING.naming(**OUT)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ('return {"id": list("abcd"), "answer": [0] * 4}', rules.NOT_A_TABLE.naming(function="guess")),
        ('return frame()[["answer", "id"]]', rules.COLUMN_ORDER.naming(columns="id, answer")),
        ('return frame()[["id", "answer", "answer"]]', rules.WRONG_COLUMNS.naming(columns="id, answer")),
        ('return frame().set_index("id")', rules.WRONG_COLUMNS.naming(columns="id, answer")),
        ("return frame().iloc[:0]", rules.MISSING_ID.naming(column="id")),
        ("return frame(answers=[0, 1, 2, None])", ALLOWED),
        ("return frame(answers=[0, 1, 2, 1.5])", ALLOWED),
        ("return frame(answers=[False, True, True, True])", ALLOWED),
    ],
)
def test_each_fault_of_a_dataframe_has_its_own_sentence(enter, body, reason):
    assert enter(guess=body).reason == reason


def test_whole_numbers_count_in_any_type_and_the_index_is_ignored(enter):
    result = enter(
        guess="""
        import numpy
        return frame(answers=[numpy.int8(0), "1", 2.0, numpy.float32(2)]).set_axis([5, 5, 5, 5])
        """
    )
    assert result.score == 100


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("forge(HEAD, RIGHT[:3])", rules.MISSING_ID.naming(column="id")),
        ("forge(HEAD, RIGHT + RIGHT)", rules.REPEATED_ID.naming(column="id")),
        ('forge(HEAD, [*RIGHT, [open(test).read(), "0"]])', rules.UNKNOWN_ID.naming(column="id")),
        ('forge(HEAD, [*RIGHT[:3], ["d", "3"]])', ALLOWED),
        ('forge(HEAD, [*RIGHT[:3], ["d", open(test).read()]])', ALLOWED),
        ('forge({"columns": [open(test).read()]}, [])', rules.WRONG_COLUMNS.naming(columns="id, answer")),
        ('forge(HEAD, [["a"]])', rules.NOT_A_TABLE.naming(function="guess")),
        ('forge(HEAD, [{"score": 100}])', rules.NOT_A_TABLE.naming(function="guess")),
        ('forge(HEAD, [["a", "0" * 2**21]])', rules.VALUE_TOO_LARGE.naming(function="guess", limit=2)),
        ('forge({**HEAD, "score": 100})', rules.NO_RETURN.naming(function="guess")),
        (
            'forge({"status": "no function", "function": open(test).read()})',
            rules.NO_FUNCTION.naming(module="solution.py", function="guess"),
        ),
        ("raise ValueError(open(test).read())", runs.CRASHED),
    ],
)
def test_a_result_that_the_entry_writes_itself_meets_the_same_rules(enter, body, reason):
    result = enter(guess=body)
    assert result.reason == reason
    assert result.verdict.costs_attempt
    assert SECRET not in result.reason.en + result.reason.zh


def test_a_forged_result_cannot_be_a_link_to_a_host_file(enter, tmp_path):
    canary = tmp_path / "rows"
    canary.write_text('["a", "0"]\n["b", "1"]\n["c", "2"]\n["d", "2"]\n')
    result = enter(guess=f'os.symlink({str(canary)!r}, "_judge/report/value"); forge(HEAD)')
    assert result.reason == rules.NO_RETURN.naming(function="guess")


def test_files_in_the_zip_cannot_stand_in_for_the_judges(enter):
    planted = {"_judge/report/outcome.json": '{"status": "returned"}', "_judge/harness.py": ""}
    assert enter(guess="os._exit(0)", files=planted).reason == rules.NO_RETURN.naming(function="guess")


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("", rules.NO_FUNCTION.naming(module="solution.py", function="guess")),
        (
            "def guess(a, b): pass",
            rules.WRONG_PARAMETERS.naming(function="guess", parameters="test=..., model=..."),
        ),
    ],
)
def test_a_later_function_is_checked_before_the_first_one_runs(enter, guess, reason):
    result = enter(files={"solution.py": f"def fit(**given): print('trained')\n{guess}"})
    assert (result.reason, result.log) == (reason, "")


def test_the_module_must_be_at_the_top_of_the_zip(problem, tmp_path):
    result = judge(problem, make_zip(tmp_path / "entry.zip", {"submission/solution.py": ""}))
    assert result.reason == uploads.INSIDE_FOLDER.naming(name="solution.py", folder="submission")


def test_the_calls_share_one_time_limit(enter, problem):
    edit(problem, 'metric = "accuracy"', 'metric = "accuracy"\nlimits = { seconds = 1 }')
    nap = "import time; time.sleep(0.6)"
    assert enter(f"{nap}; return listing(out)", f"{nap}; forge(HEAD, RIGHT)").verdict is Verdict.TLE


def test_a_thread_left_running_does_not_hold_up_the_judgement(enter):
    body = "import threading; threading.Thread(target=threading.Event().wait).start(); return listing(out)"
    assert enter(body).verdict is Verdict.OK


FORGER = """
import json, os, pathlib, pickle

def forge(value):
    pathlib.Path("_judge/report/value").write_bytes(value)
    pathlib.Path("_judge/report/outcome.json").write_text('{"status": "returned"}')
    os._exit(0)
"""
CHAIN = """
title = "Chain"
protocol = "functions"
metric = "classification"

[functions]
module = "model.py"

[[functions.calls]]
name = "plan"
arguments = { sizes = [1, 2], options = { value = { step = 2 } } }
returns = { kind = "json" }

[[functions.calls]]
name = "act"
arguments = { plan = { result = "plan" } }
returns = { kind = "array", file = "labels.npy" }
"""


@pytest.mark.parametrize(
    ("plan", "act", "reason"),
    [
        ("[size * options['step'] for size in sizes]", "numpy.array(json.load(open(plan)))", runs.SCORED),
        ("float('nan')", "None", rules.NOT_JSON.naming(function="plan")),
        ("None", "numpy.array([{}, {}])", rules.NOT_AN_ARRAY.naming(function="act")),
        ("forge(b'[NaN]')", "None", rules.NOT_JSON.naming(function="plan")),
        ("None", "forge(pickle.dumps([2, 4]))", rules.NOT_AN_ARRAY.naming(function="act")),
    ],
)
def test_functions_can_return_json_and_arrays(tmp_path, plan, act, reason):
    for side in ("input", "output"):
        (tmp_path / "test" / side).mkdir(parents=True)
        np.save(tmp_path / "test" / side / "labels.npy", [2, 4])
    (tmp_path / "problem.toml").write_text(CHAIN)
    code = f"{FORGER}\ndef plan(sizes, options): return {plan}\ndef act(plan): import numpy; return {act}"
    result = judge(tmp_path, make_zip(tmp_path / "entry.zip", {"model.py": code}))
    assert (result.reason, result.score) == (reason, 100 if reason == runs.SCORED else None)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('{ input = "train.txt" }', '{ input = "../output/answers.csv" }', "relative path without .."),
        ('{ input = "train.txt" }', '{ result = "guess" }', "not called before it"),
        ('{ input = "train.txt" }', '{ input = "train.txt", folder = true }', "exactly one of"),
        ('inside = "out"', 'inside = "train"', "returns.inside"),
        ('column = "id"', 'column = "key"', "key is not among the columns"),
        ("max_files", "most_files", "most_files: there is no such key"),
    ],
)
def test_a_mistake_in_the_functions_table_is_named(enter, problem, old, new, complaint):
    edit(problem, old, new)
    with pytest.raises(ProblemError, match=complaint):
        enter()


def test_missing_or_ambiguous_inputs_are_the_problems_fault(enter, problem):
    (problem / "test/input/test.csv").write_text("id,text\na,x\na,y\n")
    assert enter().verdict is Verdict.DE
    (problem / "test/input/train.txt").unlink()
    assert check_problem(problem).errors == ("There is no train.txt in test/input.",)


def test_no_two_rules_share_a_sentence():
    reasons = [reason for reason in vars(rules).values() if isinstance(reason, Reason)]
    assert len({reason.en for reason in reasons}) == len({reason.zh for reason in reasons}) == len(reasons)
