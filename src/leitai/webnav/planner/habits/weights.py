"""Fit what a site's demonstrations add to the shipped scorer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from leitai.webnav.formats import NodeType
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.habits import wording
from leitai.webnav.planner.habits.alignment import Alignment, spelled
from leitai.webnav.planner.habits.forms import controls_of
from leitai.webnav.planner.habits.model import Node
from leitai.webnav.planner.habits.unspoken import Aligned
from leitai.webnav.planner.learned import LearnedPlanner
from leitai.webnav.planner.names import is_any, unnumbered
from leitai.webnav.planner.proposals import propose, spans_of
from leitai.webnav.planner.reading import Reading
from leitai.webnav.planner.scorer import Scorer, encode
from leitai.webnav.planner.training import Lesson, Schedule, fit, path_through

FIRST_FIT = Schedule(epochs=2, rate=0.25, batch=2, dropout=0.2)
FINAL_FIT = Schedule(epochs=8, rate=0.35, batch=2, dropout=0.2)
FOLDS = 5
# Options hidden from each fold besides those that it alone shows, to practise on ones never seen.
_HIDDEN_SHARE = 0.25
# A value must win by these log odds, or the site's wording is not learned where the network is sure already.
_MARGIN = 8
_TOPIC_SHARE = 0.3
_TOPIC_WEIGHT = 8
_FEWEST_EDGES = 3
_NEGLIGIBLE_WEIGHT = 0.01


def learn_weights(
    nodes: Sequence[Node], aligned: Sequence[Aligned], planner: LearnedPlanner
) -> dict[str, float]:
    """A lesson knows only the other folds' values, as a new instruction knows only the old ones."""
    rows: dict[str, int] = {}
    random, exercises = Random(0), []
    for fold in range(min(FOLDS, len(aligned))):
        others = [one for index, one in enumerate(aligned) if index % FOLDS != fold]
        known = [_as_others_show(node, others, aligned, random) for node in nodes]
        form = Form(controls_of(known), planner.knowledge, {node.key: node.aliases for node in known})
        exercises += [_Exercise(one, form, known, planner, rows) for one in aligned[fold::FOLDS]]
    # Where a label could be read two ways, as with 公司 for sender and recipient, a fit to the rest decides.
    plain = [exercise for exercise in exercises if not exercise.has_twins]
    first = fit(rows, [one for exercise in plain for one in exercise.lessons()], FIRST_FIT)
    final = fit(rows, [one for exercise in exercises for one in exercise.lessons(first)], FINAL_FIT)
    weights = dict(zip(rows, final.weights.tolist(), strict=True))
    weights |= {feature: weights.get(feature, 0) + _TOPIC_WEIGHT for feature in _topics(aligned)}
    return {name: round(weight, 3) for name, weight in weights.items() if abs(weight) > _NEGLIGIBLE_WEIGHT}


def _topics(aligned: Sequence[Aligned]) -> list[str]:
    """Features for words such as the 电影 of 的电影, which many instructions hold and none means as a value.

    Fitting leaves them alone for want of a rival, but a node that no label showed, such as 黑色电影, is one.
    """
    idle: Counter[str] = Counter()
    meant = set()
    for one in aligned:
        used = {token for span in one.found.values() for token in range(*span)}
        for index, token in enumerate(one.sentence.tokens):
            if index and not token.function:
                feature = wording.filler_after(one.sentence.tokens[index - 1].text[-1], token.text)
                idle[feature] += 1
                meant |= {feature} if index in used else set()
    fewest = max(2, _TOPIC_SHARE * len(aligned))
    return [feature for feature, count in idle.items() if count >= fewest and feature not in meant]


def with_wording(node: Node, aligned: Iterable[Aligned]) -> Node:
    said = [
        (one.sentence, *span) for one in aligned for entry, span in one.found.items() if entry.key == node.key
    ]
    texts = [sentence.folded(start, end) for sentence, start, end in said if node.type is NodeType.TEXT]
    edges = [
        sentence.folded(start - 1, start) for sentence, start, _ in said if sentence.cut(start) != "between"
    ]
    edges += [sentence.folded(end, end + 1) for sentence, _, end in said if sentence.cut(end) != "between"]
    usual = tuple(edge for edge, count in Counter(edges).items() if count >= _FEWEST_EDGES)
    return node.model_copy(update={"texts": tuple(dict.fromkeys(texts)), "edges": usual})


class _Exercise:
    """A demonstration's candidates on a form whose nodes are `known` from other demonstrations."""

    def __init__(
        self,
        aligned: Aligned,
        form: Form,
        known: Sequence[Node],
        planner: LearnedPlanner,
        rows: dict[str, int],
    ) -> None:
        wanted = list(aligned.found)
        phrases = [*wording.known_phrases(known), *spelled(wanted)]
        reading = Reading(aligned.sentence.original, form, aligned.sentence.today, phrases)
        candidates = propose(reading, stray=False)
        self.has_twins = len({one._replace(key=unnumbered(one.key)) for one in wanted}) < len(wanted)
        self._rows, self._entry_count = rows, len(wanted)
        self._alignment = Alignment(reading, candidates, wanted, {node.key: node for node in known})
        self._spans = spans_of(candidates)
        self._scores = planner.network.score(reading, candidates)
        self._encoded = encode(wording.describe(reading, candidates, known), rows, grow=True)

    def lessons(self, earlier: Scorer | None = None) -> Iterator[Lesson]:
        """Its lesson, unless this form cannot give the label, whose words would then pass for filler."""
        self._encoded.widen(len(self._rows))
        right = self._alignment.best(self._scores + (self._encoded.times(earlier.weights) if earlier else 0))
        if sum(len(candidate.settings) for candidate in right.values()) >= self._entry_count:
            offsets = self._scores.copy()
            offsets[list(right)] -= _MARGIN
            yield Lesson(self._encoded, self._spans, path_through(self._spans, list(right)), offsets)


def _as_others_show(
    node: Node, others: Sequence[Aligned], aligned: Sequence[Aligned], random: Random
) -> Node:
    """A node without the values that only the left-out fold shows. Options that no text spells stay."""
    shown = {entry.path for one in others for entry in one.found if entry.key == node.key}
    spelled_out = {
        entry.path
        for one in aligned
        for entry, span in one.found.items()
        if entry.key == node.key
        and entry.path[:1] == entry.path
        and "".join(entry.path) in one.sentence.words(*span)
    }
    options = tuple(
        path
        for path in node.options
        if path not in spelled_out or is_any(path[0]) or (path in shown and random.random() >= _HIDDEN_SHARE)
    )
    return with_wording(node, others).model_copy(update={"options": options})
