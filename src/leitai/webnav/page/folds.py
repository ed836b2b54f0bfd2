"""Opens the parts of a form that are folded behind 展开 or 高级搜索, and folds them again."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from leitai.webnav.page.sighting import Scene, Sighting
from leitai.webnav.page.toggle import switch
from leitai.webnav.page.world import ActionError

MOST_FOLDS = 8
BESIDE_PX = 60
_SEARCHES = re.compile("搜索|检索|查询")


@dataclass
class Fold:
    button: Sighting
    revealed: set[str]
    replaced: set[str]
    """What went out of reach when it opened, as a simple form does under an advanced one."""


class Folds:
    def __init__(self, look: Callable[[], Scene]) -> None:
        self._look = look
        self.opened: list[Fold] = []
        self.searches: set[str] = set()
        """Buttons such as 高级搜索 that turned out to be the search itself."""
        self._tried: set[str] = set()

    def open_next(self, scene: Scene) -> bool:
        """Press one more button that may unfold something. False when there is none left."""
        button = next((one for one in scene.sightings.values() if self._may_unfold(one, scene)), None)
        if button is None or len(self._tried) >= MOST_FOLDS:
            return False
        self._tried.add(button.page_id)
        searches = bool(_SEARCHES.search(button.caption))
        if searches and not any(one.purpose == "search" for one in scene.sightings.values()):
            self.searches.add(button.page_id)
            return True
        after = self._press(button, scene)
        if revealed := after.inputs - scene.inputs:
            replaced = set(scene.sightings) - set(after.sightings) - {button.page_id}
            self.opened.append(Fold(button, revealed, replaced))
        elif set(after.sightings) != set(scene.sightings):
            self._undo(Fold(button, set(), set()), after)
        elif searches:
            self.searches.add(button.page_id)
        else:
            self._switch_back(scene, after)
        return True

    def _switch_back(self, before: Scene, after: Scene) -> None:
        """The button was one of a row of choices, and has put another out."""
        for key, one in before.sightings.items():
            if one.kind == "radio" and one.state.checked and not after.sightings[key].state.checked:
                with suppress(ActionError):
                    switch(one, True)
                self._look()

    def _may_unfold(self, button: Sighting, scene: Scene) -> bool:
        if button.purpose != "unfold" or button.kind == "link" or button.page_id in self._tried:
            return False
        # A bare 更多 that stands by no part of the form belongs to a list of news or a menu.
        parts = (one for one in scene.sightings.values() if one.family != "button" or one.purpose == "search")
        return button.caption != "更多" or any(abs(one.rect[1] - button.rect[1]) < BESIDE_PX for one in parts)

    def _press(self, button: Sighting, before: Scene) -> Scene:
        with button.session.guarded(button.world):
            button.call("press")
            button.settle()
            after = self._look()
            if after.inputs == before.inputs:
                button.settle(timers=True)
                after = self._look()
        return after

    def _undo(self, fold: Fold, scene: Scene) -> Scene:
        folders = (one for one in scene.sightings.values() if re.match("收起|[普简][通单易]", one.caption))
        button = scene.sightings.get(fold.button.page_id) or scene.dialog_closer or scene.notice_closer
        button = button or next(folders, None)
        return self._press(button, scene) if button else scene

    def reach(self, control_id: str, scene: Scene) -> Scene:
        """Bring a control back on show, by opening its fold or by closing the one that replaced it."""
        for fold in reversed(self.opened):
            if control_id in fold.revealed and control_id not in scene.sightings:
                scene = self.reach(fold.button.page_id, scene)
                scene = self._press(fold.button, scene) if fold.button.page_id in scene.sightings else scene
        for fold in reversed(self.opened):
            if control_id in fold.replaced and control_id not in scene.sightings:
                scene = self._undo(fold, scene)
        return scene

    def close(self, scene: Scene, keep: set[str]) -> Scene:
        """Fold up all that holds none of some controls."""
        for fold in reversed(self.opened):
            if fold.revealed & keep:
                keep = keep | {fold.button.page_id}
            elif fold.revealed & set(scene.sightings):
                scene = self._undo(fold, scene)
        return scene

    def forget_shut(self, scene: Scene) -> None:
        """Under another tab the same button may unfold other fields, so it is to be pressed again."""
        shut = [fold for fold in self.opened if fold.revealed.isdisjoint(scene.sightings)]
        self.opened = [fold for fold in self.opened if not fold.revealed.isdisjoint(scene.sightings)]
        self._tried -= {fold.button.page_id for fold in shut}

    def hidden(self, scene: Scene) -> set[str]:
        """The controls that are out of sight only because of how the folds stand."""
        shown = set(scene.sightings)
        replaced = {key for fold in self.opened if fold.revealed & shown for key in fold.replaced}
        reachable = (fold for fold in self.opened if fold.button.page_id in shown | replaced)
        shut = {key for fold in reachable if not fold.revealed & shown for key in fold.revealed}
        return (replaced | shut) - shown
