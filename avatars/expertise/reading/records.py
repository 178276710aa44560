"""Where one case ends and the next begins, in a text of many."""

import re


def split_records(text: str) -> list[str]:
    return [record.strip() for record in re.split(r"\n\s*\n", text) if record.strip()]
