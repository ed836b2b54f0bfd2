"""The options of `leitai webnav run` that choose its planner."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture
def chat_server():
    """Answers as a chat model would, and keeps each request's key and model."""
    asked = []

    class Chat(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            asked.append((self.path, self.headers["Authorization"], request["model"]))
            plan = json.dumps({"fields": {"订单状态": "已发货"}, "leftover": []})
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": plan}}]}).encode())

    with HTTPServer(("127.0.0.1", 0), Chat) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", asked
        server.shutdown()


def test_llm_url_plans_on_that_server_with_the_key_and_the_model(leitai, forms, chat_server, monkeypatch):
    address, asked = chat_server
    monkeypatch.setenv("LEITAI_LLM_KEY", "sesame")
    options = ("--json", "--llm-url", address, "--llm-model", "tiny")
    done = leitai("webnav", "run", forms + "orders.html", "在路上的", *options)
    assert (done.returncode, json.loads(done.stdout)["filled"][0]["value"]) == (0, ["已发货"])
    assert set(asked) == {("/v1/chat/completions", "Bearer sesame", "tiny")}


def test_model_brings_a_spelling_that_train_has_learned(leitai, forms, tmp_path):
    def label(customer, number):
        texts = {"客户名称": customer, "订单号": f"{number}.00", "查询口令": "芝麻"}
        typed = {key: {"dom_type": "输入框", "value": text, "action": "输入"} for key, text in texts.items()}
        return {"instruction": f"客户名称是{customer}，订单号{number}，查询口令芝麻", "key-value": typed}

    details = [label(name, 20 + place) for place, name in enumerate(("北辰", "南山", "东海", "西岭"))]
    labels, model = tmp_path / "labels.json", tmp_path / "orders.model"
    labels.write_text(json.dumps([{"page_source": "订单", "instruction_detail": details}]))
    assert leitai("webnav", "train", labels, "-o", model).returncode == 0
    done = leitai("webnav", "run", forms + "orders.html", "订单号17", "--json", "--model", model)
    assert [one["value"] for one in json.loads(done.stdout)["filled"]] == ["17.00"]


def test_a_planner_that_cannot_be_had_is_misuse(leitai, forms, tmp_path):
    def refusal(*options):
        done = leitai("webnav", "run", forms + "orders.html", "查华远", *options)
        assert (done.returncode, "Traceback" in done.stderr) == (2, False)
        return done.stderr

    assert "Leave them out" in refusal("--llm-url", forms, "--encoder", tmp_path)
    assert "missing.model" in refusal("--model", tmp_path / "missing.model")
    assert "encoder" in refusal("--encoder", tmp_path)
