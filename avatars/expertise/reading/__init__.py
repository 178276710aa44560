"""Findings read from free text in English and Chinese, with no language model and no Django."""

from avatars.expertise.reading.reader import Reader, Reading
from avatars.expertise.reading.records import split_records

__all__ = ["Reader", "Reading", "split_records"]
