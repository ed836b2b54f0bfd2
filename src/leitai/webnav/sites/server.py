"""Serves the sites over HTTP, and keeps the queries that they receive."""

import sys
import threading
from collections import deque
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from leitai.webnav.sites import pages
from leitai.webnav.sites.catalogue import load_sites
from leitai.webnav.sites.disguise import token
from leitai.webnav.sites.model import Site
from leitai.webnav.sites.query import Query

KEPT_QUERIES = 1000
POLL_SECONDS = 0.05
FIXED_PAGES = {"": "home.html", "inner": "inner.html", "column": "column.html"}
SEARCH_PAGES = {"rows": "rows.html", "found": "found.html"}
ASSET_TYPES = {"site.css": "text/css", "site.js": "text/javascript"}

Parameters = Mapping[str, list[str]]


class SiteServer(ThreadingHTTPServer):
    """The twenty sites, or those given by slug, on one port. Within `with`, it serves from its own thread."""

    def __init__(
        self, host: str = "127.0.0.1", port: int = 0, sites: Mapping[str, Site] | None = None
    ) -> None:
        super().__init__((host, port), _Handler)
        self.address = f"http://{host}:{self.server_port}/"
        self.sites = load_sites() if sites is None else sites
        self._rendered: dict[tuple[str, str], str] = {}
        self._queries: deque[Query] = deque(maxlen=KEPT_QUERIES)
        self._arrival = threading.Condition()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(POLL_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def url(self, site: Site) -> str:
        return f"{self.address}{site.slug}/"

    def fixed(self, site: Site, resource: str) -> str:
        """A page or asset that no query changes, rendered once."""
        key = site.slug, resource
        if key not in self._rendered:
            self._rendered[key] = _fixed(site, resource)
        return self._rendered[key]

    def take_queries(self, wait_seconds: float = 0) -> list[Query]:
        """The queries received since the last call, after waiting so long for the first."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._queries, wait_seconds)
            queries = list(self._queries)
            self._queries.clear()
        return queries

    def receive(self, query: Query) -> None:
        with self._arrival:
            self._queries.append(query)
            self._arrival.notify_all()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser drops its connections whenever it leaves a page.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        slug, slash, resource = address.path.removeprefix("/").partition("/")
        site = self.server.sites.get(slug)
        if not slug:
            self._send(pages.index(self.server.sites.values()))
        elif site is None:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not slash:
            self._send("", status=HTTPStatus.MOVED_PERMANENTLY, Location=f"/{slug}/")
        else:
            self._serve(site, resource, parse_qs(address.query, keep_blank_values=True))

    def _serve(self, site: Site, resource: str, parameters: Parameters) -> None:
        lists = {token(site.slug, field.id): field for field in site.fields if field.parent or field.suggests}
        if resource in FIXED_PAGES or resource in ASSET_TYPES:
            self._send(self.server.fixed(site, resource), ASSET_TYPES.get(resource, "text/html"))
        elif resource in SEARCH_PAGES:
            query = _query(site, parameters)
            self.server.receive(query)
            self._send(pages.page(site, SEARCH_PAGES[resource], query))
        elif resource in lists:
            self._send(pages.option_list(site, lists[resource], parameters.get("q", [""])[0]))
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, text: str, media: str = "text/html", status: int = HTTPStatus.OK, **headers: str) -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{media}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store" if media == "text/html" else "max-age=60")
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing of each request."""


def _fixed(site: Site, resource: str) -> str:
    if resource in FIXED_PAGES:
        return pages.page(site, FIXED_PAGES[resource])
    return pages.styles(site) if resource == "site.css" else pages.script(site)


def _query(site: Site, parameters: Parameters) -> Query:
    tab = parameters.get("t", [""])[0]
    values = {field.id: parameters.get(token(site.slug, field.id), []) for field in site.fields}
    return Query.of(site, tab if tab in site.views else site.first_tab, values)
