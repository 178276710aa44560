"""A stance on a belief, in words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from brainhub.language.text import normalize
from knowledge.beliefs.answering.stances import Footing, Side, Stance, Voice

NAMED = 3


def stance_text(stance: Stance) -> str:
    first, *others = stance.sides
    if stance.footing == Footing.AGREED:
        if all(side.excerpt for side in stance.sides):
            statement = " ".join(dict.fromkeys(_statement(stance, side) for side in stance.sides))
        else:
            statement = _value_text(stance, _listed([side.value for side in stance.sides]))
        return f"{statement}\n\n{_grounds(stance)}"
    if stance.footing == Footing.DOUBTED:
        return "\n\n".join([_("This has not been confirmed."), *(_said(side) for side in stance.sides)])
    if stance.footing == Footing.EVEN:
        opening = _("Opinions differ.") if stance.judgement else _("My sources disagree, and none is the stronger.")
        return "\n\n".join([opening, *(_said(side) for side in stance.sides)])
    if stance.footing == Footing.OWN_EXPERT:
        grounds = _("In this I follow %(expert)s.") % {"expert": first.voices[0].source}
    else:
        grounds = _("That is according to %(sources)s, which I trust more here.") % {"sources": _names(first.voices)}
    return "\n\n".join([_statement(stance, first), grounds, *(_dissent(stance, side) for side in others)])


def dissent_text(stance: Stance, reply: str) -> str:
    """What others hold, where the avatar's own expert has taught it this reply."""
    own = stance.sides[:1] if stance.footing == Footing.OWN_EXPERT else ()
    others = (side for side in stance.sides if side not in own and normalize(side.value) not in normalize(reply))
    return "\n\n".join(_dissent(stance, side) for side in others)


def stance_reason(stance: Stance) -> str:
    if stance.verified:
        return _("This has been verified.")
    return {
        Footing.AGREED: _("This is held on the word of its sources."),
        Footing.STRONGER: _("The sources disagree, so the stronger comes first."),
        Footing.EVEN: _("The sources disagree and none is the stronger, so each is given."),
        Footing.OWN_EXPERT: _("This is a matter of judgement, in which the avatar follows its own expert."),
        Footing.DOUBTED: _("Its sources are too weak for it to be stated as fact."),
    }[stance.footing]


def stance_step(stance: Stance) -> dict[str, Any]:
    """For the trace, which also keeps what the page and the API show of the belief."""
    sides = [
        {"value": side.value, "confidence": side.probability, "sources": _distinct(side.voices)}
        for side in stance.sides
    ]
    weighed = (
        _("%(value)s, at %(confidence)s (%(sources)s)")
        % {"value": side.value, "confidence": f"{side.probability:.0%}", "sources": _weights(side) or _("verified")}
        for side in stance.sides
    )
    return {
        "step": "believe",
        "detail": f"{stance_reason(stance)} {'; '.join(weighed)}",
        "belief": {"id": str(stance.belief_id), "confidence": stance.confidence, "values": sides},
    }


def _weights(side: Side) -> str:
    words = _("%(source)s, with authority %(authority)s")
    named = (words % {"source": _name(each), "authority": f"{each.authority:.0%}"} for each in side.voices[:NAMED])
    return "; ".join(dict.fromkeys(named))


def _grounds(stance: Stance) -> str:
    voices = tuple(voice for side in stance.sides for voice in side.voices)
    if not voices:
        return _("This has been verified.")
    words = _("According to %(sources)s, and verified.") if stance.verified else _("According to %(sources)s.")
    return words % {"sources": _names(voices)}


def _statement(stance: Stance, side: Side) -> str:
    return side.excerpt.text if side.excerpt else _value_text(stance, side.value)


def _value_text(stance: Stance, value: str) -> str:
    if "…" in stance.question:  # A document's sentence, with a gap for the value.
        return stance.question.replace("…", value, 1)
    question = stance.question if " " in stance.question else stance.question.replace("/", ", ").replace("_", " ")
    if question.endswith(("?", "？")):
        return f"{question} {value}"
    return _("%(question)s: %(value)s") % {"question": question[:1].upper() + question[1:], "value": value}


def _said(side: Side) -> str:
    words = _("According to %(sources)s: %(statement)s")
    return words % {"sources": _names(side.voices), "statement": _words(side)}


def _dissent(stance: Stance, side: Side) -> str:
    words = (
        _("Another view, from %(sources)s: %(statement)s")
        if stance.judgement
        else _("This is disputed by %(sources)s: %(statement)s")
    )
    return words % {"sources": _names(side.voices), "statement": _words(side)}


def _words(side: Side) -> str:
    return side.excerpt.text if side.excerpt else side.value


def _names(voices: tuple[Voice, ...]) -> str:
    names = _distinct(voices)
    if len(names) <= NAMED + 1:
        return _listed(names)
    return _("%(sources)s and others") % {"sources": _listed(names[:NAMED])}


def _distinct(voices: tuple[Voice, ...]) -> list[str]:
    return list(dict.fromkeys(map(_name, voices)))


def _name(voice: Voice) -> str:
    return voice.source or (_("an expert") if voice.is_expert else _("another document"))


def _listed(items: list[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)
