"""Django's own commands on this project, such as `python -m tests.site.manage makemigrations`."""

import sys

from django.core.management import execute_from_command_line

from leitai.site.startup import configure

if __name__ == "__main__":
    configure()
    execute_from_command_line(sys.argv)
