"""Text recognition on the CPU, in English and Chinese, with the models that come in RapidOCR's package."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from knowledge.library.readers.layout import Page, PrintedLine
from knowledge.library.readers.reading import Unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_PAGES = 60  # Recognised in one file: as many full pages as fit in the time that a reader is given.
LONGEST_SIDE = 2200  # In pixels: an A4 page at about 190 dots an inch.
SEARCHED_SIDE = 1280  # Lines are found on a smaller copy, and read from the full one.
PAGE_HEIGHT = 842  # Pages are measured as if they were A4, in points.
LEAST_CONFIDENCE = 0.6
UPRIGHT_CONFIDENCE = 0.9

_lock = threading.Lock()

Point = Sequence[float]


@dataclass(frozen=True, slots=True)
class Found:
    text: str
    confidence: float
    corners: Sequence[Point]  # Clockwise from the top left.

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def recognise(image: "Image", number: int | None) -> Page:
    """The text in a picture of a page, which may be askew, on its side or upside down."""
    image = image.convert("RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    found = _find(image)
    if sum(len(each.text) * (1 if each.height > each.width * 1.5 else -1) for each in found) > 0:
        image = image.rotate(90, expand=True)
        found = _find(image)
    if found and _confidence(found) < UPRIGHT_CONFIDENCE:
        found = max(found, _find(image.rotate(180)), key=_legible)
    sure = [each for each in found if each.confidence >= LEAST_CONFIDENCE]
    scale = PAGE_HEIGHT / max(image.size)
    return Page(number, image.height * scale, _lines(sure, image.height, scale), is_scan=True)


def too_many_pages() -> Unreadable:
    message = _("This file has more than %(limit)s scanned pages. Split it into smaller files.")
    return Unreadable("too_large", message % {"limit": MAX_PAGES})


@cache
def _engine() -> Any:
    try:
        import cv2
        import rapidocr

        models = Path(rapidocr.__file__).parent / "models"
        cv2.setNumThreads(1)
        return rapidocr.RapidOCR(
            params={
                # Given a path, RapidOCR never downloads a model.
                "Det.model_path": str(_model(models, "det")),
                "Rec.model_path": str(_model(models, "rec")),
                "Det.limit_type": "max",
                "Det.limit_side_len": SEARCHED_SIDE,
                "Rec.rec_batch_num": 1,  # A batch is padded to its longest line, which only costs time on a CPU.
                "Global.use_cls": False,
                "Global.use_preprocess_img": False,
                "Global.text_score": 0.0,
                "Global.log_level": "error",
                "EngineConfig.onnxruntime.intra_op_num_threads": 1,
                "EngineConfig.onnxruntime.inter_op_num_threads": 1,
            }
        )
    except (ImportError, OSError) as error:
        message = _(
            "Text recognition cannot start on this server (%(reason)s). Ask its operator to reinstall the packages "
            "rapidocr and opencv-python-headless, and to remove opencv-python."
        )
        raise Unreadable("no_ocr", message % {"reason": error}) from error


def _model(folder: Path, task: str) -> Path:
    if not (paths := sorted(folder.glob(f"*_{task}_*.onnx"))):
        raise FileNotFoundError(f"*_{task}_*.onnx")
    return paths[-1]


def _find(image: "Image") -> list[Found]:
    from PIL import ImageOps

    # Text that touches the edge is missed, and a very thin picture would shrink to nothing.
    border = 32
    framed = ImageOps.expand(image, border, fill=image.getpixel((0, 0)))  # type: ignore[arg-type]
    with _lock:
        result = _engine()(framed)
    if not getattr(result, "txts", None):
        return []
    return [
        Found(" ".join(text.split()), float(score), (box - border).tolist())
        for text, score, box in zip(result.txts, result.scores, result.boxes, strict=True)
        if text.strip()
    ]


def _confidence(found: Sequence[Found]) -> float:
    return sum(each.confidence * each.width for each in found) / sum(each.width for each in found)


def _legible(found: Sequence[Found]) -> int:
    return sum(len(each.text) for each in found if each.confidence >= UPRIGHT_CONFIDENCE)


def _lines(found: Sequence[Found], height: float, scale: float) -> list[PrintedLine]:
    if not found:
        return []
    longest = sorted(found, key=lambda each: -each.width)[: len(found) // 3 + 1]
    skew = median(math.atan2(b[1] - a[1], b[0] - a[0]) for a, b, *_rest in (each.corners for each in longest))
    cos, sin = math.cos(skew), math.sin(skew)
    usual = median(each.height for each in found for _character in each.text)
    printed = []
    for each in found:
        x, y = (sum(corner[axis] for corner in each.corners) / 4 for axis in (0, 1))
        x, y = x * cos + y * sin, y * cos - x * sin
        # A box's height depends on the letters in it, so only a clear difference counts as another size.
        thickness = min(each.height, each.width) if len(each.text) > 1 else usual  # Chinese may run downwards.
        size = 0.75 * (usual if 0.6 < thickness / usual < (1.3 if len(each.text) > 4 else 1.5) else thickness)
        half = max(each.width - 0.4 * size, 1) / 2
        place = (x - half) * scale, (x + half) * scale, (height - y - 0.3 * size) * scale
        printed.append(PrintedLine(each.text, max(0.1, round(size * scale, 1)), *place))
    return printed
