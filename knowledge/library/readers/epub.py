"""EPUB: the chapters, in the order of the book's spine."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from brainhub.formats.packages import Package, attribute, find, find_all, resolve
from knowledge.library.readers.reading import Part, Unreadable, warning
from knowledge.library.readers.webpages import chapter_parts

ENCRYPTION = "META-INF/encryption.xml"


def parts(data: bytes, _password: str) -> Iterator[Part]:
    package = Package(data)
    contents = attribute(find(package.xml("META-INF/container.xml"), ".//rootfile"), "full-path")
    book = package.xml(contents)
    chapters = {
        attribute(item, "id"): resolve(contents, attribute(item, "href"))
        for item in find_all(book, "manifest/item")
        if "html" in attribute(item, "media-type") and "nav" not in attribute(item, "properties").split()
    }
    spine = [name for entry in find_all(book, "spine/itemref") if (name := chapters.get(attribute(entry, "idref")))]
    # Free books may list their fonts here too.
    locked = find_all(package.xml(ENCRYPTION), ".//CipherReference") if ENCRYPTION in package else []
    if {resolve("", attribute(each, "URI")) for each in locked} & set(spine):
        raise Unreadable("protected", _("This book is locked by rights management. Add a copy without protection."))
    for name in dict.fromkeys(spine):
        if name in package:
            yield from chapter_parts(package.read(name))
        else:
            yield warning(_("The chapter “%(name)s” is missing from this book.") % {"name": name})
