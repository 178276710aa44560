import io
import re
import zipfile


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(data, name, pattern, replacement):
    members = members_of(data)
    members[name], count = re.subn(pattern, replacement, members[name].decode())
    assert count
    return zipped(members)
