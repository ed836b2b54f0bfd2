"""`leitai webnav run`, `inspect`, `record` and `replay`, as a user runs them."""

import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from leitai.webnav.formats import read_labels


def test_run_prints_one_json_value_and_the_date_that_it_used(leitai, forms):
    done = leitai("webnav", "run", forms + "orders.html", "客户名称是华远", "--json", "--today", "2023-03-15")
    outcome = json.loads(done.stdout)
    assert (done.returncode, outcome["status"], outcome["filled"][0]["value"]) == (0, "submitted", "华远")
    assert outcome["table"]["rows"] == [["A1", "华远", "启用"]]
    assert "2023-03-15" in done.stderr


def test_a_file_runs_on_fresh_forms_and_resumes(leitai, forms, tmp_path):
    tasks = tmp_path / "tasks.txt"
    tasks.write_text('{"航班号": "CA1"}\n{"颜色": "红"}\n', encoding="utf-8")
    command = ("webnav", "run", forms + "tabs.html", "--file", tasks, "--csv")
    first, second = leitai(*command, encoding="utf-8-sig"), leitai(*command, encoding="utf-8-sig")
    rows = [(row["status"], row["名称"]) for row in csv.DictReader(second.stdout.splitlines())]
    assert rows == [("submitted", "华远科技"), ("submitted", "'=1+1"), ("stopped", "")]
    assert (first.returncode, first.stdout) == (1, second.stdout)
    # Only the task that stopped was run again.
    assert len((tmp_path / "tasks.txt.done.jsonl").read_text(encoding="utf-8").splitlines()) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((), "Give one of"), (("--slots", "名称=华远"), "is not slots"), (("查询",), "404")],
)
def test_misuse_exits_with_2_and_names_the_cause(leitai, forms, arguments, cause):
    done = leitai("webnav", "run", forms + "missing.html", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_inspect_lists_the_controls_of_a_file_and_draws_them(leitai, tmp_path):
    page = Path(__file__).parent / "forms" / "orders.html"
    done = leitai("webnav", "inspect", page, "--json", "--screenshot", tmp_path / "page.png")
    state = next(control for control in json.loads(done.stdout) if control["key"] == "订单状态")
    assert (state["type"], state["value"], len(state["options"])) == ("下拉框", "全部", 3)
    assert (0xD1, 0x24, 0x2F) in {colour for _, colour in Image.open(tmp_path / "page.png").getcolors(2**24)}


def test_a_profile_keeps_what_a_page_stores(leitai, forms, tmp_path):
    command = ("webnav", "inspect", forms + "visits.html", "--json", "--profile", tmp_path / "profile")
    assert [json.loads(leitai(*command).stdout)[0]["value"] for _ in range(2)] == ["1", "2"]


@pytest.fixture
def debugging_port(tmp_path):
    """A browser that is running already."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))))
    flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update"]
    own = [
        f"--user-data-dir={tmp_path / 'running'}",
        "--remote-debugging-port=0",
        "--disable-sync",
        "--no-first-run",
    ]
    with subprocess.Popen([program, *flags, *own, "about:blank"], stderr=subprocess.DEVNULL) as browser:
        announced = tmp_path / "running" / "DevToolsActivePort"
        while browser.poll() is None and not (announced.exists() and "\n" in announced.read_text()):
            time.sleep(0.05)
        yield announced.read_text().split()[0]
        browser.terminate()


def test_a_recording_in_a_running_browser_replays_to_a_report(leitai, forms, tmp_path, debugging_port):
    labels, report, address = tmp_path / "labels.json", tmp_path / "report.html", forms + "orders.html"
    program = Path(sys.executable).with_name("leitai")
    command = [program, "webnav", "record", address, "-o", labels, "--attach", debugging_port]
    with subprocess.Popen(
        [*command, "--instruction", "查<b>华远"], stderr=subprocess.PIPE, text=True
    ) as recording:
        assert any("Then press" in line for line in recording.stderr)
        with sync_playwright() as person:
            pages = person.chromium.connect_over_cdp(f"http://127.0.0.1:{debugging_port}").contexts[0].pages
            page = next(page for page in pages if page.url == address)
            page.fill("[name=customer]", "华远")
            page.select_option("[name=state]", "已发货")
            box = page.get_by_role("button", name="查询").bounding_box()
            page.mouse.click(box["x"] + 5, box["y"] + 5)
            assert recording.wait(120) == 0
    (site,) = read_labels(labels)
    assert [operation.key for operation in site.labels[0].operations] == [
        "查询",
        "客户名称",
        "订单状态",
        "已发货",
    ]

    done = leitai("webnav", "replay", address, labels, "--report", report, "--attach", debugging_port)
    html = report.read_text(encoding="utf-8")
    assert (done.returncode, html.count("<img"), "查&lt;b&gt;华远" in html) == (0, 4, True)
