"""Entries that no words accounted for: some are said in other words, and some come unasked."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from leitai.webnav.planner.habits.model import Entry, Rule
from leitai.webnav.planner.sentence import Sentence

_SURE_ALIAS = 0.8
_SURE_RULE = 0.6
_LONGEST_ALIAS = 6
_EDGES = {"stop", "of", "quote", "space", "ask", "please", "and", "then", "is"}


@dataclass(frozen=True)
class Aligned:
    """A demonstration after alignment."""

    sentence: Sentence
    found: dict[Entry, tuple[int, int]]
    """The entries that were found, with their tokens."""
    missing: tuple[Entry, ...]

    def holds(self, entry: Entry) -> bool:
        return entry in self.found or entry in self.missing

    def unused_phrases(self) -> Iterator[str]:
        used = {token for span in self.found.values() for token in range(*span)}
        sentence = self.sentence
        for start in range(len(sentence)):
            for end in range(start + 1, min(start + _LONGEST_ALIAS, len(sentence)) + 1):
                if end - 1 in used or sentence.symbol(end - 1) == "stop":
                    break
                whole = sentence.cut(start) == sentence.cut(end) == "between"
                if whole and not {sentence.symbol(start), sentence.symbol(end - 1)} & _EDGES:
                    yield sentence.folded(start, end)


def learn_aliases(demonstrations: Sequence[Aligned], choices: Iterable[Entry]) -> dict[Entry, list[str]]:
    """For choices that went missing, the unused phrases that seldom occur without them."""
    unused = [dict.fromkeys(one.unused_phrases()) for one in demonstrations]
    aliases = defaultdict(list)
    for entry in choices:
        waiting = [
            phrases for one, phrases in zip(demonstrations, unused, strict=True) if entry in one.missing
        ]
        counts = Counter(phrase for phrases in waiting for phrase in phrases)
        for phrase in sorted(counts, key=lambda phrase: (-counts[phrase], -len(phrase))):
            outcomes = [
                one.holds(entry)
                for one, phrases in zip(demonstrations, unused, strict=True)
                if phrase in phrases
            ]
            if sum(outcomes) >= _SURE_ALIAS * len(outcomes) and any(phrase in phrases for phrases in waiting):
                aliases[entry].append(phrase)
                waiting = [phrases for phrases in waiting if phrase not in phrases]
    return aliases


def learn_rules(demonstrations: Sequence[Aligned]) -> list[Rule]:
    """For each missing entry, the fewest triggers that nearly always bring it."""
    rules = []
    for entry in dict.fromkeys(entry for one in demonstrations for entry in one.missing):
        free = [one for one in demonstrations if all(found.key != entry.key for found in one.found)]
        seen = Counter(trigger for one in free for trigger in _triggers(one.found))
        waiting = [set(_triggers(one.found)) for one in free if entry in one.missing]
        brought = Counter(trigger for one in free if entry in one.missing for trigger in _triggers(one.found))
        for trigger in sorted(brought, key=lambda trigger: -brought[trigger] / (seen[trigger] + 1)):
            gained = sum(trigger in triggers for triggers in waiting)
            related = LCSseq.similarity("".join(trigger.path), "".join(entry.path) or entry.key) >= 2
            enough = gained >= (1 if related or not trigger.key else 3)
            if enough and brought[trigger] > _SURE_RULE * seen[trigger]:
                rules.append(Rule(then=entry, key=trigger.key, path=trigger.path))
                waiting = [triggers for triggers in waiting if trigger not in triggers]
    return rules


def implied(rules: Iterable[Rule], entries: Sequence[Entry]) -> list[Entry]:
    """What rules add to some entries. They never touch a node that the instruction sets."""
    triggers, keys = set(_triggers(entries)), {entry.key for entry in entries}
    fired = (rule.then for rule in rules if Entry(rule.key, path=rule.path) in triggers)
    return list({entry.key: entry for entry in fired if entry.key not in keys}.values())


def _triggers(entries: Iterable[Entry]) -> list[Entry]:
    found = [trigger for key, _, path in entries for trigger in (Entry(key), Entry(key, path=path))]
    return list(dict.fromkeys([Entry(""), *found]))
