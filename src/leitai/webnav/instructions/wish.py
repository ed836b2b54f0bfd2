"""What an instruction wants of one field."""

from dataclasses import dataclass

from leitai.webnav.sites.model import Choice, Field


@dataclass(frozen=True)
class Wish:
    field: Field
    values: tuple[str, ...]
    """As the page takes them: a text for each box, which may be empty, or the options' texts."""
    spoken: str = ""
    """A box's value as a person says it."""
    choices: tuple[Choice, ...] = ()
    is_bound: bool = False
    """The words set a limit, as 不低于50元 does, so no 是 or 为 can come before them."""
