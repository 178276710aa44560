import io

import pytest
from reportlab.pdfgen.canvas import Canvas


@pytest.fixture
def locked_pdf():
    """Its password is "open sesame"."""
    file = io.BytesIO()
    canvas = Canvas(file, encrypt="open sesame")
    canvas.drawString(72, 720, "The safe is behind the clock.")
    canvas.save()
    return file.getvalue()
