"""From print on pages, typeset or scanned, to headings, paragraphs, list items and table rows in reading order."""

from knowledge.library.readers.layout.flow import arrange
from knowledge.library.readers.layout.page import Page, PrintedLine, Rule

__all__ = ["Page", "PrintedLine", "Rule", "arrange"]
