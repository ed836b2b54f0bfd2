import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from leitai.webnav.formats import NodeType
from leitai.webnav.instructions import generate
from leitai.webnav.sites import Query, load_sites
from leitai.webnav.sites.catalogue import DATA
from leitai.webnav.sites.disguise import token
from leitai.webnav.sites.rows import find_rows
from leitai.webnav.sites.server import SiteServer

SITES = load_sites()
each_site = pytest.mark.parametrize("site", SITES.values(), ids=SITES)


@pytest.fixture(scope="module")
def server():
    with SiteServer() as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.address, trust_env=False, follow_redirects=True, timeout=60) as http:
        yield http


def search(client, slug, **values):
    return client.get(f"{slug}/rows", params={token(slug, name): value for name, value in values.items()})


def test_the_index_leads_to_every_site(client):
    assert re.findall(r'href="(\w+)/"', client.get("/").text) == list(SITES)
    assert client.get("qiju").url.path == "/qiju/"


def test_sites_from_another_folder_are_served_without_a_theme(tmp_path):
    (tmp_path / "homes.toml").write_bytes((DATA / "sites" / "qiju.toml").read_bytes())
    with (
        SiteServer(sites=load_sites(tmp_path)) as server,
        httpx.Client(base_url=server.address, trust_env=False, timeout=60) as client,
    ):
        assert re.findall(r'href="(\w+)/"', client.get("/").text) == ["homes"]
        assert "开始找房" in client.get("homes/").text
        assert "--accent" in client.get("homes/site.css").text
        assert client.get("qiju/").status_code == 404
        search(client, "homes", estate="远山雅苑")
        assert server.take_queries() == [Query("homes", "二手房", {"estate": ("远山雅苑",)})]


@pytest.mark.parametrize(
    "path", ["nowhere/", "qiju/nothing", "qiju/..%2f..%2fmodel.py", "qiju/data/words.toml"]
)
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404


@each_site
def test_a_page_tells_no_type_or_key_and_needs_no_network(client, site):
    html = "".join(client.get(f"{site.slug}/{name}").text for name in ("", "inner"))
    assets = "".join(client.get(f"{site.slug}/{name}").text for name in ("site.css", "site.js"))
    marks = " ".join(re.findall(r' (?:class|id|data-[uv])="([^"]*)"', html)).split()
    assert {bool(re.fullmatch("v[0-9a-f]{8}", mark)) for mark in marks} == {True}
    assert not re.search(r"\bx-[a-z]| role=|aria-", html + assets)
    assert not re.search(r"_\d|" + "|".join(set(NodeType) - {NodeType.LINK}), html)
    assert set(re.findall(r"https?://[^'\"]+", html + assets)) <= {"http://www.w3.org/2000/svg"}


def test_the_server_keeps_the_query_in_its_plainest_form(client, server):
    server.take_queries()
    search(
        client,
        "fenghe",
        kind="全部",
        risk=["R3中风险", "R1低风险"],
        name=" 稳盈 ",
        least="",
        **{"yield": ["", "3.50"]},
    )
    expected = {"risk": ("R1低风险", "R3中风险"), "yield": ("", "3.5"), "name": ("稳盈",)}
    assert server.take_queries() == [Query("fenghe", "", expected)]
    assert server.take_queries() == []


def test_the_rows_match_the_query_and_stay_the_same():
    site = SITES["changan"]
    query = Query.of(
        site, "", {"name": ["周敏"], "fine": ["200", "300"], "shown": ["2021-03-01", "2021-03-09"]}
    )
    rows = find_rows(site, query)
    assert rows == find_rows(site, query)
    assert len(rows) >= 3
    for _, name, _, _, _, fine, shown in rows:
        assert name == "周敏"
        assert 200 <= int(fine) <= 300
        assert "2021-03-01" <= shown <= "2021-03-09"


@each_site
def test_every_tab_finds_rows(site):
    for example in generate(site, 12, 0):
        rows = find_rows(site, example.query)
        assert {len(row) for row in rows} == {len(site.columns_of(example.query.tab))}


def test_what_a_visitor_types_stays_text(client):
    odd = '<script>alert(1)</script>{person} class="x-chip" #'
    found = search(client, "changan", name=odd, fine=["nan", "很多", "3"], shown=["0001-01-01", "昨天"])
    assert "&lt;script&gt;alert(1)&lt;/script&gt;{person} class=&#34;x-chip&#34; #" in found.text
    assert search(client, "changan", fine=["inf", "-inf"], shown=["", "0001-01-01"]).status_code == 200


def test_the_command_serves_until_it_is_stopped_and_names_a_port_in_use(server, leitai):
    command = [Path(sys.executable).with_name("leitai"), "webnav", "sites", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            assert "银幕志" in httpx.get(f"{address}yinmu/", trust_env=False, timeout=60).text
            assert process.poll() is None
        finally:
            process.terminate()
    refused = leitai("webnav", "sites", "--port", server.server_port)
    assert refused.returncode == 2
    assert "another --port" in refused.stderr
