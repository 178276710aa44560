"""From loose notes to sections of the right length. Pure, given an encoder."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from avatars.teams.goals.writing.notes import Flaw, Note, paragraphs_of, prose_of, size_of
from brainhub.brain.texts import agrees, substance, text_key
from brainhub.language.grouping import groups
from brainhub.language.questions import subject_terms
from brainhub.language.terms import is_unspaced

TAGS = 3
SAME_THEME = 0.6
SECTION_SIZE = 40  # The least length that is worth a heading.
MOST_SECTIONS = 20
OVERSHOOT = 1.1

_LATIN_WORD = re.compile(r"[A-Za-z]{4,}")
_NUMBERING = re.compile(r"^(?:\d{1,2}(?:\.\d+)*[.、)]\s*|\d+(?:\.\d+)+\s+|[一二三四五六七八九十]+、)")


def without_repeats(notes: Sequence[Note]) -> list[Note]:
    """Flags each note that says no more than an earlier one. Another number or a denial is no repeat."""
    kept: list[str] = []
    judged = []
    for note in notes:
        said = substance(note.text)
        if not note.flaw and any(said <= substance(each) and _repeats(note.text, each) for each in kept):
            note = replace(note, flaw=Flaw.REPEATED)
        elif not note.flaw:
            kept.append(note.text)
        judged.append(note)
    return judged


def _repeats(text: str, earlier: str) -> bool:
    # A short item, such as "Clay", lies within many a sentence that says something else.
    return 2 * len(substance(text)) >= len(substance(earlier)) and agrees(text, earlier)


def heading_of(note: Note) -> str:
    return _NUMBERING.sub("", note.heading) or note.heading


def tagged(notes: Sequence[Note], topic: str) -> list[Note]:
    """Each paragraph gets its heading, and the words that set it apart from the others."""
    paragraphs, given = paragraphs_of(notes), set(subject_terms(topic))
    counts = [
        Counter(word for word in _words(prose_of(each)) if given.isdisjoint(subject_terms(word))) for each in paragraphs
    ]
    spread = Counter(word for count in counts for word in count)
    result: list[Note] = []
    for paragraph, count in zip(paragraphs, counts, strict=True):
        # Two Chinese characters that meet only once are seldom a word.
        words = (word for word in count if spread[word] + count[word] > 2 or not is_unspaced(word))
        weights = Counter({word: count[word] * math.log(1 + len(counts) / spread[word]) for word in words})
        tags = [heading_of(paragraph[0]), *(word for word, _ in weights.most_common(TAGS))]
        result += (replace(note, tags=list(filter(None, tags))) for note in paragraph)
    return result


def _words(text: str) -> list[str]:
    pairs = [term for term in subject_terms(text) if is_unspaced(term) and len(term) == 2]
    return [*pairs, *(word.lower() for word in _LATIN_WORD.findall(text) if subject_terms(word))]


def clustered(notes: Sequence[Note], encode: Callable[[list[str]], np.ndarray]) -> list[Note]:
    """Paragraphs under the same heading go together, across documents. Those under none are grouped by meaning."""
    names: dict[str, str] = {}
    result = [
        replace(note, section=names.setdefault(text_key(heading_of(note)), heading_of(note)))
        for note in notes
        if note.heading
    ]
    loose = paragraphs_of(note for note in notes if not note.heading)
    found = groups(encode([prose_of(each) for each in loose]), closeness=SAME_THEME, least=1) if loose else []
    titles = Counter(loose[group[0]][0].title for group in found)
    for group in found:
        members, name = [note for index in group for note in loose[index]], loose[group[0]][0].title
        tags = Counter(tag for index in group for tag in loose[index][0].tags)
        if titles[name] > 1 and len(group) > 1 and tags:
            name = ", ".join(tag for tag, _ in tags.most_common(2)).capitalize()
        result += (replace(note, section=names.setdefault(text_key(name), name)) for note in members)
    return result


def outlined(notes: Sequence[Note], length: int) -> list[Note]:
    """The sections that fit best and that there is room for, in the order in which their documents have them."""
    documents = {pk: rank for rank, pk in enumerate(dict.fromkeys(note.document_id for note in _best_first(notes)))}
    room = min(MOST_SECTIONS, max(3, length // SECTION_SIZE))
    chosen = list(dict.fromkeys(note.section for note in _best_first(notes)))[:room]
    sections = defaultdict(list)
    for note in sorted(notes, key=lambda note: (documents[note.document_id], note.start)):
        if note.section in chosen:
            sections[note.section].append(note)
    return list(chain.from_iterable(sections.values()))


def _best_first(notes: Sequence[Note]) -> list[Note]:
    return sorted(notes, key=lambda note: -note.fit)


def sections_of(notes: Sequence[Note]) -> dict[str, list[list[Note]]]:
    sections = defaultdict(list)
    for paragraph in paragraphs_of(notes):
        sections[paragraph[0].section].append(paragraph)
    return dict(sections)


def length_of(notes: Sequence[Note], language: str) -> int:
    return sum(size_of(prose_of([note]), language) for note in notes)


def trimmed(notes: Sequence[Note], length: int, language: str) -> list[Note]:
    """Sections take turns, each from its best paragraph on. A paragraph loses its end, and never its middle."""
    queues = [
        list(chain.from_iterable(sorted(paragraphs, key=lambda each: -each[0].fit)))
        for paragraphs in sections_of(notes).values()
    ]
    kept, ended, total = set[tuple[str, int]](), set[tuple[str, int]](), 0
    for note in filter(None, chain.from_iterable(zip_longest(*queues))):
        size, paragraph = length_of([note], language), (note.document_id, note.paragraph)
        if paragraph in ended or total >= length or (kept and total + size > length * OVERSHOOT):
            ended.add(paragraph)
        else:
            kept.add((note.document_id, note.start))
            total += size
    return [note for note in notes if (note.document_id, note.start) in kept]
