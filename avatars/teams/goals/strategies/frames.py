"""Texts with a place for the subject: reading, filling and generalising them. Pure."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from brainhub.language.questions import subject_terms
from brainhub.language.text import HAN, language_of, sentence_spans

PLACE = "{subject}"
STOPS = " \t\n.?!,;:。？！，；：、"

_PLACES = re.compile(r"\{\s*(?:subject|主题|对象)\s*\}|(?<![A-Za-z\d-])X(?![A-Za-z\d-])|\bthe subject\b|某物", re.ASCII)
_PRONOUN = re.compile(r"\bit\b(?! that\b|['’])|它(?!们)")
_JOINT = re.compile(
    r"\n|[;；]|(?:^|(?<=\s))\d{1,2}[.)、](?!\d)|(?:,|\band) (?=(?:then|next|finally|lastly|after that)\b)"
    r"|[，,](?=然后|接着|再|最后|其次)",
    re.IGNORECASE,
)
_ORDER = re.compile(
    r"^(?:[\s,，:：*•-]|(?:to (?:begin|start)(?: with)?(?=,)|first(?:ly)?|second(?:ly)?|third(?:ly)?"
    r"|and|then|next|finally|lastly|after that)\b"
    r"|(?:ask|find out|work out|check)(?= (?:wh|how|if))|首先|然后|接着|最后|其次|第.步|先|再|问(?!题))+",
    re.IGNORECASE,
)
_LEAD = re.compile(
    r"^(?:(?:why|how|what|when) (?:do|does|did|can|should|is|are|to)(?: (?:i|we|you) \w+| (?<=to )\w+)?(?: about)? )?"
    r"(?:(?:my|our|the|a|an|this|your) )?",
    re.IGNORECASE,
)
_VERB = re.compile(
    r" (?:is|are|was|were|has|have|keeps?|won['’]t|will|do(?:es)?(?:n['’]t)?|can(?:not|['’]t)?|isn['’]t|gets?|makes?"
    r"|when|after|in|on|at|that)\b|[,.;:?!]"
    # A word in -s is the verb where the clause ends after it, and otherwise a plural that the verb follows.
    r"| \w+[^\Ws]s(?=$|[,.;:?!]| (?:\w+ly|an?|the|and|when|while|after|in|on|at|all|every|under)\b)"
    r"|(?<=[^\Ws]s) (?!\w+s\b)",
    re.IGNORECASE,
)
_CHINESE = re.compile(
    r"^(?:为什么|怎么|如何|怎样)?(?:修理|解决|处理)?(?:我们?的|这个|这台)?"
    r"(.+?)(?=总是|老是|一直|经常|突然|不|没|无法|有|很|太|坏|漏|发|异响|响|怎么|了|[，。？！]|$)"
)
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\S")


def steps_told(words: str) -> list[str]:
    """The steps in a list or in prose. Where nothing marks the subject, "it" stands for it."""
    words = _PLACES.sub(PLACE, words)
    words = words if PLACE in words else _PRONOUN.sub(PLACE, words)
    pieces = (piece[start:end] for piece in _JOINT.split(words) for start, end in sentence_spans(piece))
    steps = (_ORDER.sub("", piece).strip(" .,。，") for piece in pieces)
    return list(dict.fromkeys(step[0].upper() + step[1:] for step in steps if step.strip(STOPS)))


def frame_told(problem: str) -> str:
    return _PLACES.sub(PLACE, " ".join(problem.split()))


def numbered(steps: Sequence[str]) -> str:
    return "\n".join(f"{number}. {' '.join(step.split())}" for number, step in enumerate(steps, 1))


def unnumbered(text: str) -> list[str]:
    return [re.sub(r"^\s*\d+[.)、]\s*", "", line).strip() for line in text.splitlines() if line.strip()]


def subject_in(problem: str) -> str:
    """A guess at the thing that has the problem: "rear brake" in "My rear brake squeaks"."""
    problem = problem.strip(STOPS)
    if language_of(problem) == "zh":
        return found[1] if (found := _CHINESE.match(problem)) else problem
    rest = _LEAD.sub("", problem, count=1)
    subject = _VERB.split(rest, maxsplit=1)[0].strip()
    if subject == rest and problem.lower().startswith("why do"):  # "Why does my chain squeak" ends in its verb.
        subject = rest.rpartition(" ")[0]
    return subject if subject_terms(subject) else problem


def subject_by(frame: str, problem: str) -> str:
    """What stands in the frame's place, if the problem is otherwise in the frame's words."""
    before, place, after = frame.strip(STOPS).lower().partition(PLACE)
    problem = problem.strip(STOPS)
    fits = place and problem.lower().startswith(before) and problem.lower().endswith(after)
    return problem[len(before) : len(problem) - len(after)].strip() if fits else ""


def generalised(text: str, subject: str) -> str:
    whole = rf"(?<![A-Za-z\d]){re.escape(subject)}(?![A-Za-z\d])"
    return re.sub(whole, PLACE, text, flags=re.IGNORECASE) if subject else text


def observed(examples: Sequence[tuple[str, Sequence[str]]]) -> tuple[list[str], list[str]]:
    """The frames of these (problem, steps), and the steps that most of them share once the subject is taken out."""
    frames, plans = [], []
    for place, (problem, steps) in enumerate(examples):
        subject = _subject_shown(problem, examples[place - 1][0], steps)
        frames.append(generalised(problem, subject))
        plans.append([generalised(step, subject) for step in steps])
    shared: list[str] = []
    for step in (step for plan in plans for step in plan):
        votes = sum(any(_alike(step, other) for other in plan) for plan in plans)
        if votes > len(plans) / 2 and not any(_alike(step, other) for other in shared):
            shared.append(step)
    return list(dict.fromkeys(frames)), shared


def _subject_shown(problem: str, other: str, steps: Sequence[str]) -> str:
    """The words in which it differs from another problem, and to which its steps come back most."""
    ours = list(_WORD.finditer(problem))
    changes = SequenceMatcher(None, [each[0].lower() for each in ours], _WORD.findall(other.lower())).get_opcodes()
    differing = [problem[ours[a].start() : ours[b - 1].end()] for tag, a, b, *_ in changes if tag != "equal" and b > a]
    guesses = [subject_in(problem), *(each for each in differing if subject_terms(each))]
    return max(guesses, key=lambda guess: sum(generalised(step, guess) != step for step in steps))


def _alike(step: str, other: str) -> bool:
    ours, theirs = (_WORD.findall(each.replace(PLACE, "_").strip(STOPS).lower()) for each in (step, other))
    same_terms = set(subject_terms(step)) == set(subject_terms(other))
    return same_terms and SequenceMatcher(None, ours, theirs).ratio() >= 0.7
