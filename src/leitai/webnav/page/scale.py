"""Sets a number with the mouse: drags a slider's handle, or clicks one of a row of stars."""

from dataclasses import dataclass

from leitai.webnav.page.sighting import Sighting
from leitai.webnav.page.world import ActionError

MOST_DRAGS = 12
MOST_NUDGES = 100


@dataclass(frozen=True)
class Track:
    """A slider in its frame's pixels. Its handles' `places` and `values` run from left to right."""

    left: float
    right: float
    y: float
    places: list[float]
    values: list[float]
    end: int
    """Which of the handles is meant."""

    @property
    def value(self) -> float:
        return self.values[self.end]


def set_scale(field: Sighting, text: str) -> None:
    try:
        wanted = float(text or 0)
    except ValueError:
        raise ActionError(f"it takes a number, and {text} is none") from None
    if _number(field) != wanted:
        (_slide if field.family == "slider" else _rate)(field, wanted)
    if (held := _number(field)) != wanted:
        raise ActionError(f"it stands at {held:g} and does not go to {text}")


def _number(field: Sighting) -> float:
    return float(next(iter(field.state_now().values), 0))


def _rate(field: Sighting, count: float) -> None:
    if count.is_integer() and (point := field.call("pointOfStar", int(count))):
        (left, top), mouse = field.world.origin(), field.session.page.mouse
        mouse.click(left + point[0], top + point[1])
        # Stars also light up under the mouse.
        mouse.move(0, 0)
        field.settle()


def _slide(field: Sighting, wanted: float) -> None:
    """A slider need not be linear or say where it ends, so the place is found by halving."""
    track = _look(field)
    bounds = [track.left, track.right]
    if len(track.values) == 2:
        other = 1 - track.end
        if wanted > track.values[other] if other else wanted < track.values[other]:
            track = _drag(field, track, other, bounds[other])
        bounds[other] = track.places[other]
    place = track.places[track.end]
    for _ in range(MOST_DRAGS):
        bounds[track.value > wanted] = place
        if track.value == wanted or bounds[1] - bounds[0] < 1:
            break
        place = sum(bounds) / 2
        track = _drag(field, track, track.end, place)
    up = track.value < wanted
    for _ in range(MOST_NUDGES):
        if track.value == wanted or (track.value < wanted) != up:
            break
        field.call("nudgeSlider", up)
        field.settle()
        before, track = track, _look(field)
        if track.value == before.value:
            break


def _look(field: Sighting) -> Track:
    return Track(**field.call("lookAtSlider"))


def _drag(field: Sighting, track: Track, handle: int, place: float) -> Track:
    (left, top), mouse = field.world.origin(), field.session.page.mouse
    mouse.move(left + track.places[handle], top + track.y)
    mouse.down()
    mouse.move(left + place, top + track.y, steps=2)
    mouse.up()
    field.settle()
    return _look(field)
