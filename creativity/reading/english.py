"""Relations in an English sentence, found by their verbs. There is no parser, so phrases end at the next small word."""

import re
from collections.abc import Iterator
from itertools import takewhile

from creativity.shapes import Kind

MAX_WORDS = 4
MAX_ACTION_WORDS = 6

# "~" stands where a verb takes its ending.
_VERBS = {
    Kind.PREVENTS: "prevent~|stop~|stopp~|avoid~|reduc~|block~|inhibit~|kill~|repel~|resist~|eliminat~|remov~|cur~"
    "|fight~(?: off)?|deter~|suppress~|absorb~|filter~(?: out)?|catch~|trap~|slow~(?: down)?|gets? rid of|combat~"
    "|keep~ (?:out|off|away)|minimi[sz]~|reliev~|destroy~|neutrali[sz]~|counter~|treat~|repair~|wards? off|dampen~"
    r"|(?:protect|guard|defend|shield)~(?: [\w-]+){0,4}? (?:against|from)",
    Kind.CAUSES: "caus~|lead~ to|led to|result~ in|produc~|creat~|generat~|trigger~|increas~|promot~|ruin~|damag~"
    "|attract~|encourag~|stimulat~|improv~|spoil~|induc~|driv~|bring~ on|gives? rise to|wear~ out|speed~ up|enhanc~"
    "|releas~|emit~|affect~|contribut~ to|form~|activat~|infect~|attack~|power~",
    Kind.SIGNALS: "(?:is|are) (?:an? )?(?:early |first )?(?:signs?|symptoms?) of|indicat~|signal~|show~|reveal~"
    "|warn~ of|point~ to|mean~|detect~|measur~|monitor~|predict~|reflect~|identif(?:y|ies)|recogni[sz]~|record~",
    Kind.CONTROLS: "control~|controll~|regulat~|govern~|manag~|adjust~|maintain~|coordinat~|limit~|determin~|direct~"
    "|protect~|balanc~|(?:is|are) responsible for|guid~|organi[sz]~|influenc~",
    Kind.NEEDS: "need~|requir~|depend~ on|rel(?:y|ies) on|us~|utili[sz]~|feed~ on|thriv~ (?:in|on)|liv~ in|consum~"
    "|convert~|transform~|receiv~|burn~",
    Kind.CARRIES: "carr(?:y|ies|ied)|transport~|transmit~|deliver~|pump~|convey~|stor~|suppl(?:y|ies)|spread~"
    "|transfer~|distribut~|circulat~|send~|hold~|connect~|mov~",
    Kind.USED_FOR: r"(?:is|are) (?:\w+ly )?(?:used|designed|meant|essential) (?:for|to|in)|serv~ (?:to|as)|enabl~"
    "|provid~|allow~|support~|facilitat~|ensur~|perform~|acts? as",
    Kind.PART_OF: r"(?:is|are) (?:an? )?(?:\w+ )?(?:parts?|components?) of|belong~ to",
    Kind.IS_A: "(?:is|are) (?:an? )?(?:kinds?|types?|forms?) of|(?:is|are) an?|refers to",
}
_BACKWARDS = {
    Kind.PART_OF: "consist~ of|includ~|contain~|compris~|involv~|(?:is|are) (?:made up|made|composed) of",
    Kind.CAUSES: "(?:is |are )?due to|result~ from|comes? from|because of|aris~ from",
}
_GROUPS = {f"back_{kind}": verbs for kind, verbs in _BACKWARDS.items()} | _VERBS
_VERB = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{verbs})' for name, verbs in _GROUPS.items())})(?![\w-])(?P<by> by\b)?".replace(
        "~", "(?:e|e?s|ed|ing)?"
    )
)
_DETERMINERS = frozenset(
    "a an the this that these those its their his her your our my some any all most many much more each every "  # noqa: SIM905
    "various several other such different certain both either too".split()
)
_HELPERS = frozenset(
    "is are was were be been being can could may might will would should must do does has have had help helps "  # noqa: SIM905
    "also often only then still always soon just further".split()
)
_STOPS = _HELPERS | frozenset(
    "and or but nor so as at by for from in into on onto to with without within over under between through during "  # noqa: SIM905
    "throughout across against along among around about before after until while when where which who whose that if "
    "because since than like it they them you we he she i there itself themselves up down out off once how what "
    "whether not no something anything making refers via per beneath behind upon called known found".split()
)
_EMPTY_HEAD = re.compile(
    r"^(?:\w+ )?(?:range|variety|number|amount|set|series|lot|risk|chance|kind|type|form|group|most|one)s? of "
)
_DENIAL = re.compile(r"(?:\b(?:not|never|no|cannot|nor|without|rarely|fails? to|unable to)|n[’']t)\b(?: \w+){0,2} ?$")
_ANY_DENIAL = re.compile(r"\b(?:not|never|no)\b|n[’']t")
_CLAUSE = re.compile(r"[;:—]|,? (?:but|while|whereas|because(?! of)|since|although|so(?: that)?) |, and (?=the |an? )")
_TOKEN = re.compile(r"[\w’'%-]+|[^\w\s]")
_PRONOUNS = {"it", "they", "this", "these"}

Triple = tuple[str, Kind, str]


def triples(sentence: str, topic: str) -> Iterator[Triple]:
    """`topic` is what a pronoun stands for."""
    effect, _, cause = sentence.lower().partition(" because ")
    if cause and not cause.startswith("of ") and not _ANY_DENIAL.search(sentence) and len(effect.split()) <= MAX_WORDS:
        words = [word for word in _TOKEN.findall(cause) if word not in _PRONOUNS | _HELPERS]
        yield _phrase(words), Kind.CAUSES, _phrase(_TOKEN.findall(effect))
    for clause in _CLAUSE.split(sentence.lower()):
        subject, reached = "", 0
        for verb in _VERB.finditer(clause):
            before, after = clause[: verb.start()], clause[verb.end() :]
            if _is_noun(verb, before, after) or _DENIAL.search(before):
                continue
            name = next(name for name in _GROUPS if verb[name])
            doer = _doer(before[reached:], after, subject, topic, is_first=not reached)
            subject, reached = subject or doer, verb.end()
            for thing in _objects(after.partition(", ")[0] if before.strip() == "to" else after):
                kind = Kind(name.removeprefix("back_"))
                is_backwards = name.startswith("back_") or verb["by"]
                yield (thing, kind, doer) if is_backwards else (doer, kind, thing)
        topic = subject or topic


def _is_noun(verb: re.Match[str], before: str, after: str) -> bool:
    last, following = (before.split() or [""])[-1], (_TOKEN.findall(after[:30]) or ["."])[0]
    if verb[0].startswith(("is ", "are ")):
        return False
    is_participle = verb[0].endswith("ed") and last in {"is", "are", "be", "was", "were", "been"}
    is_participle = is_participle and not verb["by"]
    is_joined = verb[0].endswith("ed") and not verb["by"] and following not in _DETERMINERS  # "Increased costs".
    is_described = last in (_DETERMINERS - {"that", "this"}) | {"of", "in", "on", "with", "from"}
    return is_participle or is_described or following in _STOPS | {"of"} or not following[0].isalnum() or is_joined


def _doer(before: str, after: str, subject: str, topic: str, *, is_first: bool) -> str:
    words = _TOKEN.findall(before)
    while words and (words[-1] in _HELPERS or words[-1].endswith("ly")):
        words.pop()
    if not words:
        return subject  # An order, such as "Remove the lid", has no doer.
    if words == ["to"] and is_first:  # "To prevent rust, oil the chain."
        return _action(_TOKEN.findall(after.partition(", ")[2]))
    if words[-1] in {"which", "that", "who"}:
        return (
            _last_phrase([word for word in words[:-1] if word != ","])
            if words[-2:-1] == [","]
            else (subject or _last_phrase(words[:-1]))
        )
    if words[-1] == "to":  # "Oil the chain to prevent rust", "Bees use wax to stop draughts".
        return _action(_last_part(words[:-1])) if is_first else _phrase(words) or subject
    if not is_first and words[-1] in {"and", "or", ",", "by", "for"}:
        return subject
    words = _last_part(words)
    if words[:1] and words[0] in _PRONOUNS and (len(words) == 1 or words[1] in _HELPERS):
        return topic
    return _phrase(words) if is_first else subject


def _last_part(words: list[str]) -> list[str]:
    """What follows the last comma, or else what an aside between two commas interrupts."""
    parts = [part.split() for part in " ".join(words).split(",")]
    return parts[-1] or parts[0]


def _objects(text: str) -> Iterator[str]:
    """Each of a list, up to the first that goes on beyond its name."""
    for part in re.split(r",? (?:and|or) |, ", text.strip(" ."))[:5]:
        words = _TOKEN.findall(part)
        if not (name := _phrase(words)) or (_VERB.match(part) and not text.strip().startswith(part)):
            return
        yield name
        if not part.endswith(name) or (", " + part in text and " and " not in text and " or " not in text):
            return


def _phrase(words: list[str]) -> str:
    """The noun phrase with which these words begin."""
    while words and (words[0] in _DETERMINERS or words[0] in {"and", "if", "when"} or not words[0][0].isalpha()):
        words = words[1:]
    kept = takewhile(lambda word: word not in _STOPS and word[0].isalpha() and not word.endswith("ly"), words)
    name = _EMPTY_HEAD.sub("", " ".join(word for word in kept if word not in _DETERMINERS))
    if len(name.split()) > MAX_WORDS:
        name = name.partition(" of ")[0]
    return " ".join(name.removesuffix(" of").split()[:MAX_WORDS]) if len(name) > 2 else ""


def _last_phrase(words: list[str]) -> str:
    tail = takewhile(lambda word: word not in _STOPS | _DETERMINERS | {"of"}, reversed(words))
    return _phrase(list(tail)[:MAX_WORDS][::-1])


def _action(words: list[str]) -> str:
    """What is to be done, such as "oil the chain"."""
    if any(word in {"is", "are", "has", "have"} for word in words[:MAX_ACTION_WORDS]) or words[:1] in (["the"], ["a"]):
        return _phrase(words)
    kept = takewhile(lambda word: word[0].isalnum() and word not in _STOPS - {"out", "off", "up", "down"}, words)
    action = list(kept)[:MAX_ACTION_WORDS]
    while action and action[-1] == "of":
        action.pop()
    return " ".join(action) if len(action) > 1 and action[-1] not in _DETERMINERS else _phrase(action)
