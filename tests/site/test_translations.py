import re

import pytest
from django.conf import settings

from leitai.site.translations import compile_translations
from tests.site.catalogues import sentences_by_app, translations

BLANK = re.compile(r"%(?:\(\w+\))?[.\d]*[sdfg]")
SECTIONS = ["/", "/problems/", "/problems/parity/", "/submissions/", "/ranking/", "/discussions/", "/help/"]


def test_every_sentence_has_a_chinese_translation_with_the_same_blanks():
    known = translations()
    sentences = [one for own in sentences_by_app().values() for one in own]
    assert [one for one in sentences if one not in known] == []
    assert [one for one in sentences if set(BLANK.findall(one)) != set(BLANK.findall(known[one]))] == []


@pytest.mark.parametrize(
    ("accepted", "word"),
    [("zh-CN,zh;q=0.9", "题库"), ("zh", "题库"), ("zh-TW", "题库"), ("de,en", "Problems")],
)
def test_pages_follow_accept_language(as_user, problem, accepted, word):
    stranger = as_user(None, **{"Accept-Language": accepted})
    assert all(f">{word}</a>" in stranger.get(path).text for path in SECTIONS)


def test_a_chosen_language_outweighs_the_browsers(as_user):
    stranger = as_user(None, **{"Accept-Language": "en"})
    assert stranger.get("/language/zh-hans/", headers={"Referer": "https://example.org/"}).url == "/"
    assert "题库" in stranger.get("/").text


def test_a_compiled_catalogue_from_other_sources_is_replaced():
    folder = settings.LOCALE_PATHS[0] / "zh_Hans/LC_MESSAGES"
    compiled = (folder / "django.mo").read_bytes()
    (folder / "django.mo").write_bytes(b"of an earlier release")
    (folder / "sources.sha256").write_text("0")
    compile_translations()
    assert (folder / "django.mo").read_bytes() == compiled
