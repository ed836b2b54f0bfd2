"""What a run did: the values that it filled, what it could not do, and the results."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from leitai.webnav.controls import Kind, Step


class Status(StrEnum):
    SUBMITTED = "submitted"
    FILLED = "filled"  # all is in place, and submitting was not asked for
    STOPPED = "stopped"  # something was left over or did not take, so nothing was submitted


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Filled:
    key: str
    kind: Kind
    value: str | bool | tuple[str, ...]
    """A box's text, a dropdown's options with their ancestors, or whether a choice is on."""
    group: str = ""

    @classmethod
    def by(cls, step: Step) -> "Filled":
        control = step.control
        value: str | bool | tuple[str, ...] = step.checked
        if control.kind in (Kind.TEXT, Kind.DATE):
            value = step.text
        elif control.kind in (Kind.SELECT, Kind.TREE):
            value = tuple(" / ".join(path) for path in step.options)
        return cls(control.key, control.kind, value, control.group)

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            return f"{self.group + ': ' if self.group else ''}{'' if self.value else 'not '}{self.key}"
        return f"{self.key}: {self.value if isinstance(self.value, str) else '、'.join(self.value)}"


@dataclass(frozen=True)
class Outcome:
    instruction: str
    today: date
    status: Status
    filled: tuple[Filled, ...] = ()
    leftover: tuple[str, ...] = ()
    """The parts of the instruction that fit no control."""
    problems: tuple[str, ...] = ()
    """A sentence for each other reason to stop."""
    dialogs: tuple[str, ...] = ()
    """What the page said in each `alert`, `confirm` or `prompt`. All were dismissed."""
    pressed: str = ""
    table: Table | None = None
    seconds: float = 0.0
    """From the start of reading to the press of the button."""

    @property
    def ok(self) -> bool:
        return self.status is not Status.STOPPED

    @property
    def submitted(self) -> bool:
        return self.status is Status.SUBMITTED

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it stopped, in sentences."""
        return (*(f"No control fits “{part}”." for part in self.leftover), *self.problems)

    def as_json(self) -> dict[str, Any]:
        return {
            "instruction": self.instruction,
            "today": self.today.isoformat(),
            "status": self.status.value,
            "filled": [
                {"key": one.key, "type": one.kind.value, "group": one.group, "value": one.value}
                for one in self.filled
            ],
            "leftover": self.leftover,
            "problems": self.problems,
            "dialogs": self.dialogs,
            "pressed": self.pressed,
            "table": self.table and {"columns": self.table.columns, "rows": self.table.rows},
            "seconds": round(self.seconds, 3),
        }
