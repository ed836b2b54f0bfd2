import os
import subprocess
import sys
from pathlib import Path

import pytest

from leitai.errors import LeitaiError
from leitai.site import environment

READERS = {
    "LEITAI_DATABASE_URL": ("postgresql", environment.database),
    "LEITAI_STORAGE_URL": ("s3", environment.storage),
    "LEITAI_MAIL_URL": ("smtp", lambda _: environment.mail()),
    "LEITAI_OIDC_URL": ("https", lambda _: environment.identity_providers()),
}


@pytest.mark.parametrize("variable", READERS)
@pytest.mark.parametrize("password", ["open/sesame", "12/sesame", "open#sesame", "open?sesame"])
def test_a_password_that_cuts_its_address_short_is_refused_and_not_printed(monkeypatch, variable, password):
    scheme, read = READERS[variable]
    monkeypatch.setenv("LEITAI_PUBLIC_URL", "http://localhost")
    monkeypatch.setenv(variable, f"{scheme}://me:{password}@localhost")
    with pytest.raises(LeitaiError, match="%2F") as refusal:
        read(Path())
    assert "sesame" not in str(refusal.value)
    monkeypatch.setenv(variable, f"{scheme}://me:open%2Fsesame@localhost")
    assert "open/sesame" in str(read(Path()))


def test_a_value_with_quotes_and_a_carriage_return_names_the_same_data_folder(tmp_path):
    (tmp_path / "data").touch()
    done = subprocess.run(
        [Path(sys.executable).with_name("leitai"), "admin", "add-user", "ann"],
        env=os.environ | {"LEITAI_DATA": f'"{tmp_path / "data"}"\r'},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert f"{tmp_path / 'data'} is a file" in done.stderr
