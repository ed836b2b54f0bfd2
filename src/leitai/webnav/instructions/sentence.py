"""Arranges the clauses for some wishes into one instruction."""

from collections.abc import Sequence

from leitai.webnav.instructions import clauses
from leitai.webnav.instructions.voice import Voice
from leitai.webnav.instructions.wish import Wish
from leitai.webnav.sites.model import Field, FieldKind, Site, Tab

TAB = "tab"
"""Stands for the tab among the field ids of `Sentence.sources`."""

FIRST_TAB_NAMED_SHARE = 0.5
HEAD_SHARE = 0.55
JOINT_SHARE = 0.7
SPLIT_SHARE = 0.4
LONG_SPLIT_SHARE = 0.7
WAIVER_SHARE = 0.08
LAST_JOINT_SHARE = 0.35
MAX_MODIFIERS = 4
MAX_LINKED_BY_DE = 2
TERSE_LENGTH = 3


class Sentence:
    """An instruction's `text`, and in `sources` the words in it that ask for each field."""

    def __init__(self, site: Site, tab: str, wishes: Sequence[Wish], voice: Voice) -> None:
        self._site, self._voice = site, voice
        self._fields = site.fields_of(tab)
        self._unsaid = {wish.field.id: wish for wish in voice.random.sample(wishes, len(wishes))}
        self._modifiers: list[str] = []
        self._rest: list[str] = []
        self.sources: dict[str, str] = {}

        thing = self._say_thing(site.tab(tab))
        self._say_joints()
        self._say_wishes()
        self._waive_a_checkbox({wish.field.id for wish in wishes})
        self.text = self._assemble(thing)

    def _say_thing(self, tab: Tab | None) -> str:
        site, voice = self._site, self._voice
        is_implied = tab is None or (tab.caption == site.first_tab and site.things)
        if tab and not (is_implied and voice.chance(1 - FIRST_TAB_NAMED_SHARE)):
            if tab.things and (not tab.say or voice.chance(0.5)):
                return self._note(voice.pick(tab.things), TAB)
            self._modifiers.append(self._note(voice.pick(tab.say), TAB))
        for wish in self._unsaid.values():
            if wish.field.head and clauses.is_plain(wish) and voice.chance(HEAD_SHARE):
                words = voice.pick(wish.field.head).format(clauses.say_value(wish, voice))
                return self._note(words, wish.field.id)
        return voice.pick(site.things)

    def _say_joints(self) -> None:
        for joint in self._site.joints:
            if self._unsaid.keys() >= set(joint.fields) and self._voice.chance(JOINT_SHARE):
                values = [clauses.say_value(self._unsaid[field_id], self._voice) for field_id in joint.fields]
                self._modifiers.append(self._note(self._voice.pick(joint.say).format(*values), *joint.fields))

    def _say_wishes(self) -> None:
        wishes, voice = list(self._unsaid.values()), self._voice
        leading = len(wishes)
        splits = voice.chance(SPLIT_SHARE) or (leading > MAX_MODIFIERS and voice.chance(LONG_SPLIT_SHARE))
        if splits and wishes:
            leading = voice.random.randint(0, min(MAX_MODIFIERS, leading) - 1)
        for wish in wishes[:leading]:
            words = clauses.modifier(wish, self._names(wish.field), voice)
            self._modifiers.append(self._note(words, wish.field.id))
        for wish in wishes[leading:]:
            words = clauses.statement(wish, self._names(wish.field), voice)
            self._rest.append(self._note(words, wish.field.id))

    def _waive_a_checkbox(self, wished: set[str]) -> None:
        for field in self._fields:
            is_free = field.kind is FieldKind.CHECKBOX and not field.named and field.id not in wished
            if is_free and self._voice.chance(WAIVER_SHARE):
                self._rest.append(clauses.waiver(field, self._voice))

    def _names(self, field: Field) -> list[str]:
        """What the field may be called: its caption only if that is a noun, and no other field's."""
        caption = field.caption or ("" if field.kind.is_range else field.placeholders[0])
        is_shared = field.caption and sum(other.caption == caption for other in self._fields) > 1
        if not caption or is_shared or caption.startswith(("请", "按")):
            return list(field.names)
        return [caption, caption, *field.names]

    def _note(self, words: str, *field_ids: str) -> str:
        for field_id in field_ids:
            self.sources[field_id] = words
            self._unsaid.pop(field_id, None)
        return words

    def _assemble(self, thing: str) -> str:
        voice = self._voice
        voice.random.shuffle(self._modifiers)
        what = self._join_modifiers() + thing
        rest = self._join_rest()
        return voice.say(
            "sentence.split" if rest else "sentence.whole",
            ask=voice.say("sentence.ask"),
            what=what,
            rest=rest,
        )

    def _join_rest(self) -> str:
        joint = self._voice.say("sentence.rest_joints")
        if len(self._rest) > 1 and joint == "，" and self._voice.chance(LAST_JOINT_SHARE):
            return joint.join(self._rest[:-1]) + self._voice.say("sentence.last_joints") + self._rest[-1]
        return joint.join(self._rest)

    def _join_modifiers(self) -> str:
        if not self._modifiers:
            return ""
        *firsts, last = self._modifiers
        joint = self._voice.say("sentence.modifier_joints")
        # A long chain of 的 or 且 is nobody's Chinese.
        if len(firsts) > MAX_LINKED_BY_DE and joint.isalpha():
            joint = "，"
        is_terse = len(last) <= TERSE_LENGTH and last in self.sources.get(TAB, "") and self._voice.chance(0.5)
        return joint.join(self._modifiers) + ("" if is_terse else "的")
