import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def picture(size=(600, 400), kind="JPEG", mode="RGB", **options):
    content = io.BytesIO()
    Image.new(mode, size).save(content, kind, **options)
    return content.getvalue()


def test_an_avatar_is_encoded_afresh_without_what_rode_along(as_user, entrant):
    exif = Image.Exif()
    exif[0x010E] = "taken at my home"
    file = SimpleUploadedFile("me.html", picture(exif=exif) + b"<script>alert(1)</script>")
    as_user(entrant).post("/accounts/profile/", {"picture": file})
    served = as_user(None).get("/users/erin/avatar").getvalue()
    assert (Image.open(io.BytesIO(served)).format, Image.open(io.BytesIO(served)).size) == (
        "WEBP",
        (256, 256),
    )
    assert b"script" not in served
    assert b"my home" not in served


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg onload='alert(1)'/>", "not a picture"),
        (picture()[:700], "not a picture"),
        (picture((8000, 8000), "PNG", "1"), "50 million"),
    ],
    ids=["svg", "cut short", "huge"],
)
def test_a_bad_avatar_is_refused_and_the_typed_signature_is_kept(as_user, entrant, content, cause):
    data = {"picture": SimpleUploadedFile("me.png", content), "signature": "Still here"}
    page = as_user(entrant).post("/accounts/profile/", data).text
    assert cause in page
    assert "Still here" in page


def test_a_signature_keeps_markdown_and_harmless_html_and_opening_the_form_keeps_it(as_user, entrant):
    client = as_user(entrant)
    client.post("/accounts/profile/", {"signature": "**Hi** <u onclick='x()'>you</u><script>x()</script>"})
    client.get("/accounts/profile/")
    assert "<p><strong>Hi</strong> <u>you</u></p>" in as_user(None).get("/users/erin/").text
