"""A likeness score for people to read: in the terminal, as charts for the site, and as one HTML page."""

import html
import tomllib
from pathlib import Path
from string import Template

from leitai.hoops.likeness.comparison import Compared, Resemblance
from leitai.hoops.likeness.measures import DIMENSIONS
from leitai.hoops.likeness.reference import Reference
from leitai.judge.result import Chart

PAGE = Path(__file__).with_name("report.html")
STYLE = Path(__file__).with_name("report.css")
CHINESE = Path(__file__).with_name("words.zh.toml")
BAR_CHARACTERS = 25
TOO_FEW = "too little play to tell"


def charts_of(result: Resemblance) -> tuple[Chart, ...]:
    chinese = tomllib.loads(CHINESE.read_text(encoding="utf-8"))
    return tuple(_chart_of(each, chinese) for each in result.measures)


def _chart_of(compared: Compared, chinese: dict[str, str]) -> Chart:
    measure, group = compared.measure, DIMENSIONS[compared.measure.dimension]
    series = {"Entry": tuple(compared.theirs.tolist()), "People": tuple(compared.people.tolist())}
    words = {word: chinese[word] for word in (group, measure.title, *measure.kinds, *series)}
    words |= {label: label.replace(" to ", " 至 ") for label in measure.labels if " to " in label}
    return Chart(group, measure.title, measure.labels, series, measure.dimension, words)


def show(result: Resemblance, people: Reference) -> None:
    print(f"Human-likeness: {result.score:.1f} of 100\n")
    for name, title in DIMENSIONS.items():
        if name not in result.dimensions:
            print(f"  {title:17}      {TOO_FEW}")
            continue
        score = result.dimensions[name]
        filled = round(score / 100 * BAR_CHARACTERS)
        print(f"  {title:17} {score:3.0f}  {'█' * filled}{'·' * (BAR_CHARACTERS - filled)}")
    print("\nReference:", " ".join(people.sources))


def page(result: Resemblance, people: Reference, subject: str) -> str:
    return Template(PAGE.read_text(encoding="utf-8")).substitute(
        style=STYLE.read_text(encoding="utf-8"),
        subject=html.escape(subject),
        score=f"{result.score:.0f}",
        dimensions="\n".join(_section(result, name) for name in DIMENSIONS),
        sources=html.escape(" ".join(people.sources)),
    )


def _section(result: Resemblance, name: str) -> str:
    if name not in result.dimensions:
        return f"<section><h2>{DIMENSIONS[name]}</h2><p>Left out: {TOO_FEW}.</p></section>"
    score = result.dimensions[name]
    heading = (
        f'<h2>{DIMENSIONS[name]} <b>{score:.0f}</b></h2><progress max="100" value="{score:.1f}"></progress>'
    )
    figures = "".join(_figure(each) for each in result.measures if each.measure.dimension == name)
    return f"<section>{heading}{figures}</section>"


def _figure(compared: Compared) -> str:
    tallest = max(compared.theirs.max(), compared.people.max())
    bins = "".join(
        f'<li title="{theirs:.0%}, against {people:.0%} for people">'
        f'<i class="theirs" style="height: {theirs / tallest:.1%}"></i>'
        f'<i class="people" style="height: {people / tallest:.1%}"></i><span>{html.escape(label)}</span></li>'
        for label, theirs, people in zip(
            compared.measure.labels, compared.theirs, compared.people, strict=True
        )
    )
    caption = f"{html.escape(compared.measure.title)} <b>{compared.score:.0f}</b>"
    return f"<figure><figcaption>{caption}</figcaption><ol>{bins}</ol></figure>"
