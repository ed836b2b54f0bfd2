"""The protocols, one to a file."""

import pkgutil

from leitai.judge.problem import SETTINGS_FILE, ProblemError
from leitai.judge.protocol import Protocol
from leitai.judge.settings import Settings

# Named and not imported, so that judging a CSV never loads Gymnasium.
PROTOCOLS = {
    "codabench": "leitai.judge.protocols.codabench:Codabench",
    "predictions": "leitai.judge.protocols.predictions:Predictions",
    "script": "leitai.judge.protocols.script:Script",
    "episodes": "leitai.judge.protocols.episodes:Episodes",
    "match": "leitai.judge.protocols.match:Match",
    "functions": "leitai.judge.protocols.functions:Functions",
}


def protocol_of(settings: Settings) -> Protocol:
    if settings.protocol not in PROTOCOLS:
        raise ProblemError(
            f"Correct {SETTINGS_FILE}. There is no protocol named {settings.protocol!r}. "
            f"Choose from: {', '.join(PROTOCOLS)}."
        )
    kind: type[Protocol] = pkgutil.resolve_name(PROTOCOLS[settings.protocol])
    return kind(settings)
