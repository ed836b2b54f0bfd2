import subprocess
import sys

CLOSED_TOO_SOON = """
from leitai.webnav.page import open_browser

with open_browser() as browser:
    page = browser.new_page()
    page.close()
    page.title()
"""


def test_a_failure_of_the_browser_is_reported_and_not_taken_for_success():
    # In a process of its own, since this one has Playwright running already.
    ran = subprocess.run([sys.executable, "-c", CLOSED_TOO_SOON], capture_output=True, text=True, check=False)
    assert ran.returncode == 1
    assert "LeitaiError: The browser failed" in ran.stderr
