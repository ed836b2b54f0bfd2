"""OIDC sign-in, against a small provider of the test's own."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx
import jwt
import pytest

from tests.site.live import PATIENCE_SECONDS, serving

PERSON = {"sub": "42", "preferred_username": "lina", "email": "lina@example.org"}


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer = f"http://127.0.0.1:{self.server.server_port}"
        claims = PERSON | {"iss": issuer, "aud": "leitai", "exp": int(time.time()) + 600}
        endpoints = {
            f"{name}_endpoint": f"{issuer}/{name}" for name in ("authorization", "token", "userinfo")
        }
        answers = {
            "/.well-known/openid-configuration": endpoints | {"issuer": issuer, "jwks_uri": f"{issuer}/keys"},
            "/token": {"access_token": "access", "id_token": jwt.encode(claims, "k" * 32)},
            "/userinfo": PERSON,
        }
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def provider():
    with HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://leitai:secret@127.0.0.1:{server.server_port}?name=Campus"
        server.shutdown()


def sign_in(visitor):
    page = visitor.get("/accounts/login/").text
    assert "Continue with Campus" in page
    action = re.search(r'action="(/accounts/oidc/[^"]+)"', page)[1]
    onward = visitor.post(action, data={"csrfmiddlewaretoken": visitor.cookies["csrftoken"]})
    asked = parse_qs(urlsplit(onward.headers["Location"]).query)
    assert asked["redirect_uri"][0].endswith("/accounts/oidc/sso/login/callback/")
    back = {"code": "granted", "state": asked["state"][0]}
    return visitor.get(asked["redirect_uri"][0], params=back, follow_redirects=True)


def test_a_first_sign_in_registers_and_the_next_finds_the_same_account(provider, tmp_path):
    with serving(tmp_path, "--workers", "0", LEITAI_OIDC_URL=provider) as site:
        with httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS) as visitor:
            visitor.get(re.search(r"\S+/invitations/\S+", site.log.read_text())[0])
            assert 'href="/users/lina/"' in sign_in(visitor).text
        with httpx.Client(base_url=site.url, timeout=PATIENCE_SECONDS) as visitor:
            assert 'href="/users/lina/"' in sign_in(visitor).text
            assert visitor.get("/manage/").status_code == 200
