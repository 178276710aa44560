import json
import subprocess
import sys

import psutil
import pytest
from django.utils import translation

from brainhub.formats import packages
from knowledge.library.readers import Unreadable, isolation, read_file, read_here, registry
from tests.library.readers.zips import zipped

CUT_OFF_PDF = b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog /Page"


def test_the_other_process_gives_the_same_reading(monkeypatch):
    monkeypatch.setattr(registry, "SMALL_BYTES", 0)
    monkeypatch.setenv("LC_ALL", "C")
    data = "零件,扭矩\n铰链,4 Nm\n".encode("gb18030")

    assert read_file("零件.csv", data) == read_here("零件.csv", data)


def test_its_reasons_are_in_the_language_of_the_job():
    with translation.override("zh-hans"), pytest.raises(Unreadable, match="损坏") as refusal:
        read_file("a.pdf", CUT_OFF_PDF)

    assert refusal.value.code == "damaged"


@pytest.mark.parametrize(
    ("program", "seconds", "code", "reason"),
    [
        ("import time; time.sleep(600)", 0, "too_slow", "more than 0 seconds"),
        ("import time; held = b'x' * 2**27; time.sleep(600)", 60, "too_large", "100 MB of memory"),
        ("import os; os.kill(os.getpid(), 9)", 60, "crashed", "may be damaged"),
    ],
)
def test_a_reader_that_hangs_swells_or_dies_fails_with_a_reason(monkeypatch, program, seconds, code, reason):
    monkeypatch.setattr(isolation, "COMMAND", (sys.executable, "-c", program))
    monkeypatch.setattr(isolation, "MAX_MEGABYTES", 100)

    with pytest.raises(Unreadable, match=reason) as refusal:
        isolation.read_apart("a.pdf", CUT_OFF_PDF, password="", seconds=seconds)

    assert refusal.value.code == code
    assert not [child for child in psutil.Process().children() if program in child.cmdline()]


def test_the_reader_ends_when_its_parent_is_gone():
    data = b"# Heading\n\n" * 200_000
    request = {"name": "a.md", "size": len(data), "password": "", "seconds": 600, "language": "en", "locale_paths": []}

    # The pipe closes after the request, as it does when the parent dies.
    child = subprocess.run(
        isolation.COMMAND, input=json.dumps(request).encode() + b"\n" + data, capture_output=True, check=False
    )

    assert (child.returncode, child.stdout, child.stderr) == (1, b"", b"")


def test_small_text_needs_no_other_process(monkeypatch):
    monkeypatch.setattr(isolation, "COMMAND", (sys.executable, "-c", "raise SystemExit(1)"))

    assert read_file("a.txt", b"Gate 1 is blue.").text == "Gate 1 is blue."


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(packages, "MAX_UNPACKED_BYTES", 2**20)

    with pytest.raises(Unreadable, match="unpacks to more than 1 MB"):
        read_here("a.epub", zipped({"META-INF/container.xml": b" " * 2**21}))
