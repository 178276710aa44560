import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from reportlab.pdfgen.canvas import Canvas

from brainhub.language.encoders import default_encoder


@pytest.fixture
def locked_pdf():
    """Its password is "open sesame"."""
    file = io.BytesIO()
    canvas = Canvas(file, encrypt="open sesame")
    canvas.drawString(72, 720, "The safe is behind the clock.")
    canvas.save()
    return file.getvalue()


@pytest.fixture
def url(avatar):
    return f"/api/v1/avatars/{avatar.pk}/documents"


@pytest.fixture
def upload(api, url):
    def send(name, data, **fields):
        response = api.post(url, {"file": SimpleUploadedFile(name, data), **fields}, format="multipart")
        assert response.status_code == 202, response.json()
        return f"/api/v1/documents/{response.json()['id']}"

    return send


@pytest.fixture
def listed(api, url):
    """Gives those fields of the avatar's documents, oldest first."""

    def listed(*fields):
        rows = [tuple(document[field] for field in fields) for document in api.get(url).json()["results"]]
        return rows if len(fields) > 1 else [value for (value,) in rows]

    return listed


@pytest.fixture
def encoded(monkeypatch):
    """Every text that is encoded from now on."""
    texts, kind = [], type(default_encoder())
    encode = kind.encode

    def spy(self, batch, *args, **kwargs):
        texts.extend(batch)
        return encode(self, batch, *args, **kwargs)

    monkeypatch.setattr(kind, "encode", spy)
    return texts
