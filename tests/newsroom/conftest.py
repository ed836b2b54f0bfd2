import pytest

from leitai.examples import build_example


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The demonstration problem. Tests only read it."""
    return build_example("newsroom", tmp_path_factory.mktemp("examples") / "newsroom", seed=1)
