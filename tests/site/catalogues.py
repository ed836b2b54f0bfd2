"""Finds the sentences that each app shows. Run as a module, it brings the apps' .po files up to date.

`python -m tests.site.catalogues [APP]...` adds missing entries empty, and drops those no longer used.
"""

import ast
import re
import sys
from importlib.resources import files
from pathlib import Path

import polib
from django.conf import settings
from django.utils.translation import templatize

from leitai.site.startup import configure
from leitai.site.translations import catalogue_of

LANGUAGE = "zh-hans"
MARKERS = {"_", "gettext", "gettext_lazy", "gettext_noop", "ngettext", "ngettext_lazy"}
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
TEMPLATE_CALL = re.compile(rf"\b(?:n?gettext|_)\(({STRING})(?:, ({STRING}))?")
HEADER = {
    "Language": "zh_Hans",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=1; plural=0;",
}


def in_python(text):
    calls = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if getattr(call.func, "id", "") in MARKERS and isinstance(call.args[0], ast.Constant):
            yield call.args[0].value, call.args[1].value if call.func.id.startswith("n") else ""


def in_template(text):
    for singular, plural in TEMPLATE_CALL.findall(templatize(text)):
        yield ast.literal_eval(singular), plural and ast.literal_eval(plural)


def sentences_by_app():
    """Each sentence, with its plural, under the first app that uses it. All apps share one catalogue."""
    seen, found = set(), {}
    for app in settings.SITE_APPS:
        folder = Path(str(files(app)))
        shared = sorted(folder.parent.glob("*.py")) if not found else []
        own = {}
        for path in [*shared, *sorted(folder.rglob("*.py")), *sorted(folder.rglob("*.html"))]:
            read = in_python if path.suffix == ".py" else in_template
            own |= {one: many for one, many in read(path.read_text(encoding="utf-8")) if one not in seen}
        seen.update(own)
        found[app] = own
    return found


def translations():
    paths = [catalogue_of(app, LANGUAGE) for app in settings.SITE_APPS]
    entries = [entry for path in paths if path.exists() for entry in polib.pofile(str(path))]
    return {entry.msgid: text for entry in entries if (text := entry.msgstr or entry.msgstr_plural.get(0))}


def update(names, known):
    for app, sentences in sentences_by_app().items():
        if sentences and (not names or app.rpartition(".")[2] in names):
            catalogue = polib.POFile(wrapwidth=0)
            catalogue.metadata = HEADER
            for one, many in sentences.items():
                text = known.get(one, "")
                forms = {"msgid_plural": many, "msgstr_plural": {0: text}} if many else {"msgstr": text}
                catalogue.append(polib.POEntry(msgid=one, **forms))
            path = catalogue_of(app, LANGUAGE)
            path.parent.mkdir(exist_ok=True)
            catalogue.save(str(path))
            print(f"{path}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    configure()
    update(sys.argv[1:], translations())
