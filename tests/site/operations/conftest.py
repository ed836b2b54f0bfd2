import shutil

import pytest

from tests.site.operations.servers import running_postgres, running_s3


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def storage_url():
    if shutil.which("weed") is None:
        pytest.skip(
            "SeaweedFS is not installed; `make test` takes it from conda-forge when micromamba is there"
        )
    with running_s3() as url:
        yield url
