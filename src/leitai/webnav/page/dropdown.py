"""Chooses options in a dropdown or a tree, and checks that the choice took."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from leitai.webnav.controls import OptionPath
from leitai.webnav.page.options import OptionWalk, plain
from leitai.webnav.page.popup import Popup, Row
from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import ActionError

_PARTS = re.compile(r"[\s,，、;；/|>()（）\[\]]+")
_MORE_TAGS = re.compile(r"^\+\s*\d+|^\d+$|已选|\d+\s*[项个]|selected")


def shows(values: Sequence[str], text: str) -> bool:
    """Whether a box's face names an option: alone, in a list, or after its ancestors or the caption."""
    name = re.escape(plain(text))
    return any(
        re.search(rf"(^|[,、;/|>:(\-]){name}($|[,、;/|>)(\-×])", plain(value)) for value in values
    ) or any(plain(text) in map(plain, value.split()) for value in values)


def _sums_up(values: Sequence[str]) -> bool:
    return any(map(_MORE_TAGS.search, values))


def best_match(texts: Sequence[str], wanted: str, *, loosely: bool) -> int | None:
    """The row that is the text, or has it as a word, or, when `loosely`, is the only one to contain it."""
    target = plain(wanted)
    if same := [at for at, text in enumerate(texts) if plain(text) == target]:
        return same[0]
    worded = [at for at, text in enumerate(texts) if target in map(plain, _PARTS.split(text))]
    containing = [at for at, text in enumerate(texts) if target in plain(text)] if loosely else []
    return next((found[0] for found in (worded, containing) if len(found) == 1), None)


@dataclass(frozen=True)
class Lesson:
    """What only choosing shows of a list."""

    multiple: bool = False
    parent: OptionPath = ()
    children: tuple[str, ...] = ()
    """The options that came up under the one that was clicked, as cities do under a province."""


def choose(
    field: Sighting,
    wanted: Sequence[OptionPath],
    multiple: bool,
    learn: Callable[[Lesson], None] | None = None,
) -> None:
    """Leave exactly the wanted options chosen."""
    leaves = [path[-1] for path in wanted]
    if sorted(map(plain, field.state_now().values)) == sorted(map(plain, leaves)):
        return
    try:
        if field.family == "native":
            _choose_natively(field, leaves)
        elif field.family == "transfer":
            _transfer(field, leaves)
        elif wanted:
            _Choosing(field, multiple or len(wanted) > 1).run(wanted, learn)
        else:
            _clear(field)
    except ActionError:
        # The `<select>` behind a drawn list is what the form sends, and most widgets follow it.
        if field.family in ("native", "transfer") or not field.options:
            raise
        _choose_natively(field, leaves)


def _choose_natively(field: Sighting, leaves: list[str]) -> None:
    if len(leaves) > 1 and not field.multiple:
        raise ActionError("it takes only one option")
    if not field.call("chooseNative", leaves):
        raise ActionError(f"it offers no {'、'.join(leaves)}")
    field.settle()
    if leaves and not all(shows(field.state_now().values, leaf) for leaf in leaves):
        raise ActionError(f"it did not keep {'、'.join(leaves)}")


def _transfer(field: Sighting, leaves: list[str]) -> None:
    held = field.state_now().values
    for text in [text for text in (*held, *leaves) if (text in held) != (text in leaves)]:
        field.call("transfer", text, text in leaves)
        field.settle()
    if astray := set(leaves) ^ set(field.state_now().values):
        raise ActionError(f"it did not move {'、'.join(sorted(astray))}")


def _clear(field: Sighting) -> None:
    for _ in field.state_now().values:
        if field.state_now().values and field.call("clearBox"):
            field.settle()
    with Popup(field):
        if field.state_now().values:
            raise ActionError("it cannot be emptied")


class _Choosing:
    def __init__(self, field: Sighting, multiple: bool) -> None:
        self.field = field
        self.multiple = multiple
        self.popup = Popup(field)
        self.walk = OptionWalk(self.popup)
        self.face_before = field.state_now().values
        self.chosen: list[OptionPath] = []
        self.texts_before: set[str] = set()
        self.searched = False
        self.nested = False

    def run(self, wanted: Sequence[OptionPath], learn: Callable[[Lesson], None] | None) -> None:
        with self.popup:
            self._open()
            if self.multiple:
                self._unchoose_others(wanted)
            for path in wanted:
                self._choose(path)
            if not self.multiple and self._kept_old_choice():
                self.multiple = True
                self._unchoose_others(wanted)
            if self.popup.contents and self.popup.contents.wheels:
                self._check_wheels(wanted)
            elif learn and self.field.family != "tree":
                learn(self._lesson())
            if self.popup.contents:
                self.popup.confirm()
        if missing := [path for path in self.chosen if not self._is_on_face(path)]:
            self._check_in_list(missing)
        if self.multiple:
            self._check_for_strays()

    def _check_for_strays(self) -> None:
        """Where everything is chosen, one option stood for all. A tree's options stand for each other."""
        face = self.field.state_now().values
        others = self.texts_before - {path[-1] for path in self.chosen}
        strays = sorted(others.intersection(face))
        stood_for_all = len(self.chosen) == 1 and len(strays) == len(others) > 1
        if strays and not self.nested and not stood_for_all:
            raise ActionError(f"it also holds {'、'.join(strays)}")

    def _check_wheels(self, wanted: Sequence[OptionPath]) -> None:
        """确定 takes a row of every wheel, also of one that was left wherever it stood."""
        if len(wanted) > 1:
            raise ActionError("it takes only one option")
        if any(row.column >= len(wanted[0]) and not row.selected for row in self.walk.rows):
            raise ActionError(f"it also needs a choice under {wanted[0][-1]}")

    def _lesson(self) -> Lesson:
        """A list that stays open after a click wants more options, or one of the next level."""
        if not self.walk.rows or (not self.multiple and self.field.until(lambda: not self.popup.look())):
            return Lesson(self.multiple)
        texts = [row.text for row in self.walk.rows]
        fresh = tuple(text for text in texts if text not in self.texts_before)
        # Only its 确定 may have suggested several options, and a click has replaced the list with another.
        replaced = (
            len(self.chosen) == 1 and not self.nested and len(self.texts_before.intersection(texts)) <= 1
        )
        if fresh and not self.searched and (replaced or not self.multiple):
            return Lesson(parent=self.chosen[-1], children=fresh)
        return Lesson(multiple=self.multiple or len(self.chosen[-1]) == 1)

    def _kept_old_choice(self) -> bool:
        """Nothing but its behaviour may show that a list takes several options."""
        face = self.field.state_now().values
        old = [row.text for row in self.walk.rows if shows(self.face_before, row.text) and not row.branch]
        return face != self.face_before and any(
            shows(face, text) for text in old if text != self.chosen[-1][-1]
        )

    def _open(self) -> None:
        self.walk = OptionWalk(self.popup)
        if not self.popup.open() and not self.popup.call("canFilter"):
            raise ActionError("it does not open")

    def _is_on(self, row: Row) -> bool:
        """The `<select>` behind a list knows better than the list's marks."""
        marked = row.selected and not self.field.options and (not row.pointed or _sums_up(self.face_before))
        return marked or shows(self.face_before, row.text)

    def _unchoose_others(self, wanted: Sequence[OptionPath]) -> None:
        def is_other(place: int, path: OptionPath) -> bool:
            related = any(path == other[: len(path)] or other == path[: len(other)] for other in wanted)
            return self._is_on(self.walk.rows[place]) and not related and not self.walk.rows[place].branch

        for path in [path for place, path in self.walk.paths().items() if is_other(place, path)]:
            if (place := self.walk.find(path, path.__eq__)) is not None:
                self._click(place)

    def _choose(self, path: OptionPath) -> None:
        if not self.walk.rows and self.chosen:
            self._open()
        place = self._find(path)
        if place is None and len(path) > 1:
            place = self._drill(path)
        if place is None:
            raise ActionError(f"it offers no {path[-1]}")
        row = self.walk.rows[place]
        self.texts_before |= {row.text for row in self.walk.rows}
        self.nested |= len(path) > 1 or any(row.branch for row in self.walk.rows)
        self.chosen.append((*path[:-1], row.text))
        if not (self.multiple and self._is_on(row)):
            self._click(place)

    def _drill(self, path: OptionPath) -> int | None:
        """Some lists have no expanders: a click on an option brings up the next level."""

        def place_of(text: str) -> int | None:
            rows = reversed(list(enumerate(self.walk.rows)))
            return next((at for at, row in rows if plain(row.text) == plain(text)), None)

        for depth, (parent, child) in enumerate(pairwise(path)):
            # A chosen parent stays on show as a tab above its children, and leads back to its own level.
            for again in (False, True):
                place = place_of(parent)
                if place is None or ((again or place == depth) and place_of(child) is not None):
                    break
                self.texts_before |= {row.text for row in self.walk.rows}
                self.popup.call("clickRows", [place], "label")
                self.field.settle(timers=True)
                self.popup.look()
        return place_of(path[-1])

    def _click(self, place: int) -> None:
        """A tick box that is seen to ignore a click may follow one on the row's text."""
        before, face = self.walk.rows, self.field.state_now().values

        def answered() -> bool:
            return self.popup.look() is None or self.walk.rows != before

        self.popup.call("clickRows", [place], "tick")
        stated = before[place].stated
        if not self.field.until(answered, timers=stated) and stated and self.field.state_now().values == face:
            self.popup.call("clickRows", [place], "label")
            self.field.until(answered, timers=False)

    def _find(self, path: OptionPath) -> int | None:
        target = tuple(map(plain, path))

        def matches(other: OptionPath) -> bool:
            return tuple(map(plain, other[-len(path) :])) == target

        on_show = any(map(matches, self.walk.paths().values()))
        if not on_show and len(path) == 1 and self.popup.call("canFilter"):
            return self._search(path[0])
        return self.walk.find(path, matches)

    def _search(self, text: str) -> int | None:
        self.searched = True
        self.popup.call("filterPopup", text)
        self.field.until(
            lambda: self.popup.look() and plain(text) in (plain(row.text) for row in self.walk.rows)
        )
        self.walk = OptionWalk(self.popup)
        return best_match([row.text for row in self.walk.rows], text, loosely=True)

    def _is_on_face(self, path: OptionPath) -> bool:
        values = self.field.state_now().values
        # A row may add a code or a remark to the name that the face shows.
        shortened = values != self.face_before and any(shows([path[-1]], value) for value in values)
        return shows(values, path[-1]) or shortened

    def _check_in_list(self, missing: list[OptionPath]) -> None:
        """A face may sum its choices up, or never change. The list itself then marks them."""
        self.field.settle(timers=True)
        missing = [path for path in missing if not self._is_on_face(path)]
        if not missing:
            return
        face = self.field.state_now().values
        summed = face != self.face_before and _sums_up(face)
        with self.popup:
            self._open()
            for path in missing:
                place = self._find(path)
                if not summed and (place is None or not self._is_marked(place)):
                    raise ActionError(f"it did not keep {path[-1]}")

    def _is_marked(self, place: int) -> bool:
        """A row may stand out only because the mouse was over it, so its tick box has the last word."""
        row = self.walk.rows[place]
        return row.selected or (not row.stated and self.popup.call("standsOut", place))
