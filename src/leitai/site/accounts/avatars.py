"""Avatars, decoded and encoded afresh so that nothing but their pixels is kept."""

from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from leitai.site.refusal import RefusalError
from leitai.site.storage import scratch, store

SIDE_PIXELS = 256
MOST_PIXELS = 50_000_000
FORMATS = ["JPEG", "PNG", "WEBP", "GIF"]


def store_avatar(upload: "File[Any]") -> str:
    try:
        with Image.open(upload, formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (2 * SIDE_PIXELS, 2 * SIDE_PIXELS))
            square = ImageOps.fit(ImageOps.exif_transpose(image).convert("RGBA"), (SIDE_PIXELS, SIDE_PIXELS))
    except Image.DecompressionBombError:
        raise RefusalError(_("The picture has over 50 million pixels. Choose a smaller one.")) from None
    except (OSError, ValueError, SyntaxError):
        raise RefusalError(_("The file is not a picture. Choose a JPEG, PNG, WebP or GIF.")) from None
    with scratch() as folder:
        Image.frombytes("RGBA", square.size, square.tobytes()).save(folder / "avatar.webp", quality=90)
        return store("avatars", folder / "avatar.webp")
