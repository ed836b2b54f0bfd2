"""A planner that asks a language model on any OpenAI-compatible server, under a schema made from the form."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import date
from importlib.resources import files
from typing import Any

import httpx
from pydantic import BaseModel, ValidationError

from leitai.errors import LeitaiError
from leitai.webnav.controls import Control, Plan
from leitai.webnav.planner.fields import Field, Role, build_fields, key_of
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.periods import find_periods
from leitai.webnav.planner.slots import fill

TIMEOUT_SECONDS = 300
_LONGEST_TEXT = 100
_MOST_LEFTOVERS = 3
_ISO_DATE = "^[0-9]{4}(-[0-9]{2}(-[0-9]{2}( [0-9]{2}:[0-9]{2}:[0-9]{2})?)?)?$"
_PROMPT = files(__package__).joinpath("data/prompt.txt").read_text("utf-8")


class _Answer(BaseModel):
    fields: dict[str, str | list[str] | bool | None]
    leftover: list[str]


class LlmPlanner:
    def __init__(self, url: str, model: str = "", api_key: str | None = None) -> None:
        """`url` is the server's base address, such as http://127.0.0.1:8080/v1."""
        self._url = url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._model = model
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}

    def plan(self, instruction: str, controls: Sequence[Control], today: date) -> Plan:
        fields = _by_name(build_fields(controls, {}))
        answer = self._ask(_question(instruction, fields, today), _schema(fields))
        steps, leftover, doubts = [], [text for text in answer.leftover if text.strip()], []
        for name, value in answer.fields.items():
            if value in (None, "", []):
                continue
            own = fill(fields[name], value, today) if name in fields else []
            steps += own
            if not own:
                leftover.append(f"{name}={value}")
            elif fields[name].role is Role.TEXT and _made_up(own[0].text, instruction):
                doubts.append(
                    f"The model put {own[0].text} into {name}, but the instruction does not say so."
                )
        return Plan(tuple(steps), tuple(leftover), tuple(doubts))

    def _ask(self, question: str, schema: dict[str, Any]) -> _Answer:
        request = {
            "model": self._model,
            "temperature": 0,
            "messages": [{"role": "system", "content": _PROMPT}, {"role": "user", "content": question}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "plan", "strict": True, "schema": schema},
            },
        }
        try:
            response = httpx.post(self._url, json=request, headers=self._headers, timeout=TIMEOUT_SECONDS)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise LeitaiError(
                f"The language model's server did not answer: {error}. Check its address."
            ) from None
        if response.is_error:
            raise LeitaiError(
                f"The language model's server answered {response.status_code}: {response.text[:300]}"
            )
        try:
            return _Answer.model_validate_json(response.json()["choices"][0]["message"]["content"])
        except (ValidationError, ValueError, LookupError, TypeError):
            raise LeitaiError(
                "The language model's answer does not follow the schema. Use a server that supports "
                "response_format with json_schema, with a context long enough for the form."
            ) from None


def _by_name(fields: Sequence[Field]) -> dict[str, Field]:
    named = {}
    seen: Counter[str] = Counter()
    for field in fields:
        name = field.caption or field.control.placeholder or key_of(field.control)
        name += "（起）" if field.upper else "（止）" if field.lower else ""
        seen[name] += 1
        named[name if seen[name] == 1 else f"{name}_{seen[name]}"] = field
    return named


def _question(instruction: str, fields: dict[str, Field], today: date) -> str:
    """Models are poor at calendar arithmetic, so the question carries the dates worked out."""
    dates = {instruction[one.start : one.end]: one.ends() for one in find_periods(fold(instruction), today)}
    form = {
        name: _value_schema(field) | ({"unit": field.unit} if field.unit else {})
        for name, field in fields.items()
    }
    return json.dumps(
        {"today": str(today), "form": form, "dates": dates, "instruction": instruction}, ensure_ascii=False
    )


def _schema(fields: dict[str, Field]) -> dict[str, Any]:
    values = {name: {"anyOf": [{"type": "null"}, _value_schema(field)]} for name, field in fields.items()}
    leftover = {
        "type": "array",
        "items": {"type": "string", "maxLength": _LONGEST_TEXT},
        "maxItems": _MOST_LEFTOVERS,
    }
    return _object({"fields": _object(values), "leftover": leftover})


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _value_schema(field: Field) -> dict[str, Any]:
    if field.role is Role.DATE:
        return {"type": "string", "pattern": _ISO_DATE}
    if field.role is Role.CHECKBOX and len(field.choices) == 1:
        return {"type": "boolean"}
    options = list(dict.fromkeys("/".join(choice.path) for choice in field.choices))
    one = {"type": "string", "enum": options} if options else {"type": "string", "maxLength": _LONGEST_TEXT}
    return {"type": "array", "items": one, "maxItems": max(len(options), 1)} if field.multiple else one


def _made_up(text: str, instruction: str) -> bool:
    """A text is copied from the instruction. A number or a date may be respelled."""
    return fold(text) not in fold(instruction) and any(map(str.isalpha, text))
