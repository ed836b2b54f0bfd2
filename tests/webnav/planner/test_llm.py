"""The model here has random weights, so whatever is valid in its answers is the schema's doing."""

import re
import shutil
import socket
import subprocess
import time
from datetime import date

import gguf
import httpx
import numpy as np
import pytest

from leitai.errors import LeitaiError
from leitai.webnav.controls import Kind
from leitai.webnav.planner import LlmPlanner

TODAY = date(2023, 3, 15)
KEY = "a key for this test"
WIDTH = 32


def write_random_model(path):
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    kinds = [gguf.TokenType.UNKNOWN, *[gguf.TokenType.CONTROL] * 2, *[gguf.TokenType.BYTE] * 256]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(8192)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_add_space_prefix(False)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    random = np.random.default_rng(0)
    square = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]
    shapes = {"token_embd": (len(tokens), WIDTH), "output": (len(tokens), WIDTH), "output_norm": (WIDTH,)}
    shapes |= {f"blk.0.{name}": (WIDTH, WIDTH) for name in square}
    shapes |= {"blk.0.attn_norm": (WIDTH,), "blk.0.ffn_norm": (WIDTH,)}
    for name, shape in shapes.items():
        weights = random.normal(size=shape).astype(np.float32)
        if name == "output":
            # Alike for all bytes outside ASCII, which in random order would not be UTF-8.
            weights[3 + 128 :] = 0
        writer.add_tensor(f"{name}.weight", weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_up(url):
    try:
        return httpx.get(f"{url}/health").is_success
    except httpx.TransportError:
        return False


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program = shutil.which("llama-server") or pytest.skip("llama-server is not on the PATH")
    model, port = tmp_path_factory.mktemp("llm") / "random.gguf", free_port()
    write_random_model(model)
    command = [program, "-m", model, "--host", "127.0.0.1", "--port", str(port), "--api-key", KEY]
    command += ["--threads", "1", "--parallel", "1", "--chat-template", "chatml", "--offline"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not is_up(f"http://127.0.0.1:{port}"):
                assert process.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_even_a_random_model_sets_only_what_the_form_can_hold(server, orders):
    plan = LlmPlanner(server, "any", KEY).plan("查最近一年已完成的订单", orders, TODAY)
    assert any(step.options for step in plan.steps)
    for step in plan.steps:
        assert set(step.options) <= set(step.control.option_paths())
        assert step.control.multiple or len(step.options) <= 1
        assert step.control.kind is not Kind.DATE or re.fullmatch(r"[\d: -]+", step.text)


def test_a_text_that_the_instruction_lacks_is_in_doubt(server, orders):
    plan = LlmPlanner(server, "any", KEY).plan("查订单", orders[:2], TODAY)
    assert plan.steps
    assert "does not say so" in plan.doubts[0]


def test_a_refusal_comes_with_the_servers_reason(server, orders):
    with pytest.raises(LeitaiError, match=r"401.*Invalid API Key"):
        LlmPlanner(server, "any", "another key").plan("查订单", orders, TODAY)


def test_a_server_that_is_down_is_a_plain_error(orders):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(LeitaiError, match="did not answer"):
            LlmPlanner(f"http://127.0.0.1:{unused.getsockname()[1]}/v1").plan("查订单", orders, TODAY)
