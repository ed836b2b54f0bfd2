"""One side of a game, as the referee sees it: an agent that may be on time, late, silent or dead."""

from typing import Any

from leitai.judge.catalogue import agents
from leitai.judge.dialogue import Partner
from leitai.judge.game import Play, Resident
from leitai.judge.protocols.match_rules import MatchRules
from leitai.sandbox import Ending, Usage

# An agent that is always late computes through its own turn and shares the core during its opponent's.
# One that uses more than this many turns' worth of CPU for every step is holding its opponent up.
CPU_TURNS_PER_STEP = 3
STEPS_BETWEEN_AUDITS = 50


class Seat:
    """Its methods raise Breakdown when the agent forfeits."""

    def __init__(self, partner: Partner, rules: MatchRules) -> None:
        self.partner, self._rules = partner, rules
        self._turn_seconds = rules.reply_ms / 1000
        self.timeouts: list[int] = []

    def wait_until_ready(self) -> None:
        if not self.partner.wait(self._rules.start_seconds):
            raise self.partner.dismiss(agents.SLOW_TO_START)

    def action(self, play: Play, side: int, step: int) -> Any:
        """None when it is late, or has nothing to decide."""
        view = play.view(side)
        in_time = view is not None and self._answers(step, view)
        action = play.read(side, self.partner.reply) if in_time else None
        self._audit(step)
        return action

    def leave(self) -> Usage:
        return self.partner.box.stop()

    def _answers(self, step: int, view: object) -> bool:
        """Ask for an action, and say whether the partner's `reply` now holds it."""
        partner = self.partner
        # A reply that is still owed is to an earlier step, and is dropped when it comes. Until then the
        # agent is asked nothing new, so that it never falls behind.
        if not partner.owes_reply or partner.wait(self._turn_seconds):
            partner.ask(view)
            if partner.wait(self._turn_seconds):
                return True
        self.timeouts.append(step)
        if partner.seconds_owed > self._rules.silent_seconds:
            raise partner.dismiss(agents.SILENT)
        return False

    def _audit(self, step: int) -> None:
        if (step + 1) % STEPS_BETWEEN_AUDITS == 0:
            allowance = self._rules.start_seconds + CPU_TURNS_PER_STEP * self._turn_seconds * step
            if self.partner.cpu_seconds > allowance * len(self.partner.box.job.cores):
                raise self.partner.dismiss(agents.COMPUTES_OUT_OF_TURN)


class ResidentSeat:
    """The game's own code is trusted, so it has no sandbox and no limits."""

    def __init__(self, resident: Resident) -> None:
        self._resident = resident
        self.timeouts: list[int] = []

    def wait_until_ready(self) -> None:
        """It always is."""

    def action(self, play: Play, side: int, step: int) -> Any:
        return self._resident(play, side)

    def leave(self) -> Usage:
        return Usage(Ending.FINISHED, exit_code=0, seconds=0, memory_mb=0, log="")
