"""Traditional Chinese as simplified, character for character, by OpenCC's tables."""

import re
from functools import cache

from brainhub.language.text import HAN

_HAN = re.compile(f"[{HAN}]")
_COMMON_CHARACTERS = range(0x3400, 0xA000)
# OpenCC leaves these as they are, yet a simplified text may have the second where a traditional one has the first.
_MERGED = {"著": "着", "妳": "你"}


def simplified(text: str) -> str:
    """A form for comparing, not for showing. A character's neighbours have no say, so a word is alike everywhere."""
    return text.translate(_table()) if _HAN.search(text) else text


@cache
def _table() -> dict[int, str]:
    from opencc import OpenCC  # Only an installation that meets Chinese pays for its tables.

    characters = [chr(code) for code in _COMMON_CHARACTERS]
    table = dict(zip(characters, OpenCC("t2s").convert("\n".join(characters)).split("\n"), strict=True)) | _MERGED
    return {ord(old): table.get(new, new) for old, new in table.items() if old != new and len(new) == 1}
