from io import BytesIO

from asgiref.sync import async_to_sync
from django.http import FileResponse

from brainhub.web.handlers import Handler


def test_a_file_is_sent_as_it_is_read():
    file, sent = BytesIO(b"x" * 10_000), []

    async def send(message):
        sent.append((len(message.get("body", b"")), file.tell()))

    async_to_sync(Handler().send_response)(FileResponse(file), send)

    assert sent == [(0, 0), (4096, 4096), (4096, 8192), (1808, 10_000), (0, 10_000)]
