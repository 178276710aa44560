"""Subtitles (SRT and WebVTT): what is said, joined into sentences, without the timings."""

import html
import re
from collections.abc import Iterator

from knowledge.library.readers import lines
from knowledge.library.readers.reading import Kind, Part

TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
TIMING = re.compile(rf"^ *{TIME} *--> *{TIME}.*$", re.MULTILINE)
OPENING = re.compile(rf"WEBVTT\b|\d+ *[\r\n]+{TIME} *--> *\d")
VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]{1,100})>")
MARKUP = re.compile(r"</?(?:[ibucv]|font|lang|ruby|rt)\b[^<>]{0,200}>|<[\d:.]{5,12}>|\{\\[^{}]{0,200}\}", re.I)
PAUSE = 2.0  # Seconds of silence that end a paragraph.
LONG = 250  # In ems. A paragraph of this length ends with its sentence.


def parts(text: str) -> Iterator[Part]:
    said: list[str] = []
    previous: list[str] = []
    speaker, ended, length = "", 0.0, 0.0
    for start, end, cue in _cues(text):
        voice = found[1].strip() if (found := VOICE.search(cue)) else speaker
        shown = [words for line in html.unescape(MARKUP.sub("", cue)).split("\n") if (words := " ".join(line.split()))]
        # Rolling captions show each line again above the next.
        new = shown[1:] if shown[:1] == previous[-1:] and voice == speaker and start - ended < 0.1 else shown
        previous = shown or previous
        if new and said:
            is_closed = bool(lines.CLOSING.search(said[-1]))
            patience = 1 if is_closed else 3
            if voice != speaker or start - ended > PAUSE * patience or length > LONG * patience:
                yield _paragraph(speaker, said)
                said, length = [], 0.0
        said += new
        length += sum(map(lines.ems, new))
        speaker, ended = voice, end
    if said:
        yield _paragraph(speaker, said)


def _cues(text: str) -> Iterator[tuple[float, float, str]]:
    timings = list(TIMING.finditer(text))
    for timing, stop in zip(timings, [*(each.start() for each in timings[1:]), len(text)], strict=False):
        body = text[timing.end() : stop]
        # After an empty line come notes and the next cue's name. Some files leave that line out.
        cue = body.partition("\n\n")[0] if "\n\n" in body or stop == len(text) else re.sub(r"\n\d+\s*\Z", "", body)
        yield _seconds(*timing.groups("0")[:4]), _seconds(*timing.groups("0")[4:]), cue


def _seconds(hours: str, minutes: str, seconds: str, fraction: str) -> float:
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _paragraph(speaker: str, said: list[str]) -> Part:
    # Chinese subtitles go without punctuation, so only their line ends keep the clauses apart.
    is_bare = bool(lines.WIDE_CHARACTER.search(said[0])) and not re.search("[。，！？]", "".join(said))
    words = "\n".join(said) if is_bare else lines.join(said)
    return Part(Kind.PARAGRAPH, f"{speaker}: {words}" if speaker else words)
