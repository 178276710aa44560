from django.http import FileResponse, Http404

from brainhub.tenants.actors import Actor
from knowledge.library.models import Document
from knowledge.library.selectors import document_require_open


def download_response(*, actor: Actor, document: Document) -> FileResponse:
    """The document as it was given. Always an attachment, so that no upload is ever shown as one of our pages."""
    document_require_open(actor=actor, document=document)
    try:
        file = document.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    name = " ".join((document.filename.rpartition("/")[2] or f"{document.title}.txt").splitlines())
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
