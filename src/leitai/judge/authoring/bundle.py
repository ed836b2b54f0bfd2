"""The parts of a Codabench bundle's competition.yaml, version 2, that Leitai can use."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

import dateutil.parser
import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from leitai.errors import LeitaiError
from leitai.judge.submission import Submission

DESCRIPTION = "competition.yaml"


def _instant(value: Any) -> Any:
    """What was written, offset and time included. As on Codabench, months come first and UTC is assumed."""
    if not isinstance(value, str | date):
        return value
    moment = dateutil.parser.parse(str(value))
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)


def _indexes(value: Any) -> Any:
    return str(value).split(",") if isinstance(value, str | int) else value


Instant = Annotated[datetime, BeforeValidator(_instant)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)


class Page(Section):
    title: str
    file: str


class Task(Section):
    index: int
    name: str = ""
    description: str = ""
    scoring_program: str | None = None
    ingestion_program: str | None = None
    input_data: str | None = None
    reference_data: str | None = None
    ingestion_only_during_scoring: bool = False


class Solution(Section):
    index: int = 0
    tasks: list[int] = []
    path: str | None = None


class Phase(Section):
    index: int | None = None
    name: str = ""
    start: Instant
    end: Instant | None = None
    tasks: list[int] = Field(min_length=1)
    max_submissions_per_day: int = 5
    max_submissions: int = 100
    execution_time_limit: float = 600
    public_data: str | None = None
    starting_kit: str | None = None


class Column(Section):
    key: str
    title: str = ""
    index: int
    sorting: Literal["asc", "desc"] = "desc"
    computation: Literal["avg", "sum", "min", "max"] | None = None
    computation_indexes: Annotated[list[int], BeforeValidator(_indexes)] = []


class Leaderboard(Section):
    primary_index: int = 0
    submission_rule: str = "Add"
    columns: list[Column] = Field(min_length=1)


class Bundle(Section):
    title: str
    description: str = ""
    terms: str | None = None
    pages: list[Page] = []
    docker_image: str = "codalab/codalab-legacy:py37"
    tasks: list[Task] = Field(min_length=1)
    solutions: list[Solution] = []
    phases: list[Phase] = Field(min_length=1)
    leaderboards: list[Leaderboard] = Field(min_length=1)


def bundle_root(contents: Submission) -> str | None:
    """The folder that holds competition.yaml, as a prefix: the top, or a folder that was zipped whole."""
    found = [
        name for name in contents.files if name.count("/") <= 1 and name.rpartition("/")[2] == DESCRIPTION
    ]
    return min(found, key=len).removesuffix(DESCRIPTION) if found else None


def parse_bundle(text: bytes) -> Bundle:
    try:
        document = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise LeitaiError(f"{DESCRIPTION} is not valid YAML: {error}") from None
    if not isinstance(document, dict) or str(document.get("version")) not in ("2", "2.0"):
        raise LeitaiError(
            f"{DESCRIPTION} is not version 2. Upload it to Codabench, and import that site's dump."
        )
    try:
        return Bundle.model_validate(_without_blanks(document))
    except ValidationError as error:
        fault = error.errors()[0]
        raise LeitaiError(
            f"Correct {DESCRIPTION}. {'.'.join(map(str, fault['loc']))}: {fault['msg']}."
        ) from None


def _without_blanks(value: Any, depth: int = 5) -> Any:
    """A key that is left empty means its default. The depth stops aliases that refer to themselves."""
    if depth and isinstance(value, dict):
        return {
            key: _without_blanks(item, depth - 1) for key, item in value.items() if item not in (None, "")
        }
    if depth and isinstance(value, list):
        return [_without_blanks(item, depth - 1) for item in value]
    return value
