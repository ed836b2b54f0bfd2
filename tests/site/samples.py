"""Small problems and submissions whose scores follow from arithmetic."""

import io
import zipfile

import numpy as np
import tomli_w

ROWS = 20
SECRET = "HIDDEN-7f3a9c"
COPY_INPUTS = "cp data/input/*.npy data/output/\n"


def predictions(score=100):
    """Right on the first `score` percent of the rows. The answer to a row is its parity."""
    rows = (f"{row},{(row + (row >= ROWS * score / 100)) % 2}\n" for row in range(ROWS))
    return ("id,label\n" + "".join(rows)).encode()


def write_problem(folder, answers=100, **table):
    """`answers` below 100 spoils that many of the hidden answers, as `predictions` does."""
    for part, score in (("test", answers), ("samples", 100)):
        (folder / part / "output").mkdir(parents=True, exist_ok=True)
        (folder / part / "output/answers.csv").write_bytes(predictions(score))
    (folder / "public").mkdir(exist_ok=True)
    (folder / "public/train.csv").write_bytes(predictions())
    (folder / "statement.md").write_text("Say whether $n$ is odd.", encoding="utf-8")
    settings = {"title": folder.name.title(), "protocol": "predictions", "metric": "accuracy"} | table
    (folder / "problem.toml").write_text(tomli_w.dumps(settings), encoding="utf-8")
    return folder


def write_script_problem(folder, **table):
    """Copying the inputs scores 100. The hidden inputs include a file that holds SECRET."""
    for part, name in (("test", "hidden-case"), ("samples", "sample")):
        for side in ("input", "output"):
            (folder / part / side).mkdir(parents=True)
            np.save(folder / part / side / f"{name}.npy", np.arange(4))
    (folder / "test/input/note.txt").write_text(SECRET)
    settings = {"title": "Echo", "protocol": "script", "metric": "classification"} | table
    (folder / "problem.toml").write_text(tomli_w.dumps(settings), encoding="utf-8")
    return folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def zipped_folder(folder, prefix=""):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return zipped({prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths})
