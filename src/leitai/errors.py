"""The one exception that every package raises for something that the user can put right."""


class LeitaiError(Exception):
    """Its text names the cause and the cure. The command line prints it without a traceback."""
