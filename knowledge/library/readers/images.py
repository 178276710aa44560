"""Pictures of text: photographs, screenshots and scans."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from knowledge.library.readers import ocr
from knowledge.library.readers.layout import Page, arrange
from knowledge.library.readers.reading import Part, Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

EXTENSIONS = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp", ".bmp")
FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP")
MAX_PIXELS = 80_000_000


def is_image(data: bytes) -> bool:
    return (
        data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\x00", b"MM\x00*"))
        or (data[:4] == b"RIFF" and data[8:12] == b"WEBP")
        or (data[:2] == b"BM" and data[6:10] == bytes(4) and data[15:18] == bytes(3))
    )


def parts(data: bytes, _password: str = "") -> Iterator[Part]:
    pages: list[Page] = []
    for number, frame in _frames(data):
        for strip in _strips(frame):
            if len(pages) == ocr.MAX_PAGES:
                raise ocr.too_many_pages()
            pages.append(ocr.recognise(strip, number))
    if not any(page.letters for page in pages):
        raise Unreadable("no_text", _("No text was found in this picture. Add a sharper or larger one."))
    return arrange(pages)


def _frames(data: bytes) -> Iterator[tuple[int | None, "Image"]]:
    """The picture, or each page of a TIFF with its number."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count > ocr.MAX_PAGES:
                raise ocr.too_many_pages()
            for index in range(count):
                image.seek(index)
                image.draft("RGB", (ocr.LONGEST_SIDE, ocr.LONGEST_SIDE))  # A JPEG can be decoded at a smaller size.
                if image.width * image.height > MAX_PIXELS:
                    raise Image.DecompressionBombError
                yield index + 1 if count > 1 else None, _flat(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        message = _("This picture has more than %(limit)s pixels. Make it smaller, and add it again.")
        raise Unreadable("too_large", message % {"limit": f"{MAX_PIXELS:,}"}) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        message = _("This picture is damaged or cut off. Save it again as PNG or JPEG, and add the new copy.")
        raise Unreadable("damaged", message) from error


def _flat(image: "Image") -> "Image":
    """With 8 bits a colour, and on a background against which transparent print shows."""
    import numpy as np
    from PIL import Image, ImageStat

    if image.mode.startswith(("I", "F")):
        image = image.convert("F")
        brightest = float(np.asarray(image).max())
        return image.point(lambda value: value * (255 / (brightest or 1))).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("L")
    image = image.convert("RGBA")
    grey, opacity = image.convert("L"), image.getchannel("A")
    is_pale = opacity.getbbox() and ImageStat.Stat(grey, opacity).extrema[0][0] > 160
    ground = Image.new("L", image.size, "black" if is_pale else "white")
    ground.paste(grey, mask=opacity)
    return ground


def _strips(image: "Image") -> Iterator["Image"]:
    """A long screenshot, cut between its lines into pieces that stay legible."""
    import numpy as np

    height = max(int(image.width * 1.4), ocr.SEARCHED_SIDE)
    top = 0
    while image.height - top > height * 1.5:
        start = top + height * 3 // 4
        window = np.asarray(image.crop((0, start, image.width, top + height)).convert("L"))
        cut = start + int(np.convolve(window.std(axis=1), np.ones(5), "valid").argmin()) + 2
        yield image.crop((0, top, image.width, cut))
        top = cut
    yield image.crop((0, top, image.width, image.height)) if top else image
