from django.http import FileResponse, Http404

from knowledge.library.models import Document


def download_response(document: Document) -> FileResponse:
    """The document as it was given. Always an attachment, so that no upload is ever shown as one of our pages."""
    try:
        file = document.file.open("rb")
    except FileNotFoundError:
        raise Http404 from None
    name = " ".join((document.filename or f"{document.title}.txt").splitlines())
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/octet-stream")
