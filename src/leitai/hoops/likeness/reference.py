"""People's distributions, kept as histograms with a word on where they came from."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from leitai.errors import LeitaiError
from leitai.hoops.likeness.measures import MEASURES, Counts, Measure
from leitai.hoops.likeness.tally import PLAYER_NAMES, Tally
from leitai.text import decode

PEOPLE = Path(__file__).with_name("people.json")
LEAGUE = Path(__file__).with_name("league.json")

Count = Annotated[int, Field(ge=0)]


class Histogram(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    bins: tuple[str, ...]
    players: dict[str, tuple[Count, ...]]
    squares: dict[str, Count] = Field(default_factory=dict)  # see Tally


class Reference(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal[1] = 1
    sources: tuple[str, ...]
    measures: dict[str, Histogram]

    @model_validator(mode="after")
    def _fits_the_measures(self) -> Self:
        labels = {measure.name: measure.labels for measure in MEASURES}
        for name, histogram in self.measures.items():
            sizes = {len(counts) for counts in histogram.players.values()}
            if histogram.bins != labels.get(name) or not sizes <= {len(histogram.bins)}:
                raise ValueError(f"there is no measure {name} with those bins")
            if unknown := histogram.players.keys() - PLAYER_NAMES:
                raise ValueError(f"there is no player {min(unknown)}")
        return self

    def table(self, measure: Measure) -> Counts:
        """As in a Tally."""
        histogram = self.measures.get(measure.name, Histogram(bins=measure.labels, players={}))
        none = (0,) * len(measure.labels)
        rows = [(*histogram.players.get(name, none), histogram.squares.get(name, 0)) for name in PLAYER_NAMES]
        return np.array(rows, np.float64)

    def save(self, path: Path) -> None:
        """With each measure's details on one line, for people to read."""
        text = re.sub(r"\n {4,}|\n {3}(?=[]}])", " ", self.model_dump_json(indent=1))
        path.write_text(text + "\n", encoding="utf-8")


def build_reference(tally: Tally, source: str = "") -> Reference:
    measures = {}
    for measure in MEASURES:
        table = tally.tables[measure.name].astype(np.int64).tolist()
        rows = {name: row for name, row in zip(PLAYER_NAMES, table, strict=True) if any(row)}
        measures[measure.name] = Histogram(
            bins=measure.labels,
            players={name: row[:-1] for name, row in rows.items()},
            squares={name: row[-1] for name, row in rows.items()},
        )
    size = f"{tally.frames:,.0f} frames in {tally.tracks:,} recordings."
    return Reference(sources=(f"{size} {source}".strip(),), measures=measures)


def with_league_figures(people: Reference) -> Reference:
    """Published figures stand in where recordings are too few to tell the players apart."""
    league = _read(LEAGUE)
    return Reference(sources=people.sources + league.sources, measures=people.measures | league.measures)


def load_reference(path: Path | None = None) -> Reference:
    return _read(path) if path else with_league_figures(_read(PEOPLE))


def _read(path: Path) -> Reference:
    try:
        return Reference.model_validate_json(decode(path.read_bytes()) or "")
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"{part}: " for part in fault["loc"])
        raise LeitaiError(
            f"{path} is not a reference ({place}{fault['msg']}). `leitai hoops reference` builds one."
        ) from None
