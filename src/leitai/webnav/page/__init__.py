"""Reads the controls of a live page and operates them. All that drives a browser shares it."""

from leitai.webnav.page.browser import open_browser, visit
from leitai.webnav.page.form import Form, OpenRangeError
from leitai.webnav.page.reading import Focus
from leitai.webnav.page.world import ActionError

__all__ = ["ActionError", "Focus", "Form", "OpenRangeError", "open_browser", "visit"]
