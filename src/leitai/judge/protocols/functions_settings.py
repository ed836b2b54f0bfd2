"""The [functions] table of problem.toml: the calls, their arguments, and what each must return."""

from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, StrictInt, model_validator

from leitai.judge.settings import Table


def stays_inside(path: str) -> bool:
    """Whether a path is relative and never climbs, whichever system reads it."""
    strictest = PureWindowsPath(path)
    return not strictest.anchor and ".." not in strictest.parts


def _inner_path(path: str) -> str:
    if not stays_inside(path):
        raise ValueError("give a relative path without ..")
    return str(PurePosixPath(path))


def _identifier(name: str) -> str:
    if not name.isidentifier():
        raise ValueError(f"{name!r} is not a Python name")
    return name


InnerPath = Annotated[str, AfterValidator(_inner_path)]
Identifier = Annotated[str, AfterValidator(_identifier)]
FileName = Annotated[str, Field(pattern=r"^\w[\w.\- ]*$")]


class Argument(Table):
    input: InnerPath | None = None  # a file or folder in the dataset's input/
    result: Identifier | None = None  # what an earlier function returned
    folder: Literal[True] | None = None  # an empty folder to write in
    value: JsonValue = None

    @model_validator(mode="before")
    @classmethod
    def _from_value(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"value": given}

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if len(self.model_fields_set) != 1:
            raise ValueError("give exactly one of input, result, folder and value")
        return self


class Returned(Table):
    max_mb: float = Field(default=100, gt=0)


class ReturnsManifest(Returned):
    kind: Literal["manifest"]
    inside: Identifier  # the argument that is the folder
    max_files: int = Field(default=500, ge=1)


class Ids(Table):
    column: str
    input: InnerPath  # the CSV file that has the same column


class ReturnsTable(Returned):
    kind: Literal["table"]
    columns: tuple[str, ...] = Field(min_length=1)
    ids: Ids | None = None
    allowed: dict[str, Annotated[tuple[StrictInt | str, ...], Field(min_length=1)]] = Field(default={})
    file: FileName = "predictions.csv"

    @model_validator(mode="after")
    def _known_columns(self) -> Self:
        if len(set(self.columns)) < len(self.columns):
            raise ValueError("columns names a column twice")
        for column in [*self.allowed, *([self.ids.column] if self.ids else [])]:
            if column not in self.columns:
                raise ValueError(f"{column} is not among the columns")
        return self


class ReturnsArray(Returned):
    kind: Literal["array"]
    file: FileName = "predictions.npy"


class ReturnsJson(Returned):
    kind: Literal["json"]
    file: FileName = "predictions.json"
    max_mb: float = Field(default=10, gt=0)  # parsed, JSON can take thirty times its size


class Call(Table):
    name: Identifier
    arguments: dict[Identifier, Argument] = Field(default={})
    returns: ReturnsManifest | ReturnsTable | ReturnsArray | ReturnsJson = Field(discriminator="kind")

    @model_validator(mode="after")
    def _manifest_has_a_folder(self) -> Self:
        if isinstance(self.returns, ReturnsManifest):
            argument = self.arguments.get(self.returns.inside)
            if argument is None or not argument.folder:
                raise ValueError("returns.inside must name an argument that is { folder = true }")
        return self


class FunctionsSettings(Table):
    module: str = Field(default="solution.py", pattern=r"^[A-Za-z_]\w*\.py$")
    calls: tuple[Call, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _results_come_earlier(self) -> Self:
        called: set[str | None] = {None}
        for call in self.calls:
            for argument in call.arguments.values():
                if argument.result not in called:
                    raise ValueError(
                        f"{call.name} takes the result of {argument.result}, not called before it"
                    )
            called.add(call.name)
        return self
