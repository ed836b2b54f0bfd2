"""Serves the page of a live game on the loopback address. The page sets the pace, one request a tick."""

import json
import secrets
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field

from leitai.hoops.game import STAGE_SCRIPTS, STAGE_STYLE
from leitai.hoops.kit.court import ACTIONS, LAST_MOVE
from leitai.hoops.live.session import Session
from leitai.judge.game import Viewer

HERE = Path(__file__).parent
VIEWER = Viewer((*STAGE_SCRIPTS, HERE / "keyboard.js", HERE / "live.js"), (STAGE_STYLE, HERE / "live.css"))
LONGEST_REQUEST_BYTES = 4096


class Controls(BaseModel):
    move: int = Field(ge=0, le=LAST_MOVE)
    buttons: list[str | Annotated[int, Field(ge=0, lt=ACTIONS)]]


class PlayServer(ThreadingHTTPServer):
    def __init__(self, session: Session, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.session, self.turn = session, threading.Lock()
        # Any web page can send requests to a loopback port, but none can guess this.
        self.prefix = f"/{secrets.token_urlsafe(12)}/"

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}{self.prefix}"

    def server_close(self) -> None:
        super().server_close()
        self.turn.acquire()  # for good: a page that is still open must not step a session that has closed


class Handler(BaseHTTPRequestHandler):
    server: PlayServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        if self.path == self.server.prefix:
            self._send("text/html", (HERE / "live.html").read_text(encoding="utf-8"))
        elif self.path == f"{self.server.prefix}live.js":
            self._send("text/javascript", VIEWER.script)
        elif self.path == f"{self.server.prefix}live.css":
            self._send("text/css", VIEWER.stylesheet)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if self.path == f"{self.server.prefix}game":
            with self.server.turn:
                self._send("application/json", json.dumps(self.server.session.describe()))
        elif self.path == f"{self.server.prefix}step":
            self._step()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: Any) -> None:
        """Seven requests a second would bury the terminal."""

    def _step(self) -> None:
        try:
            length = min(abs(int(self.headers.get("Content-Length", 0))), LONGEST_REQUEST_BYTES)
            controls = Controls.model_validate_json(self.rfile.read(length))
        except ValueError:
            self.send_error(HTTPStatus.BAD_REQUEST)
            return
        with self.server.turn:
            self._send(
                "application/json", json.dumps(self.server.session.step(controls.move, controls.buttons))
            )

    def _send(self, kind: str, text: str) -> None:
        body = text.encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Content-Security-Policy", "default-src 'self'; img-src data:")
        self.end_headers()
        self.wfile.write(body)
