"""Learn the habits of sites from their labels."""

from collections.abc import Iterable, Sequence
from datetime import date
from statistics import mode

from leitai.errors import LeitaiError
from leitai.webnav.formats import Label, NodeType, SiteLabels
from leitai.webnav.planner.encoder import Encoder
from leitai.webnav.planner.fields import Field
from leitai.webnav.planner.habits import wording
from leitai.webnav.planner.habits.alignment import align, entry_of
from leitai.webnav.planner.habits.entries import entries_of
from leitai.webnav.planner.habits.model import Entry, Node, Site
from leitai.webnav.planner.habits.nodes import controls_of, nodes_of
from leitai.webnav.planner.habits.unspoken import Aligned, learn_aliases, learn_rules
from leitai.webnav.planner.lexicon import fold
from leitai.webnav.planner.names import unnumbered
from leitai.webnav.planner.proposals import propose
from leitai.webnav.planner.reading import Form, Reading
from leitai.webnav.planner.scorer import Scorer, encode
from leitai.webnav.planner.training import Lesson, Schedule, fit

SCHEDULE = Schedule(hidden=0, epochs=10, rate=0.25, batch=2, dropout=0.2)
FOLDS = 5
_NEGLIGIBLE_WEIGHT = 0.01
_BOXES = (NodeType.TEXT, NodeType.DATE)


def merged(sites: Iterable[SiteLabels]) -> list[SiteLabels]:
    """One list of labels for each site, without those that teach nothing."""
    labels: dict[str, list[Label]] = {}
    for site in sites:
        labels.setdefault(site.site, []).extend(
            label for label in site.labels if label.instruction.strip() and label.operations
        )
    if not any(labels.values()):
        raise LeitaiError("The labels hold no instruction with operations, so there is nothing to learn.")
    return [SiteLabels(site, tuple(own)) for site, own in labels.items() if own]


class Learner:
    """Learns one site."""

    def __init__(self, site: SiteLabels, scorer: Scorer, encoder: Encoder, today: date) -> None:
        self._name, self._labels = site.site, site.labels
        self._scorer, self._encoder, self._today = scorer, encoder, today
        self._entries = entries_of(site.labels)

    def learn(self) -> Site:
        nodes = nodes_of(self._labels, self._entries)
        aligned = self._align_all(nodes)
        if aliases := learn_aliases(aligned, self._choices(nodes)):
            nodes = [_with_aliases(node, aliases) for node in nodes]
            aligned = self._align_all(nodes)
        return Site(
            name=self._name,
            search=mode(label.operations[0].key for label in self._labels),
            nodes=tuple(_with_texts(node, aligned) for node in nodes),
            rules=tuple(learn_rules(aligned)),
            weights=self._weights(nodes, aligned),
        )

    def _choices(self, nodes: Sequence[Node]) -> list[Entry]:
        keys = {node.key for node in nodes if node.type not in (*_BOXES, NodeType.BUTTON)}
        return list(
            dict.fromkeys(
                entry for own in self._entries for entry in own if entry.key in keys and all(entry.path)
            )
        )

    def _form(self, nodes: Sequence[Node]) -> Form:
        return Form(controls_of(nodes), self._encoder, {node.key: node.aliases for node in nodes})

    def _align_all(self, nodes: Sequence[Node]) -> list[Aligned]:
        form, by_key = self._form(nodes), {node.key: node for node in nodes}
        return [
            self._align(label, own, form, by_key)
            for label, own in zip(self._labels, self._entries, strict=True)
        ]

    def _align(self, label: Label, wanted: Sequence[Entry], form: Form, nodes: dict[str, Node]) -> Aligned:
        reading = Reading(label.instruction, form, self._today, _spelled(wanted))
        texts = {(entry.key, entry.text) for entry in wanted if entry.text}
        keys = {key for key, _ in texts}

        def allowed(field: Field, start: int, end: int) -> bool:
            key = field.control.id
            return (
                key in keys and (key, nodes[key].spelling.write(reading.sentence.words(start, end))) in texts
            )

        candidates = propose(reading, allowed=allowed, stray=False)
        scores = self._scorer.score([candidate.parts for candidate in candidates])
        found = {
            entry_of(setting, nodes[setting.control]): (candidates[index].start, candidates[index].end)
            for index in align(reading, candidates, scores, wanted, nodes)
            for setting in candidates[index].settings
        }
        return Aligned(reading.sentence, found, tuple(entry for entry in wanted if entry not in found))

    def _weights(self, nodes: Sequence[Node], aligned: Sequence[Aligned]) -> dict[str, float]:
        """A lesson knows only the other folds' values, as a new instruction knows only the old ones."""
        rows: dict[str, int] = {}
        lessons = []
        for fold_number in range(min(FOLDS, len(aligned))):
            others = [one for index, one in enumerate(aligned) if index % FOLDS != fold_number]
            known = [_as_others_show(node, others) for node in nodes]
            form = self._form(known)
            for index in range(fold_number, len(aligned), FOLDS):
                lessons.append(self._lesson(self._labels[index], aligned[index], form, known, rows))
        weights = fit(lessons, rows, SCHEDULE).weights[:, 0].tolist()
        return {
            feature: round(weights[row], 3)
            for feature, row in rows.items()
            if abs(weights[row]) > _NEGLIGIBLE_WEIGHT
        }

    def _lesson(
        self, label: Label, aligned: Aligned, form: Form, nodes: Sequence[Node], rows: dict[str, int]
    ) -> Lesson:
        wanted = list(aligned.found)
        reading = Reading(
            label.instruction, form, self._today, [*wording.known_phrases(nodes), *_spelled(wanted)]
        )
        candidates = propose(reading, stray=False)
        scores = self._scorer.score([candidate.parts for candidate in candidates])
        right = align(reading, candidates, scores, wanted, {node.key: node for node in nodes})
        return Lesson.of(
            candidates, right, encode(wording.describe(reading, candidates, nodes), rows, grow=True), scores
        )


def _spelled(entries: Iterable[Entry]) -> list[str]:
    return [fold(text) for entry in entries for text in (entry.text, *entry.path) if text]


def _with_aliases(node: Node, aliases: dict[Entry, list[str]]) -> Node:
    own = {
        (entry.path or (unnumbered(node.key),))[-1]: tuple(said)
        for entry, said in aliases.items()
        if entry.key == node.key
    }
    return node.model_copy(update={"aliases": own})


def _with_texts(node: Node, aligned: Iterable[Aligned]) -> Node:
    if node.type is not NodeType.TEXT:
        return node
    said = (
        one.sentence.folded(*span)
        for one in aligned
        for entry, span in one.found.items()
        if entry.key == node.key
    )
    return node.model_copy(update={"texts": tuple(dict.fromkeys(said))})


def _as_others_show(node: Node, others: Sequence[Aligned]) -> Node:
    """A node without the values that only the left-out fold shows. Those that no text could spell stay."""
    shown = {entry.path for one in others for entry in one.found if entry.key == node.key}
    options = tuple(
        path
        for path in node.options
        if path in shown
        or len(path) > 1
        or not path[0][0].isalpha()
        or path[0][0].isascii()
        or path[0] in node.aliases
    )
    return _with_texts(node, others).model_copy(update={"options": options})
