"""A third party's game, as small as can be: each step a side names 0 to 9, and scores that much."""

from pathlib import Path

from leitai.judge.game import Game, Play, Viewer

HERE = Path(__file__).parent


class TallyPlay(Play):
    def __init__(self, steps, padding):
        self.steps, self.padding, self.rows = steps, padding, []

    @property
    def over(self):
        return len(self.rows) == self.steps

    @property
    def score(self):
        return sum(row[0] for row in self.rows), sum(row[1] for row in self.rows)

    def view(self, side):
        return {"step": len(self.rows), "side": side, "padding": bytes(self.padding)}

    def read(self, side, reply):
        return reply if type(reply) is int and 0 <= reply <= 9 else 0

    def step(self, actions):
        before = self.rows[-1] if self.rows else [0, 0]
        self.rows.append([old if new is None else new for old, new in zip(before, actions, strict=True)])

    def record(self):
        return {"rows": self.rows, "motto": "</script><b>"}


class Tally(Game):
    steps: int = 10
    padding: int = 0

    @property
    def entry_file(self):
        return "player.py"

    @property
    def adapter(self):
        return (HERE / "tally_adapter.py",)

    @property
    def viewer(self):
        return Viewer((HERE / "tally.js",))

    @property
    def built_in_agents(self):
        return ("ones",)

    def write_agent(self, name, folder):
        (folder / "player.py").write_text("def move(view):\n    return 1\n")

    def start(self, seed, setup):
        return TallyPlay(self.steps, self.padding)
