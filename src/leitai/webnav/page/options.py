"""Walks the options of an open list, tree or cascade: to read them all, or to find one."""

import time
import unicodedata
from collections.abc import Callable, Iterator

from leitai.webnav.controls import Option, OptionPath
from leitai.webnav.page.popup import Popup, Row

INDENT_PX = 5
MOST_OPTIONS = 5000
MOST_MOVES = 600
HINTED_SECONDS = 5.0
LATE_CHILDREN_MS = 400
"""A busy page may start to load a branch too late for its timer to be noticed."""


def plain(text: str) -> str:
    """Text for comparing: no spaces, one width and one letter case."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


class OptionWalk:
    """Knows the path of each row on show, also when its ancestors have scrolled away."""

    def __init__(self, popup: Popup) -> None:
        self.popup = popup
        self.opened: set[OptionPath] = set()
        self._passed: list[Row] = []
        self._trail: OptionPath = ()
        self._opens_on_hover: bool | None = None

    @property
    def rows(self) -> list[Row]:
        return self.popup.contents.rows if self.popup.contents else []

    def paths(self) -> dict[int, OptionPath]:
        """The path of each row, by its place."""
        if any(row.sideways for row in self.rows):
            reached = ((place, row) for place, row in enumerate(self.rows) if row.column <= len(self._trail))
            return {place: (*self._trail[: row.column], row.text) for place, row in reached}
        self._passed = _overlap(self._passed, self.rows)
        return dict(enumerate(list(_nest(self._passed))[len(self._passed) - len(self.rows) :]))

    def folded(self, paths: dict[int, OptionPath]) -> list[int]:
        parents = {path[:-1] for path in paths.values()}
        shut = (place for place, path in paths.items() if path not in parents and path not in self.opened)
        return [place for place in shut if self.rows[place].branch and self._is_shut(self.rows[place])]

    @staticmethod
    def _is_shut(row: Row) -> bool:
        return row.sideways or not row.open

    def expand(self, places: list[int], paths: dict[int, OptionPath], *, needed: bool = True) -> None:
        """A tree opens many branches at once, and a cascade only the first."""
        before = self.rows
        if before[places[0]].sideways:
            places, self._trail = places[:1], paths[places[0]]
        self.opened.update(paths[place] for place in places)
        # Where a cascade opens under the mouse, a click would choose the branch itself.
        if before[places[0]].sideways and self._opens_on_hover is not False:
            for place in (*self._detour(places[0]), places[0]):
                self._hover(place)
            if self._opens_on_hover:
                return
            before = self.rows
        self.popup.call("clickRows", places, "expander")
        self.popup.await_contents(unlike=before)
        if self._still_bare(places, paths):
            self.popup.field.settle(timers=True)
            self.popup.look()
        if needed and self._still_bare(places, paths):
            self.popup.field.session.page.wait_for_timeout(LATE_CHILDREN_MS)
            self.popup.look()

    def _detour(self, place: int) -> list[int]:
        """A branch that is open already shows no sign under the mouse, so a neighbour is tried first."""
        column = self.rows[place].column
        if self._opens_on_hover or self.rows[-1].column == column:
            return []
        branches = (at for at, row in enumerate(self.rows) if row.sideways and row.column == column)
        return [at for at in branches if at != place][:1]

    def _hover(self, place: int) -> None:
        before = self.rows
        self.popup.call("hoverRow", place)
        self.popup.await_contents(unlike=before)
        self._opens_on_hover = self._opens_on_hover or _texts(self.rows) != _texts(before)

    def _still_bare(self, places: list[int], old_paths: dict[int, OptionPath]) -> bool:
        """A branch may mark itself open first, and load its children later."""
        parents = {path[:-1] for path in self.paths().values()}
        return any(old_paths[place] not in parents for place in places)

    def scroll(self, *, to_top: bool = False) -> bool:
        before = self.rows
        if not self.popup.call("scrollPopup", to_top):
            return False
        self._passed = [] if to_top else self._passed
        self.popup.await_contents(unlike=before)
        return True

    def read(self, hint: str, seconds: float) -> tuple[tuple[Option, ...], bool]:
        """The options, and whether they are all. Past the time, only branches in the hint are opened."""
        started = time.monotonic()
        branches: dict[OptionPath, bool] = {}
        self.scroll(to_top=True)
        for _ in range(MOST_MOVES):
            paths = self.paths()
            branches |= {path: self.rows[place].branch for place, path in paths.items()}
            folded = sorted(self.folded(paths), key=lambda place: -self.rows[place].column)
            hinted = [place for place in folded if self.rows[place].text[:2] in hint]
            if (spent := time.monotonic() - started) > seconds + HINTED_SECONDS:
                break
            late = spent > seconds or len(branches) > MOST_OPTIONS
            if wanted := hinted or ([] if late else folded):
                self.expand(wanted, paths, needed=bool(hinted))
            elif late and self.popup.call("canScrollPopup"):
                break
            elif not self.scroll():
                options = _tree(branches, self.opened)
                return options, not any(option.folded for option in _flat(options))
        return _tree(branches, self.opened), False

    def find(self, wanted: OptionPath, matches: Callable[[OptionPath], bool]) -> int | None:
        """Bring a row on show and give its place. The ancestors of `wanted` are opened on the way."""
        self.opened.clear()
        at_top = False
        for _ in range(MOST_MOVES):
            paths = self.paths()
            if found := [place for place, path in paths.items() if matches(path)]:
                return found[0]
            ancestors = [place for place in self.folded(paths) if wanted[: len(paths[place])] == paths[place]]
            if ancestors:
                self.expand(ancestors[-1:], paths)
            elif not at_top:
                at_top = True
                self.scroll(to_top=True)
            elif not self.scroll():
                break
        return None


def _texts(rows: list[Row]) -> list[str]:
    return [row.text for row in rows]


def _overlap(passed: list[Row], shown: list[Row]) -> list[Row]:
    """The rows from the top of the list to the last one on show."""
    marks = [(row.text, row.level) for row in passed]
    first = [(row.text, row.level) for row in shown[:3]]
    for length in range(len(first), 0, -1):
        for at in range(len(marks) - length + 1):
            if marks[at : at + length] == first[:length]:
                return passed[:at] + shown
    return passed + shown


def _nest(rows: list[Row]) -> Iterator[OptionPath]:
    ancestors: list[Row] = []
    for row in rows:
        while ancestors and row.level < ancestors[-1].level + INDENT_PX:
            ancestors.pop()
        yield (*(ancestor.text for ancestor in ancestors), row.text)
        if row.branch:
            ancestors.append(row)


def _tree(branches: dict[OptionPath, bool], opened: set[OptionPath]) -> tuple[Option, ...]:
    children: dict[OptionPath, list[OptionPath]] = {}
    for path in branches:
        children.setdefault(path[:-1], []).append(path)

    def grow(parent: OptionPath) -> tuple[Option, ...]:
        return tuple(
            Option(
                path[-1], grow(path), folded=branches[path] and path not in children and path not in opened
            )
            for path in children.get(parent, [])
        )

    return grow(())


def _flat(options: tuple[Option, ...]) -> Iterator[Option]:
    for option in options:
        yield option
        yield from _flat(option.children)
