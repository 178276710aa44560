"""Which findings a sentence denies or doubts. Where that is unclear a finding stands: a false alarm costs less."""

import re
from itertools import takewhile

from avatars.expertise.reading.cues import AFTERWARDS, CLEAR, Cue
from avatars.expertise.reading.marks import BREAKS, Mark, Stance, clauses, wording
from avatars.expertise.reading.phrases import NEGATIONS
from avatars.expertise.reading.tokens import is_han, words_of

LONGEST_SCOPE = 60  # Marks.
_OPENERS = {
    Cue.NO: Stance.DENIED,
    Cue.NOT: Stance.DENIED,
    Cue.DENIES: Stance.DENIED,
    Cue.UNSURE: Stance.UNSURE,
    Cue.WHETHER: Stance.UNSAID,
}
_ITEMS = (Cue.MENTION, Cue.NUMBER)
# After one item of a list, these begin a statement of their own: "no fever and I cough", 不发烧有咳嗽.
_ANEW = words_of(
    """
    i he she it they we there my his her the am is are was were has have had got with just only also now still then so
    since after when while from for in on at to despite plus some 有 伴 还 又 就 只 却 仍 而 我 他
    她 现 今 总 老 一 都 也
    """
)
_SUBJECTS = words_of("i he she it they we there my his her the 我 他 她")
_ENDS_PHRASE = words_of("i he she it they we just only so since after now today anymore 了 就 只 还")
_PLAIN = CLEAR | AFTERWARDS | words_of("right moment left whatsoever these days tonight afternoon evening doctor")
_TAKEN_BACK = re.compile(r"(?:(?:i|he|she|it) (?:do|does|did|am|is|have|has) not|没有|不是)\W*")
_NO_MORE = re.compile(r"(?:not (?:any ?more|now|today|any longer)|no longer|(?:现在|今天)(?:已经)?(?:没有?|不)了?)\W*")
_AGAIN = re.compile(
    r"(?:(?:now|today) (?:i|he|she|it) (?:do|does|have|has|am|is)(?: one)?"
    r"|(?:i|he|she|it) (?:do|does|have|has|am|is)(?: one)? (?:now|today)|(?:now )?it (?:has )?returned.*"
    r"|(?:现在|今天)又?(?:有|开始)了)\W*"
)


def take_stances(sentences: list[list[Mark]]) -> None:
    """Sets the stance of every finding and number."""
    for sentence in sentences:
        for position, mark in enumerate(sentence):
            if mark.cue in _OPENERS and mark.stance == Stance.STATED and not _is_idle(sentence, position):
                _reach_forward(mark, sentence[position + 1 : position + LONGEST_SCOPE])
        for position, mark in enumerate(sentence):
            if mark.cue == Cue.MENTION:
                _look_after(mark, sentence[position + 1 : position + 12])
    _follow_up([clause for sentence in sentences for clause in clauses(sentence)])


def _is_idle(sentence: list[Mark], position: int) -> bool:
    """Nothing is denied by "no I have a headache", or by "I can't walk without chest pain"."""
    opener = sentence[position]
    if opener.word == "without":
        earlier = clauses(sentence[max(0, position - 6) : position + 1])[-1][:-1]
        return [mark.cue for mark in earlier if mark.cue not in (Cue.WORD, Cue.NUMBER)][-1:] == [Cue.NOT]
    return opener.cue in (Cue.NO, Cue.NOT) and sentence[position + 1].word in _SUBJECTS


def _reach_forward(opener: Mark, following: list[Mark]) -> None:
    stance = _OPENERS[opener.cue]
    gap: list[Mark] = []  # Since the opener, the last item or the last joining word.
    items, joined = 0, False
    for position, mark in enumerate(following):
        if mark.cue in _ITEMS:
            rest = following[position + 1 :]
            if mark.word in NEGATIONS or not _reaches(opener, gap, is_first=not items, joined=joined):
                return
            if stance != Stance.UNSAID and _is_presupposed(gap, rest):
                return
            # A name without its value does not use up the scope: 没有黄痰, "no yellow sputum".
            if mark.cue == Cue.NUMBER and items:
                return
            mark.narrowed = stance == Stance.DENIED and _is_narrowed(gap, rest)
            mark.stance, items, gap = stance, items + 1, []
            mark.raised = stance == Stance.UNSAID and not mark.negated
            joined = bool(rest) and any(sense.value for sense in mark.senses) and rest[0].cue == Cue.MENTION
        elif mark.cue in (Cue.OR, Cue.AND) or mark.word == ",":
            if not _list_goes_on(opener, mark, gap, following[position + 1 :], items=items):
                return
            items, joined, gap = items + bool(gap), True, []
        elif mark.cue in (Cue.IF, Cue.WHETHER) and stance == Stance.UNSURE:
            mark.stance = stance
        elif mark.word == ":" and opener.cue == Cue.DENIES:
            continue
        elif mark.cue in BREAKS or mark.cue in _OPENERS:
            return
        else:
            gap.append(mark)


def _reaches(opener: Mark, gap: list[Mark], *, is_first: bool, joined: bool) -> bool:
    others = [mark for mark in gap if len(mark.tokens) > 1 or mark.word not in CLEAR]
    if not is_first:
        if any(mark.word in _ANEW for mark in gap):
            return False
        if not joined:
            return not gap and opener.cue != Cue.NOT and is_han(opener.word)  # 无恶心呕吐
    if not others:
        return True
    # One describing word may follow "no" or "any": "no visible rash".
    is_of_thing = opener.cue in (Cue.NO, Cue.DENIES) or joined or any(mark.word == "any" for mark in gap)
    return is_of_thing and others == gap[-1:] and others[0].word.isascii() and others[0].word not in _ANEW


def _is_narrowed(gap: list[Mark], rest: list[Mark]) -> bool:
    """Whether other words make a longer phrase of it: "no barking cough", "not vomiting bile", "no cough at night"."""
    after = takewhile(lambda mark: mark.cue == Cue.WORD and mark.word not in _ENDS_PHRASE, rest)
    return any(mark.word not in _PLAIN for mark in (*gap, *after))


def _is_presupposed(gap: list[Mark], rest: list[Mark]) -> bool:
    """Both "I never had chest pain like this" and "I don't think my chest pain is serious" tell of one."""
    if any(mark.cue == Cue.SO_BAD for mark in rest[:1]):
        return True
    is_definite = any(mark.word in ("my", "the", "his", "her") for mark in gap[-2:])
    return is_definite and len(rest) > 1 and rest[0].word in ("is", "was", "will", "means") and rest[1].cue == Cue.WORD


def _list_goes_on(opener: Mark, joint: Mark, gap: list[Mark], rest: list[Mark], *, items: int) -> bool:
    if len(gap) > 4 or not (items or gap) or (items and any(mark.word in _ANEW for mark in gap)):
        return False
    if joint.cue == Cue.OR:
        return True
    if joint.cue == Cue.AND:
        is_bare = len(rest) > 1 and rest[0].cue == Cue.MENTION and rest[1].cue in BREAKS
        return opener.cue == Cue.DENIES or (is_bare and not gap)
    if is_han(opener.word):
        return False
    if opener.cue == Cue.DENIES:
        return True
    # Commas belong to the denial only in a list that ends with "or": "no fever, cough or rash".
    for mark in rest:
        if mark.cue == Cue.OR:
            return True
        if (
            mark.word in _ANEW
            or mark.word in ("a", "an")
            or (mark.cue not in (Cue.WORD, Cue.MENTION) and mark.word != ",")
        ):
            break
    return False


def _look_after(mention: Mark, following: list[Mark]) -> None:
    """What is said after a finding counts only if it ends the clause: "the pain stopped me walking" denies nothing."""
    if mention.stance == Stance.UNSAID and following[0].word == ":":
        mention.stance, mention.raised = Stance.STATED, False  # A form that is filled in: 是否发烧：否.
    if mention.negated and mention.stance == Stance.STATED:
        mention.stance = Stance.DENIED
    if mention.stance != Stance.STATED:
        return
    # In "the fever and cough have gone" the verb serves both.
    if len(following) > 2 and following[0].cue in (Cue.AND, Cue.OR) and following[1].cue == Cue.MENTION:
        following = following[2:] if following[2].word in ("are", "have", "were", "都") else following
    elif following[0].word in (":", "=", "(") or (following[0].cue == Cue.MENTION and following[1].word == "都"):
        following = following[1:]
    mention.stance = _verdict(following) or Stance.STATED


def _verdict(marks: list[Mark]) -> Stance | None:
    """The stance of a clause that says one thing only, such as "it has gone now" or "not sure"."""
    said: list[Mark] = []
    for mark in marks:
        if mark.cue in BREAKS or (said and mark.cue == Cue.AND):
            break
        if mark.cue not in (Cue.WORD, Cue.AND) or mark.word not in AFTERWARDS:
            said.append(mark)
    else:
        return None
    match [mark.cue for mark in said]:
        case [Cue.GONE] | [Cue.NO] | [Cue.DENIES] | [Cue.NOT]:
            return Stance.DENIED
        case [Cue.FINE]:
            return Stance.NORMAL
        case [Cue.UNSURE]:
            return Stance.UNSURE
    return None


def _follow_up(parts: list[list[Mark]]) -> None:
    """A clause that names nothing may speak of the last finding: "…, but it has gone", "Fever? No."."""
    last: Mark | None = None
    corrects, follows = False, ""
    for clause in parts:
        if mentions := [mark for mark in clause if mark.cue == Cue.MENTION]:
            last, corrects = mentions[-1], False
            follows = clause[-1].word if clause[-2:-1] == [last] else ""
            continue
        said = wording(clause[:-1])
        verdict = _verdict(clause)
        if last and last.stance != Stance.UNSAID and said:
            is_gone = verdict == Stance.DENIED and any(mark.cue == Cue.GONE and mark.word != "nope" for mark in clause)
            if verdict and follows == "?":
                last.stance = verdict
            elif is_gone or _NO_MORE.fullmatch(said) or (corrects and _TAKEN_BACK.fullmatch(said)):
                last.stance = Stance.DENIED
            elif _AGAIN.fullmatch(said):
                last.stance = Stance.STATED
            elif said not in ("no", "oh", "哦", "啊") and not any(mark.cue == Cue.NUMBER for mark in clause):
                last = None
            follows = ""
        corrects = corrects or clause[-1].cue == Cue.SORRY
