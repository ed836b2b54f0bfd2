import io
import pickle
import tracemalloc

import numpy as np
import pytest

from leitai.judge.scorers import column_major
from leitai.judge.scorers.npy import StoredArray, read_npy
from leitai.metrics.arrays import PredictionError, blocks


def saved(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, **options)
    return file.getvalue()


def with_header(text):
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text.encode() + bytes(64)


def promising(shape, descr="<f8"):
    return with_header(repr({"descr": descr, "fortran_order": False, "shape": shape}))


def read(folder, content):
    (folder / "a.npy").write_bytes(content)
    return read_npy(folder / "a.npy", PredictionError)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("dtype", ["?", "u1", ">i4", "<f2", "U3", "S2"])
def test_what_numpy_writes_is_read_back(tmp_path, version, order, dtype):
    array = np.arange(24).reshape(2, 3, 4).astype(dtype, order=order)
    assert np.array_equal(read(tmp_path, saved(array, version=version)), array)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(3, 300, 400), (90_000, 4), (4, 90_000), (1, 360_000), (30, 4, 3, 1000)])
def test_a_large_file_is_read_in_slices_in_row_order(tmp_path, monkeypatch, order, shape):
    monkeypatch.setattr(column_major, "SLAB_BYTES", 800_000)
    array = np.arange(360_000).reshape(shape).astype(">f8", order=order)
    stored = read(tmp_path, saved(array))
    assert isinstance(stored, StoredArray)
    assert np.array_equal(np.concatenate(list(blocks(stored, 50_001))), array.ravel())


HOSTILE = {
    "empty": b"",
    "text": b"1,2,3",
    "magic only": b"\x93NUMPY",
    "cut short": saved(np.ones(100))[:-1],
    "terabytes": promising((10**12,)),
    "overflowing shape": promising((2**62, 2**62, 0)),
    "negative shape": promising((-1,)),
    "true as a length": promising((True,)),
    "many axes": promising((1,) * 200),
    "huge strings": promising((1,), "<U500000000"),
    "strings of no size": promising((10**12,), "<U0"),
    "subarrays": promising((1,), "(100000000,)f8"),
    "huge header": b"\x93NUMPY\x02\x00\xff\xff\xff\xff{",
    "nested header": with_header("(" * 3000),
    "code in the header": with_header("__import__('os').getpid()"),
    "complex": saved(np.ones(2, complex)),
    "records": saved(np.ones(2, "i4,f4")),
    "dates": saved(np.ones(2, "M8[s]")),
    "pickle": pickle.dumps(np.ones(2)),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_is_refused_at_no_cost_in_memory(tmp_path, name):
    tracemalloc.start()
    with pytest.raises(PredictionError):
        read(tmp_path, HOSTILE[name])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * 2**20


def test_a_pickled_array_is_never_loaded(tmp_path):
    class Canary:
        def __reduce__(self):
            return open, (str(tmp_path / "canary"), "w")

    with pytest.raises(PredictionError, match="pickled"):
        read(tmp_path, saved(np.array([Canary()]), allow_pickle=True))
    assert not (tmp_path / "canary").exists()


def test_a_damaged_header_is_read_or_refused_and_nothing_else(tmp_path):
    random, clean, refused = np.random.default_rng(0), saved(np.ones((2, 3))), 0
    for _ in range(500):
        content = bytearray(clean)
        content[random.integers(72)] = random.choice(list(b"0179(),'-eOUV{\xff\0"))
        try:
            array = read(tmp_path, content)
            assert array.nbytes <= 48
        except PredictionError:
            refused += 1
    assert 400 < refused < 500
