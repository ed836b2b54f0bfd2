"""The contents of problem.toml."""

from typing import Annotated, Any, Self

from packaging.requirements import Requirement
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from leitai.judge.verdict import Tier

# Keeps 0.57 * 100, which is 56.99999999999999, in the tier that starts at 57.
TIER_TOLERANCE = 1e-9


class Table(BaseModel):
    """A table of problem.toml. A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_by_name=True, serialize_by_alias=True
    )


class Limits(Table):
    seconds: float = Field(default=60, gt=0)
    memory_mb: int = Field(default=1024, ge=16)
    cores: int = Field(default=1, ge=1)
    processes: int = Field(default=128, ge=8)
    disk_mb: int | None = Field(default=None, ge=1)  # by default, it follows the size of the answers
    log_kb: int = Field(default=256, ge=1)
    # The protocol has its own defaults for these three.
    upload_mb: float | None = Field(default=None, gt=0)
    unpacked_mb: float | None = Field(default=None, gt=0)
    files: int | None = Field(default=None, ge=1)


class Tiers(Table):
    excellent: float = Field(default=95, ge=0, le=100)
    expected: float = Field(default=80, ge=0, le=100)
    passing: float = Field(default=60, ge=0, le=100, alias="pass")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.passing <= self.expected <= self.excellent:
            raise ValueError("the thresholds must rise from pass to expected to excellent")
        return self

    def of(self, score: float) -> Tier:
        ladder = ((self.excellent, Tier.EXCELLENT), (self.expected, Tier.EXPECTED), (self.passing, Tier.PASS))
        return next((tier for least, tier in ladder if score + TIER_TOLERANCE >= least), Tier.FAIL)


def _named_package(text: str) -> str:
    requirement = Requirement(text)
    if requirement.url:
        raise ValueError(f"{text} gives an address; name a package, such as pillow or pillow==11.0.0")
    return str(requirement)


class RuntimeSettings(Table):
    packages: tuple[Annotated[str, AfterValidator(_named_package)], ...] = ()
    image: str | None = Field(default=None, pattern=r"^[A-Za-z0-9][A-Za-z0-9._:/@-]*$")
    gpu: bool = False

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.image and self.packages:
            raise ValueError("give either an image or packages; an image brings its own")
        if self.gpu and not self.image:
            raise ValueError("a GPU needs an image, which brings the libraries that drive it")
        return self


def canonical_name(name: Any) -> Any:
    """`Language Model` and `language_model` both mean `language-model`."""
    return "-".join(name.lower().replace("_", " ").split()) if isinstance(name, str) else name


class MetricSettings(BaseModel):
    """The scorer's name. Every other key is an option, which the scorer checks."""

    model_config = ConfigDict(frozen=True, extra="allow")

    name: Annotated[str, BeforeValidator(canonical_name)]

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value


class Settings(Table):
    title: str = Field(min_length=1)
    titles: dict[str, str] = {}  # translations of the title, by language code
    protocol: Annotated[str, BeforeValidator(canonical_name)]
    metric: MetricSettings
    public_fraction: float | None = Field(default=None, gt=0, le=1)
    tags: tuple[str, ...] = ()
    demonstration: bool = False
    limits: Limits = Limits()
    tiers: Tiers = Tiers()
    runtime: RuntimeSettings = RuntimeSettings()
    # The table that is named after the protocol, such as [functions]. The protocol checks it.
    functions: dict[str, Any] = {}
    episodes: dict[str, Any] = {}
    match: dict[str, Any] = {}
