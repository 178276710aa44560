"""Takes a model's reasoning out of its text, wherever the chunks happen to be cut."""

import re

_TAGS = ("<think>", "</think>", "<thinking>", "</thinking>")
_TAG = re.compile(f"({'|'.join(_TAGS)})")


class ReasoningFilter:
    """Some models send only the closing tag, so text is held back until it is known to be the answer."""

    def __init__(self, *, plain: bool) -> None:
        self.text = ""
        self.unmarked = False
        self._flowing = plain
        self._inside = False
        self._undecided = ""  # What may be the start of a tag.
        self._released = 0

    def feed(self, piece: str) -> str:
        """The text that can be passed on now."""
        *parts, last = _TAG.split(self._undecided + piece)
        start = last.rfind("<")
        self._undecided = last[start:] if start >= 0 and any(tag.startswith(last[start:]) for tag in _TAGS) else ""
        for part in (*parts, last.removesuffix(self._undecided)):
            if part in _TAGS:
                self._turn(opens="/" not in part)
            elif not self._inside:
                self.text = (self.text + part).lstrip()
        return self._release() if self._flowing else ""

    def reasons_apart(self) -> None:
        """The reasoning has a field of its own, so the text holds none."""
        self._flowing = True

    def end(self) -> str:
        if not self._inside:
            self.text += self._undecided
        return self._release()

    def _turn(self, *, opens: bool) -> None:
        if not opens and not self._inside:
            self.text, self._released, self.unmarked = "", 0, True
        self._inside, self._flowing = opens, True

    def _release(self) -> str:
        fresh, self._released = self.text[self._released :], len(self.text)
        return fresh
