import os
import subprocess
import sys


def test_the_concurrency_tests_pass_on_postgresql_too(postgres):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "concurrency", "tests/site"],
        env=os.environ | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
