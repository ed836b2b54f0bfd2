"""Chinese web navigation: the form-filling navigator, and the challenge that it was built to win."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leitai.webnav.navigator import Navigator

__all__ = ["Navigator"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the scorer and the file formats need neither a browser nor a model.
    if name == "Navigator":
        from leitai.webnav.navigator import Navigator

        return Navigator
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
