import io
import zipfile
from urllib.parse import quote

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from knowledge.library import archives

TEAS = ["茶叶 分级（二）.txt", "茶叶 储存（二）.txt"]


def zipped(files, encoding=None):
    """With an encoding, the names are written in it and not marked, as Windows does."""

    class Entry(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return (self.filename.encode(encoding), 0) if encoding else super()._encodeFilenameFlags()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(Entry(name), content)
    return buffer.getvalue()


def test_a_zip_from_chinese_windows_keeps_its_names(api, upload, ask, listed, run_jobs):
    texts = ["特级茶只用一芽一叶。", "冷库温度应保持在零下18度。"]
    bundle = upload("茶.zip", zipped({f"资料/{name}": text for name, text in zip(TEAS, texts, strict=True)}, "gbk"))
    assert api.get(bundle).json()["status"] == "queued"
    run_jobs()

    read = api.get(bundle).json()
    download = api.get(f"/api/v1/documents/{read['documents'][0]['id']}/download")
    assert (read["status"], listed("title")) == ("ready", TEAS)
    assert ask("冷库温度是多少？")["citations"][0]["title"] == TEAS[1]
    assert download["Content-Disposition"].endswith(f"''{quote(TEAS[0])}")
    assert api.get(f"{bundle}/text").json()["text"] == "\n\n".join(texts)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("茶.txt", "gbk"),
        ("说明.txt", "gbk"),
        ("說明書.txt", "gbk"),
        (TEAS[0], "utf-8"),
        (TEAS[0], None),
        ("Größe.txt", "cp850"),
    ],
)
def test_a_lone_name_is_read_in_its_encoding(name, encoding):
    with archives.unpacked(SimpleUploadedFile("a.zip", zipped({name: "Tea."}, encoding))) as members:
        assert list(members) == [name]


def test_folders_keep_files_apart_litter_is_left_out_and_a_bad_file_fails_alone(api, upload, listed, run_jobs):
    litter = dict.fromkeys(["a/", "__MACOSX/a/._notes.txt", ".DS_Store", "a/Thumbs.db"], "")
    files = {"a/notes.txt": "Gate 1 is blue.", "../b\\notes.txt": "Pier 4 is closed.", "empty.txt": "", **litter}
    bundle = upload("port.zip", zipped(files))
    run_jobs()

    assert listed("filename", "status") == [("a/notes.txt", "ready"), ("b/notes.txt", "ready"), ("empty.txt", "failed")]
    assert api.get(bundle).json()["error"].startswith("empty.txt: ")
    assert (api.delete(bundle).status_code, api.get(bundle).status_code, listed("id")) == (204, 404, [])


def test_a_zip_that_is_uploaded_again_replaces_only_what_changed(upload, listed, run_jobs):
    upload("port.zip", zipped({"gate.txt": "Gate 1 is blue.", "pier.txt": "Pier 4 is closed."}))
    run_jobs()
    gate, pier = listed("id")

    upload("port.zip", zipped({"gate.txt": "Gate 1 is blue.", "pier.txt": "Pier 4 is open."}))
    run_jobs()

    assert [pk in listed("id") for pk in (gate, pier)] == [True, False]
    assert listed("title") == ["gate.txt", "pier.txt"]


@pytest.mark.parametrize(
    ("name", "mark"), [("a.docx", "word/a.xml"), ("a", "[Content_Types].xml"), ("a.zip", "mimetype")]
)
def test_office_files_and_books_are_no_archives(name, mark):
    assert not archives.is_archive(SimpleUploadedFile(name, zipped({mark: ""})))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.txt": "Tea."})[:40], "damaged"),
        (zipped({"a.txt": "Tea.", "b.txt": "Milk."}).replace(b"Milk", b"Silk"), "“b.txt” is damaged"),
        (zipped({}), "no files"),
        (zipped({"a.txt": "a" * 600, "b.txt": "b" * 600}), "at most"),
        (zipped(dict.fromkeys("abcd", "Tea.")), "at most 3 files"),
    ],
    ids=["cut off", "corrupt", "empty", "too large", "too many"],
)
def test_a_zip_that_cannot_be_opened_is_refused_whole(api, url, listed, tenant, monkeypatch, data, cause):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_MEMBERS", 3)

    response = api.post(url, {"file": SimpleUploadedFile("a.zip", data)}, format="multipart")

    assert (response.status_code, listed("id")) == (400, [])
    assert cause in response.json()["error"]["message"]
    folder = f"{tenant.pk}/documents"
    assert not (default_storage.exists(folder) and default_storage.listdir(folder)[1])


def test_two_zips_with_a_file_of_one_name_both_keep_it(upload, listed, run_jobs):
    for name, text in (("pump", "It runs at 40 bar."), ("oven", "It heats to 200."), ("oven", "It heats to 250.")):
        upload(f"{name}.zip", zipped({"manual.txt": text}))
        run_jobs()

    assert listed("title") == ["manual.txt", "manual.txt"]


def test_a_file_that_a_zip_no_longer_holds_is_deleted(upload, listed, run_jobs):
    for files in ({"ferry.txt": "It leaves at 07:20.", "gate.txt": "It is blue."}, {"gate.txt": "It is white."}):
        upload("port.zip", zipped(files))
        run_jobs()

    assert listed("title") == ["gate.txt"]
