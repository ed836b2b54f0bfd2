"""Agents of the house: a game's built-in ones, or an organiser's own. They play, and win nothing."""

from pathlib import Path

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from leitai.judge import JudgementError, check_submission, upload_limits
from leitai.judge.archive import pack
from leitai.judge.game import Game as Rules
from leitai.judge.problem import validated
from leitai.judge.protocols.match_rules import MatchRules
from leitai.site.contests.models import Track
from leitai.site.ladders.models import HOUSE_NAME_LENGTH, Contender
from leitai.site.locks import locked
from leitai.site.refusal import RefusalError
from leitai.site.storage import scratch, store


def is_match(track: Track) -> bool:
    return bool(track.problem.rules.get("protocol") == "match")


def rules_of(track: Track) -> Rules:
    if not is_match(track):
        reason = _("%(problem)s is not a game between two agents: its protocol is not match.")
        raise RefusalError(reason % {"problem": track.problem.slug})
    return validated(MatchRules, track.problem.settings.match, "match").load_game()


def house_agent(track: Track, written: str, beside: Path | None = None) -> Contender:
    """By a built-in agent's name, or by the path of a ZIP or a folder. One that is there already stays."""
    built_in = rules_of(track).built_in_agents
    name = written if written in built_in else Path(written).name.removesuffix(".zip")
    if known := Contender.objects.filter(track=track, entry=None, name=name).first():
        return known
    if written in built_in:
        with scratch() as folder:
            rules_of(track).write_agent(name, folder)
            return add_house_agent(track, name, folder)
    if beside is None or not (beside / written).exists():
        reason = _("There is no agent named %(name)s. Give a ZIP or a folder, or one of: %(choices)s.")
        raise RefusalError(reason % {"name": written, "choices": ", ".join(built_in)})
    return add_house_agent(track, name, beside / written)


def add_house_agent(track: Track, name: str, path: Path) -> Contender:
    """It is checked as an upload is, and stays off the ladder until it is sent there."""
    name, settings = " ".join(name.split()), track.problem.settings
    if not (0 < len(name) <= HOUSE_NAME_LENGTH and name.isprintable()):
        raise RefusalError(
            _("An agent's name is 1 to %(length)s visible characters.") % {"length": HOUSE_NAME_LENGTH}
        )
    with scratch() as folder:
        archive = folder / "agent.zip" if path.is_dir() else path
        try:
            if path.is_dir():
                pack(path, archive, upload_limits(settings))
            check_submission(settings, archive)
        except JudgementError as fault:
            raise RefusalError(f"{name}: {fault.reason.text(get_language())}") from None
        with locked("results"):
            if Contender.objects.filter(track=track, entry=None, name=name).exists():
                raise RefusalError(_("There is already a house agent named %(name)s.") % {"name": name})
            return Contender.objects.create(
                track=track, name=name, stored=store("house", archive), retired=True
            )
