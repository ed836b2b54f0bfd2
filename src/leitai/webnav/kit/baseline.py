"""A first entry to the web navigation challenge, which needs nothing but Python.

    python baseline.py label_trainset.json BOARD.json submission.json

On the A board it looks up each slot's type in the training labels. On the B board it only clicks the nodes
and options whose text is in the instruction, so it never types and misses every rewording.
"""

import json
import sys
from pathlib import Path
from typing import Any

OPTION_OF = {"下拉框": "下拉框选项", "导航树下拉框": "导航树下拉框选项"}
TYPED = ("输入框", "日期输入框")

Entries = dict[str, dict[str, str]]


def entry(dom_type: str, value: str = "") -> dict[str, str]:
    return {"dom_type": dom_type, "value": value, "action": "输入" if dom_type in TYPED else "点击"}


class SiteMemory:
    """What one site's training labels show."""

    def __init__(self, labels: list[Entries]) -> None:
        self.search = next(iter(labels[0]))
        self.types: dict[str, str] = {}
        self.routes: dict[str, Entries] = {}  # for each option, the entries that reach it
        for label in labels:
            route: Entries = {}
            for key, step in label.items():
                if step["dom_type"] == "下拉框选项":
                    self.routes[key] = route | {key: step}
                elif step["dom_type"] == "导航树下拉框选项":
                    route = self.routes[key] = route | {key: step}
                else:
                    self.types[key], route = step["dom_type"], {key: step}

    def from_slots(self, slots: dict[str, str | list[str]]) -> Entries:
        entries = {self.search: entry("按钮")}
        for key, slot in slots.items():
            dom_type = self.types.get(key, "输入框" if slot else "单选框")
            if isinstance(slot, str) and dom_type not in OPTION_OF:
                entries[key] = entry(dom_type, slot)
                continue
            entries[key] = entry(dom_type)
            for option in [slot] if isinstance(slot, str) else slot:
                if dom_type == "导航树下拉框":
                    entries |= self.routes.get(option, {})
                entries[option] = entry(OPTION_OF.get(dom_type, "下拉框选项"))
        return entries

    def from_text(self, instruction: str) -> Entries:
        entries = {self.search: entry("按钮")}
        for key, dom_type in self.types.items():
            if key in instruction and dom_type not in (*TYPED, *OPTION_OF):
                entries[key] = entry(dom_type)
        for option, route in self.routes.items():
            if len(option) > 1 and option in instruction:
                entries |= route
        return entries


def answer(page: dict[str, Any], memory: SiteMemory) -> dict[str, Any]:
    if "node_name" in page:
        plans = {text: memory.from_text(text) for text in page["instruction"]}
    else:
        plans = {
            one["instruction"]: memory.from_slots(one["key-value"]) for one in page["instruction_detail"]
        }
    details = [{"instruction": text, "key-value": entries} for text, entries in plans.items()]
    return {"page_source": page["page_source"], "instruction_detail": details}


def solve(training: Path, board: Path, submission: Path) -> None:
    memories = {
        page["page_source"]: SiteMemory([one["key-value"] for one in page["instruction_detail"]])
        for page in json.loads(training.read_bytes())
    }
    pages = [answer(page, memories[page["page_source"]]) for page in json.loads(board.read_bytes())]
    submission.write_text(json.dumps(pages, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    solve(*map(Path, sys.argv[1:]))
