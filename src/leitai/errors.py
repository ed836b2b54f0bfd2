"""Faults that the user can put right: the one exception for them, and extras that are not installed."""

EXTRA_OF_MODULE = {
    "cn2an": "webnav",
    "jinja2": "webnav",
    "onnxruntime": "webnav",
    "rapidfuzz": "webnav",
    "rjieba": "webnav",
    "sentence_transformers": "encoder",
    "playwright": "webnav",
    "gymnasium": "hoops",
    "numba": "hoops",
    "pettingzoo": "hoops",
    "torch": "train",
    "boto3": "cluster",
    "storages": "cluster",
}


class LeitaiError(Exception):
    """Its text names the cause and the cure. The command line prints it without a traceback."""


def missing_extra(error: Exception) -> str | None:
    """What to install, if the error is an import that failed for lack of an extra."""
    module = error.name if isinstance(error, ModuleNotFoundError) else None
    extra = EXTRA_OF_MODULE.get((module or "").partition(".")[0])
    return extra and f"This needs the {extra} extra. In Leitai's folder, run: pip install '.[{extra}]'"
