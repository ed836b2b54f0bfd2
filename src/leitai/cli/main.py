"""The `leitai` entry point: gathers the commands and turns users' mistakes into plain messages."""

import importlib
import logging
import os
import pkgutil
import sys
from typing import NoReturn

from leitai import cli
from leitai.cli.groups import root
from leitai.errors import LeitaiError, missing_extra

EXIT_MISUSE = 2


def main() -> None:
    _trim_variables()
    for module in pkgutil.iter_modules(cli.__path__, f"{cli.__name__}."):
        importlib.import_module(module.name)
    _show_progress()
    try:
        root(prog_name="leitai")
    except LeitaiError as error:
        _fail(str(error))
    except ModuleNotFoundError as error:
        if (advice := missing_extra(error)) is None:
            raise
        _fail(advice)
    except OSError as error:
        if error.strerror is None:
            raise
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.")


def _trim_variables() -> None:
    """A file with CRLF line ends leaves a CR in each value, which would name another folder or database."""
    for name, value in os.environ.items():
        if name.startswith("LEITAI_"):
            os.environ[name] = value.strip()


def _show_progress() -> None:
    """Building a runtime takes a minute, which must not pass in silence."""
    logger = logging.getLogger("leitai.sandbox")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    logger.propagate = False


def _fail(message: str) -> NoReturn:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(EXIT_MISUSE)
