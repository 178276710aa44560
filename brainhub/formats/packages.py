"""Zips of XML, as Word, PowerPoint, Excel and EPUB files are."""

import io
import posixpath
import zipfile
import zlib
from urllib.parse import unquote

from lxml import etree

MAX_UNPACKED_BYTES = 300 * 2**20  # Of the members that are read, so pictures and films do not count.

Element = etree._Element


class Damaged(ValueError):
    """The zip, or a member that is needed, is broken or missing."""


class TooLarge(ValueError):
    """It unpacks to more than `MAX_UNPACKED_BYTES`."""


class Package:
    def __init__(self, data: bytes) -> None:
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise Damaged from error
        self._members = {each.filename.replace("\\", "/").lower(): each for each in self._archive.infolist()}
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if name not in self:
            raise Damaged(name)
        member = self._members[name.lower()]
        self._unpacked += member.file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise TooLarge
        try:
            with self._archive.open(member) as file:
                return file.read(member.file_size)  # Never more than it declares.
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
            raise Damaged(name) from error

    def xml(self, name: str) -> Element:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(self.read(name), parser)
        except etree.XMLSyntaxError as error:
            raise Damaged(name) from error

    def links(self, name: str, kind: str) -> dict[str, str]:
        """The members of a kind that an Office member refers to, by the link's id. The name "" is the file itself."""
        folder, file = posixpath.split(name)
        if (listing := posixpath.join(folder, "_rels", f"{file}.rels")) not in self:
            return {}
        return {
            attribute(link, "Id"): resolve(name, attribute(link, "Target"))
            for link in self.xml(listing)
            if attribute(link, "Type").endswith(f"/{kind}") and attribute(link, "TargetMode") != "External"
        }

    def linked(self, name: str, kind: str) -> Element:
        """The first such member, or an empty element if there is none."""
        target = next((each for each in self.links(name, kind).values() if each in self), None)
        return self.xml(target) if target else etree.Element(kind)

    def main(self) -> str:
        """The name of an Office file's document, presentation or workbook."""
        return next(iter(self.links("", "officeDocument").values()), "")


def resolve(name: str, target: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(target))).lstrip("/")


def tag(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form of Office files."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str) -> str:
    """By its local name. One with a namespace wins, as `r:id` does over `id`."""
    if element is None:
        return ""
    return next((str(value) for key, value in element.items() if str(key).endswith(f"}}{name}")), element.get(name, ""))


def find(element: Element | None, path: str) -> Element | None:
    return None if element is None else element.find(_anywhere(path))


def find_all(element: Element, path: str) -> list[Element]:
    return element.findall(_anywhere(path))


def integer(text: str, default: int = 0) -> int:
    return int(text) if text.strip().removeprefix("-").isdecimal() and len(text) < 19 else default


def _anywhere(path: str) -> str:
    return "/".join(step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))
