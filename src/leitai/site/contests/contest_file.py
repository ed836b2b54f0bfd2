"""The keys of contest.toml, and how the file is read. Other apps add tables of their own to `sections`."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AwareDatetime, BeforeValidator, Field, create_model

from leitai.errors import LeitaiError
from leitai.judge.problem import SETTINGS_FILE, ProblemError, validated
from leitai.judge.settings import Table
from leitai.site.contests.models import Contest
from leitai.site.contests.models.programme import BY_SCORE, PHASE_NAME_LENGTH
from leitai.site.problems.models import TITLE_LENGTH

MOST_BYTES = 2**20
WRITTEN_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.Z+-]*")  # in quotes, as people often write one
LARGEST_NUMBER = 1_000_000
YEARS = range(1970, 9000)  # inside what every zone, database and offset can hold


def _moment(value: object) -> object:
    if not isinstance(value, datetime):
        raise ValueError("write a date and a time, such as 2027-05-26T00:00:00")
    if value.year not in YEARS:
        raise ValueError(f"the year must lie between {YEARS[0]} and {YEARS[-1]}")
    return value


def _named(key: str) -> BeforeValidator:
    """Lets a string stand for a table that has only this key."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


Moment = Annotated[AwareDatetime, BeforeValidator(_moment)]
Count = Annotated[int, Field(strict=True, ge=1, le=LARGEST_NUMBER)]
Name = Annotated[str, Field(min_length=1, max_length=PHASE_NAME_LENGTH, pattern=r"^[^\x00-\x1f]*$")]
Title = Annotated[str, Field(max_length=TITLE_LENGTH, pattern=r"^[^\x00-\x1f]*$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class TrackTable(Table):
    problem: Annotated[Text, Field(min_length=1)]
    weight: Annotated[float, Field(gt=0, le=LARGEST_NUMBER)] = 1
    per_day: Count | None = None
    total: Count | None = None
    ranking: str = BY_SCORE


class PhaseTable(Table):
    name: Name
    name_zh: Name | Literal[""] = ""
    problems: Annotated[list[Annotated[TrackTable, _named("problem")]], Field(min_length=1)]
    start: Moment
    end: Moment | None = None
    per_day: Count | None = None
    total: Count | None = None
    shared_limits: bool = False
    requires: Name | None = None
    requires_score: float | None = None
    freeze: Moment | None = None
    release: Moment | None = None
    downloads: list[Text] = Field(default_factory=list)


class QuestionTable(Table):
    text: Name
    text_zh: Name | Literal[""] = ""
    required: bool = True


class ContestFile(Table):
    title: Annotated[Title, Field(min_length=1)]
    title_zh: Title = ""
    timezone: str = "UTC"
    description: Text = ""
    description_zh: Text = ""
    rules: Text = ""
    rules_zh: Text = ""
    end: Moment | None = None
    counts: Literal["best", "latest", "chosen"] = "best"
    team_size: Count = 1
    teams_until: Moment | None = None
    approve_teams: bool = False
    approve_entrants: bool = False
    verify_identity: bool = False
    questions: list[Annotated[QuestionTable, _named("text")]] = Field(default_factory=list)
    discussion: bool = True
    practice: bool = False
    phase: Annotated[list[PhaseTable], Field(min_length=1)]


@dataclass(frozen=True)
class Section:
    """A top-level key of contest.toml that another app owns."""

    kind: object  # the pydantic type of its value; use `Moment` for times
    # Gets the saved contest, the value (None if the key is absent) and the file's folder, inside the
    # transaction that loads the contest. It also runs for `--update`.
    apply: Callable[[Contest, Any, Path], None]


sections: dict[str, Section] = {}


def read_contest_file(path: Path, *, first_day: date | None = None) -> ContestFile:
    """With `first_day`, every time moves by the whole days that make the contest start on that day."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise LeitaiError(f"{path} is larger than 1 MB, so it is no contest file.")
        raw = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise LeitaiError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LeitaiError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise LeitaiError(f"{path} is not valid TOML: {error}.") from None
    zone = _zone(raw.get("timezone", "UTC"))
    parsed = _parsed(_placed(raw, zone, timedelta()), path)
    if first_day is None:
        return parsed
    shift = first_day - min(phase.start for phase in parsed.phase).astimezone(zone).date()
    return _parsed(_placed(raw, zone, shift), path)


def _zone(name: object) -> ZoneInfo:
    names = {known.lower(): known for known in available_timezones()}
    if str(name).lower() not in names:
        raise LeitaiError(f"There is no time zone named {name}. Use a name such as Asia/Shanghai or UTC.")
    return ZoneInfo(names[str(name).lower()])


def _placed(value: Any, zone: ZoneInfo, shift: timedelta, key: str = "") -> Any:
    """Puts every time that names no offset in the contest's zone."""
    match value:
        case dict():
            return {name: _placed(inner, zone, shift, name) for name, inner in value.items()}
        case list():
            return [_placed(inner, zone, shift) for inner in value]
        case str() if key == "timezone":
            return zone.key
        case str() if WRITTEN_TIME.fullmatch(value):
            with suppress(ValueError):  # a date that does not exist is reported with its key
                return _placed(datetime.fromisoformat(value), zone, shift)
        case datetime():
            return value.replace(tzinfo=value.tzinfo or zone) + shift
        case date() if key == "start":  # for an end, people differ on whether the day itself is included
            return datetime.combine(value + shift, time(), zone)
    return value


def _parsed(raw: dict[str, Any], path: Path) -> ContestFile:
    added: dict[str, Any] = {key: (section.kind, None) for key, section in sections.items()}
    model: type[ContestFile] = create_model("WholeFile", __base__=ContestFile, **added)
    try:
        return validated(model, raw)
    except ProblemError as error:
        raise LeitaiError(str(error).replace(SETTINGS_FILE, path.name, 1)) from None
