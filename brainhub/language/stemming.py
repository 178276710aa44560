"""Light English stemming: the forms of a word meet in one stem, which need not be a word."""

import re
from functools import lru_cache

# "Leaves" belongs to both "leaf" and "leave", so those two share a stem.
_IRREGULAR_FORMS = """
    become became, begin began begun, bend bent, bleed bled, blow blew blown, break broke broken, bring brought,
    build built, buy bought, catch caught, child children, choose chose chosen, come came, die died dying dies,
    draw drew drawn, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt,
    fight fought, find found, fly flew flown, foot feet, forget forgot forgotten, freeze froze frozen, get got,
    give gave given, go goes going went gone, grow grew grown, hang hung, hide hidden, hold held, keep kept,
    knife knives, know knew known, lead led, leave leaf, lose lost, make made, man men, mean meant, meet met,
    mouse mice, pay paid, ride rode ridden, rise risen, run ran, say said, see seen, sell sold, send sent,
    shelf shelves, show shown, sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent, stand stood,
    steal stole stolen, stick stuck, strike struck, take took taken, teach taught, tell told, think thought,
    throw threw thrown, tooth teeth, use used using, wear wore worn, win won, woman women, write wrote written
"""
_BASE = {form: forms.split()[0] for forms in _IRREGULAR_FORMS.split(",") for form in forms.split()[1:]}

_PLURAL = re.compile(r"(?<=..[^sui])s$")
_TENSE = re.compile(r"(.*[aeiouy].*?)(?:ing|(?<!e)ed)")
_DOUBLED = re.compile(r"([bdgmnprt])\1$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_DERIVED = re.compile(r"(.{4,}?)(?:ically|ical|ally|ation|ate?|(?<=[st])ion|ment|ness|ity|ive?|ful|(?<![ip])ly|ic|al)")
_BRITISH = ((re.compile(r"(?<=...)our$"), "or"), (re.compile(r"(?<=...)is$"), "iz"), (re.compile(r"(?<=..)ll$"), "l"))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The stem of a lower-case word. Anything but an English word is returned as it is."""
    if not (word.isascii() and word.isalpha()) or len(word) > 30:
        return word
    word = _PLURAL.sub("", _BASE.get(word, word))
    if tense := _TENSE.fullmatch(word):
        word = tense.group(1)
        if len(word) > 3 and _DOUBLED.search(word):
            word = word[:-1]
        elif _SHORT_SYLLABLE.fullmatch(word):
            word += "e"
    if derived := _DERIVED.fullmatch(word):
        word = derived.group(1)
    # A short word keeps its silent e, or "care" would be "car".
    if len(word) > 3 and word.endswith("e") and not _SHORT_SYLLABLE.fullmatch(word[:-1]):
        word = word[:-1]
    if len(word) > 2 and word.endswith("y"):
        word = word[:-1] + "i"
    for british, american in _BRITISH:
        word = british.sub(american, word)
    return word
