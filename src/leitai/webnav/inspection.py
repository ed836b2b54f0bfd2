"""Lists a page's controls, and draws them on a screenshot."""

import io
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page

from leitai.errors import LeitaiError
from leitai.webnav.controls import Control, Kind
from leitai.webnav.page import Form

COLOURS = {
    Kind.TEXT: "#1f6feb",
    Kind.DATE: "#8250df",
    Kind.SELECT: "#d1242f",
    Kind.TREE: "#bc4c00",
    Kind.RADIO: "#1a7f37",
    Kind.CHECKBOX: "#0a7d8c",
    Kind.BUTTON: "#9a6700",
    Kind.LINK: "#6e7781",
}
NUMBER_PX = 12


def inspect_page(page: Page, *, links: bool = False, screenshot: Path | None = None) -> list[Control]:
    """Every control with all its options. The screenshot numbers them in the order of the list."""
    if screenshot and screenshot.suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp"):
        raise LeitaiError(f"{screenshot.name} is no picture's name. End it in .png or .jpg.")
    with Form(page) as form:
        form.reading.await_controls()
        controls = [control for control in form.read(thorough=True) if links or control.kind is not Kind.LINK]
        if screenshot:
            _draw(form, controls).save(screenshot)
        form.fold()
    return controls


def _draw(form: Form, controls: Sequence[Control]) -> Image.Image:
    form.session.top.call("scrollToTop")
    form.read(options=False)
    picture = Image.open(io.BytesIO(form.session.page.screenshot(full_page=True, scale="css"))).convert("RGB")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(NUMBER_PX)
    for number, control in enumerate(controls, 1):
        if form.is_on_show(control):
            left, top, width, height = form.rectangle(control)
            colour = COLOURS[control.kind]
            pen.rectangle((left - 2, top - 2, left + width + 2, top + height + 2), outline=colour, width=2)
            corner = left + (width - NUMBER_PX if control.range_start else 0), max(top - NUMBER_PX - 3, 0)
            x0, y0, x1, y1 = pen.textbbox(corner, str(number), font=font)
            pen.rectangle((x0 - 2, y0 - 2, x1 + 2, y1 + 2), fill=colour)
            pen.text(corner, str(number), fill="white", font=font)
    return picture


def control_as_json(control: Control) -> dict[str, Any]:
    fields = asdict(control)
    return {"key": fields.pop("key"), "type": fields.pop("kind"), **fields}
