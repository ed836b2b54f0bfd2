"""The parts of a Codabench bundle's competition.yaml, version 2, that Leitai can use."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal

import dateutil.parser
import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from leitai.errors import LeitaiError
from leitai.judge.submission import Submission
from leitai.text import decode

DESCRIPTION = "competition.yaml"
QUOTAS = ("max_submissions", "max_submissions_per_day")
DEFAULT_SECONDS = 600


def _instant(value: Any) -> Any:
    """What was written, offset and time included. As on Codabench, months come first and UTC is assumed."""
    if not isinstance(value, str | date | int):
        return value
    try:
        moment = dateutil.parser.parse(str(value))
        return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone(UTC)
    except (ValueError, OverflowError):
        raise ValueError(f"{value} is not a date such as 2027-05-26 14:30:00") from None


def _indexes(value: Any) -> Any:
    """A dump gives a column that is not computed the indexes [""]."""
    indexes = str(value).split(",") if isinstance(value, str | int) else value
    return [index for index in indexes if index != ""] if isinstance(indexes, list) else value


Instant = Annotated[datetime, BeforeValidator(_instant)]
Line = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]  # a folded string ends in a break


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)


class Page(Section):
    title: Line
    file: str


class Task(Section):
    index: int
    name: Line = ""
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
    name: Line = ""
    description: str = ""
    start: Instant
    end: Instant | None = None
    tasks: list[int] = Field(min_length=1)
    max_submissions_per_day: int = 5
    max_submissions: int = 100
    execution_time_limit: Annotated[float, AfterValidator(lambda limit: limit or DEFAULT_SECONDS)] = (
        DEFAULT_SECONDS
    )
    public_data: str | None = None
    starting_kit: str | None = None


class Column(Section):
    key: str
    title: str = ""
    index: int
    sorting: Literal["asc", "desc"] = "desc"
    computation: Literal["avg", "sum", "min", "max", "avg_rank"] | None = None
    computation_indexes: Annotated[list[int], BeforeValidator(_indexes)] = []
    hidden: bool = False


class Leaderboard(Section):
    primary_index: int | None = None
    hidden: bool = False
    submission_rule: str = "Add"
    columns: list[Column] = Field(min_length=1)


class Bundle(Section):
    title: Line
    description: str = ""
    registration_auto_approve: bool | None = None
    forum_enabled: bool = True
    auto_run_submissions: bool = True
    terms: str | None = None
    pages: list[Page] = []
    docker_image: str = "codalab/codalab-legacy:py37"
    tasks: list[Task] = Field(min_length=1)
    solutions: list[Solution] = []
    phases: list[Phase] = Field(min_length=1)
    leaderboards: list[Leaderboard] = Field(min_length=1)


def bundle_root(contents: Submission) -> str | None:
    """The folder that holds competition.yaml, as a prefix: the top, or a folder that was zipped whole."""
    found = [name for name in contents.files if name.rpartition("/")[2] == DESCRIPTION]
    top = min((name.count("/") for name in found), default=0)
    roots = sorted(name.removesuffix(DESCRIPTION) for name in found if name.count("/") == top)
    if len(roots) > 1:
        raise LeitaiError(f"There are bundles in both {roots[0]} and {roots[1]}. Import one at a time.")
    return roots[0] if roots else None


def parse_bundle(content: bytes) -> Bundle:
    if (text := decode(content)) is None:
        raise LeitaiError(f"{DESCRIPTION} is not UTF-8 text. Save it as UTF-8.")
    try:
        document = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise LeitaiError(f"{DESCRIPTION} is not valid YAML: {error}") from None
    if not isinstance(document, dict) or str(document.get("version")) not in ("2", "2.0"):
        raise LeitaiError(
            f"{DESCRIPTION} is not version 2. Upload it to Codabench, and import that site's dump."
        )
    try:
        return Bundle.model_validate(_without_blanks(document))
    except ValidationError as error:
        fault = error.errors()[0]
        place, complaint = ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")
        raise LeitaiError(f"Correct {DESCRIPTION}. {place}: {complaint}.") from None


def _without_blanks(value: Any, depth: int = 5) -> Any:
    """An empty key means its default, or no quota. The depth stops aliases that refer to themselves."""
    if depth and isinstance(value, dict):
        return {
            key: (item or 0) if key in QUOTAS else _without_blanks(item, depth - 1)
            for key, item in value.items()
            if key in QUOTAS or item not in (None, "")
        }
    if depth and isinstance(value, list):
        return [_without_blanks(item, depth - 1) for item in value]
    return value
