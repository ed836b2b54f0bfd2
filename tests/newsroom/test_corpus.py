import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.errors import LeitaiError
from leitai.newsroom.corpus import draw_topics
from leitai.newsroom.kit.common import tokenize, vectorize_texts
from leitai.newsroom.split import WANTED, split_topics

NAMES = ["体育", "Travel", "3", "a,b"]
ROWS = [(f'第{number}条, "{name}"\nnews', name) for name in NAMES for number in range(30)]


def saved(rows, header=("text", "label"), encoding="utf-8", above="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows])
    return (above + text.getvalue()).encode(encoding)


def drawn(corpus, wanted=20, seed=0):
    return [topic.articles for topic in draw_topics(corpus, NAMES, wanted, seed)]


@pytest.mark.parametrize(
    "corpus",
    [
        saved(ROWS, encoding="gb18030"),
        saved(ROWS, encoding="utf-16", delimiter="\t"),
        saved(ROWS, encoding="utf-8-sig", delimiter=";", above="Our archive\r\n\r\n"),
        saved([(label, 7, text) for text, label in ROWS], header=(" Label", "id", "TEXT ")),
        saved(ROWS, header=("文本", "标签")),
        saved([(text, {"Travel": " TRAVEL ", "3": "3.0"}.get(label, label)) for text, label in ROWS]),
        saved([*ROWS[::-1], ("", ""), *ROWS, ("ignored", "weather"), ("no label", ""), ("...", "3")]),
    ],
    ids=["gbk", "utf-16", "title", "columns", "chinese-header", "labels", "order-copies-and-others"],
)
def test_a_corpus_gives_the_same_articles_however_it_was_saved(corpus):
    assert drawn(corpus) == drawn(saved(ROWS))


def test_the_seed_chooses_the_articles():
    assert drawn(saved(ROWS), seed=1) != drawn(saved(ROWS), seed=2)


def test_texts_that_differ_only_in_case_spacing_or_punctuation_are_one_article():
    copies = [(text, "3") for text in ("Rates rise 5%", "RATES  RISE: 5", "Ｒａｔｅｓ rise ５！")]
    assert len(drawn(saved(ROWS + copies), wanted=100)[2]) == 31


def test_a_text_under_two_topics_is_left_out():
    rows = [*ROWS, ("Which is it?", "3"), ("which is it", "Travel")]
    assert [len(articles) for articles in drawn(saved(rows), wanted=100)] == [30] * 4


def test_a_topic_that_is_mostly_copies_still_gives_all_that_is_wanted():
    copies = [("spam" + "!" * count, "3") for count in range(500)]
    assert len({tuple(tokenize(text)) for text in drawn(saved(ROWS + copies))[2]}) == 20


def test_an_unknown_label_is_answered_with_the_labels_and_their_counts():
    with pytest.raises(LeitaiError, match=r"No row has the label 'Trips'.*'Travel' \(30\)"):
        draw_topics(saved(ROWS), ["Trips", *NAMES[1:]], 20, 0)


def test_too_few_articles_are_answered_with_the_counts():
    topics = draw_topics(saved(ROWS + ROWS[:10]), NAMES, WANTED, 0)
    with pytest.raises(LeitaiError, match=r"needs 350 .*'体育' has 30 \(its 40 rows.*'Travel' has 30;"):
        split_topics(topics, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Știri: ÎN AER, 2x", ["știri", "în", "aer", "2x"]),
        ("央行降息，ＧＤＰ增长5%", ["央", "行", "降", "息", "gdp", "增", "长", "5"]),
        ("भारत ने मैच जीता।", ["भारत", "ने", "मैच", "जीता"]),
        ("東京のニュース", ["東", "京", "のニ", "ニュ", "ュー", "ース"]),
        ("ข่าว", ["ข่", "่า", "าว"]),
    ],
)
def test_every_script_is_cut_into_tokens_that_recur(text, tokens):
    assert tokenize(text) == tokens


@given(st.text(st.characters(codec="ascii")))
def test_plain_english_is_cut_as_any_other_text_is(text):
    assert [*tokenize(text), "é"] == tokenize(f"{text} é")


@given(st.text())
def test_a_texts_features_have_length_one_unless_it_has_no_token(text):
    assert np.linalg.norm(vectorize_texts([text])) == pytest.approx(1 if tokenize(text) else 0, abs=1e-5)
