import stat

import httpx

from brainhub.runtime.backup.archive import reading
from brainhub.runtime.database import connect
from tests.plugins.server import Server

NOTES = "# 保养\n\nA bicycle chain should be oiled every 300 kilometres.\n\nBack\\slash\tand tab.".encode()
STRUCTURE = """
    SELECT concat_ws(' ', relname, relrowsecurity, relforcerowsecurity, relowner::regrole::text = current_user)
        FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
    UNION SELECT concat_ws(' ', tablename, policyname, cmd, qual) FROM pg_policies
    UNION SELECT regexp_replace(indexdef, 'INDEX \\S+', 'INDEX') FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT concat_ws(' ', conrelid::regclass, pg_get_constraintdef(oid)) FROM pg_constraint
        WHERE connamespace = 'public'::regnamespace
"""


def client(server, key):
    headers = {"Authorization": f"Bearer {key}"}
    return httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, trust_env=False, timeout=120)


def answer(api, avatar):
    given = api.post(f"/avatars/{avatar}/ask", json={"question": "How often should a chain be oiled?"}).json()
    return given["status"], given["text"], given["citations"]


def structure(server):
    with connect(server.installation) as database:
        return {row for (row,) in database.execute(STRUCTURE)}


def contents(path):
    with reading(path) as (archive, manifest):
        rows = {table.name: (sorted(archive.read(table.entry).split(b"\n")), table) for table in manifest.tables}
        return manifest.secret_key, rows, {name: archive.read(entry) for name, entry in manifest.files.items()}


def test_a_backup_moves_through_an_outside_database_into_a_home_that_answers_the_same(server, outside_url, tmp_path):
    key = server.new_key("Workshop")
    with client(server, key) as api:
        avatar = api.post("/avatars", json={"name": "Mechanic", "domain": "repair/bicycles"}).json()["id"]
        document = api.post(f"/avatars/{avatar}/documents", files={"file": ("notes.md", NOTES)}).json()["id"]
        server.wait_until(lambda: api.get(f"/documents/{document}").json()["status"] == "ready")
        before = answer(api, avatar)
        api.post("/tenants", json={"name": "A second workspace"}).raise_for_status()
    first, second = tmp_path / "first.zip", tmp_path / "备份 2.zip"
    outside = Server(tmp_path / "outside", env={"DATABASE_URL": outside_url})
    restored = Server(tmp_path / "restored")

    server.run("backup", str(first))
    outside.run("restore", str(first))
    outside.run("backup", str(second))  # As an ordinary role, which row-level security binds.
    restored.run("restore", str(second))

    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    assert contents(second) == contents(first)
    assert restored.installation.secret_key == server.installation.secret_key
    with restored, client(restored, key) as api:
        assert structure(restored) == structure(outside) == structure(server)
        assert before[0] == "answered"
        assert answer(api, avatar) == before
        assert api.get(f"/documents/{document}/download").content == NOTES
