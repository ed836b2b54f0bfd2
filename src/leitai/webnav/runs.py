"""Runs tasks in a browser, each on a freshly loaded form."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from playwright.sync_api import BrowserContext, Error, Page

from leitai.errors import LeitaiError
from leitai.webnav.batch import Journal, Record, Task
from leitai.webnav.navigator import Navigator, words_of
from leitai.webnav.outcome import Outcome, Status
from leitai.webnav.page import visit
from leitai.webnav.page.browser import first_line

MOST_FAILURES_IN_A_ROW = 3


@contextmanager
def fresh_page(browser: BrowserContext, address: str, *, keep: bool = False) -> Iterator[Page]:
    """A new tab on the address. Unless kept, it is closed afterwards, with any tabs that it opened."""
    page = browser.new_page()
    try:
        visit(page, address)
        yield page
    except Error as error:
        raise LeitaiError(f"The browser gave up on {address} ({first_line(error)}). Try again.") from None
    finally:
        with suppress(Error):
            for tab in [] if keep else [*(tab for tab in browser.pages if tab.opener() is page), page]:
                tab.close()


@dataclass(frozen=True)
class Runner:
    navigator: Navigator
    browser: BrowserContext
    address: str
    submit: bool = True
    press: str | None = None

    def run(self, task: Task, *, keep: bool = False) -> Record:
        with fresh_page(self.browser, self.address, keep=keep) as page:
            return self.navigator.run(page, task, self.submit, press=self.press).as_json()

    def run_all(self, tasks: Sequence[Task], journal: Journal) -> Iterator[Record]:
        """One task's error does not end the run, but a site that stays down does."""
        failures = 0
        for task in tasks:
            if record := journal.recall(task, Status.SUBMITTED if self.submit else Status.FILLED):
                yield record
                continue
            try:
                record, failures = self.run(task), 0
            except LeitaiError as error:
                failures += 1
                if failures >= min(MOST_FAILURES_IN_A_ROW, len(tasks)):
                    raise LeitaiError(f"{error} The same command goes on from here.") from None
                record = Outcome(
                    words_of(task), self.navigator.today, Status.STOPPED, problems=(str(error),)
                ).as_json()
            journal.add(task, record)
            yield record
