import pytest

from leitai.sandbox import Job, open_box, reserve_cores, runtime_for
from leitai.sandbox.runtime import RuntimeBuildError


def test_extra_packages_lie_on_top_of_the_default_and_their_programs_run():
    runtime = runtime_for(["tabulate"])
    script = "python -c 'import numpy' && echo 'a b' | tabulate -f plain"
    with reserve_cores() as cores, open_box(Job(["bash", "-c", script], cores, runtime=runtime)) as box:
        assert box.run().log == "a  b\n"
    assert runtime.layers[1:] == runtime_for().layers


def test_pins_lead_back_to_the_runtime_that_they_came_from():
    for runtime in (runtime_for(), runtime_for(["tabulate"])):
        assert runtime_for(runtime.pins) == runtime


def test_a_package_of_the_default_needs_no_new_layer():
    assert runtime_for(["NumPy>=2", "scikit_learn"]) == runtime_for()


def test_a_version_that_does_not_exist_is_named():
    with pytest.raises(RuntimeBuildError, match=r"Could not install tabulate==0\.0\.0\.1"):
        runtime_for(["tabulate==0.0.0.1"])
