from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leitai.site.pages.markup import render_markdown

HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    '<a href=" JaVaScRiPt:alert(1)">a</a>',
    '<a href="java&#9;script:alert(1)">a</a>',
    "![](https://example.org/watch.png)",
    '<img src="//example.org/watch.png">',
    '<img src="/\\example.org/watch.png">',
    '<img src="/&#9;/example.org/watch.png">',
    '<img src="///example.org/watch.png">',
    '<div hx-post="/accounts/logout/" data-hx-get="/" data-print id="main" class="masthead" style="top:0">',
    '<form action="/accounts/logout/"><input name=password><button>',
    "<iframe srcdoc='<script>1</script>'></iframe><style>*{}</style><base href=//example.org>",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\text{<img src=x onerror=alert(1)>}$",
    r"$\style{position:fixed}{x}$",
    "<math><mtext><table><mglyph><style><img src=x onerror=alert(1)>",
    "<svg><a xlink:href='javascript:alert(1)'>",
    '```" onmouseover="alert(1)\nx\n```',
]
GLUE = [
    "$",
    "$$",
    "`",
    "\n\n",
    "<",
    ">",
    "<!--",
    '"',
    "\\",
    "{",
    "}",
    "</div></main>",
    "<math>",
    "|a|\n|:-|\n",
]


class Inspector(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag not in ("script", "style", "iframe", "form", "input", "button", "base", "svg")
        for name, value in attributes:
            assert not name.startswith(("on", "hx-", "data-", "style", "id"))
            assert name != "class" or "masthead" not in value
            assert name != "href" or "script:" not in value.lower().split("/")[0]
            assert name != "src" or (value.startswith(("/", "#")) and not value.startswith("//"))


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_stays_inert(text):
    Inspector().feed(render_markdown(text))


@given(st.lists(st.sampled_from(HOSTILE + GLUE) | st.text(max_size=5), max_size=8).map("".join))
def test_any_mixture_of_it_stays_inert(text):
    Inspector().feed(render_markdown(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"$\frac{a}{b} < c$", "<mfrac><mrow><mi>a</mi></mrow><mrow><mi>b</mi></mrow></mfrac><mo>&lt;</mo>"),
        ("$$x^2$$", 'display="block"'),
        ("第一行。\n第二行", "第一行。第二行"),
        ("It costs $5, or $10.", "It costs $5, or $10."),
        (r"$\left( x$", r"<code>\left( x</code>"),
        (r"$\def\a{\a\a}\a$", "<code>"),
        ("|a|\n|-:|\n|1|", '<td align="right">'),
        ("```python\nimport os\n```", '<span class="kn">import</span>'),
        ("![](images/a.png)", 'src="/base/images/a.png"'),
    ],
)
def test_what_authors_write_is_rendered(text, expected):
    assert expected in render_markdown(text, "/base/")
