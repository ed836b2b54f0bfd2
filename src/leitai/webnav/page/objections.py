"""What a page's own validation says against a value, or against the form as a whole."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import GoneError, World


@dataclass(frozen=True)
class Objection:
    text: str
    field: str
    """The id, in its own frame, of the field that it stands by. Empty for a floating message."""
    caption: str
    fresh: bool
    """It came up after the last press of a button."""

    def __str__(self) -> str:
        return f"{self.caption}: {self.text}" if self.caption else self.text


@dataclass(frozen=True)
class Press:
    """The press of a button, with how many requests and dialogs had come before it."""

    button: Sighting
    requests: int
    dialogs: int

    def rejection(self) -> str:
        """A message that stood by a field before the press counts only if nothing was sent."""
        session, world = self.button.session, self.button.world
        sent = session.requests_made > self.requests
        said = [str(one) for one in _objections_in(world, sent) if one.fresh or (one.field and not sent)]
        with suppress(GoneError):
            alerts = (dialog.message for dialog in session.dialogs[self.dialogs :])
            said += [alert for alert in alerts if world.call("complains", alert)]
        return "; ".join(dict.fromkeys(said))


def objections_to(fields: Sequence[Sighting]) -> list[str]:
    said = []
    for world in dict.fromkeys(field.world for field in fields):
        ids = [field.id for field in fields if field.world is world]
        with suppress(GoneError):
            if world.call("anyMarkedWrong", ids):
                fields[0].session.settle(world, timers=True)
        said += [str(one) for one in _objections_in(world) if one.field in ids]
    return said


def _objections_in(world: World, sent: bool = False) -> list[Objection]:
    with suppress(GoneError):
        return [Objection(**facts) for facts in world.call("objections", sent)]
    return []
