import os
import subprocess
import sys


def test_the_marked_tests_pass_on_postgresql_too(postgres):
    marked = "concurrency or both_databases"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", marked, "tests/site"],
        env=os.environ | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
