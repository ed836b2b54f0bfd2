"""Small problems and entries for the judge's tests."""

import zipfile

import numpy as np

COPY = "cp data/input/* data/output/\n"


def make_problem(folder, extra="", *, protocol="script", metric='"classification"', files=4):
    """Each input equals its answer, so an entry that copies scores 100."""
    for side in ("input", "output"):
        (folder / "test" / side).mkdir(parents=True)
        for number in range(files):
            np.save(folder / "test" / side / f"{number:04}.npy", np.arange(5) + 2)
    (folder / "problem.toml").write_text(f'title = "T"\nprotocol = "{protocol}"\nmetric = {metric}\n{extra}')
    return folder


def make_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o120777 << 16
    return entry
