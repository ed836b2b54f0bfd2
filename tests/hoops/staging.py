"""Sets up one situation in many games at once, so that a test can count how it turns out."""

import numpy as np

from leitai.hoops import Courts
from leitai.hoops.frames import EventKind
from leitai.hoops.kit.court import BASKET_Z
from leitai.hoops.kit.fields import BallStatus, column
from leitai.hoops.kit.roster import LINEUPS

# Line-up 1: keys 0-2 and 3-5 are each Jokic, James and Curry.
JOKIC, JAMES, CURRY, THEIR_JOKIC, THEIR_JAMES, THEIR_CURRY = range(6)
OUT_OF_THE_WAY = [(-7.5, 2.2), (-6.0, 2.2), (-4.5, 2.2), (4.5, 2.2), (6.0, 2.2), (7.5, 2.2)]
UP, DOWN, LEFT, RIGHT = 1, 2, 3, 4


def out(metres, x=0.0):
    """The spot this far in front of the basket."""
    return x, BASKET_Z - metres


class Stage:
    def __init__(self, spots, holder, games=1000, lineup=1, shot_clock=20.0, must_clear=False):
        self.courts = Courts(games, seed=1, lineup=lineup, asynchronous=False)
        self.courts.reset()
        self.state = state = self.courts.state
        self.players, self.ball, self.roster = state["players"], state["ball"], LINEUPS[lineup] * 2
        for key in range(6):
            self.players["x"][:, key], self.players["z"][:, key] = spots.get(key, OUT_OF_THE_WAY[key])
        self.ball["status"], self.ball["holder"], self.ball["reboundable"] = BallStatus.HELD, holder, False
        state["possession"], state["shot_clock"], state["must_clear"] = (
            holder // 3,
            shot_clock + 0.15,
            must_clear,
        )
        self._log = []
        self.play()

    def action(self, key, name):
        return next(action for action, skill in self.roster[key].skills.items() if skill.name == name)

    def play(self, actions=None, ticks=1):
        """Hold the given actions, by number or by skill name, for some ticks."""
        chosen = np.zeros((len(self.state), 6), np.int64)
        for key, action in (actions or {}).items():
            chosen[:, key] = self.action(key, action) if isinstance(action, str) else action
        for _ in range(ticks):
            self.observations, self.masks, self.rewards, _ = self.courts.step(chosen)
            logged = np.arange(self.state["events"].shape[1]) < self.state["event_count"][:, None]
            self._log.append(self.state["events"][logged])
        return self

    def events(self, kind):
        log = np.concatenate(self._log)
        return log[log["kind"] == EventKind[kind.upper()]]

    def rate(self, kind):
        """Successful events of a kind, for each game."""
        return self.events(kind)["success"].sum() / len(self.state)

    def seen(self, key, field, block="self_state"):
        return self.observations[:, key, column(field, block)]

    def legal(self, key):
        """The names of the skills that the player may start in the first game."""
        return {skill.name for action, skill in self.roster[key].skills.items() if self.masks[0, key, action]}
