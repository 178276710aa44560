"""What a page of a PDF shows besides text: straight strokes, which may rule a table, and pictures."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

MOST_OBJECTS = 20_000
MOST_STROKES = 3_000  # More are a drawing.
MOST_SEGMENTS = 2_000  # In one path.
THICKEST_RULE = 3.0

Point = tuple[float, float]
Stroke = tuple[Point, Point]


@dataclass(slots=True)
class Drawing:
    strokes: list[Stroke] = field(default_factory=list)
    pictured: float = 0.0  # The share of the page that pictures cover.
    segments: int = 0

    @property
    def has_outlines(self) -> bool:
        """Whether there are shapes enough to be letters, as when a designer turns text into curves."""
        return self.segments > 300


def drawing_of(page: pypdfium2.PdfPage) -> Drawing:
    drawing = Drawing()
    width, height = page.get_size()
    top_level = (pdfium.FPDFPage_GetObject(page.raw, i) for i in range(pdfium.FPDFPage_CountObjects(page.raw)))
    for kind, shape, matrix in islice(_shapes(top_level, pypdfium2.PdfMatrix()), MOST_OBJECTS):
        if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            drawing.pictured += abs(matrix.a * matrix.d - matrix.b * matrix.c) / max(width * height, 1)
            continue
        count = pdfium.FPDFPath_CountSegments(shape)
        drawing.segments += count
        if count <= MOST_SEGMENTS and len(drawing.strokes) <= MOST_STROKES:
            drawing.strokes += _strokes(shape, count, matrix)
    if len(drawing.strokes) > MOST_STROKES:
        drawing.strokes = []
    return drawing


def _shapes(objects: Iterator[Any], outer: pypdfium2.PdfMatrix) -> Iterator[tuple[int, Any, pypdfium2.PdfMatrix]]:
    """Paths and pictures, with the matrix that places each on the page."""
    for shape in objects:
        kind = pdfium.FPDFPageObj_GetType(shape)
        if kind not in (pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        own = pdfium.FS_MATRIX(1, 0, 0, 1, 0, 0)
        pdfium.FPDFPageObj_GetMatrix(shape, own)
        matrix = pypdfium2.PdfMatrix.from_raw(own).multiply(outer)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            inner = [pdfium.FPDFFormObj_GetObject(shape, i) for i in range(pdfium.FPDFFormObj_CountObjects(shape))]
            yield from _shapes(iter(inner), matrix)
        else:
            yield kind, shape, matrix


def _strokes(path: Any, count: int, matrix: pypdfium2.PdfMatrix) -> Iterator[Stroke]:
    fill, is_stroked = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, is_stroked)
    x, y = ctypes.c_float(), ctypes.c_float()
    figures: list[list[Stroke]] = [[]]
    last = (0.0, 0.0)
    for index in range(count):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), pdfium.FPDFPathSegment_GetType(segment)
        if kind == pdfium.FPDF_SEGMENT_MOVETO:
            figures.append([])
        elif kind == pdfium.FPDF_SEGMENT_LINETO:
            figures[-1].append((last, point))
        last = point
    for figure in filter(None, figures):
        if is_stroked.value:
            yield from figure
            continue
        # Word processors draw a rule as a thin filled box.
        xs, ys = zip(*(point for stroke in figure for point in stroke), strict=True)
        if min(max(xs) - min(xs), max(ys) - min(ys)) <= THICKEST_RULE:
            yield (min(xs), min(ys)), (max(xs), max(ys))
