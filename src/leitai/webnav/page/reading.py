"""What is known of a page's controls: the latest look, and what opening each field has shown."""

import re
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from leitai.webnav.controls import Control, Kind, Option, OptionPath
from leitai.webnav.page.dropdown import Lesson
from leitai.webnav.page.folds import Folds
from leitai.webnav.page.moments import ISO
from leitai.webnav.page.naming import controls_of
from leitai.webnav.page.options import plain
from leitai.webnav.page.popup import Contents
from leitai.webnav.page.probe import (
    Findings,
    at_sight,
    calendar_findings,
    is_date_by_class_only,
    needs_opening,
    probe,
)
from leitai.webnav.page.session import Session
from leitai.webnav.page.sighting import Scene, Sighting, look
from leitai.webnav.page.world import ActionError, GoneError

QUICK_SECONDS = 0.4
THOROUGH_SECONDS = 8.0
"""How long one tree or long list is explored."""
MOST_NOTICES = 4
LATE_FORM_SECONDS = 4.0
_SPEAKS_OF_PERIOD = re.compile(
    r"[\d日号天][到至~～]|[近内]|以来|至今|季度|周|[年月](?![\d一二三四五六七八九十])"
)
_SPEAKS_OF_CLOCK = re.compile(r"[\d一二两三四五六七八九十][点时:：]|小时|分钟")


@dataclass(frozen=True)
class Focus:
    """What a reading is for, so that it need not open everything."""

    words: str = ""
    """The branches of a large tree that these words name are read first."""
    names_fields: bool = False
    """The words hold the key of every field that matters, as a label does."""

    def includes(self, field: Sighting) -> bool:
        if self.names_fields:
            names = (field.caption, field.placeholder, *field.state.values)
            return any(name and plain(name) in plain(self.words) for name in names)
        # A calendar matters to the plan only where a time, or a whole period for one box, may be asked for.
        if field.kind != "date" or not self.words or _SPEAKS_OF_CLOCK.search(self.words):
            return True
        if is_date_by_class_only(field):
            return True
        return not (field.range_start or field.range_end) and bool(_SPEAKS_OF_PERIOD.search(self.words))


class Reading:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.folds = Folds(self.look)
        self.scene = Scene()
        self.closed_notices: list[str] = []
        """The captions of the buttons that closed notices."""
        self.disturbed: set[str] = set()
        """The boxes that opening has changed, and that would not go back."""
        self._sightings: dict[str, Sighting] = {}
        self._findings: dict[str, Findings] = {}
        self._stale: set[str] = set()
        self._skipped: set[str] = set()

    def look(self) -> Scene:
        self.scene = look(self.session)
        self._sightings |= self.scene.sightings
        return self.scene

    def explore(self, focus: Focus, *, thorough: bool) -> None:
        """Close notices, open the fields that have not been read, and unfold what is folded."""
        self.look()
        self._close_notices()
        self._probe(focus, thorough)
        while self.folds.open_next(self.scene):
            self._probe(focus, thorough)

    def controls(self) -> list[Control]:
        """Those on show, and those that a fold hides for now."""
        hidden = self.folds.hidden(self.scene)
        away = (field for key, field in self._sightings.items() if key in hidden)
        return self.named([*self.scene.sightings.values(), *away])

    def named(self, fields: Sequence[Sighting]) -> list[Control]:
        """Sightings as controls, with all that opening them has shown so far."""
        return controls_of((self._with_purpose(field), self._findings_of(field)) for field in fields)

    def sighting(self, key: str) -> Sighting:
        if key not in self._sightings and key not in self.look().sightings:
            raise ActionError("it is not on this page")
        return self._sightings[key]

    def await_controls(self) -> None:
        """Give a page that draws its form late a moment to do so."""
        deadline = time.monotonic() + LATE_FORM_SECONDS
        while time.monotonic() < deadline and not self.look().inputs:
            self.session.settle(self.session.top)

    def forget_options(self, controls: Collection[Control]) -> None:
        """Have the next reading open these dropdowns again, since what they offer may have changed."""
        self._stale.update(control.id for control in controls)

    @property
    def is_partial(self) -> bool:
        """A list or a tree was not read to its end, and a thorough reading would get further."""
        return not all(findings.complete for findings in self._findings.values())

    @property
    def has_unopened(self) -> bool:
        return bool(self._skipped)

    def learn_calendar(self, field: Sighting, contents: Contents | None) -> None:
        """Take note of a calendar that is open for the first time, and object if it is not as was assumed."""
        if field.page_id not in self._skipped:
            return
        if contents is None or contents.calendar is None:
            self._stale.add(field.page_id)
            raise ActionError("it opens no calendar")
        self._skipped.discard(field.page_id)
        assumed, found = at_sight(field), calendar_findings(field, contents, contents.calendar)
        self._findings[field.page_id] = found
        if found.holds_range != assumed.holds_range or (not assumed.date_format and found.date_format != ISO):
            raise ActionError("its calendar is of another kind than it seemed")

    def keep_as_text(self, field: Sighting) -> None:
        """A text box stays one, also when what is typed into it looks like a date."""
        self._findings.setdefault(field.page_id, Findings(Kind.TEXT))
        self._skipped.discard(field.page_id)

    def learn(self, key: str, lesson: Lesson) -> None:
        if key not in self._findings:
            return
        findings = replace(self._findings[key], multiple=self._findings[key].multiple or lesson.multiple)
        if lesson.children:
            options = _grafted(findings.options, lesson.parent, tuple(map(Option, lesson.children)))
            findings = replace(findings, kind=Kind.TREE, options=options, multiple=False)
        self._findings[key] = findings

    def _close_notices(self) -> None:
        for _ in range(MOST_NOTICES):
            if (closer := self.scene.notice_closer) is None or len(self.closed_notices) >= 2 * MOST_NOTICES:
                return
            with suppress(GoneError), self.session.guarded(closer.world):
                closer.call("press")
                closer.settle()
            self.closed_notices.append(closer.caption)
            if self.look().notice_closer:
                closer.settle(timers=True)
                self.look()

    def _probe(self, focus: Focus, thorough: bool) -> None:
        for key, field in self.scene.sightings.items():
            known = self._findings.get(key)
            due = known is None or key in self._stale or (thorough and not known.complete)
            if not due or not needs_opening(field):
                continue
            if not thorough and not focus.includes(field) and key not in self._stale and known is None:
                self._skipped.add(key)
                continue
            self._stale.discard(key)
            self._skipped.discard(key)
            partner = self._findings.get(field.qualified(field.range_start))
            if partner and partner.kind is Kind.DATE and field.kind == "date":
                self._findings[key] = partner
                continue
            with suppress(GoneError, ActionError):
                seconds = THOROUGH_SECONDS if thorough else QUICK_SECONDS
                found = probe(field, focus.words, seconds, thorough=thorough)
                # Another thorough reading would get no further.
                found = replace(found, complete=found.complete or thorough)
                if found.disturbed:
                    self.disturbed.add(key)
                # Once something is chosen, a face no longer shows its caption.
                self._findings[key] = (
                    replace(found, prompt=known.prompt) if known and known.options else found
                )

    def _findings_of(self, field: Sighting) -> Findings:
        opened = field.page_id in self._findings and len(field.options) <= 1
        return self._findings[field.page_id] if opened else at_sight(field)

    def _with_purpose(self, field: Sighting) -> Sighting:
        return replace(field, purpose="search") if field.page_id in self.folds.searches else field


def _grafted(
    options: tuple[Option, ...], parent: OptionPath, children: tuple[Option, ...]
) -> tuple[Option, ...]:
    if not parent:
        return children
    return tuple(
        Option(option.text, _grafted(option.children, parent[1:], children))
        if option.text == parent[0]
        else option
        for option in options
    )
