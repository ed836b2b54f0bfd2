"""One instruction against one form: its tokens, and where it names fields (cues) and choices (mentions)."""

from collections.abc import Iterable
from datetime import date
from itertools import chain

from leitai.webnav.planner.cues import Cues
from leitai.webnav.planner.form import Form
from leitai.webnav.planner.mentions import Mentions
from leitai.webnav.planner.sentence import Sentence, readable
from leitai.webnav.planner.stretches import Stretches
from leitai.webnav.planner.tagger import Tags, likely_cuts


class Reading:
    def __init__(self, instruction: str, form: Form, today: date, phrases: Iterable[str] = ()) -> None:
        self.form = form
        text, tagger = readable(instruction), form.knowledge.tagger
        chances = tagger.chances(text, form.echoes) if tagger and text else None
        cuts = () if chances is None else likely_cuts(chances)
        self.sentence = Sentence(instruction, today, chain(form.phrases, phrases), form.rewordings, cuts)
        self.tags = None if chances is None else Tags(self.sentence, chances)
        self.stretches = Stretches(self.sentence, form, self.tags)
        cues = Cues(self.sentence, self.stretches, form)
        self.cues, self.before, self.after = cues.found, cues.before, cues.after
        self.matcher = Mentions(self.sentence, self.stretches, form, cues)
        self.mentions = self.matcher.found
